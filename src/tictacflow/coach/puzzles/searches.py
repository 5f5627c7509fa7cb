"""Two ways to answer the one question behind every puzzle: who can win within so many moves?

The solver weighs every move. Where that would be too slow, only wins by forcing moves are sought.
Effort is counted in steps and not in seconds, so that a seed gives the same puzzle anywhere.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cache
from math import inf

from tictacflow import engine
from tictacflow.coach.tactics import winning_cells
from tictacflow.core import Cell, Mark, Position, Rules
from tictacflow.core.geometry import as_bits, lines, lines_as_bits
from tictacflow.core.position import after_pass
from tictacflow.engine import Limits, Request
from tictacflow.solver import ShortWins, reach
from tictacflow.support.deadline import Deadline, Step

_SECONDS_WORTH_A_TABLE = 2
_MOST_MOVES_ON_BIG_BOARDS, _MOST_CELLS_FOR_ANY_PROOF = 4, 49
_WORK_PER_FORCING_MOVE = 15_000  # In the proof search's steps, which take some 20 ns each.
_PROVING = Limits(nodes=30_000, remembers=False)
_STEP = Step("Looking for a win")


class TooHardError(Exception):
    """A search has used up the work that it was allowed."""


class Search(ABC):
    """Answers questions about one game until a deadline, for one thread."""

    def __init__(self, rules: Rules, deadline: Deadline) -> None:
        self.rules = rules
        self.deadline = deadline
        self.work_left = inf

    def wins(self, position: Position, attacker: Mark, moves: int) -> bool:
        """Tell whether `attacker`, to move or not, can win within so many moves of their own."""
        self.deadline.check(_STEP)
        if position.outcome:
            return position.outcome.winner is attacker
        return moves > 0 and self._wins(position, attacker, moves)

    def winning_moves(self, position: Position, moves: int) -> Iterator[Cell]:
        """Yield each first move with which the player to move wins within so many."""
        for move in self._worth_trying(position):
            if self.wins(position.play(move), position.turn, moves - 1):
                yield move

    @abstractmethod
    def _wins(self, position: Position, attacker: Mark, moves: int) -> bool: ...

    @abstractmethod
    def _worth_trying(self, position: Position) -> list[Cell]: ...

    def _spend(self, work: float) -> None:
        self.work_left -= work
        if self.work_left < 0:
            raise TooHardError


class _FullSearch(Search):
    """Asks the solver, which weighs every move of both sides."""

    def __init__(self, rules: Rules, deadline: Deadline) -> None:
        super().__init__(rules, deadline)
        self._solver = ShortWins(rules, deadline)

    def _wins(self, position: Position, attacker: Mark, moves: int) -> bool:
        before = self._solver.work
        answer = self._solver.wins(position, attacker, moves, self.work_left)
        self._spend(self._solver.work - before)
        if answer is None:
            raise TooHardError
        return answer

    def _worth_trying(self, position: Position) -> list[Cell]:
        promising = _cells_in_lines(position, self.rules.k - 3)
        return sorted(position.legal_moves, key=lambda cell: cell not in promising)


class _ForcingSearch(Search):
    """Lets the attacker play only moves that threaten to win at once, so each reply is a block."""

    def __init__(self, rules: Rules, deadline: Deadline) -> None:
        super().__init__(rules, deadline)
        self._known: dict[tuple[Position, int], bool] = {}

    def _wins(self, position: Position, attacker: Mark, moves: int) -> bool:
        if winning_cells(position, position.turn):
            return position.turn is attacker
        if position.turn is not attacker:
            self._spend(_WORK_PER_FORCING_MOVE)
            blocks: Sequence[Cell] = winning_cells(position, attacker)
            fading = position.vanishing(position.turn)
            if fading and fading in _cells_in_lines(after_pass(position), self.rules.k - 1):
                blocks = position.legal_moves  # Any move gives up a cell that completes a line.
            return bool(blocks) and all(
                self.wins(position.play(block), attacker, moves) for block in blocks
            )
        if (position, moves) not in self._known:
            found = moves > 1 and any(self.winning_moves(position, moves))
            self._known[position, moves] = found
        return self._known[position, moves]

    def _worth_trying(self, position: Position) -> list[Cell]:
        threats = _cells_in_lines(position, self.rules.k - 2)
        return [cell for cell in position.legal_moves if cell in threats]


class _LenientSearch(Search):
    """Also takes a win with quiet moves in it, if the engine proves one."""

    def __init__(self, rules: Rules, deadline: Deadline) -> None:
        super().__init__(rules, deadline)
        self._forcing = _ForcingSearch(rules, deadline)
        self._best = cache(lambda position: engine.think(Request(position, _PROVING, deadline))[0])

    def _wins(self, position: Position, attacker: Mark, moves: int) -> bool:
        if self._forcing.wins(position, attacker, moves):
            return True
        best = self._best(position)
        is_attackers = (best.score > 0) == (position.turn is attacker)
        return bool(best.plies and is_attackers and best.plies <= 2 * moves)

    def _worth_trying(self, position: Position) -> list[Cell]:
        return [self._best(position).moves[0], *self._forcing._worth_trying(position)]


def search_for(rules: Rules, moves: int, deadline: Deadline, any_win: bool = False) -> Search:
    """Return the search that suits wins of so many moves in a game."""
    if not counts_only_forcing_moves(rules, moves):
        return _FullSearch(rules, deadline)
    return (_LenientSearch if any_win else _ForcingSearch)(rules, deadline)


def counts_only_forcing_moves(rules: Rules, moves: int) -> bool:
    """Tell whether weighing every move would take too long for a puzzle that is wanted now."""
    if reach(rules).is_searched:
        return moves > _MOST_MOVES_ON_BIG_BOARDS and len(rules.cells) > _MOST_CELLS_FOR_ANY_PROOF
    return reach(rules).seconds > _SECONDS_WORTH_A_TABLE


def _cells_in_lines(position: Position, marks: int) -> set[Cell]:
    """Return the cells of each unblocked line in which the mover has at least so many marks.

    A mark that is about to vanish blocks nothing.
    """
    rules = position.rules
    ours = as_bits(rules, position.marks(position.turn))
    other = position.turn.other
    theirs = as_bits(rules, set(position.marks(other)).difference([position.vanishing(other)]))
    return {
        rules.cells[number]
        for bits, line in zip(lines_as_bits(rules), lines(rules), strict=True)
        if not bits & theirs and (bits & ours).bit_count() >= marks
        for number in line
    }
