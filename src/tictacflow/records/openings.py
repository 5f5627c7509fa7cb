"""Files of openings: one a line, as offsets from the centre (`0,0, 1,-1`) or as cell names."""

import re

from tictacflow.core import PASS, Cell, Game, Rules
from tictacflow.core.rules import board_of
from tictacflow.records.lines import at_line, numbered_lines
from tictacflow.records.moves import looks_like_moves, replay, split_moves
from tictacflow.support.errors import RecordError
from tictacflow.support.text import quoted

_SEPARATORS = re.compile(r'[\s,;|"()]+')
_OFFSET = re.compile(r"[-+]?[0-9]{1,6}")


def parse(text: str, rules: Rules, most: int | None = None) -> list[tuple[Cell, ...]]:
    """Read the openings, or the first `most`. Each must be legal and leave the game unfinished."""
    openings: list[tuple[Cell, ...]] = []
    for number, line in numbered_lines([text.replace("\N{MINUS SIGN}", "-")]):
        fields = [field for field in _SEPARATORS.split(line.partition("#")[0]) if field]
        named = looks_like_moves(" ".join(fields))
        offsets = [field for field in fields if _OFFSET.fullmatch(field)]
        numeric = fields[:1] == offsets[:1] or len(offsets) > len(fields) / 2
        if not fields or not (openings or named or numeric):  # Nothing, or a title.
            continue
        with at_line(number):
            game = Game(rules)
            for move in split_moves(" ".join(fields)) if named else _cells(fields, rules):
                replay(game, move)
            if PASS in game.moves:
                raise RecordError("an opening can't hold a pass")
            if game.outcome:
                raise RecordError("this opening ends the game")
        openings.append(game.moves)
        if len(openings) == most:
            break
    if not openings:
        raise RecordError("no opening found: expected one a line, such as '0,0, 1,-1' or 'h8 i7'")
    return openings


def _cells(fields: list[str], rules: Rules) -> list[str]:
    for field in fields:
        if not _OFFSET.fullmatch(field):
            raise RecordError(f"{quoted(field)} is not a whole number")
    if len(fields) % 2:
        raise RecordError("offsets come in pairs, and the last is missing its second number")
    cells: list[str] = []
    for x, y in zip(map(int, fields[::2]), map(int, fields[1::2]), strict=True):
        row, column = rules.height // 2 + y, rules.width // 2 + x
        if not (0 <= row < rules.height and 0 <= column < rules.width):
            raise RecordError(f"{x},{y} from the centre is off {board_of(rules)}")
        cells.append(Cell.at(row, column))
    return cells
