import dataclasses
import random
from pathlib import Path

import pytest
from solver import plain
from strategies import after, crowded

from tictacflow import Mark, Rules, RulesError, solve, solve_moves
from tictacflow.engine import Limits, Request, Searcher
from tictacflow.engine.patterns import FIVES
from tictacflow.engine.search import search_threats
from tictacflow.engine.setup import CELL_AT, new_state
from tictacflow.engine.weights import LIMITS, load_weights, weights_for

pytestmark = pytest.mark.slow

# Found in the engine's games against itself: the plies to the win, then the moves so far.
FORCED_WINS = (Path(__file__).parent / "forced_wins.txt").read_text().splitlines()


@pytest.fixture(scope="module")
def searcher():
    return Searcher()


@pytest.mark.parametrize(
    ("name", "moves", "nodes"),
    [("gomoku", "h8 i7 k10 g9", 123246), ("7x7k4-flow5", "a1 d4 g7 c5", 2787)],
)
@pytest.mark.windows
def test_node_count_at_a_fixed_depth(searcher, name, moves, nodes):
    """Any change to the search or its weights shows here, and should come with a match."""
    searcher.search(Request(after(name, moves), Limits(depth=12, remembers=False)))
    assert searcher.state.nodes == nodes


def random_positions(name, count):
    dice = random.Random(name)
    for _ in range(count):
        position = after(name)
        for _ in range(dice.randint(2, len(position.rules.cells))):
            child = position.play(dice.choice(position.legal_moves))
            position = position if child.outcome else child
        yield position


@pytest.mark.parametrize(
    "name",
    [
        *("classic", "4x3k3", "4x4k3", "4x4k4", "5x4k4", "6x5k4", "9x2k3", "12x1k3", "3x3k2"),
        *("flow", "vanish", "3x3k3-reuse3", "3x3k3-flow2", "3x3k3-flow4", "3x3k3-reuse4"),
        *("4x3k3-vanish3", "4x4k3-flow3", "4x2k3-reuse4", "5x1k2-flow1", "2x2k2-vanish2"),
    ],
)
def test_every_proof_agrees_with_the_solver(searcher, name):
    proofs = 0
    for position in random_positions(name, 60):
        line = searcher.search(Request(position, Limits(nodes=5000)))
        proofs += bool(line.plies)
        position.play(*line.moves)
        if line.plies:
            value = "win" if line.score > 0 else "loss"
            outcome = position.play(line.moves[0]).outcome
            if outcome:
                assert (line.plies, outcome.winner) == (1, position.turn)
                continue
            reply = solve(position.play(line.moves[0]))
            assert solve(position).value == value
            assert reply.value == ("loss" if value == "win" else "win")
            assert reply.plies is None or reply.plies < line.plies
    assert proofs >= 5


@pytest.mark.parametrize("name", ["5x5k3-exact", "6x6k4-exact", "7x7k5-exact", "7x7k5-renju"])
def test_proofs_under_exact_rules_agree_with_plain_minimax(searcher, name):
    dice, proofs, fouls = random.Random(name), 0, 0
    for _ in range(60):
        position = crowded(Rules.parse(name), 7, dice, dice.choice(list(Mark)), 0.62)
        truth = plain.solve_all(position)
        line = searcher.search(Request(position, Limits(depth=12)))
        value, plies = plain.of_move(truth, position, line.moves[0])
        assert value == truth[position][0], position.notation
        assert line.moves[0] not in position.fouls or position.fouls == position.legal_moves
        assert ({"win": 1, "loss": -1}.get(value, 0) * line.score > 29_000) == bool(line.plies)
        assert not line.plies or plies <= line.plies
        proofs, fouls = proofs + bool(line.plies), fouls + bool(position.fouls)
    assert proofs >= 10
    assert fouls >= 10 or "renju" not in name


@pytest.mark.parametrize("name", ["6x5k4", "5x5k4", "5x5k4-exact", "6x6k4-exact"])
def test_a_win_by_threats_is_a_win_by_plain_minimax(searcher, name):
    dice, wins = random.Random(name), 0
    for _ in range(150):
        position = crowded(Rules.parse(name), 9, dice, dice.choice(list(Mark)), 0.5)
        searcher.set_up(Request(position, Limits(remembers=False)))
        searcher.table.age()
        searcher.state.node_limit = 100_000
        if not searcher.state.threat_counts[0][0] & FIVES and search_threats(searcher.state, 20):
            truth, move = plain.solve_all(position), CELL_AT[searcher.state.killers[0]]
            assert plain.of_move(truth, position, move)[0] == "win", position.notation
            wins += 1
    assert wins >= 3


def test_a_win_by_threats_is_proven_within_few_nodes(searcher):
    position = after("gomoku", "h8 h9 i9 a1 i7 o15")
    request = Request(position, Limits(nodes=30_000, remembers=False))
    assert searcher.search(request).plies


@pytest.mark.parametrize("family", ["gomoku", "renju", "15x15k5-vanish8"])
def test_no_weight_is_so_large_that_a_sum_could_overflow(family):
    load_weights(state := new_state(), weights_for(Rules.parse(family)))
    for name, limit in LIMITS.items():
        assert max(map(abs, memoryview(bytes(getattr(state, name))).cast("h"))) <= limit


def test_an_estimate_with_short_lines_does_not_depend_on_the_size_of_the_board(searcher):
    def estimate(name, moves):
        position = Rules.parse(name).position(moves.split()[:1], moves.split()[1:])
        searcher.search(Request(position, Limits(depth=1, fours=0, noise=0, remembers=False)))
        return searcher.state.estimates[0]

    assert estimate("26x26k4", "g7 h8") == estimate("15x15k4", "g7 h8")


def test_a_defence_far_from_every_mark_is_tried(searcher):
    losses = 0
    for position in random_positions("12x1k3-flow2", 200):
        line = searcher.search(Request(position, Limits(nodes=3000)))
        if line.plies and line.score < 0:
            losses += 1
            assert all(one.value == "loss" for one in solve_moves(position).values())
    assert losses >= 5


@pytest.mark.parametrize("problem", FORCED_WINS, ids=range(len(FORCED_WINS)))
def test_long_wins_by_fours_are_proven_and_carried_out(searcher, problem):
    def first_proof(position):
        # The winner must find each move afresh. The loser may use what that left in the table.
        limits = (
            Limits(nodes=1 << n, remembers=position.turn is not winner) for n in range(10, 20)
        )
        lines = (searcher.search(Request(position, each)) for each in limits)
        return next(line for line in lines if line.plies)

    position = after("gomoku", problem.split(maxsplit=1)[1])
    winner = position.turn
    for _ in range(40):
        line = first_proof(position)
        assert (line.score > 0) == (position.turn is winner)
        position = position.play(line.moves[0])
        if position.outcome:
            break
    assert position.outcome.winner is winner


@pytest.mark.parametrize(("name", "field"), [("5x5k4", "variant"), ("4x3k3-flow3", "style")])
def test_a_rule_that_the_engine_was_never_taught_is_refused(searcher, name, field):

    rules = dataclasses.replace(Rules.parse(name))
    object.__setattr__(rules, field, "new")
    with pytest.raises(RulesError, match="n't know"):
        searcher.search(Request(rules.start(), Limits(depth=1)))
