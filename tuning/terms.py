"""Lets rare combinations borrow from common ones, while they are being fitted.

A row of weights is a sum of *terms*. One is its own, and the rest are shared, such as "the two best
patterns are an open three and a two". Each matrix here says which terms each row has.
"""

from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations_with_replacement, product

import numpy as np
from scipy import sparse

from tictacflow.engine.evaluation import QUIET
from tictacflow.engine.patterns import PATTERN_BITS, PATTERNS

# By their numbers, with the best pattern first. A taken cell has none.
COMBINATIONS = [(), *(each[::-1] for each in combinations_with_replacement(PATTERNS, 4))]

Term = tuple[Hashable, float]  # Its name, and its share: smaller shares are learnt more slowly.


def _of_cell(patterns: tuple[int, ...]) -> Iterator[Term]:
    if patterns and patterns[0] > QUIET:
        yield from ((("any", pattern), 0.3) for pattern in patterns if pattern != QUIET)
        for count, share in enumerate((1, 1, 0.7, 0.5), start=1):
            if patterns[count - 1] != QUIET:
                yield patterns[:count], share


def _of_line(patterns: tuple[int, ...], along: int) -> Iterator[Term]:
    if along in patterns and patterns[0] > QUIET:
        others = list(patterns)
        others.remove(along)
        best, second, _ = others
        yield from ((("along", along), 0.5), (("across", best), 0.5), ((along, best), 1))
        yield from ((("across", best, second), 0.5), ((along, best, second), 0.5))


def _of_best_two(patterns: tuple[int, ...]) -> Iterator[Term]:
    if patterns:
        yield from ((patterns[:1], 1), (patterns[:2], 0.6))


def _matrix(rows: Iterable[Iterable[Term]]) -> sparse.csr_array:
    numbers: dict[Hashable, int] = {}
    starts, columns, shares = [0], [], []
    for terms in rows:
        for name, share in terms:
            columns.append(numbers.setdefault(name, len(numbers)))
            shares.append(share)
        starts.append(len(columns))
    return sparse.csr_array((np.array(shares, np.float32), columns, starts))


CELL_TERMS = _matrix(map(_of_cell, COMBINATIONS))
LINE_TERMS = _matrix(
    _of_line(it, along) for it in COMBINATIONS for along in range(1 << PATTERN_BITS)
)
BEST_TWO_TERMS = _matrix(map(_of_best_two, COMBINATIONS))
BOTH_SIDES_TERMS = _matrix(
    [(("ours", ours), 1), (("theirs", theirs), 1), ((ours, theirs), 0.5)]
    for ours, theirs in product(range(1 << PATTERN_BITS), repeat=2)
)
