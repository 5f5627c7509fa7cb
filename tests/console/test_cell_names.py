"""A cell has one name for a person, in every command, and one for a program."""

import json

import pytest
from commands import run

from tictacflow import Rules, TicTacFlowError, parse_games

# Black has a3 to d3, so e3 wins. From the top, that row is the thirteenth.
FOUR = ["a3", "a9", "b3", "c9", "c3", "e9", "d3", "g9"]
FOUR_FROM_TOP = ["a13", "a7", "b13", "c7", "c13", "e7", "d13", "g7"]
POSITION = Rules.parse("renju").start().play(*FOUR_FROM_TOP).notation

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["renju", *FOUR], "e3"),
        (["renju", *FOUR_FROM_TOP, "--rows-from-top"], "e13"),
        ([POSITION], "e13"),
        ([POSITION, "--rows-from-bottom"], "e3"),
        (["gomoku", *FOUR, "--rows-from-bottom"], "e3"),
    ],
)
def test_a_hint_follows_the_numbering_of_its_board(arguments, named):
    shown = run("hint", *arguments).stdout
    assert f"{named} wins now" in shown
    assert f"{named[1:]:>2} X  X  X  X" in shown


def test_json_counts_from_the_top():
    assert json.loads(run("hint", "renju", *FOUR_FROM_TOP, "--json").stdout)["move"] == "e13"
    assert "leave out" in run("hint", "renju", "--json", "--rows-from-bottom").stderr


def test_review_analyse_and_solve_count_as_the_game_does(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(f"Game: renju\n{' '.join(FOUR_FROM_TOP)} e13")
    assert "a3, b3, c3, d3, e3" in run("review", path, "--time", 0.01).stdout
    assert "a13, b13" in run("review", path, "--time", 0.01, "--rows-from-top").stdout
    assert "played a3 next" in run("analyse", path, "--time", 0.01).stdout
    assert "Best line: c1" in run("solve", "3x3k3-exact", "a1", "a2", "b1", "b2").stdout
    assert "move 2 is illegal: h10 is taken" in run("hint", "renju", "h10", "h10").stderr


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("(;GM[4]SZ[15]RU[Renju];B[hf];W[hf])", "h10"),
        ("1 H10  2 H10", "h10"),
        ("Game: renju\nh6 h6", r"h10 \(written h6\)"),
        ("Game: gomoku\nh6 h6", "h6"),
    ],
)
def test_a_files_error_names_the_cell_as_the_game_does(text, named):
    with pytest.raises(TicTacFlowError, match=f"move 2 is illegal: {named} is taken"):
        parse_games(text)
