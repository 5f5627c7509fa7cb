"""A move, judged by how far it made the mover's chance of winning fall."""

from dataclasses import dataclass
from typing import Literal

from tictacflow.coach.analysis import Analysis
from tictacflow.core import Cell, Mark, Position, Rules

Kind = Literal["missed win", "losing move", "unclear"]
Grade = Literal["inaccuracy", "mistake", "blunder"]

INACCURACY, MISTAKE, BLUNDER = 0.1, 0.2, 0.3
BEHIND = 0.35  # A side with less of a chance than this is likely to lose.

_LINE_FOR_ESTIMATES, _CELLS_FOR_ESTIMATES = 5, 100


@dataclass(frozen=True, slots=True)
class Verdict:
    """`before` and `after` are the mover's prospects with best play.

    A mistake's `kind` is "losing move" if the mover is behind after it, and else "missed win".
    A move that looks bad, in a game where estimates can't be trusted, is "good" but "unclear".
    """

    move: Cell
    verdict: Literal["good", "mistake"]
    proven: bool
    better: Cell | None
    before: Analysis
    after: Analysis
    mark: Mark
    kind: Kind | None = None

    @property
    def score(self) -> float:
        """The mover's prospects after the move, from -1 to +1."""
        return self.after.score

    @property
    def chance(self) -> float:
        """The mover's chance of winning after the move, from 0 to 1. A draw counts half."""
        return self.after.chance

    @property
    def fall(self) -> float:
        """How much of that chance the move gave away."""
        return self.before.chance - self.after.chance

    @property
    def grade(self) -> Grade | None:
        """How bad the move is, if at all. A blunder too has the verdict "mistake"."""
        if self.kind == "unclear" or self.fall < INACCURACY:
            return None
        return "blunder" if self.fall >= BLUNDER else "mistake" if self.better else "inaccuracy"

    @property
    def punishment(self) -> tuple[Cell, ...]:
        """The best play after a mistake, starting with the opponent's reply."""
        return self.after.variation[1:] if self.better else ()


def verdict_on(position: Position, best: Analysis, played: Analysis, proven: bool) -> Verdict:
    """Judge the move that was played against the best."""
    kind: Kind | None = None
    fall = best.chance - played.chance
    if not proven and not has_sound_estimates(position.rules):
        kind = "unclear" if fall >= INACCURACY else None
    elif fall >= MISTAKE:
        kind = "losing move" if played.chance < BEHIND else "missed win"
        return Verdict(played.move, "mistake", proven, best.move, best, played, position.turn, kind)
    return Verdict(played.move, "good", proven, None, best, played, position.turn, kind)


def has_sound_estimates(rules: Rules) -> bool:
    """Tell whether a game is like those that the engine learnt from."""
    is_gomoku = rules.style is None and rules.k == _LINE_FOR_ESTIMATES
    return is_gomoku and len(rules.cells) >= _CELLS_FOR_ESTIMATES
