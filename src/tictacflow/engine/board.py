"""The compiled board: moves, undoing them, and each empty cell's shapes kept up to date.

Each line of the board is two sets of bits: the cells that either side could use in a row of its
own. An empty cell is in both, a mark in its owner's, and what is off the board in neither. In
`vanish` and `reuse` a mark that goes next can't be part of a line, so it too is in neither.

A winning move is never played here: the search sees it in the counts of threats, and stops.
"""

from tictacflow.core.cells import MAX_SIDE
from tictacflow.engine.patterns import (
    HIGH_BITS,
    MEMO_MAX_REACH,
    PATTERN_BITS,
    PATTERN_MASK,
    SHAPE_BITS,
    SHAPE_MASK,
    classify,
)
from tictacflow.engine.state import CELLS, COLUMN_BITS, MIXER, NO_CELL, STRIDE, State
from tictacflow.kernels import ask, inlined, int64, kernel, lowest_bit

CELL, OLD_SHAPES, NEW_SHAPES = range(3)  # The columns of `State.journal`.

# What a cell holds: bit `side` is set if that side can use it.
_BLOCKED = 0
EMPTY = 3

_NODES_BETWEEN_QUESTIONS = 512
_COMBINATIONS_AT = 2 * SHAPE_BITS
_FIRST_PATTERNS = PATTERN_MASK << SHAPE_BITS | PATTERN_MASK


