"""What each move of a game cost: a mistake is a move that changed the result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tictacflow.coach.analysis import Analysis, merit
from tictacflow.coach.problem import Problem, check_seconds
from tictacflow.coach.thinking import judge_move, rank_moves, traced
from tictacflow.core import PASS, Cell, Game, Mark, Position
from tictacflow.solver import History
from tictacflow.support.deadline import Deadline, Stop

Kind = Literal["missed win", "losing move", "unclear"]

_DECISIVE = 0.6  # An estimate counts as a result from this score on,
_REAL_FALL = 0.7  # and as changed only if it fell by more than two searches differ by chance.
_LINE_FOR_ESTIMATES, _CELLS_FOR_ESTIMATES = 5, 100


@dataclass(frozen=True, slots=True)
class Verdict:
    """A move, judged. `before` and `after` are the mover's prospects with best play.

    A mistake's `kind` is "losing move" if the game is lost after it, and otherwise "missed win".
    A move that looks bad, in a game where estimates can't be trusted, is "good" but "unclear".
    """

    move: Cell
    verdict: Literal["good", "mistake"]
    proven: bool
    better: Cell | None
    before: Analysis
    after: Analysis
    mark: Mark
    kind: Kind | None = None

    @property
    def score(self) -> float:
        """The mover's prospects after the move, from -1 to +1."""
        return self.after.score

    @property
    def punishment(self) -> tuple[Cell, ...]:
        """The best play after a mistake, starting with the opponent's reply."""
        return self.after.variation[1:] if self.better else ()


def review_game(
    game: Game,
    seconds: float = 1,
    on_each: Callable[[], object] = lambda: None,
    stop: Stop | None = None,
) -> list[Verdict]:
    """Judge every move, taking up to `seconds` for each, or next to none once `stop` is set.

    This goes backwards, so that what is plain late in a game is known when judging what led to it.
    """
    check_seconds(seconds)
    replay, turns = Game(game.rules, max_moves=game.max_moves, start=game.start), []
    for move in game.moves:
        turns.append((replay.position, History.of(replay), move))
        replay.play(move)
    verdicts: list[Verdict] = []

    def look(after: Problem) -> Analysis:
        if verdicts:
            return verdicts[-1].before
        return rank_moves(replace(after, deadline=after.deadline.share(0.5)))[0]

    for position, history, move in reversed(turns):
        problem = Problem(position, history, Deadline.after(seconds, stop))
        if not verdicts and game.moves[-2:] == (PASS, PASS):
            played = Analysis(PASS, 0, (PASS,), "draw")
        else:
            played = judge_move(problem, move, look)
        verdicts.append(_judge(problem, played))
        on_each()
    return verdicts[::-1]


def prospect(analysis: Analysis) -> int:
    """Return 1 for a win, proven or likely, -1 for a loss, and 0 for anything between."""
    return (analysis.score >= _DECISIVE) - (analysis.score <= -_DECISIVE)


def deciding_ply(verdicts: Sequence[Verdict]) -> int | None:
    """Return the index of the mistake that decided a game: the last, since none undid it."""
    mistakes = [ply for ply, verdict in enumerate(verdicts) if verdict.better]
    return mistakes[-1] if mistakes else None


def _judge(problem: Problem, played: Analysis) -> Verdict:
    """Judge a move against the best of the others."""
    position = problem.position
    if played.value == "win" or position.legal_moves == (played.move,):
        return _verdict(position, played, played, is_exact=played.value != "unknown")
    rival, *others = rank_moves(problem, without=played.move)
    best = rival if played.move == PASS else max(played, rival, key=merit)
    # The engine proves a draw only of one move, which leaves the others' values open.
    is_exact = bool(others) or rival.value in ("win", "loss") or len(position.legal_moves) <= 2
    is_exact = is_exact and rival.value != "unknown"
    if not is_exact and best.value != "unknown":
        best = replace(best, value="unknown")
    if best.score > played.score:
        best, played = (
            traced(problem, best),
            traced(problem, replace(played, variation=(played.move,)) if others else played),
        )
    return _verdict(position, best, played, is_exact)


def _verdict(position: Position, best: Analysis, played: Analysis, is_exact: bool) -> Verdict:
    proven = is_exact and played.value != "unknown"
    good = Verdict(played.move, "good", proven, None, best, played, position.turn)
    if prospect(played) >= prospect(best) or best.score - played.score < _REAL_FALL:
        return good
    if not proven and not _has_sound_estimates(position):
        return replace(good, kind="unclear")
    kind: Kind = "losing move" if prospect(played) < 0 else "missed win"
    return replace(good, verdict="mistake", better=best.move, kind=kind)


def _has_sound_estimates(position: Position) -> bool:
    """Tell whether a game is like those that the engine learnt from."""
    rules = position.rules
    is_gomoku = rules.style is None and rules.k == _LINE_FOR_ESTIMATES
    return is_gomoku and len(rules.cells) >= _CELLS_FOR_ESTIMATES
