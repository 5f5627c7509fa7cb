"""A position as one line of text, such as `3x3k3 X1O/1X1/3 O`. `docs/rules.md` describes it."""

import re
from typing import TypeVar

from tictacflow.core.cells import EMPTY, Cell
from tictacflow.core.rules import Mark, RuleSet, board_of
from tictacflow.core.setup import Setup
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.text import counted, quoted

AnyRules = TypeVar("AnyRules", bound=RuleSet)

_MAX_LENGTH = 5000  # The fullest board of the largest size takes about half of this.
_FOUL = "foul"


def write(setup: Setup) -> str:
    """Return the text for a position."""
    rules = setup.rules
    marks = f"{','.join(setup.x)}/{','.join(setup.o)}" if rules.style else _write_rows(setup)
    return f"{rules} {marks} {setup.turn}{f' {_FOUL}' if setup.fouled else ''}"


def read(text: str, kind: type[AnyRules]) -> tuple[AnyRules, Setup]:
    """Read a position's text, without asking whether the rules could hold that position."""
    if len(text) > _MAX_LENGTH:
        raise TicTacFlowError(f"a position can have at most {_MAX_LENGTH:,} characters")
    words = text.strip().strip("\"'").split()
    fouled = len(words) > 3 and words[-1].lower() == _FOUL
    if len(words) < 3:
        raise TicTacFlowError(
            f"{quoted(text)} is not a position: give the game, the marks and who moves, "
            "as in 'classic X1O/1X1/3 O'"
        )
    name, *middle, turn = words[:-1] if fouled else words
    rules = kind.parse(name)
    if turn.upper() not in tuple(Mark):
        raise TicTacFlowError(f"a position ends with the mark to move, X or O, not {quoted(turn)}")
    x, o = _read_lists(" ".join(middle)) if rules.style else _read_rows("".join(middle), rules)
    return rules, Setup(rules, x, o, Mark(turn), fouled)


def _write_rows(setup: Setup) -> str:
    board, width = setup.board(), setup.rules.width
    rows = "/".join(board[start : start + width] for start in range(0, len(board), width))
    return re.sub(r"\.+", lambda run: str(len(run[0])), rows)


def _read_rows(text: str, rules: RuleSet) -> tuple[list[Cell], list[Cell]]:
    if stray := re.search(r"[^XOxo./0-9]", text):
        raise TicTacFlowError(
            f"{quoted(stray[0])} can't stand in a row: write X, O, and a number or dots "
            "for empty cells"
        )
    if number := re.search(r"(?<![0-9])0[0-9]*|[0-9]{3,}", text):
        raise TicTacFlowError(
            f"{quoted(number[0])} is not a number of empty cells (a nought is the letter O)"
        )
    rows = re.sub(r"[0-9]+", lambda run: EMPTY * int(run[0]), text.upper()).split("/")
    if len(rows) != rules.height:
        raise TicTacFlowError(
            f"{board_of(rules)} has {counted(rules.height, 'row')} with / between them, "
            f"not {len(rows)}"
        )
    for index, row in enumerate(rows, start=1):
        if len(row) != rules.width:
            raise TicTacFlowError(f"row {index} has {counted(len(row), 'cell')}, not {rules.width}")
    board = list(zip(rules.cells, "".join(rows), strict=True))
    x, o = ([cell for cell, symbol in board if symbol == mark] for mark in Mark)
    return x, o


def _read_lists(text: str) -> tuple[list[Cell], list[Cell]]:
    sides = text.split("/")
    if len(sides) != 2:
        raise TicTacFlowError(
            "where marks vanish their ages matter, so list X's cells and then O's, "
            "oldest first, as in 'flow b2,c1,a2/a1,a3 O'"
        )
    x, o = (re.findall(r"[^\s,-]+", side) for side in sides)
    return [Cell(name) for name in x], [Cell(name) for name in o]
