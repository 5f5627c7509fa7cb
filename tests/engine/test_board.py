"""The compiled board against `Position`, which is the reference."""

import numba
import numpy as np
import pytest
from hypothesis import given, settings
from strategies import any_game, any_rules

from tictacflow.engine import Searcher, board
from tictacflow.engine.evaluation import update_layer
from tictacflow.engine.patterns import FIVE
from tictacflow.engine.searcher import index_of


@numba.njit
def step(holder, cell):
    if cell < 0:
        board.undo(holder[0])
    else:
        board.play(holder[0], cell)
        update_layer(holder[0])


@pytest.fixture(scope="module")
def searchers():
    return Searcher(), Searcher()


def view(searcher):
    """Return the board as the side to move sees it."""
    s = searcher.state
    sides = [s.ply % 2, 1 - s.ply % 2]
    shapes = np.array([s.shapes >> 16 * side & 0xFFFF for side in sides])
    parts = (
        shapes,
        s.fours[sides],
        s.threat_counts[s.ply, sides],
        s.keys[s.ply, sides],
        s.layer[s.ply, sides],
        s.usable[..., sides],
    )
    return [part.tolist() for part in parts]


def check(position, stepped, fresh):
    fresh.set_up(position)
    assert view(stepped) == view(fresh)
    shapes = view(stepped)[0][0]
    empty = [cell for cell in position.rules.cells if position[cell] is None]
    assert np.flatnonzero(shapes).tolist() == list(map(index_of, empty))
    for cell in position.legal_moves:
        outcome = position.play(cell).outcome
        patterns = [shapes[index_of(cell)] >> shift & 15 for shift in (0, 4, 8, 12)]
        assert (FIVE in patterns) == bool(outcome and outcome.winner)


@settings(max_examples=120)
@given(any_game(any_rules(max_side=6) | any_rules(max_side=26), max_plies=30))
def test_playing_and_undoing_agree_with_position(searchers, game):
    stepped, fresh = searchers
    positions = [position for position in game.positions() if not position.outcome]
    stepped.set_up(positions[0])
    for move, position in zip(game.moves, positions[1:], strict=False):
        step(stepped.holder, index_of(move))
        check(position, stepped, fresh)
    for position in reversed(positions[:-1]):
        step(stepped.holder, -1)
        fresh.set_up(position)
        assert view(stepped) == view(fresh)
