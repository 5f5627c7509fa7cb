"""The search for a defence by blocking: never wrong, seldom silent, and able to resume."""

import random
from math import inf

import pytest
from solver import plain

from tictacflow import Mark, Rules, solve
from tictacflow.solver.blocking.blocker import Blocker
from tictacflow.solver.dfpn.prover import Prover
from tictacflow.support.deadline import Deadline

pytestmark = pytest.mark.slow

HARD = Rules.parse("7x7k5").start()


@pytest.fixture(autouse=True)
def _no_earlier_searches(home):
    pass


@pytest.mark.parametrize("game", ["5x5k4", "4x7k4", "6x6k5", "8x8k5", "21x3k5", "2x26k8", "8x8k7"])
def test_a_defence_agrees_with_trying_every_move(game):
    rules, dice, found, possible = Rules.parse(game), random.Random(game), 0, 0
    blocker = Blocker(rules, cores=1)
    for _ in range(40):
        position = plain.random_endgame(rules, 8, dice)
        for attacker in Mark:
            good = plain.Endgame(position).good_moves(attacker, defender_can_win=False)
            holds = not good if attacker is position.turn else bool(good)
            answer = blocker.defence(position, attacker, Deadline(), inf)
            assert holds or answer is None, position.notation
            assert answer is None or answer.move in (None, *good), position.notation
            found, possible = found + bool(answer), possible + holds
    assert found >= 0.95 * possible >= 20


@pytest.mark.parametrize(
    ("game", "crosses", "noughts"), [("7x7k5", 9, 6), ("8x8k5", 10, 11), ("8x8k6", 15, 4)]
)
def test_a_defence_agrees_with_the_proof_search_on_open_boards(game, crosses, noughts):
    rules, dice, defences, wins = Rules.parse(game), random.Random(game), 0, 0
    blocker, prover = Blocker(rules, cores=2), Prover(rules)
    for _ in range(80):
        cells = dice.sample(rules.cells, crosses + noughts)
        position = rules.position(cells[:crosses], cells[crosses:], dice.choice(list(Mark)))
        if position.outcome:
            continue
        answer = blocker.defence(position, Mark.X, Deadline(), 2000)
        after = position.play(answer.move) if answer and answer.move else position
        truth = None if after.outcome else prover.can_win(after, Mark.X, Deadline(), work=1e6)
        if truth:
            assert not (answer and truth.wins), position.notation
            defences, wins = defences + bool(answer), wins + truth.wins
    assert min(defences, wins) >= 5


def test_solve_turns_to_it_and_its_first_move_holds():
    solution = solve(HARD)
    assert solution.value == solve(HARD.play(solution.best)).value == "draw"


def trials_to_finish():
    blocker = Blocker(HARD.rules, cores=1)
    assert blocker.defence(HARD, Mark.X, Deadline(), inf)
    return blocker.trials


@pytest.mark.windows
def test_a_stopped_search_goes_on_unless_its_file_is_damaged(tmp_path, monkeypatch):
    whole = trials_to_finish()
    with monkeypatch.context() as patch:
        patch.setattr("tictacflow.solver.blocking.blocker._SECONDS_WORTH_SAVING", -1)
        assert not Blocker(HARD.rules, cores=1).defence(HARD, Mark.X, Deadline(), 0.8 * whole)
    assert trials_to_finish() < 0.5 * whole

    (saved,) = tmp_path.rglob("*.search")
    sound = saved.read_bytes()
    for damaged in (sound[:-1], sound[:-4] + bytes(4), b"", b"not a search"):
        saved.write_bytes(damaged)
        assert trials_to_finish() == whole
