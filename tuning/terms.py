"""Lets rare combinations borrow from common ones, while they are being fitted.

A row of weights is a sum of *terms*. One is its own, and the rest are shared, such as "the two best
patterns are an open three and a two". Each matrix in `TERMS` says which terms each row has.
"""

from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations_with_replacement, product

import numpy as np
from scipy import sparse

from tictacflow.engine.evaluation import QUIET
from tictacflow.engine.patterns import FIVE, FOUL, KINDS, PATTERN_BITS, PATTERNS
from tictacflow.engine.state import SITUATIONS

# By their numbers, with the best pattern first. A taken cell has none, and two may be fouls.
COMBINATIONS = [
    (),
    *(each[::-1] for each in combinations_with_replacement(PATTERNS, 4)),
    *((FOUL, has_four) for has_four in range(2)),
]
# The grade of each kind's best pattern.
GRADES = [*(best for best in range(6) for _ in range(best + 1)), 6, 7]
_ALL_PATTERNS = range(1 << PATTERN_BITS)
_PAIRS = list(product(range(KINDS), repeat=2))

Term = tuple[Hashable, float]  # Its name, and its share: smaller shares are learnt more slowly.


def _is_loud(patterns: tuple[int, ...]) -> bool:
    """No position is estimated in which a line can be finished."""
    return bool(patterns) and patterns[0] > QUIET and patterns[0] != FIVE


def _of_cell(patterns: tuple[int, ...]) -> Iterator[Term]:
    if patterns and patterns[0] != FIVE:
        yield from ((("any", pattern), 0.3) for pattern in patterns if pattern != QUIET)
        for count, share in enumerate((1, 1, 0.7, 0.5)[: len(patterns)], start=1):
            if patterns[count - 1] != QUIET:
                yield patterns[:count], share


def _of_line(patterns: tuple[int, ...], along: int) -> Iterator[Term]:
    if patterns[:1] == (FOUL,):
        yield from ((("along", along), 0.5), ((FOUL, along), 1), ((patterns, along), 0.5))
    elif along in patterns and _is_loud(patterns):
        others = list(patterns)
        others.remove(along)
        best, second, _ = others
        yield from ((("along", along), 0.5), (("across", best), 0.5), ((along, best), 1))
        yield from ((("across", best, second), 0.5), ((along, best, second), 0.5))


def _of_pair(ours: int, theirs: int) -> Iterator[Term]:
    yield ("grades", GRADES[ours], GRADES[theirs]), 0.7
    yield ("our kind", ours, GRADES[theirs]), 0.4
    yield ("their kind", GRADES[ours], theirs), 0.4


def _of_either(ours: int, theirs: int) -> Iterator[Term]:
    yield from ((("our grade", GRADES[ours]), 1), (("their grade", GRADES[theirs]), 1))
    yield from ((("ours", ours), 0.6), (("theirs", theirs), 0.6))
    yield ("grades", GRADES[ours], GRADES[theirs]), 0.5


def _matrix(rows: Iterable[Iterable[Term]]) -> sparse.csr_array:
    numbers: dict[Hashable, int] = {}
    starts, columns, shares = [0], [], []
    for terms in rows:
        for name, share in terms:
            columns.append(numbers.setdefault(name, len(numbers)))
            shares.append(share)
        starts.append(len(columns))
    return sparse.csr_array((np.array(shares, np.float32), columns, starts))


def _by_situation(terms: sparse.csr_array) -> sparse.csr_array:
    situations = _matrix([("all", 1), (each, 0.7)] for each in SITUATIONS)
    return sparse.kron(situations, terms, format="csr")


_BY_ROLE = _matrix([(role & 1, 1), *[(role, 0.5)] * (role > 1)] for role in range(4))
TERMS = {
    "square_weights": _matrix(_of_cell(it) if _is_loud(it) else () for it in COMBINATIONS),
    "pair_weights": _matrix(_of_pair(*pair) if all(pair) else () for pair in _PAIRS),
    "line_weights": _matrix(_of_line(it, along) for it in COMBINATIONS for along in _ALL_PATTERNS),
    "tension_weights": _BY_ROLE,
    "first_weights": _BY_ROLE,
    "urgency": _by_situation(sparse.block_diag([_matrix(map(_of_cell, COMBINATIONS))] * 2)),
    "pair_urgency": _by_situation(_matrix([*_of_pair(*pair), (pair, 0.4)] for pair in _PAIRS)),
    "square_context": _matrix(_of_either(*pair) for pair in _PAIRS),
    "line_context": _matrix(
        [(("ours", ours), 1), (("theirs", theirs), 1), ((ours, theirs), 0.5)]
        for ours, theirs in product(_ALL_PATTERNS, repeat=2)
    ),
}
