"""Prints the table of solved games in docs/solver.md, solving and checking each of them.

Usage, from the folder `tools`: python -m solved_games.make_table [GAME...]
"""

import hashlib
import sys
import time

from solved_games import scores

from tictacflow import Position, Rules, solve
from tictacflow.proofs import checker
from tictacflow.proofs.writer import proof_lines
from tictacflow.solver import Solution, TooBigError
from tictacflow.support.deadline import Deadline

GAMES = """
    flow vanish 3x3k3-reuse3 3x3k3-flow2 3x3k3-flow4 4x4k3-flow3 4x4k3-vanish3 4x4k4-flow3
    4x4k4-flow4 4x4k4-vanish4 4x4k4-reuse4 5x5k4-flow3 6x6k4-flow3
    classic 4x3k3 4x4k3 4x4k4 5x4k4 6x4k4 7x4k4 8x4k4 9x4k4
    5x5k4 6x5k4 6x6k4 5x5k5 6x6k5 7x6k5 7x7k5 8x7k5 8x8k5
"""
HEADINGS = "Game", "Result", "Plies", "A best first move", "Checked", "Seconds", "Digest"
RESULTS = {"win": "first player wins", "draw": "draw", "loss": "**second player wins**"}


def check_scores(start: Position, solution: Solution) -> tuple[str, str, str]:
    listed = scores.from_solver(start.rules)
    began = time.process_time()
    assert scores.hold(start.rules, listed)
    seconds = time.process_time() - began
    plies = solution.plies or 0
    assert listed[0] == (-plies if solution.value == "loss" else plies)
    return f"{len(listed):,} scores", f"{seconds:.1f}", digest(memoryview(listed))


def check_proof(start: Position, solution: Solution) -> tuple[str, str, str]:
    try:
        lines = proof_lines(start, solution.value, Deadline())
    except TooBigError:
        return "**no**", "", ""
    began = time.process_time()
    winner = checker.check(start, enumerate(lines[1:], start=2))
    seconds = time.process_time() - began
    assert winner == {"win": "X", "draw": None, "loss": "O"}[solution.value]
    file = "".join(f"{line}\n" for line in lines).encode()
    return f"a proof of {len(lines):,} lines", f"{seconds:.1f}", digest(file)


def digest(data: bytes | memoryview) -> str:
    return f"`{hashlib.sha256(data).hexdigest()[:12]}`"


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def main(games: list[str]) -> None:
    print_row(*HEADINGS)
    print_row(*["---"] * len(HEADINGS))
    for game in games:
        start = Rules.parse(game).start()
        solution = solve(start)
        checked = (check_scores if start.rules.style else check_proof)(start, solution)
        print_row(
            f"`{game}`", RESULTS[solution.value], solution.plies or "", solution.best, *checked
        )


if __name__ == "__main__":
    main(sys.argv[1:] or GAMES.split())
