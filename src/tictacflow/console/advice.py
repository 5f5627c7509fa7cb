"""What `hint` and `review` print, and the parts of it that the analysis board shares."""

import json
from collections.abc import Callable, Mapping

from tictacflow.coach import Analysis, Hint
from tictacflow.coach.account import account_of
from tictacflow.coach.review import Review, review
from tictacflow.coach.verdict import Verdict
from tictacflow.console import board
from tictacflow.console.plain import Plain
from tictacflow.console.progress import counting
from tictacflow.console.scene import COLOURS, WARNING, Line, Scene, Span, line
from tictacflow.core import Game, Labels, Mark, Rules
from tictacflow.core.game import game_after
from tictacflow.records import Record
from tictacflow.service.advice import value_labels
from tictacflow.service.lessons import Lesson, teach
from tictacflow.service.wording import results
from tictacflow.service.wording.verdicts import Voice, comment, line_of_play, sign
from tictacflow.service.wording.words import who

_LINE_KEYS = ("move", "value", "score", "variation")
_VERDICT_KEYS = ("move", "verdict", "proven", "better", "score", "chance")


def line_of(analysis: Analysis, labels: Labels) -> Line:
    """Return a line of play, after its value. A click on it plays its first move."""
    first, moves = labels.name(analysis.move), line_of_play(analysis.variation, labels)
    return [Span(f"{_value(analysis):<13} ", "bold", first), Span(moves, "", first)]


def title_of(record: Record, labels: Labels) -> str:
    """Say what was played, by whom, and how it ended."""
    players, game = record.players, record.game
    sides = " against ".join(f"{who(players[it])} ({it})" if it in players else it for it in Mark)
    return f"{game.rules.name}: {sides}. {results.of_game(game, labels)}."


def remark(verdict: Verdict, labels: Labels) -> Span:
    """Say what a move cost or, if nothing, how its player then stands."""
    if verdict.grade:
        return Span(comment(verdict, labels), f"bold {WARNING}" if verdict.proven else WARNING)
    standing = "can't tell" if verdict.kind == "unclear" else _standing(verdict.after)
    return Span(standing, "" if verdict.proven else "dim")


def lesson_scene(lesson: Lesson, labels: Labels, played_out: int = 0) -> Scene:
    """Return a lesson's board, with its threat marked and some of its punishment played."""
    game = game_after(lesson.before, len(lesson.before.moves))
    judged = [lesson.verdict.move] * (lesson.ply - len(game.moves))
    for move in (*judged, *lesson.playout[:played_out]):
        game.play(move)
    notes = [line(lesson.sentence, style="bold")]
    if played_out:
        notes.append(line(f"This could follow: {labels.names(lesson.playout[:played_out])}"))
    marked = dict.fromkeys(lesson.cells, "?")
    return Scene(game.position, labels, board.last_move(game), notes, marked=marked)


def show_hint(game: Game, advice: Hint, labels: Labels, as_json: bool) -> None:
    """Print the best move found, and why."""
    found, position = advice.analysis, game.position
    if as_json:
        lines = [_fields(each, _LINE_KEYS) for each in found.lines]
        print(json.dumps({**_fields(found, _LINE_KEYS), "lines": lines}))
        return
    terminal = Plain()
    terminal.draw(Scene(position, labels))
    terminal.say()
    terminal.explain(f"{position.turn} to move: {labels.name(found.move)} {advice.reason}.", "bold")
    if len(found.lines) == 1:
        terminal.explain(f"Likely line: {line_of_play(found.variation, labels)}")
    else:
        for each in found.lines:
            terminal.say("  ", *line_of(each, labels))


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
                _show_game(f"Game {number}, ", records[number], found, Voice(labels[number]))


def show_game_review(record: Record, voice: Voice, seconds: float) -> Lesson | None:
    """Review the game that is being played, and return the mistake that matters most."""
    with counting("Reviewing", len(record.game.moves)) as advance:
        found = review(record.game, seconds, record.swap2, advance)
    return _show_game("", record, found, voice)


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


def _show_game(number: str, record: Record, found: Review, voice: Voice) -> Lesson | None:
    terminal, game, labels = Plain(), record.game, voice.labels
    teaching = teach(found, voice)
    terminal.say(number, title_of(record, labels), style="bold")
    if teaching.first:
        terminal.show(lesson_scene(teaching.first, labels))
    else:
        terminal.show(Scene(game.position, labels, board.last_move(game)))
    terminal.explain(teaching.summary, "bold")
    terminal.say()
    for ply, verdict in enumerate(found.verdicts, start=1):
        move = labels.name(verdict.move) + sign(verdict)
        mover = (verdict.mark, COLOURS[verdict.mark])
        terminal.say(f"{ply:>4}. ", mover, f" {move:<8}", remark(verdict, labels))
    terminal.say()
    return next(iter(teaching.lessons), None)


def _value(analysis: Analysis) -> str:
    """Return a value in plain ASCII, which every terminal can show."""
    return str(value_labels(analysis)["spoken"]).replace("\N{MINUS SIGN}", "-")


def _standing(analysis: Analysis) -> str:
    if analysis.value == "unknown":
        return f"{analysis.chance:.0%} (estimate)"
    return {"win": "winning", "draw": "drawn", "loss": "lost"}[analysis.value]
