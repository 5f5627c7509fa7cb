"""Our own record format: text that a person could type. `docs/formats.md` describes it."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import TypeVar

from tictacflow.core import PASS, Game, Mark, Player, Position, Rules, Swap2
from tictacflow.core.game import is_set_up
from tictacflow.core.rules import PRESETS
from tictacflow.core.swap2 import ADD, ALL_STONES, FIRST_STONES
from tictacflow.records import variations
from tictacflow.records.context import Context
from tictacflow.records.gomoku import refuse_rule_header
from tictacflow.records.lines import Line, at_line, numbered_lines
from tictacflow.records.moves import CELL, looks_like_moves, split_moves
from tictacflow.records.record import Record, Unread, players_named
from tictacflow.records.trees import root_of, root_to_write
from tictacflow.support.errors import RecordError
from tictacflow.support.text import counted, quoted

Value = TypeVar("Value")

FORMAT = 3  # Set-up positions, passes, exact lines and renju need 2. Studies need 3.

_HEADER = re.compile(r"([^\W\d][\w -]{0,30}?)\s*[:=]\s*(.*)", re.DOTALL)
_HEADERS = {"game", "x", "o", "first", "result", "reason", "computer", "seed", "maxmoves"}
# Format 1 kept these headers as notes, so they count only if they hold what format 2 puts there.
_NEWER_HEADERS = {
    "position": re.compile(rf"/|^[0-9]+x[0-9]+k|^({'|'.join(PRESETS)})\b", re.I),
    "swap2": re.compile(rf"^((x|o|{ADD}|-)([\s,;]+|$))+$", re.I),
}
_RESULTS = {"x": "X", "o": "O", "0": "O", "draw": "draw", "tie": "draw", "*": "*"}
_UNSEEN_ENDINGS = ("agreement", "resignation", "forfeit")
_BEFORE_MOVES = {"first", "position", "maxmoves"}
_MOST_HELD = 100_000  # Characters of moves. Past this they are played, to find any fault early.
_MOST_COMMENT_LINES = 1000


@dataclass
class _Section:
    """The lines of one game, sorted by kind, with their numbers."""

    context: Context
    headers: dict[str, Line] = field(default_factory=dict)
    moves: list[Line] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    stray_moves: Line | None = None  # An unknown header, and its line, that seems to hold moves.
    held: int = 0  # The length of `moves`, which are those not yet played.
    reader: variations.Reader | None = None

    def read(self, key: str, convert: Callable[[str], Value]) -> Value | None:
        if key not in self.headers:
            return None
        number, value = self.headers[key]
        with at_line(number):
            return convert(value)

    def add_moves(self, number: int, line: str) -> None:
        self.moves.append((number, line))
        self.held += len(line)
        if self.held > _MOST_HELD:
            self.play_moves()

    def play_moves(self) -> variations.Reader:
        self.reader = self.reader or variations.Reader(_empty_game(self), self.context)
        for number, line in self.moves:
            with at_line(number):
                self.reader.read(line)
        self.moves, self.held = [], 0
        return self.reader


def to_text(records: Iterable[Record]) -> str:
    """Return games in our format."""
    return "\n".join(map(write, records))


def write(record: Record) -> str:
    """Return one game in our format."""
    return "".join(f"{line}\n" for line in _lines(record))


def recognises(text: str) -> bool:
    """Tell whether `text` is meant to be in our format."""
    return re.search(r'(?im)^[^\S\n]*"?(game|format)[^\S\n]*[:=]', text) is not None


def parse(text: str) -> list[Record]:
    """Read every game, checking each against its replay."""
    return [read() for read in split([text], Context())]


def split(chunks: Iterable[str], context: Context) -> Iterator[Unread]:
    """Yield the game under each `Game:` line."""
    return (partial(_record, section) for section in _sections(chunks, context))


def _lines(record: Record) -> Iterator[str]:
    game = record.game
    yield f"Game: {game.rules.name}"
    set_up = is_set_up(game)
    if record.is_study:
        yield "Format: 3"
    elif set_up or game.rules.variant or PASS in game.moves:
        yield "Format: 2"  # The lowest that can hold it, so that earlier versions read it too.
    yield from (f"{mark}: {player}" for mark, player in record.players.items())
    if set_up:
        yield f"Position: {game.start.notation}"
    elif game.first is not Mark.X:
        yield f"First: {game.first}"
    if record.swap2:
        yield f"Swap2: {' '.join(record.swap2.chosen) or '-'}"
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
    yield from variations.write(root_to_write(record))


def _sections(chunks: Iterable[str], context: Context) -> Iterator[_Section]:
    section, lines = _Section(context), numbered_lines(chunks)
    for number, padded in lines:
        line = padded[1:-1] if padded[0] == padded[-1] == '"' else padded
        header = _HEADER.fullmatch(line)
        key = re.sub(r"[ _-]", "", header[1]).lower() if header else ""
        value = header[2] if header else ""
        if key == "game" and section.headers:
            yield section
            section, context.moves = _Section(context), 0
        if section.headers and (key == "moves" or not (key or line.startswith("#"))):
            section.add_moves(number, _with_whole_comments(value if key else line, lines))
            continue
        with at_line(number):
            _sort_line(section, number, line, key, value)
    if not section.headers:
        raise RecordError("no game found: each begins with a line such as 'Game: classic'")
    yield section


def _with_whole_comments(line: str, rest: Iterator[Line]) -> str:
    """Return a line of moves, joined to as many more as it takes to close its comments."""
    lines = [line]
    if variations.ends_in_comment(line):
        for _, more in islice(rest, _MOST_COMMENT_LINES):
            lines.append(more)
            if not variations.ends_in_comment(f"{{{more}"):
                break
    return "\n".join(lines)


def _sort_line(section: _Section, number: int, line: str, key: str, value: str) -> None:
    started = bool(section.headers)
    known = key in _HEADERS or (key in _NEWER_HEADERS and _NEWER_HEADERS[key].search(value))
    if key == "format":
        _check_format(value)
    elif key != "game" and not started and (known or key == "moves" or _is_moves(line, key)):
        raise RecordError("this comes before any 'Game:' line")
    elif key in section.headers:
        raise RecordError(f"a second {quoted(key)} header: is a 'Game:' line missing?")
    elif known and section.reader and key in _BEFORE_MOVES:
        raise RecordError(f"the {quoted(key)} header must come before so many moves")
    elif known:
        # A name may really end in a comma. Elsewhere that is a spreadsheet's padding.
        value = value if key in ("x", "o") else value.strip(" \t,;")
        if value or key == "game":
            section.headers[key] = (number, value)
    elif key and CELL.match(line) and looks_like_moves(re.sub("[:=]", " ", line)):
        raise RecordError(f"{quoted(line)} is neither a header nor moves, which take no colon")
    elif key or line.startswith("#"):
        refuse_rule_header(key)
        _refuse_misspelling(key)
        if key != "event" and len(split_moves(value)) > 1 and looks_like_moves(value):
            section.stray_moves = (number, key)
        section.notes.append(line)
    else:
        section.notes.append(f"# {line}")  # A title.


def _is_moves(line: str, key: str) -> bool:
    return not key and not line.startswith("#") and looks_like_moves(line)


def _check_format(value: str) -> None:
    if not 1 <= _whole_number(value.strip(" \t,;")) <= FORMAT:
        raise RecordError(f"this version reads formats up to {FORMAT}, not {quoted(value)}")


def _refuse_misspelling(key: str) -> None:
    for known in _HEADERS:
        if len(key) > 2 and sorted(key) == sorted(known):
            raise RecordError(f"{quoted(key)} is not a header: did you mean {quoted(known)}?")


def _empty_game(section: _Section) -> Game:
    rules = section.read("game", Rules.parse)
    assert rules is not None  # A section begins with this header.
    start = section.read("position", lambda value: _position(rules, value))
    first = section.read("first", lambda value: Game(rules, _mark(value), start=start).first)
    new_game = partial(Game, rules, first, start=start)
    return section.read("maxmoves", lambda value: new_game(_whole_number(value))) or new_game()


def _record(section: _Section) -> Record:
    if section.stray_moves and not (section.moves or section.reader):
        number, key = section.stray_moves
        raise RecordError(f"line {number}: {quoted(key)} is not a header, but moves follow it")
    reader = section.play_moves()
    with at_line(section.headers["game"][0]):
        game = reader.finish()

    players = players_named(section.read("x", str) or "", section.read("o", str) or "")
    section.read("computer", lambda value: _seat_computers(players, value))
    swap2 = section.read("swap2", lambda value: _swap2(game, value))
    seed, root = section.read("seed", _whole_number), root_of(reader.cursor, game)
    record = Record(game, players, seed, section.notes, swap2, root)
    result = section.read("result", _result)
    section.read("reason", lambda value: _apply_reason(game, value.lower(), result))
    section.read("result", lambda _: _check_result(record, result))
    return record


def _position(rules: Rules, value: str) -> Position:
    """Read a position, which may leave its rules to the `Game:` line."""
    has_rules = re.match(r"[0-9]+x[0-9]+k", value, re.I) or value.split()[0].lower() in PRESETS
    position = Position.parse(value if has_rules else f"{rules} {value}")
    if position.rules != rules:
        raise RecordError(f"the position is one of {position.rules.name}, not of {rules.name}")
    return position


def _swap2(game: Game, value: str) -> Swap2:
    chosen, moves = re.findall("[a-z]+", value.lower()), game.moves
    added = moves[FIRST_STONES:ALL_STONES] if ADD in chosen else ()
    opening = Swap2(game.rules).play(*moves[:FIRST_STONES], *chosen[:1], *added, *chosen[1:])
    if game.start != game.rules.start():
        raise RecordError("swap2 begins on the empty board, with X")
    if opening.decider is not None and moves != opening.stones:
        raise RecordError("the moves go on, but this doesn't say which mark was chosen")
    return opening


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
