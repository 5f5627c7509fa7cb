"""Principal variation search. Depths are fractions of plies, and the numbers are in `constants.py`.

Pruning and reductions may spoil an estimate, but never a proof: no move is skipped while all those
tried so far lose, so a proven score rests on every defence.
"""

from tictacflow.engine.board import key_of, play, set_up, threats_of, undo
from tictacflow.engine.combinations import number_combinations
from tictacflow.engine.evaluation import estimate, start_sums, update_sums
from tictacflow.engine.fouls import is_foul
from tictacflow.engine.moves import list_moves, next_move, start_moves
from tictacflow.engine.patterns import FIVES
from tictacflow.engine.priority import PRIORITY_PER_LOGIT, learn_from_cutoff, situation_of
from tictacflow.engine.state import (
    CALM,
    DEFENDING,
    INFINITY,
    LOG_STEPS,
    MAX_PLY,
    NO_CELL,
    PROVEN,
    WIN,
    State,
)
from tictacflow.engine.table import AT_LEAST, AT_MOST, EXACT, prefetch, probe, store
from tictacflow.engine.threat_search import MOST_BUDGET, win_by_threats
from tictacflow.engine.threats import find_threat, settled, win_by_fours
from tictacflow.kernels import entry, inlined, int64, kernel

_UNDECIDED = INFINITY + 1
_RIVALS = 5  # How many moves the table's is compared with.


@entry
def initialise(s: State) -> None:
    """Fill in the tables of a new state."""
    number_combinations(s)


@entry
def begin(s: State) -> int:
    """Set up the root, list its moves, and return how many. A winning move is listed alone."""
    set_up(s)
    start_sums(s)
    if threats_of(s, s.ply) & FIVES:
        s.moves[0, 0] = find_threat(s, s.ply, int64(FIVES))
        return 1
    return list_moves(s)


@entry
def search_root(s: State, depth: float, alpha: int, beta: int) -> int:
    """Search a root at which no move wins at once."""
    return search(s, depth, alpha, beta)


@entry
def search_fours(s: State, plies: int, after: int) -> int:
    """Look for a win by continuous fours from the root, whose first move becomes `killers[0]`."""
    return win_by_fours(s, plies, after)


@entry
def search_threats(s: State, budget: float) -> int:
    """Look for a win by continuous threats from the root, whose first move becomes `killers[0]`."""
    return win_by_threats(s, budget)


@entry
def forcing_move(s: State) -> int:
    """Set up the root. Return a move that wins by threats, in few if it can, or else NO_CELL."""
    set_up(s)
    if threats_of(s, s.ply) & FIVES:
        return find_threat(s, s.ply, int64(FIVES))
    for plies in range(1, s.leaf_fours, 2):
        before = s.nodes
        if win_by_fours(s, plies, int64(NO_CELL)):
            return int64(s.killers[0])
        if s.nodes == before:
            break
    bound, move, _, score = probe(s, key_of(s))
    if bound & AT_LEAST and score >= PROVEN and move != NO_CELL:
        return move
    start_sums(s)
    for budget in range(1, MOST_BUDGET):
        if s.nodes < s.node_limit and win_by_threats(s, float(budget)):
            return int64(s.killers[0])
    return NO_CELL


@entry
def known_move(s: State) -> int:
    """Return the root's best move as the table remembers it, or NO_CELL."""
    return probe(s, key_of(s))[1]


