"""What a mark on an empty cell would make: on one line (a pattern), and on all four (a shape).

The names are gomoku's, but count back from a full line, so they hold for any k: a "four" lacks one
mark, a "three" two. A pattern is open if one more mark makes the next open pattern, and an open
four has two ways to finish.
"""

from itertools import combinations_with_replacement
from math import comb

from tictacflow._compiled import count_bits, kernel

# The numbers fit in four bits, and those from FOUR up are the ones with both high bits set.
(
    DEAD,
    ONE,
    OPEN_ONE,
    TWO,
    OPEN_TWO,
    WIDE_TWO,
    WIDEST_TWO,
    THREE,
    OPEN_THREE,
    WIDE_THREE,
    FOUR,
    OPEN_FOUR,
    FIVE,
) = PATTERNS = range(2, 15)

# A shape is four patterns, four bits each, or 0 on a taken cell. A combination is the same with
# the directions forgotten, and combination 0 is a taken cell's.
SHAPES = 1 << 16
COMBINATIONS = 1 + comb(len(PATTERNS) + 3, 4)

# Each threat is counted in its own ten bits of one integer.
FIVES, DOUBLE_FOURS, FOUR_THREES, DOUBLE_THREES, FOURS, LIVE_FOURS = (
    1023 << shift for shift in range(0, 60, 10)
)

MEMO_MAX_K = 6
MEMO_SIZE = 1 << 2 * (2 * MEMO_MAX_K - 1)


@kernel
def classify(usable: int, empty: int, k: int) -> int:
    """Return the pattern that a mark makes in the middle of 2k - 1 cells, given as bits.

    `usable` cells are empty or hold the same player's marks.
    """
    empty &= ~(1 << (k - 1))
    fewest = k  # The fewest marks that any window of k usable cells lacks.
    openness = 0  # How many of those windows lack all but one of the same cells as the one before.
    previous = 0
    for start in range(k):
        window = ((1 << k) - 1) << start
        if usable & window != window:
            continue
        gaps = empty & window
        lacking = count_bits(gaps)
        if lacking < fewest:
            fewest, openness, previous = lacking, 0, gaps
        elif lacking == fewest:
            openness += count_bits(gaps ^ previous) == 2
            previous = gaps
    if fewest == k:
        return DEAD
    if fewest == 0:
        return FIVE
    if fewest == 1:
        return FOUR + min(openness, 1)
    if fewest == 2:
        return THREE + min(openness, 2)
    if fewest == 3:
        return TWO + min(openness, 3)
    return ONE + min(openness, 1) if fewest == 4 else ONE + (fewest < k - 1)


def combinations() -> list[tuple[int, ...]]:
    """Return the patterns, weakest first, of each combination from 1 on."""
    return list(combinations_with_replacement(PATTERNS, 4))


def threats(patterns: tuple[int, ...]) -> int:
    """Return what a cell with these patterns, weakest first, adds to the counts of threats."""
    second, best = patterns[-2:]
    holds = {
        FIVES: best == FIVE,
        DOUBLE_FOURS: best >= OPEN_FOUR or second >= FOUR,
        FOUR_THREES: best >= FOUR and second >= OPEN_THREE,
        DOUBLE_THREES: second >= OPEN_THREE,
        FOURS: best >= FOUR,
        # A four that leaves something behind to make another with.
        LIVE_FOURS: best >= OPEN_FOUR or (best >= FOUR and second >= THREE),
    }
    return sum(field & -field for field, is_held in holds.items() if is_held)
