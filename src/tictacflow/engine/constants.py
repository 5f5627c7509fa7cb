"""The numbers that steer the search. No proof depends on them."""

from dataclasses import dataclass


@dataclass
class Constants:
    """A state holds a copy of each, so trying other values needs no compiling.

    Scores are in the units of `SCORE_PER_LOGIT`, and depths in plies. A move's *doubt* is how many
    logits less likely it looks than the likeliest move.
    """

    # The answers to an open three are few, so they cost little depth, and go past the horizon.
    defence_cost: float = 0.2
    defence_overtime: float = 1.15
    unknown_move_reduction: float = 0.6  # Where the table has no move to try first.
    unknown_move_depth: float = 3  # The depth above which that applies.
    smoothing: float = 0.2  # How far an estimate leans towards the one before it.
    killer_bonus: float = 70  # The priority of the move that last refuted another at this ply.

    # A position is left unsearched if its estimate leads or trails the window by this much.
    calm_lead: float = -55
    pressed_lead: float = 140
    lead_per_ply: float = 56
    deficit: float = 115
    deficit_per_ply_squared: float = 37

    # The remaining moves are skipped after so many, or from so much doubt on.
    late_moves: float = 3
    late_moves_per_ply_squared: float = 0.7
    late_doubt: float = 2.5
    late_doubt_per_ply: float = 0.8

    # The moves after the first are searched less deeply, unless they then look good.
    reduction_for_lateness: float = 0.22
    reduction_for_doubt: float = 0.34
    shallow_reduction_for_doubt: float = 0.19
    principal_share: float = 0.77  # Of the reduction, on the best line,
    lost_share: float = 0.45  # and while every move so far loses.
    least_reduction: float = 0.5
