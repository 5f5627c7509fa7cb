"""The estimate of a position that nothing proves."""

from tictacflow._compiled import inlined, whole
from tictacflow.engine.board import WORTH_TO_MOVE, WORTH_WAITING, key_of, threats_of
from tictacflow.engine.patterns import DOUBLE_FOURS, DOUBLE_THREES, FOUR_THREES, FOURS, LIVE_FOURS
from tictacflow.engine.state import MAX_ESTIMATE, State

WORTH_PER_SCORE = 8  # Hundreds of cells are summed, so each needs finer steps than a score's.


@inlined
def estimate(s: State) -> int:
    """Return what all the empty cells are worth to each side, and the threats in hand."""
    ply = s.ply & 127
    side = ply & 1
    worth = s.sums[ply, side, WORTH_TO_MOVE] + s.sums[ply, side ^ 1, WORTH_WAITING]
    tension = s.tension[tension_of(threats_of(s, side)), tension_of(threats_of(s, side ^ 1))]
    blur = (key_of(s) * 0x2545F4914F6CDD1D >> 48) * s.noise >> 15
    return whole(max(-MAX_ESTIMATE, min(worth // WORTH_PER_SCORE + tension + blur, MAX_ESTIMATE)))


@inlined
def tension_of(threats: int) -> int:
    """Return a bit for each kind of threat that a side could make."""
    return (
        (threats & DOUBLE_FOURS != 0)
        | (threats & FOUR_THREES != 0) << 1
        | (threats & DOUBLE_THREES != 0) << 2
        | (threats & FOURS != 0) << 3
        | (threats & LIVE_FOURS != 0) << 4
    )
