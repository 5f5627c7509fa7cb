import signal
import subprocess
import sys

import pytest
from commands import COMMAND, run

from tictacflow import Rules
from tictacflow.arena import contestants, processes
from tictacflow.arena.tournament import Tournament
from tictacflow.grading.entrants import find_bots
from tictacflow.records import read

pytestmark = pytest.mark.slow

# Starts two sleepers, one outside the bot's process group, and writes down all three ids.
BREED = """\
nap = [sys.executable, "-c", "import time; time.sleep(90)"]
young = [subprocess.Popen(nap, start_new_session=apart).pid for apart in (False, True)]
with open("pids", "a") as file: print(os.getpid(), *young, file=file)
"""

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")


def play(*bots, game="classic", games=1, seconds=20):
    rules, results = Rules.parse(game), []
    entrants = find_bots([*map(str, bots), "random"], rules)
    Tournament(rules, entrants, games, seconds, seed=1).play(1, results.append)
    return results


def pids(folder):
    path = folder / "pids"
    return [int(pid) for pid in path.read_text().split()] if path.exists() else []


@pytest.mark.parametrize(
    ("body", "reason", "has_line"),
    [
        ("1 / 0", "it raised ZeroDivisionError: division by zero", True),
        ("position.play('z9')", "IllegalMoveError: z9 is off the board", True),
        ("random.choice([])", "it raised IndexError", True),
        ("choose(position)", "it raised RecursionError", True),
        ("raise KeyboardInterrupt", "it raised KeyboardInterrupt", True),
        ("raise ValueError('\\x1b[2J' * 9999)", "it raised ValueError: [2J[2J", True),
        ("sys.exit()", "it exited instead of answering", True),
        ("input('Your move: ')", "it tried to read the keyboard", True),
        ("sys.stdin.read()", "it tried to read the keyboard", True),
        ("os._exit(3)", "it ended without answering (status 3)", False),
        ("return None", "choose returned None, not a cell", False),
        ("return (1, 1)", "choose returned (1, 1), not a cell", False),
        ("return 'd4'", "illegal move: d4 is off the board", False),
        ("return 'middle'", "illegal move: 'middle' is not the name of a cell", False),
        ("return 'b2'", "illegal move: b2 is taken", False),
    ],
)
def test_a_fault_forfeits_with_its_reason(body, reason, has_line, bot):
    (result,) = play(bot("bad", body))
    assert (result.game.outcome.winner, result.game.outcome.reason) == ("O", "forfeit")
    assert reason in result.reason
    assert result.place == (f"bad.py, line 3: {body}" if has_line else "")


@pytest.mark.parametrize(
    ("source", "reason", "place"),
    [
        ("def choose(position)\n  pass", "syntax error", "line 1: def choose(position)"),
        ("\nimport not_installed", "No module named", "line 1: import not_installed"),
        ("name = input()", "the keyboard", "line 1: name = input()"),
        ("", "no function choose(position) or minimax(board)", ""),
        ("def minimax(board): return -1, 0", "minimax returned (-1, 0), not (row, column)", ""),
        ("def minimax(board): return 4", "minimax returned 4, not (row, column)", ""),
    ],
)
def test_a_file_that_is_no_bot_forfeits_every_game(source, reason, place, write):
    for result in play(write("bad.py", source), games=2):
        assert result.bots[result.game.outcome.winner].name == "random"
        assert reason in result.reason
        assert result.place.removeprefix("bad.py, ") == place


def test_a_cs50_file_plays_only_classic(cs50):
    (result,) = play(cs50("ann"), game="flow")
    assert "minimax(board) plays only classic" in result.reason


def test_a_forfeit_shows_the_position_and_costs_only_that_game(bot, table, tmp_path):
    fussy = bot("fussy", "assert position.turn == 'X'")
    files = ["--csv", tmp_path / "t.csv", "--save", tmp_path / "games.txt"]
    done = run("arena", "classic", fussy, bot("plain"), "--games", 4, *files)

    assert done.returncode == 0
    assert done.stdout.startswith(
        "fussy forfeited 2 games.\n"
        "  After a1, with O to move:\n"
        "      a b c\n"
        "    1 X . .\n"
        "    2 . . .\n"
        "    3 . . .\n"
        "  It raised AssertionError\n"
        "  fussy.py, line 3: assert position.turn == 'X'\n\n"
        "classic: 4 games"
    )
    assert list(table(tmp_path / "t.csv")["fussy"].values())[1:] == ["4", "2", "0", "2", "2", "4"]
    reasons = [record.game.outcome.reason for record in read(tmp_path / "games.txt")]
    assert reasons == ["line", "forfeit"] * 2


