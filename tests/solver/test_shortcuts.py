"""Each shortcut of the proof search, alone, against trying every move.

A wrong shortcut can hide behind right ones, so these tests look inside the search. Each also
checks that its shortcut was put to use often enough for the check to mean something.
"""

import random
from dataclasses import dataclass

import pytest
from solver import plain
from solver.shortcut_kernels import fork_after_listing, holds, winner_by_threats

from tictacflow import Mark, Position, Rules
from tictacflow.solver.dfpn.lines import ATTACKER, CERTAIN, NOBODY, PASS, UNLIMITED
from tictacflow.solver.dfpn.prover import Prover
from tictacflow.support.deadline import Deadline

pytestmark = pytest.mark.slow

GAMES = ["4x3k3", "2x7k3", "1x16k3", "4x4k4", "5x4k4", "5x5k4", "4x7k4", "6x6k4", "6x6k5"]


@dataclass
class Case:
    """A position, what exhaustive search says of it, and what each shortcut says."""

    position: Position
    attacker: Mark
    within: int
    good_moves: set
    decided_for_mover: bool | None
    forced: str | None
    fork: str | None
    holds: bool
    light: bool
    listed: set

    @property
    def attacker_wins(self):
        return bool(self.good_moves) == (self.attacker is self.position.turn)

    @property
    def quiet(self):
        return self.decided_for_mover is None and not self.forced


def case_of(prover, position, attacker, within):
    prover.set_up(position, attacker, within)
    search, (given, node) = prover.search, prover.path[:2]
    winner = winner_by_threats(search, given, node)
    forced = node.moves[0] if node.move_count else PASS
    fork = fork_after_listing(search, node)
    cells = dict(enumerate(position.rules.cells))
    return Case(
        position,
        attacker,
        within,
        good_moves=plain.Endgame(position).good_moves(attacker, within),
        decided_for_mover=None if winner == NOBODY else bool(winner == node.turn),
        forced=cells.get(forced) if winner == NOBODY else None,
        fork=cells.get(fork),
        holds=bool(holds(search, node)),
        light=search.potential[ATTACKER] < CERTAIN,
        listed={cells[cell] for cell in node.moves[: node.move_count]},
    )


@pytest.fixture(scope="module")
def cases():
    rng, found = random.Random(1), []
    for rules in map(Rules.parse, GAMES):
        prover = Prover(rules, 1 << 10, 1 << 10)
        for _ in range(70):
            position = plain.random_endgame(rules, rng.randint(7, 9), rng)
            for within in (UNLIMITED, rng.randint(1, 4)):
                found += [case_of(prover, position, attacker, within) for attacker in Mark]
    return found


def enough(cases, wanted):
    """Return the cases that a shortcut applies to, which must cover both sides to move."""
    chosen = [case for case in cases if wanted(case)]
    for attacking in (True, False):
        assert sum((case.attacker is case.position.turn) == attacking for case in chosen) >= 3
    return chosen


def test_a_line_one_short_or_two_against_decides(cases):
    for case in enough(cases, lambda case: case.decided_for_mover is not None):
        assert case.decided_for_mover == bool(case.good_moves), case


def test_a_threat_must_be_blocked(cases):
    for case in enough(cases, lambda case: case.forced):
        assert case.good_moves <= {case.forced}, case


def test_a_fork_wins(cases):
    for case in enough(cases, lambda case: case.quiet and case.fork):
        assert case.fork in case.good_moves, case


@pytest.mark.parametrize("pairs_needed", [False, True])
def test_low_weight_and_pairs_stop_every_line_even_without_counter_threats(cases, pairs_needed):
    def wanted(case):
        attacking = case.attacker is case.position.turn
        return case.holds and (attacking or case.light != pairs_needed)

    for case in enough(cases, wanted):
        good = plain.Endgame(case.position).good_moves(case.attacker, case.within, False)
        assert bool(good) != (case.attacker is case.position.turn), case


def test_dead_dominated_mirrored_and_fork_losing_moves_are_safe_to_drop(cases):
    def wanted(case):
        only_some_will_do = 0 < len(case.good_moves) < len(case.position.legal_moves)
        return case.quiet and not case.fork and only_some_will_do

    chosen = enough(cases, wanted)
    assert sum(bool(case.good_moves - case.listed) for case in chosen) >= 20
    for case in chosen:
        assert case.good_moves & case.listed, case


@pytest.mark.parametrize("most_bytes", [1 << 7, 1 << 20])
def test_the_whole_search_with_a_memory_that_forgets_or_grows(cases, most_bytes):
    provers = {rules: Prover(rules, 1 << 7, most_bytes) for rules in map(Rules.parse, GAMES)}
    for case in cases:
        prover = provers[case.position.rules]
        answer = prover.can_win(case.position, case.attacker, Deadline(), case.within)
        assert answer.wins == case.attacker_wins, case
        if case.good_moves:
            assert {answer.move} <= case.good_moves or (
                answer.move is None and case.good_moves == set(case.position.legal_moves)
            ), case
