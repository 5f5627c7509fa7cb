"""Cells, and how they lie on a board of a given size."""

from __future__ import annotations

import re
from functools import cache
from string import ascii_lowercase

from tictacflow.support.errors import IllegalMoveError, UnreadableMoveError
from tictacflow.support.text import quoted

MAX_SIDE = len(ascii_lowercase)
EMPTY = "."  # An empty cell, where a board is a string.

_CELL_NAME = re.compile(r"\s*([a-zA-Z])([0-9]{1,3})\s*")


class Cell(str):
    """A square, such as `Cell("b1")`. It is its name, so either works wherever the other does."""

    __slots__ = ()

    def __new__(cls, name: str) -> Cell:
        parts = _CELL_NAME.fullmatch(name) if isinstance(name, str) else None
        if parts is None:
            raise UnreadableMoveError(f"{quoted(name)} is not the name of a cell, such as b2")
        return super().__new__(cls, f"{parts[1].lower()}{int(parts[2])}")

    @classmethod
    def at(cls, row: int, column: int) -> Cell:
        """Return the cell at a row and a column, both counted from 0."""
        if not (0 <= row < MAX_SIDE and 0 <= column < MAX_SIDE):
            raise IllegalMoveError(f"row {row}, column {column} is off the board")
        return cls(f"{ascii_lowercase[column]}{row + 1}")

    @property
    def row(self) -> int:
        """The row, counted from 0 at the top."""
        return int(self[1:]) - 1

    @property
    def column(self) -> int:
        """The column, counted from 0 at the left."""
        return ascii_lowercase.index(self[0])


class _Pass(Cell):
    """The move that takes no cell. It is typed as one, so that a game's moves are of one type."""

    __slots__ = ()

    def __new__(cls, name: str = "pass") -> _Pass:
        return str.__new__(cls, name)

    @property
    def row(self) -> int:
        raise IllegalMoveError("a pass has no row or column")

    column = row


PASS: Cell = _Pass()


class Grid:
    """The cells of a board, numbered row by row, and the straight lines through each."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.cells = tuple(Cell.at(row, column) for row in range(height) for column in range(width))
        self._numbers: dict[str, int] = {cell: number for number, cell in enumerate(self.cells)}
        self.lines_through = tuple(self._lines_through(cell) for cell in self.cells)

    def number(self, name: str) -> int:
        """Return the number of the cell so named, which must be on the board."""
        try:
            return self._numbers[name]
        except (KeyError, TypeError):
            cell = Cell(name)
        if cell not in self._numbers:
            raise IllegalMoveError(
                f"{cell} is off the board, which runs from a1 to {self.cells[-1]}"
            )
        return self._numbers[cell]

    def _lines_through(self, cell: Cell) -> tuple[slice, ...]:
        """Return the cell's row, column and diagonals, each as a slice of the cells."""
        left, right = cell.column, self.width - 1 - cell.column
        above, below = cell.row, self.height - 1 - cell.row
        number = self._numbers[cell]
        reaches = (
            (1, left, right),
            (self.width, above, below),
            (self.width + 1, min(above, left), min(below, right)),
            (self.width - 1, min(above, right), min(below, left)),
        )
        return tuple(
            slice(number - step * back, number + step * forth + 1, step)
            for step, back, forth in reaches
            if back or forth
        )


@cache
def grid_of(width: int, height: int) -> Grid:
    """Return the one grid that all boards of this size share."""
    return Grid(width, height)
