"""The best moves in a position, and how good they are, within a time limit."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace

from tictacflow import engine, solver
from tictacflow.core.cells import Cell
from tictacflow.core.game import Game, after_move
from tictacflow.core.position import Position
from tictacflow.engine import Limits, Line, Request
from tictacflow.engine.state import SCORE_PER_LOGIT
from tictacflow.solver.history import NO_HISTORY, History
from tictacflow.solver.solution import FOR_OPPONENT, Solution, Value
from tictacflow.support.deadline import Deadline, Stop
from tictacflow.support.errors import IllegalMoveError, TicTacFlowError

MAX_LINES, MAX_THREADS = 20, 64

_SOLVER_SHARE, _MOST_SOLVER_SECONDS = 0.4, 2
_SECONDS_FOR_LINES = 0.1  # For tracing solved lines, however little time is left.
_MAX_ESTIMATE = 0.99  # Only a proof reaches 1.
_LONGEST_DRAW_SHOWN = 24
_MAX_MOVES_SHOWN = 40
_SCORES = {"win": 1.0, "draw": 0.0, "loss": -1.0}


@dataclass(frozen=True, slots=True)
class Analysis:
    """A move, and what follows it, for the player who makes it.

    `score` runs from -1 to +1, and reaches either end only when `value` is proven. `plies` is the
    length of the win or loss that was found; a quicker win may exist on a big board. From
    `analyse`, `lines` holds this move and then the next best, as many as were asked for.
    """

    move: Cell
    score: float
    variation: tuple[Cell, ...]
    value: Value = "unknown"
    plies: int | None = None
    lines: tuple[Analysis, ...] = field(default=(), repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Problem:
    """An unfinished position to think about, with its past and the time for the answer."""

    position: Position
    history: History
    deadline: Deadline

    @classmethod
    def of(cls, subject: Position | Game, seconds: float, stop: Stop | None = None) -> Problem:
        """Check what a caller gave, and start the clock."""
        check_seconds(seconds, stop)
        check_unfinished(subject)
        deadline = Deadline.after(seconds, stop)
        if isinstance(subject, Game):
            return cls(subject.position, History.of(subject), deadline)
        return cls(subject, NO_HISTORY, deadline)

    def after(self, move: Cell) -> Problem:
        """Return the opponent's problem after a move, under the same deadline."""
        return Problem(after_move(self.position, move), self.history.after(), self.deadline)

    def solve(self) -> Mapping[Cell, Solution]:
        """Return each move's proven value, or nothing if a share of the time isn't enough."""
        with self.deadline.paused():
            solver.prepare(self.position.rules)
        seconds = min(self.deadline.left * _SOLVER_SHARE, _MOST_SOLVER_SECONDS)
        stop = self.deadline.stop
        return solver.solve_moves_quickly(self.position, seconds, stop, self.history) or {}

    @property
    def request(self) -> Request:
        """The same problem, for the engine."""
        return Request(self.position, deadline=self.deadline, drawn=self.history.drawn)


def analyse(
    position: Position | Game,
    seconds: float = 1,
    *,
    lines: int = 1,
    threads: int = 1,
    stop: Stop | None = None,
    on_update: Callable[[Analysis], None] | None = None,
) -> Analysis:
    """Find the best move in about `seconds`, not counting the time to load compiled code.

    For a `Game`, its repetitions and its move limit count. Setting `stop`, a `threading.Event`,
    ends the search early, and with it `seconds` may be infinite. `on_update` is given each answer
    on the way.
    """
    for name, count, most in (("lines", lines, MAX_LINES), ("threads", threads, MAX_THREADS)):
        if not (isinstance(count, int) and 1 <= count <= most):
            raise TicTacFlowError(f"{name} must be a whole number from 1 to {most}, not {count}")
    problem = Problem.of(position, seconds, stop)
    solutions = problem.solve()
    best = best_moves(solutions)
    must_search = not best or needs_search(solutions[best[0]])
    ranked = sorted(solutions, key=lambda move: _rank(problem.position, move, solutions[move]))
    others = [move for move in ranked if not (must_search and move in best)]
    wanted = max(lines - len(best), 0) if must_search else lines
    solved = [solved_line(problem, move, solutions[move]) for move in others[:wanted]]

    def answer(found: Collection[Line]) -> Analysis:
        judged = [_judge_line(problem, line, solutions) for line in found] + solved
        return replace(judged[0], lines=tuple(judged))

    if not must_search:
        return answer(())
    request = replace(problem.request, lines=lines, among=best)
    report = None if on_update is None else lambda found: on_update(answer(found))
    return answer(engine.think(request, threads, complete=True, on_depth=report))


def search(problem: Problem, among: Collection[Cell] = ()) -> Analysis:
    """Let the engine use the rest of the time."""
    (line,) = engine.think(replace(problem.request, among=among), complete=True)
    return _judge_line(problem, line)


def analyse_moves(
    position: Position | Game, seconds: float = 1, stop: Stop | None = None
) -> dict[Cell, Analysis]:
    """Judge each move for the player who makes it. On a big board, only the plausible ones."""
    problem = Problem.of(position, seconds, stop)
    if solutions := problem.solve():
        return {move: from_solution(move, solution) for move, solution in solutions.items()}
    moves: Collection[Cell] = problem.position.legal_moves
    if len(moves) > _MAX_MOVES_SHOWN:
        with problem.deadline.paused(), engine.borrow() as searcher:
            moves = searcher.set_up(problem.request)[:_MAX_MOVES_SHOWN]
    return _compare(problem, moves)


