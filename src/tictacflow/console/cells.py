"""Reads the cell that was typed, against the labels on the screen."""

import re
import unicodedata
from string import ascii_lowercase

from tictacflow.core import Cell, Labels, Position, Rules
from tictacflow.support.errors import IllegalMoveError, UnreadableMoveError
from tictacflow.support.text import quoted

_NUMBER = r"([-+]?[0-9]{1,6})"
_LETTER_FIRST = re.compile(rf"([a-z])[ ,]*{_NUMBER}")
_LETTER_LAST = re.compile(rf"{_NUMBER}[ ,]*([a-z])")
_PAIR = re.compile(rf"{_NUMBER}[ ,;]+{_NUMBER}")
_KEYPAD_SIDE = 3


def has_digits(rules: Rules) -> bool:
    """Tell whether one digit, counted in reading order, names a cell."""
    return rules.width == rules.height == _KEYPAD_SIDE


def how_to_type(labels: Labels) -> str:
    """Return a sentence on typing a move."""
    if labels.counting == "zero":
        return "Type a row and then a column, counted from 0 (the top left is 0 0)."
    return f"Type a column and a row (the {labels.counting} left is a1)."


def read_move(labels: Labels, typed: str, position: Position) -> Cell:
    """Return the cell that was typed, which must be free."""
    cell = read_cell(labels, typed)
    if cell not in position.legal_moves:
        raise IllegalMoveError(f"{labels.name(cell)} is taken")
    return cell


def read_cell(labels: Labels, typed: str) -> Cell:
    """Return the cell on the board that was typed, or raise IllegalMoveError to say why not."""
    text = unicodedata.normalize("NFKC", typed).lower().strip("()[] .")
    rules, first = labels.rules, int(labels.counting != "zero")
    if found := _LETTER_FIRST.fullmatch(text):
        row, column = int(found[2]) - 1, ascii_lowercase.index(found[1])
    elif found := _LETTER_LAST.fullmatch(text):
        row, column = int(found[1]) - 1, ascii_lowercase.index(found[2])
    elif found := _PAIR.fullmatch(text):
        row, column = int(found[1]) - first, int(found[2]) - first
    elif re.fullmatch(_NUMBER, text):
        return _read_digit(labels, int(text))
    else:
        raise UnreadableMoveError(f"{quoted(typed)} is not a cell. {how_to_type(labels)}")
    if not (0 <= row < rules.height and 0 <= column < rules.width):
        raise IllegalMoveError(
            f"{quoted(typed)} is off the board: rows run from {first} to {rules.height - 1 + first}"
            f", and columns from {labels.column(0)} to {labels.column(rules.width - 1)}."
        )
    return Cell.at(rules.height - 1 - row if labels.counting == "bottom" else row, column)


def _read_digit(labels: Labels, digit: int) -> Cell:
    if not has_digits(labels.rules):
        raise UnreadableMoveError(f"One number is not enough. {how_to_type(labels)}")
    if not 1 <= digit <= _KEYPAD_SIDE**2:
        raise IllegalMoveError(f"There is no cell {digit}: they are numbered from 1 to 9.")
    return labels.rules.cells[digit - 1]
