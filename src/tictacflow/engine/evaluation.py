"""The estimate of a position that nothing proves: a small network that sees where patterns are.

1. Each empty cell adds a row of weights to each of its *groups*: the four lines through it, and
   the four overlapping squares that hold it. A move changes few cells, so these sums are kept up
   to date as the search goes, in small integers.
2. The sums are cut off below zero, so that patterns count for more where they are together, and
   are then added up over all the squares and over all the lines.
3. Two hidden layers turn those totals, and the kinds of threat that each side has, into a score.

Every sum has a half for each side. The weights are the same all over any board.
"""

from tictacflow.engine.board import (
    CELL,
    NEW_SHAPES,
    OLD_SHAPES,
    column_of,
    combination_of,
    key_of,
    row_of,
    threats_of,
)
from tictacflow.engine.patterns import (
    COMBINATIONS,
    DOUBLE_FOURS,
    DOUBLE_THREES,
    FOUR_THREES,
    FOURS,
    HIGH_BITS,
    LIVE_FOURS,
    OPEN_ONE,
    PATTERN_BITS,
    PATTERN_MASK,
    SHAPE_BITS,
    SHAPE_MASK,
)
from tictacflow.engine.state import (
    BLOCK,
    CELLS,
    FIRST_UNITS,
    LINE_LANES,
    LINE_UNITS,
    MAX_ESTIMATE,
    MIXER,
    SECOND_UNITS,
    SQUARE_LANES,
    SQUARE_UNITS,
    SQUARES_PER_CELL,
    State,
)
from tictacflow.kernels import inlined, int64, kernel
from tictacflow.kernels.vectors import Vector, maximum, read, write

QUIET = OPEN_ONE  # A cell with no better pattern adds nothing, so a board's size doesn't matter.

_TO_HIGH_BIT = (HIGH_BITS >> 3) * (7 - QUIET)
_LINES_AT_ONCE = SQUARE_LANES // LINE_LANES


@kernel
def mirror_weights(s: State) -> None:
    """Make side 1's rows of `square_weights` from side 0's, by swapping their halves."""
    for combination in range(COMBINATIONS):
        for half in range(2):
            weights = read(s.square_weights[combination], half * SQUARE_UNITS, SQUARE_UNITS)
            write(s.mirrored_weights[combination], (1 - half) * SQUARE_UNITS, weights)


