"""Shows without a search that the attacker can't complete any line, whatever they try.

Erdős and Selfridge: if the weights of the attacker's lines come to less than `CERTAIN` with the
defender to move, the defender stops them all by always taking the heaviest cell.

Pairing: the defender can resolve to answer either of two cells with the other. That stops every
line through both, at the price of treating both as the attacker's in all other lines.

The two combine: pairs are set aside until the weight that remains is low enough.
"""

from math import inf

from tictacflow.kernels import inlined, kernel
from tictacflow.solver.dfpn.lines import (
    ATTACKER,
    CERTAIN,
    NEED_SHIFT,
    PLACES,
    RAY_SHIFT,
    Node,
    Search,
    first_cell,
    same_ray,
    weight_of,
)

_HOPELESS_WEIGHT = 2 * CERTAIN


@kernel
def defender_holds(search: Search, node: Node) -> bool:
    """Return True only if the defender is sure to stop every line of a surveyed node."""
    count, potential = node.line_count[ATTACKER], search.potential[ATTACKER]
    if potential > _HOPELESS_WEIGHT:
        return False
    search.pair_count = 0
    for index in range(count):
        search.unpaired[index] = node.lines[ATTACKER, index]
    for cell in range(search.cells):
        search.unpaired_weight[cell] = search.weight[ATTACKER, cell]

    while potential >= CERTAIN or potential + _head_start(search, node) >= CERTAIN:
        one, two, apartness = _best_pair(search, count)
        if apartness > 1:  # Pairing them would add more weight than it takes away.
            return False
        search.pairs[search.pair_count, 0], search.pairs[search.pair_count, 1] = one, two
        search.pair_count += 1
        count, potential = _set_aside(search, count, one, two)
        search.work += 2 * count
    return True


@inlined
def _head_start(search: Search, node: Node) -> int:
    """Return the most weight that the attacker can add before the defender's turn."""
    heaviest = 0
    for cell in range(search.cells if node.turn == ATTACKER else 0):
        if search.unpaired_weight[cell] > heaviest:
            heaviest = search.unpaired_weight[cell]
    return heaviest


@inlined
def _best_pair(search: Search, count: int) -> tuple[int, int, float]:
    """Return the two cells whose lines apart weigh least against their lines together."""
    best_one, best_two, least = 0, 0, inf
    for index in range(count):
        line = search.unpaired[index]
        places = line & PLACES
        while places & (places - 1):
            rest = places & (places - 1)
            pair = places ^ (rest & (rest - 1))
            one, two = first_cell(search, line, places), first_cell(search, line, rest)
            places = rest
            together, later = weight_of(line), index + 1
            while later < count and same_ray(line, search.unpaired[later]):
                if search.unpaired[later] & pair == pair:
                    together += weight_of(search.unpaired[later])
                later += 1
            apart = search.unpaired_weight[one] + search.unpaired_weight[two] - 2 * together
            if apart < least * together:
                best_one, best_two, least = one, two, apart / together
                if apart == 0:
                    return best_one, best_two, least
    return best_one, best_two, least


@inlined
def _set_aside(search: Search, count: int, one: int, two: int) -> tuple[int, int]:
    """Pair two cells. Return the number of lines that remain, and their weight."""
    kept, potential = 0, 0
    for index in range(count):
        line = search.unpaired[index]
        ray = line >> RAY_SHIFT
        taken = line & (search.place_of[one, ray] | search.place_of[two, ray])
        if taken:
            _add_weight(search, line, -weight_of(line))
            if taken & (taken - 1):
                continue
            line -= taken + (1 << NEED_SHIFT)
            _add_weight(search, line, weight_of(line))
        search.unpaired[kept] = line
        kept += 1
        potential += weight_of(line)
    return kept, potential


@inlined
def _add_weight(search: Search, line: int, weight: int) -> None:
    places = line & PLACES
    while places:
        search.unpaired_weight[first_cell(search, line, places)] += weight
        places &= places - 1
