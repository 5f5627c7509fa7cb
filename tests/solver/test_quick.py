"""Answers under a strict clock."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from solver import plain

from tictacflow import Mark, Rules, solve_moves
from tictacflow.solver import prepare, solve_moves_quickly


@pytest.mark.parametrize(
    "game", ["classic", "flow", "vanish", "3x3k2", "3x3k3-reuse4", "3x3k3-flow5", "3x3k2-flow1"]
)
def test_three_by_three_is_answered_in_no_time(game):
    position = Rules.parse(game).start(Mark.O).play("a1")
    assert solve_moves_quickly(position, 0) == solve_moves(position)


@pytest.mark.parametrize("game", ["4x4k4", "5x5k3", "4x4k3-flow3", "4x3k3-vanish6"])
def test_small_games_are_answered_in_full(game):
    position = Rules.parse(game).start().play("b2")
    prepare(position.rules)
    assert solve_moves_quickly(position, 30) == solve_moves(position)


@pytest.mark.parametrize(
    "game", ["gomoku", "26x26k5", "26x26k5-flow9", "26x26k5-reuse400", "5x5k4-flow4"]
)
def test_hopeless_games_get_none_however_long_is_allowed(game):
    rules = Rules.parse(game)
    prepare(rules)
    assert solve_moves_quickly(rules.start(), float("inf")) is None


def test_too_little_time_gives_none_and_spoils_nothing():
    position = Rules.parse("5x5k4").start()
    assert solve_moves_quickly(position, 0) is None
    assert solve_moves_quickly(Rules.parse("8x8k5").start(), 0.02) is None
    assert {solution.value for solution in solve_moves_quickly(position, 60).values()} == {"draw"}


def test_a_finished_game_has_no_moves():
    assert solve_moves_quickly(Rules.parse("3x1k2").start().play("b1", "a1", "c1"), 1) == {}


def test_threads_get_the_same_answers():
    rng = random.Random(1)
    positions = [plain.random_endgame(Rules.parse("6x5k4"), 16, rng) for _ in range(40)]
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda position: solve_moves_quickly(position, 60), positions))
    assert answers == [solve_moves(position) for position in positions]
