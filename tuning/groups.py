"""Steps 1 and 2 of the engine's evaluation, and their gradients, for a batch and in floats.

The arrays are flat, and laid out as the engine's are.
"""

from typing import Annotated

from dataset import COMBINATION_BITS, SHAPES_AT

from tictacflow.engine.patterns import COMBINATIONS, PATTERN_BITS, PATTERN_MASK, SHAPE_BITS
from tictacflow.engine.state import (
    CELL_BITS,
    CELL_MASK,
    CELLS,
    LINE_LANES,
    LINE_UNITS,
    SQUARE_LANES,
    SQUARE_UNITS,
)
from tictacflow.kernels import Array, entry, inlined, record
from tictacflow.kernels.vectors import maximum, minimum, read, write

BATCH = 512
TOTALS = SQUARE_LANES + LINE_LANES
Floats, Words = Annotated[Array, "f4"], Annotated[Array, "i8"]


@record
class Batch:
    # In these two, [0] holds the weights and [1] their gradients.
    squares: Annotated[Array, "f4", 2, 2, COMBINATIONS, SQUARE_LANES]  # [_, side]
    lines: Annotated[Array, "f4", 2, COMBINATIONS, 1 << PATTERN_BITS, LINE_UNITS]
    biases: Annotated[Array, "f4", 2, TOTALS]  # Likewise.
    totals: Annotated[Array, "f4", BATCH, TOTALS]  # For `backward`, their gradients.
    spans: Annotated[Array, "i8", BATCH, 3]  # An example's first cell, its end, and its shift.
    groups: Annotated[Array, "u2", CELLS, 8]
    lines_start: int
    sums_length: int


@entry
def forward(b: Batch, cells: Words, sums: Floats) -> None:
    """Fill in each example's sums and totals."""
    for example in range(BATCH):
        base = example * b.sums_length
        squares = range(base, base + b.lines_start, SQUARE_LANES)
        lines = range(base + b.lines_start, base + b.sums_length, LINE_LANES)
        square_total, line_total = (
            read(b.biases[0], 0, SQUARE_LANES),
            read(b.biases[0], SQUARE_LANES, LINE_LANES),
        )
        for start in squares:
            write(sums, start, square_total)
        for start in lines:
            write(sums, start, line_total)

        for index in range(b.spans[example, 0], b.spans[example, 1]):
            word = cells[index]
            groups = b.groups[(word & CELL_MASK) + b.spans[example, 2]]
            row = read(b.squares[0, 0, combination_in(word, 0)], 0, SQUARE_LANES)
            row += read(b.squares[0, 1, combination_in(word, 1)], 0, SQUARE_LANES)
            for way in range(4):
                start = base + groups[way]
                write(sums, start, read(sums, start, SQUARE_LANES) + row)
                for side in range(2):
                    start = base + groups[4 + way] + side * LINE_UNITS
                    weights = b.lines[0, combination_in(word, side), pattern_in(word, side, way)]
                    write(sums, start, read(sums, start, LINE_UNITS) + read(weights, 0, LINE_UNITS))

        square_total, line_total = square_total * 0, line_total * 0
        for start in squares:
            square_total += maximum(read(sums, start, SQUARE_LANES), 0)
        for start in lines:
            line_total += maximum(read(sums, start, LINE_LANES), 0)
        write(b.totals[example], 0, square_total)
        write(b.totals[example], SQUARE_LANES, line_total)


@entry
def backward(b: Batch, cells: Words, sums: Floats, of_sums: Floats) -> None:
    """Turn the gradients of the totals and the cut-off sums into those of the weights.

    This spoils the sums, and clears `of_sums`.
    """
    for example in range(BATCH):
        base = example * b.sums_length
        for start in range(base, base + b.lines_start, SQUARE_LANES):
            _pass_back(b, example, sums, of_sums, start, 0)
            _pass_back(b, example, sums, of_sums, start + SQUARE_UNITS, SQUARE_UNITS)
        for start in range(base + b.lines_start, base + b.sums_length, LINE_LANES):
            _pass_back(b, example, sums, of_sums, start, SQUARE_LANES)

        for index in range(b.spans[example, 0], b.spans[example, 1]):
            word = cells[index]
            groups = b.groups[(word & CELL_MASK) + b.spans[example, 2]]
            slope = read(sums, base + groups[0], SQUARE_LANES)
            for corner in range(1, 4):
                slope += read(sums, base + groups[corner], SQUARE_LANES)
            for side in range(2):
                row = b.squares[1, side, combination_in(word, side)]
                write(row, 0, read(row, 0, SQUARE_LANES) + slope)
                for way in range(4):
                    start = base + groups[4 + way] + side * LINE_UNITS
                    row = b.lines[1, combination_in(word, side), pattern_in(word, side, way)]
                    write(row, 0, read(row, 0, LINE_UNITS) + read(sums, start, LINE_UNITS))


@inlined
def _pass_back(
    b: Batch, example: int, sums: Floats, of_sums: Floats, start: int, total: int
) -> None:
    """Replace some sums by their gradients, which are 0 where a sum was cut off."""
    is_active = minimum(maximum(read(sums, start, LINE_LANES), 0) * 1e20, 1)
    slope = read(b.totals[example], total, LINE_LANES) + read(of_sums, start, LINE_LANES)
    slope *= is_active
    write(of_sums, start, slope * 0)
    write(sums, start, slope)
    write(b.biases[1], total, read(b.biases[1], total, LINE_LANES) + slope)


@inlined
def combination_in(word: int, side: int) -> int:
    return word >> (CELL_BITS + COMBINATION_BITS * side) & ((1 << COMBINATION_BITS) - 1)


@inlined
def pattern_in(word: int, side: int, direction: int) -> int:
    return word >> (SHAPES_AT + SHAPE_BITS * side + PATTERN_BITS * direction) & PATTERN_MASK
