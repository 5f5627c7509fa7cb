"""How often a model beginner beats each level, in the games that children play."""

import random

from tictacflow import Cell, Computer, Game, Mark, Position, Rules
from tictacflow.coach.tactics import winning_cells
from tictacflow.core.levels import LEVELS

GAMES = 1000
TAKES_WINS, BLOCKS_THREATS = 0.8, 0.5


def beginner(position: Position, dice: random.Random) -> Cell:
    for mark, chance in ((position.turn, TAKES_WINS), (position.turn.other, BLOCKS_THREATS)):
        cells = winning_cells(position, mark)
        if cells and dice.random() < chance:
            return dice.choice(cells)
    return dice.choice(position.legal_moves)


def share_won(rules: Rules, level: str) -> float:
    """Return the share of games that the beginner wins, starting every other one."""
    dice, computer, won = random.Random(0), Computer(level, seed=0), 0
    for number in range(GAMES):
        game, mark = Game(rules), list(Mark)[number % 2]
        while not game.outcome:
            is_beginner = game.position.turn is mark
            game.play(beginner(game.position, dice) if is_beginner else computer(game))
        won += game.outcome.winner is mark
    return won / GAMES


if __name__ == "__main__":
    for name in ("flow", "classic"):
        shares = (f"{level} {share_won(Rules.parse(name), level):.0%}" for level in LEVELS[:3])
        print(f"{name}: {', '.join(shares)}")
