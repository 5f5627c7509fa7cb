"""Prints the table of solved games in docs/solver.md, solving and proving each of them.

Usage: python benchmarks/solved_games.py [GAME...]
"""

import sys

from tictacflow import Position, Rules, solve
from tictacflow.proofs import checker
from tictacflow.proofs.writer import proof_lines
from tictacflow.solver import TooBigError
from tictacflow.support.deadline import Deadline

GAMES = """
    flow vanish 3x3k3-reuse3 3x3k3-flow2 3x3k3-flow4 4x4k3-flow3 4x4k3-vanish3 4x4k4-flow3
    4x4k4-flow4 4x4k4-vanish4 5x5k4-flow3
    classic 4x3k3 4x4k3 4x4k4 5x4k4 6x4k4 7x4k4 8x4k4 9x4k4
    5x5k4 6x5k4 6x6k4 5x5k5 6x6k5 7x6k5 7x7k5 8x7k5 8x8k5
"""
RESULTS = {"win": "first player wins", "draw": "draw", "loss": "**second player wins**"}


def checked_proof(start: Position, value: str) -> str:
    try:
        lines = proof_lines(start, value, Deadline())
    except TooBigError:
        return "too large"
    winner = checker.check(start, enumerate(lines[1:], start=2))
    assert winner == {"win": "X", "draw": None, "loss": "O"}[value]
    return f"{len(lines):,} lines"


def main(games: list[str]) -> None:
    print("| Game | Result | Plies | A best first move | Checked proof |\n|---|---|---|---|---|")
    for game in games:
        start = Rules.parse(game).start()
        solution = solve(start)
        cells = RESULTS[solution.value], solution.plies or "", solution.best
        proof = checked_proof(start, solution.value)
        print(f"| `{game}` | {' | '.join(map(str, cells))} | {proof} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or GAMES.split())
