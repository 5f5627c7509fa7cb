"""The processor time of `check`, beside an earlier commit's, on proofs that that commit wrote.

Usage: python benchmarks/checker.py SRC, where SRC is that commit's `src`. Not for Windows.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

POSITIONS = "7x4k4", "7x7k5", "9x9k4", "gomoku h8 a1 i8 a15 h9 o1"
OURS = Path(__file__).parents[1] / "src"


def seconds_for(source: Path, *arguments: object) -> float:
    command = [sys.executable, "-m", "tictacflow", *map(str, arguments)]
    began = sum(os.times()[2:4])
    environment = {**os.environ, "PYTHONPATH": str(source)}
    subprocess.run(command, env=environment, capture_output=True, check=True)
    return sum(os.times()[2:4]) - began


def main(earlier: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for game in POSITIONS:
            proof = Path(folder, game)
            seconds_for(earlier, "solve", *game.split(), "--proof", proof)
            then, now = (seconds_for(source, "check", proof) for source in (earlier, OURS))
            lines = proof.read_bytes().count(b"\n")
            print(f"| `{game}` | {lines:,} | {then:.1f} s | {now:.1f} s | {then / now:.0f} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
