"""The computer's part in swap2: it offers a level position, and takes the better side of one.

Three stones that look level are likely to be the opponent's homework, so to those it adds two.
"""

import random

from tictacflow import engine
from tictacflow.coach.problem import check_seconds
from tictacflow.core import Cell, Position, Swap2
from tictacflow.core.swap2 import ADD
from tictacflow.engine import Limits, Request
from tictacflow.support.deadline import Deadline, Stop
from tictacflow.support.errors import IllegalMoveError

_CANDIDATES = 64
_FIRST_NODES = 200
_SPREAD = 3
_LEVEL_LOGIT = 0.25  # Nearer to 0 than this, the better side is hardly worth having.
_SHARE_TO_CHOOSE = 0.5


def swap2_decision(
    state: Swap2, seconds: float = 1, seed: int | None = None, stop: Stop | None = None
) -> tuple[str, ...]:
    """Return the stones that are due, or a mark, or `ADD` and two stones, for `state.play`."""
    check_seconds(seconds, stop)
    if state.decider is None:
        raise IllegalMoveError("the opening is over")
    engine.load()
    deadline, position, dice = Deadline.after(seconds, stop), state.position, random.Random(seed)
    if state.stones_due:
        return _level_stones(position, state.stones_due, deadline, dice)
    may_add = ADD in state.choices
    to_choose = deadline.share(_SHARE_TO_CHOOSE) if may_add else deadline
    (line,) = engine.think(Request(position, deadline=to_choose))
    if may_add and abs(line.logit) < _LEVEL_LOGIT:
        return ADD, *_level_stones(position, state.play(ADD).stones_due, deadline, dice)
    return (position.turn if line.score >= 0 else position.turn.other,)


def _level_stones(
    position: Position, count: int, deadline: Deadline, dice: random.Random
) -> tuple[Cell, ...]:
    """Try many sets of stones briefly, and then the more level half of them ever more deeply."""
    candidates = [_cluster(position, count, dice) for _ in range(_CANDIDATES)]
    nodes = _FIRST_NODES
    while len(candidates) > 1 and deadline.left:
        imbalance = {}
        for stones in candidates:
            request = Request(position.play(*stones), Limits(nodes=nodes), deadline)
            imbalance[stones] = abs(engine.think(request)[0].score)
            if not deadline.left:
                break
        candidates = sorted(imbalance, key=imbalance.__getitem__)[: max(len(imbalance) // 2, 1)]
        nodes *= 3
    return candidates[0]


def _cluster(position: Position, count: int, dice: random.Random) -> tuple[Cell, ...]:
    """Return empty cells that lie near each other, anywhere on the board."""
    centre = dice.choice(position.legal_moves)

    def distance(cell: Cell) -> int:
        return max(abs(cell.row - centre.row), abs(cell.column - centre.column))

    near = sorted(position.legal_moves, key=distance)[: (2 * _SPREAD + 1) ** 2]
    return tuple(dice.sample(near, count))
