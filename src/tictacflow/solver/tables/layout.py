"""Where each position has its entry in a table.

Where marks vanish, a position is a *row*: the cells on the board in the order they were played.
Rows of one length make a layer, and are numbered in dictionary order. Of the rows that a symmetry
turns into each other, only the least is used, so most opening pairs need no room at all.
"""

from itertools import accumulate
from typing import Any

import numpy as np

from tictacflow._compiled import inlined, kernel
from tictacflow._grid import MAX_SIDE
from tictacflow.rules import Rules
from tictacflow.solver.geometry import MAX_CELLS, MAX_SYMMETRIES, rays, symmetries
from tictacflow.solver.tables.size import layer_sizes, stem_length

Layout = Any  # A record of the type below. Numba reads its fields as attributes.
Row = Any

MAX_ROW = 32  # A table of longer rows would fit no computer.
_MAX_LINES_THROUGH_CELL = 2 * MAX_SIDE

_LAYOUT = np.dtype(
    [
        ("cells", np.int64),
        ("k", np.int64),
        ("stem", np.int64),
        ("oldest_counts", np.bool_),
        ("oldest_is_free", np.bool_),
        ("layer_start", np.int64, MAX_ROW),
        # A set of symmetries has a bit for each. `least` narrows one to those of its members
        # that take a cell to the lowest number.
        ("symmetries", np.int64),
        ("image", np.int16, (MAX_SYMMETRIES, MAX_CELLS)),
        ("least", np.uint8, (1 << MAX_SYMMETRIES, MAX_CELLS)),
        # The opening pairs in use are numbered without gaps. These lead there and back.
        ("pair_number", np.int32, MAX_CELLS * MAX_CELLS),
        ("pair_rank", np.int32, MAX_CELLS * MAX_CELLS),
        # The lines through each cell, as a first cell and a step.
        ("line_count", np.int16, MAX_CELLS),
        ("lines", np.int16, (MAX_CELLS, _MAX_LINES_THROUGH_CELL, 2)),
    ],
    align=True,
)


def layout_of(rules: Rules) -> Layout:
    """Describe a game to the compiled code."""
    layout = np.zeros(1, _LAYOUT)[0]
    layout["cells"], layout["k"], layout["stem"] = len(rules.cells), rules.k, stem_length(rules)
    layout["oldest_counts"] = rules.style == "flow"
    layout["oldest_is_free"] = rules.style == "reuse"
    starts = [0, *accumulate(layer_sizes(rules))]
    layout["layer_start"][: len(starts)] = starts
    _add_symmetries(layout, np.array(symmetries(rules)))
    for ray in rays(rules):
        for start in range(len(ray) - rules.k + 1):
            for cell in ray[start : start + rules.k]:
                layout["lines"][cell, layout["line_count"][cell]] = ray[start], ray.step
                layout["line_count"][cell] += 1
    return layout


def _add_symmetries(layout: Layout, images: Any) -> None:
    count, cells = images.shape
    layout["symmetries"] = (1 << count) - 1
    layout["image"][:count, :cells] = images

    bits = 1 << np.arange(count)[:, None]
    members = np.arange(1 << count)[:, None, None] & bits
    targets = np.where(members, images, cells)
    lowest = targets == targets.min(axis=1, keepdims=True)
    layout["least"][: 1 << count, :cells] = (members * lowest).sum(axis=1)

    first, second = np.nonzero(~np.eye(cells, dtype=bool))
    for_first = layout["least"][layout["symmetries"], first]
    ranks = np.flatnonzero(layout["least"][for_first, second] & 1)
    layout["pair_rank"][: len(ranks)] = ranks
    layout["pair_number"][ranks] = np.arange(len(ranks))


@inlined
def least_symmetries(layout: Layout, row: Row, start: int, stop: int) -> int:
    """Return the set of symmetries that make `row[start:stop]` least. Bit 0 is the identity."""
    kept: int = layout.symmetries
    for place in range(start, stop):
        kept = layout.least[kept, row[place]]
    return kept


@inlined
def number_of(layout: Layout, row: Row, start: int, stop: int, symmetry: int) -> int:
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
def spell_out(layout: Layout, row: Row, start: int, stop: int, number: int) -> None:
    """Fill `row[start:stop]` with the row that has this number."""
    for place in range(stop - 1, start - 1, -1):
        if place == start + 1:
            number = layout.pair_rank[number]
        choices = layout.cells - place + start
        row[place] = number % choices
        number //= choices
        for later in range(place + 1, stop):
            row[later] += row[later] >= row[place]
