"""The estimate of a position that nothing proves: a network with one hidden layer.

Its inputs are how many empty cells have each combination, for either side. So a move changes the
hidden layer by a few rows of weights, and those are added as the search goes.
"""

from tictacflow.engine.board import (
    NEW_SHAPES,
    OLD_SHAPES,
    combination_at,
    combination_of,
    key_of,
    threats_of,
)
from tictacflow.engine.patterns import (
    DOUBLE_FOURS,
    DOUBLE_THREES,
    FOUR_THREES,
    FOURS,
    LIVE_FOURS,
)
from tictacflow.engine.state import (
    CELLS,
    MAX_ESTIMATE,
    MIXER,
    ROW_OF_WEIGHTS,
    UNITS,
    State,
)
from tictacflow.kernels import add_difference, inlined, int64, kernel

# Hundreds of cells are summed, so each needs finer steps than a score. The sum must fit 16 bits.
WEIGHT_PER_SCORE = 4


@kernel
def start_layer(s: State) -> None:
    """Work out the hidden layer at the root."""
    for side in range(2):
        add_difference(s.layer[0, side], s.worth[0], s.worth[0], s.worth[0], ROW_OF_WEIGHTS)
        for cell in range(CELLS):
            row = s.worth[combination_at(s, side, cell)]
            add_difference(s.layer[0, side], s.layer[0, side], row, s.worth[0], ROW_OF_WEIGHTS)


@kernel
def update_layer(s: State) -> None:
    """Carry the hidden layer over the last move, from the board's journal of it."""
    ply = s.ply
    before = ply - 1
    for side in range(2):
        add_difference(
            s.layer[ply, side], s.layer[before, side], s.worth[0], s.worth[0], ROW_OF_WEIGHTS
        )
    for note in range(s.journal_size[before], s.journal_size[ply]):
        for side in range(2):
            old = s.worth[combination_of(s, side, s.journal[note, OLD_SHAPES])]
            new = s.worth[combination_of(s, side, s.journal[note, NEW_SHAPES])]
            add_difference(s.layer[ply, side], s.layer[ply, side], new, old, ROW_OF_WEIGHTS)


@kernel
def estimate(s: State) -> int:
    """Return the score for the side to move. The hidden layer must be up to date."""
    ply = s.ply
    side = ply & 1
    ours, theirs = tension_of(threats_of(s, side)), tension_of(threats_of(s, side ^ 1))
    total = 0
    for unit in range(UNITS):
        # A row of weights has a half for the side to move, and a half for the side that waits.
        value = s.layer[ply, side, unit] + s.layer[ply, side ^ 1, UNITS + unit]
        value += s.tension[ours, unit] + s.tension[theirs, UNITS + unit]
        total += value if unit == 0 else max(value, 0) * sign_of(unit)
    blur = (key_of(s) * MIXER >> 48) * s.noise >> 15  # The top 16 bits, as a fraction of `noise`.
    return int64(max(-MAX_ESTIMATE, min(total // WEIGHT_PER_SCORE + blur, MAX_ESTIMATE)))


@inlined
def sign_of(unit: int) -> int:
    """Return a unit's output weight. Unit 0 is linear; the rest are cut off below zero."""
    return 1 - 2 * (unit & 1)


@inlined
def tension_of(threats: int) -> int:
    """Return a bit for each kind of threat that a side could make."""
    return (
        (threats & DOUBLE_FOURS != 0)
        | (threats & FOUR_THREES != 0) << 1
        | (threats & DOUBLE_THREES != 0) << 2
        | (threats & FOURS != 0) << 3
        | (threats & LIVE_FOURS != 0) << 4
    )
