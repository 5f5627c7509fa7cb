"""The numbers that steer the search. No proof depends on them."""

from dataclasses import dataclass


@dataclass
class Constants:
    """A state holds a copy of each, so trying other values needs no compiling.

    Scores are in the units of `SCORE_PER_LOGIT`, and depths in plies. A move's *doubt* is how many
    logits less likely it looks than the likeliest move.
    """

    # The answers to an open three are few, so they cost little depth, and go past the horizon.
    defence_cost: float = 0.18
    defence_overtime: float = 1.15
    unknown_move_reduction: float = 0.45  # Where the table has no move to try first.
    unknown_move_depth: float = 3  # The depth above which that applies.
    smoothing: float = 0.2  # How far an estimate leans towards the one before it.
    killer_bonus: float = 35  # The priority of the move that last refuted another at this ply,
    reply_bonus: float = 45  # and of the one that last refuted the opponent's move.

    # The table's move is searched deeper if its rivals all fall short of it by a margin.
    singular_extension: float = 0.9
    singular_margin: float = 60
    singular_depth: float = 4  # The least depth at which that is tested.
    singular_lag: float = 3  # How much less deep the table's result may be.

    # A position is left unsearched if its estimate leads or trails the window by this much.
    calm_lead: float = -50
    pressed_lead: float = 175
    lead_per_ply: float = 80
    deficit: float = 165
    deficit_per_ply_squared: float = 50
    lead_discount: float = 0.45  # The share of such a lead that is not believed.

    # The remaining moves are skipped after so many, or from so much doubt on.
    late_moves: float = 3
    late_moves_per_ply_squared: float = 0.7
    late_doubt: float = 2.0
    late_doubt_per_ply: float = 1.0

    # The moves after the first are searched less deeply, unless they then look good.
    reduction_for_lateness: float = 0.18
    reduction_for_doubt: float = 0.28
    shallow_reduction_for_doubt: float = 0.12
    principal_share: float = 0.77  # Of the reduction, on the best line,
    lost_share: float = 0.45  # and while every move so far loses.
    least_reduction: float = 0.5

    # The nodes of `threat_search.py` for each of the main search's: when behind, and when ahead.
    threat_share_behind: float = 0.1
    threat_share_ahead: float = 0.3

    # What a threat takes from the budget of that search.
    threat_cost: float = 0.7
    threat_cost_of_doubt: float = 0.3
    threat_cost_of_lack: float = 0.12  # For each logit by which the attacker's estimate lacks
    threat_hope: float = 1.5  # this.
    threat_saving: float = 1.5  # How much less a later defence is first given.
    threat_history_depth: float = 8  # The depth that a refutation counts as having.
