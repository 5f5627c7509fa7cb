"""Our own record format: text that a person could type. `docs/formats.md` describes it."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from tictacflow._errors import RecordError
from tictacflow._text import counted, quoted
from tictacflow.game import Game
from tictacflow.match import Player
from tictacflow.records.moves import is_move_list, replay, split_moves
from tictacflow.records.record import Record, at_line, numbered_lines, players_named
from tictacflow.rules import Mark, Rules

Value = TypeVar("Value")

FORMAT = 1

_HEADER = re.compile(r"([^\W\d][\w -]{0,30}?)\s*[:=]\s*(.*)", re.DOTALL)
_HEADERS = {"game", "x", "o", "first", "result", "reason", "computer", "seed", "maxmoves"}
_RESULTS = {"x": "X", "o": "O", "0": "O", "draw": "draw", "tie": "draw", "*": "*"}
_UNSEEN_ENDINGS = ("agreement", "resignation", "forfeit")
_MOVES_PER_LINE = 20


@dataclass
class _Section:
    """The lines of one game, sorted by kind, with their numbers."""

    headers: dict[str, tuple[int, str]] = field(default_factory=dict)
    moves: list[tuple[int, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def read(self, key: str, convert: Callable[[str], Value]) -> Value | None:
        if key not in self.headers:
            return None
        number, value = self.headers[key]
        with at_line(number):
            return convert(value)


def to_text(records: Iterable[Record]) -> str:
    """Return games in our format."""
    return "\n".join("".join(f"{line}\n" for line in _lines(record)) for record in records)


def recognises(text: str) -> bool:
    """Tell whether `text` is meant to be in our format."""
    return re.search(r'(?im)^[^\S\n]*"?(game|format)[^\S\n]*[:=]', text) is not None


def parse(text: str) -> list[Record]:
    """Read every game, checking each against its replay."""
    return [_record(section) for section in _sections(text)]


def _lines(record: Record) -> Iterator[str]:
    game = record.game
    yield f"Game: {game.rules.name}"
    yield from (f"{mark}: {player}" for mark, player in record.players.items())
    if game.first is not Mark.X:
        yield f"First: {game.first}"
    if levels := [f"{mark} {who.level}" for mark, who in record.players.items() if who.level]:
        yield f"Computer: {', '.join(levels)}"
    if record.seed is not None:
        yield f"Seed: {record.seed}"
    if game.max_moves != Game(game.rules).max_moves:
        yield f"MaxMoves: {game.max_moves}"
    yield from record.notes
    yield f"Result: {record.result}"
    if game.outcome and not game.position.outcome:
        yield f"Reason: {game.outcome.reason}"
    moves = game.moves
    for start in range(0, len(moves), _MOVES_PER_LINE):
        yield " ".join(moves[start : start + _MOVES_PER_LINE])


def _sections(text: str) -> Iterator[_Section]:
    section = _Section()
    for number, padded in numbered_lines(text):
        line = padded[1:-1] if padded[0] == padded[-1] == '"' else padded
        header = _HEADER.fullmatch(line)
        key = re.sub(r"[ _-]", "", header[1]).lower() if header else ""
        value = header[2] if header else ""
        if key == "game" and section.headers:
            yield section
            section = _Section()
        with at_line(number):
            _sort_line(section, number, line, key, value)
    if not section.headers:
        raise RecordError("no game found: each begins with a line such as 'Game: classic'")
    yield section


def _sort_line(section: _Section, number: int, line: str, key: str, value: str) -> None:
    started = bool(section.headers)
    if key == "format":
        _check_format(value)
    elif key != "game" and not started and (key in _HEADERS or is_move_list(line)):
        raise RecordError("this comes before any 'Game:' line")
    elif key in section.headers:
        raise RecordError(f"a second {quoted(key)} header: is a 'Game:' line missing?")
    elif key in _HEADERS:
        # A name may really end in a comma. Elsewhere that is a spreadsheet's padding.
        value = value if key in ("x", "o") else value.strip(" \t,;")
        if value or key == "game":
            section.headers[key] = (number, value)
    elif key == "moves":
        section.moves.append((number, value))
    elif key or line.startswith("#"):
        _refuse_misspelling(key)
        section.notes.append(line)
    elif started:
        section.moves.append((number, line))
    else:
        section.notes.append(f"# {line}")  # A title.


def _check_format(value: str) -> None:
    if _whole_number(value) != FORMAT:
        raise RecordError(f"this version reads format {FORMAT}, not {value}: try a newer one")


def _refuse_misspelling(key: str) -> None:
    for known in _HEADERS:
        if len(key) > 2 and sorted(key) == sorted(known):
            raise RecordError(f"{quoted(key)} is not a header: did you mean {quoted(known)}?")


def _record(section: _Section) -> Record:
    rules = section.read("game", Rules.parse)
    assert rules is not None  # A section begins with this header.
    first = section.read("first", _mark) or Mark.X
    limited = section.read("maxmoves", lambda value: Game(rules, first, _whole_number(value)))
    game = limited or Game(rules, first)
    for number, line in section.moves:
        with at_line(number):
            for move in split_moves(line):
                replay(game, move)

    players = players_named(section.read("x", str) or "", section.read("o", str) or "")
    section.read("computer", lambda value: _seat_computers(players, value))
    record = Record(game, players, section.read("seed", _whole_number), section.notes)
    result = section.read("result", _result)
    section.read("reason", lambda value: _apply_reason(game, value.lower(), result))
    section.read("result", lambda _: _check_result(record, result))
    return record


def _mark(value: str) -> Mark:
    return Mark(value.replace("0", "O"))


def _whole_number(value: str) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,4000}", value):
        raise RecordError(f"{quoted(value)} is not a whole number")
    return int(value)


def _result(value: str) -> str:
    if value.lower() not in _RESULTS:
        raise RecordError(f"the result must be X, O, draw or *, not {quoted(value)}")
    return _RESULTS[value.lower()]


def _seat_computers(players: dict[Mark, Player], value: str) -> None:
    words = value.replace(",", " ").split()
    if len(words) not in (2, 4):
        raise RecordError(f"expected a mark and a level, such as 'O hard', not {quoted(value)}")
    for mark, level in zip(map(_mark, words[::2]), words[1::2], strict=True):
        players[mark] = Player(players[mark].name if mark in players else "Computer", level)


def _apply_reason(game: Game, reason: str, result: str | None) -> None:
    if game.outcome:
        if reason != game.outcome.reason:
            raise RecordError(f"the game ended by {game.outcome.reason}, not {quoted(reason)}")
    elif reason not in _UNSEEN_ENDINGS:
        raise RecordError(
            f"the moves show no ending, so the reason must be one of "
            f"{', '.join(_UNSEEN_ENDINGS)}, not {quoted(reason)}"
        )
    elif reason == "agreement":
        game.agree_draw()
    elif result not in ("X", "O"):
        raise RecordError(f"a {reason} needs a Result that names the winner, X or O")
    elif reason == "resignation":
        game.resign(Mark(result).other)
    else:
        game.forfeit(Mark(result).other)


def _check_result(record: Record, result: str | None) -> None:
    if result == record.result:
        return
    if record.game.outcome:
        raise RecordError(f"the result says {result}, but the moves give {record.result}")
    raise RecordError(
        f"the result says {result}, but after {counted(len(record.game.moves), 'move')} the game "
        f"isn't over: add the rest, or a Reason ({', '.join(_UNSEEN_ENDINGS)})"
    )
