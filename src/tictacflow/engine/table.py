"""The transposition table: what earlier visits to a position found.

A slot is a key and a packed entry. From the low bits up, an entry holds
bound (2 bits), move (10), depth in quarter plies (10), score (16) and generation (the rest).
"""

from tictacflow._compiled import inlined, whole
from tictacflow.engine.machine import fetch_ahead
from tictacflow.engine.state import INFINITY, NO_CELL, PROVEN, TABLE_SIZE, State

AT_LEAST, AT_MOST, EXACT = 1, 2, 3


@inlined
def prefetch(s: State, key: int) -> None:
    """Announce a `probe`, which would otherwise wait for memory."""
    fetch_ahead(s.table[key >> 32 & (TABLE_SIZE - 1)])


@inlined
def probe(s: State, key: int) -> tuple[int, int, float, int]:
    """Return a position's bound, move, depth and score. The bound is 0 if it isn't known."""
    slot = key >> 32 & (TABLE_SIZE - 1)
    entry = s.table[slot, 1]
    if s.table[slot, 0] != key or entry >> 38 < s.oldest_generation:
        entry = NO_CELL << 2
    score = _moved((entry >> 22 & 0xFFFF) - INFINITY, -s.ply)
    return entry & 3, entry >> 2 & 1023, (entry >> 12 & 1023) / 4, score


@inlined
def store(s: State, key: int, bound: int, move: int, depth: float, score: int) -> None:
    """Remember a result, unless this search has a much deeper one in the same slot."""
    slot = key >> 32 & (TABLE_SIZE - 1)
    quarters = min(whole(depth * 4 + 0.5), 1023)
    held = s.table[slot, 1]
    is_deeper = held >> 38 == s.generation and held >> 12 & 1023 > quarters + 12
    if is_deeper and abs(score) < PROVEN:
        return
    packed_score = _moved(score, s.ply) + INFINITY
    s.table[slot, 0] = key
    s.table[slot, 1] = s.generation << 38 | packed_score << 22 | quarters << 12 | move << 2 | bound


@inlined
def _moved(score: int, plies: int) -> int:
    """Count a proven score from `plies` further on: the table's are from their own position."""
    if score >= PROVEN:
        return score + plies
    return score - plies if score <= -PROVEN else score
