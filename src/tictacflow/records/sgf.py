"""SGF files of gomoku. Black is X, and of a tree of variations only the main line is read."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from string import ascii_lowercase
from typing import NamedTuple

from tictacflow._errors import RecordError
from tictacflow._grid import Cell
from tictacflow._text import quoted
from tictacflow.game import Game
from tictacflow.records.moves import replay
from tictacflow.records.record import Record, at_line, players_named
from tictacflow.rules import Mark, Rules

MAX_DEPTH = 1000

_START = re.compile(r"\(\s*+;")
_TOKEN = re.compile(r"\s*+(?:([();])|([A-Za-z]*+)\s*+\[((?:[^\\\]]++|\\.)*+)\])", re.DOTALL)
_MARKS = {"B": Mark.X, "W": Mark.O}
_USED = {"B", "W", "AB", "AW", "GM", "SZ", "PB", "PW", "RE"}


class _Property(NamedTuple):
    line: int
    name: str
    value: str


def recognises(text: str) -> bool:
    """Tell whether `text` holds a game tree."""
    return _START.search(text) is not None


def parse(text: str) -> list[Record]:
    """Read each game of a collection."""
    return [_record(properties) for properties in _main_lines(text)]


def _main_lines(text: str) -> Iterator[list[_Property]]:
    """Yield the properties that matter along each tree's main line, without recursion."""
    offset, line = 0, 1
    while start := _START.search(text, offset):
        line += text.count("\n", offset, start.start())
        offset, depth, name = start.start(), 0, ""
        properties: list[_Property] = []
        on_main_line = True  # The main line takes each first child, so it ends at the first ")".
        while depth or offset == start.start():
            token = _TOKEN.match(text, offset)
            if token is None:
                rest = text[offset:].strip()
                problem = f"{quoted(rest)} is not SGF" if rest else "the file ends too soon"
                raise RecordError(f"line {line}: {problem}: is a bracket missing?")
            line += token[0].count("\n")
            offset = token.end()
            depth += (token[1] == "(") - (token[1] == ")")
            if depth > MAX_DEPTH:
                raise RecordError(f"line {line}: variations are nested over {MAX_DEPTH} deep")
            on_main_line = on_main_line and token[1] != ")"
            name = token[2].upper() if token[2] else name  # A bare [value] continues a list.
            if on_main_line and token[1] is None and name in _USED:
                properties.append(_Property(line, name, re.sub(r"\\(.)", r"\1", token[3]).strip()))
        yield properties


def _record(properties: list[_Property]) -> Record:
    values = {name: value for _, name, value in properties}
    rules = Rules.parse("gomoku")
    for line, name, value in properties:
        with at_line(line):
            # Many gomoku programs write GM[1], which strictly means Go.
            if name == "GM" and value not in ("1", "4"):
                raise RecordError(f"game type {quoted(value)} is not gomoku, which is GM[4]")
            rules = _rules(value) if name == "SZ" else rules

    moves = _moves(properties)
    game = Game(rules, _MARKS[moves[0].name[-1]] if moves else Mark.X)
    for line, name, value in moves:
        with at_line(line):
            if _MARKS[name[-1]] is not game.position.turn:
                raise RecordError(f"move {len(game.moves) + 1} is by the player who just moved")
            replay(game, _cell(value))
    if game.outcome is None:
        _apply_result(game, values.get("RE", "").upper())
    return Record(game, players_named(values.get("PB", ""), values.get("PW", "")))


def _moves(properties: list[_Property]) -> list[_Property]:
    """Return any stones that are set up, as alternating moves, then the moves, less passes."""
    black, white = ([item for item in properties if item.name == name] for name in ("AB", "AW"))
    opening = [stone for pair in zip_longest(black, white) for stone in pair if stone]
    return opening + [item for item in properties if item.name in _MARKS and item.value]


def _rules(size: str) -> Rules:
    sides = re.fullmatch(r"([0-9]{1,6})(?:\s*:\s*([0-9]{1,6}))?", size)
    if sides is None:
        raise RecordError(f"{quoted(size)} is not a board size")
    return Rules(int(sides[1]), int(sides[2] or sides[1]), 5)


def _cell(point: str) -> Cell:
    if not re.fullmatch(r"[a-zA-Z]{2}", point):
        raise RecordError(f"{quoted(point)} is not a point, such as hh")
    column, row = map(ascii_lowercase.index, point.lower())
    return Cell.at(row, column)


def _apply_result(game: Game, result: str) -> None:
    if result in ("0", "DRAW"):
        game.agree_draw()
    elif result[:2] in ("B+", "W+"):
        end = game.forfeit if result[2:3] in ("T", "F") else game.resign
        end(_MARKS[result[0]].other)
