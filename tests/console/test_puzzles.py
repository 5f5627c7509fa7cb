"""`puzzle`, `analyse`, and the options of `hint` and `review`, as a user runs them."""

import json

import pytest
from commands import run

from tictacflow import Position

pytestmark = pytest.mark.slow

TWO_GAMES = "Game: classic\nb2 a1\n\nGame: classic\na1 b1 b2 c3 a2 c2 a3\n"


def typed(*lines):
    return "".join(f"{line}\n" for line in lines)


def test_a_shared_puzzle_refutes_a_wrong_move_and_accepts_the_right_ones():
    moves = typed("b3", "a1", "hint", "a2", "c2", "a3", "n")
    done = run("puzzle", "classic XO1/1X1/2O X", "--moves", 2, typed=moves)
    assert (done.returncode, done.stderr) == (0, "")
    for said in ("No: after b3", "a1 is taken", "Hint: try a", "Right: a2", "Solved:", "0 of 1"):
        assert said in done.stdout


def test_a_sheet_in_json_repeats_with_its_seed():
    command = ("puzzle", "flow", "--count", 3, "--moves", 3, "--seed", 5, "--json")
    puzzles = json.loads(run(*command).stdout)["puzzles"]
    assert puzzles == json.loads(run(*command).stdout)["puzzles"]
    assert [(it["moves"], len(it["solution"])) for it in puzzles] == [(3, 5)] * 3
    assert all(Position.parse(it["position"]).play(*it["solution"]).outcome for it in puzzles)


def test_the_analysis_board_branches_comes_back_sets_up_and_plays_on(tmp_path):
    (tmp_path / "games").write_text(TWO_GAMES)
    steps = typed("", "b2", "main", "go 99", "end", "back", "clear a2", "play best", "c1", "what")
    done = run("analyse", tmp_path / "games", "--game", 2, typed=steps)
    assert (done.returncode, done.stderr) == (0, "")
    _, *screens = (" ".join(screen.split()) for screen in done.stdout.split("analyse>"))
    expected = [
        "O played b1 next. The best moves for O: draw b2",
        "Move 2 of 2: b2. This is a branch",
        "Move 1 of 7: a1. O played b1 next.",
        "past the end, after 7 moves",
        "X wins with ",
        "win in 1 a3",
        "3x3k3 XO1/1XO/2O X",
        "X to move, against best.",
        "3x3k3 XOX/1XO/O1O X",
        "neither a cell nor a command",
    ]
    assert [
        said for said, screen in zip(expected, screens, strict=False) if said in screen
    ] == expected


def test_a_hint_gives_several_lines_and_counts_the_history():
    cycle = "c1 b2 c2 c3 a1 b1 b3 a2 "
    moves = (cycle * 2 + "c1 b2 c2 c3 a1").split()
    answer = json.loads(run("hint", "flow", *moves, "--lines", 3, "--threads", 2, "--json").stdout)
    assert answer["lines"][0]["move"] == answer["move"]
    assert {line["move"]: line["value"] for line in answer["lines"]}["b1"] == "draw"


def test_review_explains_the_chosen_game(tmp_path):
    (tmp_path / "games").write_text(TWO_GAMES)
    shown = run("review", tmp_path / "games", "--game", 2).stdout
    assert shown.startswith("Game 2, ")
    assert "b1 loses the game: b2 was better. X wins with" in shown
    assert "Move 2, O at b1, decided the game." in shown
    assert "the file has 2 games" in run("review", tmp_path / "games", "--game", 3).stderr


def test_the_analysis_board_tells_the_column_o_from_the_mark():
    done = run("analyse", "gomoku", "--time", 0.01, typed=typed("o 8", "o a1"))
    assert "Move 1 of 1: o8." in done.stdout
    assert "15x15k5 O14/15/15/15/15/15/15/14X/" in done.stdout


def test_a_study_is_changed_and_saved_among_the_other_games_of_its_file(tmp_path):
    (games := tmp_path / "games.txt").write_text(TWO_GAMES)
    (essay := tmp_path / "essay.txt").write_text("Mine")
    steps = ["", "b1", "note An Edge {loses}", "c1", "delete", "revert", f"save {essay}", "save"]
    done = run("analyse", games, typed=typed(*steps))
    assert "would be lost" in " ".join(done.stdout.split())
    assert essay.read_text() == "Mine"
    assert "b2 a1 (b1 {An Edge {loses\\}} c1)" in games.read_text()
    assert "a1 b1 b2 c3 a2 c2 a3" in games.read_text()
    assert "An Edge {loses}" in run("analyse", games, typed=typed("", "", "other")).stdout


@pytest.mark.parametrize("command", ["review", "analyse"])
def test_a_file_without_rules_takes_them_from_the_option_or_is_said_to_be_guessed(
    command, tmp_path
):
    (path := tmp_path / "moves.txt").write_text("h8i9")
    assert "gomoku was assumed" in run(command, path, "--time", 0.01).stderr
    done = run(command, path, "--time", 0.01, "--rules", "renju")
    assert (done.returncode, done.stderr) == (0, "")
