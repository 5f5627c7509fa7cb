"""The attacker's lines, as vectors with a lane for each cell.

A line is known by its direction and its first cell. Its weight is `CERTAIN`, halved for each cell
that it still needs. The weight is 0 if the line is blocked, runs off the board, or needs all that
another line needs. So a shifted vector may wrap from row to row, and still add nothing.
"""

from typing import Annotated

from tictacflow.kernels import Array, inlined, kernel, record
from tictacflow.kernels.vectors import Vector, equal_lanes, largest, minimum, read, write

LANES = 64
MAX_K = 8
CERTAIN = 1 << MAX_K
DIRECTIONS = 4
# Each vector has so many zeros on either side that a line's length can be added or taken off.
MARGIN = 2 * LANES
PITCH = LANES + MARGIN


@record
class Board:
    """A position. Its sets of cells are bits."""

    lines: Annotated[Array, "i2", MARGIN + DIRECTIONS * PITCH]  # See `line_at`.
    free: Annotated[Array, "i2", MARGIN + PITCH]  # All ones for a cell that is empty and unpaired.
    scratch: Annotated[Array, "i2", PITCH]  # For shifting a vector.
    steps: Annotated[Array, "i8", DIRECTIONS]  # From a cell to the next.
    k: int
    potential: int  # The weight of all the lines.
    attacker: int
    defender: int
    symmetries: int  # A bit for each that leaves the marks as they are.
    padding: Annotated[Array, "i8", 7]  # To a whole number of cache lines.


@inlined
def line_at(direction: int, cell: int) -> int:
    """Return the index in `Board.lines` of the line that starts on a cell."""
    return MARGIN + direction * PITCH + cell


@inlined
def lines_from(board: Board, direction: int, places: int) -> Vector:
    """Return for each cell the weight of the line that starts so many places further on."""
    return read(board.lines, line_at(direction, places * board.steps[direction]), LANES)


@inlined
def free_lanes(board: Board) -> Vector:
    """Return a mask that keeps the lanes of the free cells."""
    return read(board.free, MARGIN, LANES)


@inlined
def zeros(board: Board) -> Vector:
    """Return a vector of zeros."""
    return free_lanes(board) * 0


@inlined
def copy(source: Board, target: Board) -> None:
    """Copy a position to another board of the same game."""
    for direction in range(DIRECTIONS):
        write(target.lines, line_at(direction, 0), lines_from(source, direction, 0))
    write(target.free, MARGIN, free_lanes(source))
    target.potential, target.symmetries = source.potential, source.symmetries
    target.attacker, target.defender = source.attacker, source.defender


@kernel
def take(board: Board, cell: int) -> None:
    """Give a cell to the attacker."""
    board.free[MARGIN + cell] = 0
    board.attacker |= 1 << cell
    k, gain = board.k, 0
    for direction in range(DIRECTIONS):
        here, step = line_at(direction, cell), board.steps[direction]
        for place in range(k):
            gain += board.lines[here - place * step]
            board.lines[here - place * step] *= 2
        # If a line needs no cell before this one, it is done before the line that starts after it.
        for place in range(k):
            if board.lines[here - place * step]:
                gain -= _drop(board, here + step)
                break
            if board.free[MARGIN + cell - (place + 1) * step]:
                break
        # Likewise, the other way round.
        for place in range(k):
            if board.lines[here + (place + 1 - k) * step]:
                gain -= _drop(board, here - k * step)
                break
            if board.free[MARGIN + cell + (place + 1) * step]:
                break
    board.potential += gain


@kernel
def block(board: Board, cell: int) -> None:
    """Give a cell to the defender."""
    board.free[MARGIN + cell] = 0
    board.defender |= 1 << cell
    for direction in range(DIRECTIONS):
        drop_lines(board, cell, direction, board.k)


@inlined
def drop_lines(board: Board, cell: int, direction: int, count: int) -> None:
    """Remove the line that starts on a cell, and those just before it, up to a count."""
    loss, step = 0, board.steps[direction]
    for place in range(count):
        loss += _drop(board, line_at(direction, cell) - place * step)
    board.potential -= loss


@inlined
def _drop(board: Board, index: int) -> int:
    weight: int = board.lines[index]
    board.lines[index] = 0
    return weight


@inlined
def cell_weights(board: Board, bits: int) -> Vector:
    """Return the weight of the lines through each free cell, counting only some bits of each."""
    weights = zeros(board)
    for direction in range(DIRECTIONS):
        for place in range(board.k):
            weights += lines_from(board, direction, -place) & bits
    return weights & free_lanes(board)


@inlined
def overlap(board: Board, direction: int) -> Vector:
    """Return about how much weight `take` would drop along one direction, for each cell."""
    ahead = minimum(lines_from(board, direction, 0), lines_from(board, direction, 1))
    last = 1 - board.k
    return ahead + minimum(
        lines_from(board, direction, last), lines_from(board, direction, last - 1)
    )


@kernel
def attacker_wins_soon(board: Board) -> bool:
    """Tell whether the attacker, to move, can complete a line or make two threats at once."""
    return largest(cell_weights(board, -(CERTAIN // 4))) >= CERTAIN // 2


@kernel
def useful_cells(board: Board) -> int:
    """Return the cells on a line, less those whose every line passes through another cell too."""
    weights, taken = cell_weights(board, -1), equal_lanes(free_lanes(board), 0)
    useless = equal_lanes(weights, 0)
    for direction in range(DIRECTIONS):
        shared = zeros(board)
        for gap in range(board.k - 1, 0, -1):
            shared += lines_from(board, direction, gap + 1 - board.k)
            shift = gap * board.steps[direction]
            # Each pair of cells is known by its first. Of two equal cells, the first stays.
            pairs = ~(equal_lanes(shared, 0) | taken | taken >> shift)
            first_has_no_more = pairs & equal_lanes(weights, shared)
            second_has_no_more = pairs & _has_weight(board, weights, shared, shift)
            useless |= second_has_no_more << shift | first_has_no_more & ~second_has_no_more
    return ~useless


@inlined
def _has_weight(board: Board, weights: Vector, wanted: Vector, shift: int) -> int:
    """Return the cells for which the cell `shift` further on has the wanted weight."""
    write(board.scratch, 0, weights)
    return equal_lanes(read(board.scratch, shift, LANES), wanted)
