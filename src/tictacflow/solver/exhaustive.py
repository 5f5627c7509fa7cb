"""Plain minimax, for tiny boards and odd positions. It takes no shortcut, so any rules do."""

from collections.abc import Callable
from functools import cache

from tictacflow.core import Cell, Position
from tictacflow.core.position import after_pass
from tictacflow.solver.score import WIN, backed_up

Scorer = Callable[[Position], int]


def move_scores(position: Position, score: Scorer) -> dict[Cell, int]:
    """Score every move, given a way to score the unfinished positions that they lead to."""
    scores = {}
    for move in position.legal_moves:
        after = position.play(move)
        if after.outcome is None:
            scores[move] = backed_up(score(after))
        elif after.outcome.winner is None:
            scores[move] = 0
        else:  # A foul wins for the other side.
            scores[move] = WIN - 1 if after.outcome.winner is position.turn else 1 - WIN
    return scores


def minimax(known: Callable[[Position], int | None] = lambda position: None) -> Scorer:
    """Return a scorer that plays out every move, as far as the positions that are `known`.

    It remembers what it has scored. Any position that can come round again must be known.
    """
    scores: dict[Position, int] = {}

    def score(position: Position) -> int:
        found = scores.get(position)
        if found is None:
            found = known(position)
        if found is None:
            found = scores[position] = max(move_scores(position, score).values())
        return found

    return score


def minimax_with_passes(check: Callable[[], None]) -> Scorer:
    """Return a scorer for which either side may also pass, as in a game. Two passes draw."""

    @cache
    def by_moving(position: Position) -> int:
        check()
        return max(move_scores(position, score).values())

    def score(position: Position) -> int:
        moving = by_moving(position)
        if moving >= 0:
            return moving
        return max(moving, min(backed_up(by_moving(after_pass(position))), 0))

    return score
