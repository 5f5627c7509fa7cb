"""Whether a side can win within so many moves: the one question behind a puzzle."""

from tictacflow.core import Mark, Position, Rules
from tictacflow.solver.dfpn.prover import Prover
from tictacflow.solver.methods import needs_proof, scorer_for
from tictacflow.solver.score import WIN
from tictacflow.support.deadline import Deadline

_PROOF_BYTES = 1 << 21


class ShortWins:
    """Answers for one game, in one thread. Work is counted in steps of some 20 ns."""

    def __init__(self, rules: Rules, deadline: Deadline) -> None:
        self._deadline = deadline
        with deadline.paused():
            self._prover = Prover(rules, _PROOF_BYTES, _PROOF_BYTES) if needs_proof(rules) else None

    @property
    def work(self) -> int:
        """The work done so far. Looking a position up takes none."""
        return self._prover.work if self._prover else 0

    def wins(self, position: Position, attacker: Mark, moves: int, work: float) -> bool | None:
        """Tell whether `attacker` wins within so many moves, or None if that takes more `work`."""
        if self._prover:
            answer = self._prover.can_win(position, attacker, self._deadline, moves, work)
            return answer.wins if answer else None
        score = scorer_for(position, self._deadline, cores=1)(position)
        return (score if position.turn is attacker else -score) >= WIN - 2 * moves
