"""The compiled board against `Position`, which is the reference."""

import random

import pytest
from engine.board_kernels import fouls, step_back, step_forward
from hypothesis import given, settings
from strategies import any_game, any_rules, crowded

from tictacflow import Mark, Rules
from tictacflow.engine import Request, Searcher
from tictacflow.engine.patterns import FIVE
from tictacflow.engine.setup import INDEX_OF
from tictacflow.engine.state import LINE_UNITS, SQUARE_UNITS

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def searchers():
    return Searcher(), Searcher()


def sums_of(s, side):
    sums = s.sums[s.ply * s.sums_length : (s.ply + 1) * s.sums_length]
    halves = ((sums[: s.lines_start], SQUARE_UNITS), (sums[s.lines_start :], LINE_UNITS))
    return [it for part, units in halves for n, it in enumerate(part) if n // units % 2 == side]


def view(searcher):
    """Return the board as the side to move sees it."""
    s = searcher.state
    return [
        (
            [shapes >> 16 * side & 0xFFFF for shapes in s.shapes],
            s.fours[side][:],
            s.threat_counts[s.ply][side],
            s.keys[s.ply][side],
            sums_of(s, side),
            [line[side] for direction in s.usable for line in direction],
        )
        for side in (s.ply % 2, 1 - s.ply % 2)
    ]


def check(position, stepped, fresh):
    fresh.set_up(Request(position))
    seen = view(stepped)
    assert seen == view(fresh)
    shapes = seen[0][0]
    empty = [INDEX_OF[cell] for cell in position.rules.cells if position[cell] is None]
    assert [index for index, shape in enumerate(shapes) if shape] == empty
    for cell in position.legal_moves:
        outcome = position.play(cell).outcome
        patterns = [shapes[INDEX_OF[cell]] >> shift & 15 for shift in (0, 4, 8, 12)]
        assert (FIVE in patterns) == bool(outcome and outcome.winner is position.turn)


@settings(max_examples=100)
@given(any_game(any_rules(6, variants=True) | any_rules(26, variants=True), max_plies=30))
def test_playing_and_undoing_agree_with_position(searchers, game):
    stepped, fresh = searchers
    positions = [position for position in game.positions() if not position.outcome]
    stepped.set_up(Request(positions[0]))
    for move, position in zip(game.moves, positions[1:], strict=False):
        step_forward(stepped.state, INDEX_OF[move])
        check(position, stepped, fresh)
    for position in reversed(positions[:-1]):
        step_back(stepped.state)
        fresh.set_up(Request(position))
        assert view(stepped) == view(fresh)


def test_fouls_agree_with_position(searchers):
    dice, searcher, count = random.Random(1), searchers[0], 0
    for _ in range(300):
        position = crowded(Rules.parse("9x9k5-renju"), dice.randint(45, 65), dice, Mark.X, 0.8)
        searcher.set_up(Request(position))
        found = [cell for cell in position.legal_moves if fouls(searcher.state, INDEX_OF[cell])]
        assert tuple(found) == position.fouls, position.notation
        count += len(found)
    assert count > 500
