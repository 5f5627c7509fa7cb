"""Exact answers under a strict clock, for callers that can do without them."""

from __future__ import annotations

import threading
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from tictacflow._grid import Cell
from tictacflow.position import Position
from tictacflow.rules import Mark, Rules
from tictacflow.solver.effort import Effort, OutOfTimeError, Step
from tictacflow.solver.methods import (
    TINY,
    each_of,
    needs_proof,
    needs_table,
    scorer_for,
    simplified,
)
from tictacflow.solver.solution import Solution, TooBigError
from tictacflow.solver.tables import shelf, size

if TYPE_CHECKING:
    from tictacflow.solver.proofs.prover import Prover

_SECONDS_WORTH_BUILDING = 3.0  # Such a table takes under 20 MB.
_PROOF_BYTES = 1 << 24
_MOST_PROOF_CELLS = 64  # Games on bigger boards end long before every move can be proven.
_SHARE_FOR_TRIAL = 0.2  # If a position takes longer than this, all its moves would take too long.


def prepare(rules: Rules) -> None:
    """Compile, load or build whatever `solve_moves_quickly` will use. A second call is cheap."""
    if needs_table(rules):
        if not shelf.load(rules, Effort()) and _is_cheap(rules):
            with suppress(TooBigError):
                shelf.get(rules, Effort(), cores=1)
    elif len(rules.cells) <= TINY:
        for first in Mark:
            solve_moves_quickly(rules.start(first), 0)
    elif len(rules.cells) <= _MOST_PROOF_CELLS:
        _shared_prover(simplified(rules.start()).rules)


def solve_moves_quickly(position: Position, seconds: float) -> dict[Cell, Solution] | None:
    """Return the proven value of every legal move, or None if that can't be had in time.

    It uses one core, from any thread. Tiny boards are answered however little time is given.
    """
    if position.outcome:
        return {}
    cells = len(position.rules.cells)
    if cells > _MOST_PROOF_CELLS and not needs_table(position.rules):
        return None
    effort = Effort(None if cells <= TINY else max(seconds, 0))
    position = simplified(position)
    with suppress(OutOfTimeError, TooBigError):
        if needs_proof(position.rules):
            return _prove_moves(position, effort)
        if not needs_table(position.rules) or _table_is_at_hand(position.rules, effort):
            return _score_moves(position, effort)
    return None


def _score_moves(position: Position, effort: Effort) -> dict[Cell, Solution]:
    scorer = scorer_for(position.rules, effort, cores=1)

    def in_time(after: Position) -> int:
        effort.check(Step("Scoring the moves"))
        return scorer(after)

    return each_of(position, in_time)


def _table_is_at_hand(rules: Rules, effort: Effort) -> bool:
    """Return whether a table is in memory, has been loaded just now, or is cheap to build."""
    spare = effort.seconds_left / 2  # The estimates are rough.
    if shelf.in_memory(rules) or _is_cheap(rules, spare):
        return True
    return size.seconds_to_load(rules) <= spare and shelf.load(rules, effort) is not None


def _is_cheap(rules: Rules, seconds: float = _SECONDS_WORTH_BUILDING) -> bool:
    return size.seconds_needed(rules) <= min(seconds, _SECONDS_WORTH_BUILDING)


def _prove_moves(position: Position, effort: Effort) -> dict[Cell, Solution] | None:
    from tictacflow.solver.proofs.inquiry import can_prove, prove_moves

    effort.wait_for_compiler(lambda: _shared_prover(position.rules))
    prover, lock = _shared_prover(position.rules)
    if not lock.acquire(timeout=min(max(effort.seconds_left, 0) / 2, threading.TIMEOUT_MAX)):
        return None
    try:
        if not can_prove(position, prover, Effort(max(effort.seconds_left, 0) * _SHARE_FOR_TRIAL)):
            return None
        solutions = prove_moves(position, prover, effort)
    finally:
        lock.release()
    return None if any(one.value == "unknown" for one in solutions.values()) else solutions


@lru_cache(maxsize=3)
def _shared_prover(rules: Rules) -> tuple[Prover, threading.Lock]:
    """Return a prover that lasts from move to move, and the lock that threads take turns by."""
    from tictacflow.solver.proofs import prover

    prover.load_compiled_code()
    return prover.Prover(rules, _PROOF_BYTES, _PROOF_BYTES), threading.Lock()
