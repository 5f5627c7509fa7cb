"""How the screen names cells, and how what is typed is read against that."""

import re
import unicodedata
from dataclasses import dataclass
from string import ascii_lowercase

from tictacflow._errors import IllegalMoveError, UnreadableMoveError
from tictacflow._grid import Cell
from tictacflow._text import quoted
from tictacflow.rules import Rules

_NUMBER = r"([-+]?[0-9]{1,6})"
_LETTER_FIRST = re.compile(rf"([a-z])[ ,]*{_NUMBER}")
_LETTER_LAST = re.compile(rf"{_NUMBER}[ ,]*([a-z])")
_PAIR = re.compile(rf"{_NUMBER}[ ,;]+{_NUMBER}")
_KEYPAD_SIDE = 3


@dataclass(frozen=True, slots=True)
class Notation:
    """Either `b2`, or if `zero_based` a row and a column from 0, as in `1 1`."""

    rules: Rules
    zero_based: bool = False

    @property
    def has_digits(self) -> bool:
        """Whether one digit, counted in reading order, names a cell."""
        return not self.zero_based and self.rules.width == self.rules.height == _KEYPAD_SIDE

    def name(self, cell: Cell) -> str:
        """Return a cell's name as the screen has it."""
        return f"{cell.row} {cell.column}" if self.zero_based else str(cell)

    def row_label(self, row: int) -> str:
        """Return what stands beside a row."""
        return str(row + (not self.zero_based))

    def column_label(self, column: int) -> str:
        """Return what stands above a column."""
        return str(column) if self.zero_based else ascii_lowercase[column]

    def how_to_type(self) -> str:
        """Return a sentence on typing a move."""
        if self.zero_based:
            return "Type a row and then a column, counted from 0: the top left is 0 0."
        digits = ", or the digit in a cell" if self.has_digits else ""
        return f"Type a column and a row (the top left is a1){digits}."

    def translate(self, message: str) -> str:
        """Rename the cells in one of the library's messages."""
        return re.sub(r"\b[a-z][0-9]{1,2}\b", lambda found: self.name(Cell(found[0])), message)

    def read(self, typed: str) -> Cell:
        """Return the cell on the board that was typed, or raise IllegalMoveError to say why not."""
        text = unicodedata.normalize("NFKC", typed).lower().strip("()[] .")
        first = 0 if self.zero_based else 1
        if found := _LETTER_FIRST.fullmatch(text):
            row, column = int(found[2]) - 1, ascii_lowercase.index(found[1])
        elif found := _LETTER_LAST.fullmatch(text):
            row, column = int(found[1]) - 1, ascii_lowercase.index(found[2])
        elif found := _PAIR.fullmatch(text):
            row, column = int(found[1]) - first, int(found[2]) - first
        elif re.fullmatch(_NUMBER, text):
            row, column = self._read_digit(int(text))
        else:
            raise UnreadableMoveError(f"{quoted(typed)} is not a cell. {self.how_to_type()}")
        if not (0 <= row < self.rules.height and 0 <= column < self.rules.width):
            raise IllegalMoveError(
                f"{quoted(typed)} is off the board: rows run from {self.row_label(0)} to "
                f"{self.row_label(self.rules.height - 1)}, and columns from "
                f"{self.column_label(0)} to {self.column_label(self.rules.width - 1)}."
            )
        return Cell.at(row, column)

    def _read_digit(self, digit: int) -> tuple[int, int]:
        if not self.has_digits:
            raise UnreadableMoveError(f"One number is not enough. {self.how_to_type()}")
        if not 1 <= digit <= _KEYPAD_SIDE**2:
            raise IllegalMoveError(f"There is no cell {digit}: they are numbered from 1 to 9.")
        return divmod(digit - 1, _KEYPAD_SIDE)
