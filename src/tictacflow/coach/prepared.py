"""The first three stones of swap2, as `tuning/swap2.py` chose them.

A search in the time of one move can take a lost position for a level one, and the opponent has the
choice of sides. These are level by a search of five million positions.
"""

import random

from tictacflow.core import Cell, Rules
from tictacflow.core.geometry import numbers, symmetries
from tictacflow.records.moves import split_moves

_STONES = {
    "gomoku": """
        h2g5g4     f6e6b7     b2d2e3     f6e3c2     o11o7o12   n11m8n12   d3e2d2     n7i7k5
        h15l15f15  l2o1o6     g14e12g10  e5f2a3     b8a10b13   b4a2a5     j12k10i14  b8d9f10
        i1j1f2     b3b5c6     o10o9n8    l14k14l13  b15f14e11  a8b4c7     n4n3n5     m9m11j14
    """,
    "standard": """
        b10b7c5    n11i11n10  o3m2m7     c1a2g2     m4l5m6     d14b11d13  h14g13g14  e3d3e2
        m2o6n4     h13e14f15  i13h13h14  m15m13j13  m2m7k3     b4a2a5     j3n4o7     g2d6e5
        a6g1b5     d13c12c13  c7f4e3     a10b14c12  b15f14e11  e12d11b10  n4n3n5     e5f6h2
    """,
}


def prepared_stones(rules: Rules, dice: random.Random) -> tuple[Cell, ...]:
    """Return one of a game's sets, turned or reflected at random, or no stones if it has none."""
    if rules.name not in _STONES:
        return ()
    stones = map(Cell, split_moves(dice.choice(_STONES[rules.name].split())))
    image = dice.choice(symmetries(rules))
    return tuple(rules.cells[image[number]] for number in numbers(rules, stones))
