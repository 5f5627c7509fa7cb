"""Principal variation search.

Pruning and reductions may misjudge an estimate, but never a proof: no move is skipped while all
those tried so far lose, so a proven score rests on every defence.
"""

from math import log

from tictacflow._compiled import entry, kernel, whole
from tictacflow.engine.board import (
    key_of,
    play,
    set_up,
    threats_of,
    undo,
)
from tictacflow.engine.evaluation import estimate
from tictacflow.engine.moves import is_forced, list_distant_moves, list_moves, pick, situation_of
from tictacflow.engine.patterns import (
    FIVES,
)
from tictacflow.engine.state import (
    CALM,
    DEFENDING,
    INFINITY,
    MAX_PLY,
    NO_CELL,
    PROVEN,
    WIN,
    Holder,
    State,
)
from tictacflow.engine.table import AT_LEAST, AT_MOST, EXACT, probe, store
from tictacflow.engine.threats import find_threat, settled, win_by_fours


@entry
def begin(holder: Holder) -> int:
    """Set up the root, list its moves, and return how many. A winning move is listed alone."""
    s = holder[0]
    set_up(s)
    if threats_of(s, s.ply) & FIVES:
        s.moves[0, 0] = find_threat(s, s.ply, whole(FIVES))
        return 1
    return list_moves(s)


@entry
def search_root(holder: Holder, depth: float, alpha: int, beta: int) -> int:
    """Search a root at which no move wins at once."""
    return search(holder[0], depth, alpha, beta)


@entry
def search_fours(holder: Holder, plies: int, after: int) -> int:
    """Look for a win by continuous fours from the root, whose first move becomes `killers[0]`."""
    return win_by_fours(holder[0], plies, after)


@kernel
def search(s: State, depth: float, alpha: int, beta: int) -> int:
    K = s.knobs
    ply = s.ply & 127
    side = ply & 1
    is_principal = beta - alpha > 1
    if ply:
        s.variation[ply, 0] = NO_CELL
        score = settled(s)
        if score:
            return score
        if ply >= MAX_PLY or s.nodes >= s.node_limit:
            return 0
        if WIN - ply - 3 <= alpha:
            return WIN - ply - 3
        if threats_of(s, side ^ 1) & FIVES:
            move = find_threat(s, side ^ 1, whole(FIVES))
            s.estimates[ply] = -s.estimates[ply - 1]
            play(s, move)
            score = -search(s, depth - K[0], -beta, -alpha)
            undo(s)
            if is_principal:
                _extend_variation(s, move)
            return score
    guess = estimate(s)
    s.estimates[ply] = guess
    if ply:
        guess += whole((-s.estimates[ply - 1] - guess) * K[20])
    kind = situation_of(threats_of(s, side ^ 1))
    if ply and depth <= (-K[1] if kind == DEFENDING else 0.0):
        if guess >= beta:
            return guess
        score = win_by_fours(s, s.leaf_fours, whole(NO_CELL))
        return score if score else guess

    key = key_of(s)
    bound, first, known_depth, known = probe(s, key)
    if not bound:
        first = NO_CELL
    elif ply:
        if (
            bound & AT_LEAST
            and known >= beta
            and (known >= PROVEN or (known_depth >= depth and not is_principal))
        ):
            return known
        if (
            bound & AT_MOST
            and known <= alpha
            and (known <= -PROVEN or (known_depth >= depth and not is_principal))
        ):
            return known
        if abs(known) < PROVEN and bound & (AT_LEAST if known > guess else AT_MOST):
            guess = known
    depth = max(depth, 0.0)

    if ply and not bound and guess < beta and depth > K[23]:
        score = win_by_fours(s, s.leaf_fours, whole(NO_CELL))
        if score >= beta and score:
            store(s, key, whole(AT_LEAST), whole(s.killers[ply]), depth, score)
            return score

    if not is_principal and abs(beta) < PROVEN:
        if guess - K[2] * depth - (K[3] if kind != CALM else K[17]) >= beta:
            return guess
        if guess + K[4] + K[5] * depth * depth <= alpha:
            return guess
    if first == NO_CELL and depth > 3:
        depth -= K[6]

    count = list_moves(s)
    if count == 0:
        return 0
    complete = is_forced(s)
    cost = K[7] if kind == DEFENDING else 1.0 if kind == CALM else K[21]
    top = pick(s, whole(0), count) >> 10
    for index in range(count):
        cell = s.moves[ply, index] & 1023
        if cell == first:
            s.moves[ply, index] = (top + 1000) << 10 | cell
        elif cell == s.killers[ply]:
            s.moves[ply, index] += whole(K[8]) << 10
    best, best_move, floor = -INFINITY, first, alpha
    index = 0
    while True:
        if index == count:
            if complete or best > -PROVEN:
                break
            count = list_distant_moves(s, count)
            complete = True
            continue
        picked = pick(s, index, count)
        move = picked & 1023
        gap = max(top - (picked >> 10), 0) / 64
        index += 1
        if ply == 0 and s.barred[move]:
            continue
        if (
            ply
            and best > -PROVEN
            and (index > K[9] + K[10] * depth * depth or gap > K[11] + K[12] * depth)
        ):
            break
        play(s, move)
        below = depth - cost
        if best == -INFINITY:
            score = -search(s, below, -beta, -alpha)
        else:
            reduction = log(max(depth, 1.0)) * (K[13] * log(index) + K[14] * gap) + K[22] * gap
            if is_principal:
                reduction *= K[15]
            if best <= -PROVEN:
                reduction *= K[18]
            if reduction < 0.5:
                reduction = 0.0
            score = -search(s, below - reduction, -alpha - 1, -alpha)
            if score > alpha and reduction > 0 and score < PROVEN:
                score = -search(s, below, -alpha - 1, -alpha)
            if score > alpha and score < beta:
                score = -search(s, below, -beta, -alpha)
        undo(s)
        if s.nodes >= s.node_limit:
            return 0
        if score > best:
            best = score
        if score > alpha:
            alpha, best_move = score, move
            if is_principal:
                _extend_variation(s, move)
                if ply == 0:
                    s.root_score = score
            if score >= beta:
                s.killers[ply] = move
                bonus = whole(min(depth * depth + 1, 100) * K[16])
                for tried in range(index):
                    cell = s.moves[ply, tried] & 1023
                    change = bonus if cell == move else -bonus
                    s.history[side, cell] += change - (s.history[side, cell] * bonus >> 13)
                break
    bound = AT_LEAST if best >= beta else EXACT if best > floor else AT_MOST
    store(s, key, bound, best_move, depth, best)
    return best


@kernel
def _extend_variation(s: State, move: int) -> None:
    s.variation[s.ply, 0] = move
    for index in range(MAX_PLY + 1):
        s.variation[s.ply, index + 1] = s.variation[s.ply + 1, index]
        if s.variation[s.ply + 1, index] == NO_CELL:
            break
