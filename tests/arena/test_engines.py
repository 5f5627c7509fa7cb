import sys
from pathlib import Path

import pytest
from commands import run

from tictacflow import Rules
from tictacflow.records import read

pytestmark = pytest.mark.slow

# Takes the first free square, with every quirk that real engines are known for.
QUIRKY = """
import os, sys, time
print("Quirky 1.0, a banner")
print(os.getpid(), file=open("pid", "w"))
stones, moved_at = [], 0

def move():
    global moved_at
    squares = (f"{x},{y}" for y in range(height) for x in range(width))
    stones.append(next(square for square in squares if square not in stones))
    moved_at = time.monotonic()
    sys.stdout.buffer.write(b"MESSAGE 9,9 \\xff\\n- depth 1\\nDEBUG 1,1\\n")
    sys.stdout.buffer.write(stones[-1].encode() + b"\\r\\n")

while True:  # Even after END, and at the end of the input.
    command, _, argument = sys.stdin.readline().strip().partition(" ")
    if time.monotonic() - moved_at < 0.005:
        continue
    if command.endswith("START"):
        width, height = map(int, (argument.split(",") * 2)[:2])
        stones.clear()
        print("ok")
    elif command == "BOARD":
        listed = [line.strip().rsplit(",", 1) for line in iter(sys.stdin.readline, "DONE\\n")]
        assert not stones
        assert "".join(owner for _, owner in listed)[::-1] in ("21" * 99)[: len(listed)]
        stones += [square for square, _ in listed]
        move()
    elif command in ("BEGIN", "TURN"):
        stones += argument.split()
        move()
"""


@pytest.mark.parametrize(
    ("game", "openings"), [("6x6k5", "c3 d4 a1\nb2 f1"), ("7x5k5 X6/7/2O1X2/7/7 O", None)]
)
@pytest.mark.windows
def test_an_engine_s_quirks_do_no_harm(game, openings, engine, write, gone, tmp_path):
    options = ["--openings", write("openings.txt", openings)] if openings else []
    games, quirky = tmp_path / "games.txt", engine("pbrain-quirky", QUIRKY)
    run("arena", game, quirky, "random", "--jobs", 1, "--time", 5, "--save", games, *options)

    for record in read(games):
        assert record.game.position.outcome
        turns = zip(record.game.positions(), record.game.moves, strict=False)
        for position, move in list(turns)[3:]:
            if record.players[position.turn].name == "pbrain-quirky":
                assert move == position.legal_moves[0]
    assert record.game.rules == Rules.parse(game.split()[0])
    assert gone(int((tmp_path / "engines" / "pid").read_text()))


# Ends its lines with a bare CR, only suggests its moves, and takes Black in swap2.
HESITANT = """
import sys
def say(text): print(end=f"{text}\\r")
def free(): return next(f"{x},{y}" for y in range(6) for x in range(6) if f"{x},{y}" not in stones)
for line in sys.stdin:
    command, _, argument = line.strip().partition(" ")
    if command.endswith("BOARD"):
        stones = [",".join(it.strip().split(",")[:2]) for it in iter(sys.stdin.readline, "DONE\\n")]
    if command == "START":
        stones = []
        say("OK")
    elif command == "SWAP2BOARD":
        say("SWAP" if stones else "5,5 4,5 5,4")
    elif command in ("BEGIN", "TURN", "BOARD"):
        stones += argument.split()
        say(f"SUGGEST {free()}")
    elif command == "PLAY":
        stones.append(argument)
        say(argument)
"""


def test_an_engine_that_suggests_and_ends_lines_in_cr_plays_swap2_with_a_level(engine, tmp_path):
    options = ["--swap2", "--jobs", 1, "--time", 2, "--seed", 1, "--save", tmp_path / "games"]
    done = run("arena", "6x6k5", engine("pbrain-slow", HESITANT), "medium", *options)
    assert "forfeited" not in done.stdout
    records = read(tmp_path / "games")
    assert all(record.game.position.outcome for record in records)
    openings = {record.swap2.stones[:3] == ("f6", "e6", "f5"): record for record in records}
    assert openings.keys() == {True, False}
    assert openings[False].players["X"].name == "pbrain-slow"


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("print('ERROR unsupported size'); input()", "it answered 'ERROR unsupported size'"),
        ("raise SystemExit(5)", "ended without answering (status 5)"),
        ("print('OK')\nwhile True: print('MESSAGE thinking')", "ran out of time"),
        ("print('OK')\nwhile True: print(end='x' * 9999)", "ran out of time"),
        ("print('OK\\n15,0'); input()", "illegal move: p1 is off the board"),
        ("print('OK\\n-1,99'); input()", "illegal move: row 99, column -1 is off the board"),
    ],
)
def test_a_bad_engine_forfeits(code, reason, engine):
    done = run("arena", "gomoku", engine("bad", code), "random", "--games", 1, "--time", 0.1)
    assert done.returncode == 0
    assert done.stdout.startswith("bad forfeited 1 game.")
    assert reason in done.stdout


def test_an_engine_plays_only_five_in_a_row(engine):
    done = run("arena", "classic", engine("pbrain-quirky", QUIRKY), "random")
    assert done.returncode == 2
    assert "only five in a row" in done.stderr


@pytest.mark.skipif(
    sys.platform == "win32"
    and not Path(sys.executable).with_name("pbrain-tictacflow.exe").exists(),
    reason="only a virtual environment made on Windows has the launcher",
)
def test_our_own_engine_is_found_by_name(table, tmp_path):
    options = ["--time", 0.1, "--jobs", 1, "--seed", 1, "--csv", tmp_path / "t.csv"]
    run("arena", "gomoku", "pbrain-tictacflow", "random", *options)
    assert table(tmp_path / "t.csv")["pbrain-tictacflow"]["wins"] == "2"
