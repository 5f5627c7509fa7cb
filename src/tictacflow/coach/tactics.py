"""What anyone can see a move or two ahead, found by asking `Position`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tictacflow.core import Cell, Mark, Position
from tictacflow.core.cells import grid_of
from tictacflow.core.position import after_pass, foul_name

_GOMOKU_LINE = 5


@dataclass(frozen=True, slots=True)
class DoubleThreat:
    """What one block can't stop, by the players' name for it, and the cells of its rows."""

    name: Literal["fork", "open four", "four-three", "double three", "forced foul"]
    cells: tuple[Cell, ...]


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


def winning_rows(position: Position, mark: Mark) -> list[tuple[Cell, ...]]:
    """Return the row that each of the `winning_cells` would complete."""
    turned = position if mark is position.turn else after_pass(position)
    ends = (turned.play(cell).outcome for cell in winning_cells(position, mark))
    return [end.line for end in ends if end]


def double_threat(position: Position, move: Cell) -> DoubleThreat | None:
    """Return the double threat that a move makes, if it makes one."""
    us, after, is_gomoku = position.turn, position.play(move), position.rules.k == _GOMOKU_LINE
    fours = winning_rows(after, us)
    threes = [] if len(fours) > 1 else open_threes(after, move)
    cells = tuple(dict.fromkeys(cell for row in (*fours, *threes) for cell in row))
    if len(fours) == 1 and foul_name(after, winning_cells(after, us)[0]):
        return DoubleThreat("forced foul", fours[0])
    if len(fours) + len(threes) < 2:
        return None
    if not is_gomoku or (len(fours) > 1 and len(cells) > _GOMOKU_LINE + 1):
        return DoubleThreat("fork", cells)
    if threes:
        return DoubleThreat("four-three" if fours else "double three", cells)
    return DoubleThreat("open four", cells)


def open_threes(after: Position, move: Cell) -> list[tuple[Cell, ...]]:
    """Return each row through a move in which one more mark would leave two ways to win."""
    rules, us, turned = after.rules, after.turn.other, after_pass(after)
    if after.outcome or rules.style or rules.k < _GOMOKU_LINE - 1:
        return []  # A mark might vanish first, or any one mark would count.
    threes = []
    grid = grid_of(rules.width, rules.height)
    for line in map(grid.cells.__getitem__, grid.lines_through[grid.number(move)]):
        place = line.index(move)
        near = line[max(place - rules.k + 1, 0) : place + rules.k]
        marks = [cell for cell in near if after[cell] is us]
        if len(marks) < rules.k - 2 or set(near) & set(winning_cells(after, us)):
            continue
        for cell in (cell for cell in near if after[cell] is None):
            rows = winning_rows(turned.play(cell), us)
            rows = [row for row in rows if move in row and cell in row]
            if len(rows) > 1:
                threes.append(tuple(it for it in rows[0] if it in rows[1]))
                break
    return threes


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
