"""Random openings that the engine finds about level, for self-play and for matches."""

import argparse
import random

from tictacflow import Game, Rules
from tictacflow.engine import Limits, Request, Searcher


def scattered(rules: Rules, dice: random.Random) -> Game:
    """Return an unfinished game with a few marks round some point."""
    while True:
        centre, spread = dice.choice(rules.cells), dice.randint(2, 4)
        near = [
            cell
            for cell in rules.cells
            if max(abs(cell.row - centre.row), abs(cell.column - centre.column)) <= spread
        ]
        game = Game(rules)
        for cell in dice.sample(near, dice.randint(2, min(8, len(rules.cells) // 6))):
            if not game.outcome:
                game.play(cell)
        if not game.outcome:
            return game


def level_opening(
    rules: Rules, searcher: Searcher, dice: random.Random, nodes: int, margin: int
) -> Game:
    """Scatter marks until a search scores them within `margin` of 0."""
    while True:
        game = scattered(rules, dice)
        # Most are far from level, which a glance shows.
        if all(
            abs(searcher.search(Request(game.position, Limits(nodes=count))).score) < allowed
            for count, allowed in ((nodes // 10, 2 * margin), (nodes, margin))
        ):
            return game


def main() -> None:
    parser = argparse.ArgumentParser(description="Prints level openings, one on each line.")
    parser.add_argument("game", type=Rules.parse)
    parser.add_argument("--count", type=int, default=48)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    searcher, dice = Searcher(), random.Random(options.seed)
    for _ in range(options.count):
        print("".join(level_opening(options.game, searcher, dice, 50_000, 100).moves))


if __name__ == "__main__":
    main()
