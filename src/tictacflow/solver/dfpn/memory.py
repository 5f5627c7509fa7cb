"""The transposition table: what the search has learnt, under keys of 128 bits."""

from typing import Annotated

from tictacflow.kernels import Array, inlined, record

MISSING = -1


@record
class Entry:
    """The costs of a position or of a move, and the work that finding them took."""

    key: int
    check: int
    work: int
    cost: Annotated[Array, "f4", 2]


Memory = Annotated[Array, Entry]  # Its length is a power of two.


@inlined
def recall(memory: Memory, key: int, check: int) -> int:
    """Return the index of the entry with this key, or `MISSING`."""
    first = _home(memory, key)
    for index in range(first, first + 2):
        if memory[index].key == key and memory[index].check == check:
            return index
    return MISSING


@inlined
def remember(memory: Memory, key: int, check: int, costs: tuple[float, float], work: int) -> None:
    """Store two costs, if need be in place of the neighbour that took less work to find."""
    index = recall(memory, key, check)
    if index != MISSING:
        work += memory[index].work
    else:
        index = _home(memory, key)
        index += _worth(memory, index + 1) < _worth(memory, index)
    stored = memory[index]
    stored.key, stored.check, stored.work = key, check, work
    stored.cost[0], stored.cost[1] = costs


@inlined
def _home(memory: Memory, key: int) -> int:
    return (key << 1) & (len(memory) - 1)


@inlined
def _worth(memory: Memory, index: int) -> int:
    # The table grows by repeating itself, which leaves copies where nothing looks for them.
    at_home = _home(memory, memory[index].key) == index & ~1
    return int(memory[index].work) if at_home else 0
