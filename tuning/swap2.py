"""Prints sets of three stones that a long search finds level, for `coach/prepared.py`."""

import argparse
import random
from functools import partial
from multiprocessing import Pool

from tictacflow import Rules
from tictacflow.coach.opening import clusters
from tictacflow.engine import Limits, Request, Searcher

# Ever longer searches, by their nodes, and how many logits from level each may find the stones.
TESTS = {200: 0.4, 5000: 0.3, 50_000: 0.2, 500_000: 0.12, 5_000_000: 0.08}


def level_stones(rules: Rules, seed: int) -> str:
    searcher, start = Searcher(), rules.start()
    return next(
        "".join(stones)
        for stones in clusters(start, 3, random.Random(seed))
        if all(
            abs(searcher.search(Request(start.play(*stones), Limits(nodes=nodes))).logit) < allowed
            for nodes, allowed in TESTS.items()
        )
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=Rules.parse)
    parser.add_argument("--count", type=int, default=24)
    options = parser.parse_args()
    with Pool() as pool:
        for stones in pool.imap(partial(level_stones, options.game), range(options.count)):
            print(stones, flush=True)


if __name__ == "__main__":
    main()
