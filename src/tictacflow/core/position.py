"""The marks on a board and what a move does to them: the reference for all the fast code."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import fields
from itertools import zip_longest

from tictacflow.core import notation, picture
from tictacflow.core.cells import EMPTY, Cell, Grid, grid_of
from tictacflow.core.fouls import Foul, foul_at
from tictacflow.core.outcome import LOST_BY_FOUL, NO_MOVES, Outcome, winning_line
from tictacflow.core.rules import Mark, RuleSet
from tictacflow.core.setup import Setup, win_standing
from tictacflow.support.errors import IllegalMoveError


class Rules(RuleSet):
    """A game, such as `Rules(3, 3, 3)` or `Rules.parse("flow")`, from which positions are made."""

    __slots__ = ()

    def start(self, first: Mark = Mark.X) -> Position:
        """Return the empty board, with `first` to move."""
        return self.position(turn=first)

    def position(
        self, x: Iterable[str] = (), o: Iterable[str] = (), turn: Mark = Mark.X
    ) -> Position:
        """Set up a position from each side's cells, oldest first where marks vanish."""
        return Position(self, turn, x=x, o=o)

    def __setstate__(self, values: list[object]) -> None:
        """Unpickle. A bot's table of positions may be from before rules had a `variant`."""
        for field, value in zip_longest(fields(self), values):
            object.__setattr__(self, field.name, value)


