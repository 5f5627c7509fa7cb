"""Ways into the proof search's shortcuts, for tests only."""

from tictacflow.kernels import entry
from tictacflow.solver.dfpn.lines import PASS, Node, Search, play
from tictacflow.solver.dfpn.moves import answer_threats, find_fork, list_moves, survey
from tictacflow.solver.dfpn.pairing import defender_holds
from tictacflow.solver.retrograde.induction import _pack, _unpack


@entry
def winner_by_threats(search: Search, given: Node, node: Node) -> int:
    play(search, given, node, PASS)
    return answer_threats(search, node)


@entry
def fork_after_listing(search: Search, node: Node) -> int:
    survey(search, node)
    node.move_count = 0
    list_moves(search, node)
    return find_fork(search, node.turn)


@entry
def holds(search: Search, node: Node) -> int:
    return defender_holds(search, node)


@entry
def survives_packing(best: int, second: int, move: int) -> int:
    return _unpack(_pack(best, second, move)) == (best, second, move)
