"""Results as numbers, of which the highest is the best: the winner hurries, the loser delays.

A score is `WIN - plies` for a win, the negative of that for a loss, and 0 for a draw.
"""

from tictacflow.kernels import inlined

WIN = 1 << 22


@inlined
def backed_up(score: int) -> int:
    """Turn the score of a position into that of the move which leads to it."""
    return (score > 0) - (score < 0) - score
