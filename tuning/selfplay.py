"""The engine plays gomoku against itself, and appends each game to a file for `fit.py`.

A line of the file is JSON: `moves`, the `winner`'s ply parity (null in a draw), and `searches`,
which holds for each searched ply its number, its score and its best move.
"""

import argparse
import json
import random
import time
from pathlib import Path

from tictacflow import Cell, Game, Mark, Rules
from tictacflow.engine.searcher import Searcher, Sight

GOMOKU = Rules.parse("gomoku")
BALANCED = 200
LONGEST = 110
# Searches meet many poor moves, so the games must hold some too.
SLIP_RATE = 0.06


def random_opening(searcher: Searcher, dice: random.Random) -> Game:
    """Scatter a few stones around some point, until the result is about even."""
    while True:
        row, column, spread = dice.randint(1, 13), dice.randint(1, 13), dice.randint(2, 4)
        near = [c for c in GOMOKU.cells if max(abs(c.row - row), abs(c.column - column)) <= spread]
        game = Game(GOMOKU)
        for cell in dice.sample(near, dice.randint(2, 8)):
            game.play(cell)
        if abs(searcher.search(game.position, Sight(nodes=2000)).score) < BALANCED:
            return game


def play_game(searcher: Searcher, sight: Sight, dice: random.Random) -> dict[str, object]:
    """Play until a result is proven."""
    game, seed = random_opening(searcher, dice), dice.getrandbits(32)
    searches: list[tuple[int, int, Cell]] = []
    winner = None
    while game.outcome is None and len(game.moves) < LONGEST:
        line = searcher.search(game.position, sight, seed, hurry=True)
        searches.append((len(game.moves), line.score, line.moves[0]))
        if line.plies and line.plies < 8:
            turn = game.position.turn
            winner = list(Mark).index(turn if line.score > 0 else turn.other)
            break
        slips = dice.random() < SLIP_RATE
        game.play(dice.choice(searcher.set_up(game.position)[:8]) if slips else line.moves[0])
    return {"moves": game.moves, "winner": winner, "searches": searches}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--nodes", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    searcher, dice = Searcher(), random.Random(arguments.seed)
    searcher.load()
    deadline = time.monotonic() + 60 * arguments.minutes
    with arguments.games.open("a", encoding="utf-8") as file:
        while time.monotonic() < deadline:
            game = play_game(searcher, Sight(nodes=arguments.nodes), dice)
            print(json.dumps(game, separators=(",", ":")), file=file, flush=True)


if __name__ == "__main__":
    main()
