"""The best move in a position, and how good it is, within a time limit."""

import math
import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial

from tictacflow import engine, solver
from tictacflow._errors import IllegalMoveError, TicTacFlowError
from tictacflow._grid import Cell
from tictacflow.engine import Line, Searcher, Sight
from tictacflow.engine.state import SCORE_PER_LOGIT
from tictacflow.position import Position
from tictacflow.solver.solution import Solution, Value

_SOLVER_SHARE = 0.4
_MAX_ESTIMATE = 0.99
_MAX_VARIATION = 24
_MAX_MOVES_SHOWN = 40
_SCORES = {"win": 1.0, "draw": 0.0, "loss": -1.0}
_OPPOSITES: dict[Value, Value] = {"win": "loss", "loss": "win"}


@dataclass(frozen=True, slots=True)
class Analysis:
    """A move, and what follows it, for the player who makes it.

    `score` runs from -1 to +1, and reaches either end only when `value` is proven. `plies` is the
    length of the win or loss that was found; a quicker win may exist on a big board.
    """

    move: Cell
    score: float
    variation: tuple[Cell, ...]
    value: Value = "unknown"
    plies: int | None = None


class Clock:
    """The time for one answer. It starts once the solver is ready."""

    def __init__(self, position: Position, seconds: float) -> None:
        check_seconds(seconds)
        check_unfinished(position)
        solver.prepare(position.rules)
        self.deadline = time.perf_counter() + seconds

    @property
    def left(self) -> float:
        """The seconds that remain."""
        return max(self.deadline - time.perf_counter(), 0.0)

    def solve(self, position: Position) -> Mapping[Cell, Solution]:
        """Return each move's proven value, or nothing if a share of the time isn't enough."""
        return solver.solve_moves_quickly(position, self.left * _SOLVER_SHARE) or {}


def analyse(position: Position, seconds: float = 1) -> Analysis:
    """Find the best move in about `seconds`, not counting the time to load compiled code."""
    clock = Clock(position, seconds)
    solutions = clock.solve(position)
    best = best_moves(solutions)
    if best and not needs_search(solutions[best[0]]):
        move = min(best, key=lambda cell: _off_centre(position, cell))
        return replace(
            from_solution(move, solutions[move]), variation=_best_line(position, move, clock)
        )
    found = search(position, clock, best)
    if best and found.value == "unknown":
        return replace(from_solution(found.move, solutions[found.move]), variation=found.variation)
    return found


def search(position: Position, clock: Clock, among: Collection[Cell] = ()) -> Analysis:
    """Let the engine use the rest of the time."""
    line = engine.think(lambda mind: mind.search(position, Sight(), among=among), clock.deadline)
    return _from_line(line)


def analyse_moves(position: Position, seconds: float = 1) -> dict[Cell, Analysis]:
    """Judge each move for the player who makes it. On a big board, only the plausible ones."""
    clock = Clock(position, seconds)
    if solutions := clock.solve(position):
        return {move: from_solution(move, solution) for move, solution in solutions.items()}

    def work(mind: Searcher) -> dict[Cell, Analysis]:
        likely = mind.set_up(position)[:_MAX_MOVES_SHOWN]
        few = len(position.legal_moves) <= _MAX_MOVES_SHOWN
        return _compare(mind, position, position.legal_moves if few else tuple(likely))

    return engine.think(work, clock.deadline)


def _compare(mind: Searcher, position: Position, moves: tuple[Cell, ...]) -> dict[Cell, Analysis]:
    """Search each move in turn, ever deeper, until all are proven or the searcher is stopped."""
    results: dict[Cell, Analysis] = {}
    pending = list(moves)
    for depth in range(1, Sight().depth):
        this_round: dict[Cell, Analysis] = {}
        look = partial(_look, mind, Sight(depth=depth))
        for move in pending:
            this_round[move] = judge_move(position, move, look)
            if mind.stopped:
                # Estimates compare only at equal depth, but a proof is a proof.
                proofs = {c: it for c, it in this_round.items() if it.value != "unknown"}
                return (results or this_round) | proofs
        results |= this_round
        pending = [move for move in pending if results[move].value == "unknown"]
    return results


def _look(mind: Searcher, sight: Sight, position: Position) -> Analysis:
    return _from_line(mind.search(position, sight))


def best_moves(solutions: Mapping[Cell, Solution]) -> list[Cell]:
    """Return the moves that are equally best: the winner hurries, and the loser delays."""

    def merit(solution: Solution) -> tuple[float, float]:
        score = _SCORES[solution.value]
        return score, -score * (solution.plies or math.inf) if score else 0

    top = max(map(merit, solutions.values()), default=None)
    return [move for move, solution in solutions.items() if merit(solution) == top]


def needs_search(solution: Solution) -> bool:
    """Tell whether the engine must choose among the best moves, for want of their lengths."""
    return solution.value != "draw" and solution.plies is None


def check_seconds(seconds: float) -> None:
    """Refuse a time that no search could keep to."""
    if not 0 <= seconds < math.inf:
        raise TicTacFlowError(f"the time to think must be 0 seconds or more, not {seconds}")


def check_unfinished(position: Position) -> None:
    """Refuse a position that has no move to find."""
    if position.outcome:
        winner = position.outcome.winner
        raise IllegalMoveError(f"the game is over: {f'{winner} has won' if winner else 'a draw'}")


def judge_move(position: Position, move: Cell, look: Callable[[Position], Analysis]) -> Analysis:
    """Judge a move by its best reply, which `look` finds unless the move ends the game."""
    after = position.play(move)
    if after.outcome:
        return from_solution(move, Solution("win", 1) if after.outcome.winner else Solution("draw"))
    reply = look(after)
    value, plies = _OPPOSITES.get(reply.value, reply.value), reply.plies and reply.plies + 1
    return Analysis(move, 0 - reply.score, (move, *reply.variation), value, plies)


def from_solution(move: Cell, solution: Solution) -> Analysis:
    """Return the analysis of a move that the solver has judged."""
    return Analysis(move, _SCORES[solution.value], (move,), solution.value, solution.plies)


def _from_line(line: Line) -> Analysis:
    """Return the analysis of a line that the engine has found."""
    if line.plies:
        value: Value = "win" if line.score > 0 else "loss"
        return Analysis(line.moves[0], _SCORES[value], line.moves, value, line.plies)
    score = math.tanh(line.score / (2 * SCORE_PER_LOGIT))
    return Analysis(line.moves[0], round(score * _MAX_ESTIMATE, 3), line.moves)


def _best_line(position: Position, move: Cell, clock: Clock) -> tuple[Cell, ...]:
    line = [move]
    position = position.play(move)
    seen = {position}
    while not position.outcome and len(line) < _MAX_VARIATION and clock.left:
        best = best_moves(clock.solve(position))
        if not best:
            break
        line.append(min(best, key=lambda cell: _off_centre(position, cell)))
        position = position.play(line[-1])
        if position in seen:
            break
        seen.add(position)
    return tuple(line)


def _off_centre(position: Position, cell: Cell) -> float:
    rules = position.rules
    return math.hypot(2 * cell.row + 1 - rules.height, 2 * cell.column + 1 - rules.width)
