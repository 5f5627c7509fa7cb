"""`best` against a Gomocup engine, each with a time of its own. Every game is played to its end.

openings   Each opening in a file, from both sides.
swap2      The two take turns to place the first stones.
first      `best` begins every game. To vary them, the other's first move is mostly random.
"""

import argparse
import math
import random
from collections import Counter
from contextlib import closing
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from statistics import fmean, pstdev

from tictacflow import Computer, Game, Mark, Rules, engine
from tictacflow.arena.processes import Supervisor
from tictacflow.coach import prepare, swap2_decision
from tictacflow.core import Swap2
from tictacflow.gomocup.manager import Manager
from tictacflow.records import read_openings

LONGEST = 150  # A game is then a draw.
NEAR_SHARE, OWN_SHARE = 0.6, 0.1  # Of the first replies: within two cells of h8, and the engine's.


def first_moves(options: argparse.Namespace, number: int, rival: Manager) -> tuple[list, Mark]:
    """Return how a game begins, and the mark that `best` has in it."""
    rules, dice = options.game, random.Random(number)
    if options.start == "openings":
        openings = read_openings(options.openings, rules)
        return list(openings[number // 2]), list(Mark)[number % 2]
    if options.start == "swap2":
        opening, us = Swap2(rules), number % 2
        while opening.decider is not None:
            ours = partial(swap2_decision, seconds=options.ours, seed=number)
            opening = opening.play(*(ours if opening.decider == us else rival.swap2)(opening))
        return list(opening.stones), Mark.X if opening.x_player == us else Mark.O
    first = Computer("best", options.ours)(rules.start())
    replies = rules.start().play(first).legal_moves
    near = [it for it in replies if max(abs(it.row - first.row), abs(it.column - first.column)) < 3]
    roll = dice.random()
    if roll < OWN_SHARE:
        return [first], Mark.X
    return [first, dice.choice(near if roll < OWN_SHARE + NEAR_SHARE else replies)], Mark.X


def play(options: argparse.Namespace, number: int) -> float:
    """Play the game with this number, print it, and return `best`'s score."""
    engine.forget()
    prepare(options.game)
    game, best = Game(options.game), Computer("best", options.ours, number)
    with closing(Supervisor()) as supervisor:
        child = supervisor.start([str(options.engine.resolve())], options.engine.parent, "END")
        rival = Manager(child, options.game, options.theirs)
        moves, us = first_moves(options, number, rival)
        for move in moves:
            game.play(move)
        while not game.outcome and len(game.moves) < LONGEST:
            game.play(best(game) if game.position.turn is us else rival.choose(game.moves))
    winner = game.outcome and game.outcome.winner
    score = float(winner is us) if winner else 0.5
    print(number, us, score, "".join(game.moves), flush=True)
    return score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=Rules.parse)
    parser.add_argument("engine", type=Path)
    parser.add_argument("start", choices=("openings", "swap2", "first"))
    parser.add_argument("openings", type=Path, nargs="?", help="as tuning/openings.py prints them")
    parser.add_argument("--ours", type=float, default=0.1, help="seconds for each move")
    parser.add_argument("--theirs", type=float, default=1)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--skip", type=int, default=0, help="games that have been played already")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    with Pool(options.jobs) as pool:
        scores = pool.map(partial(play, options), range(options.skip, options.games), 1)
    counts, margin = Counter(scores), 1.96 * pstdev(scores) / math.sqrt(len(scores))
    print(f"{counts[1]}, {counts[0.5]}, {counts[0]}: {fmean(scores):.0%} ± {margin:.0%}")


if __name__ == "__main__":
    main()
