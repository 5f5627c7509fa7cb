"""A depth-first search for a defence that blocks every line: the Maker-Breaker game.

The defender's own lines are left out, as they could only help. Every move of the attacker's is
tried, but only the likeliest replies. So a defence that is found is a proof, and failing to find
one proves nothing.
"""

from math import sqrt
from typing import Annotated

from tictacflow.kernels import Array, ask, entry, inlined, int64, kernel, lowest_bit, record
from tictacflow.kernels.vectors import write
from tictacflow.solver.blocking.board import (
    CERTAIN,
    DIRECTIONS,
    LANES,
    Board,
    attacker_wins_soon,
    block,
    cell_weights,
    copy,
    overlap,
    take,
    useful_cells,
)
from tictacflow.solver.blocking.pairing import Pairing, also_answered, pair_off, partner
from tictacflow.solver.blocking.table import BUSY, HOLDS, Table, recall, remember
from tictacflow.solver.symmetry import MAX_SYMMETRIES

MAX_DEPTH = LANES // 2 + 1  # In moves of the attacker's.
BOARDS = 2 * MAX_DEPTH + 2  # One for each ply, and two to try things on.

# How many replies are weighed, and how many of those are searched. Near the root, more are.
_WEIGHED, _SEARCHED, _MORE_NEAR_ROOT, NEAR_ROOT = 8, 3, 4, 3
# A reply's rank is the danger left by pairing, plus these shares of two other measures of it.
_SHARE_OF_SPREAD, _SHARE_OF_POTENTIAL = 4.5, 0.15
_TRIALS_WORTH_KEEPING, _TRIALS_BETWEEN_QUESTIONS = 100, 64
_KNOWN, _PAIRED = -1, -2  # In place of a count of replies, when one holds with no search.
# A listed case is its moves, its reply, and how many pairs follow, unless the game goes on.
FIRST_PAIR, GOES_ON = 3, -1

Path = Annotated[Array, Board]


