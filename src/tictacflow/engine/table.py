"""The transposition table: what earlier visits to a position found.

A slot is two words: an entry, and its key with the entry XORed in. So if two threads write a slot
at once, it matches no key, and the table needs no lock. From the low bits up, an entry holds a
bound, a move, a depth in quarter plies, a score and a generation.
"""

from tictacflow.engine.state import CELL_BITS, INFINITY, NO_CELL, PROVEN, State
from tictacflow.kernels import allocate_array, inlined, int64, prefetch_word, words_at

AT_LEAST, AT_MOST, EXACT = 1, 2, 3
DEFAULT_BYTES = 16 << 20

_BOUND_BITS, _DEPTH_BITS, _SCORE_BITS, _GENERATION_BITS = 2, 10, 16, 24
_MOVE_AT = _BOUND_BITS
_DEPTH_AT = _MOVE_AT + CELL_BITS
_SCORE_AT = _DEPTH_AT + _DEPTH_BITS
_GENERATION_AT = _SCORE_AT + _SCORE_BITS
_QUARTERS = 4
_MUCH_DEEPER = 3 * _QUARTERS
_SLOT_BYTES = 16


class Table:
    """The memory of a table, of a power of two bytes, and a count of the searches that used it."""

    def __init__(self, size: int = DEFAULT_BYTES) -> None:
        self.size, self.slots = size, size // _SLOT_BYTES
        self.words = allocate_array("i8", 2 * self.slots)
        self.generation = 0

    def age(self) -> None:
        """Begin a new search, whose entries may replace any older ones."""
        self.generation = self.generation % ((1 << _GENERATION_BITS) - 1) + 1


@inlined
def prefetch(s: State, key: int) -> None:
    """Announce a `probe`, which would otherwise wait for memory."""
    prefetch_word(s.table, _slot(s, key))


@inlined
def probe(s: State, key: int) -> tuple[int, int, float, int]:
    """Return a position's bound, move, depth and score. The bound is 0 if it isn't known."""
    words, slot = words_at(s.table), _slot(s, key)
    entry = words[slot]
    if words[slot + 1] ^ entry != key or entry >> _GENERATION_AT < s.oldest_generation:
        entry = NO_CELL << _MOVE_AT
    score = _moved(_field(entry, _SCORE_AT, _SCORE_BITS) - INFINITY, -s.ply)
    depth = _field(entry, _DEPTH_AT, _DEPTH_BITS) / _QUARTERS
    return _field(entry, 0, _BOUND_BITS), _field(entry, _MOVE_AT, CELL_BITS), depth, score


@inlined
def store(s: State, key: int, bound: int, move: int, depth: float, score: int) -> None:
    """Remember a result, unless this search has a much deeper one in the same slot."""
    words, slot = words_at(s.table), _slot(s, key)
    quarters = min(int64(depth * _QUARTERS + 0.5), (1 << _DEPTH_BITS) - 1)
    held = words[slot]
    is_deeper = _field(held, _DEPTH_AT, _DEPTH_BITS) > quarters + _MUCH_DEEPER
    if is_deeper and held >> _GENERATION_AT == s.generation and abs(score) < PROVEN:
        return
    entry = s.generation << _GENERATION_AT | (_moved(score, s.ply) + INFINITY) << _SCORE_AT
    entry |= quarters << _DEPTH_AT | move << _MOVE_AT | bound
    words[slot], words[slot + 1] = entry, key ^ entry


@inlined
def _slot(s: State, key: int) -> int:
    return 2 * (key >> 32 & s.slot_mask)  # A key's high bits are the better mixed.


@inlined
def _field(entry: int, at: int, bits: int) -> int:
    return entry >> at & ((1 << bits) - 1)


@inlined
def _moved(score: int, plies: int) -> int:
    """Count a proven score from `plies` further on: the table's are from their own position."""
    if score >= PROVEN:
        return score + plies
    return score - plies if score <= -PROVEN else score
