"""Every position of a small game with its value, as the rows of a spreadsheet."""

import math
from collections.abc import Iterator
from functools import cache

from tictacflow.core import Mark, Position
from tictacflow.solver.methods import best_of, needs_table, scorer_for
from tictacflow.solver.solution import Solution, TooBigError
from tictacflow.support.deadline import Deadline, Step

COLUMNS = ("x", "o", "turn", "value", "plies", "best")

_MOST_POSITIONS = 1_000_000  # About as many rows as a spreadsheet holds.


def require_exportable(position: Position) -> None:
    """Refuse at once if too many positions may follow from this one."""
    if _most_positions(position) > _MOST_POSITIONS:
        raise TooBigError(
            f"{position.rules.name} has too many positions to export (the limit is "
            f"{_MOST_POSITIONS:,}): choose a smaller game"
            + ("" if needs_table(position.rules) else ", or give some moves to start from")
        )


def rows_from(start: Position, deadline: Deadline) -> Iterator[tuple[object, ...]]:
    """Yield each unfinished position that play can reach, the nearest first."""
    positions = [] if start.outcome else [start]
    seen = set(positions)
    for position in positions:
        deadline.check(Step(f"Listing positions: {len(positions):,}"))
        for after in map(position.play, position.legal_moves):
            if not after.outcome and after not in seen:
                seen.add(after)
                positions.append(after)

    scorer = cache(scorer_for(start, deadline))
    # Last first: each position then finds those after it scored, so no step is long.
    solutions: list[Solution] = []
    for position in reversed(positions):
        deadline.check(Step("Solving each position", len(solutions) / len(positions)))
        solutions.append(best_of(position, scorer))
    for position, solution in zip(positions, reversed(solutions), strict=True):
        crosses, noughts = (" ".join(position.marks(mark)) for mark in Mark)
        yield crosses, noughts, position.turn, solution.value, solution.plies, solution.best


def _most_positions(position: Position) -> int:
    rules, empty = position.rules, len(position.legal_moves)
    if rules.marks is None:
        return sum(math.comb(empty, plies) * math.comb(plies, plies // 2) for plies in range(empty))
    if needs_table(rules):
        return len(Mark) * math.perm(len(rules.cells), 2 * rules.marks)
    return sum(math.perm(empty, plies) for plies in range(empty))
