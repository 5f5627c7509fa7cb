"""The compiled board: moves, undoing them, and each empty cell's shapes kept up to date.

Each line of the board is two sets of bits: the cells that either side could use in a row of its
own. An empty cell is in both, a mark in its owner's, and what is off the board in neither. In
`vanish` and `reuse` a mark that goes next can't be part of a line, so it too is in neither.

A winning move is never played here: the search sees it in the counts of threats, and stops.
"""

from tictacflow._compiled import inlined, kernel, lowest_bit, whole
from tictacflow._grid import MAX_SIDE
from tictacflow.engine.patterns import MEMO_MAX_K, classify
from tictacflow.engine.state import CELLS, NO_CELL, STRIDE, State

STEPS = (1, STRIDE, STRIDE + 1, STRIDE - 1)

# What a cell holds: bit `side` is set if that side can use it.
_BLOCKED = 0
_EMPTY = 3

_HIGH_BITS = 0x8888_8888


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
            _put(s, cell, whole(_EMPTY))
    for side in range(2):
        s.path[side] = NO_CELL
        s.keys[0, side] = s.threat_counts[0, side] = 0
        for row in range(STRIDE):
            s.fours[side, row] = 0
        for age in range(s.played_count[side]):
            cell = whole(s.played[side, age])
            _put(s, cell, _BLOCKED if age == 0 and _is_fading(s, side) else 1 << side)
            s.keys[0, side] = s.keys[0, side] * s.age_factor + s.cell_keys[cell]
    for cell in range(CELLS):
        if empty_in_row(s, cell // STRIDE) >> (cell % STRIDE) & 1:
            _refresh_lines(s, whole(0), cell, 1 << (s.k - 1))
            for side in range(2):
                s.threat_counts[0, side] += threats_at(s, side, cell)


@kernel
def play(s: State, cell: int) -> None:
    """Make a legal move that doesn't win."""
    ply = s.ply & 127
    side = ply & 1
    for each in range(2):
        s.keys[ply + 1, each] = s.keys[ply, each]
        s.threat_counts[ply + 1, each] = s.threat_counts[ply, each]
    s.journal_size[ply + 1] = s.journal_size[ply]
    s.path[ply + 2] = cell
    s.ply = ply + 1
    s.nodes += 1

    key = s.keys[ply, side] * s.age_factor + s.cell_keys[cell]
    gone = oldest(s, side)
    if gone != NO_CELL:
        _change(s, gone, whole(_EMPTY))
        key -= s.cell_keys[gone] * s.oldest_factor
    s.keys[ply + 1, side] = key
    _change(s, cell, 1 << side)
    s.played[side, s.played_count[side]] = cell
    s.played_count[side] += 1
    if _is_fading(s, side):
        _change(s, oldest(s, side), whole(_BLOCKED))


@kernel
def undo(s: State) -> None:
    """Take back the last move."""
    ply = (s.ply - 1) & 127
    side = ply & 1
    s.ply = ply
    if _is_fading(s, side):
        _put(s, oldest(s, side), 1 << side)
    s.played_count[side] -= 1
    _put(s, whole(s.played[side, s.played_count[side]]), whole(_EMPTY))
    if oldest(s, side) != NO_CELL:
        _put(s, oldest(s, side), 1 << side if s.oldest_counts else _BLOCKED)
    for index in range(whole(s.journal_size[ply + 1]) - 1, whole(s.journal_size[ply]) - 1, -1):
        _write_shapes(s, whole(s.journal[index & 0xFFFFF, 0]), whole(s.journal[index & 0xFFFFF, 1]))


@inlined
def oldest(s: State, side: int) -> int:
    """Return the cell that a side loses at its next move, or NO_CELL."""
    if s.keep == 0 or s.played_count[side] < s.keep:
        return NO_CELL
    return whole(s.played[side, s.played_count[side] - s.keep])


@inlined
def empty_in_row(s: State, row: int) -> int:
    """Return a row's empty cells, as bits."""
    return whole(s.usable[0, row & 31, 0] & s.usable[0, row & 31, 1]) >> (s.k - 1)


@inlined
def shape_of(s: State, side: int, cell: int) -> int:
    """Return a side's four patterns on a cell."""
    return whole(s.shapes[cell & 1023] >> (16 * side)) & 0xFFFF


@inlined
def threats_at(s: State, side: int, cell: int) -> int:
    """Return the threats that a side would make on a cell."""
    return whole(s.threats[s.combination[shape_of(s, side, cell)]])


@inlined
def threats_of(s: State, side: int) -> int:
    """Return the counts of the cells on which a side could make each threat."""
    return whole(s.threat_counts[s.ply & 127, side & 1])


@inlined
def key_of(s: State) -> int:
    """Return a hash of the position, which is the same whichever side began the search."""
    ply = s.ply & 127
    return whole(s.keys[ply, ply & 1] * 0x2545F4914F6CDD1D + s.keys[ply, ~ply & 1]) ^ s.salt


@inlined
def _is_fading(s: State, side: int) -> bool:
    return not s.oldest_counts and oldest(s, side) != NO_CELL


@inlined
def _locate(cell: int, direction: int) -> tuple[int, int]:
    """Return which of a direction's lines a cell is on, and how far along it."""
    row, column = cell >> 5 & 31, cell & 31
    if direction == 0:
        return row, column
    if direction == 1:
        return column, row
    if direction == 2:
        return (column - row + MAX_SIDE) & 63, row
    return column + row, row


@kernel
def _put(s: State, cell: int, content: int) -> None:
    for direction in range(4):
        line, offset = _locate(cell, direction)
        shift = offset + s.k - 1  # Lines start k - 1 bits up, so every window has room.
        for side in range(2):
            others = s.usable[direction, line, side] & ~(1 << shift)
            s.usable[direction, line, side] = others | (content >> side & 1) << shift


@kernel
def _change(s: State, cell: int, content: int) -> None:
    """Put something on a cell, and bring the shapes and the counts of threats up to date."""
    ply = s.ply & 127
    start = s.journal_size[ply]
    _put(s, cell, content)
    _reshape(s, whole(start), cell, whole(0))
    s.journal_size[ply] = _refresh_lines(s, start + 1, cell, (1 << (2 * s.k - 1)) - 1)
    ours = theirs = 0
    for note in range(start, s.journal_size[ply]):
        before, after = s.journal[note, 1], s.journal[note, 2]
        ours += s.threats[s.combination[after & 0xFFFF]] - s.threats[s.combination[before & 0xFFFF]]
        theirs += s.threats[s.combination[after >> 16]] - s.threats[s.combination[before >> 16]]
    s.threat_counts[ply, 0] += ours
    s.threat_counts[ply, 1] += theirs


@kernel
def _refresh_lines(s: State, note: int, cell: int, among: int) -> int:
    """Find new patterns for the empty cells `among` the 2k - 1 centred on a cell, on each line.

    The journal is written from `note` on. Return where it then ends.
    """
    k = s.k
    window = (1 << (2 * k - 1)) - 1
    for direction in range(4):
        line, offset = _locate(cell, direction)
        ours, theirs = s.usable[direction, line, 0], s.usable[direction, line, 1]
        step, shift = STEPS[direction], 4 * direction
        pending = (ours & theirs) >> offset & among
        while pending:
            distance = lowest_bit(pending) - (k - 1)
            pending &= pending - 1
            start = offset + distance
            both = _patterns(s, ours >> start & window, theirs >> start & window, k)
            neighbour = (cell + distance * step) & 1023
            before = s.shapes[neighbour]
            after = before & ~(0xF000F << shift) | (both & 15 | both >> 4 << 16) << shift
            _reshape(s, note, neighbour, after)
            note += after != before
    return note


@inlined
def _patterns(s: State, ours: int, theirs: int, k: int) -> int:
    """Return both sides' patterns for the middle of a window, four bits each."""
    index = (ours << (2 * k - 1) | theirs) & 0x3FFFFF
    if k <= MEMO_MAX_K and s.memo[index]:
        return whole(s.memo[index])
    both = classify(ours, ours & theirs, k) | classify(theirs, ours & theirs, k) << 4
    s.memo[index] = both
    return both


@inlined
def _reshape(s: State, note: int, cell: int, shapes: int) -> None:
    entry = s.journal[note & 0xFFFFF]
    entry[0], entry[1], entry[2] = cell, s.shapes[cell & 1023], shapes
    _write_shapes(s, cell & 1023, shapes)


@inlined
def _write_shapes(s: State, cell: int, shapes: int) -> None:
    before = whole(s.shapes[cell])
    s.shapes[cell] = shapes
    fours = shapes & shapes << 1 & _HIGH_BITS
    if fours != before & before << 1 & _HIGH_BITS:
        row, column = cell >> 5, cell & 31
        for side in range(2):
            is_four = fours >> (16 * side) & 0xFFFF != 0
            s.fours[side, row] = s.fours[side, row] & ~(1 << column) | is_four << column
