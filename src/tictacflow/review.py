"""What each move of a game cost: a mistake is a move that changed the result."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tictacflow import engine
from tictacflow._grid import Cell
from tictacflow.computer.analysis import (
    Analysis,
    Clock,
    best_moves,
    compare,
    from_line,
    from_solution,
)
from tictacflow.engine import Sight
from tictacflow.game import Game
from tictacflow.position import Position

# An estimate counts as a result from this score on, and as changed if it also fell by as much.
_DECISIVE = 0.5


@dataclass(frozen=True, slots=True)
class Verdict:
    """A move, judged. `before` and `after` are the mover's prospects with best play."""

    move: Cell
    verdict: Literal["good", "mistake"]
    proven: bool
    better: Cell | None
    before: Analysis
    after: Analysis


def review_game(game: Game, seconds: float = 1) -> Iterator[Verdict]:
    """Judge each move in turn, taking up to `seconds` for each."""
    for position, move in zip(game.positions(), game.moves, strict=False):
        yield _verdict(*_best_and_played(position, move, Clock(position, seconds)))


def prospect(analysis: Analysis) -> int:
    """Return 1 for a win, proven or likely, -1 for a loss, and 0 for anything between."""
    return (analysis.score >= _DECISIVE) - (analysis.score <= -_DECISIVE)


def _best_and_played(position: Position, move: Cell, clock: Clock) -> tuple[Analysis, Analysis]:
    if solutions := clock.solve(position):
        better = best_moves(solutions)[0]
        return from_solution(better, solutions[better]), from_solution(move, solutions[move])
    deadline = clock.deadline + engine.load()
    halfway = deadline - (deadline - time.perf_counter()) / 2
    best = from_line(engine.think(lambda mind: mind.search(position, Sight()), halfway))
    if best.move == move or best.value == "loss":
        return best, Analysis(move, best.score, (move,), best.value)
    # An estimate from another search could differ by chance, so the two are searched alike.
    rivals = (move,) if best.value == "win" else (move, best.move)
    both = engine.think(lambda mind: compare(mind, position, rivals), deadline)
    return both.get(best.move, best), both[move]


def _verdict(best: Analysis, played: Analysis) -> Verdict:
    # A proven loss may be the best there was: that the other move is unproven settles nothing.
    proven = "unknown" not in (best.value, played.value) or played.value == "win"
    if prospect(played) < prospect(best) and best.score - played.score >= _DECISIVE:
        return Verdict(played.move, "mistake", proven, best.move, best, played)
    return Verdict(played.move, "good", proven, None, best, played)
