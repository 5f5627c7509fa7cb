"""Positions that may hold a puzzle, from games that the computer plays against itself."""

import random
from collections.abc import Iterator

from tictacflow import engine
from tictacflow.coach.puzzles.puzzle import Puzzle
from tictacflow.core import Position, Rules
from tictacflow.engine import Limits, Line, Request

_MOST_SMALL_CELLS, _GOMOKU_LINE = 25, 5
_MOST_PLIES = 60
_CARELESS = Limits(depth=1, nodes=100, fours=0, noise=300, remembers=False)
_WATCHFUL = Limits(depth=2, nodes=600, remembers=False)


def plays_at_random(rules: Rules) -> bool:
    """Tell whether games between good players are too short and too alike to hold many puzzles."""
    return len(rules.cells) <= _MOST_SMALL_CELLS or rules.k < _GOMOKU_LINE


def candidates_of_a_game(rules: Rules, most_moves: int, dice: random.Random) -> list[Puzzle]:
    """Play a game, and return the puzzles that it may hold. None of them has been proven."""
    if not plays_at_random(rules):
        return list(_wins_after_careless_moves(rules, 2 * most_moves - 1, dice))
    lengths = range(1, most_moves + 1)
    return [Puzzle(position, moves) for position in _random_game(rules, dice) for moves in lengths]


def _random_game(rules: Rules, dice: random.Random) -> list[Position]:
    positions = [rules.start()]
    while not positions[-1].outcome and len(positions) < _MOST_PLIES:
        positions.append(positions[-1].play(dice.choice(positions[-1].legal_moves)))
    return dice.sample(positions[1:-1], len(positions) - 2)


def _wins_after_careless_moves(rules: Rules, plies: int, dice: random.Random) -> Iterator[Puzzle]:
    """Yield the wins of up to so many plies that careless moves allow.

    Each such move is taken back, so that the game grows crowded enough for long wins.
    """

    def think(position: Position, limits: Limits) -> Line:
        return engine.think(Request(position, limits, seed=dice.getrandbits(32)))[0]

    def punish(position: Position, line: Line) -> Iterator[Puzzle]:
        """Play out a win until it is short enough."""
        while line.plies and line.plies > plies:
            position = position.play(line.moves[0])
            before = line.plies
            line = think(position, _WATCHFUL)
            if line.plies and line.plies >= before:
                return
        if line.plies and line.score > 0:
            yield Puzzle(position, (line.plies + 1) // 2)

    position = rules.start()
    for _ in range(_MOST_PLIES):
        after = position.play(think(position, _CARELESS).moves[0])
        if not after.outcome and (reply := think(after, _WATCHFUL)).plies and reply.score > 0:
            yield from punish(after, reply)
            after = position.play(think(position, _WATCHFUL).moves[0])
        if after.outcome:
            return
        position = after
