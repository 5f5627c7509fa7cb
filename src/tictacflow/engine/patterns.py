"""What a mark on an empty cell would make: on one line (a pattern), and on all four (a shape).

The names are gomoku's, but count back from a full line, so they hold for any k: a "four" lacks one
mark, a "three" two. A pattern is open if one more mark makes the next open pattern, and an open
four has two ways to finish.
"""

from math import comb

from tictacflow.kernels import count_bits, inlined, kernel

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
FOUL = 15  # For renju's Black: an overline, or two fours on this one line.
PATTERN_BITS = 4
PATTERN_MASK = (1 << PATTERN_BITS) - 1

# Which lines win: k or more, exactly k, or exactly k by a move that is no foul.
LONG_LINES, EXACT_LINES, NO_FOULS = range(3)

# A shape is four patterns, four bits each, or 0 on a taken cell. A combination is the same with
# the directions forgotten. Combination 0 is a taken cell's, and the last two are those on which
# renju's Black may foul. A kind is coarser still: roughly, the two best patterns.
SHAPE_BITS = 4 * PATTERN_BITS
SHAPES = 1 << SHAPE_BITS
SHAPE_MASK = SHAPES - 1
HIGH_BITS = 0x8888_8888  # Of each pattern in two shapes.
COMBINATIONS = 3 + comb(len(PATTERNS) + 3, 4)
SUSPECT_THREES, SUSPECT_FOUR = COMBINATIONS - 2, COMBINATIONS - 1
KINDS = 23

# Each threat is counted in its own bits of one integer.
_COUNT_BITS = 10
FIVES, DOUBLE_FOURS, FOUR_THREES, DOUBLE_THREES, FOURS, LIVE_FOURS = (
    ((1 << _COUNT_BITS) - 1) << _COUNT_BITS * place for place in range(6)
)

MEMO_MAX_REACH = 5
MEMO_SIZE = 4 ** (2 * MEMO_MAX_REACH + 1)


@kernel
def classify(usable: int, empty: int, k: int, reach: int, winning_rule: int) -> int:
    """Return the pattern that a mark makes in the middle of 2 * reach + 1 cells, given as bits.

    `usable` cells are empty or hold the same player's marks.
    """
    empty &= ~(1 << reach)
    own = usable & ~empty
    fewest = k  # The fewest marks that any window of k usable cells lacks.
    openness = 0  # How many of those windows lack all but one of the same cells as the one before.
    previous = 0
    for start in range(reach - k + 1, reach + 1):
        window = ((1 << k) - 1) << start
        if usable & window != window:
            continue
        gaps = empty & window
        lacking = count_bits(gaps)
        if winning_rule != LONG_LINES and own & (window << 1 | window >> 1) & ~window:
            if winning_rule == NO_FOULS and lacking == 0:
                return FOUL
        elif lacking < fewest:
            fewest, openness, previous = lacking, 0, gaps
        elif lacking == fewest:
            if winning_rule == NO_FOULS and lacking == 1 and gaps != previous << k:
                return FOUL  # The two ways to finish aren't the two ends of one four.
            openness += count_bits(gaps ^ previous) == 2
            previous = gaps
    return DEAD if fewest == k else _pattern(fewest, openness, k)


@inlined
def _pattern(lacking: int, openness: int, k: int) -> int:
    if lacking == 0:
        return FIVE
    if lacking == 1:
        return FOUR + min(openness, 1)
    if lacking == 2:
        return THREE + min(openness, 2)
    if lacking == 3 and k > 4:  # A lone mark is no two, or a big empty board would be full of them.
        return TWO + min(openness, 3)
    return ONE + min(openness, 1) if lacking <= 4 else ONE + (lacking < k - 1)


@kernel
def threats(second: int, best: int) -> int:
    """Return what a cell adds to the counts of threats, given its two best patterns."""
    # A live four leaves something behind to make another with.
    is_live_four = best >= OPEN_FOUR or (best >= FOUR and second >= THREE)
    return (
        _one(FIVES) * (best == FIVE)
        + _one(DOUBLE_FOURS) * (best >= OPEN_FOUR or second >= FOUR)
        + _one(FOUR_THREES) * (best >= FOUR and second >= OPEN_THREE)
        + _one(DOUBLE_THREES) * (second >= OPEN_THREE)
        + _one(FOURS) * (best >= FOUR)
        + _one(LIVE_FOURS) * is_live_four
    )


@inlined
def _one(count: int) -> int:
    return count & -count
