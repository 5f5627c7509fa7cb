"""OpenSpiel's MCTS as a bot file, for `strength.py`, which sets its time in MCTS_SECONDS."""

import os
import random
from itertools import chain, zip_longest

import pyspiel

from tictacflow import Cell, Mark, Position

SECONDS = float(os.environ.get("MCTS_SECONDS", "0.1"))


def choose(position: Position) -> Cell:
    rules = position.rules
    # Its gomoku plays random games ten times as fast as its mnk, which makes it stronger.
    game = pyspiel.load_game("gomoku", {"size": rules.width, "connect": rules.k})
    state = game.new_initial_state()
    for cell in chain(*zip_longest(position.marks(Mark.X), position.marks(Mark.O))):
        if cell:
            state.apply_action(rules.cells.index(cell))
    seed = random.getrandbits(30)
    bot = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(1, seed),
        uct_c=2,
        max_simulations=10**9,
        max_memory_mb=500,
        solve=True,
        seed=seed,
        verbose=False,
        max_wall_clock_time=SECONDS,
    )
    return rules.cells[bot.step(state)]
