"""What threats prove without a full search. Every score from here is exact or 0, never a guess."""

from tictacflow._compiled import inlined, kernel, lowest_bit, whole
from tictacflow.engine.board import key_of, play, threats_at, threats_of, undo
from tictacflow.engine.patterns import (
    DOUBLE_FOURS,
    DOUBLE_THREES,
    FIVES,
    FOURS,
    LIVE_FOURS,
)
from tictacflow.engine.state import MAX_PLY, NO_CELL, STRIDE, WIN, State
from tictacflow.engine.table import AT_MOST, probe, store

EVERY_FOUR = -1

_FOURS_SALT = 0x5851F42D4C957F2D


@inlined
def settled(s: State) -> int:
    """Return the score of a position that the counts of threats decide, or else 0."""
    ours, theirs = threats_of(s, s.ply), threats_of(s, s.ply + 1)
    if ours & FIVES:
        return WIN - s.ply - 1
    if theirs & FIVES:
        return -WIN + s.ply + 2 if theirs & FIVES > 1 else 0
    if s.keep:  # A longer plan may lose a mark before it is done.
        return 0
    if ours & DOUBLE_FOURS:
        return WIN - s.ply - 3
    if ours & DOUBLE_THREES and not theirs & FOURS:  # One block can't stop two lines.
        return WIN - s.ply - 5
    return 0


@kernel
def find_threat(s: State, side: int, threat: int) -> int:
    """Return the first cell on which a side makes a threat that is a four or better."""
    for row in range(s.height):
        pending = whole(s.fours[side & 1, row])
        while pending:
            cell = row * STRIDE + lowest_bit(pending)
            pending &= pending - 1
            if threats_at(s, side & 1, cell) & threat:
                return cell
    return NO_CELL


@inlined
def direction_between(s: State, one: int, other: int) -> int:
    """Return the direction in which two cells could be in one row of k, or else -1."""
    down, across = (other >> 5) - (one >> 5), (other & 31) - (one & 31)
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
    wanted = FOURS if after == EVERY_FOUR else LIVE_FOURS
    if plies <= 0 or s.ply >= MAX_PLY or not threats_of(s, side) & wanted:
        return 0
    key = key_of(s) ^ _FOURS_SALT
    if after == EVERY_FOUR:
        bound, _, depth, _ = probe(s, key)
        if bound and depth >= plies:
            return 0
    must_block = threats_of(s, side ^ 1) & FIVES
    for row in range(s.height):
        pending = whole(s.fours[side, row])
        while pending and s.nodes < s.node_limit:
            cell = row * STRIDE + lowest_bit(pending)
            pending &= pending - 1
            if must_block:
                if not threats_at(s, side ^ 1, cell) & FIVES:
                    continue
            elif not threats_at(s, side, cell) & wanted or _is_unrelated(s, after, cell):
                continue
            play(s, cell)
            score = -settled(s)
            if score == 0 and threats_of(s, side) & FIVES:
                play(s, find_threat(s, side, whole(FIVES)))
                score = settled(s)
                if score == 0:
                    score = win_by_fours(s, plies - 2, after if after == EVERY_FOUR else cell)
                undo(s)
            undo(s)
            if score > 0:
                s.killers[s.ply] = cell
                return score
    if after == EVERY_FOUR and s.nodes < s.node_limit:
        store(s, key, whole(AT_MOST), whole(NO_CELL), float(plies), whole(0))
    return 0


@inlined
def _is_unrelated(s: State, after: int, cell: int) -> bool:
    return after != EVERY_FOUR and after != NO_CELL and direction_between(s, after, cell) < 0
