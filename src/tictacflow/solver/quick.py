"""Exact answers under a strict clock, for callers that can do without them."""

import threading
from contextlib import suppress
from functools import lru_cache

from tictacflow.core import Cell, Mark, Position, Rules
from tictacflow.solver.dfpn.prover import Prover
from tictacflow.solver.dfpn.values import can_prove, prove_moves
from tictacflow.solver.exhaustive import minimax_with_passes
from tictacflow.solver.history import NO_HISTORY, History, avoiding_repetition, within_limit
from tictacflow.solver.methods import (
    TINY,
    each_of,
    needs_proof,
    needs_table,
    scorer_for,
    simplified,
)
from tictacflow.solver.retrograde import size, store
from tictacflow.solver.solution import Solution, TooBigError
from tictacflow.support.deadline import Deadline, OutOfTimeError, Step, Stop

_SECONDS_WORTH_BUILDING = 3.0  # Such a table takes under 20 MB.
_PROOF_BYTES = 1 << 24
_MOST_PROOF_CELLS = 64  # Games on bigger boards end long before every move can be proven.
_SHARE_FOR_TRIAL = 0.2  # If a position takes longer than this, all its moves would take too long.


def prepare(rules: Rules) -> None:
    """Load or build whatever `solve_moves_quickly` will use. A second call is cheap."""
    if needs_table(rules):
        if not store.load(rules, Deadline()) and _is_cheap(rules):
            with suppress(TooBigError):
                store.get(rules, Deadline(), cores=1)
    elif len(rules.cells) <= TINY:
        for first in Mark:
            solve_moves_quickly(rules.start(first), 0)
    elif len(rules.cells) <= _MOST_PROOF_CELLS:
        plain = simplified(rules.start()).rules
        if needs_proof(plain):
            _shared_prover(plain)


def solve_moves_quickly(
    position: Position, seconds: float, stop: Stop | None = None, history: History = NO_HISTORY
) -> dict[Cell, Solution] | None:
    """Return the proven value of every legal move, or None if that can't be had in time.

    It uses one core, from any thread. Tiny boards are answered however little time is given.
    """
    if position.outcome:
        return {}
    is_tiny = len(position.rules.cells) <= TINY
    deadline = Deadline() if is_tiny else Deadline.after(max(seconds, 0), stop)
    with suppress(OutOfTimeError, TooBigError):
        solutions = _solve_moves(simplified(position), history, deadline)
        return solutions and within_limit(position, solutions, history.moves_left)
    return None


def _solve_moves(
    position: Position, history: History, deadline: Deadline
) -> dict[Cell, Solution] | None:
    rules = position.rules
    if needs_proof(rules):
        return _prove_moves(position, deadline) if len(rules.cells) <= _MOST_PROOF_CELLS else None
    if needs_table(rules):
        is_in_reach = _table_is_at_hand(rules, deadline)
    else:
        is_in_reach = len(position.legal_moves) <= TINY
    if not is_in_reach:
        return None
    if rules.variant:  # Only there can a move do harm, so that a pass is worth making.
        scorer = minimax_with_passes(lambda: deadline.check(Step("Playing out every move")))
    else:
        scorer = scorer_for(position, deadline, cores=1)

    def in_time(after: Position) -> int:
        deadline.check(Step("Scoring the moves"))
        return scorer(after)

    return each_of(position, avoiding_repetition(in_time, history) if history.drawn else in_time)


def _table_is_at_hand(rules: Rules, deadline: Deadline) -> bool:
    """Return whether a table is in memory, has been loaded just now, or is cheap to build."""
    spare = deadline.left / 2  # The estimates are rough.
    if store.in_memory(rules) or _is_cheap(rules, spare):
        return True
    return size.seconds_to_load(rules) <= spare and store.load(rules, deadline) is not None


def _is_cheap(rules: Rules, seconds: float = _SECONDS_WORTH_BUILDING) -> bool:
    return size.seconds_needed(rules) <= min(seconds, _SECONDS_WORTH_BUILDING)


def _prove_moves(position: Position, deadline: Deadline) -> dict[Cell, Solution] | None:
    with deadline.paused():
        prover, lock = _shared_prover(position.rules)
    if not lock.acquire(timeout=min(deadline.left / 2, threading.TIMEOUT_MAX)):
        return None
    try:
        if not can_prove(position, prover, deadline.share(_SHARE_FOR_TRIAL)):
            return None
        solutions = prove_moves(position, prover, deadline)
    finally:
        lock.release()
    return None if any(one.value == "unknown" for one in solutions.values()) else solutions


@lru_cache(maxsize=3)
def _shared_prover(rules: Rules) -> tuple[Prover, threading.Lock]:
    """Return a prover that lasts from move to move, and the lock that threads take turns by."""
    return Prover(rules, _PROOF_BYTES, _PROOF_BYTES), threading.Lock()