class Position:
    """The marks on the board, their ages, and who moves. Playing returns a new position."""

    __slots__ = ("_board", "_free", "_outcome", "_queue", "_rules", "_their_queue", "_turn")

    def __init__(
        self, rules: Rules, first: Mark = Mark.X, *, x: Iterable[str] = (), o: Iterable[str] = ()
    ) -> None:
        self._rules = rules
        self._turn = Mark(first)
        self._board = EMPTY * len(rules.cells)  # One character a cell, row by row.
        self._free = rules.cells  # The empty cells, kept so that listing moves scans nothing.
        # Both players' cells, oldest first. Where nothing vanishes age means nothing, so they
        # stay empty, and the same marks played in another order make an equal position.
        self._queue: tuple[Cell, ...] = ()
        self._their_queue: tuple[Cell, ...] = ()
        self._outcome: Outcome | None = None
        if x or o:
            self._set_up(Setup(rules, tuple(x), tuple(o), self._turn))

    @property
    def rules(self) -> Rules:
        """The rules that this position is played by."""
        return self._rules

    @property
    def turn(self) -> Mark:
        """The mark to move."""
        return self._turn

    @property
    def outcome(self) -> Outcome | None:
        """The win or draw that stands on the board, or None while play goes on."""
        return self._outcome

    @property
    def legal_moves(self) -> tuple[Cell, ...]:
        """The cells that may be played, row by row; none once the game is over."""
        if self._outcome:
            return ()
        if self._rules.style == "reuse" and (oldest := self.vanishing(self._turn)):
            return tuple(sorted((*self._free, oldest), key=self._grid.number))
        return self._free

    @property
    def fouls(self) -> tuple[Cell, ...]:
        """The legal moves that would lose by a foul: only X has any, and only in renju."""
        if self._rules.variant != "renju":
            return ()
        return tuple(cell for cell in self.legal_moves if foul_name(self, cell))

    def __getitem__(self, cell: str) -> Mark | None:
        """Return the mark on a cell, or None if it is empty."""
        symbol = self._board[self._grid.number(cell)]
        return None if symbol == EMPTY else Mark(symbol)

    def marks(self, mark: Mark) -> tuple[Cell, ...]:
        """Return a player's cells: oldest first where marks vanish, otherwise row by row."""
        mark = Mark(mark)
        if self._rules.style:
            return self._queue if mark is self._turn else self._their_queue
        cells = self._rules.cells
        return tuple(cells[found.start()] for found in re.finditer(mark, self._board))

    def vanishing(self, mark: Mark) -> Cell | None:
        """Return the cell that a player loses at their next move, if any."""
        if self._rules.style is None or self._outcome:
            return None
        queue = self.marks(mark)
        return queue[0] if len(queue) == self._rules.marks else None

    def play(self, *moves: str) -> Position:
        """Return the position after these moves, each a cell or its name."""
        position = self
        for move in moves:
            position = position._after(move)
        return position

    def _after(self, move: str) -> Position:
        """Return the position after one move. Every rule of play is applied here."""
        if self._outcome:
            raise IllegalMoveError("the game is over")
        grid = self._grid
        number = grid.number(move)
        style = self._rules.style
        oldest = style and self.vanishing(self._turn)
        after = self._copy()

        # The three styles differ only in when the oldest mark goes.
        if oldest and style == "reuse":
            after._lift_oldest(grid)
        after._place(grid, number)
        if oldest and style == "vanish":
            after._lift_oldest(grid)
        line = winning_line(self._rules, grid, after._board, self._turn, number)
        if oldest and style == "flow" and not line:
            after._lift_oldest(grid)

        after._pass_turn()
        if line:
            after._outcome = Outcome(self._turn, "line", line)
        elif self._rules.variant == "renju" and foul_name(self, move):
            after._outcome = LOST_BY_FOUL
        elif not after._free and not after.legal_moves:
            after._outcome = NO_MOVES
        return after

    @property
    def _grid(self) -> Grid:
        return grid_of(self._rules.width, self._rules.height)

    def _copy(self) -> Position:
        copy = Position.__new__(Position)
        copy._rules, copy._turn, copy._outcome = self._rules, self._turn, self._outcome
        copy._board, copy._free = self._board, self._free
        copy._queue, copy._their_queue = self._queue, self._their_queue
        return copy

    # The next four change a position, so they are called only on one that nobody has seen yet.

    def _place(self, grid: Grid, number: int) -> None:
        if self._board[number] != EMPTY:
            raise IllegalMoveError("is taken", cell=grid.cells[number])
        free_before = self._board.count(EMPTY, 0, number)
        self._free = self._free[:free_before] + self._free[free_before + 1 :]
        self._board = self._board[:number] + self._turn + self._board[number + 1 :]
        if self._rules.style:
            self._queue += (grid.cells[number],)

    def _lift_oldest(self, grid: Grid) -> None:
        oldest, self._queue = self._queue[0], self._queue[1:]
        number = grid.number(oldest)
        free_before = self._board.count(EMPTY, 0, number)
        self._free = (*self._free[:free_before], oldest, *self._free[free_before:])
        self._board = self._board[:number] + EMPTY + self._board[number + 1 :]

    def _pass_turn(self) -> None:
        self._turn = self._turn.other
        self._queue, self._their_queue = self._their_queue, self._queue

    def _set_up(self, setup: Setup) -> None:
        self._board = setup.board()
        symbols = zip(self._rules.cells, self._board, strict=True)
        self._free = tuple(cell for cell, symbol in symbols if symbol == EMPTY)
        if self._rules.style:
            self._queue, self._their_queue = setup.cells(self._turn), setup.cells(self._turn.other)
        self._outcome = win_standing(setup, self._board) or (None if self.legal_moves else NO_MOVES)

    # The rest is about writing positions down, and comparing them.

    @classmethod
    def parse(cls, text: str) -> Position:
        """Read a position as `notation` writes it, such as `classic X1O/1X1/3 O`."""
        rules, setup = notation.read(str(text), Rules)
        position = cls(rules, setup.turn)
        position._set_up(setup)
        return position

    @property
    def notation(self) -> str:
        """The position as one line of text, which `parse` reads."""
        x, o = map(self.marks, Mark)
        return notation.write(Setup(self._rules, x, o, self._turn, self._fouled))

    def svg(self) -> str:
        """Return a picture of the board, as a notebook shows it."""
        return picture.as_svg(self)

    @property
    def _fouled(self) -> bool:
        return self._outcome is not None and self._outcome.reason == "foul"

    def _identity(self) -> tuple[object, ...]:
        return self._board, self._turn, self._queue, self._their_queue, self._rules, self._fouled

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash((self._board, self._turn, self._queue, self._their_queue))

    def __str__(self) -> str:
        return picture.as_text(self)

    def __repr__(self) -> str:
        marks = ", ".join(f"{mark}: {' '.join(self.marks(mark)) or '-'}" for mark in Mark)
        state = "over" if self._outcome else f"{self._turn} to move"
        return f"<Position {self._rules}, {marks}, {state}>"

    _repr_svg_ = svg


def foul_name(position: Position, cell: str) -> Foul | None:
    """Return the foul that the player to move would commit on an empty cell, if any."""
    if position.rules.variant != "renju" or position.turn is Mark.O:
        return None
    return foul_at(position._board, position._grid, position._grid.number(cell))


def after_pass(position: Position) -> Position:
    """Return the same unfinished board with the other side to move."""
    after = position._copy()
    after._pass_turn()
    return after


def parse_start(text: str) -> Position:
    """Read a position, or the name of a game, which stands for its empty board."""
    return Position.parse(text) if is_position(text) else Rules.parse(text).start()


def is_position(text: str) -> bool:
    """Tell whether a text is meant as a position, and not as the name of a game."""
    return "/" in text or len(text.split()) > 2
