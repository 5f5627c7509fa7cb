"""The shortcuts that decide a position at a glance, or leave few moves worth trying.

They rest on one fact: where nothing vanishes, an extra mark never hurts its owner. So a move that
advances and blocks every line that another does is at least as good.
"""

from tictacflow.kernels import inlined, kernel
from tictacflow.solver.dfpn.lines import (
    ATTACKER,
    CERTAIN,
    DEFENDER,
    NOBODY,
    PASS,
    PLACES,
    RAY_SHIFT,
    Node,
    Search,
    first_cell,
    need,
    same_ray,
    weight_of,
)
from tictacflow.solver.symmetry import MAX_SYMMETRIES

_COST_WHEN_FORCED = 0.001  # So low that the search always looks past a forced move.
# For guessing costs: the attacker's lines count for more, and the guesses are kept within bounds.
_ATTACK_FACTOR, _LEAST_STRENGTH = 3, 0.01
_LEAST_PRESSURE, _MOST_PRESSURE, _PRESSURE_POWER = 0.5, 3.0, 6


@kernel
def answer_threats(search: Search, node: Node) -> int:
    """Deal with lines that need one cell. Return the winner, or list the move that is forced."""
    mover: int = node.turn
    other = 1 - mover
    node.move_count, node.best = 0, PASS
    for index in range(node.line_count[mover]):
        line = node.lines[mover, index]
        if need(line) == 1:
            node.best = first_cell(search, line, line)
            return mover
    for index in range(node.line_count[other]):
        line = node.lines[other, index]
        if need(line) == 1:
            block = first_cell(search, line, line)
            if node.move_count and block != node.best:
                return other
            node.move_count, node.moves[0], node.best = 1, block, block
            node.move_cost[0, ATTACKER] = node.move_cost[0, DEFENDER] = _COST_WHEN_FORCED
    return NOBODY


@kernel
def survey(search: Search, node: Node) -> None:
    """Note for each cell the weight of its lines, the threats it would make, and its company."""
    for cell in range(search.cells):
        search.weight[ATTACKER, cell] = search.weight[DEFENDER, cell] = 0
        search.threats[ATTACKER, cell] = search.threats[DEFENDER, cell] = 0
        search.in_all[cell], search.in_any[cell] = -1, 0
    for player in range(2):
        potential = 0
        for index in range(node.line_count[player]):
            line = node.lines[player, index]
            potential += weight_of(line)
            places = line & PLACES
            while places:
                cell = first_cell(search, line, places)
                places &= places - 1
                search.weight[player, cell] += weight_of(line)
                search.threats[player, cell] += need(line) == 2
                search.in_all[cell] &= line
                search.in_any[cell] |= line
        search.potential[player] = potential
    search.work += search.cells


@inlined
def find_fork(search: Search, player: int) -> int:
    """Return a cell where a player would make two threats at once, or `PASS`."""
    for cell in range(search.cells):
        if search.threats[player, cell] > 1:
            return cell
    return PASS


@kernel
def list_moves(search: Search, node: Node) -> None:
    """List the moves that neither lose to a fork nor do less than another move does."""
    forks = _count_parries(search, node)
    for cell in range(search.cells):
        if not search.in_any[cell]:
            continue
        if search.parries[cell] < forks and not search.threats[node.turn, cell]:
            continue
        if _is_dominated(search, cell) or _has_lesser_image(search, node, cell):
            continue
        node.moves[node.move_count] = cell
        node.move_count += 1
    if not node.move_count:  # All is lost, but a loser should still be seen to resist.
        node.best = find_fork(search, 1 - node.turn)
    _guess_costs(search, node)


@inlined
def _count_parries(search: Search, node: Node) -> int:
    """Return how many forks the opponent has ready, and count those that each cell spoils."""
    other, forks = 1 - node.turn, 0
    for cell in range(search.cells):
        search.parries[cell] = search.threats[other, cell] > 1
        forks += search.parries[cell]
    for index in range(node.line_count[other] if forks else 0):
        line = node.lines[other, index]
        if need(line) == 2:
            one, two = first_cell(search, line, line), first_cell(search, line, line & (line - 1))
            # Taking a prong spoils a fork only if it has no third.
            search.parries[one] += search.threats[other, two] == 2
            search.parries[two] += search.threats[other, one] == 2
    return forks


@inlined
def _is_dominated(search: Search, cell: int) -> bool:
    """Return whether another cell lies on all of this one's lines. Of equals, the first stays."""
    shared = search.in_all[cell]
    if not same_ray(shared, search.in_any[cell]):
        return False
    own_place = search.place_of[cell, shared >> RAY_SHIFT]
    places = shared & PLACES & ~own_place
    while places:
        rival = first_cell(search, shared, places)
        places &= places - 1
        equal = same_ray(search.in_all[rival], search.in_any[rival]) and (
            search.in_all[rival] & own_place != 0
        )
        if rival < cell or not equal:
            return True
    return False


@inlined
def _has_lesser_image(search: Search, node: Node, cell: int) -> bool:
    for symmetry in range(1, MAX_SYMMETRIES if node.symmetries > 1 else 1):
        if (node.symmetries >> symmetry) & 1 and search.image[symmetry, cell] < cell:
            return True
    return False


@inlined
def _guess_costs(search: Search, node: Node) -> None:
    """Steer the search, by formulas tuned on node counts. No proof depends on them."""
    mover, strongest = node.turn, 1
    for index in range(node.move_count):
        strength = _strength(search, node.moves[index])
        if strength > strongest:
            strongest = strength
    for index in range(node.move_count):
        cell = node.moves[index]
        # A strong move is likely to succeed, and hard to refute.
        promise = max(_strength(search, cell) / strongest, _LEAST_STRENGTH) ** 2
        node.move_cost[index, mover] = 1 / (promise * promise)
        node.move_cost[index, 1 - mover] = promise / 2
        # The more weight the attacker has after it, the harder the defence.
        gain = search.weight[ATTACKER, cell] * (1 if mover == ATTACKER else -1)
        weight = (search.potential[ATTACKER] + gain) / CERTAIN
        pressure = min(max(weight, _LEAST_PRESSURE), _MOST_PRESSURE)
        node.move_cost[index, ATTACKER] /= pressure
        node.move_cost[index, DEFENDER] *= pressure**_PRESSURE_POWER


@inlined
def _strength(search: Search, cell: int) -> int:
    strength: int = _ATTACK_FACTOR * search.weight[ATTACKER, cell] + search.weight[DEFENDER, cell]
    return strength