@kernel
def set_up(s: State) -> None:
    """Build the board at ply 0 from the rules and `played`."""
    s.ply = 0
    for direction in range(4):
        for line in range(2 * MAX_SIDE):
            s.usable[direction, line, 0] = s.usable[direction, line, 1] = 0
    for cell in range(CELLS):
        s.shapes[cell] = 0
        if cell // STRIDE < s.height and cell % STRIDE < s.width:
            put(s, cell, int64(EMPTY))
    for side in range(2):
        s.path[side] = NO_CELL
        s.keys[0, side] = s.threat_counts[0, side] = 0
        for row in range(STRIDE):
            s.fours[side, row] = 0
        for age in range(s.played_count[side]):
            cell = int64(s.played[side, age])
            put(s, cell, _BLOCKED if age == 0 and _is_fading(s, side) else 1 << side)
            s.keys[0, side] = s.keys[0, side] * s.age_factor + s.cell_keys[cell]
    for cell in range(CELLS):
        if empty_in_row(s, cell // STRIDE) >> (cell % STRIDE) & 1:
            _refresh_lines(s, int64(0), cell, 1 << s.reach)
            for side in range(2):
                s.threat_counts[0, side] += threats_at(s, side, cell)


@kernel
def play(s: State, cell: int) -> None:
    """Make a legal move that doesn't win."""
    ply = s.ply
    side = ply & 1
    skip(s)
    s.path[ply + 2] = cell
    s.nodes += 1
    if s.nodes % _NODES_BETWEEN_QUESTIONS == 0 and ask(s.must_stop):
        s.node_limit = 0

    key = s.keys[ply, side] * s.age_factor + s.cell_keys[cell]
    gone = oldest(s, side)
    if gone != NO_CELL:
        _change(s, gone, int64(EMPTY))
        key -= s.cell_keys[gone] * s.oldest_factor
    s.keys[ply + 1, side] = key
    _change(s, cell, 1 << side)
    s.played[side, s.played_count[side]] = cell
    s.played_count[side] += 1
    if _is_fading(s, side):
        _change(s, oldest(s, side), int64(_BLOCKED))


@inlined
def skip(s: State) -> None:
    """Give the turn to the opponent."""
    ply = s.ply
    for side in range(2):
        s.keys[ply + 1, side] = s.keys[ply, side]
        s.threat_counts[ply + 1, side] = s.threat_counts[ply, side]
    s.journal_size[ply + 1] = s.journal_size[ply]
    s.path[ply + 2] = NO_CELL
    s.ply = ply + 1


@inlined
def undo_skip(s: State) -> None:
    """Take the turn back."""
    s.ply -= 1


@kernel
def undo(s: State) -> None:
    """Take back the last move."""
    undo_skip(s)
    ply = s.ply
    side = ply & 1
    if _is_fading(s, side):
        put(s, oldest(s, side), 1 << side)
    s.played_count[side] -= 1
    put(s, int64(s.played[side, s.played_count[side]]), int64(EMPTY))
    if oldest(s, side) != NO_CELL:
        put(s, oldest(s, side), 1 << side if s.oldest_counts else _BLOCKED)
    for index in range(int64(s.journal_size[ply + 1]) - 1, int64(s.journal_size[ply]) - 1, -1):
        _write_shapes(s, int64(s.journal[index, CELL]), int64(s.journal[index, OLD_SHAPES]))


@inlined
def oldest(s: State, side: int) -> int:
    """Return the cell that a side loses at its next move, or NO_CELL."""
    if s.keep == 0 or s.played_count[side] < s.keep:
        return NO_CELL
    return int64(s.played[side, s.played_count[side] - s.keep])


@inlined
def row_of(cell: int) -> int:
    """Return the row of a cell."""
    return cell >> COLUMN_BITS


@inlined
def column_of(cell: int) -> int:
    """Return the column of a cell."""
    return cell & (STRIDE - 1)


@inlined
def step_of(direction: int) -> int:
    """Return what leads to the next cell: across, down, down to the right, or down to the left."""
    if direction < 2:
        return STRIDE if direction else 1
    return STRIDE + 1 if direction == 2 else STRIDE - 1


@inlined
def empty_in_row(s: State, row: int) -> int:
    """Return a row's empty cells, as bits."""
    return int64(s.usable[0, row, 0] & s.usable[0, row, 1]) >> s.reach


@inlined
def shape_of(s: State, side: int, cell: int) -> int:
    """Return a side's four patterns on a cell."""
    return _half(s.shapes[cell], side)


@inlined
def pattern_at(s: State, side: int, cell: int, direction: int) -> int:
    """Return one of a side's patterns on a cell."""
    return shape_of(s, side, cell) >> (PATTERN_BITS * direction) & PATTERN_MASK


@inlined
def combination_of(side: int, shapes: int) -> int:
    """Return a side's combination, from a cell's word of `State.shapes`."""
    return _half(shapes >> _COMBINATIONS_AT, side)


@inlined
def combination_at(s: State, side: int, cell: int) -> int:
    """Return a side's combination on a cell."""
    return combination_of(side, s.shapes[cell])


@inlined
def threats_at(s: State, side: int, cell: int) -> int:
    """Return the threats that a side would make on a cell."""
    return int64(s.threats[combination_at(s, side, cell)])


@inlined
def threats_of(s: State, side: int) -> int:
    """Return the counts of the cells on which a side could make each threat."""
    return int64(s.threat_counts[s.ply, side & 1])


@inlined
def key_of(s: State) -> int:
    """Return a hash of the position, which is the same whichever side began the search."""
    ply = s.ply
    return int64(s.keys[ply, ply & 1] * MIXER + s.keys[ply, ~ply & 1]) ^ int64(s.salts[ply & 1])


@inlined
def _half(shapes: int, side: int) -> int:
    return int64(shapes) >> (SHAPE_BITS * side) & SHAPE_MASK


@inlined
def _is_fading(s: State, side: int) -> bool:
    return not s.oldest_counts and oldest(s, side) != NO_CELL


@inlined
def locate(cell: int, direction: int) -> tuple[int, int]:
    """Return which of a direction's lines a cell is on, and how far along it."""
    row, column = row_of(cell), column_of(cell)
    if direction == 0:
        return row, column
    if direction == 1:
        return column, row
    if direction == 2:
        return column - row + MAX_SIDE, row
    return column + row, row


@kernel
def put(s: State, cell: int, content: int) -> None:
    """Put something on a cell of the lines alone, leaving the shapes as they are."""
    for direction in range(4):
        line, offset = locate(cell, direction)
        shift = offset + s.reach  # Lines start `reach` bits up, so every window has room.
        for side in range(2):
            others = s.usable[direction, line, side] & ~(1 << shift)
            s.usable[direction, line, side] = others | (content >> side & 1) << shift


@kernel
def _change(s: State, cell: int, content: int) -> None:
    """Put something on a cell, and bring the shapes and the counts of threats up to date."""
    ply = s.ply
    start = s.journal_size[ply]
    put(s, cell, content)
    _reshape(s, int64(start), cell, int64(0))
    s.journal_size[ply] = _refresh_lines(s, start + 1, cell, _window(s))
    ours = theirs = 0
    for note in range(start, s.journal_size[ply]):
        before, after = s.journal[note, OLD_SHAPES], s.journal[note, NEW_SHAPES]
        ours += s.threats[combination_of(0, after)] - s.threats[combination_of(0, before)]
        theirs += s.threats[combination_of(1, after)] - s.threats[combination_of(1, before)]
    s.threat_counts[ply, 0] += ours
    s.threat_counts[ply, 1] += theirs


@kernel
def _refresh_lines(s: State, note: int, cell: int, among: int) -> int:
    """Find new patterns for the empty cells `among` those in reach of a cell, on each line.

    The journal is written from `note` on. Return where it then ends.
    """
    reach, window = s.reach, _window(s)
    for direction in range(4):
        line, offset = locate(cell, direction)
        ours, theirs = s.usable[direction, line, 0], s.usable[direction, line, 1]
        step, shift = step_of(direction), PATTERN_BITS * direction
        pending = (ours & theirs) >> offset & among
        while pending:
            distance = lowest_bit(pending) - reach
            pending &= pending - 1
            start = offset + distance
            both = _patterns(s, ours >> start & window, theirs >> start & window, reach)
            neighbour = cell + distance * step
            before = s.shapes[neighbour]
            patterns = both & PATTERN_MASK | both >> PATTERN_BITS << SHAPE_BITS
            after = _with_combinations(s, before & ~(_FIRST_PATTERNS << shift) | patterns << shift)
            _reshape(s, note, neighbour, after)
            note += after != before
    return note


@inlined
def _with_combinations(s: State, shapes: int) -> int:
    ours = int64(s.combination[s.first_shape[0] + _half(shapes, 0)])
    theirs = int64(s.combination[s.first_shape[1] + _half(shapes, 1)])
    both = ours | theirs << SHAPE_BITS
    return shapes & ((1 << _COMBINATIONS_AT) - 1) | both << _COMBINATIONS_AT


@inlined
def pattern_from_lines(s: State, side: int, cell: int, direction: int) -> int:
    """Work out a side's pattern on an empty cell afresh, as is needed after a bare `put`."""
    line, offset = locate(cell, direction)
    ours, theirs = s.usable[direction, line, 0] >> offset, s.usable[direction, line, 1] >> offset
    both = _patterns(s, ours & _window(s), theirs & _window(s), s.reach)
    return both >> (PATTERN_BITS * side) & PATTERN_MASK


@inlined
def _window(s: State) -> int:
    return (2 << (2 * s.reach)) - 1


@inlined
def _patterns(s: State, ours: int, theirs: int, reach: int) -> int:
    """Return both sides' patterns for the middle of a window, four bits each."""
    index = ours << (2 * reach + 1) | theirs if reach <= MEMO_MAX_REACH else 0
    if index == 0 or s.memo[index] == 0:
        s.memo[index] = _classify_both(s, ours, theirs)
    return int64(s.memo[index])


@kernel
def _classify_both(s: State, ours: int, theirs: int) -> int:
    first = classify(ours, ours & theirs, s.k, s.reach, s.winning_rule[0])
    return first | classify(theirs, ours & theirs, s.k, s.reach, s.winning_rule[1]) << PATTERN_BITS


@inlined
def _reshape(s: State, note: int, cell: int, shapes: int) -> None:
    entry = s.journal[note]
    entry[CELL], entry[OLD_SHAPES], entry[NEW_SHAPES] = cell, s.shapes[cell], shapes
    _write_shapes(s, cell, shapes)


@inlined
def _write_shapes(s: State, cell: int, shapes: int) -> None:
    before = int64(s.shapes[cell])
    s.shapes[cell] = shapes
    fours = shapes & shapes << 1 & HIGH_BITS
    if fours != before & before << 1 & HIGH_BITS:
        row, column = row_of(cell), column_of(cell)
        for side in range(2):
            is_four = _half(fours, side) != 0
            s.fours[side, row] = s.fours[side, row] & ~(1 << column) | is_four << column
