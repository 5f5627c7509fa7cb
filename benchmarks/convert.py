"""The time and memory that `convert` takes for RenjuNet's databases and RenLib's libraries.

Usage: python benchmarks/convert.py [MOVES ...]
"""

import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import psutil

from tictacflow import Cell, Game, Position, Rules

RENJU = Rules.parse("renju")
MIDDLE = [cell for cell in RENJU.cells if 3 <= cell.row <= 11 and 3 <= cell.column <= 11]
MOVES, DIFFERENT_GAMES = 40, 1000
COMMENT, NO_CHILD, SIBLING = 0x08, 0x40, 0x80


def random_moves(dice: random.Random) -> str:
    game = Game(RENJU)
    for move in dice.sample(MIDDLE, MOVES):
        if not game.outcome:
            game.play(move)
    return " ".join(game.moves)


def write_database(path: Path, moves: int) -> None:
    dice = random.Random(0)
    lines = [random_moves(dice) for _ in range(DIFFERENT_GAMES)]
    with path.open("w") as file:
        file.write('<database><rules><rule id="1" name="RIF"/></rules><games>\n')
        for line in cycle(lines):
            file.write(f'<game rule="1"><move>{line}</move></game>\n')
            if (moves := moves - len(line.split())) <= 0:
                break
        file.write("</games></database>\n")


def write_library(path: Path, moves: int) -> None:
    """Write a random tree whose lines are about as long as the games. One move in 40 has a note."""
    dice, data = random.Random(0), bytearray(b"\xffRenLib\xff\x03\x04" + b"\xff" * 10)

    def grow(position: Position, depth: int, size: int) -> None:
        count = min(size if depth >= MOVES else dice.choice((1, 1, 1, 1, 2, 3)), size, 20)
        for index, (cell, after) in enumerate(quiet_moves(position, count, dice)):
            below = (size + index) // count - 1
            flags = SIBLING * (index < count - 1) + NO_CHILD * (not below)
            note = b"A note\0\0" * (dice.randrange(40) == 0)
            data.extend((cell.row * 16 + cell.column + 1, flags + COMMENT * bool(note), *note))
            if below:
                grow(after, depth + 1, below)

    grow(RENJU.start(), 0, moves)
    path.write_bytes(data)


def quiet_moves(position: Position, count: int, dice: random.Random) -> list[tuple[Cell, Position]]:
    found: dict[Cell, Position] = {}
    while len(found) < count:
        if not position[cell := dice.choice(MIDDLE)] and not (after := position.play(cell)).outcome:
            found[cell] = after
    return list(found.items())


def measure(source: Path, target: Path, moves: int) -> str:
    started, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "tictacflow", "convert", source, target, "--rules", "renju"]
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.05)
        if process.returncode:
            sys.exit("The conversion failed.")
    seconds, megabytes = time.perf_counter() - started, source.stat().st_size / 1e6
    speed = f"{moves / seconds:,.0f} moves a second"
    return f"{megabytes:>5.1f} MB read  {seconds:>5.1f} s  {speed}  {peak / 1e6:.0f} MB of memory"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for moves in map(int, sys.argv[1:] or (1_000_000,)):
            for name, write in (("RenjuNet", write_database), ("RenLib", write_library)):
                write(source := Path(folder, name), moves)
                result = measure(source, Path(folder, f"{name}{moves}.sgf"), moves)
                print(f"{name:<8} {moves:>9,} moves  {result}", flush=True)


if __name__ == "__main__":
    main()
