"""Puts questions to the compiled search, and keeps its memory and its clock."""

from dataclasses import dataclass
from functools import cache, lru_cache
from math import inf
from typing import Any

import numpy as np

from tictacflow._compiled import interruptibly
from tictacflow._grid import Cell
from tictacflow.position import Position
from tictacflow.rules import Mark, Rules
from tictacflow.solver.effort import Effort, Step
from tictacflow.solver.geometry import numbers, rays, symmetries
from tictacflow.solver.proofs.lines import (
    ATTACKER,
    DEFENDER,
    NEED_SHIFT,
    NOBODY,
    NODE,
    PASS,
    RAY_SHIFT,
    SEARCH,
    UNLIMITED,
)
from tictacflow.solver.proofs.memory import ENTRY
from tictacflow.solver.proofs.search import ROOT, advance

_WORK_PER_PAUSE = 25_000  # About half a millisecond.


@dataclass(frozen=True, slots=True)
class Answer:
    """Whether the attacker can force a win.

    If the player to move succeeds, `move` is how, or None where any move will do.
    """

    wins: bool
    move: Cell | None


class Prover:
    """Answers questions about one game, in one thread, remembering what it has proven.

    Its memory starts at `first_bytes`, a power of two, and doubles as far as `most_bytes`.
    """

    def __init__(self, rules: Rules, first_bytes: int, most_bytes: int) -> None:
        self.rules = rules
        self._most_bytes = most_bytes
        # Filled now, so that the system doesn't hand over the pages while a clock runs.
        self._memory = np.full(first_bytes, 0, np.uint8).view(ENTRY)
        self._path = np.zeros(len(rules.cells) + ROOT + 2, NODE)
        self._search = _search_of(rules)

    @property
    def nodes(self) -> int:
        """How many positions have been looked at."""
        return int(self._search["nodes"])

    @property
    def work(self) -> int:
        """How much has been done, in steps of some 20 ns. Unlike time, it repeats."""
        return int(self._search["work"])

    def can_win(
        self,
        position: Position,
        attacker: Mark,
        effort: Effort,
        within: int = UNLIMITED,
        work: float = inf,
    ) -> Answer | None:
        """Find whether `attacker` wins `within` so many moves. Past this much `work`, give None."""
        self._set_up(position, attacker, within)
        while work > 0:
            effort.check(Step(f"Searching for a proof: {self.nodes:,} positions"))
            self._grow()
            winner = advance(self._search, self._path, self._memory, _WORK_PER_PAUSE)
            if winner != NOBODY:
                best = self._path[ROOT]["best"]
                move = None if best == PASS else self.rules.cells[best]
                return Answer(winner == ATTACKER, move)
            work -= _WORK_PER_PAUSE
        return None

    def _set_up(self, position: Position, attacker: Mark, within: int) -> None:
        owners = np.full(len(self.rules.cells), NOBODY)
        owners[numbers(self.rules, position.marks(attacker))] = ATTACKER
        owners[numbers(self.rules, position.marks(attacker.other))] = DEFENDER
        cells, parts, ray_bits = _lines_of(self.rules)
        on_line = owners[cells]
        lines = ray_bits + (parts * (on_line == NOBODY)).sum(axis=1)

        given = self._path[0]
        for player in (ATTACKER, DEFENDER):
            live = lines[(on_line != 1 - player).all(axis=1)]
            given["line_count"][player] = len(live)
            given["lines"][player, : len(live)] = live
        images = self._search["image"][: len(symmetries(self.rules)), : len(owners)]
        unchanged = (owners[images] == owners).all(axis=1)
        given["symmetries"] = np.packbits(unchanged, bitorder="little")[0]
        given["turn"] = DEFENDER if position.turn is attacker else ATTACKER
        given["allowance"], given["limit"] = within, inf
        given["move_count"], given["moves"][0], given["move_cost"][0] = 1, PASS, 1
        self._search["depth"] = 0

    def _grow(self) -> None:
        if self.nodes > len(self._memory) / 2 and 2 * self._memory.nbytes <= self._most_bytes:
            self._memory = np.tile(self._memory.view(np.uint8), 2).view(ENTRY)


@cache
def load_compiled_code() -> None:
    """Compile the search, or load it from disk, by solving the smallest of games."""
    rules = Rules(2, 1, 2)
    prover = Prover(rules, 1 << 10, 1 << 10)
    interruptibly(lambda: prover.can_win(rules.start(), Mark.X, Effort()), stop=lambda: None)


def _search_of(rules: Rules) -> Any:
    search = np.zeros(1, SEARCH)[0]
    cells = search["cells"] = len(rules.cells)
    for number, ray in enumerate(rays(rules)):
        search["cell_at"][number, : len(ray)] = ray
        search["place_of"][ray, number] = 1 << np.arange(len(ray))
    images = np.array(symmetries(rules))
    search["image"][: len(images), :cells] = images
    search["fixed_by"][:cells] = np.packbits(images == images[0], axis=0, bitorder="little")[0]
    search["fixed_by"][PASS] = 0xFF
    return search


@lru_cache(maxsize=8)
def _lines_of(rules: Rules) -> tuple[Any, Any, Any]:
    """Return each line's cells, what each cell adds to the line's word if empty, and the rest."""
    starts = [
        (number, ray, start)
        for number, ray in enumerate(rays(rules))
        for start in range(len(ray) - rules.k + 1)
    ]
    cells = np.array([ray[start : start + rules.k] for _, ray, start in starts])
    places = np.array([start for _, _, start in starts])[:, None] + np.arange(rules.k)
    ray_bits = np.array([number for number, _, _ in starts]) << RAY_SHIFT
    return cells, (1 << places) + (1 << NEED_SHIFT), ray_bits
