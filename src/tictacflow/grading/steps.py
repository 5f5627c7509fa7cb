"""The checks of the workshop's first four steps. The fifth is the exam."""

from collections.abc import Callable

from tictacflow.arena import cs50
from tictacflow.coach.tactics import double_threat, winning_cells
from tictacflow.core import Cell, Labels
from tictacflow.grading.exam import Question
from tictacflow.grading.marks import Failure

SECONDS, _FEWEST_MARKS = 5, 3  # On an emptier board, a plain minimax would need longer.
_FAULTS = {2: "misses a win", 3: "doesn't block", 4: "lets a forced win go"}
_LEVEL_BOARD, _TRIES = ("a1", "b2", "c3"), 30  # Four moves draw, so a good bot may vary too.


def first_fault(
    step: int, ask: Callable[[Question], Cell], labels: Labels
) -> tuple[Failure, list[Cell]] | None:
    """Return the first board on which a bot fails a step, with the moves that would pass."""
    for position, moves in cs50.every_board().items():
        question = Question(moves, position, labels)
        right = _right_moves(step, question) if len(moves) >= _FEWEST_MARKS else []
        if right and (move := ask(question)) not in right:
            return Failure(question, move, f"it played {move}, which {_FAULTS[step]}"), right
        if (step, moves) == (1, _LEVEL_BOARD) and all(ask(question) == move for _ in range(_TRIES)):
            return Failure(question, move, f"it plays {move} every time"), []
    return None


def _right_moves(step: int, question: Question) -> list[Cell]:
    """Return the moves that pass a step, or none if it isn't about this board."""
    position = question.position
    wins, threats = (winning_cells(position, it) for it in (position.turn, position.turn.other))
    if step < 3:
        return wins if step == 2 else list(position.legal_moves)
    if step == 3 or wins or threats:
        return threats if step == 3 and len(threats) == 1 and not wins else []
    has_fork = any(double_threat(position, move) for move in position.legal_moves)
    return question.right if has_fork else []
