"""Exact answers under a strict clock, for callers that can do without them."""

from __future__ import annotations

import threading
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from tictacflow._grid import Cell
from tictacflow.position import Position
from tictacflow.rules import Mark, Rules
from tictacflow.solver.effort import Effort, OutOfTimeError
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


def prepare(rules: Rules) -> None:
    """Compile, load or build whatever `solve_moves_quickly` will use for these rules."""
    if len(rules.cells) <= TINY:
        for first in Mark:
            solve_moves_quickly(rules.start(first), 0)
    elif needs_table(rules):
        if not shelf.load(rules, Effort()) and _is_cheap(rules):
            with suppress(TooBigError):
                shelf.get(rules, Effort(), cores=1)
    elif len(rules.cells) <= _MOST_PROOF_CELLS:
        _shared_prover(simplified(rules.start()).rules)


def solve_moves_quickly(position: Position, seconds: float) -> dict[Cell, Solution] | None:
    """Return the proven value of every legal move, or None if that can't be had in time.

    It uses one core, from any thread. Tiny boards are answered however little time is given.
    """
    if position.outcome:
        return {}
    effort = Effort(None if len(position.rules.cells) <= TINY else max(seconds, 0))
    position = simplified(position)
    rules = position.rules
    if needs_proof(rules):
        return _prove_moves(position, effort)
    with suppress(OutOfTimeError, TooBigError):
        if not needs_table(rules) or _table_is_at_hand(rules, effort):
            return each_of(position, scorer_for(rules, effort, cores=1))
    return None


def _table_is_at_hand(rules: Rules, effort: Effort) -> bool:
    """Return whether a table is in memory, has been loaded just now, or is cheap to build."""
    spare = effort.seconds_left / 2  # The estimates are rough.
    if shelf.in_memory(rules) or _is_cheap(rules, spare):
        return True
    return size.seconds_to_load(rules) <= spare and shelf.load(rules, effort) is not None


def _is_cheap(rules: Rules, seconds: float = _SECONDS_WORTH_BUILDING) -> bool:
    return size.seconds_needed(rules) <= min(seconds, _SECONDS_WORTH_BUILDING)


def _prove_moves(position: Position, effort: Effort) -> dict[Cell, Solution] | None:
    rules = position.rules
    if len(rules.cells) > _MOST_PROOF_CELLS or not _has_fair_chance(position, effort.seconds_left):
        return None
    from tictacflow.solver.proofs.inquiry import prove_moves

    effort.wait_for_compiler(lambda: _shared_prover(rules))
    prover, lock = _shared_prover(rules)
    if not lock.acquire(timeout=min(max(effort.seconds_left, 0), threading.TIMEOUT_MAX)):
        return None
    try:
        solutions = prove_moves(position, prover, effort)
    finally:
        lock.release()
    return None if any(one.value == "unknown" for one in solutions.values()) else solutions


def _has_fair_chance(position: Position, seconds: float) -> bool:
    return len(position.legal_moves) <= 30


@lru_cache(maxsize=3)
def _shared_prover(rules: Rules) -> tuple[Prover, threading.Lock]:
    """Return a prover that lasts from move to move, and the lock that threads take turns by."""
    from tictacflow.solver.proofs import inquiry, prover  # noqa: F401  Loaded before a clock runs.

    prover.load_compiled_code()
    return prover.Prover(rules, _PROOF_BYTES, _PROOF_BYTES), threading.Lock()
