"""The engine's speed, how well it keeps to its time, and its memory."""

import random
import time
from pathlib import Path

import psutil

from tictacflow import Computer, Position, Rules
from tictacflow.coach import hint, prepare
from tictacflow.engine import Limits, Request, Searcher

BOARDS = (
    *("classic", "flow", "4x4k4", "4x4k3-flow3", "4x4k4-flow4", "6x6k4", "7x7k4", "8x8k5"),
    *("gomoku", "renju", "15x15k5-vanish12", "26x1k3", "26x26k5", "26x26k9-reuse30", "26x26k26"),
)
FORCED_WINS = Path(__file__).parents[1] / "tests" / "engine" / "forced_wins.txt"


def nodes_a_second() -> float:
    searcher = Searcher()
    position = Rules.parse("gomoku").start().play("h8", "i7", "k10", "g9")
    started = time.perf_counter()
    searcher.search(Request(position, Limits(nodes=3_000_000)))
    return searcher.state.nodes / (time.perf_counter() - started)


def random_position(rules: Rules, plies: int, dice: random.Random) -> Position:
    position = rules.start()
    for _ in range(plies):
        child = position.play(dice.choice(position.legal_moves))
        position = position if child.outcome else child
    return position


def worst_overrun(seconds: float) -> tuple[float, str]:
    """Return by how much the slowest answer was late, and on which board."""
    dice, overruns = random.Random(0), []
    for name in BOARDS:
        rules = Rules.parse(name)
        prepare(rules)
        for plies in (0, 3, len(rules.cells) // 4):
            position = random_position(rules, plies, dice)
            for think in (Computer("best", seconds), lambda it: hint(it, seconds)):
                started = time.perf_counter()
                think(position)
                overruns.append((time.perf_counter() - started - seconds, name))
    return max(overruns)


def seconds_to_prove(problem: str) -> float:
    """Return the time until a forced win is proven, with nothing remembered."""
    searcher = Searcher()
    position = Rules.parse("gomoku").start().play(*problem.split()[1:])
    for doublings in range(10, 23):
        started = time.perf_counter()
        if searcher.search(Request(position, Limits(nodes=1 << doublings, remembers=False))).plies:
            return time.perf_counter() - started
    return float("inf")


def main() -> None:
    for seconds in (0.02, 0.1, 0.5):
        late, name = worst_overrun(seconds)
        print(f"given {seconds} s: at worst {late * 1000:.1f} ms late, on {name}")
    print(f"memory after all boards: {psutil.Process().memory_info().rss / 1e6:.0f} MB")
    print(f"nodes a second on gomoku: {nodes_a_second():,.0f}")
    problems = FORCED_WINS.read_text(encoding="utf-8").splitlines()
    print(f"{len(problems)} wins by fours, within {max(map(seconds_to_prove, problems)):.2f} s")


if __name__ == "__main__":
    main()
