"""From the search's yes and no to values, lengths and best moves."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from math import inf

from tictacflow.core import Cell, Position
from tictacflow.core.geometry import symmetries
from tictacflow.solver.blocking.blocker import Blocker
from tictacflow.solver.dfpn.prover import Prover
from tictacflow.solver.solution import UNKNOWN, Solution, before, finished
from tictacflow.support.deadline import Deadline, OutOfTimeError

_FIRST_WORK = 200_000
# Once a value has proved this hard, a defence by blocking is sought too, and gets most of the time.
_WORK_BEFORE_BLOCKING, _TRIALS_PER_WORK = 1_500_000, 0.05
_ALWAYS_EXACT = 16  # With no more empty cells than this, a length is sought whatever it costs.
_WORK_FOR_LENGTH = 5_000_000
# With more empty cells than this and no time limit, the search gives up sooner than run for ever.
_MOST_CELLS_WITHOUT_LIMIT = 64
_WORK_WITHOUT_LIMIT = 300_000_000


class _Known:
    """What is known so far about one position."""

    def __init__(self, position: Position, prover: Prover, deadline: Deadline) -> None:
        self.solution = finished(position) if position.outcome else UNKNOWN
        self._position, self._prover, self._deadline = position, prover, deadline
        self._may_win = [position.turn, position.turn.other]
        self._holding_move: Cell | None = None
        self._spare_work = inf if len(position.legal_moves) <= _ALWAYS_EXACT else _WORK_FOR_LENGTH

    @property
    def lacks_length(self) -> bool:
        decided = self.solution.value in ("win", "loss")
        return decided and self.solution.plies is None and self._spare_work > 0

    def seek_value(self, work: float, blocker: Blocker | None) -> None:
        """Spend this much work on each player who may still have a forced win."""
        for attacker in tuple(self._may_win):
            answer = self._prover.can_win(self._position, attacker, self._deadline, work=work)
            if answer is None and blocker and work > _WORK_BEFORE_BLOCKING:
                trials = work * _TRIALS_PER_WORK
                answer = blocker.defence(self._position, attacker, self._deadline, trials)
            if answer is None:
                continue
            moving = attacker is self._position.turn
            move = answer.move or self._position.legal_moves[0]
            if answer.wins:
                self.solution = Solution("win" if moving else "loss", None, move)
                return
            self._may_win.remove(attacker)
            if not moving:
                self._holding_move = move
        if not self._may_win:
            self.solution = Solution("draw", None, self._holding_move)

    def seek_length(self, moves: int) -> None:
        """Find whether the winner needs just this many moves, given that fewer won't do."""
        winning = self.solution.value == "win"
        winner = self._position.turn if winning else self._position.turn.other
        work_before = self._prover.work
        answer = self._prover.can_win(
            self._position, winner, self._deadline, moves, self._spare_work
        )
        self._spare_work -= self._prover.work - work_before
        if answer is None:
            self._spare_work = 0
        elif answer.wins and winning:
            self.solution = Solution("win", 2 * moves - 1, answer.move)
        elif answer.wins:
            self.solution = replace(self.solution, plies=2 * moves)
        elif answer.move and not winning:  # This move holds out longest of those seen so far.
            self.solution = replace(self.solution, best=answer.move)


def prove(
    position: Position, prover: Prover, deadline: Deadline, blocker: Blocker | None = None
) -> Solution:
    """Return as much as can be proven about a position."""
    known = _Known(position, prover, deadline)
    with suppress(OutOfTimeError):
        _seek_values([known], prover, _work_allowed(position, deadline), blocker)
        _seek_lengths([known])
    return known.solution


def can_prove(position: Position, prover: Prover, deadline: Deadline) -> bool:
    """Return whether the time suffices for a position's value, never mind its length."""
    known = _Known(position, prover, deadline)
    with suppress(OutOfTimeError):
        _seek_values([known], prover, inf)
    return known.solution is not UNKNOWN


def prove_moves(
    position: Position, prover: Prover, deadline: Deadline, blocker: Blocker | None = None
) -> dict[Cell, Solution]:
    """Return as much as can be proven about each move."""
    twins = _first_twins(position)
    positions = {
        move: _Known(position.play(move), prover, deadline) for move in twins if twins[move] == move
    }
    with suppress(OutOfTimeError):
        _seek_values(positions.values(), prover, _work_allowed(position, deadline), blocker)
        _seek_lengths(positions.values())
    return {move: before(positions[twin].solution, move) for move, twin in twins.items()}


def _seek_values(
    positions: Collection[_Known], prover: Prover, allowed: float, blocker: Blocker | None = None
) -> None:
    """Take ever longer turns among the positions, so that no hard one keeps an easy one waiting."""
    work, last_work = _FIRST_WORK, prover.work + allowed
    while prover.work < last_work and (
        pending := [known for known in positions if known.solution is UNKNOWN]
    ):
        for known in pending:
            known.seek_value(work, blocker)
        work *= 2


def _seek_lengths(positions: Collection[_Known]) -> None:
    """Find the shortest lengths first, so that if time runs out the quickest win is known."""
    moves = 1
    while pending := [known for known in positions if known.lacks_length]:
        for known in pending:
            known.seek_length(moves)
        moves += 1


def _work_allowed(position: Position, deadline: Deadline) -> float:
    endless = deadline.left == inf and len(position.legal_moves) > _MOST_CELLS_WITHOUT_LIMIT
    return _WORK_WITHOUT_LIMIT if endless else inf


def _first_twins(position: Position) -> dict[Cell, Cell]:
    """Map each move to the first that is the same but for a symmetry of the position."""
    cells = position.rules.cells
    board = [position[cell] for cell in cells]
    images = [image for image in symmetries(position.rules) if [board[to] for to in image] == board]
    return {
        cell: cells[min(image[number] for image in images)]
        for number, cell in enumerate(cells)
        if board[number] is None
    }
