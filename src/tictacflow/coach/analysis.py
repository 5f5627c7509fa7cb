"""What the coach answers: a move, and how good it is."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from itertools import zip_longest

from tictacflow.core import Cell
from tictacflow.solver import Value

SCORES = {"win": 1.0, "draw": 0.0, "loss": -1.0}


@dataclass(frozen=True, slots=True)
class Analysis:
    """A move, and what follows it, for the player who makes it.

    `score` runs from -1 to +1, and reaches either end only when `value` is proven. `plies` is the
    length of the win or loss that was found; a quicker win may exist on a big board. From
    `analyse`, `lines` holds this move and then the next best, as many as were asked for.
    """

    move: Cell
    score: float
    variation: tuple[Cell, ...]
    value: Value = "unknown"
    plies: int | None = None
    lines: tuple[Analysis, ...] = field(default=(), repr=False, compare=False)

    @property
    def chance(self) -> float:
        """The chance of winning, from 0 to 1. A draw counts half."""
        return round((self.score + 1) / 2, 4)


def _unpickle(analysis: Analysis, values: list[object]) -> None:
    """An analysis may be from before there were `lines`."""
    for each, value in zip_longest(fields(analysis), values, fillvalue=()):
        object.__setattr__(analysis, each.name, value)  # type: ignore[union-attr]


# In the class, `dataclass` would replace it before Python 3.11.4.
Analysis.__setstate__ = _unpickle  # type: ignore[attr-defined]


def merit(analysis: Analysis) -> float:
    """Return what ranks a move: its score, but the winner hurries and the loser delays."""
    return analysis.score * (1 + 1 / analysis.plies if analysis.plies else 1)


def moves_to_end(analysis: Analysis) -> int | None:
    """Return the length of a win or a loss as people count it, in the winner's own moves."""
    return None if analysis.plies is None else (analysis.plies + 1) // 2
