"""What anyone can see one move ahead, found by asking `Position`."""

from collections.abc import Iterator

from tictacflow.core import Cell, Mark, Position
from tictacflow.core.cells import grid_of
from tictacflow.core.position import after_pass


def winning_cells(position: Position, mark: Mark) -> list[Cell]:
    """Return the cells on which `mark` would win, if it were to move now."""
    if position.outcome:
        return []
    candidates = [
        cell for cell, runs in runs_beside(position, mark) if max(runs) + 1 >= position.rules.k
    ]
    if mark is not position.turn:
        position = after_pass(position)
    return [
        cell for cell in candidates if (end := position.play(cell).outcome) and end.winner is mark
    ]


def runs_beside(position: Position, mark: Mark) -> Iterator[tuple[Cell, list[int]]]:
    """Yield each empty cell beside `mark`, with how many marks it would join on each line."""
    grid = grid_of(position.rules.width, position.rules.height)
    ours = set(map(grid.number, position.marks(mark)))
    taken = ours.union(map(grid.number, position.marks(mark.other)))
    runs: dict[int, dict[int, int]] = {}
    for number in ours:
        for line in grid.lines_through[number]:
            for step in (line.step, -line.step):
                if number + step in taken or not line.start <= number + step < line.stop:
                    continue
                back = number
                while back in ours and line.start <= back < line.stop:
                    back -= step
                joined = runs.setdefault(number + step, {})
                joined[line.step] = joined.get(line.step, 0) + (number - back) // step
    return ((grid.cells[number], list(runs[number].values())) for number in sorted(runs))
