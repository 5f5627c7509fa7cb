"""Where each position has its entry in a table.

Where marks vanish, a position is a *row*: the cells on the board in the order they were played.
Rows of one length make a layer, and are numbered in dictionary order. Of the rows that a symmetry
turns into each other, only the least is used, so most opening pairs need no room at all.
"""

from itertools import accumulate
from typing import Annotated

from tictacflow.core import Rules
from tictacflow.core.cells import MAX_SIDE
from tictacflow.core.geometry import lines, symmetries
from tictacflow.core.vanishing import oldest_mark
from tictacflow.kernels import Array, allocate, inlined, kernel, record
from tictacflow.solver.retrograde.size import layer_sizes, stem_length
from tictacflow.solver.symmetry import MAX_CELLS, MAX_SYMMETRIES

MAX_ROW = 32  # A table of longer rows would fit no computer.
_MAX_LINES_THROUGH_CELL = 2 * MAX_SIDE


@record
class Layout:
    """A game, as the compiled code needs it."""

    cells: int
    k: int
    stem: int
    oldest_counts: int
    oldest_is_free: int
    layer_start: Annotated[Array, "i8", MAX_ROW]
    # A set of symmetries has a bit for each. `least` narrows one to those of its members that take
    # a cell to the lowest number.
    symmetries: int
    image: Annotated[Array, "i2", MAX_SYMMETRIES, MAX_CELLS]
    least: Annotated[Array, "u1", 1 << MAX_SYMMETRIES, MAX_CELLS]
    # The opening pairs in use are numbered without gaps. These lead there and back.
    pair_number: Annotated[Array, "i4", MAX_CELLS * MAX_CELLS]
    pair_rank: Annotated[Array, "i4", MAX_CELLS * MAX_CELLS]
    # The lines through each cell, as a first cell and a step.
    line_count: Annotated[Array, "i2", MAX_CELLS]
    lines: Annotated[Array, "i2", MAX_CELLS, _MAX_LINES_THROUGH_CELL, 2]


def describe(rules: Rules) -> Layout:
    """Return a game's layout, but for what `index_symmetries` works out from it."""
    layout = allocate(Layout)
    layout.cells, layout.k, layout.stem = len(rules.cells), rules.k, stem_length(rules)
    layout.oldest_counts, layout.oldest_is_free = oldest_mark(rules)
    starts = [0, *accumulate(layer_sizes(rules))]
    layout.layer_start[: len(starts)] = starts
    for index, image in enumerate(symmetries(rules)):
        layout.image[index][: len(image)] = image
        layout.symmetries |= 1 << index
    for line in lines(rules):
        for cell in line:
            layout.lines[cell][layout.line_count[cell]][:] = line.start, line.step
            layout.line_count[cell] += 1
    return layout


@kernel
def index_symmetries(layout: Layout) -> None:
    """Fill in `least`, and number the opening pairs."""
    for members in range(1, layout.symmetries + 1):
        for cell in range(layout.cells):
            lowest = layout.cells
            for symmetry in range(MAX_SYMMETRIES):
                target = layout.image[symmetry, cell]
                if members >> symmetry & 1 and target <= lowest:
                    equals = layout.least[members, cell] if target == lowest else 0
                    layout.least[members, cell], lowest = equals | 1 << symmetry, target
    rank = number = 0
    for first in range(layout.cells):
        for second in range(layout.cells):
            if first != second:
                if layout.least[layout.least[layout.symmetries, first], second] & 1:
                    layout.pair_rank[number], layout.pair_number[rank] = rank, number
                    number += 1
                rank += 1


@inlined
def least_symmetries(layout: Layout, row: Array, start: int, stop: int) -> int:
    """Return the set of symmetries that make `row[start:stop]` least. Bit 0 is the identity."""
    kept: int = layout.symmetries
    for place in range(start, stop):
        kept = layout.least[kept, row[place]]
    return kept


@inlined
def number_of(layout: Layout, row: Array, start: int, stop: int, symmetry: int) -> int:
    """Return the number within its layer of `row[start:stop]`, as turned by a least symmetry."""
    number = 0
    for place in range(start, stop):
        cell = layout.image[symmetry, row[place]]
        rank = cell  # Its place among the cells that are still free.
        for earlier in range(start, place):
            rank -= layout.image[symmetry, row[earlier]] < cell
        number = number * (layout.cells - place + start) + rank
        if place == start + 1:
            number = layout.pair_number[number]
    return number


@kernel
def spell_out(layout: Layout, row: Array, start: int, stop: int, number: int) -> None:
    """Fill `row[start:stop]` with the row that has this number."""
    for place in range(stop - 1, start - 1, -1):
        if place == start + 1:
            number = layout.pair_rank[number]
        choices = layout.cells - place + start
        row[place] = number % choices
        number //= choices
        for later in range(place + 1, stop):
            row[later] += row[later] >= row[place]
