"""Whole matches through the real command."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from commands import COMMAND, run

STARTER_WINS = "a1|a2|b1|b2|c1"
DRAW = "a1|b2|c1|b1|b3|a2|c2|c3|a3"


@pytest.fixture(autouse=True)
def _no_earlier_saves(home):
    pass


def play(*arguments, keys, **environment):
    done = run(*arguments, typed=keys.replace("|", "\n") + "\n", **environment)
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr
    return done.stdout


def scores(screen):
    return re.findall(r"Score: (.*)", screen)


@contextmanager
def seated(*arguments):
    """Yield a running match, and a function that types and waits for some text."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [*COMMAND, *map(str, arguments)], stdin=pipe, stdout=pipe, stderr=pipe
    ) as process:

        def type_until(keys, text):
            process.stdin.write(keys.replace("|", "\n").encode())
            process.stdin.flush()
            screen = b""
            while text.encode() not in screen:
                chunk = process.stdout.read1()
                assert chunk, screen
                screen += chunk

        try:
            yield process, type_until
        finally:
            process.kill()


@pytest.mark.parametrize("nought", ["o", "0", "NOUGHT"])
@pytest.mark.windows
def test_classic_match(nought):
    screen = play("play", keys=f"Ann|Ben|?|{nought}|a1|a1|a2|b1|b2|c1|eh|y|{DRAW}|n")
    assert scores(screen) == ["Ann 2, Ben 0", "Ann 3, Ben 1"]
    assert re.search(r"a1 is taken.\nBen \(X\)", screen)
    assert "Game 1: Ben is X, Ann is O. Ann starts." in screen
    assert "Game 2: Ben is X, Ann is O. Ben starts." in screen
    assert "Ann wins the match!" in screen
    assert "\x1b" not in screen


def test_bare_command_offers_flow_which_counts_from_zero():
    screen = play(keys="||Ann|Ben|0 0|1 0|0 1|1 1|2 2|2,0|9|c2|(0, 0)|y|resign|n")
    assert "2 2 is taken." in screen
    assert "Next to vanish: (x) at 0 0, then (o) at 1 0." in screen
    assert "Ann played 1 2. The X at 0 0 vanished." in screen
    assert "Ben wins with 0 0, 1 0, 2 0!" in screen
    assert "Game 2: Ben is X" in screen
    assert scores(screen)[-1] == "Ann 2, Ben 2"
    assert "The match is a tie." in screen


def test_ways_to_type_a_move():
    ways = ["c2", "C2", "2c", "c 2", "2 3", "2,3", "(2, 3)", "6", " c2 "]
    screen = play("play", "flow", "--no-zero-based", keys="Ann|Ben|" + "|undo|".join(ways))
    assert screen.count("Ann played c2.") == len(ways)


def test_bad_moves_keep_the_turn():
    bad = ["0", "-1", "10", "0 0", "-1 -1", "d1", "a4", "", "a", "1 2 3", "½", "9" * 5000, "undo"]
    screen = play("play", keys="Ann|Ben|x|" + "|".join(bad))
    assert screen.count("Ann (X), your move") == len(bad) + 1
    assert "played" not in screen


def test_equal_rules_behave_alike():
    assert "nought or cross" in play("play", "gomoku", "--size", 3, "--line", 3, keys="Ann|Ben")
    assert "counted from 0" in play("play", "--marks", 3, keys="Ann|Ben")


def test_draws_name_their_reason():
    loop = "|".join((["a1", "b1", "c1", "b2", "a2", "c2", "b3", "a3"] * 3)[:22])
    assert "draw by repetition" in play("play", "vanish", keys=f"||{loop}")
    assert "move limit of 2 moves" in play("play", "flow", "--max-moves", 2, keys="||a1|a2")
    screen = play("play", "flow", keys="Ann|Ben|draw|n|a1|draw|y|n")
    assert "Ben declined the draw" in screen
    assert "draw by agreement" in screen


@pytest.mark.windows
def test_names_stay_text():
    screen = play("play", "flow", keys="[bold]:smile:[/x]\x1b[2J|小明🙂|resign|n")
    assert scores(screen) == ["[bold]:smile:[/x][2J 0, 小明🙂 2"]


@pytest.mark.windows
def test_legacy_code_page():
    screen = play("play", keys=f"Ann|Ben|x|{STARTER_WINS}|n", PYTHONIOENCODING="cp1255")
    assert "| *X* | *X* | *X* |" in screen
    assert screen.isascii()


@pytest.mark.parametrize("counting", ["--zero-based", "--no-zero-based"])
def test_the_biggest_board_fits_80_columns(counting):
    screen = play("play", "26x26k5", counting, keys="Ann|Ben|a26|z26")
    assert max(map(len, screen.splitlines())) <= 80
    assert re.search(r"^2[56] X .*\[O\]$", screen, re.MULTILINE)


