"""Looks for pairs of cells that, with the weights of what remains, stop all the attacker's lines.

The argument is that of `dfpn/pairing.py`. Here any two cells of a line may be paired, and a line
that comes to need all that another needs is dropped, so far fewer positions need a search.
"""

from typing import Annotated

from tictacflow.kernels import Array, inlined, kernel, lowest_bit, record
from tictacflow.kernels.vectors import Vector, equal_lanes, largest, maximum, minimum, read, write
from tictacflow.solver.blocking.board import (
    CERTAIN,
    DIRECTIONS,
    LANES,
    MARGIN,
    MAX_K,
    Board,
    block,
    cell_weights,
    copy,
    drop_lines,
    free_lanes,
    lines_from,
    overlap,
    take,
    zeros,
)

# A pair is worth making if it adds at most so many quarters of the weight that it takes away.
# The best bargains are made first.
_FIRST_PRICE, _PRICE_RISE, _LAST_PRICE = 1, 2, 5
_KINDS = DIRECTIONS * MAX_K  # A kind of pair is `direction * MAX_K + MAX_K - gap`.
_MOST_PROFIT = 1000  # With a kind in its low bits, a profit must fit a lane.


@record
class Pairing:
    """Pairs of cells, each given by its first cell and its kind."""

    count: int
    pairs: Annotated[Array, "i8", LANES // 2, 2]


@kernel
def pair_off(board: Board, pairing: Pairing) -> int:
    """Pair the cells of a board, with the attacker to move. Return the least `danger` reached."""
    pairing.count = 0
    price, least = _FIRST_PRICE, LANES * CERTAIN
    while price <= _LAST_PRICE:
        weights = cell_weights(board, -1)
        least = min(least, danger(board, weights))
        if least < CERTAIN:
            break
        offers = _offers(board, weights, price)
        best = largest(offers)
        if best < _KINDS:
            price += _PRICE_RISE
            continue
        cell, kind = lowest_bit(equal_lanes(offers, best)), best % _KINDS
        pairing.pairs[pairing.count, 0], pairing.pairs[pairing.count, 1] = cell, kind
        pairing.count += 1
        _set_aside(board, cell, kind)
    return least


@inlined
def danger(board: Board, weights: Vector) -> int:
    """Return the potential after the attacker's best move. Below `CERTAIN`, the defence holds."""
    return board.potential + largest(weights)


@kernel
def also_answered(board: Board, trial: Board, reply: int, pairing: Pairing, moves: int) -> int:
    """Return which of the attacker's moves fail to the same reply and pairs. It spoils `board`."""
    block(board, reply)
    for index in range(pairing.count):
        _set_aside(board, pairing.pairs[index, 0], pairing.pairs[index, 1])
    answered, moves = 0, moves & ~equal_lanes(free_lanes(board), 0)
    while moves:
        move = lowest_bit(moves)
        moves &= moves - 1
        copy(board, trial)
        take(trial, move)
        if trial.potential < CERTAIN and danger(trial, cell_weights(trial, -1)) < CERTAIN:
            answered |= 1 << move
    return answered


@inlined
def _offers(board: Board, weights: Vector, price: int) -> Vector:
    """Return `profit * _KINDS + kind` for the best pair that starts on each cell."""
    costs = weights
    for direction in range(DIRECTIONS):
        costs -= overlap(board, direction)
    offers = zeros(board)
    for direction in range(DIRECTIONS):
        own = (costs + overlap(board, direction)) * 4
        write(board.scratch, 0, own)
        shared = zeros(board)
        for gap in range(board.k - 1, 0, -1):
            shared += lines_from(board, direction, gap + 1 - board.k)
            shift = gap * board.steps[direction]
            # The shared lines are in the cost of both cells, so they are given back twice.
            profit = shared * (price + 2 * 4) - own - read(board.scratch, shift, LANES)
            profit = minimum(maximum(profit, 0), _MOST_PROFIT)
            profit &= read(board.free, MARGIN + shift, LANES)
            offers = maximum(offers, profit * _KINDS + (direction * MAX_K + MAX_K - gap))
    return offers & free_lanes(board)


@inlined
def _set_aside(board: Board, cell: int, kind: int) -> None:
    """Stop the lines through both cells of a pair. In all others, they are the attacker's."""
    direction, gap = kind // MAX_K, MAX_K - kind % MAX_K
    drop_lines(board, cell, direction, board.k - gap)
    take(board, cell)
    take(board, partner(board, cell, kind))


@inlined
def partner(board: Board, cell: int, kind: int) -> int:
    """Return the second cell of a pair."""
    step: int = board.steps[kind // MAX_K]
    return cell + (MAX_K - kind % MAX_K) * step
