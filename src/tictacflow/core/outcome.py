"""How a game ends, and which lines win it."""

import re
from dataclasses import dataclass
from typing import Literal

from tictacflow.core.cells import Cell, Grid
from tictacflow.core.rules import Mark, RuleSet

Reason = Literal[
    "line", "foul", "no moves", "repetition", "move limit", "agreement", "resignation", "forfeit"
]


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended. A draw has no `winner`, and only a win by a line has a `line`."""

    winner: Mark | None
    reason: Reason
    line: tuple[Cell, ...] = ()


LOST_BY_FOUL = Outcome(Mark.O, "foul")  # Only X can foul.
NO_MOVES = Outcome(None, "no moves")


def winning_line(
    rules: RuleSet, grid: Grid, board: str, mark: Mark, number: int
) -> tuple[Cell, ...]:
    """Return a winning run of `mark` in a row, column or diagonal through a cell, or no cells.

    The board has one character a cell, so a line is a slice of it, and a win is a substring.
    """
    enough = mark * rules.k
    for line in grid.lines_through[number]:
        if enough in board[line]:
            for run in re.finditer(f"{enough}+", board[line]):
                if run[0] == enough or _long_lines_win(rules, mark):
                    return grid.cells[line][run.start() : run.end()]
    return ()


def _long_lines_win(rules: RuleSet, mark: Mark) -> bool:
    return rules.variant is None or (rules.variant == "renju" and mark is Mark.O)
