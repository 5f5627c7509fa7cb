"""The layout of all that a search reads and writes.

It is one NumPy record, so compiled functions pass a single pointer and count no references.
A cell is `row * STRIDE + column`. Side 0 moves at the root, and side 1 is its opponent.
"""

from typing import Annotated, Any, Protocol, get_type_hints

import numpy as np
from numpy.typing import NDArray

from tictacflow._grid import MAX_SIDE
from tictacflow.engine.patterns import COMBINATIONS, MEMO_SIZE, SHAPES

STRIDE = 32
CELLS = MAX_SIDE * STRIDE
NO_CELL = STRIDE - 1  # In the margin beside the first row, so it is never on a board.
MAX_PLY = 120
TABLE_SIZE = 1 << 20
UNITS = 32  # In the hidden layer.

# Scores are for the side to move. A win in n plies from the root scores WIN - n.
WIN = 30_000
PROVEN = WIN - 1000
INFINITY = WIN + 1
MAX_ESTIMATE = 6000
SCORE_PER_LOGIT = 200  # An estimate is the log-odds of winning, times this.

# Situations that moves are ranked for, and how far apart two cells can be told to be.
CALM, PRESSED, DEFENDING = SITUATIONS = range(3)
DISTANCES = 6

_PLIES = MAX_PLY + 8
_CHANGES_PER_PLY = 3 * 4 * 2 * MAX_SIDE  # Up to three cells change, each on four lines.

Array = NDArray[Any]


class State(Protocol):
    """The record's fields. A plain `int` takes 64 bits."""

    # The evaluation, first so that its rows lie on cache lines. See evaluation.py.
    worth: Annotated[Array, "i2", (COMBINATIONS, 2 * UNITS)]
    tension: Annotated[Array, "i2", (32, 2 * UNITS)]
    layer: Annotated[Array, "i2", (_PLIES, 2, 2 * UNITS)]  # [ply, side]: `worth`, summed.

    # The rules.
    width: int
    height: int
    k: int
    keep: int  # Marks that a player keeps, or 0 where none vanish.
    oldest_counts: int  # True in flow, where the oldest mark can still be part of a line.
    oldest_is_free: int  # True in reuse, where its cell may be played again.

    # The board. See board.py.
    ply: int
    usable: Annotated[Array, "i8", (4, 2 * MAX_SIDE, 2)]  # [direction, line, side]: cells as bits.
    shapes: Annotated[Array, "u4", CELLS]  # Side 0's shape in the low half, side 1's in the high.
    fours: Annotated[Array, "u4", (2, STRIDE)]  # [side, row]: cells that make a four or better.
    played: Annotated[Array, "u2", (2, CELLS)]  # [side]: its cells, oldest first.
    played_count: Annotated[Array, "u2", 2]
    threat_counts: Annotated[Array, "i8", (_PLIES, 2)]  # [ply, side]: `threats`, summed.
    keys: Annotated[Array, "i8", (_PLIES, 2)]  # [ply, side]: a hash of its marks.
    path: Annotated[Array, "u2", _PLIES]  # The move into ply p is at p + 1.
    journal: Annotated[Array, "u4", (_PLIES * _CHANGES_PER_PLY, 3)]  # Cell, old and new shapes.
    journal_size: Annotated[Array, "u4", _PLIES]

    # What the engine knows. See weights.py.
    combination: Annotated[Array, "u2", SHAPES]
    threats: Annotated[Array, "i8", COMBINATIONS]
    urgency: Annotated[Array, "i2", (len(SITUATIONS), 2, COMBINATIONS)]
    closeness: Annotated[Array, "i2", (len(SITUATIONS), 2, DISTANCES, DISTANCES)]
    cell_keys: Annotated[Array, "i8", CELLS]
    age_factor: int  # A key is a polynomial in this, so it tells ages apart. 1 if they don't count.
    oldest_factor: int
    memo: Annotated[Array, "u1", MEMO_SIZE]  # Both sides' patterns, for each line seen so far.

    # The search.
    nodes: int
    node_limit: int  # Another thread stops the search by setting this to 0.
    noise: int  # The most that an estimate is blurred by.
    leaf_fours: int  # The plies of continuous fours that a leaf looks through.
    salt: int  # Mixed into each key, to set this search's entries apart from others'.
    generation: int  # Counts searches.
    oldest_generation: int  # Entries from searches before this one are ignored.
    barred: Annotated[Array, "u1", CELLS]  # Root moves to leave out.
    moves: Annotated[Array, "i4", (_PLIES, CELLS)]  # [ply]: priority << 10 | cell.
    cursor: Annotated[Array, "i8", (_PLIES, 5)]  # [ply]: how far `next_move` has got.
    tried: Annotated[Array, "u2", (_PLIES, CELLS)]
    rows: Annotated[Array, "i8", STRIDE]  # Scratch: a set of cells, as bits of each row.
    estimates: Annotated[Array, "i4", _PLIES]
    killers: Annotated[Array, "u2", _PLIES]
    history: Annotated[Array, "i4", (2, CELLS)]
    variation: Annotated[Array, "u2", (_PLIES, _PLIES)]  # [ply]: the best line, up to a NO_CELL.
    root_score: int  # The score of variation[0].
    table: Annotated[Array, "i8", (TABLE_SIZE, 2)]  # See table.py.


class Holder(Protocol):
    """An array of one state: the form in which Python hands it to compiled code."""

    def __getitem__(self, index: int, /) -> State: ...


LAYOUT = np.dtype(
    [
        (name, *getattr(hint, "__metadata__", ["i8"]))
        for name, hint in get_type_hints(State, include_extras=True).items()
    ],
    align=True,
)


def new_holder() -> Array:
    """Return an array of one blank state, which starts on a cache line."""
    memory = np.zeros(LAYOUT.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + LAYOUT.itemsize].view(LAYOUT)


class Fields:
    """Lets Python read and write a holder's state by attribute, as compiled code does."""

    def __init__(self, holder: Array) -> None:
        vars(self)["_columns"] = {name: holder[name] for name in LAYOUT.names or ()}

    def __getattr__(self, name: str) -> Any:
        return self._columns[name][0]

    def __setattr__(self, name: str, value: int) -> None:
        self._columns[name][0] = value
