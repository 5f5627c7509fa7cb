"""The engine plays against itself, and appends each game to a file for `fit.py`.

A line of the file is JSON: the `game`'s name, its `moves`, the `winner` (null in a draw), and
`searches`, which holds for each searched ply its number, its score and its best move.
"""

import json
import random
import time
from itertools import cycle
from pathlib import Path

from openings import level_opening

from tictacflow import Cell, Rules
from tictacflow.engine import Limits, Request, Searcher

LONGEST = 100
# Searches meet many poor moves, so the games must hold some too.
SLIP_RATE = 0.06


def play_game(rules: Rules, searcher: Searcher, nodes: int, dice: random.Random) -> dict:
    """Play until a result is proven."""
    game, seed = level_opening(rules, searcher, dice, 2000, 200), dice.getrandbits(32)
    searches: list[tuple[int, int, Cell]] = []
    winner = None
    while game.outcome is None and len(game.moves) < min(LONGEST, 2 * len(rules.cells)):
        request = Request(game.position, Limits(nodes=nodes), seed=seed, hurry=True)
        line = searcher.search(request)
        searches.append((len(game.moves), line.score, line.moves[0]))
        if line.plies and line.plies < 8:
            winner = game.position.turn if line.score > 0 else game.position.turn.other
            break
        slips = dice.random() < SLIP_RATE
        game.play(dice.choice(searcher.set_up(request)[:8]) if slips else line.moves[0])
    return {"game": rules.name, "moves": game.moves, "winner": winner, "searches": searches}


def self_play(path: Path, games: list[Rules], minutes: float, nodes: int, seed: int) -> None:
    """Play each of some kinds of game in turn, until the time is up."""
    searcher, dice = Searcher(), random.Random(seed)
    end = time.monotonic() + 60 * minutes
    with path.open("a", encoding="utf-8") as file:
        for rules in cycle(games):
            if time.monotonic() > end:
                break
            game = play_game(rules, searcher, nodes, dice)
            print(json.dumps(game, separators=(",", ":")), file=file, flush=True)
