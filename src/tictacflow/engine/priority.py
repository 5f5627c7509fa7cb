"""How likely each move is to be the best: the order, and the depth, in which moves are searched.

A priority is the log of that chance. It adds up what has been learnt about the patterns on the cell
(urgency), its distance from the last two moves (closeness), and how those patterns suit what is
round them (context). The context is read from the sums that `evaluation.py` keeps. To these the
search adds what it has found out about the cell so far.
"""

from tictacflow.engine.board import column_of, combination_at, row_of, shape_of, threats_of
from tictacflow.engine.patterns import (
    DOUBLE_FOURS,
    DOUBLE_THREES,
    FOUR_THREES,
    PATTERN_BITS,
    PATTERN_MASK,
)
from tictacflow.engine.state import (
    CALM,
    CELL_BITS,
    DEFENDING,
    DISTANCES,
    LINE_LANES,
    LINE_UNITS,
    PRESSED,
    SQUARE_LANES,
    SQUARE_UNITS,
    SQUARES_PER_CELL,
    STRIDE,
    State,
)
from tictacflow.kernels import Array, inlined, int64, kernel, lowest_bit
from tictacflow.kernels.vectors import (
    Vector,
    added_up,
    maximum,
    minimum,
    paired_products,
    read,
    write,
)

PRIORITY_PER_LOGIT = 64
CONTEXT_PER_PRIORITY_BITS = 10
MOST_SUM = (1 << 13) - 1  # In a context, so that a block's four squares fit 16 bits.

_MOST_CONTEXT = 32 * PRIORITY_PER_LOGIT  # A move must fit its list.
_HISTORY_BITS = 13  # A history fades in proportion, so it stays within this many bits.
_HISTORY_PER_PRIORITY_BITS = 5
_BONUS_PER_PLY_SQUARED, _MOST_BONUS = 20, 2000  # To the history of a move that refutes.


@inlined
def situation_of(theirs: int) -> int:
    """Return how hard the opponent's threats press the side to move."""
    if theirs & DOUBLE_FOURS:
        return DEFENDING
    return PRESSED if theirs & (FOUR_THREES | DOUBLE_THREES) else CALM


@kernel
def list_selected(s: State) -> int:
    """List the cells in `rows` with their priorities, and return how many there are."""
    _prepare_context(s)
    count, killer_bonus, reply_bonus = 0, int64(s.killer_bonus), int64(s.reply_bonus)
    ply = s.ply
    side = ply & 1
    situation = situation_of(threats_of(s, side ^ 1))
    closeness = s.closeness[situation]
    our_last, their_last = int64(s.path[ply]), int64(s.path[ply + 1])
    for row in range(s.height):
        pending = int64(s.rows[row])
        their_rows = distance_between(row, row_of(their_last))
        our_rows = distance_between(row, row_of(our_last))
        while pending:
            column = lowest_bit(pending)
            pending &= pending - 1
            cell = row * STRIDE + column
            ours, theirs = combination_at(s, side, cell), combination_at(s, side ^ 1, cell)
            priority = (
                s.urgency[situation, 0, ours]
                + s.urgency[situation, 1, theirs]
                + s.pair_urgency[situation, s.kinds[ours], s.kinds[theirs]]
                + closeness[0, our_rows, distance_between(column, column_of(our_last))]
                + closeness[1, their_rows, distance_between(column, column_of(their_last))]
                + _context(s, side, cell, s.square_context[s.kinds[ours], s.kinds[theirs]])
                + (s.history[side, cell] >> _HISTORY_PER_PRIORITY_BITS)
                + killer_bonus * (cell == s.killers[ply])
                + reply_bonus * (cell == s.replies[side, their_last])
            )
            s.moves[ply, count] = priority << CELL_BITS | cell
            count += 1
    return count


@kernel
def learn_from_cutoff(s: State, tried: int, depth: float) -> None:
    """Favour the last move tried, which refuted the opponent's, over those before it."""
    ply = s.ply
    s.killers[ply] = s.replies[ply & 1, s.path[ply + 1]] = s.tried[ply, tried - 1]
    bonus = int64(min((depth * depth + 1) * _BONUS_PER_PLY_SQUARED, _MOST_BONUS))
    for index in range(tried):
        cell = s.tried[ply, index]
        fading = s.history[ply & 1, cell] * bonus >> _HISTORY_BITS
        s.history[ply & 1, cell] += (bonus if index == tried - 1 else -bonus) - fading


@inlined
def distance_between(one: int, other: int) -> int:
    """Return how far apart two rows, or two columns, count as being."""
    return min(abs(one - other), DISTANCES - 1)


@kernel
def _prepare_context(s: State) -> None:
    """Fill `context` with the sums, cut off below zero and with the mover's half first.

    Each block's four squares are then added into the first of them, and all squares into `totals`.
    """
    base, lines_start = s.ply * s.sums_length, s.lines_start
    for half in range(2):
        side = half ^ s.ply & 1
        total = read(s.totals, 0, SQUARE_UNITS) * 0
        for start in range(0, lines_start, SQUARE_LANES):
            square = _bounded(read(s.sums, base + start + side * SQUARE_UNITS, SQUARE_UNITS))
            write(s.context, start + half * SQUARE_UNITS, square)
            total = minimum(total + square, MOST_SUM)
        write(s.totals, half * SQUARE_UNITS, total)
        for start in range(lines_start, s.sums_length, LINE_LANES):
            line = _bounded(read(s.sums, base + start + side * LINE_UNITS, LINE_UNITS))
            write(s.context, start + half * LINE_UNITS, line)
    right, below, across = int64(s.groups[0, 1]), int64(s.groups[0, 2]), int64(s.groups[0, 3])
    for start in range(0, lines_start - across, SQUARE_UNITS):
        block = read(s.context, start, SQUARE_UNITS) + read(s.context, start + right, SQUARE_UNITS)
        block += read(s.context, start + below, SQUARE_UNITS)
        write(s.context, start, block + read(s.context, start + across, SQUARE_UNITS))


@inlined
def _bounded(sums: Vector) -> Vector:
    return minimum(maximum(sums, 0), MOST_SUM)


@inlined
def _context(s: State, side: int, cell: int, weights: Array) -> int:
    """Weigh a cell's block, the whole board and its four lines, by the patterns on the cell."""
    block = int64(s.groups[cell, 0])
    total = _weighed(s.context, block, weights[0])
    total += _weighed(s.context, block + SQUARE_UNITS, weights[1])
    total += _weighed(s.totals, 0, weights[2]) + _weighed(s.totals, SQUARE_UNITS, weights[3])
    our_shape, their_shape = shape_of(s, side, cell), shape_of(s, side ^ 1, cell)
    for direction in range(4):
        shift = PATTERN_BITS * direction
        row = s.line_context[our_shape >> shift & PATTERN_MASK, their_shape >> shift & PATTERN_MASK]
        total += _weighed(s.context, s.groups[cell, SQUARES_PER_CELL + direction], row)
    return max(-_MOST_CONTEXT, min(added_up(total) >> CONTEXT_PER_PRIORITY_BITS, _MOST_CONTEXT))


@inlined
def _weighed(sums: Array, start: int, weights: Array) -> Vector:
    return paired_products(read(sums, start, SQUARE_UNITS), read(weights, 0, SQUARE_UNITS))
