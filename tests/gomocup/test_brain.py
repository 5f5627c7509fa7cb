import re
import subprocess
import time

import pytest
from commands import PBRAIN
from hypothesis import given, settings
from hypothesis import strategies as st

from tictacflow import Rules, __version__
from tictacflow.gomocup.commands import Brain

REPLY = re.compile(r'OK|\d+,\d+|(ERROR|UNKNOWN) \S[^\r\n]*|name="[^"]+", version="[^"]+"')


class Session:
    """A brain that takes the first free square, and notes what it was asked."""

    def __init__(self):
        self.brain, self.mark = Brain(self), "O"

    def prepare(self, rules):
        pass

    def forget(self):
        pass

    def move(self, position, settings, seconds):
        self.position, self.seconds, self.table = position, seconds, settings.table_bytes
        return position.legal_moves[0]

    analyse = move

    def decide(self, opening, settings, seconds, may_add):
        if not opening.stones_due and self.mark == "add":
            return "add", *opening.position.legal_moves[:2]
        return opening.position.legal_moves[: opening.stones_due] or (self.mark,)

    def tell(self, script):
        return [reply for line in script.split("|") if (reply := self.brain.respond(line))]


def converse(data):
    done = subprocess.run(PBRAIN, input=data, capture_output=True, timeout=180, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode("ascii").splitlines()


@pytest.mark.parametrize(
    ("script", "replies"),
    [
        ("START 20|BEGIN|TURN 1,0|TURN 19,19", "OK 0,0 2,0 3,0"),
        ("start 15\r|  turn  0 , 0\r||info FOLDER c:\\x|INFO|INFO timeout_turn soon", "OK 1,0"),
        ("RECTSTART 7,5|TURN 6,4|TURN 4,6", "OK 0,0 ERROR"),
        ("START 15|BEGIN|RESTART|BEGIN|START 20|BEGIN", "OK 0,0 OK 0,0 OK 0,0"),
        ("START 15|BEGIN|TAKEBACK 0,0|TAKEBACK 0,0|BEGIN", "OK 0,0 OK ERROR 0,0"),
        ("START 15|BEGIN|BOARD|1,0,2|INFO rule 0|DONE|BOARD|DONE", "OK 0,0 0,0 0,0"),
        ("START 4|START 27|START|START -5|START 15.5|RECTSTART 5,0", "ERROR " * 6),
        ("BEGIN|TURN 1,1|RESTART|TAKEBACK 1,1|BOARD|DONE", "ERROR " * 5),
        ("START 15|BEGIN|TURN 0,0|TURN -1,0|TURN a1|TURN 1,0", "OK 0,0 ERROR ERROR ERROR 2,0"),
        ("START 15|BOARD|1,1,3|DONE|BOARD|1,1|DONE|BOARD|1,1,1|1,1,2|DONE", "OK ERROR ERROR ERROR"),
        ("START 15|BOARD|0,0,2|1,0,2|2,0,2|3,0,2|4,0,2|DONE", "OK ERROR"),
        ("INFO rule 8|START 15|TURN 0,0|INFO rule 0|TURN 0,0", "OK ERROR 1,0"),
        ("START 15|INFO max_memory 1000|BEGIN|INFO max_memory 0|BEGIN", "OK ERROR 0,0"),
        ("START 15|INFO max_memory 83886080|BEGIN|PLAY 5,5|PLAY 5,5", "OK 0,0 5,5 ERROR"),
        ("yxshowinfo|yxstop|yxhashclear|DONE|yxwhat|START 15", "MESSAGE UNKNOWN UNKNOWN OK"),
        ("START 15|INFO rule 2|BEGIN|yxshowinfo|BEGIN", "OK ERROR MESSAGE 0,0"),
        ("yxshowinfo|START 7 5|TURN 6,4|TURN 4,6", "MESSAGE OK ERROR 0,0"),
        ("START 15|yxboard|0,0,2|done|yxnbest 2|yxnbest many", "OK 1,0 ERROR"),
        ("START 15|SWAP2BOARD|0,0|DONE|SWAP2BOARD|0,0|0,0|1,1|DONE", "OK ERROR ERROR"),
    ],
)
def test_replies(script, replies):
    assert [reply.split()[0] for reply in Session().tell(script)] == replies.split()


def test_a_board_says_whose_each_stone_is_in_any_order_and_number():
    session = Session()
    session.tell("START 15|BOARD|3,1,2|4,1,2|0,9,1|5,1,2|DONE")
    position = session.position
    assert position.marks(position.turn) == ("a10",)
    assert position.marks(position.turn.other) == ("d2", "e2", "f2")


@pytest.mark.parametrize(
    ("rule", "game"), [(0, "gomoku"), (1, "standard"), (2, "renju"), (4, "renju")]
)
def test_the_rule_is_followed_and_the_first_stone_is_black(rule, game):
    session = Session()
    session.tell(f"yxshowinfo|START 15|INFO rule {rule}|TURN 7,7")
    assert session.position == Rules.parse(game).start().play("h8")


def test_fouls_are_shown_to_yixin_board():
    stones = "5,7,1|0,0,2|6,7,1|0,2,2|7,8,1|0,4,2|7,9,1|0,6,2"
    script = f"yxshowinfo|START 15|yxboard|{stones}|done|yxshowforbid|INFO rule 2|yxshowforbid"
    assert Session().tell(script)[1:] == ["OK", "FORBID .", "FORBID 0707."]


def test_swap2_leaves_the_board_ready_for_the_next_turn():
    session = Session()
    assert session.tell("START 15|SWAP2BOARD|DONE|TURN 5,5") == ["OK", "0,0 1,0 2,0", "3,0"]
    assert session.position.notation.startswith("15x15k5 XOX12/")
    assert session.tell("SWAP2BOARD|0,0|1,0|2,0|3,0|4,0|DONE") == ["5,0"]
    assert session.position.turn == "O"
    session.mark = "X"
    assert session.tell("SWAP2BOARD|0,0|1,0|2,0|DONE|TURN 3,0") == ["SWAP", "4,0"]
    assert session.position.turn == "X"
    session.mark = "add"
    assert session.tell("SWAP2BOARD|0,0|1,0|2,0|DONE") == ["3,0 4,0"]


@pytest.mark.parametrize(
    ("settings", "least", "most"),
    [
        ("timeout_turn 5000", 4, 4.8),
        ("timeout_turn 100", 0.06, 0.09),
        ("timeout_turn 0", 0, 0.002),
        ("timeout_turn 5000|INFO timeout_match 0|INFO time_left 0", 4, 5),
        ("timeout_turn 30000|INFO timeout_match 15000", 0.5, 1),
        ("timeout_turn 30000|INFO timeout_match 180000|INFO time_left 1500", 0.02, 0.1),
        ("timeout_turn 30000|INFO time_left -20", 0, 0.002),
    ],
)
def test_the_search_is_given_less_than_the_clock_allows(settings, least, most):
    session = Session()
    session.tell(f"START 15|INFO {settings}|BEGIN")
    assert least < session.seconds <= most


numbers = st.integers(-1, 7) | st.integers() | st.just("9" * 5000) | st.text(max_size=2)
fields = st.lists(numbers.map(str), max_size=3).map(",".join)
words = ["START", "RECTSTART", "RESTART", "BEGIN", "TURN", "BOARD", "DONE", "TAKEBACK", "ABOUT"]
keys = ["timeout_turn", "timeout_match", "time_left", "max_memory", "rule"]
commands = st.sampled_from([*words, *(f"INFO {key}" for key in keys), ""])
turns = st.builds("TURN {},{}".format, st.integers(0, 5), st.integers(0, 5))
lines = st.builds("{} {}".format, commands, fields) | turns | commands | st.text()


@settings(max_examples=300)
@given(st.lists(lines, max_size=40))
@pytest.mark.slow
def test_no_lines_can_break_it(script):
    session = Session()
    for line in ["START 6", *script]:
        reply = session.brain.respond(line)
        assert reply is None or REPLY.fullmatch(reply)
        assert reply is None or not line.startswith("INFO ")
    assert session.tell("DONE|INFO rule 0|INFO max_memory 0|START 9|BEGIN")[-2:] == ["OK", "0,0"]
    assert session.seconds > 0


@pytest.mark.slow
@pytest.mark.windows
def test_the_program_wins_and_blocks():
    def board(owner):
        return "BOARD\n" + "".join(f"{x},19,{owner}\n" for x in range(4)) + "9,9,2\nDONE\n"

    script = f"ABOUT\nSTART 20\nINFO timeout_turn 100\n{board(1)}{board(2)}END\nABOUT\n"
    about = f'name="Tic-Tac-Flow", version="{__version__}"'
    assert converse(script.replace("\n", "\r\n").encode()) == [about, "OK", "4,19", "4,19"]


@pytest.mark.slow
def test_the_program_survives_any_bytes_and_stops_at_the_end_of_input():
    replies = converse(b"\xef\xbb\xbfABOUT\n\xff\x00\x1b\n" + b"x" * 10**6 + b"\nTURN \xe6\x9d\x8e")
    assert [reply[:5] for reply in replies] == ["name=", "UNKNO", "UNKNO", "ERROR"]


@pytest.mark.slow
@pytest.mark.windows
def test_stop_and_end_are_heard_during_a_search():
    pipe = subprocess.PIPE
    with subprocess.Popen(PBRAIN, stdin=pipe, stdout=pipe, bufsize=0) as brain:
        try:
            brain.stdin.write(b"START 15\n")
            assert brain.stdout.readline().strip() == b"OK"
            brain.stdin.write(b"INFO timeout_turn 900000\nyxboard\n7,7,2\ndone\nyxnbest 2\n")
            assert brain.stdout.readline().startswith(b"MESSAGE (1) ")
            assert brain.stdout.readline().startswith(b"MESSAGE (2) ")
            brain.stdin.write(b"yxstop\n")
            reply = next(line for line in brain.stdout if not line.startswith(b"MESSAGE"))
            assert re.fullmatch(rb"\d+,\d+", reply.strip())
            brain.stdin.write(b"TURN 0,0\n")
            time.sleep(0.5)
            brain.stdin.write(b"END\n")
            assert brain.wait(timeout=30) == 0
        finally:
            brain.kill()
