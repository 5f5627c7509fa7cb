"""Tunes the search's constants by simultaneous perturbation (SPSA), and writes them as JSON.

Each round nudges all the constants at random, plays the nudge against its opposite, and moves a
little towards the winner. Test the result with `sprt.py`, and only then put it in `constants.py`.
"""

import argparse
import json
import math
import random
from dataclasses import asdict
from multiprocessing import Pool
from pathlib import Path

from duel import Terms, Version, play_pair

from tictacflow import Rules
from tictacflow.engine.constants import Constants
from tictacflow.support.cores import usable_cores

START = asdict(Constants())
NUDGE = 0.3  # Constants change by factors, so none changes its sign. This is the log of one.
RATE = 0.03


def constants_at(logs: dict[str, float]) -> Constants:
    return Constants(**{name: round(START[name] * math.exp(log), 3) for name, log in logs.items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=Rules.parse)
    parser.add_argument("out", type=Path)
    parser.add_argument("--rounds", type=int, default=2000)
    parser.add_argument("--time", type=float, default=0.01, help="seconds for each move")
    parser.add_argument("--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    terms, logs = Terms(options.game, 0, options.time), dict.fromkeys(START, 0.0)
    with Pool(options.jobs) as pool:
        for done in range(options.rounds):
            nudges = [{it: random.choice((-1, 1)) for it in logs} for _ in range(options.jobs)]
            pairs = [
                [
                    Version(None, constants_at({it: logs[it] + way * nudge[it] for it in logs}))
                    for way in (NUDGE, -NUDGE)
                ]
                for nudge in nudges
            ]
            scores = pool.starmap(play_pair, [(*it, terms, random.getrandbits(32)) for it in pairs])
            rate = RATE * (1 - done / options.rounds)
            for nudge, score in zip(nudges, scores, strict=True):
                logs = {it: logs[it] + rate * (2 * score - 1) * nudge[it] for it in logs}
            options.out.write_text(json.dumps(asdict(constants_at(logs)), indent=2), "utf-8")


if __name__ == "__main__":
    main()
