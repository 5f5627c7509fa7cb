"""What the book of gomoku adds to the engine's answers."""

from dataclasses import replace

from tictacflow.coach.analysis import SCORES, Analysis
from tictacflow.coach.problem import Problem
from tictacflow.solver import Place, Value, place_of


def place_in_book(problem: Problem) -> Place | None:
    """Return where a position is in the book, unless a move limit could come before the win."""
    if problem.history.may_end(problem.position, len(problem.position.legal_moves)):
        return None
    with problem.deadline.paused():
        return place_of(problem.position)


def with_book(problem: Problem, place: Place | None, ranked: list[Analysis]) -> list[Analysis]:
    """Put the book's move first unless the engine has proven a win, or say that each move loses."""
    if not place or ranked[0].value == "win":
        return ranked
    if place.winner is not problem.position.turn:
        return [proven(each, "loss") for each in ranked]
    if not place.reply:
        return ranked
    by_move = {each.move: each for each in ranked}
    best = by_move.pop(place.reply, Analysis(place.reply, 0, (place.reply,)))
    return [proven(best, "win"), *by_move.values()]


def proven(analysis: Analysis, value: Value) -> Analysis:
    """Give an estimate the value that the book proves, whose length isn't known."""
    is_estimate = analysis.value == "unknown"
    return replace(analysis, score=SCORES[value], value=value) if is_estimate else analysis