@kernel
def search(s: State, depth: float, alpha: int, beta: int) -> int:  # noqa: C901 (one recursion)
    """Return the score if it is between `alpha` and `beta`, or else a bound beyond that one."""
    ply = s.ply
    is_principal = beta - alpha > 1
    key = key_of(s)

    if ply:
        # 1. Stop if the threats decide, or time is up, or no win here could be quick enough.
        prefetch(s, key)
        s.variation[ply, 0] = NO_CELL
        score = _immediate_score(s, alpha)
        if score != _UNDECIDED:
            return score
        update_sums(s)

        # 2. A four has one reply, which costs no depth.
        if threats_of(s, ply + 1) & FIVES:
            block = find_threat(s, ply + 1, int64(FIVES))
            s.estimates[ply] = -s.estimates[ply - 1]
            play(s, block)
            score = -search(s, depth, -beta, -alpha)
            undo(s)
            _extend_variation(s, block)
            return score

    # 3. At the horizon, estimate, unless the table knows better or fours win. An open three is
    # answered first.
    situation = situation_of(threats_of(s, ply + 1))
    guess = _smoothed_estimate(s)
    bound, best_move, known_depth, known = probe(s, key)
    if ply and depth <= (-s.defence_overtime if situation == DEFENDING else 0.0):
        if _is_conclusive(bound, known, alpha, beta, depth <= known_depth):
            return known
        return guess if guess >= beta else win_by_fours(s, s.leaf_fours, int64(NO_CELL)) or guess

    # 4. Use what the table knows, and give up on a position that is far outside the window.
    if ply:
        if _is_conclusive(bound, known, alpha, beta, known_depth >= depth and not is_principal):
            return known
        if bound & (AT_LEAST if known > guess else AT_MOST) and abs(known) < PROVEN:
            guess = known
        if not bound and guess < beta:
            score = win_by_fours(s, s.leaf_fours, int64(NO_CELL))
            if score and score >= beta:
                store(s, key, int64(AT_LEAST), int64(s.killers[ply]), max(depth, 0.0), score)
                return score
    depth = max(depth, 0.0)
    if not is_principal and abs(beta) < PROVEN and _is_futile(s, guess, alpha, depth, situation):
        return guess - int64(max(guess - beta, 0) * s.lead_discount)
    if best_move == NO_CELL and depth > s.unknown_move_depth:
        depth -= s.unknown_move_reduction

    # 5. Search the table's move deeper if it is singular: no rival comes near it in a quick test.
    extension = 0.0
    if ply and _may_be_singular(s, bound, best_move, known_depth, known, depth):
        extension, enough = s.singular_extension, known - int64(s.singular_margin)
        start_moves(s, best_move)
        next_move(s, False)
        for _ in range(_RIVALS):
            move, shortfall = next_move(s, False)
            if move == NO_CELL or not extension:
                break
            if not is_foul(s, move):
                play(s, move)
                shallow = depth / 2 - 1 - s.reduction_for_doubt * shortfall / PRIORITY_PER_LOGIT
                extension *= -search(s, shallow, -enough, 1 - enough) < enough
                undo(s)

    # 6. Try the moves, the likeliest first.
    below = depth - (s.defence_cost if situation == DEFENDING else 1.0)
    best, floor, tried = -INFINITY, alpha, 0
    start_moves(s, best_move)
    while alpha < beta:
        move, shortfall = next_move(s, best <= -PROVEN)
        doubt = shortfall / PRIORITY_PER_LOGIT
        if move == NO_CELL or (ply and best > -PROVEN and _is_too_late(s, tried, doubt, depth)):
            break
        if ply == 0 and s.barred[move]:
            continue
        if is_foul(s, move):
            best = max(best, -WIN + ply + 2)
            continue
        s.tried[ply, tried] = move
        tried += 1

        # 7. Expect a later move to fail, so test it cheaply, and search it again if it doesn't.
        play(s, move)
        score = alpha + 1
        if tried > 1:
            reduction = _reduction(s, depth, tried, doubt, is_principal, best <= -PROVEN)
            score = -search(s, below - reduction, -alpha - 1, -alpha)
            if reduction and alpha < score < PROVEN:
                score = -search(s, below, -alpha - 1, -alpha)
        if tried == 1 or alpha < score < beta:
            score = -search(s, below + (extension if tried == 1 else 0.0), -beta, -alpha)
        undo(s)
        if s.nodes >= s.node_limit:
            return 0

        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            _extend_variation(s, move)
            s.root_score = score if ply == 0 else s.root_score

    # 8. Remember the result. With no move at all, it is a draw.
    if tried == 0:
        return 0 if best == -INFINITY else best
    if best >= beta:
        learn_from_cutoff(s, tried, depth)
    bound = AT_LEAST if best >= beta else EXACT if best > floor else AT_MOST
    if ply or not s.root_is_partial:
        store(s, key, bound, best_move, depth, best)
    return best


