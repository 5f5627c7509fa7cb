"""Yixin-Board's openings, swap2 and Soosyrv, in which it waits for a `MESSAGE` at each step."""

from collections.abc import Callable, Collection, Sequence

from tictacflow.core import Cell, Mark, Position, Rules, Swap2
from tictacflow.support.errors import TicTacFlowError

# Returns the best moves and their scores: so many, and among these if any are given.
Rank = Callable[[Position, int, Collection[Cell]], list[tuple[Cell, float]]]

_MOST_OFFERS, _OUR_OFFERS = 8, 3
_SOOSYRV_START = ((0, 0), (-1, 0), (0, 2))  # From the centre: one of renju's 26 openings.


def swap2_answer(before: Swap2, after: Swap2) -> str:
    """Tell of the first three stones, or of the choice of a colour."""
    if not before.stones:
        return _stones("SWAP2", after.stones)
    takes_black = after.chosen[-1] == Mark.X
    return f"MESSAGE SWAP2 SWAP{len(before.chosen) + 1} {'YES' if takes_black else 'NO'}"


def soosyrv_answer(step: int, rules: Rules, stones: Sequence[Cell], offers: int, rank: Rank) -> str:
    """Take a step of Soosyrv, in which Black must offer White a choice of fifth moves."""
    if step == 1:
        row, column = rules.height // 2, rules.width // 2
        return _stones("SOOSORV", [Cell.at(row + y, column + x) for y, x in _SOOSYRV_START])
    position, offers = rules.start().play(*stones[:4]), min(max(offers, 1), _MOST_OFFERS)
    if len(stones) < (3, 3, 4, 4, 5)[step - 2] or not set(stones[4:]) <= {*position.legal_moves}:
        raise TicTacFlowError(f"these are not the stones of step {step}")
    count = len(stones[4:]) if step == 6 else offers
    best = rank(position, count, stones[4:])
    move, score = best[-1]  # Of the fifth moves, White will choose the worst.
    if step in (2, 4):
        return f"MESSAGE SOOSORV SWAP{step // 2} {'YES' if score < 0 else 'NO'}"
    if step == 3:
        return f"MESSAGE SOOSORV MOVE4 {_square(move)} {_OUR_OFFERS}"
    if ignored := [stone for stone in stones[4:] if stone not in dict(best)]:
        move = ignored[0]  # The engine doesn't even try a move so far from the others.
    fifths = ["REFRESH", *(_square(cell) for cell, _ in best), "DONE"]
    said = fifths if step == 5 else [f"C {_square(move)}"]
    return "\n".join(f"MESSAGE SOOSORV MOVE5 {it}" for it in said)


def _stones(opening: str, stones: Sequence[Cell]) -> str:
    numbered = enumerate(stones, start=1)
    return "\n".join(f"MESSAGE {opening} MOVE{number} {_square(it)}" for number, it in numbered)


def _square(cell: Cell) -> str:
    return f"{cell.column} {cell.row}"
