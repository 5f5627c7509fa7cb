"""A bot that takes a win, blocks a threat, and otherwise plays anywhere.

tictacflow arena classic examples/win_and_block.py random --games 100
"""

import random

from tictacflow import Cell, Position


def choose(position: Position) -> Cell:
    moves = position.legal_moves
    safe = [move for move in moves if not winning_moves(position.play(move))]
    return random.choice(winning_moves(position) or safe or moves)


def winning_moves(position: Position) -> list[Cell]:
    return [move for move in position.legal_moves if is_won(position.play(move))]


def is_won(position: Position) -> bool:
    return position.outcome is not None and position.outcome.winner is not None
