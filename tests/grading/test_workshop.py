"""The workshop's Python, without a browser."""

import json
import sys
import time
from pathlib import Path

import pytest
from commands import run

from tictacflow.browser.workshop import Workshop
from tictacflow.grading import steps

EXAMPLES = Path(__file__).parents[2] / "examples"
WIN_AND_BLOCK = (EXAMPLES / "win_and_block.py").read_text()
MINIMAX = (EXAMPLES / "minimax.py").read_text()
FIRST = "def choose(board):\n    print(len(board.legal_moves))\n    return board.legal_moves[0]"
RANDOM = "import random\ndef choose(position):\n    return random.choice(position.legal_moves)"
WINNING = WIN_AND_BLOCK.replace(" or safe", "")
# Perfect, and of two winning moves it takes the one that ends the game.
DIRECT = MINIMAX.replace(
    "lambda move: value(position.play(move))",
    "lambda move: (value(position.play(move)), not position.play(move).outcome)",
)


@pytest.fixture
def workshop(write, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def workshop(code):
        opened = Workshop(str(write("bot.py", code)), lambda report: None)
        monkeypatch.setattr(sys, "workshop", opened, raising=False)
        return lambda task, argument="": json.loads(opened.run(task, argument))

    return workshop


def test_the_exam_is_that_of_grade_even_for_a_bot_that_throws_dice(workshop, tmp_path):
    shown = workshop(WIN_AND_BLOCK)("test")
    graded = run("grade", "classic", tmp_path / "bot.py").stdout
    assert shown["headline"] == "Your " + graded.splitlines()[-1]
    assert shown["detail"].partition(" to move")[0] in graded


def test_the_first_wrong_board_comes_with_what_was_printed_on_it(workshop):
    shown = workshop(FIRST)("test")
    assert shown["position"]["marks"] == {"X": ["a1"], "O": []}
    assert (shown["mistake"], shown["right"], shown["printed_here"]) == ("b1", ["b2"], "8\n")


@pytest.mark.parametrize(
    ("step", "before", "fault", "after"),
    [
        ("1", FIRST, "plays b1 every time", RANDOM),
        ("2", RANDOM, "misses a win", WINNING),
        ("3", WINNING, "doesn't block", WIN_AND_BLOCK),
        ("4", WIN_AND_BLOCK, "lets a forced win go", DIRECT),
    ],
    ids=["random", "win", "block", "trap"],
)
def test_each_step_needs_one_new_idea(workshop, step, before, fault, after):
    assert fault in workshop(before)("step", step)["detail"]
    assert workshop(after)("step", step)["headline"] == f"Step {step} is done."


@pytest.mark.parametrize(
    ("code", "line", "said"),
    [
        ("x = 1\ndef choose(position)\n", 2, "syntax error"),
        ("def choose(position):\n    x = 1\n    return x[0]", 3, "TypeError"),
        ("def chose(position): pass", None, "no function choose"),
    ],
)
@pytest.mark.parametrize("task", ["test", "challenge"])
def test_a_fault_names_the_pupils_line(workshop, task, code, line, said):
    shown = workshop(code)(task)
    assert (shown["line"], shown["tone"]) == (line, "wrong")
    assert said in shown["detail"]


def test_a_tick_stops_a_bot_whose_time_is_up(workshop, monkeypatch):
    clock = iter(range(10**6))
    monkeypatch.setattr(time, "monotonic", lambda: next(clock))
    loop = "import sys\ndef choose(_):\n    while True: sys.workshop.tick(2, sys._getframe())"
    shown = workshop(loop)("step", "2")
    assert shown["detail"].endswith(f"it ran out of time: no answer in {steps.SECONDS} s.")
    assert shown["line"] == 3


def test_a_match_keeps_its_score_and_the_bot_starts_the_second_game(workshop):
    do = workshop(FIRST)
    assert do("play")["headline"] == "Your turn"
    *_, won = (do("play", cell) for cell in ("a3", "b3", "c3"))
    assert (won["headline"], won["playable"]) == ("Player 1 wins", [])
    second = do("play")
    assert second["position"]["marks"] == {"X": ["a1"], "O": []}
    assert second["detail"] == "O to move. Score: Player 1 2, Your bot 0."


def test_a_challenge_ends_at_the_first_level_that_wins(workshop):
    assert workshop(MINIMAX)("challenge")["passed"] == 10
    shown = workshop(FIRST)("challenge")
    assert shown["headline"].endswith("beats your bot.")
    assert shown["position"]["outcome"]["winner"]
