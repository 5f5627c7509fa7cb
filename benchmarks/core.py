"""Random games beside OpenSpiel's, and the first prompt beside a bare interpreter."""

import os
import random
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import psutil
import pyspiel

from tictacflow import Game, Rules

GAMES, ROUNDS, STARTS = 500, 5, 21
GOMOKU = Rules.parse("gomoku")
MNK = pyspiel.load_game("mnk", {"m": 15, "n": 15, "k": 5})


def with_position(dice: random.Random) -> None:
    position = GOMOKU.start()
    while not position.outcome:
        position = position.play(dice.choice(position.legal_moves))


def with_game(dice: random.Random) -> None:
    game = Game(GOMOKU)
    while not game.outcome:
        game.play(dice.choice(game.position.legal_moves))


def with_openspiel(dice: random.Random) -> None:
    state = MNK.new_initial_state()
    while not state.is_terminal():
        state.apply_action(dice.choice(state.legal_actions()))


def games_a_second(play: Callable[[random.Random], None]) -> float:
    dice, started = random.Random(0), time.process_time()
    for _ in range(GAMES):
        play(dice)
    return GAMES / (time.process_time() - started)


def first_prompt(command: list[str]) -> tuple[float, float]:
    """Return the seconds until a command prints a question mark, and its megabytes by then."""
    started = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        while process.stdout and process.stdout.read(1) not in (b"?", b""):
            pass
        seconds = time.perf_counter() - started
        megabytes = psutil.Process(process.pid).memory_info().rss / 1e6
        process.communicate()
    return seconds, megabytes


def main() -> None:
    players = {"OpenSpiel mnk": with_openspiel, "Position": with_position, "Game": with_game}
    rounds = [[games_a_second(play) for play in players.values()] for _ in range(ROUNDS)]
    rates = [statistics.median(column) for column in zip(*rounds, strict=True)]
    for name, rate in zip(players, rates, strict=True):
        print(f"{name:<16}{rate:>7,.0f} games a second  {rate / rates[0]:.1f}x")

    script = str(Path(sysconfig.get_path("scripts"), "tictacflow"))
    commands = {
        "bare interpreter": [sys.executable, "-c", "print('?', flush=True); open(0).read()"],
        "tictacflow": [script],
        "tictacflow play": [script, "play"],
    }
    with tempfile.TemporaryDirectory() as home:
        os.environ["TICTACFLOW_HOME"] = home
        starts = [[first_prompt(command) for command in commands.values()] for _ in range(STARTS)]
    bare = statistics.median(start[0][0] for start in starts)
    for name, runs in zip(commands, zip(*starts, strict=True), strict=True):
        seconds, megabytes = map(statistics.median, zip(*runs, strict=True))
        print(f"{name:<16}{seconds * 1000:>7.0f} ms  {seconds / bare:.1f}x  {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
