"""The estimate of a position that nothing proves: a small network that sees where patterns are.

1. Each empty cell adds a row of weights to each of its *groups*: the four lines through it, and
   the four overlapping squares that hold it. A square also gets a row for both sides' patterns
   together, so a cell that attacks and defends is seen as one thing. A move changes few cells, so
   these sums are kept up to date as the search goes, in small integers.
2. The sums are cut off below zero, so that patterns count for more where they are together, and
   are then added up over all the squares and over all the lines.
3. Two hidden layers turn those totals, and the threats that each side has, into a score.

Every sum has a half for each side. The weights are the same all over any board. No sum can
overflow, as `weights.LIMITS` bounds the weights, and no total, as it stops at the largest number.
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
from tictacflow.kernels.vectors import Vector, maximum, read, saturated_sum, write

QUIET = OPEN_ONE  # A cell with no better pattern adds nothing, so a board's size doesn't matter.

_TO_HIGH_BIT = (HIGH_BITS >> 3) * (7 - QUIET)
_BOTH_SHAPES = (1 << 2 * SHAPE_BITS) - 1
_LINES_AT_ONCE = SQUARE_LANES // LINE_LANES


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
        if loud_patterns(s.shapes[cell]):
            _update_squares(s, 0, cell, 0, s.shapes[cell])
            for side in range(2):
                _update_lines(s, 0, side, cell, 0, s.shapes[cell])


@kernel
def update_sums(s: State) -> None:
    """Carry the sums over the last move, from the board's journal of it."""
    ply, length = s.ply, s.sums_length
    base = ply * length
    for start in range(base, base + length, SQUARE_LANES):
        write(s.sums, start, read(s.sums, start - length, SQUARE_LANES))
    for index in range(_list_changes(s, _BOTH_SHAPES)):
        change = s.journal[s.notes[index]]
        _update_squares(s, base, change[CELL], change[OLD_SHAPES], change[NEW_SHAPES])
    for side in range(2):
        for index in range(_list_changes(s, SHAPE_MASK << SHAPE_BITS * side)):
            change = s.journal[s.notes[index]]
            _update_lines(s, base, side, change[CELL], change[OLD_SHAPES], change[NEW_SHAPES])


@inlined
def _list_changes(s: State, shapes: int) -> int:
    """List the last move's changes that matter to some shapes, which beats a branch on each."""
    count = 0
    for note in range(s.journal_size[s.ply - 1], s.journal_size[s.ply]):
        before, after = s.journal[note, OLD_SHAPES], s.journal[note, NEW_SHAPES]
        is_loud = (loud_patterns(before) | loud_patterns(after)) & shapes != 0
        s.notes[count] = note
        count += is_loud & ((before ^ after) & shapes != 0)
    return count


@inlined
def loud_patterns(shapes: int) -> int:
    """Return the high bit of each pattern that is above QUIET."""
    return (shapes | (shapes & ~HIGH_BITS) + _TO_HIGH_BIT) & HIGH_BITS


@inlined
def _update_squares(s: State, base: int, cell: int, before: int, after: int) -> None:
    first = _square_row(s, 0, after) - _square_row(s, 0, before)
    second = _square_row(s, 1, after) - _square_row(s, 1, before)
    for corner in range(SQUARES_PER_CELL):
        start = base + s.groups[cell, corner]
        write(s.sums, start, read(s.sums, start, SQUARE_UNITS) + first)
        start += SQUARE_UNITS
        write(s.sums, start, read(s.sums, start, SQUARE_UNITS) + second)


@inlined
def _square_row(s: State, side: int, shapes: int) -> Vector:
    ours, theirs = combination_of(side, shapes), combination_of(1 - side, shapes)
    row = read(s.square_weights[ours, 0], 0, SQUARE_UNITS)
    row += read(s.square_weights[theirs, 1], 0, SQUARE_UNITS)
    return row + read(s.pair_weights[s.kinds[ours], s.kinds[theirs]], 0, SQUARE_UNITS)


@inlined
def _update_lines(s: State, base: int, side: int, cell: int, before: int, after: int) -> None:
    old, new = combination_of(side, before), combination_of(side, after)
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

    first = _first_layer(s, mover) + _first_layer(s, 1 - mover)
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
        total = saturated_sum(total, maximum(read(s.sums, group, SQUARE_LANES), 0))
    return total


@inlined
def role_of(s: State, side: int) -> int:
    """Return which of the `ROLES` a side has."""
    return (side ^ s.ply) & 1 | (side == s.black) << 1


@inlined
def _first_layer(s: State, side: int) -> Vector:
    """Return one side's part of the first hidden layer."""
    role = role_of(s, side)
    weights = s.first_weights[role]
    layer = read(s.tension_weights[role, tension_of(threats_of(s, side))], 0, FIRST_UNITS)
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
