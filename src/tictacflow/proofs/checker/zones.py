"""How many more stones the opponent could have, and where, without spoiling a forced win.

An *area* is a cell, or a place for a line. A *zone* has a level for each count from 0 to k, which
holds the areas in which so many more of the opponent's stones would be too many. An area that holds
a stone of the player's is safe, whatever the zone says. Sets of cells, and zones, are bits.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from tictacflow.core import Rules
from tictacflow.proofs.checker.boards import Grid


class Win(NamedTuple):
    """With the opponent to move, the player wins every position that is no worse than this one.

    That is any with all of `own`, in which the opponent's stones beyond `other` keep to the zone.
    """

    own: int
    other: int
    zone: int


class Zones(Grid):
    """The arithmetic of zones on one board."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.areas = [*self.bit.values(), *self.lines]
        self.all_cells = sum(self.bit.values())
        self.level = (1 << len(self.areas)) - 1  # All of level 0.
        self._every_level = sum(1 << count * len(self.areas) for count in range(rules.k + 1))
        self._areas_at = {
            cell: sum(1 << place for place, area in enumerate(self.areas) if area & cell)
            * self._every_level
            for cell in (*self.bit.values(), 0)
        }
        self.areas_of = Unions(self._areas_at[cell] for cell in self.bit.values())
        self.lines_through = {
            cell: [line for line in self.lines if line & cell] for cell in self.bit.values()
        }
        # A complete line wins, unless the opponent has had one first.
        self.complete = Win(0, 0, self.level - self.all_cells << rules.k * len(self.areas))

    def before_reply(self, win: Win, safe: int, other: int, reply: int) -> int:
        """Return the zone of a position in which `reply` leads to `win`.

        `safe` is the `areas_of` the player's stones, which with the reply include those of `win`.
        """
        zone, extra = win.zone & ~(safe | self._areas_at[reply]), other & ~win.other
        while extra:
            stone = extra & -extra
            zone |= zone >> len(self.areas) & self._areas_at[stone]
            extra -= stone
        return zone | reply * (self._every_level - 1)  # The reply's cell must stay free.

    def before_move(self, zone: int, moves: int) -> int:
        """Return the zone before the opponent plays on any one of some cells."""
        return zone | zone >> len(self.areas) & (self._areas_at.get(moves) or self.areas_of(moves))

    def exact(self) -> int:
        """Return the zone that allows no more stones at all."""
        return self.all_cells * (self._every_level - 1)


class Unions:
    """Joins the sets that some bits stand for, a byte at a time."""

    def __init__(self, sets: Iterable[int]) -> None:
        self._tables: list[list[int]] = []
        for place, each in enumerate(sets):
            if place % 8 == 0:
                self._tables.append([0])
            self._tables[-1] += [union | each for union in self._tables[-1]]

    def __call__(self, bits: int) -> int:
        union, in_bytes = 0, bits.to_bytes(len(self._tables), "little")
        for table, byte in zip(self._tables, in_bytes, strict=True):
            if byte:
                union |= table[byte]
        return union


zones_of = cache(Zones)