@inlined
def _immediate_score(s: State, alpha: int) -> int:
    if s.repeated_count and _is_repeated(s):
        return 0
    score = settled(s)
    if score or s.ply >= MAX_PLY or s.nodes >= s.node_limit:
        return score
    quickest_win = WIN - s.ply - 3
    return quickest_win if quickest_win <= alpha else _UNDECIDED


@kernel
def _is_repeated(s: State) -> bool:
    side = s.ply & 1
    for index in range(s.repeated_count):
        drawn = s.repeated[index]
        if drawn[0] == side and drawn[1] == s.keys[s.ply, 0] and drawn[2] == s.keys[s.ply, 1]:
            return True
    return False


@inlined
def _smoothed_estimate(s: State) -> int:
    """Lean a little towards the estimate before the last move, which evens out the noise."""
    ply = s.ply
    s.estimates[ply] = guess = estimate(s)
    return guess + int64((-s.estimates[ply - 1] - guess) * s.smoothing) if ply else guess


@inlined
def _is_conclusive(bound: int, known: int, alpha: int, beta: int, is_deep_enough: bool) -> bool:
    if known >= beta:
        return bound & AT_LEAST != 0 and (is_deep_enough or known >= PROVEN)
    return known <= alpha and bound & AT_MOST != 0 and (is_deep_enough or known <= -PROVEN)


@inlined
def _is_futile(s: State, guess: int, alpha: int, depth: float, situation: int) -> bool:
    """Tell whether the depth that remains is unlikely to bring an estimate back to the window."""
    if guess > alpha:
        lead = s.calm_lead if situation == CALM else s.pressed_lead
        return guess - alpha > lead + s.lead_per_ply * depth
    return alpha - guess >= s.deficit + s.deficit_per_ply_squared * depth * depth


@inlined
def _may_be_singular(
    s: State, bound: int, move: int, known_depth: float, known: int, depth: float
) -> bool:
    is_trusted = move != NO_CELL and bound & AT_LEAST != 0 and abs(known) < PROVEN
    return is_trusted and s.singular_depth <= depth <= known_depth + s.singular_lag


@inlined
def _is_too_late(s: State, tried: int, doubt: float, depth: float) -> bool:
    """Tell whether to skip this move and the rest. `doubt` is its logits below the likeliest."""
    if tried > s.late_moves + s.late_moves_per_ply_squared * depth * depth:
        return True
    return doubt > s.late_doubt + s.late_doubt_per_ply * depth


@inlined
def _reduction(
    s: State, depth: float, tried: int, doubt: float, is_principal: bool, is_lost: bool
) -> float:
    lateness = s.reduction_for_lateness * _log(s, float(tried)) + s.reduction_for_doubt * doubt
    plies = _log(s, depth) * lateness + s.shallow_reduction_for_doubt * doubt
    plies *= (s.principal_share if is_principal else 1.0) * (s.lost_share if is_lost else 1.0)
    return plies if plies >= s.least_reduction else 0.0


@inlined
def _log(s: State, number: float) -> float:
    """A table is quicker than the C library, and gives the same search on every system."""
    return float(s.logs[min(int64(number * LOG_STEPS + 0.5), len(s.logs) - 1)])


@kernel
def _extend_variation(s: State, move: int) -> None:
    ply = s.ply
    s.variation[ply, 0] = move
    for index in range(MAX_PLY + 1):
        s.variation[ply, index + 1] = s.variation[ply + 1, index]
        if s.variation[ply + 1, index] == NO_CELL:
            break
