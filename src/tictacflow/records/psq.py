"""Piskvork's .psq files: a header, `x,y,milliseconds` a line counted from 1, then the names.

After the names may come an error code, and a line such as `1,Fastgame` with Gomocup's league.
"""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from tictacflow.core import PASS, Cell, Game, Mark, Rules
from tictacflow.core.rules import Variant
from tictacflow.records.context import Context, refuse_endless
from tictacflow.records.gomoku import LINE_LENGTH, require_gomoku, variant_named
from tictacflow.records.lines import Line, at_line, numbered_lines
from tictacflow.records.moves import replay
from tictacflow.records.record import Record, Unread, players_named
from tictacflow.support.errors import RecordError
from tictacflow.support.text import quoted

_HEADER = re.compile(r'(?im)^[^\S\n]*"?piskvorky[^\S\n]*([0-9]{1,6}) ?x ?([0-9]{1,6})')
_SEPARATOR = re.compile(r" *[,;|\t] *| +")
_NUMBER = re.compile(r"-?[0-9]{1,12}")
_LEAGUE = re.compile(r"[0-9][,;|\t ]+([a-z]{4}.*)", re.I)
_RULE = re.compile("standard|renju|caro|freestyle|fastgame", re.I)
_PADDING = "\t,;| "


def recognises(text: str) -> bool:
    """Tell whether `text` has a .psq header."""
    return _HEADER.search(text) is not None


def split(chunks: Iterable[str], context: Context) -> Iterator[Unread]:
    """Yield the game under each header. Its result comes from the replay."""
    lines: list[Line] = []
    for number, line in numbered_lines(chunks):
        if lines and _HEADER.match(line):
            yield partial(_record, lines, context)
            lines = []
        if lines or _HEADER.match(line):
            lines.append((number, line.replace('"', "")))
            refuse_endless(len(lines), partial(_record, lines, context))
    yield partial(_record, lines, context)


def write(record: Record) -> str:
    """Return a game as a .psq file."""
    game, rules = record.game, record.game.rules
    require_gomoku(rules, ".psq")
    lacks = {
        f"the rules of {rules.name}": rules.variant,
        "a set-up position, or O moving first": game.start != rules.start(),
        "a pass": PASS in game.moves,
        "a move limit": game.max_moves and not game.outcome,
        f"an ending by {game.outcome and game.outcome.reason}": (
            game.outcome != game.position.outcome
        ),
    }
    if lack := next(filter(lacks.get, lacks), None):
        raise RecordError(f".psq can't hold {lack}: choose .sgf or .txt")
    names = [_name_line(str(record.players.get(mark, mark))) for mark in Mark]
    centre = f"{rules.width // 2 + 1}:{rules.height // 2 + 1}"
    lines = [
        f"Piskvorky {rules.width}x{rules.height}, {centre}, 0",
        *(f"{cell.column + 1},{cell.row + 1},0" for cell in game.moves),
        *(names if record.players else []),
        "-1",
    ]
    return "".join(f"{line}\r\n" for line in lines)


def _name_line(name: str) -> str:
    """Return a name in a form that no program can take for a move or a header."""
    plain = " ".join(re.sub(r'[,;|"():=<\[]', " ", name).split())
    return plain if re.match(r"[^\W\d]", plain) and not _HEADER.match(plain) else f"_{plain}"


def _record(lines: list[Line], context: Context) -> Record:
    (number, title), *rest = lines
    count = next((index for index, (_, line) in enumerate(rest) if not _is_move(line)), len(rest))
    moves, trailer = rest[:count], rest[count:]
    _refuse_damage(moves, trailer)
    header, variant = _HEADER.match(title), _variant(trailer)
    assert header is not None
    with at_line(number):
        rules = Rules(int(header[1]), int(header[2]), LINE_LENGTH, variant=variant)
        is_stated = any(_RULE.search(line) for _, line in trailer if _LEAGUE.match(line))
        game = Game(rules if is_stated else context.unstated(rules))
    for number, line in moves:
        with at_line(number):
            x, y = map(int, _fields(line)[:2])
            if not (1 <= x <= game.rules.width and 1 <= y <= game.rules.height):
                raise RecordError(f"{x},{y} is off the board, whose squares count from 1,1")
            replay(game, Cell.at(y - 1, x - 1))
    names = [line.strip(_PADDING) for _, line in trailer if not _NUMBER.fullmatch(_fields(line)[0])]
    return Record(game, players_named(*names[:2]) if len(names) >= 2 else {})


def _fields(line: str) -> list[str]:
    return _SEPARATOR.split(line.rstrip(_PADDING))


def _is_move(line: str) -> bool:
    fields = _fields(line)
    return len(fields) >= 2 and all(map(_NUMBER.fullmatch, fields[:2]))


def _refuse_damage(moves: list[Line], trailer: list[Line]) -> None:
    """Refuse a move that is garbled or cut short, which would otherwise be dropped or misread."""
    for number, line in trailer:
        if _is_move(line):
            first, text = trailer[0]
            raise RecordError(
                f"line {number}: a move follows line {first}, {quoted(text)}, which is not a move"
            )
    if trailer:
        number, line = trailer[0]
        fields = [field.strip() for field in re.split(r"[,;|\t]", line.rstrip(_PADDING))]
        garbled = len(fields) > 1 and any(map(_NUMBER.fullmatch, fields))
        cut = len(trailer) == 1 and re.fullmatch(r"[1-9][0-9]?", line.rstrip(_PADDING))
        if (garbled or cut) and not _LEAGUE.match(line):
            raise RecordError(f"line {number}: {quoted(line)} is not a move, such as 8,8,0")
    elif len(moves) > 1 and all(len(_fields(line)) > 2 for _, line in moves[:-1]):
        number, line = moves[-1]
        if len(_fields(line)) == 2 and line[-1] not in _PADDING:
            raise RecordError(
                f"line {number}: {quoted(line)} seems cut short: every other move has a time"
            )


def _variant(trailer: list[Line]) -> Variant | None:
    for number, line in trailer:
        league = _LEAGUE.match(line)
        if league and (rule := _RULE.search(league[1])):
            with at_line(number):
                return variant_named(rule[0])
    return None
