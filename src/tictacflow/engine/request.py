"""What is asked of a search, and what it answers."""

from collections.abc import Collection
from dataclasses import dataclass, field

from tictacflow.core import Cell, Position
from tictacflow.engine.state import MAX_PLY, PROVEN, SCORE_PER_LOGIT, WIN
from tictacflow.support.deadline import Deadline


@dataclass(frozen=True, slots=True)
class Limits:
    """How far, and how clearly, a search sees."""

    depth: int = 60
    nodes: int = 1 << 52
    fours: int = MAX_PLY  # Plies of continuous fours, beyond the depth.
    noise: int = 2  # Even this little is enough to make games differ.
    remembers: bool = True  # Without the help of earlier searches, a seed repeats the result.


@dataclass(frozen=True, slots=True)
class Request:
    """An unfinished position to search, and how."""

    position: Position
    limits: Limits = Limits()
    deadline: Deadline = field(default_factory=Deadline)
    seed: int = 0
    lines: int = 1  # How many of the best moves get a line and a score.
    among: Collection[Cell] = ()  # The moves to choose from, if not all.
    hurry: bool = False  # Whether a forced move ends the search early.
    drawn: Collection[Position] = ()  # Positions that would draw by repetition.
    extra_depth: float = 0  # The part of a ply that is added to each depth.


@dataclass(frozen=True, slots=True)
class Line:
    """The best play found after one move, and its score for the player who makes that move."""

    moves: tuple[Cell, ...]
    score: int
    depth: int

    @property
    def plies(self) -> int | None:
        """The plies to the end, if a win or a loss is proven."""
        return WIN - abs(self.score) if abs(self.score) >= PROVEN else None

    @property
    def logit(self) -> float:
        """The score as the log-odds of winning."""
        return self.score / SCORE_PER_LOGIT
