"""Renju's fouls on the compiled board. `tictacflow.core.fouls` says the same in plain Python."""

from tictacflow.engine.board import (
    EMPTY,
    locate,
    pattern_from_lines,
    put,
    shape_of,
    step_of,
)
from tictacflow.engine.patterns import FIVE, FOUL, FOUR, OPEN_FOUR, OPEN_THREE, SHAPES
from tictacflow.engine.state import NO_CELL, State
from tictacflow.kernels import count_bits, inlined, int64, kernel, lowest_bit

_LEGAL, _WINS, _FOULS = range(3)


@inlined
def is_foul(s: State, cell: int) -> bool:
    """Tell whether the side to move would lose by playing an empty cell."""
    if s.ply & 1 != s.black:
        return False
    shape = shape_of(s, s.black, cell)
    is_suspect = s.combination[SHAPES + shape] != s.combination[shape]
    return bool(is_suspect) and _judge(s, cell) == _FOULS


@kernel
def _judge(s: State, cell: int) -> int:
    fours = threes = 0  # `threes` has a bit for each direction.
    for direction in range(4):
        pattern = pattern_from_lines(s, s.black, cell, direction)
        if pattern == FIVE:
            return _WINS
        fours += (pattern >= FOUR) + (pattern == FOUL)
        threes |= (OPEN_THREE <= pattern < FOUR) << direction
    if fours >= 2 or count_bits(threes) < 2:
        return _FOULS if fours >= 2 else _LEGAL

    # A three counts only if Black could really make it an open four.
    real = 0
    put(s, cell, 1 << s.black)
    while threes:
        direction = lowest_bit(threes)
        threes &= threes - 1
        for way in range(-1, 2, 2):
            end = _open_four_at_end(s, cell, direction, way)
            if end != NO_CELL and _judge(s, end) == _LEGAL:
                real += 1
                break
    put(s, cell, int64(EMPTY))
    return _FOULS if real >= 2 else _LEGAL


@inlined
def _open_four_at_end(s: State, cell: int, direction: int, way: int) -> int:
    """Return the cell past one end of Black's run through `cell`, if it makes an open four."""
    line, offset = locate(cell, direction)
    black, white = s.usable[direction, line, s.black], s.usable[direction, line, s.black ^ 1]
    place = offset + s.reach
    while (black & ~white) >> place & 1:
        place += way
        cell += way * step_of(direction)
    is_empty = (black & white) >> place & 1
    if is_empty and pattern_from_lines(s, s.black, cell, direction) == OPEN_FOUR:
        return cell
    return NO_CELL
