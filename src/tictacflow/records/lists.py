"""Formats that only list a game's cells: `.pos`, Yixin-Board's `.sav`, `.rec` and `.bdt`."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import dropwhile, islice

from tictacflow.core import PASS, Cell, Game, Mark, Rules
from tictacflow.records.context import LONGEST_GAME, Context
from tictacflow.records.gomoku import LINE_LENGTH, apply_result
from tictacflow.records.lines import Line, at_line, numbered_lines
from tictacflow.records.moves import replay
from tictacflow.records.record import Record, Unread, notes_of, players_named
from tictacflow.support.errors import RecordError
from tictacflow.support.text import counted, quoted

_SIDE, _GOMOCUP_SIDE = 15, 20
_TYPED = re.compile(rb"(?i)game\s*[:=]|\A(\s*[a-z][0-9]+[\s,;]*)+\Z")
_SAV = re.compile(r"(?m)(?:^[ \t]*+[0-9]{1,3}[ \t,;]*+(?:\n\s*+|\Z)){3}")
_REC = re.compile(r"(?m)^[0-9]{1,2}[,;\t] ?[0-9]{1,2}[,;\t] ?[0-9]++ *+$")
_BDT = re.compile(r"=\[([^,\n]*+),([^,\n]*+), *([-+=?]?) *, *((?:[0-9a-fA-F]{2})*) *,.*\]")
_WINNERS = {"+": Mark.X, "-": Mark.O, "=": None}


def is_pos(head: bytes) -> bool:
    """Tell a binary `.pos`, whole or cut, from text. It is a count, and then a byte a move."""
    count, cells = head[0] if head else 0, head[1:]
    if not len(cells) <= count <= _SIDE**2 or not count or _TYPED.search(head):
        return False
    is_binary = count < ord(" ") and not (head[:1].isspace() and head.isascii())
    return is_binary or len(set(cells)) == count


def read_pos(data: bytes, context: Context) -> Record:
    """Read a binary `.pos`."""
    game = Game(context.unstated(Rules.parse("gomoku")))
    _check_count(data[0], len(data) - 1)
    for byte in data[1:]:
        replay(game, Cell.at(byte % _SIDE, byte // _SIDE))
    return Record(game)


def recognises(text: str) -> bool:
    """Tell whether `text` is in one of the other formats."""
    return any(pattern.search(text[:2000]) for pattern in (_BDT, _REC, _SAV))


def split(chunks: Iterable[str], context: Context) -> Iterator[Unread]:
    """Yield the one game of a `.sav` or a `.rec`, or each line's game in a `.bdt`."""
    rest = numbered_lines(chunks)
    lines = list(islice(rest, 2 * LONGEST_GAME))
    head = "\n".join(line[:2000] for _, line in lines[:10])
    if _BDT.search(head):
        for some in (dropwhile(lambda line: "=[" not in line[1], lines), rest):
            yield from (partial(_bdt, line, context) for line in some)
    else:
        yield partial(_rec if _REC.search(head) else _sav, lines, context)


def _sav(lines: list[Line], context: Context) -> Record:
    """Read the height, the width, the count, and then a row and a column a line."""
    lines = list(dropwhile(lambda line: not line[1].strip(",;").isdigit(), lines))
    if len(lines) < 3:
        raise RecordError("a .sav begins with the height, the width and the count of moves")
    (height,), (width,), (count,) = (_numbers(line, 1) for line in lines[:3])
    with at_line(lines[0][0]):
        game = Game(context.unstated(Rules(width, height, LINE_LENGTH)))
    for line in lines[3:]:
        row, column = _numbers(line, 2)
        with at_line(line[0]):
            replay(game, PASS if row == column == -1 else Cell.at(row, column))
    _check_count(count, len(game.moves))
    return Record(game)


def _rec(lines: list[Line], context: Context) -> Record:
    """Read two names, then `x,y,milliseconds` a line, counted from 0, and an error code."""
    first = next(index for index, (_, line) in enumerate(lines) if _REC.match(line[:2000]))
    if first < 2 or not re.fullmatch("-?[0-9]+", lines[-1][1]):
        raise RecordError("a .rec has two names, moves and a last number: is this one cut short?")
    game = Game(context.unstated(Rules(_GOMOCUP_SIDE, _GOMOCUP_SIDE, LINE_LENGTH), False))
    for line in lines[first:-1]:
        x, y, _ = _numbers(line, 3)
        with at_line(line[0]):
            replay(game, Cell.at(y, x))
    return Record(game, players_named(lines[first - 2][1], lines[first - 1][1]))


def _bdt(line: Line, context: Context) -> Record:
    """Read `event=[black,white,result,moves,…]`. A move is two hex digits, from the bottom left."""
    number, text = line
    event, *_ = text.partition("=[")
    with at_line(number):
        if not (fields := _BDT.match(text, len(event))):
            raise RecordError(f"{quoted(text)} is not a game, such as 'Cup=[Ann,Ben,+,8889,,,]'")
        game = Game(context.unstated(Rules.parse("renju")))
        for byte in bytes.fromhex(fields[4]):
            replay(game, Cell.at(_SIDE - byte % 16, byte // 16 - 1) if byte else PASS)
        if fields[3] in _WINNERS:
            apply_result(game, _WINNERS[fields[3]])
    return Record(game, players_named(fields[1], fields[2]), notes=notes_of(event.strip(" ,")))


def _numbers(line: Line, count: int) -> list[int]:
    number, text = line
    fields = re.findall(r"[^\s,;]+", text[:100])
    if len(fields) != count or not all(re.fullmatch("-?[0-9]+", field) for field in fields):
        raise RecordError(f"line {number}: expected {counted(count, 'number')}, not {quoted(text)}")
    return list(map(int, fields))


def _check_count(said: int, found: int) -> None:
    if said != found:
        raise RecordError(f"it should hold {counted(said, 'move')}, but has {found}: is it cut?")
