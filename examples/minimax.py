"""A perfect bot for classic: it looks at every way that the game can go.

tictacflow grade classic examples/minimax.py
"""

from functools import cache

from tictacflow import Cell, Position


def choose(position: Position) -> Cell:
    """The best move leaves the opponent the worst position."""
    return min(position.legal_moves, key=lambda move: value(position.play(move)))


@cache  # Many orders of moves reach the same position, so each is worked out only once.
def value(position: Position) -> int:
    """Return 1 if the player to move can force a win, 0 for a draw, and -1 for a loss."""
    if position.outcome:
        return -1 if position.outcome.winner else 0  # Only the last mover can have won.
    return max(-value(position.play(move)) for move in position.legal_moves)
