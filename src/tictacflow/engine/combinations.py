"""Numbers the combinations: a cell's four patterns, with their directions forgotten."""

from tictacflow.engine.patterns import (
    DEAD,
    FIVE,
    FOUL,
    FOUR,
    KINDS,
    OPEN_FOUR,
    OPEN_THREE,
    OPEN_TWO,
    PATTERN_BITS,
    PATTERN_MASK,
    SHAPES,
    SUSPECT_FOUR,
    SUSPECT_THREES,
    THREE,
    TWO,
    threats,
)
from tictacflow.engine.state import State
from tictacflow.kernels import int64, kernel


@kernel
def number_combinations(s: State) -> None:
    """Fill in `combination`, `threats` and `kinds`, in `combinations_with_replacement`'s order."""
    number = 0
    for worst in range(DEAD, FIVE + 1):
        for third in range(worst, FIVE + 1):
            for second in range(third, FIVE + 1):
                for best in range(second, FIVE + 1):
                    number += 1
                    s.combination[_shape(worst, third, second, best)] = number
                    s.threats[number] = threats(second, best)
                    s.kinds[number] = _kind(second, best)
    s.threats[SUSPECT_FOUR] = threats(int64(DEAD), int64(FOUR))
    s.kinds[SUSPECT_THREES] = s.kinds[SUSPECT_FOUR] = KINDS - 1
    for shape in range(SHAPES):
        worst, third, second, best = _sorted(shape)
        s.combination[shape] = s.combination[_shape(worst, third, second, best)]
        if worst >= DEAD:
            s.combination[SHAPES + shape] = _for_black(s, worst, third, second, best)


@kernel
def _for_black(s: State, worst: int, third: int, second: int, best: int) -> int:
    """Return the combination of one of Black's shapes in renju, where it may be a foul.

    What may be a foul counts as no double threat, so no proof rests on it. If it holds a four it
    still counts as one, since a white stone could yet make it legal.
    """
    if best == FOUL and FIVE in (worst, third, second):
        return int64(s.combination[_shape(int64(DEAD), int64(DEAD), int64(DEAD), int64(FIVE))])
    if best != FIVE and (best == FOUL or second >= FOUR or third >= OPEN_THREE):
        return SUSPECT_FOUR if best >= FOUR else SUSPECT_THREES
    if second >= OPEN_THREE and best < FOUR:
        return SUSPECT_THREES
    return int64(s.combination[_shape(worst, third, second, best)])


@kernel
def _kind(second: int, best: int) -> int:
    """Number the pairs of grades. What wins by itself is all of one kind."""
    if best >= OPEN_FOUR:
        return KINDS - 2
    return _grade(best) * (_grade(best) + 1) // 2 + _grade(second)


@kernel
def _grade(pattern: int) -> int:
    twos = (pattern >= TWO) + (pattern >= OPEN_TWO)
    return twos + (pattern >= THREE) + (pattern >= OPEN_THREE) + (pattern >= FOUR)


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
