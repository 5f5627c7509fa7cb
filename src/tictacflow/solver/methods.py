"""Chooses how a position is solved."""

from dataclasses import replace
from functools import lru_cache
from itertools import count
from math import inf
from typing import NamedTuple

from tictacflow.core import Cell, Mark, Position, Rules
from tictacflow.solver.blocking.blocker import Blocker, can_block
from tictacflow.solver.book import solution_by_book
from tictacflow.solver.dfpn.prover import Prover
from tictacflow.solver.dfpn.values import prove, prove_moves
from tictacflow.solver.exhaustive import Scorer, minimax, move_scores
from tictacflow.solver.retrograde import size, store
from tictacflow.solver.solution import UNKNOWN, Solution, TooBigError, finished, from_score
from tictacflow.support.deadline import Deadline, OutOfTimeError, Step

TINY = 9  # Plain Python solves a board of this many cells sooner than machine code loads.

_MOST_EMPTY_IN_VARIANT = 13
_MOST_UNEVEN_POSITIONS, _MOST_UNEVEN_CELLS = 2_000_000, 64
_SECONDS_FOR_LINE, _PLIES_OF_ENDLESS_DRAW = 2, 12


def solve_moves(position: Position, seconds: float | None = None) -> dict[Cell, Solution]:
    """Return the exact result of each legal move for the player who makes it, the move counted.

    `seconds` is for all of them together, and any that it doesn't suffice for are "unknown".
    """
    return Solver(Deadline.after(seconds)).solve_moves(position)


class Solver:
    """Solves positions of one game under one clock, and keeps what it proves between them."""

    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self._prover: Prover | None = None
        self._blocker: Blocker | None = None

    def solve(self, position: Position) -> Solution:
        """Return the result for the player to move."""
        if position.outcome:
            return finished(position)
        position = simplified(position)
        if needs_proof(position.rules):
            prover = self._prover_for(position.rules)
            return prove(position, prover, self.deadline, self._blocker)
        try:
            return best_of(position, scorer_for(position, self.deadline))
        except OutOfTimeError:
            return UNKNOWN

    def solve_moves(self, position: Position) -> dict[Cell, Solution]:
        """Return the result of each legal move."""
        if position.outcome:
            return {}
        by_book = solution_by_book(position)
        if by_book and not by_book.best:
            return {move: replace(by_book, best=move) for move in position.legal_moves}
        position = simplified(position)
        if needs_proof(position.rules):
            prover = self._prover_for(position.rules)
            proven = prove_moves(position, prover, self.deadline, self._blocker)
            return proven | {by_book.best: by_book} if by_book and by_book.best else proven
        try:
            return each_of(position, scorer_for(position, self.deadline))
        except OutOfTimeError:
            return dict.fromkeys(position.legal_moves, UNKNOWN)

    def best_line(self, position: Position, solution: Solution) -> list[Cell]:
        """Return best play from a solved position, as far as it can be found in a moment."""
        self.deadline = self.deadline.within(_SECONDS_FOR_LINE)
        endless = solution.value == "draw" and simplified(position).rules.style is not None
        line: list[Cell] = []
        while solution.best and not (endless and len(line) == _PLIES_OF_ENDLESS_DRAW):
            line.append(solution.best)
            position = position.play(solution.best)
            solution = self.solve(position) if self.deadline.left else UNKNOWN
        return line

    def _prover_for(self, rules: Rules) -> Prover:
        if self._prover is None:
            with self.deadline.paused():
                self._prover = Prover(rules)
            self._blocker = Blocker(rules) if can_block(rules) else None
        return self._prover


def best_of(position: Position, scorer: Scorer) -> Solution:
    """Return the solution of a position from the scores of its moves."""
    scores = move_scores(position, scorer)
    best = max(scores, key=scores.__getitem__)
    return from_score(scores[best], best)


def each_of(position: Position, scorer: Scorer) -> dict[Cell, Solution]:
    """Return the solution of each move from its score."""
    return {move: from_score(score, move) for move, score in move_scores(position, scorer).items()}


def simplified(position: Position) -> Position:
    """Return it under the ordinary rules, if no mark will vanish and no line can be too long."""
    rules = position.rules
    if rules.variant == "exact" and rules.k == max(rules.width, rules.height):
        return _under_ordinary_rules(position)
    if rules.marks is None:
        return position
    mine, theirs = position.marks(position.turn), position.marks(position.turn.other)
    empty = len(rules.cells) - len(mine) - len(theirs)
    if empty and max(len(mine) + (empty + 1) // 2, len(theirs) + empty // 2) <= rules.marks:
        return _under_ordinary_rules(position)
    return position


def _under_ordinary_rules(position: Position) -> Position:
    rules = replace(position.rules, style=None, marks=None, variant=None)
    return rules.position(position.marks(Mark.X), position.marks(Mark.O), position.turn)


def needs_proof(rules: Rules) -> bool:
    """Tell whether a game is solved by the proof search, which needs spare marks to be harmless."""
    return rules.style is None and rules.variant is None and len(rules.cells) > TINY


def needs_table(rules: Rules) -> bool:
    """Return whether marks really vanish in a game, so that it is solved by a table."""
    return rules.marks is not None and len(rules.cells) > 2 * rules.marks


class Reach(NamedTuple):
    """What it takes to know the value of every position of a game. Often that is infinite."""

    seconds: float
    positions: float
    is_searched: bool  # Whether single positions are then proven by a search.


def reach(rules: Rules) -> Reach:
    """Return how far the solver gets in a game."""
    if needs_table(rules):
        seconds = 0 if len(rules.cells) <= TINY else size.seconds_needed(rules)
        return Reach(seconds, size.positions(rules), False)
    return Reach(0 if len(rules.cells) <= TINY else inf, inf, needs_proof(rules))


def scorer_for(start: Position, deadline: Deadline, cores: int | None = None) -> Scorer:
    """Return what scores a position and those after it, by a table or by playing them out."""
    rules = start.rules
    if rules.variant and len(start.legal_moves) > _MOST_EMPTY_IN_VARIANT:
        raise TooBigError(
            f"{rules.name} is solved by playing out every move, so only with up to "
            f"{_MOST_EMPTY_IN_VARIANT} empty cells, not {len(start.legal_moves)}, "
            "unless there is a forced win"
        )
    if rules.marks is None:
        if len(rules.cells) <= TINY:
            return _tiny_scorer(rules)
        return minimax(lambda _: deadline.check(Step("Playing out every move")))
    table = store.get(rules, deadline, cores) if needs_table(rules) else None
    tried = count()

    # A table lacks only positions that were set up with uneven numbers of marks. Those are played
    # out until the numbers are even.
    def known(position: Position) -> int | None:
        mine, theirs = (len(position.marks(mark)) for mark in (position.turn, position.turn.other))
        if table and theirs - mine in (0, 1):
            return table.score(position)
        if mine + theirs == len(rules.cells):
            return 0  # A mark can only be put back where it was.
        if len(rules.cells) > _MOST_UNEVEN_CELLS or next(tried) > _MOST_UNEVEN_POSITIONS:
            raise TooBigError("this position is too big to solve with uneven numbers of marks")
        deadline.check(Step("Playing out every move"))
        return None

    return minimax(known)


@lru_cache(maxsize=8)
def _tiny_scorer(rules: Rules) -> Scorer:
    return minimax()
