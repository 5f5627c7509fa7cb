"""One game from start to outcome: its history, and the endings that a board alone can't show."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from tictacflow._errors import IllegalMoveError, RulesError
from tictacflow._grid import Cell
from tictacflow.position import Outcome, Position
from tictacflow.rules import Mark, Rules

DEFAULT_MAX_MOVES = 200
_REPETITIONS = 3


class Game:
    """The moves so far. `max_moves` draws a long game: by default, at 200 where marks vanish."""

    def __init__(self, rules: Rules, first: Mark = Mark.X, max_moves: int | None = None) -> None:
        if max_moves is not None and max_moves < 1:
            raise RulesError(f"the move limit must be at least 1, not {max_moves}")
        self.rules = rules
        self.first = Mark(first)
        self.max_moves = max_moves or (DEFAULT_MAX_MOVES if rules.style else None)
        self._position: Position
        self._restart()

    @property
    def position(self) -> Position:
        """The position now."""
        return self._position

    @property
    def moves(self) -> tuple[Cell, ...]:
        """The moves played, in order."""
        return tuple(self._moves)

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        return self._outcome

    def positions(self) -> Iterator[Position]:
        """Yield the start, and then the position after each move."""
        return accumulate(self.moves, Position.play, initial=self.rules.start(self.first))

    def play(self, move: str) -> None:
        """Make a move for the player whose turn it is."""
        self._require_unfinished()
        self._position = self._position.play(move)
        self._moves.append(move if isinstance(move, Cell) else Cell(move))
        if self.rules.style:  # Otherwise no position can come back.
            self._visits[hash(self._position)] += 1
        if outcome := self._position.outcome or self._draw_by_history():
            self._end(outcome)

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
        return f"<Game {self.rules}: {' '.join(self._moves) or 'no moves'}>"

    def _restart(self) -> None:
        self._position = self.rules.start(self.first)
        self._moves: list[Cell] = []
        self._visits: Counter[int] = Counter()  # By hash, so that no old position is kept.
        self._outcome: Outcome | None = None

    def _draw_by_history(self) -> Outcome | None:
        if self._visits and self._visits[hash(self._position)] >= _REPETITIONS:
            return Outcome(None, "repetition")
        if len(self._moves) == self.max_moves:
            return Outcome(None, "move limit")
        return None

    def _end(self, outcome: Outcome) -> None:
        self._require_unfinished()
        self._outcome = outcome
        self._visits.clear()

    def _require_unfinished(self) -> None:
        if self._outcome:
            raise IllegalMoveError("the game is over")


def plies_to_undo(game: Game, mark: Mark | None) -> int:
    """Return how far back `mark`'s own last move is; with no mark, the last move of all."""
    return 2 if mark is game.position.turn else 1
