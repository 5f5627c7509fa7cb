"""The engine plays against itself, and appends each game to a file for `fit.py`.

A line of the file is JSON: the `game`'s name, its `moves`, and `searches`, which holds for each
searched ply its number, its score and its best move. It may be stopped at any time.
"""

import argparse
import json
import random
import secrets
import time
from itertools import cycle
from pathlib import Path

from openings import scattered

from tictacflow import Cell, Mark, Position, Rules
from tictacflow.engine import Request, Searcher
from tictacflow.engine.search import search_root
from tictacflow.engine.setup import CELL_AT, set_position
from tictacflow.engine.state import INFINITY, PROVEN, WIN

NODES, LONGEST = 400, 90
# Searches meet many poor moves and lopsided positions, so the games must hold some too.
SLIP_RATE, SLIP_CHOICES = 0.06, 8
OPENING_MARGIN, OPENING_NODES = 250, 100
PLAIN_END = WIN - 10
ASPIRATION = 60


class Player:
    """Searches as `Searcher.search` does, without the Python that would take half of the time."""

    def __init__(self, weights: Path | None) -> None:
        # In renju a change of side costs time, so each has a state of its own.
        self._searchers = {mark: Searcher(weights) for mark in Mark}
        self._searchers[Mark.O].table = self._searchers[Mark.X].table

    def new_game(self, rules: Rules, seed: int) -> None:
        for mark, searcher in self._searchers.items():
            searcher.table.age()
            searcher.set_up(Request(rules.start(mark), seed=seed))

    def search(self, position: Position, nodes: int) -> tuple[int, Cell, list[Cell]]:
        """Begin no depth after so many nodes. Return the score, the best move and the likely."""
        s = self._searchers[position.turn].state
        moves = set_position(s, position)
        if len(moves) == 1 and position.play(moves[0]).outcome:
            return WIN - 1 if position.play(moves[0]).outcome.winner else 0, moves[0], moves
        s.nodes, s.node_limit = 0, 4 * nodes
        score, best = 0, moves[0]
        for depth in range(1, 30):
            window = ASPIRATION if depth > 2 else 2 * INFINITY
            found = search_root(s, depth, score - window, score + window)
            if abs(found - score) >= window and s.nodes < s.node_limit:
                found = search_root(s, depth, -INFINITY, INFINITY)
            if s.nodes >= s.node_limit:
                break
            score, best = found, CELL_AT.get(s.variation[0][0], best)
            if s.nodes >= nodes or abs(score) >= PROVEN or (len(moves) == 1 and depth > 1):
                break
        return score, best, moves


def play_game(rules: Rules, player: Player, nodes: int, dice: random.Random) -> dict:
    """Play from a random opening until the end is in plain sight."""
    player.new_game(rules, dice.getrandbits(32))
    game = scattered(rules, dice)
    while abs(player.search(game.position, OPENING_NODES)[0]) > OPENING_MARGIN:
        game = scattered(rules, dice)
    position, moves, searches = game.position, list(game.moves), []
    while not position.outcome and len(moves) < LONGEST:
        score, best, likely = player.search(position, nodes)
        searches.append((len(moves), score, best))
        if abs(score) > PLAIN_END:
            break
        slips = dice.random() < SLIP_RATE
        moves.append(dice.choice(likely[:SLIP_CHOICES]) if slips else best)
        position = position.play(moves[-1])
    return {"game": rules.name, "moves": moves, "searches": searches}


def self_play(
    folder: Path, games: list[Rules], weights: Path | None, minutes: float, nodes: int
) -> None:
    """Play some games in turn, and write them to a new file in a folder."""
    folder.mkdir(parents=True, exist_ok=True)
    seed, end = secrets.randbits(32), time.monotonic() + 60 * minutes
    player, dice = Player(weights), random.Random(seed)
    with (folder / f"{seed}.jsonl").open("w", encoding="utf-8") as file:
        for rules in cycle(games):
            for _ in range(20):  # A change of rules costs time.
                game = play_game(rules, player, nodes, dice)
                print(json.dumps(game, separators=(",", ":")), file=file, flush=True)
            if time.monotonic() > end:
                break


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="gets a new file of games")
    parser.add_argument("games", type=Rules.parse, nargs="+", help="played in turn")
    parser.add_argument("--weights", type=Path, help="in place of the shipped ones")
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--nodes", type=int, default=NODES, help="after which no depth is begun")
    options = parser.parse_args()
    self_play(options.folder, options.games, options.weights, options.minutes, options.nodes)


if __name__ == "__main__":
    main()
