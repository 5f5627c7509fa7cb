import doctest
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from commands import run

from tictacflow import Rules

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("game", "moves", "answer"),
    [
        ("classic", "a1 a2 b1 b2", "c1"),
        ("classic", "a1 b2 b1", "c1"),
        ("flow", "a1 a2 b1 b2 c3 a3", "c1"),
    ],
    ids=["wins rather than blocks", "blocks", "wins with its oldest mark"],
)
def test_win_and_block(game, moves, answer):
    choose = runpy.run_path(EXAMPLES / "win_and_block.py")["choose"]
    position = Rules.parse(game).start().play(*moves.split())
    assert {choose(position) for _ in range(20)} == {answer}


def test_win_and_block_is_not_perfect_on_a_bigger_board():
    assert run("grade", "5x5k3", EXAMPLES / "win_and_block.py").returncode == 1


def test_minimax_is_perfect():
    done = run("grade", "classic", EXAMPLES / "minimax.py")
    assert done.returncode == 0
    assert "minimax passes" in done.stdout


def test_q_learning_learns():
    command = [sys.executable, EXAMPLES / "q_learning.py", "30000"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    first, *_, last = map(float, re.findall(r"([\d.]+)%", output))
    assert last > first + 10


@pytest.mark.slow
def test_the_library_s_documented_examples_pass_mypy(tmp_path):
    pytest.importorskip("mypy")
    manual = (EXAMPLES.parent / "docs" / "library.md").read_text("utf-8")
    code = "".join(example.source for example in doctest.DocTestParser().get_examples(manual))
    assert "review_game" in code
    (tmp_path / "examples.py").write_text(code, "utf-8")
    command = [sys.executable, "-m", "mypy", "src", tmp_path / "examples.py"]
    checked = subprocess.run(command, cwd=EXAMPLES.parent, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout
