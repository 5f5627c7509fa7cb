"""Writes rules and positions into a state, and reads cells back out."""

import ctypes
import math
import random
from dataclasses import asdict

from tictacflow.core import Cell, Mark, Position
from tictacflow.core.cells import MAX_SIDE
from tictacflow.core.vanishing import oldest_mark
from tictacflow.engine.constants import Constants
from tictacflow.engine.patterns import EXACT_LINES, LONG_LINES, MEMO_SIZE, NO_FOULS, SHAPES
from tictacflow.engine.search import begin, initialise
from tictacflow.engine.state import (
    CELL_MASK,
    CELLS,
    LOG_STEPS,
    NO_SIDE,
    STRIDE,
    State,
)
from tictacflow.kernels import allocate
from tictacflow.support.errors import RulesError

_AGE_FACTOR = 0x1E3779B97F4A7C15
_WINNING_RULES = {  # For X, and for O.
    None: (LONG_LINES, LONG_LINES),
    "exact": (EXACT_LINES, EXACT_LINES),
    "renju": (NO_FOULS, LONG_LINES),
}

CELL_AT = {
    row * STRIDE + column: Cell.at(row, column)
    for row in range(MAX_SIDE)
    for column in range(MAX_SIDE)
}
INDEX_OF = {cell: index for index, cell in CELL_AT.items()}


def new_state() -> State:
    """Return a state that holds all that is the same for any rules."""
    s = allocate(State)
    initialise(s)
    set_constants(s, Constants())
    ctypes.memmove(s.cell_keys, random.Random(0).randbytes(8 * CELLS), 8 * CELLS)
    # Rounded, as the last digits differ between systems.
    s.logs[:] = [round(math.log(max(n / LOG_STEPS, 1)), 4) for n in range(len(s.logs))]
    return s


def set_constants(s: State, constants: Constants) -> None:
    """Make a state search by these numbers."""
    for name, value in asdict(constants).items():
        setattr(s, name, value)


def set_position(s: State, position: Position) -> list[Cell]:
    """Put an unfinished position on the board. Return its likely moves, the likeliest first."""
    _set_rules(s, position)
    for side, mark in enumerate((position.turn, position.turn.other)):
        cells = [INDEX_OF[cell] for cell in position.marks(mark)]
        s.played[side][: len(cells)] = cells
        s.played_count[side] = len(cells)
    listed = s.moves[0][: begin(s)]
    return [CELL_AT[entry & CELL_MASK] for entry in sorted(listed, reverse=True)]


def _set_rules(s: State, position: Position) -> None:
    rules = position.rules
    if rules.variant not in _WINNING_RULES:
        raise RulesError(f"the engine doesn't know which lines win in {rules}")
    winning = _WINNING_RULES[rules.variant][:: 1 if position.turn is Mark.X else -1]
    if (s.k, *s.winning_rule) != (rules.k, *winning):
        ctypes.memset(s.memo, 0, min(4 ** (2 * s.reach + 1), MEMO_SIZE))  # The part in use.
    s.width, s.height, s.k, s.keep = rules.width, rules.height, rules.k, rules.marks or 0
    s.reach = rules.k if rules.variant else rules.k - 1
    s.winning_rule[:] = winning
    s.black = winning.index(NO_FOULS) if NO_FOULS in winning else NO_SIDE
    s.first_shape[:] = [SHAPES * (side == s.black) for side in range(2)]
    s.oldest_counts, s.oldest_is_free = oldest_mark(rules)
    s.age_factor = _AGE_FACTOR if rules.style else 1
    s.oldest_factor = pow(s.age_factor, rules.marks or 0, 2**64)
