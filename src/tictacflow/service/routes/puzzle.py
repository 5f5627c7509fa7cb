"""The requests of the puzzle screen and its sheet. A puzzle is a `link` and its `moves`."""

from collections.abc import Callable
from functools import partial

from tictacflow.coach.puzzles import Puzzle, make_puzzles, next_puzzle
from tictacflow.core import Game, Labels, Rules
from tictacflow.records import Record
from tictacflow.service import boards, catalog, links
from tictacflow.service.jobs import Job, lane_for
from tictacflow.service.messages import Json, Request
from tictacflow.service.session.store import Store
from tictacflow.service.wording import words
from tictacflow.support.deadline import Stop

_ON_A_SHEET, _BIG_ON_A_SHEET = 12, 6
_MOST_COLUMNS_OF_SMALL = 8

# A puzzle that is cut short is no puzzle, so only the sheet's long job is given its stop.


def make(store: Store, request: Request) -> Job:
    """Make a puzzle for one who has `solved` so many, other than those with the keys `seen`."""
    rules = Rules.parse(request.required("game", str))
    solved, seen = max(request.optional("solved", int) or 0, 0), request.texts("seen")
    return Job(partial(_make, rules, solved, seen), "search")


def open_link(store: Store, request: Request) -> Job:
    """Check that a link's position holds the win that it is said to, and describe it."""
    return _job(_open, _puzzle_of(request))


def answer(store: Store, request: Request) -> Job:
    """Judge a `cell`, and give the defence to it or its refutation."""
    cell, puzzle = request.required("cell", str), _puzzle_of(request)
    return _job(partial(_answer, cell, request.labels(puzzle.position.rules)), puzzle)


def hint(store: Store, request: Request) -> Job:
    """Find the move that wins."""
    return _job(_hint, _puzzle_of(request))


def sheet(store: Store, request: Request) -> Job:
    """Make a page of puzzles with their answers. The same `seed` makes the same page."""
    rules = Rules.parse(request.required("game", str))
    return Job(partial(_sheet, rules, request.required("seed", int)), "long")


def _puzzle_of(request: Request) -> Puzzle:
    record = links.from_link(request.required("link", str))
    return Puzzle(record.game.position, request.required("moves", int))


def _job(work: Callable[[Puzzle, float, Stop | None], Json], puzzle: Puzzle) -> Job:
    return Job(partial(work, puzzle), lane_for(puzzle.position.rules))


def _describe(puzzle: Puzzle) -> Json:
    position, rules = puzzle.position, puzzle.position.rules
    labels = Labels.of(rules)
    return {
        "rules": catalog.of_rules(rules),
        "labels": boards.of_labels(labels),
        "position": boards.of_position(position, None),
        "link": links.to_link(Record(Game(rules, start=position))),
        "moves": puzzle.moves,
        "key": puzzle.key,
        "title": f"Win in {puzzle.moves}",
        "goal": puzzle.goal(labels),
        "with_stones": {"goal": puzzle.goal(Labels(rules, labels.counting, stones=True))},
    }


def _make(rules: Rules, solved: int, seen: list[str], seconds: float, stop: Stop | None) -> Json:
    return _describe(next_puzzle(rules, solved, seen=seen))


def _open(puzzle: Puzzle, seconds: float, stop: Stop | None) -> Json:
    puzzle.hint()
    return _describe(puzzle)


def _answer(cell: str, labels: Labels, puzzle: Puzzle, seconds: float, stop: Stop | None) -> Json:
    judged = puzzle.answer(cell)
    before_reply, rest = puzzle.position.play(judged.move), judged.rest
    return {
        "right": judged.is_right,
        "sentence": judged.sentence(labels),
        "reply": judged.reply,
        "before_reply": boards.of_position(before_reply, before_reply.outcome),
        "position": boards.of_position(judged.position, judged.position.outcome),
        "rest": rest and _describe(rest),
    }


def _hint(puzzle: Puzzle, seconds: float, stop: Stop | None) -> Json:
    cell = puzzle.hint()
    return {"cell": cell, "sentence": words.suggestion(Labels.of(puzzle.position.rules).name(cell))}


def _sheet(rules: Rules, seed: int, seconds: float, stop: Stop | None) -> Json:
    is_small = max(rules.width, rules.height) <= _MOST_COLUMNS_OF_SMALL
    made = make_puzzles(rules, _ON_A_SHEET if is_small else _BIG_ON_A_SHEET, seed=seed, stop=stop)
    labels = Labels.of(rules)
    puzzles = [_describe(it) | {"solution": labels.names(it.solution(stop))} for it in made]
    return {"rules": catalog.of_rules(rules), "puzzles": puzzles}
