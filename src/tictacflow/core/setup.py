"""A position that is set up and not played: whether the rules could hold it, and how it stands."""

from collections.abc import Sequence
from typing import NamedTuple

from tictacflow.core.cells import EMPTY, Cell, Grid, grid_of
from tictacflow.core.fouls import fouls_standing
from tictacflow.core.outcome import LOST_BY_FOUL, Outcome, winning_line
from tictacflow.core.rules import Mark, RuleSet
from tictacflow.support.errors import TicTacFlowError


class Setup(NamedTuple):
    """Each side's cells, oldest first where marks vanish, and who moves."""

    rules: RuleSet
    x: Sequence[str]
    o: Sequence[str]
    turn: Mark
    fouled: bool = False  # The stones alone can't show that the last of them was a foul.

    @property
    def grid(self) -> Grid:
        """The grid of the board."""
        return grid_of(self.rules.width, self.rules.height)

    def cells(self, mark: Mark) -> tuple[Cell, ...]:
        """Return a side's cells, which must be on the board."""
        grid = self.grid
        names = self.x if mark is Mark.X else self.o
        return tuple(grid.cells[grid.number(name)] for name in names)

    def board(self) -> str:
        """Return the marks as one character a cell, row by row."""
        board = dict.fromkeys(self.rules.cells, EMPTY)
        for mark in Mark:
            for cell in self.cells(mark):
                if board[cell] != EMPTY:
                    raise TicTacFlowError("is given twice", cell=cell)
                board[cell] = mark
        return "".join(board.values())


def win_standing(setup: Setup, board: str) -> Outcome | None:
    """Return the win, by a line or a foul, on a set-up board. Refuse what no game could show."""
    mover, other = setup.turn, setup.turn.other
    ours, theirs = _line_of(setup, board, mover), _line_of(setup, board, other)
    if ours and theirs:
        raise TicTacFlowError("both sides have a line, but the first would have ended the game")
    if ours:
        raise TicTacFlowError(f"{mover} has a line, so it can't be {mover}'s turn")

    may_be_foul = setup.rules.variant == "renju" and not theirs
    fouls = fouls_standing(board, setup.grid) if may_be_foul else set()
    if setup.fouled and not fouls:
        raise TicTacFlowError("no foul can have ended this game")
    if setup.fouled or "an overline" in fouls:  # Two fours or threes may have arisen legally.
        if mover is Mark.X:
            raise TicTacFlowError("X has made a foul, so it can't be X's turn")
        return LOST_BY_FOUL
    return Outcome(other, "line", theirs) if theirs else None


def _line_of(setup: Setup, board: str, mark: Mark) -> tuple[Cell, ...]:
    """Return a side's winning line, if any, having checked that it may keep all of its marks."""
    rules, grid, cells = setup.rules, setup.grid, setup.cells(mark)
    found = (winning_line(rules, grid, board, mark, grid.number(cell)) for cell in reversed(cells))
    line = next(filter(None, found), ())
    extra = 1 if line and rules.style == "flow" else 0  # Such a win leaves the oldest standing.
    if rules.marks and len(cells) > rules.marks + extra:
        raise TicTacFlowError(f"{mark} has {len(cells)} marks, but keeps {rules.marks}")
    return line
