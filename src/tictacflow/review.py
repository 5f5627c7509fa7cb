"""What each move of a game cost: a mistake is a move that changed the result."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from tictacflow._grid import PASS, Cell
from tictacflow.computer.analysis import (
    Analysis,
    Clock,
    analyse,
    best_moves,
    from_solution,
    judge_move,
    search,
)
from tictacflow.game import Game
from tictacflow.position import Position

_DECISIVE = 0.5  # An estimate counts as a result from this score on,
_REAL_FALL = 0.25  # and as changed only if it fell by more than two searches differ by chance.


@dataclass(frozen=True, slots=True)
class Verdict:
    """A move, judged. `before` and `after` are the mover's prospects with best play."""

    move: Cell
    verdict: Literal["good", "mistake"]
    proven: bool
    better: Cell | None
    before: Analysis
    after: Analysis


def review_game(
    game: Game, seconds: float = 1, on_each: Callable[[], object] = lambda: None
) -> list[Verdict]:
    """Judge every move, taking up to `seconds` for each.

    This goes backwards, so that what is plain late in a game is known when judging what led to it.
    """
    verdicts: list[Verdict] = []
    for position, move in reversed(list(zip(game.positions(), game.moves, strict=False))):
        reply = verdicts[-1].before if verdicts else None
        verdicts.append(_verdict(*_best_and_played(position, move, reply, seconds)))
        on_each()
    return verdicts[::-1]


def prospect(analysis: Analysis) -> int:
    """Return 1 for a win, proven or likely, -1 for a loss, and 0 for anything between."""
    return (analysis.score >= _DECISIVE) - (analysis.score <= -_DECISIVE)


def _best_and_played(
    position: Position, move: Cell, reply: Analysis | None, seconds: float
) -> tuple[Analysis, Analysis]:
    clock = Clock(position, seconds)
    if move != PASS and (solutions := clock.solve(position)):
        better = best_moves(solutions)[0]
        return from_solution(better, solutions[better]), from_solution(move, solutions[move])
    played = judge_move(position, move, lambda after: reply or analyse(after, clock.left / 2))
    if played.value == "win":
        return played, played
    best = search(position, clock)
    if best.value == "loss":
        return best, replace(best, move=move, variation=(move,), plies=played.plies)
    if best.move == move:
        return (best, best) if best.value == "win" else (played, played)
    return best, played


def _verdict(best: Analysis, played: Analysis) -> Verdict:
    proven = "unknown" not in (best.value, played.value)
    if prospect(played) < prospect(best) and best.score - played.score >= _REAL_FALL:
        return Verdict(played.move, "mistake", proven, best.move, best, played)
    return Verdict(played.move, "good", proven, None, best, played)
