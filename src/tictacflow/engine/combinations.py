"""Numbers the combinations: a cell's four patterns, with their directions forgotten."""

from tictacflow.engine.patterns import (
    DEAD,
    FIVE,
    FOUL,
    FOUR,
    OPEN_THREE,
    PATTERN_BITS,
    PATTERN_MASK,
    SHAPES,
    threats,
)
from tictacflow.engine.state import State
from tictacflow.kernels import int64, kernel


@kernel
def number_combinations(s: State) -> None:
    """Fill in `combination` and `threats`, in the order of `combinations_with_replacement`."""
    number = 0
    for worst in range(DEAD, FIVE + 1):
        for third in range(worst, FIVE + 1):
            for second in range(third, FIVE + 1):
                for best in range(second, FIVE + 1):
                    number += 1
                    s.combination[_shape(worst, third, second, best)] = number
                    s.threats[number] = threats(second, best)
    for shape in range(SHAPES):
        worst, third, second, best = _sorted(shape)
        s.combination[shape] = s.combination[_shape(worst, third, second, best)]
        if worst >= DEAD:
            s.combination[SHAPES + shape] = s.combination[_for_black(worst, third, second, best)]


@kernel
def _for_black(worst: int, third: int, second: int, best: int) -> int:
    """Return the shape that stands for one of Black's in renju, where it may be a foul.

    What may be a foul counts as no double threat, so no proof rests on it. If it holds a four it
    still counts as one, since a white stone could yet make it legal.
    """
    dead = int64(DEAD)
    if best == FOUL and FIVE in (worst, third, second):
        return _shape(dead, dead, dead, int64(FIVE))
    if best != FIVE and (best == FOUL or second >= FOUR or third >= OPEN_THREE):
        return _shape(dead, dead, dead, int64(FOUR if best >= FOUR else DEAD))
    if second >= OPEN_THREE and best < FOUR:
        return _shape(dead, dead, dead, dead)
    return _shape(worst, third, second, best)


@kernel
def _shape(worst: int, third: int, second: int, best: int) -> int:
    return ((best << PATTERN_BITS | second) << PATTERN_BITS | third) << PATTERN_BITS | worst


@kernel
def _sorted(shape: int) -> tuple[int, int, int, int]:
    """Return a shape's patterns from the weakest up, by a sorting network."""
    a, b = shape & PATTERN_MASK, shape >> PATTERN_BITS & PATTERN_MASK
    c, d = shape >> 2 * PATTERN_BITS & PATTERN_MASK, shape >> 3 * PATTERN_BITS
    a, b, c, d = min(a, b), max(a, b), min(c, d), max(c, d)
    a, c, b, d = min(a, c), max(a, c), min(b, d), max(b, d)
    return a, min(b, c), max(b, c), d
