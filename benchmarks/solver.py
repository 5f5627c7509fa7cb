"""Times the solver, with no table cached, beside easyAI. Not for Windows."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from tictacflow import Rules, solve, solve_moves
from tictacflow.core.geometry import rays
from tictacflow.kernels import load

FLOW = "4x4k4-flow4"
SEVEN = ["5x4k4", "6x4k4", "5x5k4", "6x5k4", "6x6k4", "5x5k5", "6x6k5"]
HARD = ["7x4k4", "8x4k4", "7x7k5", "8x7k5"]


@dataclass(frozen=True)
class Run:
    """What one process printed, how long it took, and its peak memory."""

    output: str
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s, {self.megabytes:,.0f} MB"


def measure(*command: str | Path) -> Run:
    with tempfile.TemporaryDirectory() as home:
        started = time.perf_counter()
        environment = {**os.environ, "TICTACFLOW_HOME": home}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as child:
            assert child.stdout is not None
            output = child.stdout.read()
            _, status, usage = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"{command} failed")
        unit = 1 if sys.platform == "darwin" else 1024
        return Run(output, time.perf_counter() - started, usage.ru_maxrss * unit / 1e6)


def in_new_process(*job: str) -> Run:
    """Run a job of this file. The time is that of the solving alone."""
    run = measure(sys.executable, __file__, "--job", *job)
    answer, seconds = json.loads(run.output)
    return Run(answer, seconds, run.megabytes)


def do_job(kind: str, *games: str) -> None:
    if kind != "easyai":
        for warm_up in ("flow", "4x3k3"):  # Loads the compiled code.
            solve(Rules.parse(warm_up).start())
        load("tictacflow.solver.blocking.search")
    starts = [Rules.parse(game).start() for game in games]
    started = time.perf_counter()
    if kind == "easyai":
        answers = [easyai_value(start.rules) for start in starts]
    elif kind == "each":
        answers = [
            f"{move}:{solution.value[0].upper()}{solution.plies or 0}"
            for move, solution in solve_moves(starts[0]).items()
        ]
    else:
        answers = [solve(start).value for start in starts]
    print(json.dumps([" ".join(answers), time.perf_counter() - started]))


def easyai_value(rules: Rules) -> str:
    from easyAI import AI_Player, Negamax, TranspositionTable, TwoPlayerGame

    size, k = len(rules.cells), rules.k
    lines = [ray[start : start + k] for ray in rays(rules) for start in range(len(ray) - k + 1)]
    masks = [sum(1 << cell for cell in line) for line in lines]

    class InARow(TwoPlayerGame):
        def __init__(self, search: Negamax) -> None:
            self.players = [AI_Player(search), AI_Player(search)]
            self.current_player = 1
            self.marks = [0, 0, 0]  # Everyone's, and then each player's, as bit masks.

        def possible_moves(self) -> list[int]:
            return [cell for cell in range(size) if not self.marks[0] >> cell & 1]

        def make_move(self, cell: int) -> None:
            self.marks[0] ^= 1 << cell
            self.marks[self.current_player] ^= 1 << cell

        unmake_move = make_move

        def scoring(self) -> int:
            theirs = self.marks[self.opponent_index]
            return -100 if any(theirs & mask == mask for mask in masks) else 0

        def is_over(self) -> bool:
            return self.marks[0] == (1 << size) - 1 or self.scoring() != 0

        def ttentry(self) -> tuple[int, ...]:
            return tuple(self.marks)

    search = Negamax(size, win_score=100, tt=TranspositionTable())
    search(InARow(search))
    return "draw" if search.alpha == 0 else "win" if search.alpha > 0 else "loss"


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def compare_with_easyai() -> None:
    peer, ours = in_new_process("easyai", "4x4k4"), in_new_process("solve", "4x4k4")
    if peer.output != ours.output:
        sys.exit(f"The solvers disagree: {peer.output} and {ours.output}")
    row("`4x4k4`, by easyAI", peer)
    row("`4x4k4`", ours)
    for games in (SEVEN, *([game] for game in HARD)):
        row(", ".join(f"`{game}`" for game in games), in_new_process("solve", *games))
    row(f"`{FLOW}`, every first move", in_new_process("each", FLOW))


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["--job"]:
        do_job(*arguments[1:])
        return
    row("Work", "Time and memory")
    row("---", "---")
    compare_with_easyai()


if __name__ == "__main__":
    main(sys.argv[1:])
