"""What threats prove without a full search. Every score from here is exact or 0, never a guess."""

from tictacflow.engine.board import (
    column_of,
    combination_at,
    key_of,
    play,
    row_of,
    threats_at,
    threats_of,
    undo,
)
from tictacflow.engine.fouls import is_foul
from tictacflow.engine.patterns import (
    DOUBLE_FOURS,
    DOUBLE_THREES,
    FIVES,
    FOURS,
    LIVE_FOURS,
    SUSPECT_THREES,
)
from tictacflow.engine.state import MAX_PLY, NO_CELL, STRIDE, WIN, State
from tictacflow.engine.table import AT_LEAST, AT_MOST, probe, store
from tictacflow.kernels import inlined, int64, kernel, lowest_bit

EVERY_FOUR = -1

_RANKS = 4
_FOURS_SALT = 0x5851F42D4C957F2D


@inlined
def settled(s: State) -> int:
    """Return the score of a position that the counts of threats decide, or else 0."""
    ours, theirs = threats_of(s, s.ply), threats_of(s, s.ply + 1)
    if ours & FIVES:
        return WIN - s.ply - 1
    if theirs & FIVES:
        return -WIN + s.ply + 2 if theirs & FIVES > 1 or _block_is_foul(s) else 0
    if s.keep:  # A longer plan may lose a mark before it is done.
        return 0
    if ours & DOUBLE_FOURS:
        return WIN - s.ply - 3
    if ours & DOUBLE_THREES and not theirs & FOURS:  # One block can't stop two lines.
        return WIN - s.ply - 5
    return 0


@inlined
def _block_is_foul(s: State) -> bool:
    return s.ply & 1 == s.black and is_foul(s, find_threat(s, s.ply + 1, int64(FIVES)))


@kernel
def find_threat(s: State, side: int, threat: int) -> int:
    """Return the first cell on which a side makes a threat that is a four or better."""
    for row in range(s.height):
        pending = int64(s.fours[side & 1, row])
        while pending:
            cell = row * STRIDE + lowest_bit(pending)
            pending &= pending - 1
            if threats_at(s, side & 1, cell) & threat:
                return cell
    return NO_CELL


@inlined
def direction_between(s: State, one: int, other: int) -> int:
    """Return the direction in which two cells could be in one row of k, or else -1."""
    down, across = row_of(other) - row_of(one), column_of(other) - column_of(one)
    if max(abs(down), abs(across)) >= s.k:
        return -1
    if down == 0:
        return 0
    if across == 0:
        return 1
    if down == across:
        return 2
    return 3 if down == -across else -1


@kernel
def win_by_fours(s: State, plies: int, after: int) -> int:
    """Return the score of a win by continuous fours that starts within `plies`, or else 0.

    The position must not be settled. To be quick, this tries only fours that lead on to another,
    in line with the four played at `after` (NO_CELL at first). EVERY_FOUR lifts both limits.
    """
    side = s.ply & 1
    wanted = FOURS if after == EVERY_FOUR or _may_force_foul(s) else LIVE_FOURS
    if plies <= 0 or s.ply >= MAX_PLY or not threats_of(s, side) & wanted:
        return 0
    key = key_of(s) ^ _FOURS_SALT
    if after == EVERY_FOUR:
        bound, _, depth, _ = probe(s, key)
        if bound and depth >= plies:
            return 0
    for rank in range(_RANKS if after == EVERY_FOUR else 1):
        for row in range(s.height):
            pending = int64(s.fours[side, row])
            while pending and s.nodes < s.node_limit:
                cell = row * STRIDE + lowest_bit(pending)
                pending &= pending - 1
                if _rank(s, cell, wanted, after) != rank or is_foul(s, cell):
                    continue
                play(s, cell)
                score = -settled(s)
                if score == 0 and threats_of(s, side) & FIVES:
                    play(s, find_threat(s, side, int64(FIVES)))
                    score = settled(s)
                    if score == 0:
                        score = win_by_fours(s, plies - 2, after if after == EVERY_FOUR else cell)
                    undo(s)
                undo(s)
                if score > 0:
                    s.killers[s.ply] = cell
                    if after == EVERY_FOUR or plies > s.leaf_fours:  # No leaf would find it again.
                        store(s, key_of(s), int64(AT_LEAST), cell, 0.0, score)
                    return score
    if after == EVERY_FOUR and s.nodes < s.node_limit:
        store(s, key, int64(AT_MOST), int64(NO_CELL), float(plies), int64(0))
    return 0


@inlined
def _rank(s: State, cell: int, wanted: int, after: int) -> int:
    """Return in which round a four is tried, or `_RANKS` if it is not to be tried at all."""
    side = s.ply & 1
    if threats_of(s, side ^ 1) & FIVES:
        return 0 if threats_at(s, side ^ 1, cell) & FIVES else _RANKS
    threats = threats_at(s, side, cell)
    if after == EVERY_FOUR:  # First those in line with the last, and of each kind the live ones.
        is_apart = direction_between(s, int64(s.path[s.ply]), cell) < 0
        return 2 * is_apart + (threats & LIVE_FOURS == 0)
    if threats & wanted and (after == NO_CELL or direction_between(s, after, cell) >= 0):
        return 0
    return _RANKS


@inlined
def _may_force_foul(s: State) -> bool:
    """Tell whether the side to move has a four whose block may be a foul."""
    if ~s.ply & 1 != s.black:
        return False
    for row in range(s.height):
        pending = int64(s.fours[s.black ^ 1, row])
        while pending:
            if combination_at(s, s.black, row * STRIDE + lowest_bit(pending)) >= SUSPECT_THREES:
                return True
            pending &= pending - 1
    return False
