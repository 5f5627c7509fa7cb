"""A position as the proof search sees it: only the lines that each player can still complete.

The search asks one question, whether the *attacker* can force a win. The *defender* succeeds by
drawing or winning. A line is one word: its ray, how many cells it still needs, and which they are.

    bits 32 and up    the ray: a whole row, column or diagonal
    bits 26 to 31     the number of empty cells
    bits 0 to 25      the empty cells, by their places along the ray
"""

from typing import Annotated

from tictacflow.core.cells import MAX_SIDE
from tictacflow.kernels import Array, inlined, kernel, lowest_bit, record
from tictacflow.solver.symmetry import MAX_CELLS, MAX_SYMMETRIES

ATTACKER, DEFENDER, NOBODY = 0, 1, 2
NEED_SHIFT, RAY_SHIFT = MAX_SIDE, 32
PLACES = (1 << NEED_SHIFT) - 1
CERTAIN = 1 << MAX_SIDE  # The weight of a complete line. Each empty cell halves it.
PASS = MAX_CELLS  # A cell on no line.
UNLIMITED = MAX_CELLS  # More moves than any game lasts.

_KEY_MIXER, _CHECK_MIXER = 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D
_MAX_RAYS = 6 * MAX_SIDE
_MAX_LINES = 4 * MAX_CELLS


@record
class Node:
    """A position on the path that is being searched."""

    turn: int
    allowance: int  # The moves that the attacker has left to win in.
    symmetries: int  # A bit for each that leaves the position as it is.
    key: int
    check: int
    work_before: int
    # Indexed by player: the work that their success is thought to need, and at which the search
    # goes back to the parent. These are the proof and disproof numbers.
    cost: Annotated[Array, "f8", 2]
    limit: Annotated[Array, "f8", 2]
    line_count: Annotated[Array, "i8", 2]
    move_count: int
    chosen: int  # The index of the move being searched.
    best: int  # The most promising cell, or PASS if any will do.
    moves: Annotated[Array, "i2", MAX_CELLS]
    move_cost: Annotated[Array, "f8", MAX_CELLS, 2]
    lines: Annotated[Array, "i8", 2, _MAX_LINES]


@record
class Search:
    """The board's geometry, and working space."""

    depth: int
    work: int
    nodes: int
    # The board.
    cells: int
    k: int
    ray_length: Annotated[Array, "i2", _MAX_RAYS]
    cell_at: Annotated[Array, "i2", _MAX_RAYS, MAX_SIDE]
    place_of: Annotated[Array, "i4", PASS + 1, _MAX_RAYS]  # A cell's bit in a ray, or 0.
    image: Annotated[Array, "i2", MAX_SYMMETRIES, MAX_CELLS]
    fixed_by: Annotated[Array, "u1", PASS + 1]
    owner: Annotated[Array, "u1", MAX_CELLS]  # In the position as given.
    potential: Annotated[Array, "i8", 2]  # The weight of all of a player's lines.
    # What is known of each cell in the newest node.
    weight: Annotated[Array, "i8", 2, MAX_CELLS]
    threats: Annotated[Array, "i2", 2, MAX_CELLS]  # The lines that it would leave one short.
    parries: Annotated[Array, "i2", MAX_CELLS]  # The opponent's forks that it would spoil.
    in_all: Annotated[Array, "i8", MAX_CELLS]  # The AND of its lines' words,
    in_any: Annotated[Array, "i8", MAX_CELLS]  # and their OR.
    # The attacker's lines and weights, as a pairing changes them.
    unpaired: Annotated[Array, "i8", _MAX_LINES]
    unpaired_weight: Annotated[Array, "i8", MAX_CELLS]
    pairs: Annotated[Array, "i2", MAX_CELLS, 2]
    pair_count: int


@inlined
def need(line: int) -> int:
    """Return the number of a line's empty cells."""
    return (line >> NEED_SHIFT) & ((1 << (RAY_SHIFT - NEED_SHIFT)) - 1)


@inlined
def weight_of(line: int) -> int:
    """Return the chance of filling a line by tossing a coin for each cell, out of `CERTAIN`."""
    return CERTAIN >> need(line)


@inlined
def first_cell(search: Search, line: int, places: int) -> int:
    """Return the first of some places along a line's ray, as a cell."""
    cell: int = search.cell_at[line >> RAY_SHIFT, lowest_bit(places)]
    return cell


@inlined
def same_ray(line: int, other: int) -> bool:
    """Return whether two lines lie along one ray."""
    return (line ^ other) >> RAY_SHIFT == 0


@kernel
def list_lines(search: Search, node: Node, player: int) -> None:
    """Give a node the lines that a player can still complete, from the cells' owners."""
    count = 0
    for ray in range(_MAX_RAYS):
        for start in range(search.ray_length[ray] - search.k + 1):
            line = ray << RAY_SHIFT
            for place in range(start, start + search.k):
                owner = search.owner[search.cell_at[ray, place]]
                if owner == 1 - player:
                    break
                if owner == NOBODY:
                    line += (1 << place) + (1 << NEED_SHIFT)
            else:
                node.lines[player, count] = line
                count += 1
    node.line_count[player] = count


@kernel
def play(search: Search, parent: Node, child: Node, move: int) -> None:
    """Make `child` the position after a move, with a key that only its live lines decide."""
    child.turn = 1 - parent.turn
    child.allowance = parent.allowance
    if parent.turn == ATTACKER and parent.allowance != UNLIMITED and move != PASS:
        child.allowance -= 1
    child.symmetries = parent.symmetries & search.fixed_by[move]
    state = ~(2 * child.allowance + child.turn)  # Negative, so unlike any line.
    key, check = _scramble(state, _KEY_MIXER), _scramble(state, _CHECK_MIXER)

    for player in range(2):
        longest = child.allowance if player == ATTACKER else UNLIMITED
        count = 0
        for index in range(parent.line_count[player]):
            line = parent.lines[player, index]
            place = line & search.place_of[move, line >> RAY_SHIFT]
            if place:
                if player != parent.turn:
                    continue
                line -= place + (1 << NEED_SHIFT)
            if need(line) > longest:
                continue
            # A line that needs all that its neighbour needs can never be completed before it.
            if count and _within(child.lines[player, count - 1], line):
                continue
            while count and _within(line, child.lines[player, count - 1]):
                count -= 1
            child.lines[player, count] = line
            count += 1
        child.line_count[player] = count

        for index in range(count):
            word = child.lines[player, index] << 1 | player
            key ^= _scramble(word, _KEY_MIXER)
            check ^= _scramble(word, _CHECK_MIXER)
        search.work += count
    child.key, child.check = key, check


@inlined
def _within(line: int, other: int) -> bool:
    return same_ray(line, other) and line & ~other & PLACES == 0


@inlined
def _scramble(word: int, odd: int) -> int:
    """Mix a word's bits. Each step can be undone, so different words stay different."""
    word *= odd
    word = (word ^ ((word >> 32) & 0xFFFFFFFF)) * odd
    return word ^ ((word >> 32) & 0xFFFFFFFF)
