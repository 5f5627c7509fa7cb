"""Prints the table of solved games in docs/solver.md, solving each of them.

Usage: python benchmarks/solved_games.py [GAME...]
"""

import sys

from tictacflow import Rules, solve

GAMES = """
    flow vanish 3x3k3-reuse3 3x3k3-flow2 3x3k3-flow4 4x4k3-flow3 4x4k3-vanish3 4x4k4-flow3
    4x4k4-flow4 4x4k4-vanish4 5x5k4-flow3
    classic 4x3k3 4x4k3 4x4k4 5x4k4 6x4k4 7x4k4 8x4k4 9x4k4
    5x5k4 6x5k4 6x6k4 5x5k5 6x6k5 7x6k5 7x7k5
"""
RESULTS = {"win": "first player wins", "draw": "draw", "loss": "**second player wins**"}


def main(games: list[str]) -> None:
    print("| Game | Result | Plies | A best first move |\n|---|---|---|---|")
    for game in games:
        solution = solve(Rules.parse(game).start())
        result = RESULTS.get(solution.value, solution.value)
        print(f"| `{game}` | {result} | {solution.plies or ''} | {solution.best} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or GAMES.split())
