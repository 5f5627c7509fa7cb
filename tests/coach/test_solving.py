"""What `solve` learns from the engine."""

from pathlib import Path

import pytest
from strategies import after

from tictacflow import TicTacFlowError, solve

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("game", ["gomoku", "standard", "renju", "15x15k5-flow9"])
def test_a_short_win_is_found_under_any_rules(game):
    position = after(game, "h8 a1 i8 a3 j8 a5")
    solution = solve(position)
    assert (solution.value, solution.plies, solution.best in ("g8", "k8")) == ("win", 3, True)
    assert solve(position.play(solution.best)).value == "loss"


def test_a_long_win_is_found_and_given_no_length_that_is_not_proven():
    wins = (Path(__file__).parents[1] / "engine" / "forced_wins.txt").read_text().splitlines()
    solution = solve(after("standard", wins[0].split(maxsplit=1)[1]), 60)
    assert (solution.value, solution.plies) == ("win", None)


def test_without_a_win_such_a_game_is_still_refused():
    with pytest.raises(TicTacFlowError, match="unless there is a forced win"):
        solve(after("renju", "h8"), 0.05)
