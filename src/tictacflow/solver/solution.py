"""What the solver answers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from tictacflow.core import Cell, Position
from tictacflow.solver.score import WIN
from tictacflow.support.errors import TicTacFlowError

Value = Literal["win", "draw", "loss", "unknown"]
Pairs = tuple[tuple[Cell, Cell], ...]


class TooBigError(TicTacFlowError):
    """The work that was asked for can't be done on this computer."""


@dataclass(frozen=True, slots=True)
class Solution:
    """The result of perfect play for the player to move, and a move that achieves it.

    `plies` is None for a draw, and where a big board's value is proven but not its length.
    """

    value: Value
    plies: int | None = None
    best: Cell | None = None


@dataclass(frozen=True, slots=True)
class Answer:
    """Whether an attacker can force a win.

    If the player to move succeeds, `move` is how, or None where any move will do.
    """

    wins: bool
    move: Cell | None


UNKNOWN = Solution("unknown")
FOR_OPPONENT: dict[Value, Value] = {
    "win": "loss",
    "draw": "draw",
    "loss": "win",
    "unknown": "unknown",
}


def from_score(score: int, best: Cell | None) -> Solution:
    """Return the solution that a score stands for."""
    if score == 0:
        return Solution("draw", None, best)
    return Solution("win" if score > 0 else "loss", WIN - abs(score), best)


def finished(position: Position) -> Solution:
    """Return the solution of a game that is over. A foul is a win for the player to move."""
    assert position.outcome is not None
    if position.outcome.winner is None:
        return Solution("draw")
    return Solution("win" if position.outcome.winner is position.turn else "loss", 0)


def before(after: Solution, move: Cell) -> Solution:
    """Turn the solution of a position into that of the move which leads to it."""
    if after.value == "unknown":
        return UNKNOWN
    plies = None if after.plies is None else after.plies + 1
    return Solution(FOR_OPPONENT[after.value], plies, move)
