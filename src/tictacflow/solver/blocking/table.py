"""Which positions hold with the attacker to move, in a table that threads share.

A slot is two words: the attacker's cells, and a hash of both players' cells with the verdict in its
low bits. So a slot that two threads write at once matches no position, and needs no lock.
"""

from typing import Annotated

from tictacflow.kernels import Array, inlined, int64

UNKNOWN, HOLDS, BUSY = range(3)  # BUSY: some thread is working on it.

Table = Annotated[Array, "i8"]  # Its length is a power of two.

_VERDICT = 0b11
_MIXER = 0x2545F4914F6CDD1D


@inlined
def recall(table: Table, attacker: int, defender: int) -> int:
    """Return what is known about a position."""
    slot, key = _place(table, attacker, defender)
    is_there = table[slot] == attacker and table[slot + 1] & ~_VERDICT == key
    return int64(table[slot + 1] & _VERDICT) if is_there else UNKNOWN


@inlined
def remember(table: Table, attacker: int, defender: int, verdict: int) -> None:
    """Store a verdict in place of whatever had its slot, though BUSY never replaces HOLDS."""
    slot, key = _place(table, attacker, defender)
    if verdict != BUSY or table[slot + 1] & _VERDICT != HOLDS:
        table[slot], table[slot + 1] = attacker, key | verdict


@inlined
def _place(table: Table, attacker: int, defender: int) -> tuple[int, int]:
    key = _scramble(_scramble(attacker) + defender)
    return key >> 32 << 1 & (len(table) - 1), key & ~_VERDICT


@inlined
def _scramble(word: int) -> int:
    word = (word ^ (word >> 32 & 0xFFFFFFFF)) * _MIXER
    return (word ^ (word >> 32 & 0xFFFFFFFF)) * _MIXER
