import random
import subprocess
import sys

import numpy as np
import pytest

from tictacflow import Cell, Game, Rules, RulesError

pytest.importorskip("pettingzoo")

from pettingzoo.test import api_test, seed_test

from tictacflow.env import env

GAMES = ["classic", "flow", "vanish", "5x3k3-reuse3", "2x2k2-flow1", "3x3k3-flow9", "7x6k4"]


def played(game, moves, **options):
    environment = env(game, **options)
    environment.reset()
    for cell in map(Cell, moves.split()):
        environment.step(cell.row * Rules.parse(game).width + cell.column)
    return environment


def endings(environment):
    """Return each agent's reward, termination and truncation, as a training loop sees them."""
    seen = {}
    for agent in environment.agent_iter():
        seen[agent] = environment.last()[1:4]
        environment.step(None)
    return seen["player_0"], seen["player_1"]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("game", GAMES)
def test_pettingzoo_s_own_tests(game):
    api_test(env(game), num_cycles=200)
    seed_test(lambda: env(game))


@pytest.mark.parametrize(
    ("game", "moves", "expected"),
    [
        ("classic", "a1 a2 b1 b2 c1", ((1, True, False), (-1, True, False))),
        ("classic", "a1 a2 b1 b2 c3 c2", ((-1, True, False), (1, True, False))),
        ("classic", "a1 b2 c1 b1 b3 a2 c2 c3 a3", ((0, True, False),) * 2),
        ("vanish", "a1 b1 c1 b2 a2 c2 b3 a3 " * 2 + "a1 b1 c1 b2 a2 c2", ((0, False, True),) * 2),
        ("classic", "a1 a1", ((0, True, True), (-1, True, True))),
    ],
    ids=["X wins", "O wins", "a full board", "repetition", "an illegal move"],
)
def test_endings(game, moves, expected):
    assert endings(played(game, moves)) == expected


def test_a_foul_loses():
    environment = played("renju", "f8 a1 g8 a3 h9 a5 h10 a7 h8")
    assert environment.rewards == {"player_0": -1, "player_1": 1}


def test_the_move_limit_truncates():
    assert endings(played("flow", "a1 b1 c1", max_moves=3)) == ((0, False, True),) * 2


@pytest.mark.parametrize("game", GAMES)
def test_an_observation_is_the_whole_position(game):
    rules, luck, environment = Rules.parse(game), random.Random(1), env(game)
    for _ in range(10):
        reference = Game(rules)
        environment.reset()
        while not reference.outcome:
            position, seen = reference.position, environment.last()[0]
            mask = dict(zip(rules.cells, seen["action_mask"], strict=True))
            assert tuple(cell for cell in mask if mask[cell]) == position.legal_moves
            ages = seen["observation"].shape[2] // 2
            lit = np.argwhere(seen["observation"])
            assert {(Cell.at(row, column), plane) for row, column, plane in lit} == {
                (cell, first + (age if rules.style else 0))
                for first, mark in ((0, position.turn), (ages, position.turn.other))
                for age, cell in enumerate(position.marks(mark)[::-1])
            }
            move = luck.choice(position.legal_moves)
            reference.play(move)
            environment.step(rules.cells.index(move))


def test_only_the_mover_has_moves():
    environment = played("flow", "b2")
    assert environment.observe("player_0")["action_mask"].sum() == 0
    assert environment.observe("player_1")["action_mask"].sum() == 8


def test_rendering(capsys):
    board = str(Rules.parse("flow").start().play("b2"))
    assert played("flow", "b2", render_mode="ansi").render() == board
    played("flow", "b2", render_mode="human")
    assert capsys.readouterr().out == f"{board}\n\n"


def test_bad_arguments_are_named():
    with pytest.raises(RulesError, match="'chess' is not a game"):
        env("chess")
    with pytest.raises(ValueError, match="human or ansi"):
        env(render_mode="rgb_array")


def test_without_the_extra_it_says_how_to_install_it():
    code = "import sys; sys.modules['pettingzoo'] = None; import tictacflow.env"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert 'pip install "tictacflow[rl]"' in done.stderr
