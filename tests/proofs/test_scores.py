"""The check of every score in a game where marks vanish."""

import random
from itertools import permutations

import pytest
from solved_games import scores
from solved_games.score_checker import describe
from solver.plain import solve_all

from tictacflow import Mark, Rules, TicTacFlowError
from tictacflow.kernels import allocate_array

pytestmark = pytest.mark.slow

GAMES = "3x3k3-flow2", "4x2k3-flow3", "2x4k3-vanish3", "4x2k3-reuse3", "3x2k2-reuse2"


def unfinished(rules):
    """Return the place of each unfinished position in the list of scores."""
    lengths = range(2 * rules.marks + 1)
    rows = (row for length in lengths for row in permutations(rules.cells, length))
    places = {}
    for place, row in enumerate(rows):
        try:
            position = rules.position(row[::2], row[1::2], list(Mark)[len(row) % 2])
        except TicTacFlowError:  # The player to move has a line.
            continue
        if not position.outcome:
            places[position] = place
    return places


def by_playing_out(rules, places):
    """Return the scores as `Position` alone gives them."""
    results, game = solve_all(*places), describe(rules)
    listed = allocate_array("i2", game.first_score[game.full_length + 1])
    for position, place in places.items():
        value, plies = results[position]
        listed[place] = -plies if value == "loss" else plies or 0
    return listed


@pytest.mark.parametrize("game", GAMES)
def test_the_true_scores_hold_and_are_the_solvers(game):
    rules = Rules.parse(game)
    listed = by_playing_out(rules, unfinished(rules))
    assert scores.hold(rules, listed)
    assert list(scores.from_solver(rules)) == list(listed)


@pytest.mark.parametrize("game", GAMES)
def test_any_changed_score_is_caught(game):
    rules, dice = Rules.parse(game), random.Random(game)
    listed = scores.from_solver(rules)
    for place in [0, *dice.sample(sorted(unfinished(rules).values()), 30)]:
        true = listed[place]
        for false in {0, 1, -2, -true, true + 2, true - 2} - {true}:
            listed[place] = false
            assert not scores.hold(rules, listed)
        listed[place] = true


def test_wins_that_never_end_are_caught():
    rules = Rules.parse("7x1k3-vanish3")
    listed = scores.from_solver(rules)
    assert listed[0] == 0
    for position, place in unfinished(rules).items():
        listed[place] = listed[place] or (99 if position.turn is Mark.X else -100)
    assert not scores.hold(rules, listed)


def test_the_scores_of_another_style_are_caught():
    assert not scores.hold(Rules.parse("vanish"), scores.from_solver(Rules.parse("flow")))
