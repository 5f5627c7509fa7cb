"""The full screen, through a real pseudo-terminal."""

import re
import signal
import sys

import pytest
from commands import run

pytest.importorskip("termios", reason="Windows has no pseudo-terminals of this kind")

from pseudo_terminal import DOWN, ENTER, HOME, LEFT, PAGE_DOWN, RIGHT, UP, PseudoTerminal

LOST_GAME = "Game: classic\nX: Ann\nO: Ben\nb2 a1 b1 c1 b3\n"


@pytest.fixture(autouse=True)
def _no_earlier_saves(home):
    pass


def seated(*arguments, names="Ann\rBen\r", **options):
    terminal = PseudoTerminal("play", *arguments, **options)
    terminal.press("", "your name?")
    terminal.press(names, "your move")
    return terminal


def saved(home):
    (path,) = (home / "data" / "matches").iterdir()
    return path.read_text(encoding="utf-8")


def test_a_match_by_enter_arrows_clicks_and_typing_ends_in_the_scrollback():
    with PseudoTerminal() as terminal:
        terminal.press("", "Keep three marks", "[friend]")
        terminal.press(ENTER, "your name?", "You keep 3 marks")
        terminal.press(ENTER * 3, "Player 1 played 1 1.")
        terminal.press(UP + LEFT + ENTER, "Player 2 played 0 0.")
        terminal.click_at(23, 5, "Player 1 played 0 1.")
        terminal.press("0 1\r", "0 1 is taken.", "Player 1 played 0 1.")
        terminal.press(
            f"b{LEFT}c\x04{RIGHT}1\r8\r", "*** Player 1 wins! ***", "with 0 1, 1 1, 2 1!", "Rematch"
        )
        assert terminal.screen.buffer[5][23].reverse
        terminal.press("yes\r", "game 2", "Player 2 starts.")
        terminal.press("resign\r", "Player 1: 4 points")
        terminal.press("q")
        status, left = terminal.finish()
        assert (status, terminal.is_restored) == (0, True)
    for said in ("╭─────┬", "by resignation", "Player 1 4, Player 2 0", "Player 1 wins the match!"):
        assert said in left


def test_the_menu_has_an_unfinished_match_on_top_and_every_level():
    run("play", "vanish", typed="Ann\nBen\nb2\n")
    with PseudoTerminal() as terminal:
        terminal.press("", "> resume    Go on with vanish. Score: Ann 0, Ben 0.")
        terminal.press(ENTER, "Ben (O), your move")
    with PseudoTerminal() as terminal:
        terminal.press("", "Which game?")
        terminal.click("hard", "Level 7 of 10")
        terminal.press(LEFT + DOWN * 2 + ENTER + "Cy\r", "Cy, nought or cross?")
        terminal.press("o", "O Cy: 0 points", "Level 6")


def test_a_board_fits_or_scrolls_and_follows_the_size_of_the_window():
    with seated("gomoku", NO_COLOR="1") as terminal:
        terminal.press("a1\ro15\r", " 1 ●", "[○]", "● is X  ○ is O")
        assert "More" not in terminal.text
        assert not re.search(rb"\x1b\[[0-9;]*[34]8;", terminal.output)
        terminal.resize(60, 12, "More: ← ↑")
        terminal.press(UP * 14 + LEFT * 14, " 1>●<", "More: ↓ →")
        terminal.resize(24, 9, "Gomoku")
        terminal.resize(120, 40, " 1>●<", "[○]")


def test_marks_fade_without_unicode_and_long_help_has_pages():
    with seated("flow", PYTHONIOENCODING="ascii", rows=18) as terminal:
        terminal.press("1\r2\r3\r5\r8\r7\r", "|(  .  )|", "[O   O]", "Ann's turn")
        terminal.press("help\r", "take back", "PgDn")
        terminal.press(PAGE_DOWN, "Ann: 0 points")
        assert terminal.output.isascii()


def test_wide_and_right_to_left_names_leave_the_board_whole():
    with seated("flow", names="小明" * 20 + "\rשרה\r") as terminal:
        terminal.press(UP + ENTER + "1\r", "שרה played 0 0.")
        assert terminal.screen.display[20].startswith("     ╰───────────┴")
        assert "\u2068שרה\u2069".encode() in terminal.output


