"""One game from start to outcome: its history, and the endings that a board alone can't show."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any

from tictacflow.core.cells import PASS, Cell, grid_of
from tictacflow.core.outcome import Outcome
from tictacflow.core.position import Position, Rules, after_pass
from tictacflow.core.rules import Mark
from tictacflow.support.errors import IllegalMoveError, RulesError

DEFAULT_MAX_MOVES = 200
REPETITIONS = 3  # The game is drawn when a position stands for this many times.


class Game:
    """The moves so far, from the empty board with `first` to move, or from `start`.

    `max_moves` draws a long game: by default, at 200 moves where marks vanish.
    """

    def __init__(
        self,
        rules: Rules,
        first: Mark | None = None,
        max_moves: int | None = None,
        *,
        start: Position | None = None,
    ) -> None:
        if max_moves is not None and max_moves < 1:
            raise RulesError(f"the move limit must be at least 1, not {max_moves}")
        if start is None:
            start = rules.start(Mark.X if first is None else first)
        if start.rules != rules:
            raise RulesError(f"the position is one of {start.rules.name}, not of {rules.name}")
        if first is not None and Mark(first) is not start.turn:
            raise RulesError(f"{first} can't move first: the position has {start.turn} to move")
        self.rules = rules
        self.start = start
        self.first = start.turn
        self.max_moves = max_moves or (DEFAULT_MAX_MOVES if rules.style else None)
        self._position: Position
        self._outcome: Outcome | None
        self._restart()

    @property
    def position(self) -> Position:
        """The position now."""
        return self._position

    @property
    def moves(self) -> tuple[Cell, ...]:
        """The moves played, in order. A pass stands among them as "pass"."""
        return tuple(self._moves)

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        return self._outcome

    @property
    def moves_left(self) -> int | None:
        """How many more moves the limit allows, or None if there is no limit."""
        return None if self.max_moves is None else self.max_moves - len(self._moves)

    @property
    def repetitions(self) -> Mapping[Position, int]:
        """How often each position has stood. Empty if none can recur, as after the game ends."""
        return self._repetitions.copy()

    def positions(self) -> Iterator[Position]:
        """Yield the start, and then the position after each move."""
        return accumulate(self.moves, after_move, initial=self.start)

    def play(self, move: str) -> None:
        """Make a move for the player whose turn it is: a cell, or "pass"."""
        self._require_unfinished()
        if not isinstance(move, Cell):
            # The grid's own cell is kept, so that a long match holds no copies of the names.
            grid = grid_of(self.rules.width, self.rules.height)
            move = PASS if str(move).strip().lower() == PASS else grid.cells[grid.number(move)]
        self._position = after_move(self._position, move)
        self._moves.append(move)
        if self.rules.style:  # Otherwise no position can come back.
            self._repetitions[self._position] += 1
        if outcome := self._position.outcome or self._draw_by_history():
            self._end(outcome)

    def pass_turn(self) -> None:
        """Let the other player move. Two passes in a row draw the game."""
        self.play(PASS)

    def undo(self) -> None:
        """Take back the last move, and with it any ending."""
        if not self._moves:
            raise IllegalMoveError("there is no move to take back")
        # Replaying costs a moment, where keeping every position would cost every game memory.
        kept = self._moves[:-1]
        self._restart()
        for move in kept:
            self.play(move)

    def resign(self, mark: Mark | None = None) -> None:
        """Give up the game for `mark`, by default the player to move."""
        self._end(Outcome(Mark(mark or self._position.turn).other, "resignation"))

    def forfeit(self, mark: Mark | None = None) -> None:
        """Award the game against `mark`, by default the player to move."""
        self._end(Outcome(Mark(mark or self._position.turn).other, "forfeit"))

    def agree_draw(self) -> None:
        """End the game in a draw that both players accept."""
        self._end(Outcome(None, "agreement"))

    def __repr__(self) -> str:
        start = self.start.notation if is_set_up(self) else self.rules
        return f"<Game {start}: {' '.join(self._moves) or 'no moves'}>"

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Unpickle. A game from before games had a `start` is replayed, to count repetitions."""
        if "start" in state:
            vars(self).update(state)
            return
        Game.__init__(self, state["rules"], state["first"], state["max_moves"])
        for move in state["_moves"]:
            self.play(move)
        self._outcome = state["_outcome"]

    def _restart(self) -> None:
        self._position = self.start
        self._moves: list[Cell] = []
        self._outcome = self.start.outcome
        can_recur = self.rules.style and not self._outcome
        self._repetitions = Counter([self.start] if can_recur else [])

    def _draw_by_history(self) -> Outcome | None:
        if self._repetitions and self._repetitions[self._position] >= REPETITIONS:
            return Outcome(None, "repetition")
        if self._moves[-1] == PASS and self._moves[-2:] == [PASS, PASS]:
            return Outcome(None, "agreement")
        if len(self._moves) == self.max_moves:
            return Outcome(None, "move limit")
        return None

    def _end(self, outcome: Outcome) -> None:
        self._require_unfinished()
        self._outcome = outcome
        self._repetitions.clear()

    def _require_unfinished(self) -> None:
        if self._outcome:
            raise IllegalMoveError("the game is over")


def after_move(position: Position, move: str) -> Position:
    """Return the position after one of a game's moves, which may be a pass."""
    if move != PASS:
        return position.play(move)
    if position.rules.style:
        raise IllegalMoveError("nobody may pass in a game whose marks vanish")
    return after_pass(position)


def game_after(game: Game, plies: int) -> Game:
    """Return a new game that stands where this one did after so many moves."""
    earlier = Game(game.rules, max_moves=game.max_moves, start=game.start)
    for move in game.moves[:plies]:
        earlier.play(move)
    return earlier


def is_set_up(game: Game) -> bool:
    """Tell whether a game began with marks on the board."""
    return game.start != game.rules.start(game.first)
