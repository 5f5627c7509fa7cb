"""Tests a change by a sequential match against the shipped engine, which stops once it is sure.

The test is between "no better" and "`--elo` better", with a 5% chance of either mistake. It counts
pairs of games from one opening, as the two games of a pair are not independent.
"""

import argparse
import json
import math
import secrets
import sys
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from statistics import fmean, pvariance

from duel import Terms, Version, play_pair

from tictacflow import Rules
from tictacflow.engine.constants import Constants
from tictacflow.support.cores import usable_cores

BOUND = math.log(0.95 / 0.05)
FEWEST_PAIRS = 30  # Before that, the variance is too uncertain.


def log_likelihood_ratio(scores: list[float], elo: float) -> float:
    """Return the evidence for a gain of `elo` against none, by the normal approximation."""
    better = 1 / (1 + 10 ** (-elo / 400))
    spread = max(pvariance(scores), 1e-3)
    return len(scores) * (better - 0.5) * (2 * fmean(scores) - 0.5 - better) / (2 * spread)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=Rules.parse)
    parser.add_argument("--weights", type=Path, help="to try")
    parser.add_argument("--constants", type=Path, help="to try, as spsa.py writes them")
    parser.add_argument("--threads", type=int, default=1, help="to try; needs --time and --jobs 1")
    parser.add_argument("--old-weights", type=Path, help="in place of the shipped ones")
    parser.add_argument("--old", type=Path, help="a checkout to play against, in place of this one")
    parser.add_argument("--nodes", type=int, default=5000, help="for each move")
    parser.add_argument("--time", type=float, help="seconds for each move, in place of --nodes")
    parser.add_argument("--elo", type=float, default=25)
    parser.add_argument("--pairs", type=int, default=2000, help="at most")
    parser.add_argument("--all", action="store_true", help="play every pair, to measure a score")
    parser.add_argument("--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    constants = json.loads(options.constants.read_bytes()) if options.constants else {}
    new = Version(options.weights, Constants(**constants), options.threads)
    terms = Terms(options.game, options.nodes, options.time)
    pair = partial(play_pair, new, Version(options.old_weights, checkout=options.old), terms)

    scores, evidence = [], 0.0
    with Pool(options.jobs) as pool:
        for score in pool.imap(pair, [secrets.randbits(32) for _ in range(options.pairs)]):
            scores.append(score)
            evidence = log_likelihood_ratio(scores, options.elo)
            print(f"{fmean(scores):.1%} in {2 * len(scores)} games", end="\r", file=sys.stderr)
            if abs(evidence) > BOUND and len(scores) >= FEWEST_PAIRS and not options.all:
                break
    margin = 1.96 * math.sqrt(pvariance(scores) / len(scores))
    result = "passed" if evidence > BOUND else "failed" if evidence < -BOUND else "undecided"
    print(f"{result}: {fmean(scores):.1%} ± {margin:.1%} in {2 * len(scores)} games")
    sys.exit(result != "passed")


if __name__ == "__main__":
    main()
