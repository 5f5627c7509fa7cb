"""What a game's past does to exact values: draws by repetition, and by the move limit.

Either can only delay a win or turn it into a draw, so the work starts from the plain value.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from tictacflow.core import PASS, Cell, Game, Mark, Position
from tictacflow.core.game import DEFAULT_MAX_MOVES, REPETITIONS
from tictacflow.solver.exhaustive import Scorer
from tictacflow.solver.score import WIN
from tictacflow.solver.solution import Solution


@dataclass(frozen=True, slots=True)
class History:
    """All that matters of a game besides its position.

    A position that has stood only once doesn't matter, since a quickest win repeats nothing.
    """

    drawn: frozenset[Position] = frozenset()  # Reaching any of these again draws.
    moves_left: int | None = None
    passed: bool = False  # Whether the last move was a pass, so that another would draw.

    @classmethod
    def of(cls, game: Game) -> History:
        """Return the history of a game as it stands."""
        drawn = (each for each, times in game.repetitions.items() if times == REPETITIONS - 1)
        return cls(frozenset(drawn), game.moves_left, game.moves[-1:] == (PASS,))

    def after(self, move: Cell) -> History:
        """Return it as it is one move later, leaving out any repetition that the move adds."""
        moves_left = None if self.moves_left is None else self.moves_left - 1
        return History(self.drawn, moves_left, move == PASS)

    def ends(self, after: Position) -> bool:
        """Tell whether the game is drawn by a move to this position, unless that wins."""
        return self.moves_left == 1 or after in self.drawn

    def may_end(self, position: Position, plies: int) -> bool:
        """Tell whether any play could come to either kind of draw within so many plies."""
        if self.moves_left is not None and self.moves_left <= plies:
            return True
        return any(_may_reach(position, it, n) for it in self.drawn for n in range(1, plies + 1))


NO_HISTORY = History()


def _may_reach(start: Position, end: Position, plies: int) -> bool:
    """Tell whether the marks that outlast so many plies are the oldest of another position."""
    for mark, moves in ((start.turn, (plies + 1) // 2), (start.turn.other, plies // 2)):
        lasting = start.marks(mark)[moves:]
        if end.marks(mark)[: len(lasting)] != lasting:
            return False
    return (end.turn is start.turn) == (plies % 2 == 0)


def within_limit(
    position: Position, solutions: dict[Cell, Solution], moves_left: int | None
) -> dict[Cell, Solution] | None:
    """Turn wins that come too late into draws. Give None if that rests on an unknown length."""
    if moves_left is None:
        return solutions
    limited = {}
    for move, solution in solutions.items():
        if solution.value != "draw" and (solution.plies or len(position.legal_moves)) > moves_left:
            if solution.plies is None:
                return None
            solution = Solution("draw", None, move)
        limited[move] = solution
    return limited


def avoiding_repetition(scorer: Scorer, history: History) -> Scorer:
    """Return a scorer, for the positions one move on, that counts draws by repetition."""
    scorer = cache(scorer)

    def plies_to_win(position: Position, winner: Mark) -> int:
        score = scorer(position) if position.turn is winner else -scorer(position)
        return WIN - score if score > 0 else WIN

    # A quickest win meets only positions that are nearer to it, so from this near it meets no draw.
    safe = {mark: min(plies_to_win(each, mark) for each in history.drawn) for mark in Mark}

    @cache
    def wins(position: Position, winner: Mark, plies: int) -> bool:
        if position.outcome or position in history.drawn:
            return position.outcome is not None and position.outcome.winner is winner
        needed = plies_to_win(position, winner)
        if needed > plies or needed <= safe[winner]:
            return needed <= plies
        replies = (wins(position.play(move), winner, plies - 1) for move in position.legal_moves)
        return any(replies) if position.turn is winner else all(replies)

    def score(position: Position) -> int:
        plain = scorer(position)
        winner, sign = (position.turn, 1) if plain > 0 else (position.turn.other, -1)
        longest = min(history.moves_left or DEFAULT_MAX_MOVES, DEFAULT_MAX_MOVES)
        for plies in range(WIN - abs(plain), longest, 2):
            if wins(position, winner, plies):
                return sign * (WIN - plies)
        return 0

    return score
