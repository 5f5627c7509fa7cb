"""What people call the cells and the sides. To programs, a1 is always the top left."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from string import ascii_lowercase
from typing import Literal

from tictacflow.core.cells import PASS, Cell, grid_of
from tictacflow.core.position import Rules
from tictacflow.core.rules import Mark
from tictacflow.support.errors import TicTacFlowError

# Rows from 1 at the top; rows from 1 at the bottom; or a row and a column, both from 0.
Counting = Literal["top", "bottom", "zero"]

_COLOURS = {Mark.X: "Black", Mark.O: "White"}


@dataclass(frozen=True, slots=True)
class Labels:
    """One way to name cells and sides, for the board, the moves and the advice alike."""

    rules: Rules
    counting: Counting = "top"
    stones: bool = False

    @classmethod
    def of(cls, rules: Rules, rows_from_bottom: bool | None = None) -> "Labels":
        """Count rows as asked, or else as club players do in the games that clubs play."""
        from_bottom = rules.variant is not None if rows_from_bottom is None else rows_from_bottom
        return cls(rules, "bottom" if from_bottom else "top")

    def name(self, move: str) -> str:
        """Return what a cell, or a pass, is called."""
        if self.counting == "top" or move == PASS:
            return str(move)
        cell = Cell(move)
        row, column = self.row(cell.row), self.column(cell.column)
        return f"{row} {column}" if self.counting == "zero" else f"{column}{row}"

    def names(self, moves: Iterable[str]) -> str:
        """Return what a line of play is called."""
        return (", " if self.counting == "zero" else " ").join(map(self.name, moves))

    def row(self, index: int) -> str:
        """Return what stands beside a row, given its index from 0 at the top."""
        if self.counting == "bottom":
            return str(self.rules.height - index)
        return str(index + (self.counting == "top"))

    def column(self, index: int) -> str:
        """Return what stands above a column."""
        return str(index) if self.counting == "zero" else ascii_lowercase[index]

    @property
    def rows(self) -> list[str]:
        """What stands beside each row, from the top."""
        return list(map(self.row, range(self.rules.height)))

    @property
    def columns(self) -> list[str]:
        """What stands above each column."""
        return list(map(self.column, range(self.rules.width)))

    def cell(self, name: str) -> str:
        """Return the cell meant by a name such as h10. Anything else is left to be refused."""
        if self.counting != "bottom":
            return name
        return _upside_down(self.rules.width, self.rules.height).get(name.lower(), name)

    def side(self, mark: Mark) -> str:
        """Return what the side with a mark is called."""
        return _COLOURS[mark] if self.stones else str(mark)

    def explain(self, error: TicTacFlowError) -> str:
        """Return an error's message, with any cell in it called by these labels."""
        return f"{self.name(error.cell)} {error.fault}" if error.cell else str(error)


@cache
def _upside_down(width: int, height: int) -> dict[str, str]:
    cells = grid_of(width, height).cells
    return {cell: Cell.at(height - 1 - cell.row, cell.column) for cell in cells}
