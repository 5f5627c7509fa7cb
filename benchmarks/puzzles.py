"""How long the next puzzle takes to make, in every preset and at every step of difficulty.

The target is the time of one move by `best`: a second.

    python benchmarks/puzzles.py [--count 25] [--runs 3] [GAME ...]
"""

import argparse
import statistics
import time
from collections import defaultdict

from tictacflow import Rules
from tictacflow.coach.puzzles import make_puzzles, next_puzzle
from tictacflow.core.rules import PRESETS


def measure(rules: Rules, count: int, runs: int) -> dict[int, list[float]]:
    """Return the seconds that each puzzle of some runs took, by its number of moves."""
    next_puzzle(rules)  # Loads the code and the table.
    seconds = defaultdict(list)
    for seed in range(runs):
        started = time.perf_counter()
        for puzzle in make_puzzles(rules, count, seed=seed):
            seconds[puzzle.moves].append(time.perf_counter() - started)
            started = time.perf_counter()
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", default=list(PRESETS))
    parser.add_argument("--count", type=int, default=25, help="puzzles in a run")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    print("game          moves  puzzles  median  slowest")
    for game in arguments.games:
        measured = measure(Rules.parse(game), arguments.count, arguments.runs)
        for moves, times in sorted(measured.items()):
            median, slowest = statistics.median(times), max(times)
            print(f"{game:<13} {moves:>5} {len(times):>8} {median:>6.2f}s {slowest:>7.2f}s")


if __name__ == "__main__":
    main()
