"""Looks for a win by continuous threats (VCT), far beyond the depth that the main search reaches.

Side 0 attacks. Each of its moves must be a four, an open three, or a move after which fours would
win if the defender did nothing. Every defence is tried, so a win that is found is proven. There is
no depth: each threat uses up some of a *budget*, and an unlikely one uses more.

It is not for games whose marks vanish, where doing nothing says little about what a move can do.
"""

from tictacflow.engine.board import combination_at, key_of, play, skip, threats_of, undo, undo_skip
from tictacflow.engine.evaluation import estimate, update_sums
from tictacflow.engine.fouls import is_foul
from tictacflow.engine.moves import next_move, start_moves
from tictacflow.engine.patterns import DOUBLE_FOURS, FIVES
from tictacflow.engine.priority import PRIORITY_PER_LOGIT, learn_from_cutoff
from tictacflow.engine.state import MAX_PLY, NO_CELL, PROVEN, SCORE_PER_LOGIT, WIN, State
from tictacflow.engine.table import AT_LEAST, AT_MOST, prefetch, probe, store
from tictacflow.engine.threats import find_threat, settled, win_by_fours
from tictacflow.kernels import inlined, int64, kernel

MOST_BUDGET = 30

_FAILURES_SALT = 0x14057B7EF767814F  # Keeps "no win within this budget" apart in the table.
_OPEN_TWO_KIND = 3  # The lowest kind of cell that makes an open two, or more.


@kernel
def win_by_threats(s: State, budget: float) -> int:
    """Return the attacker's score if it wins, or else 0. Its first move becomes `killers[0]`."""
    ply, key = s.ply, key_of(s)
    defends, failures = ply & 1, key ^ _FAILURES_SALT

    # 1. The counts of threats may decide, and a four has only one reply.
    first = int64(NO_CELL)
    if ply:
        prefetch(s, key)
        prefetch(s, failures)
        score = -settled(s) if defends else settled(s)
        if score or ply >= MAX_PLY or s.nodes >= s.node_limit:
            return max(score, 0)
        if threats_of(s, ply + 1) & FIVES:
            update_sums(s)
            play(s, find_threat(s, ply + 1, int64(FIVES)))
            score = win_by_threats(s, budget)
            undo(s)
            return score

        # 2. The table may know. If not, fours show whether there is a threat, or a win already.
        score = _known_win(s, key)
        has_failed, first, failed_budget, is_hopeless = probe(s, failures)
        if score or (has_failed and (failed_budget >= budget or is_hopeless)):
            return score
        if not has_failed and defends and not _is_threatened(s):
            store(s, failures, int64(AT_MOST), int64(NO_CELL), 0.0, int64(True))
            return 0
        if not has_failed and not defends:
            score = win_by_fours(s, s.leaf_fours, int64(NO_CELL))
            if score or budget < s.threat_cost:
                return _remember(s, key, int64(s.killers[ply] if score else NO_CELL), 0.0, score)
        update_sums(s)
    left = budget if defends else budget - _cost_of_position(s)

    # 3. The attacker needs one move that wins, and the defender one that doesn't lose.
    slowest, tried = WIN - ply - 2, 0
    start_moves(s, first)
    while defends or left >= 0:
        move, shortfall = next_move(s, defends != 0)
        cost = 0.0 if defends else s.threat_cost_of_doubt * shortfall / PRIORITY_PER_LOGIT
        if move == NO_CELL or (not defends and cost > left):
            break
        if not (defends or _may_threaten(s, move)) or is_foul(s, move):
            continue
        s.tried[ply, tried] = move
        tried += 1
        play(s, move)
        # A later defence is likely to be weak, and a small budget finds the short way sooner.
        score = win_by_threats(s, left - s.threat_saving) if defends and tried > 1 else 0
        score = score or win_by_threats(s, left - cost)
        undo(s)
        if s.nodes >= s.node_limit:
            return 0
        if (score == 0) == defends:
            learn_from_cutoff(s, tried, s.threat_history_depth)
            return _remember(s, key, move, budget, score)
        slowest = min(slowest, score)
    return _remember(s, key, int64(NO_CELL), budget, slowest if defends else 0)


@inlined
def _may_threaten(s: State, move: int) -> bool:
    is_barred = s.ply == 0 and s.barred[move] != 0
    return s.kinds[combination_at(s, int64(0), move)] >= _OPEN_TWO_KIND and not is_barred


@inlined
def _is_threatened(s: State) -> bool:
    """Tell whether the attacker would win by fours if the defender, who is to move, did nothing."""
    if threats_of(s, int64(0)) & DOUBLE_FOURS:
        return True
    skip(s)
    wins = win_by_fours(s, s.leaf_fours, int64(NO_CELL)) > 0
    undo_skip(s)
    return wins


@inlined
def _cost_of_position(s: State) -> float:
    """An attack that the network thinks is spent is given up sooner."""
    lack = max(s.threat_hope - estimate(s) / SCORE_PER_LOGIT, 0.0) if s.ply else 0.0
    return s.threat_cost + s.threat_cost_of_lack * lack


@inlined
def _known_win(s: State, key: int) -> int:
    bound, _, _, score = probe(s, key)
    if s.ply & 1:
        return -score if bound & AT_MOST and score <= -PROVEN else 0
    return score if bound & AT_LEAST and score >= PROVEN else 0


@inlined
def _remember(s: State, key: int, move: int, budget: float, score: int) -> int:
    """A win is stored as the main search would store it, so that this can follow it up."""
    if score == 0:
        store(s, key ^ _FAILURES_SALT, int64(AT_MOST), move, max(budget, 0.0), score)
    elif s.ply & 1:
        store(s, key, int64(AT_MOST), move, 0.0, -score)
    else:
        store(s, key, int64(AT_LEAST), move, 0.0, score)
    return score
