"""The layout of all that a search reads and writes: one record, so kernels pass a single pointer.

A cell is `row * STRIDE + column`. Side 0 moves at the root, and side 1 is its opponent.
"""

from typing import Annotated

from tictacflow.core.cells import MAX_SIDE
from tictacflow.engine.constants import Constants
from tictacflow.engine.patterns import COMBINATIONS, KINDS, MEMO_SIZE, PATTERN_BITS, SHAPES
from tictacflow.kernels import Array, record

COLUMN_BITS = 5
STRIDE = 1 << COLUMN_BITS
CELLS = MAX_SIDE * STRIDE
CELL_BITS = 2 * COLUMN_BITS
CELL_MASK = (1 << CELL_BITS) - 1
NO_CELL = STRIDE - 1  # In the margin beside the first row, so it is never on a board.
NO_SIDE = 2
MAX_PLY = 224  # A win by fours can fill the whole of a 15x15 board.
MAX_REPEATED = 128
LOG_STEPS = 16
MIXER = 0x2545F4914F6CDD1D  # An odd number whose bits look random.

# Scores are for the side to move. A win in n plies from the root scores WIN - n.
WIN = 30_000
PROVEN = WIN - 1000
INFINITY = WIN + 1
MAX_ESTIMATE = 6000
SCORE_PER_LOGIT = 200  # An estimate is the log-odds of winning, times this.

# The shape of the network. See evaluation.py.
BLOCK = 3  # A square is two blocks wide, and a block is so many cells.
SQUARES_PER_CELL = 4  # The first of a cell's groups are its squares, and the rest its lines.
SQUARE_UNITS, LINE_UNITS = 16, 8  # The sums that a group has for each side.
SQUARE_LANES, LINE_LANES = 2 * SQUARE_UNITS, 2 * LINE_UNITS
assert LINE_LANES == SQUARE_UNITS, "priority.py adds vectors of both lengths"
FIRST_UNITS, SECOND_UNITS = 32, 16  # In the hidden layers.
TENSIONS = 32  # The sets of threats that a side may have.
ROLES = 4  # A side moves or waits, and may be renju's Black.

# Situations that moves are ranked for, and how far apart two cells can be told to be.
CALM, PRESSED, DEFENDING = SITUATIONS = range(3)
DISTANCES = 6

