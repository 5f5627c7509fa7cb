import json
import random
from pathlib import Path

import pytest
from commands import run
from strategies import after

from tictacflow import Rules, solve, solve_moves
from tictacflow.engine import Searcher, Sight

# Found in the engine's games against itself: the plies to the win, then the moves so far.
FORCED_WINS = (Path(__file__).parent / "forced_wins.txt").read_text().splitlines()


@pytest.fixture(scope="module")
def searcher():
    return Searcher()


@pytest.mark.parametrize(
    ("name", "moves", "nodes"),
    [("gomoku", "h8 i7 k10 g9", 33295), ("7x7k4-flow5", "a1 d4 g7 c5", 1538)],
)
def test_node_count_at_a_fixed_depth(searcher, name, moves, nodes):
    """Any change to the search or its weights shows here, and should come with a match."""
    searcher.search(after(name, moves), Sight(depth=12, remembers=False))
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
    for position in random_positions(name, 60):
        line = searcher.search(position, Sight(nodes=5000))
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


def test_a_defence_far_from_every_mark_is_tried(searcher):
    rules = Rules.parse("12x1k3-flow2")
    for position in random_positions(str(rules), 200):
        line = searcher.search(position, Sight(nodes=3000))
        lost = all(one.value == "loss" for one in solve_moves(position).values())
        assert lost or not (line.plies and line.score < 0)


@pytest.mark.parametrize("problem", FORCED_WINS, ids=range(len(FORCED_WINS)))
def test_long_wins_by_fours_are_proven_and_carried_out(searcher, problem):
    def first_proof(position):
        sights = (Sight(nodes=1 << bits, remembers=False) for bits in range(10, 20))
        return next(line for sight in sights if (line := searcher.search(position, sight)).plies)

    position = after("gomoku", problem.split(maxsplit=1)[1])
    winner = position.turn
    for _ in range(40):
        line = first_proof(position)
        assert (line.score > 0) == (position.turn is winner)
        position = position.play(line.moves[0])
        if position.outcome:
            break
    assert position.outcome.winner is winner


def test_compiled_code_is_reloaded_in_another_process(searcher):
    searcher.load()
    done = run("hint", "gomoku", "h8 a1 i8 a3 j8 a5", "--json", NUMBA_DEBUG_CACHE="1")
    assert "data loaded" in done.stdout
    assert "data saved" not in done.stdout
    assert json.loads(done.stdout.splitlines()[-1])["value"] == "win"