@kernel
def lay_out_groups(s: State) -> None:
    """Say where each cell's groups are in a ply's sums: first all the squares, then the lines."""
    width, height = s.width, s.height
    across, down = (width - 1) // BLOCK + 2, (height - 1) // BLOCK + 2
    s.lines_start = across * down * SQUARE_LANES
    lines = 3 * (width + height) - 2
    s.sums_length = s.lines_start + (lines // _LINES_AT_ONCE + 1) * SQUARE_LANES
    for cell in range(CELLS):
        row, column = row_of(cell), column_of(cell)
        for corner in range(SQUARES_PER_CELL):
            square = (row // BLOCK + corner // 2) * across + column // BLOCK + corner % 2
            s.groups[cell, corner] = square * SQUARE_LANES
        falling = width + height + column - row + height - 1
        rising = 2 * (width + height) - 1 + column + row
        s.groups[cell, SQUARES_PER_CELL + 0] = s.lines_start + row * LINE_LANES
        s.groups[cell, SQUARES_PER_CELL + 1] = s.lines_start + (height + column) * LINE_LANES
        s.groups[cell, SQUARES_PER_CELL + 2] = s.lines_start + falling * LINE_LANES
        s.groups[cell, SQUARES_PER_CELL + 3] = s.lines_start + rising * LINE_LANES


@kernel
def start_sums(s: State) -> None:
    """Work out the sums at the root."""
    lay_out_groups(s)
    for start in range(0, s.lines_start, SQUARE_UNITS):
        write(s.sums, start, read(s.square_biases, 0, SQUARE_UNITS))
    for start in range(s.lines_start, s.sums_length, LINE_UNITS):
        write(s.sums, start, read(s.line_biases, 0, LINE_UNITS))
    for cell in range(CELLS):
        for side in range(2):
            if s.shapes[cell]:
                _update_cell(s, 0, side, cell, 0, s.shapes[cell])


@kernel
def update_sums(s: State) -> None:
    """Carry the sums over the last move, from the board's journal of it."""
    ply, length = s.ply, s.sums_length
    base = ply * length
    for start in range(base, base + length, SQUARE_LANES):
        write(s.sums, start, read(s.sums, start - length, SQUARE_LANES))
    _update_side(s, base, 0)
    _update_side(s, base, 1)


@inlined
def _update_side(s: State, base: int, side: int) -> None:
    # Half of the changes don't matter to a side. Listing the rest is quicker than a branch on each.
    count = 0
    for note in range(s.journal_size[s.ply - 1], s.journal_size[s.ply]):
        before, after = s.journal[note, OLD_SHAPES], s.journal[note, NEW_SHAPES]
        matters = (_loud_patterns(before) | _loud_patterns(after)) >> SHAPE_BITS * side
        s.notes[count] = note
        count += (matters & SHAPE_MASK != 0) & (
            (before ^ after) >> SHAPE_BITS * side & SHAPE_MASK != 0
        )
    for index in range(count):
        change = s.journal[s.notes[index]]
        _update_cell(s, base, side, change[CELL], change[OLD_SHAPES], change[NEW_SHAPES])


@inlined
def _loud_patterns(shapes: int) -> int:
    """Return the high bit of each pattern that is above QUIET."""
    return (shapes | (shapes & ~HIGH_BITS) + _TO_HIGH_BIT) & HIGH_BITS


@inlined
def _update_cell(s: State, base: int, side: int, cell: int, before: int, after: int) -> None:
    old, new = combination_of(side, before), combination_of(side, after)
    rows = s.mirrored_weights if side else s.square_weights
    change = read(rows[new], 0, SQUARE_LANES) - read(rows[old], 0, SQUARE_LANES)
    for corner in range(SQUARES_PER_CELL):
        start = base + s.groups[cell, corner]
        write(s.sums, start, read(s.sums, start, SQUARE_LANES) + change)
    for direction in range(4):
        # What a cell adds to a line also depends on which of its patterns lies along that one.
        shift = SHAPE_BITS * side + PATTERN_BITS * direction
        gain = read(s.line_weights[new, after >> shift & PATTERN_MASK], 0, LINE_UNITS)
        loss = read(s.line_weights[old, before >> shift & PATTERN_MASK], 0, LINE_UNITS)
        start = base + s.groups[cell, SQUARES_PER_CELL + direction] + side * LINE_UNITS
        write(s.sums, start, read(s.sums, start, LINE_UNITS) + gain - loss)


@kernel
def estimate(s: State) -> int:
    """Return the score for the side to move. The sums must be up to date."""
    mover, base = s.ply & 1, s.ply * s.sums_length
    write(s.totals, 0, _total(s, base, base + s.lines_start))
    write(s.totals, SQUARE_LANES, _total(s, base + s.lines_start, base + s.sums_length))

    first = _first_layer(s, mover, 0) + _first_layer(s, 1 - mover, 1)
    write(s.units, 0, maximum(first, 0))
    second = read(s.second_biases, 0, SECOND_UNITS)
    for unit in range(FIRST_UNITS):
        second += read(s.second_weights[unit], 0, SECOND_UNITS) * s.units[unit]
    write(s.units, 0, maximum(second, 0) * read(s.output_weights, 0, SECOND_UNITS))
    score = s.units[0]
    for unit in range(1, SECOND_UNITS):
        score += s.units[unit]

    blur = (key_of(s) * MIXER >> 48) * s.noise >> 15  # The top 16 bits, as a fraction of `noise`.
    return max(-MAX_ESTIMATE, min(int64(score) + blur, MAX_ESTIMATE))


@inlined
def _total(s: State, start: int, stop: int) -> Vector:
    total = maximum(read(s.sums, start, SQUARE_LANES), 0)
    for group in range(start + SQUARE_LANES, stop, SQUARE_LANES):
        total += maximum(read(s.sums, group, SQUARE_LANES), 0)
    return total


@inlined
def _first_layer(s: State, side: int, waits: int) -> Vector:
    """Return one side's part of the first hidden layer, which depends on whether it is to move."""
    weights = s.first_weights[waits]
    layer = read(s.tension_weights[waits, tension_of(threats_of(s, side))], 0, FIRST_UNITS)
    for unit in range(SQUARE_UNITS):
        layer += read(weights[unit], 0, FIRST_UNITS) * s.totals[side * SQUARE_UNITS + unit]
    for unit in range(LINE_UNITS):
        total = 0
        for line in range(_LINES_AT_ONCE):
            total += s.totals[SQUARE_LANES + line * LINE_LANES + side * LINE_UNITS + unit]
        layer += read(weights[SQUARE_UNITS + unit], 0, FIRST_UNITS) * total
    return layer


@inlined
def tension_of(threats: int) -> int:
    """Return a bit for each kind of threat that a side could make."""
    return (
        (threats & DOUBLE_FOURS != 0)
        | (threats & FOUR_THREES != 0) << 1
        | (threats & DOUBLE_THREES != 0) << 2
        | (threats & FOURS != 0) << 3
        | (threats & LIVE_FOURS != 0) << 4
    )
