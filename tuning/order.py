"""The engine's priorities of moves, and their gradients, for a batch and in floats.

`groups.forward` must have filled in the sums. See `engine/priority.py` for what is added up.
"""

from typing import Annotated

from dataset import MOST_MOVES
from groups import BATCH, Batch, Floats, combination_in, pattern_in

from tictacflow.engine.board import column_of, row_of
from tictacflow.engine.patterns import COMBINATIONS, PATTERN_BITS
from tictacflow.engine.state import (
    CELL_MASK,
    DISTANCES,
    LINE_LANES,
    SITUATIONS,
    SQUARE_LANES,
    SQUARE_UNITS,
    SQUARES_PER_CELL,
)
from tictacflow.kernels import Array, entry, inlined, record
from tictacflow.kernels.vectors import Vector, maximum, read, write


@record
class Order:
    # In these four, [0] holds the weights and [1] their gradients.
    square_context: Annotated[Array, "f4", 2, 2, COMBINATIONS, 2 * SQUARE_LANES]
    line_context: Annotated[Array, "f4", 2, 1 << PATTERN_BITS, 1 << PATTERN_BITS, LINE_LANES]
    urgency: Annotated[Array, "f4", 2, len(SITUATIONS), 2, COMBINATIONS]
    closeness: Annotated[Array, "f4", 2, len(SITUATIONS), 2, DISTANCES, DISTANCES]
    rivals: Annotated[Array, "i8", BATCH, MOST_MOVES]
    settings: Annotated[Array, "i8", BATCH, 3]  # The situation, and each side's last move.
    parts: Annotated[Array, "f4", BATCH, MOST_MOVES, LINE_LANES]  # A priority is their sum.
    slopes: Annotated[Array, "f4", BATCH, MOST_MOVES]  # The gradients of the priorities.
    of_totals: Annotated[Array, "f4", BATCH, SQUARE_LANES]  # Those of the squares' totals.


@entry
def rank(o: Order, b: Batch, sums: Floats) -> None:
    """Fill in the parts of each move's priority."""
    for example in range(BATCH):
        base, kind = example * b.sums_length, o.settings[example, 0]
        for move in range(MOST_MOVES):
            word = o.rivals[example, move]
            if word == 0:
                break
            groups = b.groups[(word & CELL_MASK) + b.spans[example, 2]]
            parts = read(sums, 0, LINE_LANES) * 0
            for lane in range(0, SQUARE_LANES, SQUARE_UNITS):
                parts += _block(sums, base + lane, groups) * _weights(o, word, lane)
                total = read(b.totals[example], lane, SQUARE_UNITS)
                parts += total * _weights(o, word, SQUARE_LANES + lane)
            for way in range(4):
                row = o.line_context[0, pattern_in(word, 0, way), pattern_in(word, 1, way)]
                line = read(sums, base + groups[SQUARES_PER_CELL + way], LINE_LANES)
                parts += maximum(line, 0) * read(row, 0, LINE_LANES)
            write(o.parts[example, move], 0, parts)
            for side in range(2):
                down, across = _distances(word & CELL_MASK, o.settings[example, 1 + side])
                o.parts[example, move, 0] += o.closeness[0, kind, side, down, across]
                o.parts[example, move, 0] += o.urgency[0, kind, side, combination_in(word, side)]


@entry
def rank_backward(o: Order, b: Batch, sums: Floats, of_sums: Floats) -> None:
    """Add to the gradients of the weights, the totals and the cut-off sums, from `slopes`."""
    for example in range(BATCH):
        base, kind = example * b.sums_length, o.settings[example, 0]
        for move in range(MOST_MOVES):
            word, slope = o.rivals[example, move], o.slopes[example, move]
            if slope == 0:
                continue
            groups = b.groups[(word & CELL_MASK) + b.spans[example, 2]]
            for lane in range(0, SQUARE_LANES, SQUARE_UNITS):
                for side in range(2):
                    row = o.square_context[1, side, combination_in(word, side)]
                    _add(row, lane, _block(sums, base + lane, groups) * slope)
                    total = read(b.totals[example], lane, SQUARE_UNITS)
                    _add(row, SQUARE_LANES + lane, total * slope)
                for corner in range(SQUARES_PER_CELL):
                    _add(of_sums, base + groups[corner] + lane, _weights(o, word, lane) * slope)
                _add(o.of_totals[example], lane, _weights(o, word, SQUARE_LANES + lane) * slope)
            for way in range(4):
                ours, theirs = pattern_in(word, 0, way), pattern_in(word, 1, way)
                start = base + groups[SQUARES_PER_CELL + way]
                line = maximum(read(sums, start, LINE_LANES), 0)
                _add(o.line_context[1, ours, theirs], 0, line * slope)
                _add(of_sums, start, read(o.line_context[0, ours, theirs], 0, LINE_LANES) * slope)
            for side in range(2):
                down, across = _distances(word & CELL_MASK, o.settings[example, 1 + side])
                o.closeness[1, kind, side, down, across] += slope
                o.closeness[1, kind, side, across, down] += slope
                o.urgency[1, kind, side, combination_in(word, side)] += slope


@inlined
def _block(sums: Floats, start: int, groups: Array) -> Vector:
    block = maximum(read(sums, start + groups[0], SQUARE_UNITS), 0)
    for corner in range(1, SQUARES_PER_CELL):
        block += maximum(read(sums, start + groups[corner], SQUARE_UNITS), 0)
    return block


@inlined
def _weights(o: Order, word: int, lane: int) -> Vector:
    ours = read(o.square_context[0, 0, combination_in(word, 0)], lane, SQUARE_UNITS)
    return ours + read(o.square_context[0, 1, combination_in(word, 1)], lane, SQUARE_UNITS)


@inlined
def _add(array: Floats, start: int, vector: Vector) -> None:
    write(array, start, read(array, start, SQUARE_UNITS) + vector)


@inlined
def _distances(cell: int, other: int) -> tuple[int, int]:
    down, across = abs(row_of(cell) - row_of(other)), abs(column_of(cell) - column_of(other))
    return min(down, DISTANCES - 1), min(across, DISTANCES - 1)
