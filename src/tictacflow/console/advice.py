"""What `hint` and `review` print."""

import json
from collections.abc import Sequence

from rich.text import Text

from tictacflow._text import counted
from tictacflow.computer import Analysis, hint
from tictacflow.computer.analysis import check_unfinished
from tictacflow.console import board
from tictacflow.console.progress import counting
from tictacflow.console.terminal import Terminal
from tictacflow.position import Position
from tictacflow.records import Record
from tictacflow.review import Verdict, prospect, review_game
from tictacflow.rules import Mark
from tictacflow.service.labels import Labels
from tictacflow.service.limits import REVIEW_SECONDS

_LIKELY = {1: "ahead", 0: "level", -1: "behind"}


def show_hint(position: Position, seconds: float, as_json: bool) -> None:
    """Print the best move found, and why."""
    check_unfinished(position)
    advice = hint(position, seconds)
    found = advice.analysis
    if as_json:
        keys = ("move", "value", "score", "variation")
        print(json.dumps({key: getattr(found, key) for key in keys}))
        return
    terminal = Terminal()
    terminal.say(board.draw(position, Labels(position.rules), None, terminal.ascii_only))
    terminal.say()
    terminal.explain(f"{position.turn} to move: {found.move} {advice.reason}.", "bold")
    terminal.explain(f"Likely line: {' '.join(found.variation)}")


def show_review(records: Sequence[Record], seconds: float, as_json: bool) -> None:
    """Print each game's moves, with those that changed the result marked."""
    reviews: list[list[Verdict]] = []
    try:
        with counting("Reviewing", sum(len(it.game.moves) for it in records)) as advance:
            for record in records:
                reviews.append(review_game(record.game, seconds, advance))
    finally:  # After Ctrl-C too, with the games that are done.
        done = list(zip(records, reviews, strict=False))
        if as_json:
            print(json.dumps({"games": [_as_data(*game) for game in done]}))
        else:
            terminal = Terminal()
            for number, game in enumerate(done, start=1):
                _show_game(terminal, f"Game {number}, ", *game, Labels(game[0].game.rules))


def show_game_review(terminal: Terminal, record: Record, labels: Labels) -> None:
    """Review the game that is being played, in the notation that its players see."""
    plies = len(record.game.moves)
    with counting("Reviewing", plies) as advance:
        verdicts = review_game(record.game, min(1, REVIEW_SECONDS / max(plies, 1)), advance)
    _show_game(terminal, "", record, verdicts, labels)


def _as_data(record: Record, verdicts: list[Verdict]) -> dict[str, object]:
    keys = ("move", "verdict", "proven", "better")
    moves = [{key: getattr(verdict, key) for key in keys} for verdict in verdicts]
    return {"game": str(record.game.rules), "result": record.result, "moves": moves}


def _show_game(
    terminal: Terminal, title: str, record: Record, verdicts: list[Verdict], labels: Labels
) -> None:
    game, outcome = record.game, record.game.outcome
    sides = " against ".join(
        f"{record.players[mark]} ({mark})" if mark in record.players else mark for mark in Mark
    )
    if outcome is None:
        result = "unfinished"
    else:
        result = f"{f'{outcome.winner} wins' if outcome.winner else 'a draw'} ({outcome.reason})"
    terminal.say(f"{title}{game.rules.name}: {sides}; {result}", style="bold")
    last = game.moves[-1] if game.moves else None
    terminal.say(board.draw(game.position, labels, last, terminal.ascii_only))
    for ply, verdict in enumerate(verdicts):
        mark = game.first.other if ply % 2 else game.first
        move = f" {labels.name(verdict.move):<4}"
        terminal.say(
            f"{ply + 1:>4}. ", (mark, board.COLOURS[mark]), move, _comment(verdict, labels)
        )
    mistakes = [verdict for verdict in verdicts if verdict.better]
    guessed = sum(not verdict.proven for verdict in mistakes)
    terminal.say(counted(len(mistakes), "mistake"), f" ({guessed} estimated)." if guessed else ".")
    terminal.say()


def _comment(verdict: Verdict, labels: Labels) -> Text:
    if verdict.better is None:
        return Text(f"   {_standing(verdict.after)}", "" if verdict.proven else "dim")
    change = f"{_standing(verdict.before)} to {_standing(verdict.after)}"
    if verdict.proven:
        return Text(f"?? mistake: from {change}. Better: {labels.name(verdict.better)}", "bold red")
    return Text(
        f"?  likely mistake: from {change}. Better: {labels.name(verdict.better)}", "yellow"
    )


def _standing(analysis: Analysis) -> str:
    if analysis.value == "unknown":
        return f"{_LIKELY[prospect(analysis)]} (estimate)"
    return {"win": "winning", "draw": "drawn", "loss": "lost"}[analysis.value]
