"""Which moves to try, handed out one at a time in the order of their priorities.

A list of moves is a row of `State.moves`, each entry `priority << CELL_BITS | cell`.
"""

from tictacflow.engine.board import (
    column_of,
    empty_in_row,
    oldest,
    pattern_at,
    row_of,
    threats_at,
    threats_of,
)
from tictacflow.engine.patterns import (
    DOUBLE_FOURS,
    FIVES,
    FOUR,
)
from tictacflow.engine.priority import list_selected
from tictacflow.engine.state import (
    CELL_BITS,
    CELL_MASK,
    NO_CELL,
    STRIDE,
    State,
)
from tictacflow.engine.threats import direction_between, find_threat
from tictacflow.kernels import inlined, int64, kernel, lowest_bit

_SMALL_BOARD = 36
_THREE_COLUMNS = 0b111
_LOWEST = -(1 << 30)

# The columns of `State.cursor`, and its stages.
_STAGE, _FIRST, _COUNT, _LAST, _TOP = range(5)
_NOTHING_TRIED, _FIRST_TRIED, _NEARBY_LISTED = range(3)


@inlined
def start_moves(s: State, first: int) -> None:
    """Begin on the moves of a position, with `first` unless that is NO_CELL."""
    cursor = s.cursor[s.ply]
    cursor[_STAGE] = _NOTHING_TRIED if first != NO_CELL else _FIRST_TRIED
    cursor[_FIRST], cursor[_COUNT] = first, 0


@kernel
def next_move(s: State, is_desperate: bool) -> tuple[int, int]:
    """Return the next move and its priority below the likeliest's, or NO_CELL at the end.

    Moves are listed only when needed, and distant ones only if all the others lose.
    """
    cursor = s.cursor[s.ply]
    if cursor[_STAGE] == _NOTHING_TRIED:
        cursor[_STAGE] = _FIRST_TRIED
        return int64(cursor[_FIRST]), 0
    while True:
        entry = _best_below(s, cursor[_LAST], cursor[_COUNT])
        if entry != _LOWEST:
            cursor[_TOP], cursor[_LAST] = max(cursor[_TOP], entry), entry
            if entry & CELL_MASK != cursor[_FIRST]:
                return entry & CELL_MASK, (cursor[_TOP] >> CELL_BITS) - (entry >> CELL_BITS)
            continue
        if cursor[_STAGE] == _FIRST_TRIED:
            cursor[_COUNT], cursor[_TOP] = list_moves(s), _LOWEST
        elif cursor[_STAGE] == _NEARBY_LISTED and is_desperate and not _is_forced(s):
            cursor[_COUNT] = _list_distant_moves(s)
        else:
            return NO_CELL, 0
        cursor[_STAGE] += 1
        cursor[_LAST] = -_LOWEST


@kernel
def list_moves(s: State) -> int:
    """List the moves worth trying, and return how many. There are none only if none is legal."""
    side = s.ply & 1
    if _is_forced(s) and threats_of(s, side ^ 1) & FIVES:
        s.moves[s.ply, 0] = find_threat(s, side ^ 1, int64(FIVES))
        return 1
    select_moves(s)
    count = list_selected(s)
    if s.oldest_is_free and oldest(s, side) != NO_CELL:
        s.moves[s.ply, count] = oldest(s, side)
        count += 1
    return count


@inlined
def select_moves(s: State) -> None:
    """Put the empty cells that are worth trying in `rows`. There must be no four to answer."""
    if _is_forced(s):
        _select_defences(s)
    else:
        _select_nearby(s)


@inlined
def _is_forced(s: State) -> bool:
    """Tell whether every move that `list_moves` leaves out is known to lose at once."""
    if s.ply == 0 and s.root_is_open:
        return False
    theirs = threats_of(s, s.ply + 1)
    return theirs & FIVES != 0 or (theirs & DOUBLE_FOURS != 0 and s.keep == 0)


@inlined
def _list_distant_moves(s: State) -> int:
    _select_nearby(s)
    for row in range(s.height):
        s.rows[row] ^= empty_in_row(s, row)
    return list_selected(s)


@inlined
def _best_below(s: State, limit: int, count: int) -> int:
    """Most lists are hardly begun, so a scan for each move beats sorting."""
    best = _LOWEST
    for index in range(count):
        entry = s.moves[s.ply, index]
        best = max(best, entry if entry < limit else _LOWEST)
    return int64(best)


@kernel
def _select_nearby(s: State) -> None:
    """Select the empty cells within two steps of a mark, or three in a straight line."""
    whole_row = (1 << s.width) - 1
    for row in range(s.height):
        s.rows[row] = whole_row if s.width * s.height <= _SMALL_BOARD else 0
    if s.played_count[0] + s.played_count[1] == 0:
        for row in range(max(s.height // 2 - 1, 0), min(s.height // 2 + 2, s.height)):
            s.rows[row] |= _THREE_COLUMNS << (s.width // 2) >> 1
    for row in range(s.height):
        taken = whole_row & ~empty_in_row(s, row)
        if taken:
            beside = taken | taken << 1 | taken >> 1 | taken << 2 | taken >> 2
            for near in range(max(row - 2, 0), min(row + 3, s.height)):
                s.rows[near] |= beside
            s.rows[row] |= taken << 3 | taken >> 3
            # Rows off the board wrap round into the margin below it.
            s.rows[(row - 3) % STRIDE] |= taken | taken << 3 | taken >> 3
            s.rows[row + 3] |= taken | taken << 3 | taken >> 3
    for row in range(s.height):
        s.rows[row] &= empty_in_row(s, row)


@kernel
def _select_defences(s: State) -> None:
    """Select our own fours, and the cells that spoil every double four of the opponent's."""
    side = s.ply & 1
    for row in range(s.height):
        s.rows[row] = s.fours[side, row]
    # Only that cell, or one that would finish a four made on it, can spoil a double four.
    threat = find_threat(s, side ^ 1, int64(DOUBLE_FOURS))
    s.rows[row_of(threat)] |= 1 << column_of(threat)
    for row in range(s.height):
        pending = int64(s.fours[side ^ 1, row])
        while pending:
            column = lowest_bit(pending)
            pending &= pending - 1
            if _spoils_all(s, side ^ 1, row * STRIDE + column):
                s.rows[row] |= 1 << column


@inlined
def _spoils_all(s: State, attacker: int, block: int) -> bool:
    for row in range(s.height):
        pending = int64(s.fours[attacker, row])
        while pending:
            threat = row * STRIDE + lowest_bit(pending)
            pending &= pending - 1
            if threat != block and threats_at(s, attacker, threat) & DOUBLE_FOURS:
                direction = direction_between(s, threat, block)
                if direction < 0 or pattern_at(s, attacker, block, direction) < FOUR:
                    return False
    return True
