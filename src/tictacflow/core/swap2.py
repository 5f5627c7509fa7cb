"""Swap2, the opening that makes gomoku fair.

Player 0 places three stones: X, O, X. Player 1 takes X, takes O, or adds two stones (O, X) and
leaves the choice of marks to player 0. Whoever has O then moves, and the game goes on as usual.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from tictacflow.core.cells import Cell
from tictacflow.core.game import Game
from tictacflow.core.position import Position, Rules
from tictacflow.core.rules import Mark
from tictacflow.support.errors import IllegalMoveError, RulesError
from tictacflow.support.text import counted, quoted

ADD = "add"
FIRST_STONES, ALL_STONES = 3, 5

_SHORTEST_LINE = 4  # X has three of the five stones, which must not win.


@dataclass(frozen=True, slots=True)
class Swap2:
    """The opening so far. Begin with `Swap2(rules)`; `play` returns the next state."""

    rules: Rules
    stones: tuple[Cell, ...] = ()
    chosen: tuple[str, ...] = ()  # The choices made, each "X", "O" or ADD.

    def __post_init__(self) -> None:
        if self.rules.style:
            raise RulesError("swap2 is for games in which no mark vanishes, such as standard")
        if self.rules.k < _SHORTEST_LINE or len(self.rules.cells) <= ALL_STONES:
            raise RulesError(f"{self.rules.name} is too small for swap2, whose stones could end it")

    @property
    def position(self) -> Position:
        """The stones on the board. Its `turn` is the mark of the next stone."""
        return self.rules.start().play(*self.stones)

    @property
    def stones_due(self) -> int:
        """How many stones must be placed before the next choice."""
        return (ALL_STONES if ADD in self.chosen else FIRST_STONES) - len(self.stones)

    @property
    def choices(self) -> tuple[str, ...]:
        """What may be chosen now: nothing while stones are due, or once the opening is over."""
        if self.stones_due or self.x_player is not None:
            return ()
        return ("X", "O") if self.chosen else ("X", "O", ADD)

    @property
    def decider(self) -> int | None:
        """The player, 0 or 1, who must place a stone or choose; None once the opening is over."""
        if self.x_player is not None:
            return None
        return 1 if FIRST_STONES <= len(self.stones) < ALL_STONES else 0

    @property
    def x_player(self) -> int | None:
        """The player, 0 or 1, who ends with X; None until the opening is over."""
        if not self.chosen or self.chosen[-1] == ADD:
            return None
        chooser = 0 if ADD in self.chosen else 1
        return chooser if self.chosen[-1] == Mark.X else 1 - chooser

    @property
    def actions(self) -> tuple[str, ...]:
        """Every stone and choice in order, so that `Swap2(rules).play(*actions)` is this state."""
        first, added = self.stones[:FIRST_STONES], self.stones[FIRST_STONES:]
        return (*first, *self.chosen[:1], *added, *self.chosen[1:])

    def play(self, *actions: str) -> Swap2:
        """Return the state after these actions, each a cell for a stone or one of `choices`."""
        state = self
        for action in actions:
            state = state._after(action)
        return state

    def game(self, max_moves: int | None = None) -> Game:
        """Return a new game whose first moves are the stones."""
        game = Game(self.rules, max_moves=max_moves)
        for stone in self.stones:
            game.play(stone)
        return game

    def _after(self, action: str) -> Swap2:
        if self.decider is None:
            raise IllegalMoveError("the opening is over")
        word = str(action).strip().lower()
        if self.stones_due:
            if word in ("x", "o", ADD):
                raise IllegalMoveError(f"{counted(self.stones_due, 'stone')} must be placed first")
            self.position.play(action)  # Refuses a cell that is taken or off the board.
            return replace(self, stones=(*self.stones, Cell(action)))
        for choice in self.choices:
            if word == choice.lower():
                return replace(self, chosen=(*self.chosen, choice))
        raise IllegalMoveError(f"choose {' or '.join(self.choices)}, not {quoted(action)}")