@pytest.mark.parametrize(
    "keys", ["", "Ann\n", "Ann\nBen\n", "Ann\nBen\nx\n", "Ann\nBen\nx\ndraw\n"]
)
def test_end_of_input_at_any_prompt(keys):
    done = run("play", typed=keys)
    assert (done.returncode, done.stderr) == (0, "")
    assert scores(done.stdout)
    assert "--resume" in done.stdout


@pytest.mark.skipif(os.name == "nt", reason="Windows can't send Ctrl-C to one process")
def test_ctrl_c():
    with seated("play", "flow") as (process, type_until):
        type_until("Ann|Ben|resign|", "again?")
        # Python misses a Ctrl-C that comes just after the prompt and just before the read.
        while psutil.Process(process.pid).status() != psutil.STATUS_SLEEPING:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        type_until("", "To resume: tictacflow play --resume")
        assert (process.wait(), process.stderr.read()) == (130, b"")


def test_resume_the_latest_match():
    assert "no saved match" in run("play", "--resume").stderr
    play("play", "flow", keys="Cy|Di|b2")
    play("play", keys=f"Ann|Ben|o|{STARTER_WINS}|y|a1|a2")
    assert scores(play("play", "--resume", keys="b1|b2|c1|n")) == ["Ann 2, Ben 0", "Ann 2, Ben 2"]
    assert "Game 3: Ben is X, Ann is O. Ann starts." in play("play", "--resume", keys="quit")
    assert "Di (O), your move" in play("play", "flow", "--resume", keys="quit")


@pytest.mark.windows
def test_a_killed_match_loses_nothing(tmp_path):
    with seated("play", "flow", "--save", tmp_path / "m") as (process, type_until):
        type_until("Ann|Ben|b2|a1|", "Ben played")
        process.kill()
    assert (tmp_path / "m").read_text().endswith("b2 a1\n")


def test_a_typed_record_resumes_and_keeps_its_notes(tmp_path):
    (tmp_path / "m").write_text("Our final\ngame: classic\nDate: today\nx: Ann\no: Ben\nB2\n")
    play("play", "--resume", "--save", tmp_path / "m", keys="a1")
    saved = "Game: classic\nX: Ann\nO: Ben\n# Our final\nDate: today\nResult: *\nb2 a1\n"
    assert (tmp_path / "m").read_text() == saved


@pytest.mark.parametrize(
    ("contents", "flags", "cause"),
    [
        ("My essay", [], "already exists"),
        ("My essay", ["--resume"], "not a saved match"),
        ("Game: classic\na1 a1", ["--resume"], "line 2: move 2 is illegal"),
        ("Game: classic\na1", ["flow", "--resume"], "the game is classic"),
        ("Game: classic\na1\nGame: classic", ["--resume"], "game 1 is unfinished"),
    ],
)
def test_other_files_are_left_alone(contents, flags, cause, tmp_path):
    (tmp_path / "m").write_text(contents)
    done = run("play", *flags, "--save", tmp_path / "m", typed="Ann\nBen\nx\nb2\n")
    assert (done.returncode, (tmp_path / "m").read_text()) == (2, contents)
    assert cause in done.stderr


@pytest.mark.windows
def test_two_terminals_keep_both_matches(tmp_path):
    shared = ["play", "--resume", "--save", tmp_path / "m"]
    (tmp_path / "m").write_text("Game: flow\nb2\n")
    with seated(*shared) as (_, type_until):
        type_until("", "your move")
        play(*shared, keys="a1")
        type_until("c3|quit|", "Something else has written")
    (moved,) = (tmp_path / "home").rglob("*.txt")
    assert (tmp_path / "m").read_text().endswith("b2 a1\n")
    assert moved.read_text().endswith("b2 c3\n")


def test_a_failure_to_save_is_said_once(tmp_path):
    screen = play("play", "--save", tmp_path / "no" / "m", keys=f"Ann|Ben|x|{STARTER_WINS}|n")
    assert screen.count("Can't save") == 1
    assert scores(screen) == ["Ann 2, Ben 0"]
    assert "This match could not be saved." in screen
    assert "To resume" not in screen


@pytest.mark.parametrize("freed", [True, False])
def test_quitting_saves_again_or_says_that_it_could_not(freed, tmp_path):
    (folder := tmp_path / "disk").mkdir()
    with seated("play", "flow", "--save", folder / "m") as (_, type_until):
        type_until("Ann|Ben|b2|", "Ann played")
        folder.rename(tmp_path / "away")
        type_until("a1|", "Can't save")
        if freed:
            (tmp_path / "away").rename(folder)
        type_until("quit|", "To resume" if freed else "The latest moves could not be saved")
    assert not freed or (folder / "m").read_text().endswith("b2 a1\n")


@pytest.mark.windows
def test_a_match_saved_by_the_first_release_resumes_whole(tmp_path):
    saved = (Path(__file__).parents[1] / "service" / "released" / "match.txt").read_bytes()
    (tmp_path / "m").write_bytes(saved)
    screen = play("play", "--resume", "--save", tmp_path / "m", keys="quit")
    assert scores(screen)[0] == "Zoë 4, Ben 0"
    assert (tmp_path / "m").read_bytes() == saved.replace(b"\r\n", b"\n")


