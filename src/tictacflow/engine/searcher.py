"""Drives the compiled search from Python: sets a position up, and deepens step by step."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import takewhile
from typing import cast

from tictacflow._grid import Cell
from tictacflow.engine import weights
from tictacflow.engine.patterns import FIVES
from tictacflow.engine.search import begin, search_fours, search_root
from tictacflow.engine.state import (
    INFINITY,
    MAX_ESTIMATE,
    NO_CELL,
    PROVEN,
    STRIDE,
    WIN,
    Array,
    Fields,
    Holder,
    State,
    new_holder,
)
from tictacflow.engine.threats import EVERY_FOUR
from tictacflow.position import Position
from tictacflow.rules import Rules

_AGE_FACTOR = 0x1E3779B97F4A7C15
_ASPIRATION = 40
_THOROUGH_PLIES = 17  # The last of nine fours starts by then, and a double four wins at ply 21.


@dataclass(frozen=True, slots=True)
class Sight:
    """How far, and how clearly, a search sees."""

    depth: int = 60
    nodes: int = 1 << 62
    fours: int = 24  # Plies of continuous fours, beyond the depth.
    noise: int = 2  # Even this little is enough to make games differ.
    remembers: bool = True  # Without the help of earlier searches, a seed repeats the result.


@dataclass(frozen=True, slots=True)
class Line:
    """The best play found, and its score for the player to move."""

    moves: tuple[Cell, ...]
    score: int
    depth: int

    @property
    def plies(self) -> int | None:
        """The plies to the end, if a win or a loss is proven."""
        return WIN - abs(self.score) if abs(self.score) >= PROVEN else None


class Searcher:
    """A state, and the table that it keeps between searches. For one thread at a time."""

    def __init__(self, learnt: dict[str, Array] | None = None) -> None:
        holder = new_holder()
        self.holder = cast("Holder", holder)
        self.state = cast("State", Fields(holder))
        weights.teach(self.state, learnt or weights.shipped())
        self.stopped = False

    def stop(self) -> None:
        """Make any search return at once, until `stopped` is cleared. Any thread may call this."""
        self.stopped = True
        self.state.node_limit = 0

    def load(self) -> None:
        """Compile the search, or load it from the cache."""
        self.set_up(Rules.parse("gomoku").start())
        self.state.node_limit = 0
        search_root(self.holder, 1.0, -INFINITY, INFINITY)
        search_fours(self.holder, 1, EVERY_FOUR)

    def set_up(self, position: Position) -> list[Cell]:
        """Put an unfinished position on the board. Return its likely moves, the likeliest first."""
        s = self.state
        self._adopt(position.rules)
        for side, mark in enumerate((position.turn, position.turn.other)):
            cells = [index_of(cell) for cell in position.marks(mark)]
            s.played[side, : len(cells)] = cells
            s.played_count[side] = len(cells)
        s.history[:] = s.barred[:] = 0
        s.nodes = 0
        s.killers[:] = NO_CELL
        listed = s.moves[0, : begin(self.holder)].tolist()
        return [_CELL_AT[entry & 1023] for entry in sorted(listed, reverse=True)]

    def search(
        self,
        position: Position,
        sight: Sight,
        seed: int = 0,
        among: Collection[Cell] = (),
        hurry: bool = False,
    ) -> Line:
        """Find the best move, `among` some if given. With `hurry`, a forced move ends it early."""
        s = self.state
        likely = self.set_up(position)
        if s.threat_counts[0, 0] & FIVES:
            return Line((likely[0],), WIN - 1, 1)
        s.salt = hash((s.width, s.height, s.k, s.keep, s.oldest_counts, s.oldest_is_free, seed))
        s.noise, s.leaf_fours = sight.noise, sight.fours
        s.generation = s.generation % 0xFFFFFF + 1
        s.oldest_generation = 0 if sight.remembers else s.generation
        s.barred[:] = bool(among)
        s.barred[[index_of(cell) for cell in among]] = False

        allowed = [cell for cell in likely if cell in among] + list(among) if among else likely
        depth = min(sight.depth, 2) if hurry and len(set(allowed)) == 1 else sight.depth
        return self._deepen(Line((allowed[0],), 0, 0), depth, sight)

    def win_by_fours(self, plies: int, nodes: int) -> Line | None:
        """Look for a win by continuous fours, and then shorter ones, up to a count of nodes."""
        s = self.state
        self._allow(nodes)
        best = None
        # Going to the full depth at once finds a long win far sooner than deepening does.
        for after, limit in ((NO_CELL, plies), (EVERY_FOUR, min(plies, _THOROUGH_PLIES))):
            while (score := search_fours(self.holder, limit, after)) > (best.score if best else 0):
                if s.barred[s.killers[0]]:
                    break
                best = Line((_CELL_AT[s.killers[0]],), score, 0)
                limit = min(limit - 2, WIN - score - 6)
        return best

    def _adopt(self, rules: Rules) -> None:
        s = self.state
        if s.k != rules.k:
            s.memo[:] = 0
        s.width, s.height, s.k, s.keep = rules.width, rules.height, rules.k, rules.marks or 0
        s.oldest_counts = rules.style in (None, "flow")
        s.oldest_is_free = rules.style == "reuse"
        s.age_factor = factor = _AGE_FACTOR if rules.style else 1
        s.oldest_factor = (pow(factor, rules.marks or 0, 2**64) + 2**63) % 2**64 - 2**63

    def _allow(self, nodes: int) -> None:
        self.state.node_limit = nodes
        if self.stopped:  # Checked afterwards, so that a stop in between isn't overwritten.
            self.state.node_limit = 0

    def _deepen(self, best: Line, max_depth: int, sight: Sight) -> Line:
        s = self.state
        has_fours_left = True
        for depth in range(1, max_depth + 1):
            # Trying every four can take very long, so it gets a growing share of the nodes.
            if has_fours_left and best.score < PROVEN:
                share = min(s.nodes + s.nodes // 4 + 500, sight.nodes)
                best = self.win_by_fours(sight.fours, share) or best
                has_fours_left = s.nodes >= share
            self._allow(sight.nodes)
            line = self._aspire(depth, best)
            if line and (best.score < PROVEN or line.score >= best.score):
                best = line
            if s.nodes >= s.node_limit or (best.plies and depth > best.plies):
                break
        return best

    def _aspire(self, depth: int, previous: Line) -> Line | None:
        """Search in a narrow window around the last score, widening it until the score fits."""
        s = self.state
        s.variation[0, 0] = NO_CELL
        margin = _ASPIRATION
        alpha, beta = previous.score - margin, previous.score + margin
        if depth < 4 or previous.plies:
            alpha, beta = -INFINITY, INFINITY
        while True:
            score = search_root(self.holder, float(depth), alpha, beta)
            is_cut_short = s.nodes >= s.node_limit
            if is_cut_short or alpha < score < beta:
                break
            margin *= 3
            if abs(score) >= PROVEN or margin > MAX_ESTIMATE:
                alpha, beta = -INFINITY, INFINITY
            elif score <= alpha:
                alpha = score - margin
            else:
                beta = score + margin
        # A search that was cut short may have found a better move, but can't have proven a loss.
        if s.variation[0, 0] == NO_CELL or (is_cut_short and s.root_score <= -PROVEN):
            return None
        cells = takewhile(lambda cell: cell != NO_CELL, s.variation[0].tolist())
        return Line(tuple(_CELL_AT[cell] for cell in cells), int(s.root_score), depth)


def index_of(cell: Cell) -> int:
    """Return a cell's number on the compiled board."""
    return _INDEX_OF[cell]


_INDEX_OF = {cell: cell.row * STRIDE + cell.column for cell in Rules(26, 26, 5).cells}
_CELL_AT = {index: cell for cell, index in _INDEX_OF.items()}
