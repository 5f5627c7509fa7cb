"""Looks for a forcing win at the root, in turns with the main search.

Such a look may never end, so each gets a share of the nodes that were searched since the last, and
the table lets it go on from about where it was stopped.
"""

from tictacflow.engine.request import Limits, Line
from tictacflow.engine.search import search_fours, search_threats
from tictacflow.engine.setup import CELL_AT
from tictacflow.engine.state import NO_CELL, WIN, State
from tictacflow.engine.threat_search import MOST_BUDGET
from tictacflow.engine.threats import EVERY_FOUR

_FOURS_SHARE = 2  # It is soon done, unless there are so many fours that a win by them is likely.
_LEAST_NODES = 500
_NODES_BEFORE_THREATS = 10_000  # The main search is the quicker at short wins.


class Forcing:
    """How far the searches for wins by fours and by threats have got, in one position."""

    def __init__(self, state: State, limits: Limits) -> None:
        self._state, self._limits = state, limits
        self._has_fours_left = True
        self._budget = 1
        self._nodes_before = 0

    def look(self, score: int) -> Line | None:
        """Return the first move of a win, if one is found. `score` is the main search's so far."""
        s = self._state
        searched = s.nodes - self._nodes_before
        win = None
        if self._has_fours_left:
            self._allow(_FOURS_SHARE * searched)
            win = self._win_by_fours()
            self._has_fours_left = s.nodes >= s.node_limit
        if not win and s.nodes >= _NODES_BEFORE_THREATS and not s.keep:
            self._allow((s.threat_share_ahead if score > 0 else s.threat_share_behind) * searched)
            win = self._win_by_threats()
        self._nodes_before = s.nodes
        return win

    def _allow(self, nodes: float) -> None:
        s = self._state
        s.node_limit = min(s.nodes + int(nodes) + _LEAST_NODES, self._limits.nodes)

    def _win_by_fours(self) -> Line | None:
        """Going to the full depth at once finds a long win far sooner than deepening does."""
        s, best, plies = self._state, None, self._limits.fours
        for after in (NO_CELL, EVERY_FOUR):
            while (score := search_fours(s, plies, after)) > (best.score if best else 0):
                if s.barred[s.killers[0]]:
                    break
                best = Line((CELL_AT[s.killers[0]],), score, 0)
                # A quicker win is 2 plies shorter, and its last four starts up to 4 before the end.
                plies = min(plies - 2, WIN - score - 6)
        return best

    def _win_by_threats(self) -> Line | None:
        s = self._state
        while self._budget <= MOST_BUDGET:
            if score := search_threats(s, self._budget):
                return Line((CELL_AT[s.killers[0]],), score, 0)
            if s.nodes >= s.node_limit:
                break
            self._budget += 1
        return None
