"""Depth-first proof-number search, in compiled code.

Each node has a cost for each player: the work that showing their success is thought to need. The
mover's is that of their cheapest move, and the other player's is the sum over all moves. The
search follows the cheapest move until another looks clearly cheaper. A cost of zero is a proof.

The path is an explicit stack, so the search can pause for Python to look at the clock.
"""

from math import inf
from typing import Annotated

from tictacflow.kernels import Array, entry, inlined, kernel
from tictacflow.solver.dfpn.lines import (
    ATTACKER,
    DEFENDER,
    NOBODY,
    PASS,
    Node,
    Search,
    list_lines,
    play,
)
from tictacflow.solver.dfpn.memory import MISSING, Memory, recall, remember
from tictacflow.solver.dfpn.moves import answer_threats, find_fork, list_moves, survey
from tictacflow.solver.dfpn.pairing import defender_holds

ROOT = 1  # The node before it holds the position as given, and its only move is a pass.
_PATIENCE = 1.5  # How much dearer than the next a move may grow before the search leaves it.


@entry
def begin(search: Search, given: Node) -> None:
    """Make ready to search the position in `search.owner`. `given` is the path's first node."""
    for player in range(2):
        list_lines(search, given, player)
        given.limit[player], given.move_cost[0, player] = inf, 1
    given.move_count, given.moves[0] = 1, PASS
    search.depth = 0


@entry
def find_pairs(search: Search, given: Node, node: Node) -> int:
    """Tell whether pairs and weights alone hold the given position. `search.pairs` says which."""
    play(search, given, node, PASS)
    survey(search, node)
    return defender_holds(search, node)


@entry
def advance(search: Search, path: Annotated[Array, Node], memory: Memory, work: int) -> int:
    """Search on for about this much work. Return who succeeds at the root, or `NOBODY` yet."""
    pause_at = search.work + work
    while search.work < pause_at:
        node = path[search.depth]
        runner_up = _choose(node)
        search.work += node.move_count
        if (
            node.cost[ATTACKER] < node.limit[ATTACKER]
            and node.cost[DEFENDER] < node.limit[DEFENDER]
        ):
            child = path[search.depth + 1]
            _set_limits(node, child, runner_up)
            play(search, node, child, node.moves[node.chosen])
            child.work_before = search.work
            winner = _open(search, child, memory)
            if winner == NOBODY:
                search.depth += 1
                continue
            child.cost[winner], child.cost[1 - winner] = 0, inf
        elif search.depth < ROOT:
            return ATTACKER if node.cost[ATTACKER] == 0 else DEFENDER
        else:
            search.depth -= 1
            child, node = node, path[search.depth]
            _store(search, memory, child.key, child.check, child)
        node.move_cost[node.chosen, ATTACKER] = child.cost[ATTACKER]
        node.move_cost[node.chosen, DEFENDER] = child.cost[DEFENDER]
        if search.depth >= ROOT:
            key, check = _move_key(node, node.chosen)
            _store(search, memory, key, check, child)
    return NOBODY


@inlined
def _open(search: Search, node: Node, memory: Memory) -> int:
    """Return who succeeds in a new node if that is plain, or else list its moves and costs."""
    search.nodes += 1
    is_root = search.depth < ROOT  # There a verdict must come with a move.
    winner = answer_threats(search, node)
    if winner != NOBODY:
        return winner
    if node.line_count[ATTACKER] == 0:
        return DEFENDER

    seen = recall(memory, node.key, node.check)
    for player in range(2):
        if seen != MISSING and memory[seen].cost[player] == 0 and not is_root:
            return player

    if node.move_count == 0:
        survey(search, node)
        node.best = find_fork(search, node.turn)
        if node.best != PASS:
            return node.turn
        if seen == MISSING and not is_root and defender_holds(search, node):
            return DEFENDER
        list_moves(search, node)

    for index in range(node.move_count if seen != MISSING else 0):
        key, check = _move_key(node, index)
        known = recall(memory, key, check)
        if known != MISSING:
            node.move_cost[index, ATTACKER] = memory[known].cost[ATTACKER]
            node.move_cost[index, DEFENDER] = memory[known].cost[DEFENDER]
    return NOBODY


@inlined
def _choose(node: Node) -> float:
    """Work out a node's costs and pick the mover's cheapest move. Return the next cheapest cost."""
    mover = node.turn
    cheapest, runner_up, total = inf, inf, 0.0
    for index in range(node.move_count):
        cost = node.move_cost[index, mover]
        total += node.move_cost[index, 1 - mover]
        if cost < cheapest:
            cheapest, runner_up = cost, cheapest
            node.chosen, node.best = index, node.moves[index]
        elif cost < runner_up:
            runner_up = cost
    node.cost[mover], node.cost[1 - mover] = cheapest, total
    return runner_up


@inlined
def _set_limits(node: Node, child: Node, runner_up: float) -> None:
    mover, other = node.turn, 1 - node.turn
    child.limit[mover] = min(node.limit[mover], runner_up * _PATIENCE)
    child.limit[other] = node.limit[other] - node.cost[other] + node.move_cost[node.chosen, other]


@inlined
def _move_key(node: Node, index: int) -> tuple[int, int]:
    """Key a move next to its node, so that a node's moves lie together in memory."""
    return node.key ^ (1 + index), node.check ^ (1 + node.moves[index])


@kernel
def _store(search: Search, memory: Memory, key: int, check: int, node: Node) -> None:
    costs = node.cost[ATTACKER], node.cost[DEFENDER]
    remember(memory, key, check, costs, search.work - node.work_before)
