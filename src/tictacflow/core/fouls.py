"""Renju's fouls: the moves that X may not make.

A four is one move from exactly five, and an open four has two such moves, one at each end. A three
is one move from an open four. A board here is a string, one character a cell, row by row.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from tictacflow.core.cells import EMPTY, Grid

Foul = Literal["an overline", "two fours", "two threes"]

_FIVE = 5


class _Shape(NamedTuple):
    """What a new stone makes along one line."""

    run: int  # The length of its unbroken run.
    fours: int
    to_open_four: tuple[int, ...]  # Where one more stone makes an open four, in steps from it.


def foul_at(board: str, grid: Grid, number: int) -> Foul | None:
    """Return the foul, if any, that X commits with a stone on a cell."""
    verdict = _judge(board, grid, number)
    return None if verdict == "five" else verdict


def fouls_standing(board: str, grid: Grid) -> set[Foul]:
    """Return the fouls that X's stones would be, if each had been the last to be played."""
    stones = (number for number, symbol in enumerate(board) if symbol == "X")
    return {foul for number in stones if (foul := foul_at(board, grid, number))}


def _judge(board: str, grid: Grid, number: int) -> Foul | Literal["five"] | None:
    board = _with_stone(board, number)
    shapes = []
    for line in grid.lines_through[number]:
        index = (number - line.start) // line.step
        first = max(index - _FIVE, 0)  # Nothing further off can matter, and short lines recur.
        shapes.append((line.step, _shape(board[line][first : index + _FIVE + 1], index - first)))

    if any(shape.run == _FIVE for _, shape in shapes):
        return "five"  # It wins, whatever else it makes.
    if any(shape.run > _FIVE for _, shape in shapes):
        return "an overline"
    if sum(shape.fours for _, shape in shapes) >= 2:
        return "two fours"
    threes = [
        [number + step * distance for distance in shape.to_open_four]
        for step, shape in shapes
        if shape.to_open_four
    ]
    if len(threes) < 2:
        return None
    # A three counts only if X could really make it an open four: not by a foul, nor by a five.
    real = sum(any(_judge(board, grid, cell) is None for cell in cells) for cells in threes)
    return "two threes" if real >= 2 else None


@lru_cache(maxsize=1 << 14)
def _shape(line: str, index: int) -> _Shape:
    run = len(_run(line, index))
    if _is_open_four(line, index):
        return _Shape(run, 1, ())  # It has two ways to five, but is one four.
    to_open_four = tuple(
        end - index
        for end in _free_ends(line, index)
        if _is_open_four(_with_stone(line, end), index)
    )
    return _Shape(run, _ways_to_five(line, index), to_open_four)


def _is_open_four(line: str, index: int) -> bool:
    return len(_run(line, index)) == _FIVE - 1 and _ways_to_five(line, index) == 2


def _ways_to_five(line: str, index: int) -> int:
    ends = _free_ends(line, index)
    return sum(len(_run(_with_stone(line, end), index)) == _FIVE for end in ends)


def _free_ends(line: str, index: int) -> list[int]:
    run = _run(line, index)
    return [end for end in (run.start - 1, run.stop) if 0 <= end < len(line) and line[end] == EMPTY]


def _run(line: str, index: int) -> range:
    """Return the places of the unbroken run of X's stones through `index`."""
    return range(len(line[:index].rstrip("X")), len(line) - len(line[index:].lstrip("X")))


def _with_stone(cells: str, index: int) -> str:
    return f"{cells[:index]}X{cells[index + 1 :]}"
