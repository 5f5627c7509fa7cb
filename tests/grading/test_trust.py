"""Flags, the score, the sandbox, and what a fault of ours must leave alone."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from commands import COMMAND, run

from tictacflow import Rules
from tictacflow.arena.bots import Student
from tictacflow.grading.entrants import find_bots
from tictacflow.grading.flags import Flags
from tictacflow.grading.marks import Grade

EXAMPLES = Path(__file__).parents[2] / "examples"
MINIMAX = (EXAMPLES / "minimax.py").read_text("utf-8")
CHEAT = "from tictacflow import solve\ndef choose(position):\n    return solve(position).best"
STARTER = """
import math
X, O, EMPTY = "X", "O", None
def initial_state():
    return [[EMPTY, EMPTY, EMPTY], [EMPTY, EMPTY, EMPTY], [EMPTY, EMPTY, EMPTY]]
def minimax(board):
    "Returns the optimal action."
    raise NotImplementedError
"""

slow = pytest.mark.slow
needs_unix = pytest.mark.skipif(sys.platform == "win32", reason="it needs Unix's signals or shell")
needs_bubblewrap = pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is missing")


def test_a_copy_is_flagged_whatever_its_names_but_starter_code_and_small_bots_are_not(
    write, bot, answer, tmp_path
):
    write("class/ann.py", answer())
    disguised = answer(
        ("board", "grid"),
        ("KNOWN", "memo"),
        ("def winner(grid):", 'def winner(grid):\n    "Who won."  # Mine.'),
    )
    first, rest = disguised.split("def player")
    write("class/ben.py", f"{first}\n\n\ndef player{rest}".replace("value(", "worth("))
    write(
        "class/cy.py",
        answer(("max if player(board) == X else min", "min if player(board) == O else max")),
    )
    for name in ("dee", "el"):
        write(f"class/{name}.py", STARTER)
        bot(f"class/{name}_random", "return random.choice(position.legal_moves)")
    bots = find_bots([str(tmp_path / "class")], Rules.parse("classic"))
    flags = Flags(bots, tmp_path / "class")
    found = {it.name: flagged for it in bots if (flagged := flags.of(it, []))}
    assert found == {"ann": ["same-as ben"], "ben": ["same-as ann"]}


@slow
def test_using_the_solver_or_a_classmate_is_flagged_and_changes_no_mark(write, table, tmp_path):
    write("class/ann/bot.py", f"from tictacflow import solve\nopen('notes', 'w')\n{MINIMAX}")
    write("class/ben/bot.py", CHEAT)
    write("class/cy/bot.py", "import runpy\nchoose = runpy.run_path('../ann/bot.py')['choose']")
    write(
        "class/dee/bot.py", "import random\ndef choose(p):\n    return random.choice(p.legal_moves)"
    )
    done = run("grade", "classic", tmp_path / "class", "--csv", tmp_path / "t.csv")
    rows = table(tmp_path / "t.csv")
    assert [(row["score"], row["flags"]) for row in rows.values()][:3] == [
        *(("100.0", ""), ("100.0", "uses-solver"), ("100.0", "reads-others"))
    ]
    assert float(rows["dee"]["score"]) < 5 < 55 < float(rows["dee"]["percent"])
    assert "ben: uses-solver" in done.stdout


@slow
@needs_bubblewrap
def test_a_sandbox_leaves_a_bot_its_own_work_and_nothing_else(write, bot, table, tmp_path):
    secret = write("answers.txt", "secret")
    with socket.create_server(("127.0.0.1", 0)) as server:
        tries = {
            "file": f"open({str(secret)!r})",
            "network": f"import socket; socket.create_connection({server.getsockname()}, 5)",
            "solver": "from tictacflow import solve",
            "classmate": "import honest",
        }
        for name, attempt in tries.items():
            bot(f"class/{name}", attempt)
        write("class/book.txt", "b2")
        write("class/helper.py", "FIRST = open('book.txt').read()")
        write("class/honest.py", f"import helper\n{MINIMAX}")
        write("class/own/bot.py", f"open('notes', 'w')\n{MINIMAX}")

        def problems(*flags):
            run("grade", "3x1k2", tmp_path / "class", "--csv", tmp_path / "t.csv", *flags)
            rows = table(tmp_path / "t.csv").values()
            assert len(rows) == 6
            return {row["bot"] for row in rows if "it raised" in row["problem"]}

        assert problems("--sandbox") == set(tries)
        assert problems() == set()
    played = run("arena", "classic", tmp_path / "class/honest.py", "easy", "--sandbox")
    assert (played.returncode, "forfeited" in played.stdout) == (0, False)


@slow
def test_a_sandbox_that_cannot_be_had_is_refused_with_the_remedy(tmp_path):
    done = run("grade", "classic", EXAMPLES / "minimax.py", "--sandbox", PATH=str(tmp_path))
    assert (done.returncode, done.stdout) == (2, "")
    assert "--sandbox needs bubblewrap" in done.stderr


@slow
def test_a_page_that_cannot_be_written_leaves_the_earlier_marks(bot, tmp_path):
    marks, pages = tmp_path / "marks.csv", tmp_path / "pages"
    bot("class/ann")
    bot("class/ben", f"os.makedirs({str(pages / 'ben.html')!r}, exist_ok=True)")
    marks.write_text(earlier := "bot,positions,right,percent,result,problem\nann,1,1,100,pass,\n")
    done = run("grade", "3x1k2", tmp_path / "class", "--csv", marks, "--feedback", pages)
    assert (done.returncode, marks.read_text()) == (2, earlier)
    assert "ben.html' can't be written" in done.stderr


@slow
@needs_unix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_being_ended_keeps_the_marks_so_far_and_tidies_up(name, bot, table, wait_until, tmp_path):
    bot("class/ann")
    bot("class/ben", "time.sleep(60)")
    work, pages = (
        shutil.make_archive(tmp_path / "work", "zip", tmp_path / "class"),
        tmp_path / "pages",
    )
    (scratch := tmp_path / "scratch").mkdir()
    command = [*COMMAND, "grade", "3x1k2", work, "--csv", tmp_path / "t.csv", "--feedback", pages]
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # In case the tests run under `nohup`.
    with subprocess.Popen(command, env={**os.environ, "TMPDIR": str(scratch)}) as grading:
        wait_until((pages / "ann.html").exists)
        grading.send_signal(getattr(signal, name))
    assert (grading.returncode, list(table(tmp_path / "t.csv"))) == (130, ["ann"])
    assert not list(scratch.iterdir())


@slow
@needs_unix
@pytest.mark.parametrize(("source", "score"), [(MINIMAX, 100), (CHEAT, 100), ("def choose(", 0)])
def test_the_autograder_writes_gradescopes_results(source, score, write, tmp_path):
    write("submission/bot.py", source)
    write("submission/notes.py", "")
    (tmp_path / "results").mkdir()
    write("venv/bin/tictacflow", f'#!/bin/sh\nexec "{sys.executable}" -m tictacflow "$@"').chmod(
        0o755
    )
    script = EXAMPLES / "gradescope" / "run_autograder"
    subprocess.run(["bash", script], env={**os.environ, "AUTOGRADER": str(tmp_path)}, check=True)
    results = json.loads((tmp_path / "results" / "results.json").read_text())
    assert results["score"] == results["tests"][0]["score"] == score
    hidden = [it["output"] for it in results["tests"] if it.get("visibility") == "hidden"]
    assert hidden == ["uses-solver"] * (source == CHEAT)


def test_only_a_pass_reads_100_and_chance_reads_0():
    def shares(right):
        grade = Grade("ann", Student("ann"), positions=5478, right=right, by_chance=3000)
        return grade.percent, grade.score

    assert [shares(it) for it in (5478, 5477, 4239, 10)] == [
        (100, 100),
        (99.9, 99.9),
        (77.3, 50),
        (0.1, 0),
    ]


def test_a_bot_that_meets_a_full_disk_gets_no_mark(bot, table, tmp_path):
    full = bot("ann", "raise OSError(errno.ENOSPC, 'No space left on device')", imports="errno")
    run("grade", "classic", full, "--csv", tmp_path / "marks.csv")
    (ann,) = table(tmp_path / "marks.csv").values()
    assert (ann["result"], ann["score"]) == ("stopped", "")
