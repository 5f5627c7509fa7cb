"""How the ten levels score, and how soon `auto` finds a player's own.

    beginner   How often a model beginner beats each level, in the games that children play.
    ladder     Each level against the one below, at gomoku.
    auto       The level and the wins of model players, game by game, in matches against `auto`.

The clock counts only this process's time, so other work on the machine changes nothing.
"""

import argparse
import math
import random
import time
from collections.abc import Callable
from functools import partial
from statistics import mean

from tictacflow import Cell, Computer, Game, Mark, Rules
from tictacflow.coach.tactics import winning_cells
from tictacflow.core.levels import Auto

Bot = Callable[[Game], Cell]

TAKES_WINS, BLOCKS_THREATS = 0.8, 0.5
LONGEST, MATCH = 100, 10


def beginner(game: Game, dice: random.Random) -> Cell:
    position = game.position
    for mark, chance in ((position.turn, TAKES_WINS), (position.turn.other, BLOCKS_THREATS)):
        cells = winning_cells(position, mark)
        if cells and dice.random() < chance:
            return dice.choice(cells)
    return dice.choice(position.legal_moves)


def points(game: str, bot: Bot, rival: Bot, number: int) -> float:
    """Play a game from the empty board, which `bot` starts if its number is even."""
    played, mark = Game(Rules.parse(game), max_moves=LONGEST), list(Mark)[number % 2]
    while not played.outcome:
        played.play((bot if played.position.turn is mark else rival)(played))
    return 0.5 if played.outcome.winner is None else float(played.outcome.winner is mark)


def beginners(games: int, levels: list[int]) -> None:
    for name in ("flow", "classic"):
        for level in levels:
            bots = partial(beginner, dice=random.Random(0)), Computer(level, seed=0)
            won = mean(points(name, *bots, number) == 1 for number in range(games))
            print(f"{name}: the beginner wins {won:.0%} against level {level}", flush=True)


def ladder(games: int, levels: list[int]) -> None:
    for level in (level for level in levels if level > 1):
        bots = Computer(level, seed=0), Computer(level - 1, seed=1)
        score = mean(points("gomoku", *bots, number) for number in range(games))
        margin = 1.96 * math.sqrt(score * (1 - score) / games)
        print(f"level {level} scores {score:.0%} ± {margin:.0%}", flush=True)


def auto(games: int, levels: list[int]) -> None:
    """The model players are the beginner, and the levels themselves."""
    players = {("flow", "beginner"): partial(beginner, dice=random.Random(0))}
    players |= {("gomoku", f"level {level}"): Computer(level, seed=0) for level in levels}
    for (name, title), player in players.items():
        numbers, wins = ([[] for _ in range(MATCH)] for _ in range(2))
        for match in range(games // MATCH):
            state = Auto()
            for number in range(MATCH):
                rival = Computer(state.level, 0.2, seed=match * MATCH + number)
                wins[number].append(points(name, player, rival, match + number) == 1)
                numbers[number].append(state.number)
                state = state.after(wins[number][-1])
        course = " ".join(f"{mean(each):.1f}" for each in numbers)
        late = mean(map(mean, wins[5:]))
        print(f"{name}, {title}: levels {course}; wins {late:.0%} after five games", flush=True)


if __name__ == "__main__":
    stages = {"beginner": beginners, "ladder": ladder, "auto": auto}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stage", choices=stages)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--levels", type=int, nargs="+", default=list(range(1, 11)))
    options = parser.parse_args()
    time.perf_counter = time.process_time
    stages[options.stage](options.games, options.levels)