@record
class Search:
    """One thread's work."""

    trials: int  # The positions that a pairing has been sought for.
    must_stop: int  # The address of a question for Python.
    is_stopped: int
    near_root: int  # The depths at which more replies are tried.
    listed_depth: int  # The one whose cases are listed, or -1.
    case_count: int
    cases: Annotated[Array, "i8", LANES, FIRST_PAIR + LANES // 2]
    image: Annotated[Array, "i2", MAX_SYMMETRIES, LANES]
    fixed_by: Annotated[Array, "u1", LANES]  # The symmetries that leave a cell where it is.
    replies: Annotated[Array, "i8", MAX_DEPTH, LANES]  # [depth]: `rank * LANES + cell`, in order.
    chosen: Annotated[Array, "i8", MAX_DEPTH]  # [depth]: the latest reply.


@entry
def place(board: Board, cell: int, is_attackers: int) -> None:
    """Put a mark on a board that is being set up."""
    if is_attackers:
        take(board, cell)
    else:
        block(board, cell)


@entry
def defend(s: Search, path: Path, pairing: Pairing, table: Table, has_moved: int) -> int:
    """Tell whether the first board holds. If the attacker `has_moved`, `chosen[0]` says how."""
    s.is_stopped, s.listed_depth = 0, -1
    if not has_moved and attacker_wins_soon(path[0]):
        return False
    return _holds(s, path, pairing, table, int64(0), has_moved)


@entry
def list_cases(s: Search, path: Path, pairing: Pairing, table: Table, depth: int) -> int:
    """Tell whether the board at a depth holds, and list how each move there is answered."""
    s.is_stopped, s.listed_depth, s.case_count = 0, depth, 0
    return _holds(s, path, pairing, table, depth, int64(0))


@entry
def go_down(s: Search, path: Path, depth: int, move: int, reply: int) -> None:
    """Make the board of the next depth, just as the search does."""
    _move(s, path[2 * depth], path[2 * depth + 1], move)
    _reply(s, path[2 * depth + 1], path[2 * depth + 2], reply)


@kernel
def _holds(
    s: Search, path: Path, pairing: Pairing, table: Table, depth: int, has_moved: int
) -> bool:
    board, moved, replied = path[2 * depth], path[2 * depth + 1], path[2 * depth + 2]
    pending = 1 if has_moved else _without_mirror_images(s, board, useful_cells(board))
    postponed, may_postpone = 0, s.listed_depth < 0
    while pending:
        move = _strongest(board, pending)
        were_pending, pending = pending, pending ^ 1 << move
        if has_moved:
            copy(board, moved)
        else:
            _move(s, board, moved, move)

        count = _rank_replies(s, path, pairing, table, depth)
        if count == _PAIRED:
            copy(board, replied)
            pending &= ~also_answered(replied, moved, s.chosen[depth], pairing, pending)
        is_answered = count < 0
        for index in range(min(count, _SEARCHED + _MORE_NEAR_ROOT * (depth < s.near_root))):
            s.chosen[depth] = s.replies[depth, index] % LANES
            _reply(s, moved, replied, s.chosen[depth])
            # Threads share out the moves by leaving until last those that another has begun.
            if may_postpone and recall(table, replied.attacker, replied.defender) == BUSY:
                postponed |= 1 << move
                is_answered = True
                break
            before = s.trials
            remember(table, replied.attacker, replied.defender, int64(BUSY))
            is_answered = _holds(s, path, pairing, table, depth + 1, int64(0))
            if is_answered and s.trials - before >= _TRIALS_WORTH_KEEPING:
                remember(table, replied.attacker, replied.defender, int64(HOLDS))
            if is_answered or s.is_stopped:
                break
        if not is_answered:
            return False
        if depth == s.listed_depth:
            _list_case(s, board, were_pending ^ pending, pairing, count == _PAIRED)
        if not pending:
            pending, postponed, may_postpone = postponed, 0, False
    return True


@kernel
def _rank_replies(s: Search, path: Path, pairing: Pairing, table: Table, depth: int) -> int:
    """List the likeliest replies and return how many, unless one holds with no search."""
    board, trial = path[2 * depth + 1], path[2 * depth + 2]
    pending = candidates = useful_cells(board)
    if not pending:  # No line is left.
        s.chosen[depth] = -1
        return _KNOWN
    while pending:
        s.chosen[depth] = reply = lowest_bit(pending)
        pending &= pending - 1
        if recall(table, board.attacker, board.defender | 1 << reply) == HOLDS:
            return _KNOWN

    count = 0
    while candidates and count < _WEIGHED + _MORE_NEAR_ROOT * (depth < s.near_root):
        s.chosen[depth] = reply = _strongest(board, candidates)
        candidates ^= 1 << reply
        _reply(s, board, trial, reply)
        if attacker_wins_soon(trial):
            continue
        s.trials += 1
        if s.trials % _TRIALS_BETWEEN_QUESTIONS == 0 and ask(s.must_stop):
            s.is_stopped = 1
            return 0
        rank = _SHARE_OF_SPREAD * _spread(trial) + _SHARE_OF_POTENTIAL * trial.potential
        danger = pair_off(trial, pairing)
        if danger < CERTAIN:
            return _PAIRED
        _insert(s, depth, count, int64((rank + danger) * CERTAIN) * LANES + reply)
        count += 1
    return count


@kernel
def _list_case(s: Search, board: Board, moves: int, pairing: Pairing, is_paired: bool) -> None:
    case = s.case_count
    s.case_count += 1
    s.cases[case, 0], s.cases[case, 1] = moves, s.chosen[s.listed_depth]
    s.cases[case, 2] = pairing.count if is_paired else GOES_ON
    for index in range(pairing.count):
        cell, kind = pairing.pairs[index, 0], pairing.pairs[index, 1]
        s.cases[case, FIRST_PAIR + index] = cell * LANES + partner(board, cell, kind)


@inlined
def _move(s: Search, before: Board, after: Board, cell: int) -> None:
    copy(before, after)
    take(after, cell)
    after.symmetries &= s.fixed_by[cell]


@inlined
def _reply(s: Search, before: Board, after: Board, cell: int) -> None:
    copy(before, after)
    block(after, cell)
    after.symmetries &= s.fixed_by[cell]


@inlined
def _insert(s: Search, depth: int, count: int, reply: int) -> None:
    while count and s.replies[depth, count - 1] > reply:
        s.replies[depth, count] = s.replies[depth, count - 1]
        count -= 1
    s.replies[depth, count] = reply


@kernel
def _strongest(board: Board, cells: int) -> int:
    """Return the one of some cells that would add most to the potential."""
    gains = cell_weights(board, -1) * 4
    for direction in range(DIRECTIONS):
        gains -= overlap(board, direction) * 3  # Not all of it, which proved a little better.
    write(board.scratch, 0, gains)
    best = lowest_bit(cells)
    while cells:
        cell = lowest_bit(cells)
        cells &= cells - 1
        best = cell if board.scratch[cell] > board.scratch[best] else best
    return best


@inlined
def _spread(board: Board) -> float:
    """Return the length of the vector of weights, which is greater where lines cross."""
    write(board.scratch, 0, cell_weights(board, -1))
    squares = 0
    for cell in range(LANES):
        squares += board.scratch[cell] * board.scratch[cell]
    return sqrt(squares)


@inlined
def _without_mirror_images(s: Search, board: Board, cells: int) -> int:
    for symmetry in range(1, MAX_SYMMETRIES):
        for cell in range(LANES if board.symmetries >> symmetry & 1 else 0):
            if s.image[symmetry, cell] < cell and cells >> s.image[symmetry, cell] & 1:
                cells &= ~(1 << cell)
    return cells