def _compare(problem: Problem, moves: Collection[Cell]) -> dict[Cell, Analysis]:
    """Search each move in turn, ever deeper, until all are proven or the time is up."""

    def look(reply: Problem) -> Analysis:
        (line,) = engine.think(replace(reply.request, limits=Limits(depth=depth)))
        return _judge_line(reply, line)

    results: dict[Cell, Analysis] = {}
    pending = list(moves)
    for depth in range(1, Limits().depth):  # noqa: B007
        this_round: dict[Cell, Analysis] = {}
        for move in pending:
            this_round[move] = judge_move(problem, move, look)
            if not problem.deadline.left:
                # Estimates compare only at equal depth, but a proof is a proof.
                proofs = {c: it for c, it in this_round.items() if it.value != "unknown"}
                return (results or this_round) | proofs
        results |= this_round
        pending = [move for move in pending if results[move].value == "unknown"]
    return results


def best_moves(solutions: Mapping[Cell, Solution]) -> list[Cell]:
    """Return the moves that are equally best: the winner hurries, and the loser delays."""
    top = max(map(_merit, solutions.values()), default=None)
    return [move for move, solution in solutions.items() if _merit(solution) == top]


def moves_to_end(analysis: Analysis) -> int | None:
    """Return the length of a win or a loss as people count it, in the winner's own moves."""
    return None if analysis.plies is None else (analysis.plies + 1) // 2


def needs_search(solution: Solution) -> bool:
    """Tell whether the engine must choose among the best moves, for want of their lengths."""
    return solution.value != "draw" and solution.plies is None


def check_seconds(seconds: float, stop: Stop | None = None) -> None:
    """Refuse a time that no search could keep to."""
    if not seconds >= 0:
        raise TicTacFlowError(f"the time to think must be 0 seconds or more, not {seconds}")
    if seconds == math.inf and stop is None:
        raise TicTacFlowError("the time to think can be infinite only if there is a stop")


def check_unfinished(subject: Position | Game) -> None:
    """Refuse a position or a game that has no move to find."""
    if subject.outcome:
        winner = subject.outcome.winner
        raise IllegalMoveError(f"the game is over: {f'{winner} has won' if winner else 'a draw'}")


def judge_move(problem: Problem, move: Cell, look: Callable[[Problem], Analysis]) -> Analysis:
    """Judge a move by its best reply, which `look` finds unless the move ends the game."""
    if ending := _ending(problem, move):
        return ending
    reply = look(problem.after(move))
    value, plies = FOR_OPPONENT[reply.value], reply.plies and reply.plies + 1
    score = 0 - reply.score  # Plain negation would make a draw -0.0.
    return Analysis(move, score, (move, *reply.variation), value, plies)


def from_solution(move: Cell, solution: Solution) -> Analysis:
    """Return the analysis of a move that the solver has judged."""
    return Analysis(move, _SCORES[solution.value], (move,), solution.value, solution.plies)


def solved_line(problem: Problem, move: Cell, solution: Solution) -> Analysis:
    """Return the analysis of a move that the solver has judged, with the best play after it."""
    seconds = max(min(problem.deadline.left, _MOST_SOLVER_SECONDS), _SECONDS_FOR_LINES)
    problem = replace(problem, deadline=Deadline.after(seconds))
    line, seen = [move], {problem.position}
    while not _ending(problem, line[-1]) and len(line) < (solution.plies or _LONGEST_DRAW_SHOWN):
        problem = problem.after(line[-1])
        if problem.position in seen or not (replies := problem.solve()):
            break
        seen.add(problem.position)
        line.append(min(replies, key=lambda it: _rank(problem.position, it, replies[it])))
    return replace(from_solution(move, solution), variation=tuple(line))


def _ending(problem: Problem, move: Cell) -> Analysis | None:
    """Judge a move that ends the game."""
    after = after_move(problem.position, move)
    if after.outcome and after.outcome.winner:
        is_win = after.outcome.winner is problem.position.turn
        return from_solution(move, Solution("win" if is_win else "loss", 1))
    if after.outcome or problem.history.ends(after):
        return from_solution(move, Solution("draw"))
    return None


def _judge_line(
    problem: Problem, line: Line, solutions: Mapping[Cell, Solution] | None = None
) -> Analysis:
    """Return the analysis of a line that the engine has found."""
    move = line.moves[0]
    if ending := _ending(problem, move):
        return ending
    if line.plies and not problem.history.may_end(problem.position, line.plies - 1):
        value: Value = "win" if line.score > 0 else "loss"
        return Analysis(move, _SCORES[value], line.moves, value, line.plies)
    if solutions:
        return replace(from_solution(move, solutions[move]), variation=line.moves)
    moves_left = problem.history.moves_left or math.inf
    is_too_late = line.plies and line.plies > moves_left
    # The engine's score is the log-odds of winning. This is that chance, stretched to -1 and +1.
    score = 0 if is_too_late else math.tanh(line.score / (2 * SCORE_PER_LOGIT))
    return Analysis(move, round(score * _MAX_ESTIMATE, 3), line.moves)


def _merit(solution: Solution) -> tuple[float, float]:
    score = _SCORES[solution.value]
    return score, -score * (solution.plies or math.inf) if score else 0


def _rank(position: Position, move: Cell, solution: Solution) -> tuple[float, ...]:
    """Order moves from the best down, and equals from the centre out."""
    rules = position.rules
    off_centre = math.hypot(2 * move.row + 1 - rules.height, 2 * move.column + 1 - rules.width)
    return *(-part for part in _merit(solution)), off_centre
