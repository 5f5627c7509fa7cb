"""Puts questions to the compiled search, and keeps its memory and its clock."""

import ctypes
from math import inf

from tictacflow.core import Cell, Mark, Position, Rules
from tictacflow.core.geometry import numbers, rays
from tictacflow.kernels import allocate, allocate_array, fill, size_of
from tictacflow.solver.dfpn.lines import ATTACKER, DEFENDER, NOBODY, PASS, UNLIMITED, Node, Search
from tictacflow.solver.dfpn.memory import Entry
from tictacflow.solver.dfpn.search import ROOT, advance, begin, find_pairs
from tictacflow.solver.free_memory import has_room
from tictacflow.solver.solution import Answer
from tictacflow.solver.symmetry import MAX_SYMMETRIES, describe_symmetries, symmetries_kept
from tictacflow.support.deadline import Deadline, Step

_FIRST_BYTES, _MOST_BYTES = 1 << 20, 1 << 30
_WORK_PER_PAUSE = 25_000  # About half a millisecond.


class Prover:
    """Answers questions about one game, in one thread, remembering what it has proven.

    Its memory starts at `first_bytes`, a power of two, and doubles as far as `most_bytes`.
    """

    def __init__(
        self, rules: Rules, first_bytes: int = _FIRST_BYTES, most_bytes: int = _MOST_BYTES
    ) -> None:
        self.rules = rules
        self._most_bytes = most_bytes
        self._memory = allocate_array(Entry, first_bytes // size_of(Entry))
        fill(self._memory, 0)  # Now, so that the system doesn't hand over pages while a clock runs.
        self.path = allocate_array(Node, len(rules.cells) + ROOT + 2)
        self.search = _search_of(rules)
        self.set_up(rules.start(), Mark.X)  # Loads the machine code.

    @property
    def nodes(self) -> int:
        """How many positions have been looked at."""
        return self.search.nodes

    @property
    def work(self) -> int:
        """How much has been done, in steps of some 20 ns. Unlike time, it repeats."""
        return self.search.work

    def can_win(
        self,
        position: Position,
        attacker: Mark,
        deadline: Deadline,
        within: int = UNLIMITED,
        work: float = inf,
    ) -> Answer | None:
        """Find whether `attacker` wins `within` so many moves. Past this much `work`, give None."""
        self.set_up(position, attacker, within)
        while work > 0:
            deadline.check(Step(f"Searching for a proof: {self.nodes:,} positions"))
            self._grow()
            winner = advance(self.search, self.path, self._memory, _WORK_PER_PAUSE)
            if winner != NOBODY:
                best = self.path[ROOT].best
                move = None if best == PASS else self.rules.cells[best]
                return Answer(winner == ATTACKER, move)
            work -= _WORK_PER_PAUSE
        return None

    def pairing(self, position: Position, attacker: Mark) -> tuple[tuple[Cell, Cell], ...] | None:
        """Return pairs that, with weights, stop all of `attacker`'s lines, if any are found."""
        self.set_up(position, attacker)
        if not find_pairs(self.search, self.path[0], self.path[ROOT]):
            return None
        cells, pairs = self.rules.cells, self.search.pairs[: self.search.pair_count]
        return tuple(sorted((cells[one], cells[two]) for one, two in pairs))

    def set_up(self, position: Position, attacker: Mark, within: int = UNLIMITED) -> None:
        """Put a position at the start of the path."""
        fill(self.search.owner, NOBODY)
        for player, mark in ((ATTACKER, attacker), (DEFENDER, attacker.other)):
            for cell in numbers(self.rules, position.marks(mark)):
                self.search.owner[cell] = player
        given = self.path[0]
        given.symmetries = symmetries_kept(position)
        given.turn = DEFENDER if position.turn is attacker else ATTACKER
        given.allowance = within
        begin(self.search, given)

    def _grow(self) -> None:
        old, size = self._memory, size_of(self._memory)
        if self.nodes <= len(old) / 2 or 2 * size > self._most_bytes:
            return
        if not has_room(3 * size):
            self._most_bytes = size
            return
        self._memory = allocate_array(Entry, 2 * len(old))
        for start in (0, size):
            ctypes.memmove(ctypes.byref(self._memory, start), old, size)


def _search_of(rules: Rules) -> Search:
    if rules.style or rules.variant:
        raise ValueError(f"in {rules} a spare mark can hurt, so the shortcuts don't hold")
    search = allocate(Search)
    search.cells, search.k = len(rules.cells), rules.k
    for number, ray in enumerate(rays(rules)):
        search.ray_length[number] = len(ray)
        search.cell_at[number][: len(ray)] = ray
        for place, cell in enumerate(ray):
            search.place_of[cell][number] = 1 << place
    describe_symmetries(rules, search.image, search.fixed_by)
    search.fixed_by[PASS] = (1 << MAX_SYMMETRIES) - 1
    return search
