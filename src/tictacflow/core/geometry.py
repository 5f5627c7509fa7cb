"""A board as a search wants it: numbered cells, the places for a line, and symmetries."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from tictacflow.core.cells import Cell, grid_of
from tictacflow.core.position import Rules


def numbers(rules: Rules, cells: Iterable[Cell]) -> list[int]:
    """Return the numbers of these cells, counted row by row."""
    return list(map(grid_of(rules.width, rules.height).number, cells))


@lru_cache
def rays(rules: Rules) -> list[range]:
    """Return each whole row, column and diagonal that has room for a line."""
    grid = grid_of(rules.width, rules.height)
    cells = range(len(grid.cells))
    found = dict.fromkeys(cells[ray] for through in grid.lines_through for ray in through)
    return [ray for ray in found if len(ray) >= rules.k]


@lru_cache
def lines(rules: Rules) -> list[range]:
    """Return each place for a line of k, as the numbers of its cells."""
    k = rules.k
    return [ray[start : start + k] for ray in rays(rules) for start in range(len(ray) - k + 1)]


@lru_cache
def lines_as_bits(rules: Rules) -> list[int]:
    """Return each of the `lines`, as one bit for each of its cells."""
    return [sum(1 << number for number in line) for line in lines(rules)]


def as_bits(rules: Rules, cells: Iterable[Cell]) -> int:
    """Return a set of cells, as one bit for each."""
    return sum(1 << number for number in numbers(rules, cells))


def members(bits: int) -> Iterator[int]:
    """Yield the numbers of the cells in a set of bits."""
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


@lru_cache
def symmetries(rules: Rules) -> list[tuple[int, ...]]:
    """Return where each turn or reflection of the board takes every cell, the identity first."""
    rows, columns = range(rules.height), range(rules.width)
    images = []
    for down in (rows, rows[::-1]):
        for across in (columns, columns[::-1]):
            images.append(tuple(row * rules.width + column for row in down for column in across))
            if rules.width == rules.height:
                images.append(
                    tuple(row * rules.width + column for column in across for row in down)
                )
    return list(dict.fromkeys(images))
