"""Prints the table of solved games in docs/solver.md, solving and checking each of them.

Usage, from the folder `tools`: python -m solved_games.make_table [GAME...]
"""

import gzip
import hashlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from solved_games import scores
from solved_games.score_checker import BEST, ENTRY_SIZE

from tictacflow import Position, Rules, solve
from tictacflow.solver import Solution

GAMES = """
    flow vanish 3x3k3-reuse3 3x3k3-flow2 3x3k3-flow4 4x4k3-flow3 4x4k3-vanish3 4x4k4-flow3
    4x4k4-flow4 4x4k4-vanish4 4x4k4-reuse4 5x5k4-flow3 5x5k4-flow4 5x5k4-vanish4 6x6k4-flow3
    classic 4x3k3 4x4k3 4x4k4 5x4k4 6x4k4 7x4k4 8x4k4 9x4k4 10x4k4
    5x5k4 6x5k4 6x6k4 5x5k5 6x6k5 7x6k5 7x7k5 8x7k5 8x8k5 gomoku
"""
HEADINGS = "Game", "Result", "Plies", "A best first move", "Checked", "Seconds", "Digest"
RESULTS = {"win": "first player wins", "draw": "draw", "loss": "**second player wins**"}
VERDICTS = {"win": "X wins", "draw": "it is a draw", "loss": "O wins"}


def check_scores(start: Position, solution: Solution) -> tuple[str, str, str]:
    listed = scores.from_solver(start.rules)
    began = time.process_time()
    assert scores.hold(start.rules, listed)
    seconds = time.process_time() - began
    plies = solution.plies or 0
    assert listed[BEST] == (-plies if solution.value == "loss" else plies)
    how = f"a table of {len(listed) // ENTRY_SIZE:,} entries"
    return how, rounded(seconds), hashlib.sha256(listed).hexdigest()


def check_proof(start: Position, solution: Solution) -> tuple[str, str, str]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "proof.gz")
        if run("solve", start.rules, "--proof", path).returncode:
            return "**no**", "", ""
        began = sum(os.times()[:4])
        verdict = run("check", path).stdout
        seconds = sum(os.times()[:4]) - began
        assert VERDICTS[solution.value] in verdict
        lines, digest = 0, hashlib.sha256()
        with gzip.open(path) as file:
            while piece := file.read(1 << 20):
                lines += piece.count(b"\n")
                digest.update(piece)
    return f"a proof of {lines:,} lines", rounded(seconds), digest.hexdigest()


def run(*arguments: object) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "tictacflow", *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True)


def rounded(seconds: float) -> str:
    return f"{seconds:,.0f}" if seconds >= 1 else "under 1"


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def main(games: list[str]) -> None:
    print_row(*HEADINGS)
    print_row(*["---"] * len(HEADINGS))
    for game in games:
        start = Rules.parse(game).start()
        solution = solve(start)
        *how, digest = (check_scores if start.rules.style else check_proof)(start, solution)
        value = RESULTS[solution.value], solution.plies or "", solution.best
        print_row(f"`{game}`", *value, *how, digest and f"`{digest[:12]}`")


if __name__ == "__main__":
    main(sys.argv[1:] or GAMES.split())
