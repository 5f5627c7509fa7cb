"""The one place that chooses between the solver and the engine.

The solver gets a share of the time. If it proves every move, that is the answer, and otherwise the
engine has the rest. Callers tell the two apart only by whether a `value` is "unknown".
"""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from tictacflow import engine, solver
from tictacflow.coach.analysis import SCORES, Analysis, merit
from tictacflow.coach.by_book import place_in_book, with_book
from tictacflow.coach.problem import Problem
from tictacflow.core import PASS, Cell, Game, Mark, Position, Rules
from tictacflow.core.game import after_move
from tictacflow.engine import Limits, Line
from tictacflow.solver import FOR_OPPONENT, TINY, Solution, Value
from tictacflow.support.deadline import Deadline, Stop
from tictacflow.support.errors import TicTacFlowError

MAX_LINES, MAX_THREADS = 20, 64

_SOLVER_SHARE, _MOST_SOLVER_SECONDS = 0.4, 2
_SECONDS_FOR_LINES = 0.1  # For tracing solved lines, where no clock forbids it.
_SECONDS_TO_BEAT_BOOK = 0.1  # For the engine to prove a quicker win.
_CALIBRATION = 0.85  # Fitted so that `benchmarks/review.py chances` finds the chances true.
_MAX_ESTIMATE = 0.99  # Only a proof reaches 1.
_LONGEST_DRAW_SHOWN = 24
_MAX_MOVES_SHOWN = 40
# In exact and renju a stone can harm its owner, so with few cells left a pass may be the defence.
# The engine knows no pass, so a proof of its that leaves fewer cells than this is not believed.
_CROWDED, _SPARE_CELLS = 30, 4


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

    def answer(ranked: list[Analysis]) -> Analysis:
        spare = _SECONDS_FOR_LINES if stop and stop.is_set() else 0
        shown = tuple(traced(problem, each, spare) for each in ranked[:lines])
        return replace(shown[0], lines=shown)

    report = None if on_update is None else lambda ranked: on_update(answer(ranked))
    found = answer(
        rank_moves(problem, lines=lines, threads=threads, whole_lines=True, on_depth=report)
    )
    if (best := or_pass(problem, found)) is found:
        return found
    return replace(found, score=best.score, value="unknown", plies=None)  # `lines` still all lose.


def analyse_moves(
    position: Position | Game, seconds: float = 1, stop: Stop | None = None
) -> dict[Cell, Analysis]:
    """Judge each move for the player who makes it. On a big board, only the plausible ones."""
    problem = Problem.of(position, seconds, stop)
    if proven := proven_moves(problem):
        return proven
    moves: Collection[Cell] = problem.position.legal_moves
    if len(moves) > _MAX_MOVES_SHOWN:
        with problem.deadline.paused(), engine.borrow() as searcher:
            moves = searcher.set_up(problem.request)[:_MAX_MOVES_SHOWN]
    return _compare(problem, moves)


def rank_moves(
    problem: Problem,
    *,
    lines: int = 1,
    without: Cell | None = None,
    threads: int = 1,
    seed_to_play: int | None = None,
    whole_lines: bool = False,
    on_depth: Callable[[list[Analysis]], None] | None = None,
) -> list[Analysis]:
    """Return moves from the best down: all if they are proven, and otherwise so many `lines`.

    With a `seed_to_play` the move is all that is wanted, so a forced one ends the search.
    """
    proven = {move: it for move, it in proven_moves(problem).items() if move != without}
    ranked = sorted(proven.values(), key=lambda it: _rank(problem.position, it))
    among = [it.move for it in ranked if merit(it) == merit(ranked[0])]
    is_playing = seed_to_play is not None
    # Among wins or losses of unknown length, the engine finds a quick one, or a stubborn one.
    if ranked and (ranked[0].value == "draw" or ranked[0].plies or (is_playing and not among[1:])):
        return ranked
    worse = ranked[len(among) :]
    if without and not among:
        among = [move for move in problem.position.legal_moves if move != without]

    # The book has nothing for White to play, and a move isn't bad for being unlike the book's.
    counts = {len(problem.position.marks(mark)) for mark in Mark}
    place = None if without or (is_playing and len(counts) > 1) else place_in_book(problem)

    def answer(found: Collection[Line]) -> list[Analysis]:
        judged = [_judge_line(problem, line, proven) for line in found]
        return with_book(problem, place, judged) + worse

    request = replace(
        problem.request, lines=lines, among=among, seed=seed_to_play or 0, hurry=is_playing
    )
    if is_playing and place and place.reply:
        request = replace(request, deadline=problem.deadline.within(_SECONDS_TO_BEAT_BOOK))
    report = None if on_depth is None else lambda found: on_depth(answer(found))
    return answer(engine.think(request, threads, complete=whole_lines, on_depth=report))


def proven_moves(problem: Problem) -> dict[Cell, Analysis]:
    """Return each move's proven value, or nothing if a share of the time isn't enough."""
    deadline = problem.deadline
    with deadline.paused():
        solver.prepare(problem.position.rules)
    seconds = min(deadline.left * _SOLVER_SHARE, _MOST_SOLVER_SECONDS)
    found = solver.solve_moves_quickly(problem.position, seconds, deadline.stop, problem.history)
    return {move: _solved(move, solution) for move, solution in (found or {}).items()}


def prepare(rules: Rules, level: str | None = None) -> None:
    """Load what a level needs to give its first answer on time; with no level, what any needs."""
    if level in (None, "best"):
        solver.prepare(rules)
    if level != "easy" and (level != "best" or len(rules.cells) > TINY):
        engine.warm_up()


