"""The real program, sent what Yixin-Board sends."""

import re
import subprocess
from pathlib import Path

import pytest
from commands import PBRAIN

from tictacflow.gomocup.settings import Settings

pytestmark = pytest.mark.slow

LEVEL = "yxshowinfo|START 15 15|INFO rule 2|INFO timeout_turn 2000000|INFO max_node 3000|"
THREE = "7,7,2|7,8,1|9,9,2|"
FOUR = "0,0,2|3,7,1|0,2,2|4,7,1|0,4,2|5,7,1|2,7,2|6,7,1|14,14,2|"  # 7,7 makes five.


def converse(script):
    typed = script.replace("|", "\n") + "\n"
    done = subprocess.run(PBRAIN, input=typed, capture_output=True, text=True, timeout=180)
    assert (done.returncode, done.stderr) == (0, "")
    lines = done.stdout.splitlines()
    return "|".join(it for it in lines if not re.match(r"OK|MESSAGE (Tic|INFO|\()", it))


def test_every_step_gets_the_answer_that_it_waits_for():
    square, stones = r"\d+ \d+", "7,7|7,8|9,9|8,8|"
    steps = {
        f"board|{THREE}done": r"\d+,\d+",
        "yxswap2step1": "|".join(f"MESSAGE SWAP2 MOVE{n} {square}" for n in "123"),
        f"yxboard|{THREE}done|yxswap2step2": "MESSAGE SWAP2 SWAP1 [YESNO]+",
        f"yxboard|{THREE}0,0,1|8,8,2|done|yxswap2step3": "MESSAGE SWAP2 SWAP2 YES",
        "yxquerydatabaseall|7,7|done": "MESSAGE DATABASE REFRESH|MESSAGE DATABASE DONE",
        "yxblockpath|7,7|done|yxblockpathreset|yxdeletedatabaseone|7,7|done|yxsoosorvstep1": (
            "|".join(f"MESSAGE SOOSORV MOVE{n} {square}" for n in "123")
        ),
        "yxsoosorvstep2|7,7|7,8|9,9|done": "MESSAGE SOOSORV SWAP1 [YESNO]+",
        "yxsoosorvstep3|7,7|7,8|9,9|done": f"MESSAGE SOOSORV MOVE4 {square} 3",
        f"yxsoosorvstep4 8|{stones}done": "MESSAGE SOOSORV SWAP2 [YESNO]+",
        f"yxsoosorvstep5 2|{stones}done": "|".join(
            f"MESSAGE SOOSORV MOVE5 {it}" for it in ("REFRESH", square, square, "DONE")
        ),
        f"yxsoosorvstep6|{stones}6,8|0,14|done": "MESSAGE SOOSORV MOVE5 C 0 14",
        f"INFO max_node -1|INFO max_depth 2|board|{THREE}done": r"\d+,\d+",
    }
    expected = "|".join(steps.values()).replace("|", r"\|")
    assert re.fullmatch(expected, converse(LEVEL + "|".join(steps)))


def test_a_blocked_cell_is_not_played_until_it_is_freed():
    threat = FOUR.replace(",1|", ",3|").replace(",2|", ",1|").replace(",3|", ",2|")
    asked = f"START 15 15|board|{FOUR}done|board|{threat}done|"
    script = f"yxblock|7,7|done|{asked}yxblockundo|7,7|done|{asked}yxblock|7,7|done|yxblockreset|"
    moves = converse(LEVEL + script + asked).split("|")
    assert [move == "7,7" for move in moves] == [False] * 2 + [True] * 4


def test_a_stop_is_heard_behind_other_commands():
    script = f"{LEVEL}INFO max_node -1|board|{THREE}done|INFO pondering 0|yxhashclear|yxstop"
    assert re.fullmatch(r"\d+,\d+", converse(script))


def test_swap2_needs_no_greeting():
    script = Path(__file__).with_name("yixin-swap2.in").read_text()
    assert re.fullmatch("MESSAGE SWAP2 SWAP1 (YES|NO)", converse(f"INFO timeout_turn 50|{script}"))


@pytest.mark.parametrize(
    ("setting", "most"), [("HASH_SIZE 4096", 4 << 20), ("MAX_NODE 30000", 2e6)]
)
def test_the_table_keeps_within_a_level(setting, most):
    settings = Settings()
    for argument in ("TIMEOUT_TURN 2000000", setting):
        settings.set(argument)
    assert most / 2 < settings.table_bytes <= most
