"""What the coach is asked: a position, its past, and the time for the answer."""

from __future__ import annotations

import math
from dataclasses import dataclass

from tictacflow.core import Cell, Game, Position
from tictacflow.core.game import after_move
from tictacflow.engine import Request
from tictacflow.solver import NO_HISTORY, History
from tictacflow.support.deadline import Deadline, Stop
from tictacflow.support.errors import IllegalMoveError, TicTacFlowError


@dataclass(frozen=True, slots=True)
class Problem:
    """An unfinished position to think about, with its past and the time for the answer."""

    position: Position
    history: History
    deadline: Deadline

    @classmethod
    def of(cls, subject: Position | Game, seconds: float, stop: Stop | None = None) -> Problem:
        """Check what a caller gave, and start the clock."""
        check_seconds(seconds, stop)
        check_unfinished(subject)
        deadline = Deadline.after(seconds, stop)
        if isinstance(subject, Game):
            return cls(subject.position, History.of(subject), deadline)
        return cls(subject, NO_HISTORY, deadline)

    def after(self, move: Cell) -> Problem:
        """Return the opponent's problem after a move, under the same deadline."""
        return Problem(after_move(self.position, move), self.history.after(move), self.deadline)

    @property
    def request(self) -> Request:
        """The same problem, for the engine."""
        return Request(self.position, deadline=self.deadline, drawn=self.history.drawn)


def check_seconds(seconds: float, stop: Stop | None = None) -> None:
    """Refuse a time that no search could keep to."""
    if not seconds >= 0:
        raise TicTacFlowError(f"the time to think must be 0 seconds or more, not {seconds}")
    if seconds == math.inf and stop is None:
        raise TicTacFlowError("the time to think can be infinite only if there is a stop")


def check_unfinished(subject: Position | Game) -> None:
    """Refuse a position or a game that has no move to find."""
    if subject.outcome:
        winner = subject.outcome.winner
        raise IllegalMoveError(f"the game is over: {f'{winner} has won' if winner else 'a draw'}")
