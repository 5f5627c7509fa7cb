"""The check of every score in a game where marks vanish."""

import random
from itertools import permutations

import pytest
from solved_games import scores
from solved_games.score_checker import BEST, CELL, ENTRY_SIZE, SECOND, describe
from solver.plain import of_move, solve_all

from tictacflow import Mark, Rules, TicTacFlowError

pytestmark = pytest.mark.slow

GAMES = "3x3k3-flow2", "4x2k3-flow3", "2x4k3-vanish3", "4x2k3-reuse3", "3x2k2-reuse2"
STYLES = "flow", "vanish", "3x3k3-reuse3"


def unfinished(rules):
    """Return where each unfinished row has its entry. Nothing has vanished from these positions."""
    first_cells = [rules.cells[it] for it in {0, *describe(rules).first_cells}]
    rows = (row for length in range(2 * rules.marks) for row in permutations(rules.cells, length))
    places = {}
    for number, row in enumerate(row for row in rows if not row or row[0] in first_cells):
        try:
            position = rules.position(row[::2], row[1::2], list(Mark)[len(row) % 2])
        except TicTacFlowError:  # The player to move has a line.
            continue
        if not position.outcome:
            places[position] = ENTRY_SIZE * number
    return places


def score(value, plies):
    return -plies if value == "loss" else plies or 0


@pytest.mark.parametrize("game", GAMES)
def test_the_solvers_table_holds_and_is_what_playing_out_gives(game):
    rules = Rules.parse(game)
    listed, places = scores.from_solver(rules), unfinished(rules)
    assert scores.hold(rules, listed)
    results = solve_all(*places)
    for position, place in places.items():
        assert listed[place + BEST] == score(*results[position])
        if listed[place + SECOND] != listed[place + BEST]:
            others = set(position.legal_moves) - {rules.cells[listed[place + CELL]]}
            found = {score(*of_move(results, position, move)) for move in others}
            assert listed[place + SECOND] in found
            assert listed[place + BEST] not in found


@pytest.mark.parametrize("game", GAMES)
def test_any_changed_entry_is_caught(game):
    rules, dice = Rules.parse(game), random.Random(game)
    listed = scores.from_solver(rules)
    for place in [0, *dice.sample(sorted(unfinished(rules).values()), 20)]:
        names_a_cell = listed[place + BEST] != listed[place + SECOND]
        for at in place + BEST, place + SECOND, *[place + CELL] * names_a_cell:
            true = listed[at]
            for false in {0, 1, -2, -true, true + 2, true - 2} - {true}:
                listed[at] = false
                assert not scores.hold(rules, listed)
            listed[at] = true


def test_wins_that_never_end_are_caught():
    rules = Rules.parse("7x1k3-vanish3")
    listed = scores.from_solver(rules)
    assert listed[BEST] == 0
    for position, place in unfinished(rules).items():
        for at in place + BEST, place + SECOND:
            listed[at] = listed[at] or (99 if position.turn is Mark.X else -100)
    assert not scores.hold(rules, listed)


@pytest.mark.parametrize(("game", "other"), list(permutations(STYLES, 2)))
def test_the_table_of_another_style_is_caught(game, other):
    assert not scores.hold(Rules.parse(game), scores.from_solver(Rules.parse(other)))
