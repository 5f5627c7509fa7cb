"""The time and memory of a class's tournament, and of two with ten times the games."""

import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

BOT = Path(__file__).parents[1] / "examples" / "win_and_block.py"
TOURNAMENTS = ((30, 2), (30, 20), (94, 2))  # Bots, and games a pair.


def megabytes(processes: list[psutil.Process]) -> float:
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 1e6


def measure(bots: int, games: int, folder: Path) -> str:
    for number in range(bots):
        shutil.copy(BOT, folder / f"student{number}.py")
    command = [sys.executable, "-m", "tictacflow", "arena", "classic", str(folder)]
    options = [f"--games={games}", "--seed=1", f"--save={folder / 'games.txt'}"]
    own = everything = 0.0
    began = time.perf_counter()
    arena = psutil.Popen([*command, *options], stdout=subprocess.DEVNULL)
    while arena.poll() is None:
        with suppress(psutil.Error):
            own = max(own, megabytes([arena]))
            everything = max(everything, megabytes([arena, *arena.children(recursive=True)]))
        time.sleep(0.25)
    seconds = time.perf_counter() - began

    records = (folder / "games.txt").read_text(encoding="utf-8")
    if arena.returncode or "forfeit" in records:
        sys.exit("The tournament went wrong, so its time means nothing.")
    played = records.count("Game:")
    return f"| {bots} | {played:,} | {seconds:.0f} s | {own:.0f} MB | {everything:.0f} MB |"


def main() -> None:
    print("| Bots | Games | Time | The arena's memory | With its bots' |\n|---|---|---|---|---|")
    for bots, games in TOURNAMENTS:
        with tempfile.TemporaryDirectory() as folder:
            print(measure(bots, games, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
