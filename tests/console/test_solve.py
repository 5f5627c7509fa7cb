"""`tictacflow solve`, run as a user would."""

import csv
import json
import signal
import subprocess
import sys
from collections import Counter

import pytest
from commands import COMMAND, run

from tictacflow import Rules

pytestmark = pytest.mark.slow


def test_the_rules_the_board_and_a_best_line():
    finished = run("solve", "flow", "--each")
    lines = finished.stdout.splitlines()
    assert finished.returncode == 0
    assert lines[0].startswith("flow: Get 3 in a row")
    assert ["2", "L10", "W9", "L10"] in [line.split() for line in lines]
    assert "X to move: X wins in 9 plies with best play." in lines
    best_line = lines[-1].removeprefix("Best line: ").split()
    assert len(best_line) == 9
    assert Rules.parse("flow").start().play(*best_line).outcome.winner == "X"


@pytest.mark.windows
def test_an_endless_draw_is_cut_short():
    assert run("solve", "vanish", "b2", PYTHONIOENCODING="cp1255").stdout.endswith(" ...\n")


def test_json():
    answer = json.loads(run("solve", "classic", "a1", "b1", "c1", "b2", "a3", "--json").stdout)
    assert answer == {"game": "3x3k3", "turn": "O", "value": "win", "plies": 1, "best": "b3"}
    moves = json.loads(run("solve", "classic", "a1,b1,b2", "--each", "--json").stdout)["moves"]
    assert moves["c3"] == {"value": "loss", "plies": 4}
    assert moves["c1"] == {"value": "loss", "plies": 2}


def test_the_game_can_be_adjusted():
    answer = json.loads(run("solve", "classic", "--size", "6x5", "--line", "4", "--json").stdout)
    assert (answer["game"], answer["value"]) == ("6x5k4", "win")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("classic a1 a2 b1 b2 c1 --each", 0, "The game is over. X wins with a1, b1, c1."),
        ("3x1k3 a1 b1 c1", 0, "The game is over. It's a draw"),
        ("19x19k5 --time 0.2", 1, "unknown"),
        ("gomoku h8 o15", 0, "comes from the book"),
        ("8x8k5 --each --time 0.2", 1, "? is unknown"),
        ("renju g8 a15 f8 o15 h9 a1 h10 o1 h8", 0, "O wins by foul"),
        ("standard", 2, "unless there is a forced win"),
        ("classic a1 a1", 2, "move 2 is illegal: a1 is taken"),
        ("classic --time 0", 2, "above 0"),
        ("9x9k5-flow6", 2, "too big to solve"),
    ],
)
def test_every_ending_is_explained(arguments, status, words):
    finished = run("solve", *arguments.split())
    assert finished.returncode == status
    assert words in finished.stdout + finished.stderr
    assert "Traceback" not in finished.stderr


def test_csv_holds_every_unfinished_position(tmp_path):
    path = tmp_path / "classic.csv"
    assert run("solve", "classic", "--csv", path).returncode == 0
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert Counter(row["value"] for row in rows) == {"win": 2836, "loss": 632, "draw": 1052}
    assert {
        "x": "a1 b1",
        "o": "a2 b2",
        "turn": "X",
        "value": "win",
        "plies": "1",
        "best": "c1",
    } in rows


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [("4x4k4", 2, "too many positions"), ("4x3k3 --time 0.01", 1, "was not written")],
)
def test_no_csv_is_left_half_made(tmp_path, arguments, status, words):
    finished = run("solve", *arguments.split(), "--csv", tmp_path / "all.csv")
    assert finished.returncode == status
    assert words in finished.stderr
    assert not list(tmp_path.iterdir())


def test_csv_does_not_replace_another_file(tmp_path):
    path = tmp_path / "notes.csv"
    path.write_text("my notes")
    assert run("solve", "classic", "--csv", path).returncode == 2
    assert path.read_text() == "my notes"


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C can't be sent to one process")
def test_ctrl_c_stops_a_long_solve(home):
    with subprocess.Popen(
        [*COMMAND, "solve", "4x4k4-flow4"],
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        assert "expect" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130
    assert not list(home.rglob("*.table"))