_PLIES = MAX_PLY + 8
_MOST_SUMS = (MAX_SIDE // BLOCK + 2) ** 2 * SQUARE_LANES + 6 * MAX_SIDE * LINE_LANES
_CHANGES_PER_PLY = 3 * 4 * 2 * MAX_SIDE  # Up to three cells change, each on four lines.


@record
class State(Constants):
    """One thread's board and search."""

    # The evaluation, first so that its rows lie on cache lines. See evaluation.py.
    square_weights: Annotated[Array, "i2", COMBINATIONS, 2, SQUARE_UNITS]  # [_, is the opponent's]
    pair_weights: Annotated[Array, "i2", KINDS, KINDS, SQUARE_UNITS]  # [own, the opponent's]
    line_weights: Annotated[Array, "i2", COMBINATIONS, 1 << PATTERN_BITS, LINE_UNITS]
    tension_weights: Annotated[Array, "f4", ROLES, TENSIONS, FIRST_UNITS]
    first_weights: Annotated[Array, "f4", ROLES, SQUARE_UNITS + LINE_UNITS, FIRST_UNITS]
    second_weights: Annotated[Array, "f4", FIRST_UNITS, SECOND_UNITS]
    second_biases: Annotated[Array, "f4", SECOND_UNITS]
    output_weights: Annotated[Array, "f4", SECOND_UNITS]
    sums: Annotated[Array, "i2", _PLIES * _MOST_SUMS]  # `sums_length` of them for each ply.
    square_context: Annotated[Array, "i2", KINDS, KINDS, 4, SQUARE_UNITS]  # See priority.py.
    line_context: Annotated[Array, "i2", 1 << PATTERN_BITS, 1 << PATTERN_BITS, LINE_LANES]
    context: Annotated[Array, "i2", _MOST_SUMS]  # Scratch.
    totals: Annotated[Array, "i2", 2 * SQUARE_LANES]  # Scratch.
    units: Annotated[Array, "f4", FIRST_UNITS]  # Scratch.
    groups: Annotated[Array, "u2", CELLS, 8]  # Where a cell's squares and lines are in the sums.
    notes: Annotated[Array, "i4", _CHANGES_PER_PLY + 1]  # Scratch: some of the journal.
    square_biases: Annotated[Array, "i2", SQUARE_UNITS]  # No bias is above 0, so that groups
    line_biases: Annotated[Array, "i2", LINE_UNITS]  # with nothing in them add nothing.
    lines_start: int
    sums_length: int

    # The rules.
    width: int
    height: int
    k: int
    reach: int  # How far along a line a mark matters: one further where a line can be too long.
    keep: int  # Marks that a player keeps, or 0 where none vanish.
    oldest_counts: int  # True in flow, where the oldest mark can still be part of a line.
    oldest_is_free: int  # True in reuse, where its cell may be played again.
    winning_rule: Annotated[Array, "i8", 2]  # [side]: see patterns.py.
    black: int  # The side that can foul, or NO_SIDE.
    first_shape: Annotated[Array, "i8", 2]  # [side]: where its half of `combination` starts.

    # The board. See board.py.
    ply: int
    usable: Annotated[Array, "i8", 4, 2 * MAX_SIDE, 2]  # [direction, line, side]: cells as bits.
    # From the low bits up, 16 for each: side 0's shape, side 1's, and then their combinations.
    shapes: Annotated[Array, "i8", CELLS]
    fours: Annotated[Array, "u4", 2, STRIDE]  # [side, row]: cells that make a four or better.
    played: Annotated[Array, "u2", 2, CELLS]  # [side]: its cells, oldest first.
    played_count: Annotated[Array, "u2", 2]
    threat_counts: Annotated[Array, "i8", _PLIES, 2]  # [ply, side]: `threats`, summed.
    keys: Annotated[Array, "i8", _PLIES, 2]  # [ply, side]: a hash of its marks.
    path: Annotated[Array, "u2", _PLIES]  # The move into ply p is at p + 1.
    journal: Annotated[Array, "i8", _PLIES * _CHANGES_PER_PLY, 3]  # Cell, old and new shapes.
    journal_size: Annotated[Array, "u4", _PLIES]

    # What the engine knows. See combinations.py and weights/.
    combination: Annotated[Array, "u2", 2 * SHAPES]  # Of each shape, and then of each of Black's.
    threats: Annotated[Array, "i8", COMBINATIONS]
    kinds: Annotated[Array, "u1", COMBINATIONS]
    urgency: Annotated[Array, "i2", len(SITUATIONS), 2, COMBINATIONS]
    pair_urgency: Annotated[Array, "i2", len(SITUATIONS), KINDS, KINDS]
    closeness: Annotated[Array, "i2", len(SITUATIONS), 2, DISTANCES, DISTANCES]
    cell_keys: Annotated[Array, "i8", CELLS]
    age_factor: int  # A key is a polynomial in this, so it tells ages apart. 1 if they don't count.
    oldest_factor: int
    logs: Annotated[Array, "f8", 64 * LOG_STEPS]  # [n]: of n / LOG_STEPS, but never below 0.
    memo: Annotated[Array, "u1", MEMO_SIZE]  # Both sides' patterns, for each line seen so far.

    # What is asked of the search.
    node_limit: int
    must_stop: int  # The address of a question for Python, which is asked now and then.
    noise: int  # The most that an estimate is blurred by.
    leaf_fours: int  # The plies of continuous fours that a leaf looks through.
    barred: Annotated[Array, "u1", CELLS]  # Root moves to leave out.
    root_is_partial: int  # True if any is barred, so that the root's score isn't the position's.
    root_is_open: int  # True to try even the root moves that ignore a threat.
    repeated: Annotated[Array, "i8", MAX_REPEATED, 3]  # Draws: the side to move, and both keys.
    repeated_count: int

    # The table, which threads may share. See table.py.
    table: int  # Its address.
    slot_mask: int
    salts: Annotated[Array, "i8", 2]  # [side]: mixed into keys, to set other searches' apart.
    generation: int  # Counts searches.
    oldest_generation: int  # Entries from searches before this one are ignored.

    # The search.
    nodes: int
    moves: Annotated[Array, "i4", _PLIES, CELLS]  # [ply]: see moves.py.
    cursor: Annotated[Array, "i8", _PLIES, 5]  # [ply]: how far `next_move` has got.
    tried: Annotated[Array, "u2", _PLIES, CELLS]
    rows: Annotated[Array, "i8", STRIDE]  # Scratch: a set of cells, as bits of each row.
    estimates: Annotated[Array, "i4", _PLIES]
    killers: Annotated[Array, "u2", _PLIES]
    replies: Annotated[Array, "u2", 2, CELLS]  # [side, the opponent's move]: what last refuted it.
    history: Annotated[Array, "i4", 2, CELLS]
    variation: Annotated[Array, "u2", _PLIES, _PLIES]  # [ply]: the best line, up to a NO_CELL.
    root_score: int  # The score of variation[0].
