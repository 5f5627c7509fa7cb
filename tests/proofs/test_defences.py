"""Drawing strategies, true and forged, against trying every move."""

import random
from collections import Counter

import pytest
from solver import plain

from tictacflow import Mark, Position, Rules
from tictacflow.proofs import checker
from tictacflow.proofs.checker import ProofError
from tictacflow.proofs.writer import proof_lines
from tictacflow.support.deadline import Deadline

pytestmark = pytest.mark.slow

GAMES = "4x4k3", "5x5k4", "4x7k4", "7x7k5"


def is_believed(start, lines):
    """Tell whether the checker finds no fault in one drawing strategy."""
    with pytest.raises(ProofError) as refusal:
        checker.check(start, enumerate([*lines, "End"]))
    return "one for each side" in str(refusal.value)


def holding_replies(position, aim):
    return plain.Endgame(position).good_moves(Mark.X, defender_can_win=aim == "draws")


def best_effort(start, aim):
    """Return a strategy for O that answers every move that can be, and keeps quiet on the rest."""
    numbers, pending, lines = {start: 1}, [start], [f"O {aim}:", "Start: then 1"]
    for position in pending:
        lines.append(f"{numbers[position]}. {position.notation}")
        for move in position.legal_moves:
            if (moved := position.play(move)).outcome:
                continue
            for reply in sorted(holding_replies(moved, aim))[:1]:
                after = moved.play(reply)
                if after.outcome and after.outcome.winner and aim == "blocks":
                    return None  # A `Position` can't be played on past O's line.
                if not after.outcome and after not in numbers:
                    numbers[after] = len(numbers) + 1
                    pending.append(after)
                sequel = "" if after.outcome else f", then {numbers[after]}"
                lines.append(f"{move}: {reply}{sequel}")
    return lines


@pytest.mark.parametrize("aim", ["draws", "blocks"])
def test_no_winning_move_can_be_left_out(aim):
    dice, seen = random.Random(aim), Counter()
    for _ in range(80):
        start = plain.random_endgame(Rules.parse(dice.choice(GAMES)), 6, dice)
        if lines := best_effort(start, aim):
            holds = not holding_replies(start, aim)
            assert is_believed(start, lines) == holds, start.notation
            seen[holds] += 1
    assert min(seen[True], seen[False]) >= 5


def test_pairs_are_believed_only_where_blocking_holds():
    dice, seen = random.Random(0), Counter()
    for _ in range(150):
        start = plain.random_endgame(Rules.parse(dice.choice(GAMES)), 8, dice)
        holds = not holding_replies(start, "blocks")
        for _ in range(10):
            cells = iter(dice.sample(start.legal_moves, 2 * dice.randint(1, 3)))
            pairs = " ".join(f"{one}-{other}" for one, other in zip(cells, cells, strict=True))
            seen[holds, is_believed(start, ["O blocks:", f"Start: pairs {pairs}"])] += 1
    assert not seen[False, True]
    assert min(seen[True, True], seen[False, False]) >= 100


def test_a_blocker_gains_nothing_by_a_line_of_its_own():
    start = Position.parse("7x1k3 OO1X1XO O")
    assert is_believed(start, ["O draws:", "Start: c1"])
    assert not is_believed(start, ["O blocks:", "Start: c1"])
    assert is_believed(start, ["O blocks:", "Start: e1, weights"])


@pytest.fixture(scope="module")
def big_draw():
    start = Rules.parse("7x7k5").start()
    return start, list(proof_lines(start, "draw", Deadline()))[1:]


@pytest.mark.windows
def test_a_big_draw_is_written_by_blocking_and_checked_on_every_core(big_draw, monkeypatch):
    monkeypatch.setattr("tictacflow.proofs.checker.steps._STEPS_ON_ONE_CORE", 5)
    start, lines = big_draw
    assert "O blocks:" in lines
    assert checker.check(start, enumerate(lines)) is None
    place = next(at for at in range(1000, len(lines)) if lines[at].count("-") > 5)
    forged = [*lines[:place], lines[place].split(",")[0] + ", weights", *lines[place + 1 :]]
    with pytest.raises(ProofError, match=f"line {place}: some line is not stopped"):
        checker.check(start, enumerate(forged))
    with pytest.raises(ProofError, match="cut short"):
        checker.check(start, enumerate(lines[:-1]))
