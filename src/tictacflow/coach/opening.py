"""The computer's part in swap2: it offers a level position, and takes the better side of one.

Three stones with no clearly better side are likely to have been studied, so to those it adds two.
"""

import random
from collections.abc import Iterator
from itertools import islice

from tictacflow import engine
from tictacflow.coach.prepared import prepared_stones
from tictacflow.coach.problem import check_seconds
from tictacflow.core import Cell, Position, Swap2
from tictacflow.core.swap2 import ADD
from tictacflow.engine import Limits, Request
from tictacflow.support.deadline import Deadline, Stop
from tictacflow.support.errors import IllegalMoveError

Stones = tuple[Cell, ...]

_CLUSTER_CELLS = 49
_MOST_SECONDS_TO_PLACE = 3  # Yixin-Board leaves the clock all but unlimited.
_MOST_CANDIDATES, _CANDIDATES_PER_FINALIST = 256, 8
_GLANCE = Limits(nodes=200)
_SHARE_TO_GLANCE, _SHARE_TO_JUDGE = 0.4, 0.3
_WEIGHT_OF_EARLIER = 0.3  # A score that swings as the search deepens is not to be trusted.
_LEVEL_LOGIT = 0.1  # Nearer to 0 than this, the better side is hardly worth having.
_DOUBTFUL_LOGIT = 0.7  # On studied stones, a short search is often this far out.


def swap2_decision(
    state: Swap2, seconds: float = 1, seed: int | None = None, stop: Stop | None = None
) -> tuple[str, ...]:
    """Return the stones that are due, or a mark, or `ADD` and two stones, for `state.play`."""
    check_seconds(seconds, stop)
    if state.decider is None:
        raise IllegalMoveError("the opening is over")
    engine.load()
    deadline, position, dice = Deadline.after(seconds, stop), state.position, random.Random(seed)
    if not state.stones and (prepared := prepared_stones(state.rules, dice)):
        return prepared
    if state.stones_due:
        return _level_stones(state, deadline, dice)[0]
    may_add = ADD in state.choices
    logit = _logit(Request(position, deadline=deadline.share(_SHARE_TO_JUDGE if may_add else 1)))
    if may_add and abs(logit) < _DOUBTFUL_LOGIT:
        stones, imbalance = _level_stones(state.play(ADD), deadline, dice)
        if imbalance < _LEVEL_LOGIT:
            return ADD, *stones
    elif deadline.left:
        logit = _logit(Request(position, deadline=deadline))
    return (position.turn if logit >= 0 else position.turn.other,)


def _level_stones(state: Swap2, deadline: Deadline, dice: random.Random) -> tuple[Stones, float]:
    """Return the stones that leave the most level position, and how many logits it is from level.

    Many sets get a glance. The best go through rounds of equal time, each of which drops half.
    """
    deadline = deadline.within(_MOST_SECONDS_TO_PLACE)
    position, to_glance = state.position, deadline.share(_SHARE_TO_GLANCE)
    imbalance: dict[Stones, float] = {}
    for stones in islice(clusters(position, state.stones_due, dice), _MOST_CANDIDATES):
        imbalance[stones] = abs(_logit(Request(position.play(*stones), _GLANCE)))
        if not to_glance.left:
            break
    finalists = sorted(imbalance, key=imbalance.__getitem__)
    for rounds in range((len(finalists) // _CANDIDATES_PER_FINALIST).bit_length(), 0, -1):
        finalists, to_round = finalists[: 2**rounds], deadline.share(1 / rounds)
        for index, stones in enumerate(finalists):
            if deadline.left:
                to_search = to_round.share(1 / (len(finalists) - index))
                found = abs(_logit(Request(position.play(*stones), deadline=to_search)))
                imbalance[stones] = found + (imbalance[stones] - found) * _WEIGHT_OF_EARLIER
        finalists.sort(key=imbalance.__getitem__)
    return finalists[0], imbalance[finalists[0]]


def clusters(position: Position, count: int, dice: random.Random) -> Iterator[Stones]:
    """Yield sets of empty cells that lie near each other, anywhere on the board, without end."""
    places = [(cell.row, cell.column, cell) for cell in position.legal_moves]
    while True:
        row, column, _ = dice.choice(places)
        near = sorted((max(abs(r - row), abs(c - column)), cell) for r, c, cell in places)
        yield tuple(cell for _, cell in dice.sample(near[:_CLUSTER_CELLS], count))


def _logit(request: Request) -> float:
    return engine.think(request)[0].logit
