"""What both ends of the protocol share: the games, and how a square is written."""

import re

from tictacflow.core import Cell
from tictacflow.core.rules import Variant
from tictacflow.support.errors import UnreadableMoveError
from tictacflow.support.text import quoted

LINE_LENGTH = 5
RULE_NUMBERS: dict[Variant | None, int] = {None: 0, "exact": 1, "renju": 4}
OWN, OPPONENT = "1", "2"  # Whose stone a line of BOARD describes.
SQUARE = re.compile(r"\s*([-+]?[0-9]{1,9})\s*,\s*([-+]?[0-9]{1,9})\s*")


def square_of(cell: Cell) -> str:
    """Return a cell as `x,y`: its column and its row, from 0."""
    return f"{cell.column},{cell.row}"


def cell_at(square: str) -> Cell:
    """Return the cell written as `x,y`."""
    parts = SQUARE.fullmatch(square)
    if parts is None:
        raise UnreadableMoveError(f"{quoted(square)} is not a square, such as 7,7")
    return Cell.at(row=int(parts[2]), column=int(parts[1]))
