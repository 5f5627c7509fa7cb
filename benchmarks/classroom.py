"""How long a class takes to grade, and the time and memory of its tournament.

python benchmarks/classroom.py grading [--students 30]
python benchmarks/classroom.py tournaments
python benchmarks/classroom.py sandbox [--students 30]
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tictacflow.arena.pool import whole_cores

BOT = Path(__file__).parents[1] / "examples" / "win_and_block.py"
TOURNAMENTS = ((30, 2), (30, 20), (94, 2))  # Bots, and games a pair.

# A minimax as students write it, with no pruning and no memory. It times its own calls.
STUDENT = """
import copy, time

LINES = [[(i, j) for j in range(3)] for i in range(3)]
LINES += [[(i, j) for i in range(3)] for j in range(3)]
LINES += [[(i, i) for i in range(3)], [(i, 2 - i) for i in range(3)]]

def player(board):
    return "X" if sum(row.count(None) for row in board) % 2 else "O"

def actions(board):
    return {(i, j) for i in range(3) for j in range(3) if board[i][j] is None}

def result(board, action):
    if action not in actions(board):
        raise ValueError("illegal move")
    after = copy.deepcopy(board)
    after[action[0]][action[1]] = player(board)
    return after

def winner(board):
    for (a, b), (c, d), (e, f) in LINES:
        if board[a][b] and board[a][b] == board[c][d] == board[e][f]:
            return board[a][b]

def terminal(board):
    return winner(board) is not None or not actions(board)

def utility(board):
    return {"X": 1, "O": -1, None: 0}[winner(board)]

def value(board):
    if terminal(board):
        return utility(board)
    pick = max if player(board) == "X" else min
    return pick(value(result(board, action)) for action in actions(board))

spent = 0

def minimax(board):
    global spent
    if terminal(board):
        return None
    began = time.perf_counter()
    pick = max if player(board) == "X" else min
    move = pick(actions(board), key=lambda action: value(result(board, action)))
    spent += time.perf_counter() - began
    if len(actions(board)) == 9:  # The last board that is asked.
        with open(__file__ + ".seconds", "w") as file:
            file.write(str(spent))
    return move
"""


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


def grading(students: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for number in range(students):
            Path(folder, f"student{number}.py").write_text(STUDENT)
        command = [sys.executable, "-m", "tictacflow", "grade", "classic", folder, "--time=300"]
        began = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        seconds = time.perf_counter() - began
        cores = min(whole_cores(), students)
        own = sum(float(file.read_text()) for file in Path(folder).glob("*.seconds")) / cores
    print("| Students | Cores | Time | The students' own code, for each core | Grading adds |")
    print("|---|---|---|---|---|")
    print(f"| {students} | {cores} | {seconds:.0f} s | {own:.0f} s | {seconds / own - 1:.0%} |")


def tournaments() -> None:
    print("| Bots | Games | Time | The arena's memory | With its bots' |\n|---|---|---|---|---|")
    for bots, games in TOURNAMENTS:
        with tempfile.TemporaryDirectory() as folder:
            print(measure(bots, games, Path(folder)), flush=True)


def sandbox(students: int) -> None:
    """A quick bot is the worst case, since the sandbox costs only as each process starts."""
    print("| Command | Unconfined | With `--sandbox` | It adds |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for number in range(students):
            shutil.copy(BOT, Path(folder, f"student{number}.py"))
        for name in ("grade", "arena"):
            times: dict[bool, list[float]] = {False: [], True: []}
            for is_confined in (False, True, True, False):
                command = [sys.executable, "-m", "tictacflow", name, "classic", folder, "--time=30"]
                began = time.perf_counter()
                done = subprocess.run(
                    command + ["--sandbox"] * is_confined, capture_output=True, check=False
                )
                if done.stderr or re.search(b"stopped|forfeited", done.stdout):
                    sys.exit("The run went wrong, so its time means nothing.")
                times[is_confined].append(time.perf_counter() - began)
            plain, confined = map(min, times.values())
            print(
                f"| `{name}` | {plain:.1f} s | {confined:.1f} s | {confined / plain - 1:.0%} |",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", nargs="?", choices=["grading", "tournaments", "sandbox"])
    parser.add_argument("--students", type=int, default=30)
    arguments = parser.parse_args()
    if arguments.part in (None, "grading"):
        grading(arguments.students)
    if arguments.part in (None, "tournaments"):
        tournaments()
    if arguments.part in (None, "sandbox"):
        sandbox(arguments.students)


if __name__ == "__main__":
    main()
