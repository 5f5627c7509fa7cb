"""Generations of learning: self-play on every core, and then a fit to all the games so far.

FOLDER/1 holds the first generation's games and its weights.bin, which play the second's, and so on.
It may be stopped at any time, and the same command then goes on.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from dataset import read_games
from fit import RATE, fit
from selfplay import NODES, self_play

from tictacflow import Rules
from tictacflow.engine.weights import weights_for
from tictacflow.support.cores import usable_cores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("games", type=Rules.parse, nargs="+", help="played in turn")
    parser.add_argument("--generations", type=int, default=3)
    parser.add_argument("--positions", type=int, default=1_500_000, help="in each generation")
    parser.add_argument("--minutes", type=float, default=2, help="of play between counts of those")
    parser.add_argument("--nodes", type=int, default=NODES, help="after which no depth is begun")
    parser.add_argument("--steps", type=int, default=4000, help="of each fit")
    parser.add_argument("--rate", type=float, default=RATE)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    shipped = weights = weights_for(options.games[0])
    folders = [options.folder / str(number + 1) for number in range(options.generations)]
    for number, folder in enumerate(folders):
        fitted = folder / "weights.bin"
        settings = folder, options.games, weights, options.minutes, options.nodes
        while not fitted.exists():
            if sum(games.positions for games in read_games([folder])) >= options.positions:
                fit(folders[: number + 1], weights, fitted, options.steps, options.rate)
                break
            with ProcessPoolExecutor(options.jobs) as pool:
                for job in [pool.submit(self_play, *settings) for _ in range(options.jobs)]:
                    job.result()
        weights = fitted
    print(f"Try {weights} with sprt.py. If it passes, copy it to {shipped}.")


if __name__ == "__main__":
    main()
