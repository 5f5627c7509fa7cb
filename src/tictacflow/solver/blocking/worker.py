"""One thread's share of the search for a blocking defence."""

from collections.abc import Iterator

from tictacflow.core import Mark, Position, Rules
from tictacflow.core.geometry import lines, members, numbers
from tictacflow.kernels import Question, allocate, allocate_array
from tictacflow.solver.blocking.board import CERTAIN, LANES, MARGIN, Board, line_at
from tictacflow.solver.blocking.pairing import Pairing
from tictacflow.solver.blocking.search import (
    BOARDS,
    FIRST_PAIR,
    GOES_ON,
    MAX_DEPTH,
    NEAR_ROOT,
    Search,
    defend,
    go_down,
    list_cases,
    place,
)
from tictacflow.solver.blocking.table import Table
from tictacflow.solver.solution import TooBigError
from tictacflow.solver.symmetry import describe_symmetries, symmetries_kept


class Worker:
    """The memory that the compiled search works in, with a board for each ply."""

    def __init__(self, rules: Rules, table: Table) -> None:
        self.search = allocate(Search)
        describe_symmetries(rules, self.search.image, self.search.fixed_by)
        self._path = allocate_array(Board, BOARDS)
        self._memory = self.search, self._path, allocate(Pairing), table
        # A direction that has no room for a line keeps a step of 1, so that no shift is too long.
        self._steps = list(dict.fromkeys(line.step for line in lines(rules)))
        for board in self._path:
            board.k, board.steps[:] = rules.k, [*self._steps, 1, 1, 1, 1][: len(board.steps)]

    def defend(self, position: Position, attacker: Mark, must_stop: Question) -> bool:
        """Tell whether a defence is found."""
        self.set_up(position, attacker, must_stop)
        holds = defend(*self._memory, position.turn is not attacker)
        must_stop.reraise()
        return bool(holds)

    def set_up(self, position: Position, attacker: Mark, must_stop: Question) -> None:
        """Put a position on the first board."""
        self._must_stop, self.search.must_stop = must_stop, must_stop.address
        self.search.near_root = NEAR_ROOT
        rules, board = position.rules, self._path[0]
        for line in lines(rules):
            board.lines[line_at(self._steps.index(line.step), line.start)] = CERTAIN >> rules.k
        board.potential = len(lines(rules)) * (CERTAIN >> rules.k)
        board.free[MARGIN : MARGIN + len(rules.cells)] = [-1] * len(rules.cells)
        board.attacker = board.defender = 0
        board.symmetries = symmetries_kept(position)
        for mark in Mark:
            for cell in numbers(rules, position.marks(mark)):
                place(board, cell, mark is attacker)

    def cases(self, depth: int) -> Iterator[tuple[list[int], int, list[int] | None]]:
        """Yield the moves, the reply and any pairs of each case, for a board that holds."""
        # The same marks in another order can rank the replies otherwise, so more may be needed.
        for near_root in NEAR_ROOT, MAX_DEPTH:
            self.search.near_root = near_root
            holds = list_cases(*self._memory, depth)
            self._must_stop.reraise()
            if holds:
                break
        else:
            raise TooBigError("the defence that was found can't be found again")
        for case in self.search.cases[: self.search.case_count]:
            moves, reply, count = case[:FIRST_PAIR]
            pairs = None if count == GOES_ON else case[FIRST_PAIR : FIRST_PAIR + count]
            yield list(members(moves % 2**LANES)), reply, pairs

    def go_down(self, depth: int, move: int, reply: int) -> None:
        """Set up the board of the next depth."""
        go_down(self.search, self._path, depth, move, reply)
