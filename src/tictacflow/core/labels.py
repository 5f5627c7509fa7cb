"""What people call the cells. Inside the program, and in JSON and records, a1 is the top left."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Literal

from tictacflow.core.cells import PASS, Cell
from tictacflow.core.rules import Rules

# Rows from 1 at the top; rows from 1 at the bottom; or a row and a column, both from 0.
Counting = Literal["top", "bottom", "zero"]


@dataclass(frozen=True, slots=True)
class Labels:
    """One way to name cells, which holds for the board, the moves and the advice alike."""

    rules: Rules
    counting: Counting = "top"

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

    def translate(self, message: str) -> str:
        """Rename the cells in one of the library's messages, unless one is off the board."""
        cell = re.compile(r"\b[a-z][0-9]{1,3}\b")
        if not set(cell.findall(message)) <= set(self.rules.cells):
            return message
        return cell.sub(lambda found: self.name(found[0]), message)
