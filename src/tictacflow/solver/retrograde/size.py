"""How big a game's table is, and what building it costs."""

import math
import sys
from decimal import Decimal
from functools import lru_cache

from tictacflow.core import Rules
from tictacflow.core.geometry import symmetries
from tictacflow.solver.free_memory import free_bytes, has_room
from tictacflow.solver.solution import TooBigError
from tictacflow.support.text import counted

# On one core. Games that are mostly drawn, or have only short wins, take less.
_SECONDS_PER_STEM, _SECONDS_PER_POSITION = 1.7e-6, 1e-8
_SECONDS_TO_LOAD_CODE, _BYTES_READ_PER_SECOND = 0.1, 1e9


def stem_length(rules: Rules) -> int:
    """Return how many marks are on a full board, not counting the one that vanishes next."""
    assert rules.marks is not None
    return 2 * rules.marks - 1


@lru_cache
def layer_sizes(rules: Rules) -> list[int]:
    """Return the number of entries for rows of no cells, of one, and so on up to the stems."""
    cells = len(rules.cells)
    pairs = _pairs_up_to_symmetry(rules)
    sizes = [1, cells, pairs]
    for length in range(2, stem_length(rules)):
        sizes.append(sizes[-1] * (cells - length))
    return sizes[: stem_length(rules) + 1]


def words_needed(rules: Rules) -> int:
    """Return the length of the table: a word for each entry."""
    return sum(layer_sizes(rules))


def bytes_needed(rules: Rules) -> int:
    """Return the memory that building takes: the table, and two flags for each block."""
    return 8 * words_needed(rules) + 2 * layer_sizes(rules)[-2]


def positions(rules: Rules) -> int:
    """Return how many positions with all marks down the table stands for, up to symmetry."""
    return layer_sizes(rules)[-1] * (len(rules.cells) - stem_length(rules))


def seconds_needed(rules: Rules) -> float:
    """Return roughly how long one core takes to build the table."""
    if positions(rules) > sys.maxsize:
        return math.inf
    return _SECONDS_PER_STEM * layer_sizes(rules)[-1] + _SECONDS_PER_POSITION * positions(rules)


def seconds_to_load(rules: Rules) -> float:
    """Return roughly how long it takes to check a saved table and load the code to read it."""
    return _SECONDS_TO_LOAD_CODE + min(bytes_needed(rules), sys.maxsize) / _BYTES_READ_PER_SECOND


def require_room(rules: Rules) -> None:
    """Refuse a table that the free memory can't hold."""
    needed = bytes_needed(rules)
    if not has_room(needed):
        free = free_bytes()
        raise TooBigError(
            f"{rules} is too big to solve: it needs {_in_units(needed)} of memory, which is "
            f"{_rounded(Decimal(needed) / free)} times the {_in_units(free)} that is free"
        )


def forecast(rules: Rules, cores: int) -> str:
    """Return a sentence that says what building the table will take."""
    seconds = seconds_needed(rules) / cores
    time = counted(round(seconds / 60), "minute") if seconds > 90 else f"{math.ceil(seconds)} s"
    return (
        f"Solving {positions(rules):,} positions: expect roughly {time} "
        f"and {_in_units(bytes_needed(rules))} of memory."
    )


def _in_units(count: int) -> str:
    amount = Decimal(count)  # A float can't hold the size of the biggest games.
    for unit in ("kB", "MB", "GB", "TB"):  # noqa: B007
        amount /= 1000
        if amount < 1000:
            break
    return f"{_rounded(amount)} {unit}"


def _rounded(number: Decimal) -> str:
    return format(number, ".1f" if number < 10 else ",.0f" if number < 10**9 else ".0e")


def _pairs_up_to_symmetry(rules: Rules) -> int:
    """Count by Burnside's lemma: the mean number of pairs that a symmetry leaves in place."""
    images = symmetries(rules)
    fixed = (sum(cell == target for cell, target in enumerate(image)) for image in images)
    return sum(math.perm(count, 2) for count in fixed) // len(images)
