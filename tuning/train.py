"""One round of learning: self-play on every core, and then fitting the weights to those games."""

import argparse
import secrets
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from fit import fit
from selfplay import self_play

from tictacflow import Rules
from tictacflow.engine.weights import weights_for
from tictacflow.support.cores import usable_cores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="keeps the games of every round, and weights.bin")
    parser.add_argument("games", type=Rules.parse, nargs="+")
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--nodes", type=int, default=2000, help="for each move")
    parser.add_argument("--steps", type=int, default=2000, help="of fitting")
    parser.add_argument("--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(options.jobs) as pool:
        seeds = [secrets.randbits(32) for _ in range(options.jobs)]
        settings = options.games, options.minutes, options.nodes
        jobs = [pool.submit(self_play, options.folder / f"{n}.jsonl", *settings, n) for n in seeds]
        for job in jobs:
            job.result()
    files, start = sorted(options.folder.glob("*.jsonl")), weights_for(options.games[0])
    fit(files, start, options.folder / "weights.bin", options.steps)
    print(f"Try {options.folder / 'weights.bin'} with sprt.py. If it passes, copy it to {start}.")


if __name__ == "__main__":
    main()