def test_flow_is_reviewed_in_its_own_notation_and_a_resignation_can_be_taken_back():
    screen = play("play", "flow", keys="Ann|Ben|5|rules|0 1|resign|review|undo|quit")
    assert "Ann played 1 1." in screen
    assert screen.count("You keep 3 marks") == 2
    assert "Took back the resignation." in screen
    assert re.search(r"2\. O 0 1", screen)
    assert not re.search(r"\b[abc][123]\b", screen)
    assert scores(screen) == ["Ann 0, Ben 2", "Ann 0, Ben 0"]


def test_a_match_from_a_position_swaps_sides_and_resumes():
    screen = play("play", "classic XX1/OO1/3 O", keys="Ann|Ben|c2|y|pass")
    assert "Ann wins with a2, b2, c2!" in screen
    assert "Ben passed." in screen
    assert "Ann wins with a1, b1, c1!" in play("play", "--resume", keys="c1|n")


def test_renju_counts_from_the_bottom_and_asks_before_a_foul():
    moves = "g3|a15|f3|o15|h4|a13|h5|o13|h3|n|h3|y|n"
    screen = play("play", "renju", keys=f"Ann|Ben|{moves}")
    assert re.search(r"^15 O .*\[O\]$", screen, re.MULTILINE)
    assert screen.count("That move is a foul (two threes)") == 2
    assert "Ben wins by a foul: X's move at h3 made two threes." in screen


def test_swap2_between_two_people_survives_a_resume():
    screen = play("play", "standard", "--swap2", keys="Ann|Ben|h8|h9|j10|h7|add|a1|undo|g7")
    assert "Please type x or o or add." in screen
    screen = play("play", "--resume", keys="g8|o|k11")
    assert "Ben placed X at g8." in screen
    assert "Ann chose to play O." in screen
    assert "Ben (X), your move" in screen


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("chess", "not a game"),
        ("--size 3 --line 4", "doesn't fit"),
        ("--size big", "--size must look like"),
        ("vanish --marks 2", "too few marks"),
        ("--computer mighty", "not a level"),
        ("--save .", "a folder"),
        ("flow --swap2", "no mark vanishes"),
        ("--zero-based --rows-from-bottom", "counts from the top"),
    ],
)
def test_bad_arguments(arguments, cause):
    done = run("play", *arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_two_people_load_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "play"],
        input="Ann\nBen\nx\nb2\n",
        capture_output=True,
        text=True,
        errors="replace",
        check=True,
    )
    assert "tictacflow.core.match" in done.stderr
    assert not re.search(r"\b(numba|numpy|starlette|uvicorn)\b", done.stderr)


@pytest.mark.windows
def test_against_the_computer(tmp_path):
    screen = play(
        "play", "--computer", "best", "--save", tmp_path / "m", keys="Ann|x|b2|undo|a1|hint"
    )
    assert re.search(r"Took back \w+ and b2", screen)
    assert re.search(r"Hint: \w+ .*keeps the draw", screen)
    assert (tmp_path / "m").read_text().endswith("Computer: O best\nResult: *\na1 b2\n")
    screen = play("play", "--resume", "--save", tmp_path / "m", keys="b1|c3|y|draw|n")
    assert scores(screen)[-1] == "Ann 1, Computer 3"


@pytest.mark.slow
def test_whoever_is_second_against_best_at_gomoku_is_warned():
    screen = play("play", "gomoku", "--computer", "best", keys="Ann|resign|y|quit")
    first, second = screen.split("Game 2")
    assert "proven win" not in first
    assert re.search(r"(?s)proven win.*swap2.*Computer played h8", second)


def test_a_seed_repeats_a_match():
    arguments = ["play", "gomoku", "--computer", "easy", "--seed", 5]
    first, second = (play(*arguments, keys="Ann|h8|a1|o15|a15") for _ in range(2))
    assert first == second
    assert first.count("Computer played") == 4


def test_auto_says_when_it_changes_and_remembers_each_game(tmp_path):
    auto = ["--computer", "auto"]
    assert "goes easier: level 2 of 10" in play("play", "flow", *auto, keys="Ann|resign|n")
    assert "goes easier: level 1 of 10" in play("play", "flow", *auto, keys="Ann|resign|n")
    assert "Welcome back" in play("play", "--resume", *auto, keys="quit")
    assert "goes easier: level 2 of 10" in play("play", "vanish", *auto, keys="Ann|resign|n")


def test_a_mistake_can_be_tried_again_in_plain_lines():
    screen = play("play", keys="Ann|Ben|x|b2|a1|b1|c1|b3|review|try|a3|b3|n")
    assert screen.index("Ben didn't block this row.") < screen.index("4. O c1??")
    assert screen.index("Not that one.") < screen.index("Yes! b3 holds the draw.")