@pytest.mark.windows
def test_printing_does_no_harm(bot):
    noise = """print('{"answer": "z9"}\\n' * 9999, '李'); os.write(1, b'x' * 10**6)"""
    done = run("arena", "classic", bot("loud", f"{noise}; os.write(2, b'x' * 10**6)"), "random")
    assert (len(done.stdout.splitlines()), done.stderr) == (4, "")


@pytest.mark.windows
def test_a_loop_runs_out_of_time_and_the_bot_plays_again(bot):
    looped, played = play(bot("loop", "while position.turn == 'X': pass"), games=2, seconds=0.5)
    assert looped.reason == "it ran out of time: no answer in 0.5 s (--time allows more)"
    assert looped.place == "loop.py, line 3: while position.turn == 'X': pass"
    assert played.game.position.outcome


def test_a_loop_that_holds_the_interpreter_is_ended_too(bot):
    (result,) = play(bot("sum", "sum(range(10**11))"), seconds=0.05)
    assert "ran out of time" in result.reason


def test_importing_is_off_the_clock_and_a_small_overrun_is_forgiven(bot):
    slow = bot("slow", "time.sleep(0.02)", imports="time; time.sleep(0.6)")
    assert not play(slow, seconds=0.01)[0].reason


def test_an_import_that_hangs_is_awaited_once(write, tmp_path, monkeypatch):
    monkeypatch.setattr(contestants, "LOAD_SECONDS", 1.5)
    stuck = write("stuck.py", "import os\nprint(os.getpid(), file=open('pids', 'a'))\nwhile 1: 0")
    results = play(stuck, games=4, seconds=0.1)
    assert {result.reason for result in results} == {
        "while loading, it ran out of time: no answer in 1.5 s"
    }
    assert len(pids(tmp_path)) == 1


@pytest.mark.parametrize(
    "body",
    [
        "hoard = b'x' * 150_000_000; time.sleep(30)",
        """subprocess.run([sys.executable, "-c", "import time; a = b'x' * 150_000_000; """
        """time.sleep(30)"])""",
    ],
    ids=["itself", "in a child"],
)
def test_eating_memory_forfeits(body, bot, monkeypatch):
    monkeypatch.setattr(processes, "MAX_MEMORY_MB", 100)
    assert play(bot("hog", body))[0].reason == "it used more than 100 MB of memory"


@pytest.mark.parametrize("ending", ["pass", "sys.exit()", "time.sleep(60)"])
@pytest.mark.windows
def test_no_process_outlives_a_tournament(ending, bot, tmp_path, gone, wait_until):
    play(
        bot("parent", f"if len(position.legal_moves) < 9: return 'z1'\n{BREED}{ending}"), seconds=1
    )
    assert len(pids(tmp_path)) == 3
    wait_until(lambda: all(map(gone, pids(tmp_path))))


@pytest.mark.parametrize("ending", ["sum(range(10**11))", "time.sleep(60)"])
@pytest.mark.windows
def test_no_process_outlives_a_killed_arena(ending, bot, tmp_path, gone, wait_until):
    idle = bot("idle", BREED)
    command = [*COMMAND, "arena", "classic", idle, bot("busy", BREED + ending), "--time", "60"]
    with subprocess.Popen([*command, "--games", "1"]) as arena:
        try:
            wait_until(lambda: len(pids(tmp_path)) == 6)
        finally:
            arena.kill()
    wait_until(lambda: all(map(gone, pids(tmp_path))))


@posix_only
def test_ctrl_c_keeps_the_results_so_far(bot, table, tmp_path, gone, wait_until):
    bots = [bot("ann"), bot("ben"), bot("stuck", f"{BREED}time.sleep(60)")]
    files = ["--csv", tmp_path / "t.csv", "--save", tmp_path / "games.txt"]
    with subprocess.Popen(
        [*COMMAND, "arena", "classic", *bots, "--time", "60", "--jobs", "1", *files],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as arena:
        wait_until(lambda: pids(tmp_path))
        arena.send_signal(signal.SIGINT)
        output, errors = arena.communicate(timeout=30)

    assert (arena.returncode, errors.strip()) == (130, "")
    assert "stopped after 2 of 6 games" in output
    assert [row["games"] for row in table(tmp_path / "t.csv").values()] == ["2", "2", "0"]
    assert len(read(tmp_path / "games.txt")) == 2
    wait_until(lambda: all(map(gone, pids(tmp_path))))
