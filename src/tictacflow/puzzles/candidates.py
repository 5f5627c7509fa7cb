"""Positions that may hold a puzzle, from games that the computer plays against itself."""

import random
from collections.abc import Iterator

from tictacflow import engine
from tictacflow._deadline import Deadline, Step
from tictacflow.engine import Limits, Line, Request
from tictacflow.position import Position
from tictacflow.rules import Rules

_MOST_SMALL_CELLS = 25  # Up to here, games between good players are too alike to hold many puzzles.
_MOST_PLIES = 60
_CARELESS = Limits(depth=1, nodes=100, fours=0, noise=300, remembers=False)
_WATCHFUL = Limits(depth=2, nodes=600, remembers=False)


def candidates(
    rules: Rules, moves: int, dice: random.Random, deadline: Deadline
) -> Iterator[Position]:
    """Yield positions in which the player to move may have a win in `moves`, until time is up."""
    while True:
        deadline.check(Step("Playing a game"))
        if len(rules.cells) <= _MOST_SMALL_CELLS:
            yield from _random_game(rules, dice)
        else:
            yield from _slips_in_a_game(rules, 2 * moves - 1, dice)


def _random_game(rules: Rules, dice: random.Random) -> list[Position]:
    positions = [rules.start()]
    while not positions[-1].outcome and len(positions) < _MOST_PLIES:
        positions.append(positions[-1].play(dice.choice(positions[-1].legal_moves)))
    return dice.sample(positions[1:-1], len(positions) - 2)


def _slips_in_a_game(rules: Rules, plies: int, dice: random.Random) -> Iterator[Position]:
    """Yield the wins of so many plies that careless moves allow.

    Each such move is taken back, so that the game grows crowded enough for long wins.
    """

    def think(position: Position, limits: Limits) -> Line:
        return engine.think(Request(position, limits, seed=dice.getrandbits(32)))[0]

    def punish(position: Position, line: Line) -> Iterator[Position]:
        """Play out a win until it has just the length that is wanted."""
        while line.plies and line.plies > plies and not position.play(line.moves[0]).outcome:
            position = position.play(line.moves[0])
            line, longer = think(position, _WATCHFUL), line.plies
            if (line.plies or 0) >= longer:
                return
        if line.plies == plies:
            yield position

    position = rules.start()
    for _ in range(_MOST_PLIES):
        after = position.play(think(position, _CARELESS).moves[0])
        if not after.outcome and (reply := think(after, _WATCHFUL)).plies and reply.score > 0:
            yield from punish(after, reply)
            after = position.play(think(position, _WATCHFUL).moves[0])
        if after.outcome:
            return
        position = after
