"""`solve`: the solver's answer or, beyond its reach, any win that the book or the engine has."""

import math
import threading
from dataclasses import replace

from tictacflow.coach.analysis import Analysis
from tictacflow.coach.problem import Problem
from tictacflow.coach.thinking import rank_moves
from tictacflow.core import Mark, Position
from tictacflow.solver import NO_HISTORY, Solution, Solver, TooBigError, solution_by_book
from tictacflow.support.deadline import Deadline

_MOST_CELLS_SOLVED = 64  # With more empty cells than this, the solver may give up.
_ENGINE_SHARE = 0.5
# With no time limit. An empty board seldom holds a forced win, and its refusal should be prompt.
_ENGINE_SECONDS, _ENGINE_SECONDS_IF_EMPTY = 3, 0.2
_SECONDS_FOR_LENGTH = 1
_SURELY_QUICKEST = 3  # The engine's win is the quickest if it takes no more plies than this.


def solve(position: Position, seconds: float | None = None) -> Solution:
    """Return the exact result for the player to move, or "unknown" if `seconds` run out.

    Raises `TicTacFlowError` if no forced win is found in a game that can't be solved in full: one
    whose table is too big for this computer's memory, or exact or renju with many empty cells.
    """
    return SolverWithEngine(Deadline.after(seconds)).solve(position)


class SolverWithEngine(Solver):
    """A solver that also asks the engine, where it can't be sure of an answer itself."""

    def solve(self, position: Position) -> Solution:
        if by_book := solution_by_book(position):
            return by_book
        is_big = len(position.legal_moves) > _MOST_CELLS_SOLVED
        proven = self._by_engine(position) if is_big else None
        solver = Solver(self.deadline.within(_SECONDS_FOR_LENGTH)) if proven else self
        try:
            solution = Solver.solve(solver, position)
        except TooBigError:
            if proven := proven if is_big else self._by_engine(position):
                return proven
            raise
        return proven if proven and not solution.plies else solution

    def _by_engine(self, position: Position) -> Solution | None:
        left, done = self.deadline.left, threading.Event()
        usual = _ENGINE_SECONDS if any(map(position.marks, Mark)) else _ENGINE_SECONDS_IF_EMPTY
        seconds = usual if left == math.inf else left * _ENGINE_SHARE
        deadline = replace(self.deadline.within(seconds), stop=done)

        def stop_at_proof(ranked: list[Analysis]) -> None:
            if ranked[0].plies:
                done.set()

        best = rank_moves(Problem(position, NO_HISTORY, deadline), on_depth=stop_at_proof)[0]
        if not best.plies:
            return None
        return Solution(
            best.value, best.plies if best.plies <= _SURELY_QUICKEST else None, best.move
        )
