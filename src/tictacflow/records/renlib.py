"""RenLib's "text board": a diagram, a title, and renju's moves, each numbered: `1 H8  2 H9`."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from tictacflow.core import PASS, Game, Labels, Rules
from tictacflow.records.context import Context, refuse_endless
from tictacflow.records.lines import Line, at_line, numbered_lines
from tictacflow.records.moves import CELL, looks_like_moves, replay
from tictacflow.records.record import Record, Unread
from tictacflow.support.errors import RecordError
from tictacflow.support.text import quoted

_FIRST_MOVE = re.compile(rf"(?m)^[^\S\n]*+1[ \t,;]++{CELL.pattern}(?:[ \t,;]++2\b|[ \t,;]*+$)")
_NUMBERED = re.compile(r"[0-9]+[\s,;]")
_DIAGRAM_ROW = re.compile(r"[0-9]+(?:[\s,;]++[^\s,;0-9]){15}[\s,;0-9]*")


def recognises(text: str) -> bool:
    """Tell whether `text` has a first move numbered in RenLib's way."""
    return _FIRST_MOVE.search(text) is not None


def split(chunks: Iterable[str], context: Context) -> Iterator[Unread]:
    """Yield a game for each move that is numbered 1."""
    lines: list[Line] = []
    for number, line in numbered_lines(chunks):
        if lines and _FIRST_MOVE.match(line):
            yield partial(_record, lines, context)
            lines = []
        numbered = _NUMBERED.match(line) and (lines or CELL.search(line))
        if (numbered or looks_like_moves(line)) and not _DIAGRAM_ROW.fullmatch(line):
            lines.append((number, line))
            refuse_endless(len(lines), partial(_record, lines, context))
    yield partial(_record, lines, context)


def _record(lines: list[Line], context: Context) -> Record:
    game = Game(context.unstated(Rules.parse("renju")))
    for number, line in lines:
        words = re.findall(r"[^\s,;]+", line)
        with at_line(number):
            for index in range(0, len(words), 2):
                due, pair = len(game.moves) + 1, words[index : index + 2]
                if len(pair) < 2 or pair[0] != str(due):
                    raise RecordError(f"expected {due} and a cell, not {quoted(' '.join(pair))}")
                replay(game, PASS if pair[1] == "--" else pair[1], Labels(game.rules, "bottom"))
    return Record(game)
