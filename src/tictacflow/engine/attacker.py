"""Finds the winning move in each of very many positions of one game, for a proof.

The game is one in which marks stay and any line wins, so it doesn't matter which mark is whose.
Sets of cells are bits, counted row by row, and a move is one bit.
"""

from tictacflow.core import Rules
from tictacflow.core.geometry import members
from tictacflow.engine.request import Limits, Request
from tictacflow.engine.search import forcing_move
from tictacflow.engine.searcher import Searcher
from tictacflow.engine.setup import INDEX_OF
from tictacflow.engine.table import Table

_TABLE_BYTES = 128 << 20


class Attacker:
    """Keeps its table between questions, so it follows up a win that it has found at once."""

    def __init__(self, rules: Rules) -> None:
        self._searcher = Searcher()
        self._searcher.table = Table(_TABLE_BYTES)
        self._searcher.set_up(Request(rules.start(), Limits(noise=0)))
        self._indexes = [INDEX_OF[cell] for cell in rules.cells]
        self._bits = {index: 1 << number for number, index in enumerate(self._indexes)}

    def winning_move(self, own: int, other: int, nodes: int) -> int:
        """Return a move that wins by continuous threats, or 0 if so many nodes find none."""
        s = self._searcher.state
        for side, stones in enumerate((own, other)):
            cells = [self._indexes[number] for number in members(stones)]
            s.played[side][: len(cells)], s.played_count[side] = cells, len(cells)
        s.node_limit = s.nodes + nodes
        move = forcing_move(s)
        self._searcher.must_stop.reraise()
        return self._bits.get(move, 0)