def or_pass(problem: Problem, best: Analysis) -> Analysis:
    """Return the best move, or else a pass if the move is proven to lose and a pass is not."""
    position = problem.position
    is_crowded = position.rules.variant and len(position.legal_moves) <= _CROWDED
    if best.value != "loss" or not (is_crowded or problem.history.passed):
        return best
    if ending := _ending(problem, PASS):
        return ending
    seconds = max(min(problem.deadline.left, _MOST_SOLVER_SECONDS), _SECONDS_FOR_LINES)
    after = replace(problem.after(PASS), deadline=Deadline.after(seconds, problem.deadline.stop))
    reply = rank_moves(after)[0]
    if reply.value == "unknown":
        return Analysis(PASS, min(-reply.score, 0), (PASS,))
    return best if reply.value == "win" else _solved(PASS, Solution("draw"))


def judge_move(problem: Problem, move: Cell, reply: Analysis | None) -> Analysis:
    """Judge a move by its best reply, which is needed unless the move ends the game."""
    if ending := _ending(problem, move):
        return ending
    assert reply
    value, plies = FOR_OPPONENT[reply.value], reply.plies and reply.plies + 1
    score = 0 - reply.score  # Plain negation would make a draw -0.0.
    return Analysis(move, score, (move, *reply.variation), value, plies)


def traced(problem: Problem, analysis: Analysis, spare: float = _SECONDS_FOR_LINES) -> Analysis:
    """Add the best play after a proven move, in the time that is left or in `spare` seconds."""
    if analysis.value == "unknown" or len(analysis.variation) >= (analysis.plies or 2):
        return analysis
    if not analysis.plies and place_in_book(problem):
        return analysis
    seconds = max(min(problem.deadline.left, _MOST_SOLVER_SECONDS), spare)
    problem = replace(problem, deadline=Deadline.after(seconds))
    if analysis.move != PASS and not proven_moves(problem):
        if not problem.deadline.left:
            return analysis
        (found,) = engine.think(replace(problem.request, among=[analysis.move]), complete=True)
        is_same = _judge_line(problem, found, {}).value == analysis.value
        return replace(analysis, variation=found.moves) if is_same else analysis
    line, seen = [analysis.move], {problem.position}
    while not _ending(problem, line[-1]) and len(line) < (analysis.plies or _LONGEST_DRAW_SHOWN):
        problem = problem.after(line[-1])
        if problem.position in seen or not (replies := proven_moves(problem)):
            break
        seen.add(problem.position)
        line.append(min(replies.values(), key=lambda it: _rank(problem.position, it)).move)
    return replace(analysis, variation=max(analysis.variation, tuple(line), key=len))


def _compare(problem: Problem, moves: Collection[Cell]) -> dict[Cell, Analysis]:
    """Search each move in turn, ever deeper, until all are proven or the time is up."""

    def look(reply: Problem) -> Analysis:
        (line,) = engine.think(replace(reply.request, limits=Limits(depth=depth)))
        return _judge_line(reply, line, {})

    results: dict[Cell, Analysis] = {}
    pending = list(moves)
    for depth in range(1, Limits().depth):  # noqa: B007
        this_round: dict[Cell, Analysis] = {}
        for move in pending:
            this_round[move] = _ending(problem, move) or judge_move(
                problem, move, look(problem.after(move))
            )
            if not problem.deadline.left:
                # Estimates compare only at equal depth, but a proof is a proof.
                proofs = {c: it for c, it in this_round.items() if it.value != "unknown"}
                return (results or this_round) | proofs
        results |= this_round
        pending = [move for move in pending if results[move].value == "unknown"]
    return results


def _solved(move: Cell, solution: Solution) -> Analysis:
    return Analysis(move, SCORES[solution.value], (move,), solution.value, solution.plies)


def _ending(problem: Problem, move: Cell) -> Analysis | None:
    """Judge a move that ends the game."""
    after = after_move(problem.position, move)
    if after.outcome and after.outcome.winner:
        is_win = after.outcome.winner is problem.position.turn
        return _solved(move, Solution("win" if is_win else "loss", 1))
    if after.outcome or problem.history.ends(after) or (move == PASS and problem.history.passed):
        return _solved(move, Solution("draw"))
    return None


def _judge_line(problem: Problem, line: Line, proven: Mapping[Cell, Analysis]) -> Analysis:
    """Return the analysis of a line that the engine has found."""
    move = line.moves[0]
    if ending := _ending(problem, move):
        return ending
    position, plies = problem.position, line.plies
    may_need_pass = (
        position.rules.variant and len(position.legal_moves) - (plies or 0) < _SPARE_CELLS
    )
    if plies and not may_need_pass and not problem.history.may_end(position, plies - 1):
        value: Value = "win" if line.score > 0 else "loss"
        return Analysis(move, SCORES[value], line.moves, value, line.plies)
    if proven:
        return replace(proven[move], variation=line.moves)
    is_too_late = line.plies and line.plies > (problem.history.moves_left or math.inf)
    score = 0 if is_too_late else 2 * chance_of(line) - 1
    return Analysis(move, round(score * _MAX_ESTIMATE, 3), line.moves)


def chance_of(line: Line) -> float:
    """Return how often a position with the engine's score is won, a draw counting half."""
    return (1 + math.tanh(_CALIBRATION * line.logit / 2)) / 2


def _rank(position: Position, analysis: Analysis) -> tuple[float, float]:
    """Order moves from the best down, and equals from the centre out."""
    rules, move = position.rules, analysis.move
    off_centre = math.hypot(2 * move.row + 1 - rules.height, 2 * move.column + 1 - rules.width)
    return -merit(analysis), off_centre
