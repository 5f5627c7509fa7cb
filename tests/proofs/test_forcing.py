"""Strategies that force, true and forged, against trying every move."""

import random
import re
from collections import Counter

import pytest
from solver import plain
from strategies import after

from tictacflow import Mark, Rules
from tictacflow.proofs import checker
from tictacflow.proofs.checker import ProofError
from tictacflow.proofs.forced_win import forced_win_lines
from tictacflow.solver import TooBigError
from tictacflow.support.deadline import Deadline

pytestmark = pytest.mark.slow

GAMES = "4x4k3", "5x5k4", "4x7k4", "7x7k5"


def is_believed(start, lines):
    try:
        return checker.check(start, enumerate([*lines, "End"])) is Mark.X
    except ProofError:
        return False


def is_won(position):
    moves = plain.Endgame(position).good_moves(Mark.X)
    return bool(moves) if position.turn is Mark.X else not moves


@pytest.fixture(scope="module")
def proofs():
    """Endgames that X wins, each with a proof of more than one step."""
    dice, found = random.Random(0), []
    while len(found) < 25:
        start = plain.random_endgame(Rules.parse(dice.choice(GAMES)), 10, dice)
        if is_won(start):
            lines = list(forced_win_lines(start, Mark.X, Deadline()))
            found += [(start, lines)] * (sum(" / " in line for line in lines) > 1)
    return found


def changed(position, dice):
    """Return a position with a few stones added, taken away or swapped."""
    owners = {cell: position[cell] for cell in position.rules.cells}
    for cell in dice.sample(position.rules.cells, dice.randint(1, 3)):
        owners[cell] = dice.choice([None, Mark.X, Mark.O, Mark.O])
    return [[cell for cell, owner in owners.items() if owner is mark] for mark in Mark]


def test_a_win_is_written_and_believed(proofs):
    assert all(is_believed(start, lines) for start, lines in proofs)


def test_a_proof_is_believed_of_other_positions_only_if_they_are_won(proofs):
    dice, seen = random.Random(1), Counter()
    for start, lines in proofs:
        for _ in range(60):
            try:
                other = start.rules.position(*changed(start, dice))
            except ValueError:
                continue
            if not other.outcome:
                seen[believed := is_believed(other, lines)] += 1
                assert not believed or is_won(other), other.notation
    assert min(seen[True], seen[False]) >= 100


def test_no_forgery_proves_a_position_that_is_not_won(proofs):
    """Each forger moves one of O's stones into the fight, and then patches the proof at random."""
    dice, tried = random.Random(2), 0
    for start, lines in proofs:
        for cell in start.legal_moves:
            try:
                spoilt = start.rules.position(start.marks(Mark.X), [*start.marks(Mark.O), cell])
            except ValueError:
                continue
            if spoilt.outcome or is_won(spoilt):
                continue
            for _ in range(15):
                tried += 1
                assert not is_believed(spoilt, [forged(it, cell, spoilt, dice) for it in lines])
    assert tried >= 1000


def forged(line, cell, position, dice):
    if " / " in line:
        return f"{line} {cell}" if dice.random() < 0.7 else line
    if dice.random() < 0.5:
        line = re.sub(rf"\b{cell}\b", dice.choice(["", *position.legal_moves]), line)
    return "" if dice.random() < 0.05 else line


def test_a_position_that_is_not_won_gets_no_proof():
    with pytest.raises(TooBigError):
        list(forced_win_lines(after("4x4k4", "a1 b2 c3 d4 a4 d1"), Mark.X, Deadline()))


@pytest.mark.parametrize(
    ("stones", "lines", "fault"),
    [
        ("a4", ["1. b2 c2 d2 / a4", "a2: e2", "others: a2"], None),
        ("a4 b4", ["1. b2 c2 d2 / a4", "a2: e2", "others: a2"], None),
        ("a4 b4 d4", ["1. b2 c2 d2 / a4", "a2: e2", "others: a2"], "a stone too many"),
        ("a4 e2", ["1. b2 c2 d2 / a4", "a2: e2", "others: a2"], "a stone too many"),
        ("a4", ["1. b2 c2 d2 / a4", "a2: e2"], "there is no reply to a1"),
        ("a4", ["1. b2 c2 d2 / a4", "others: a2"], "a2 is taken"),
        ("a4", ["1. b2 c2 d2 / a4", "a2: e2", "others: a3"], "a3 is taken"),
        ("a4", ["1. b2 c2 d2 / a4", "a3: e2", "others: a3"], "makes no line"),
        ("a4", ["1. b2 c2 d2 e1 / a4", "a2: e2", "others: a2"], "has more stones"),
        ("a4", ["1. b2 c2 d2 / a4", "a2: e2", "others: a2, then 1"], "is not above"),
        ("a4", ["1. b2 c2 d2 / a4"], "no case"),
        ("a4", ["1. b2 c2 d2 / z9", "a2: e2", "others: a2"], "no cell of the board"),
    ],
)
def test_each_fault_is_named(stones, lines, fault):
    start = Rules.parse("5x5k4").position(["b2", "d2"], stones.split())
    proof = enumerate(["X forces:", "Start: c2, then 1", *lines, "End"])
    if fault:
        with pytest.raises(ProofError, match=fault):
            checker.check(start, proof)
    else:
        assert checker.check(start, proof) is Mark.X


@pytest.mark.parametrize("game", ["5x5k4-exact", "5x5k4-flow4"])
def test_forcing_is_refused_where_a_spare_stone_can_harm(game):
    start = Rules.parse(game).position(["b2", "d2"], ["a4"])
    lines = ["X forces:", "Start: c2, then 1", "1. b2 c2 d2 / a4", "a2: e2", "others: a2"]
    assert not is_believed(start, lines)


def test_a_step_that_leaves_out_mirror_images_allows_no_more_stones():
    rules = Rules.parse("5x3k4")
    moves = "a1 b1 c1: a2", "a2: e2"
    lines = ["X forces:", "Start: then 1", "1. b2 c2 d2 /", *moves]
    assert is_believed(rules.position(["b2", "c2", "d2"], [], Mark.O), lines)
    assert not is_believed(rules.position(["b2", "c2", "d2"], ["e3"], Mark.O), lines)


def test_the_first_player_wins_6x5k4():
    start = Rules.parse("6x5k4").start()
    assert is_believed(start, list(forced_win_lines(start, Mark.X, Deadline())))
