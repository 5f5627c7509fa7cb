"""The time and memory that `convert` takes for RenjuNet databases of growing size.

Usage: python benchmarks/convert.py [GAMES ...]
"""

import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import psutil

from tictacflow import Game, Rules

RENJU = Rules.parse("renju")
MIDDLE = [cell for cell in RENJU.cells if 3 <= cell.row <= 11 and 3 <= cell.column <= 11]
MOVES, DIFFERENT_GAMES = 40, 1000


def random_moves(dice: random.Random) -> str:
    game = Game(RENJU)
    for move in dice.sample(MIDDLE, MOVES):
        if not game.outcome:
            game.play(move)
    return " ".join(game.moves)


def write_database(path: Path, games: int) -> None:
    dice = random.Random(0)
    lines = [random_moves(dice) for _ in range(DIFFERENT_GAMES)]
    with path.open("w") as file:
        file.write('<database><rules><rule id="1" name="RIF"/></rules><games>\n')
        for moves in islice(cycle(lines), games):
            file.write(f'<game rule="1"><move>{moves}</move></game>\n')
        file.write("</games></database>\n")


def measure(source: Path, target: Path) -> str:
    started, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "tictacflow", "convert", source, target]
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.05)
        if process.returncode:
            sys.exit("The conversion failed.")
    seconds, megabytes = time.perf_counter() - started, source.stat().st_size / 1e6
    return f"{megabytes:>5.1f} MB read  {seconds:>6.1f} s  {peak / 1e6:.0f} MB of memory"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "base.rif"), Path(folder, "base.sgf")
        for games in map(int, sys.argv[1:] or (10_000, 100_000)):
            write_database(source, games)
            print(f"{games:>7,} games  {measure(source, target)}", flush=True)


if __name__ == "__main__":
    main()
