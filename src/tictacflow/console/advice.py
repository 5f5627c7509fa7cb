"""What `hint` and `review` print, and the parts of it that the analysis board shares."""

import json
from collections.abc import Callable, Mapping

from rich.text import Text

from tictacflow.coach import Analysis, Hint
from tictacflow.coach.account import account_of
from tictacflow.coach.review import Review, review
from tictacflow.coach.verdict import Verdict
from tictacflow.console import board
from tictacflow.console.progress import counting
from tictacflow.console.terminal import Terminal
from tictacflow.core import Cell, Game, Labels, Mark, Position, Rules
from tictacflow.records import Record
from tictacflow.service.advice import value_labels
from tictacflow.service.lessons import teach
from tictacflow.service.limits import REVIEW_SECONDS
from tictacflow.service.wording import results
from tictacflow.service.wording.verdicts import Voice, comment, line_of_play, sign

_LINE_KEYS = ("move", "value", "score", "variation")
_VERDICT_KEYS = ("move", "verdict", "proven", "better", "score", "chance")


def show_board(terminal: Terminal, position: Position, labels: Labels, last: Cell | None) -> None:
    """Print a board, and which marks vanish next or which cells are fouls."""
    terminal.say()
    terminal.say(board.draw(position, labels, last, terminal.ascii_only))
    terminal.say()
    if warning := board.warning(position, labels):
        terminal.explain(warning, "dim")


def lines_of(analysis: Analysis, labels: Labels) -> list[str]:
    """Return each of the best lines, after its value."""
    return [
        f"  {_value(line):<14}{line_of_play(line.variation, labels)}" for line in analysis.lines
    ]


def show_hint(game: Game, advice: Hint, labels: Labels, as_json: bool) -> None:
    """Print the best move found, and why."""
    found, position = advice.analysis, game.position
    if as_json:
        lines = [_fields(line, _LINE_KEYS) for line in found.lines]
        print(json.dumps({**_fields(found, _LINE_KEYS), "lines": lines}))
        return
    terminal = Terminal()
    terminal.say(board.draw(position, labels, None, terminal.ascii_only))
    terminal.say()
    terminal.explain(f"{position.turn} to move: {labels.name(found.move)} {advice.reason}.", "bold")
    if len(found.lines) == 1:
        terminal.explain(f"Likely line: {line_of_play(found.variation, labels)}")
    else:
        for line in lines_of(found, labels):
            terminal.explain(line)


def show_review(
    records: Mapping[int, Record],
    seconds: float,
    labels_for: Callable[[Rules], Labels],
    as_json: bool,
) -> None:
    """Print the moves of each numbered game, and explain those that changed the result."""
    labels = {number: labels_for(it.game.rules) for number, it in records.items()}
    reviews: dict[int, Review] = {}
    try:
        with counting("Reviewing", sum(len(it.game.moves) for it in records.values())) as advance:
            for number, record in records.items():
                reviews[number] = review(record.game, seconds, record.swap2, advance)
    finally:  # After Ctrl-C too, with the games that are done.
        if as_json:
            print(json.dumps({"games": [_as_data(records[n], reviews[n]) for n in reviews]}))
        else:
            for number, found in reviews.items():
                _show_game(Terminal(), f"Game {number}, ", records[number], found, labels[number])


def show_game_review(terminal: Terminal, record: Record, labels: Labels) -> None:
    """Review the game that is being played, in the notation that its players see."""
    plies = len(record.game.moves)
    with counting("Reviewing", plies) as advance:
        found = review(record.game, min(1, REVIEW_SECONDS / max(plies, 1)), record.swap2, advance)
    _show_game(terminal, "", record, found, labels)


def _fields(source: object, keys: tuple[str, ...]) -> dict[str, object]:
    return {key: getattr(source, key) for key in keys}


def _as_data(record: Record, found: Review) -> dict[str, object]:
    moves = [_fields(verdict, _VERDICT_KEYS) for verdict in found.verdicts]
    return {
        "game": str(record.game.rules),
        "result": record.result,
        "decided": account_of(found).decided,
        "moves": moves,
    }


def _show_game(
    terminal: Terminal, title: str, record: Record, found: Review, labels: Labels
) -> None:
    game = record.game
    sides = " against ".join(
        f"{record.players[mark]} ({mark})" if mark in record.players else mark for mark in Mark
    )
    terminal.say(
        f"{title}{game.rules.name}: {sides}. {results.of_game(game, labels)}.", style="bold"
    )
    last = game.moves[-1] if game.moves else None
    terminal.say(board.draw(game.position, labels, last, terminal.ascii_only))
    for ply, verdict in enumerate(found.verdicts, start=1):
        move = labels.name(verdict.move) + sign(verdict)
        mover = (verdict.mark, board.COLOURS[verdict.mark])
        terminal.say(f"{ply:>4}. ", mover, f" {move:<8}", _comment(verdict, labels))
    teaching = teach(found, Voice(labels))
    terminal.explain(teaching.summary, "bold")
    if teaching.first:
        terminal.explain(teaching.first.sentence, "bold")
    terminal.say()


def _comment(verdict: Verdict, labels: Labels) -> Text:
    if verdict.grade:
        return Text(comment(verdict, labels), "bold red" if verdict.proven else "yellow")
    standing = "can't tell" if verdict.kind == "unclear" else _standing(verdict.after)
    return Text(standing, "" if verdict.proven else "dim")


def _value(analysis: Analysis) -> str:
    """Return a value in plain ASCII, which every terminal can show."""
    return str(value_labels(analysis)["spoken"]).replace("\N{MINUS SIGN}", "-")


def _standing(analysis: Analysis) -> str:
    if analysis.value == "unknown":
        return f"{analysis.chance:.0%} (estimate)"
    return {"win": "winning", "draw": "drawn", "loss": "lost"}[analysis.value]
