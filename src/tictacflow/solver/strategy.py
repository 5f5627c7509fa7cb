"""What a strategy needs to know at each step: the moves to answer, and a good reply to each."""

from functools import cache

from tictacflow.core import Cell, Mark, Position
from tictacflow.core.geometry import as_bits, lines_as_bits, members, numbers
from tictacflow.solver.blocking.blocker import Blocker, can_block
from tictacflow.solver.blocking.defence import Defence
from tictacflow.solver.dfpn.prover import Prover
from tictacflow.solver.exhaustive import move_scores
from tictacflow.solver.methods import scorer_for, simplified
from tictacflow.solver.solution import Pairs, TooBigError
from tictacflow.support.deadline import Deadline

_MOST_MOVES_TRIED, _WORK_FOR_QUICK_WIN = 8, 500_000
_WORK_BEFORE_BLOCKING = 1_500_000
_MOST_WORK = 500_000_000  # A longer search has far more steps than a proof may have.


class ScoringPlayer:
    """Plays by exact scores, under any rules."""

    def __init__(self, start: Position, mark: Mark, deadline: Deadline) -> None:
        self._mark = mark
        # Where marks vanish, simpler rules may hold at the start and no longer on a full board.
        self._plain = (lambda position: position) if start.rules.style else simplified
        self._score = cache(scorer_for(self._plain(start), deadline))

    def challenges(self, position: Position) -> list[Cell]:
        """Return the opponent's moves that don't let us win at once."""
        return [move for move in position.legal_moves if not self._wins_now(position.play(move))]

    def replies(self, position: Position) -> list[Cell]:
        """Return the moves that keep the result. A winner's are the quickest, so none repeats."""
        scores = move_scores(self._plain(position), self._score)
        best = max(scores.values())
        return [move for move, score in scores.items() if score == best]

    def pairs(self, position: Position) -> Pairs | None:
        """Return pairs that stop all of the opponent's lines, if any are found."""
        return None

    def _wins_now(self, position: Position) -> bool:
        endings = (position.play(move).outcome for move in position.legal_moves)
        return any(ending and ending.winner is self._mark for ending in endings)


class ProvingPlayer:
    """Plays by the proof search, where a spare mark is harmless. Sets of cells are bits."""

    def __init__(self, start: Position, mark: Mark, must_win: bool, deadline: Deadline) -> None:
        self._rules, self._mark, self._must_win = start.rules, mark, must_win
        self._deadline = deadline
        self._prover = Prover(start.rules)

    def challenges(self, position: Position) -> list[Cell]:
        """Return the opponent's moves that don't let us win at once, nor do less than another."""
        ours = self._live_lines(position, self._mark)
        wins = [line for line in ours if line.bit_count() == 1]
        if len(wins) > 1:
            return []
        if wins:
            return [self._rules.cells[wins[0].bit_length() - 1]]
        # For each cell, the cells that are on all of its lines.
        empty = numbers(self._rules, position.legal_moves)
        shared = dict.fromkeys(empty, -1)
        for line in (*ours, *self._live_lines(position, self._mark.other)):
            for cell in members(line):
                shared[cell] &= line

        def is_outdone(cell: int, rival: int) -> bool:
            is_equal = shared[rival] >> cell & 1
            return bool(shared[cell] >> rival & 1) and (rival < cell or not is_equal)

        return [
            self._rules.cells[cell]
            for cell in empty
            if not any(is_outdone(cell, rival) for rival in empty if rival != cell)
        ]

    def replies(self, position: Position) -> list[Cell]:
        """Return a move that keeps the result. A quick win makes a short proof."""
        ask = self._prover.can_win
        for moves in range(1, _MOST_MOVES_TRIED if self._must_win else 1):
            quick = ask(position, self._mark, self._deadline, moves, _WORK_FOR_QUICK_WIN)
            if quick is None:
                break
            if quick.wins and quick.move:
                return [quick.move]
        attacker = self._mark if self._must_win else self._mark.other
        answer = ask(position, attacker, self._deadline, work=_MOST_WORK)
        if answer is None:
            raise TooBigError("a proof would be far too large to write down")
        return [answer.move or position.legal_moves[0]]

    def pairs(self, position: Position) -> Pairs | None:
        """Return pairs that stop all of the opponent's lines, if any are found."""
        return None if self._must_win else self._prover.pairing(position, position.turn)

    def _live_lines(self, position: Position, mark: Mark) -> list[int]:
        """Return what each line needs, leaving out those that need all that another does."""
        own, blocked = (as_bits(self._rules, position.marks(it)) for it in (mark, mark.other))
        live = {line & ~own for line in lines_as_bits(self._rules) if not line & blocked}
        short = [line for line in live if line.bit_count() < self._rules.k]
        return [line for line in live if not any(it & line == it != line for it in short)]


Player = ScoringPlayer | ProvingPlayer


def player_for(start: Position, mark: Mark, must_win: bool, deadline: Deadline) -> Player:
    """Return what keeps a win, or else a draw, for `mark` from a position on."""
    if start.rules.style or start.rules.variant:
        return ScoringPlayer(start, mark, deadline)
    return ProvingPlayer(start, mark, must_win, deadline)


def blocking_defence(start: Position, mark: Mark, deadline: Deadline) -> Defence | None:
    """Return how `mark` draws by blocking alone, if that works and no draw is in plain sight."""
    rules, attacker = start.rules, mark.other
    if not can_block(rules):
        return None
    if Prover(rules).can_win(start, attacker, deadline, work=_WORK_BEFORE_BLOCKING):
        return None
    return Blocker(rules).whole_defence(start, attacker, deadline)