def test_keys_are_heard_while_the_computer_thinks(home):
    never_answers = (
        "import time; from tictacflow.service.session import opponent; "
        "opponent._choose_steps = lambda *_: time.sleep(999); "
        "from tictacflow.cli import main; main()"
    )
    command = [sys.executable, "-c", never_answers]
    with seated("gomoku", "--computer", "best", names="Ann\r", command=command) as terminal:
        terminal.press(ENTER, "Computer is thinking")
        terminal.press(RIGHT * 2 + "qui", "[●] · >·<", "qui")
        terminal.press("t\r")
        assert terminal.finish()[0] == 0
    assert saved(home).endswith("h8\n")


@pytest.mark.parametrize(("key", "status"), [("\x03", 130), ("\x04", 0), (None, 143)])
def test_leaving_restores_the_terminal_and_keeps_the_match(key, status, home):
    with seated("flow") as terminal:
        terminal.press(ENTER, "Ann played")
        terminal.press(key) if key else terminal.process.terminate()
        ended, left = terminal.finish()
        assert (ended, terminal.is_restored) == (status, True)
    assert "Traceback" not in left
    assert not key or "To resume: tictacflow play --resume" in left
    assert saved(home).endswith("b2\n")


def test_a_closed_terminal_ends_the_program_and_keeps_the_match(home):
    with seated("flow") as terminal:
        terminal.press(ENTER, "Ann played")
        terminal.close()
        assert terminal.process.wait(30) in (129, 120, -signal.SIGHUP)  # 120: a flush has failed.
    assert saved(home).endswith("b2\n")


@pytest.mark.parametrize("broken", ["turns.Turns._hint", "screen.view.View.move"])
def test_a_crash_in_the_dialogue_or_on_the_screen_restores_the_terminal(broken, home):
    program = (
        "import tictacflow.console.turns, tictacflow.console.screen.view; "
        f"tictacflow.console.{broken} = lambda *_: 1 / 0; from tictacflow.cli import main; main()"
    )
    with seated("flow", command=[sys.executable, "-c", program]) as terminal:
        terminal.press(ENTER, "Ann played")
        terminal.press("hint\r" if "hint" in broken else UP)
        status, left = terminal.finish()
        assert (status, terminal.is_restored) == (1, True)
    assert "ZeroDivisionError" in left
    assert saved(home).endswith("b2\n")


@pytest.mark.parametrize("how", [{"TERM": "dumb"}, {"TICTACFLOW_PLAIN": "1"}, {}])
def test_the_plain_dialogue_at_a_terminal(how):
    with seated("flow", *["--plain"] * (not how), **how) as terminal:
        assert b"\x1b[?1049h" not in terminal.output
        assert not re.search(r"│ +\d", terminal.text)


def test_a_review_shows_the_lesson_plays_it_out_and_can_be_tried_again(tmp_path):
    (tmp_path / "game").write_text(LOST_GAME)
    with PseudoTerminal("review", tmp_path / "game") as terminal:
        terminal.press("", "Ben didn't block this row.", "Move 4, O at c1, decided", "{")
        terminal.press(RIGHT, "This could follow: b3")
        terminal.press("t", "find a better move for O")
        terminal.press("a3\r", "Not that one.")
        terminal.press(ENTER + DOWN + ENTER, "Yes! b3 holds the draw.")
        terminal.press(ENTER + HOME + RIGHT * 4, "Move 4 of 5: c1??", "The best line for X", "O █")
        terminal.press("a", "Analysis of", "win in 1")
        terminal.press("quit\r")
        assert terminal.finish()[0] == 0


def test_analysis_walks_a_tree_with_the_arrows(tmp_path):
    (tmp_path / "s").write_text("Game: classic\nFormat: 3\nb2 b1 {An edge.} (a1 {A corner.}) c3\n")
    with PseudoTerminal("analyse", tmp_path / "s") as terminal:
        terminal.press("", "The start.")
        terminal.press(RIGHT, "Variations from here: b1 a1", "The best moves for O")
        terminal.press(RIGHT, "An edge.", "win in 3")
        terminal.press(DOWN, "A corner.", "This is a branch")
        terminal.press("\t" + RIGHT + ENTER, "Move 3 of 3: c2.")
        terminal.press("main\r", "Move 1 of 3")


def test_a_puzzle_waits_on_a_wrong_move_and_can_be_stepped_through():
    with PseudoTerminal("puzzle", "classic XO1/1X1/2O X", "--moves", 2) as terminal:
        terminal.press("", "X to play and win in 2 moves.")
        terminal.press(DOWN + ENTER, "No: after b3")
        terminal.press(ENTER, "Try again.")
        terminal.click("solution", "Solution: a", "*")
        terminal.press(LEFT, "[")
        terminal.press("q")
        assert "You solved 0 of 1 puzzle unaided." in terminal.finish()[1]
