"""A board as a page is told of it: enough to draw it and offer its moves, knowing no rule."""

from functools import lru_cache

from tictacflow.core import Labels, Mark, Outcome, Position
from tictacflow.service.messages import Json
from tictacflow.service.wording import words


def of_position(position: Position, outcome: Outcome | None) -> Json:
    """Describe a board. The `outcome` is the game's, which a board alone may not show."""
    fouls = () if outcome else position.fouls
    return {
        "turn": position.turn,
        "marks": {mark: position.marks(mark) for mark in Mark},
        "vanishing": [cell for mark in Mark if not outcome and (cell := position.vanishing(mark))],
        "legal": () if outcome else position.legal_moves,
        "outcome": outcome
        and {"winner": outcome.winner, "reason": outcome.reason, "line": outcome.line},
        "fouls": fouls,
        "foul_question": words.foul_question(position) if fouls else None,
    }


@lru_cache(maxsize=64)
def of_labels(labels: Labels) -> Json:
    """List what stands above each column, and beside each row from the top."""
    return {
        "columns": labels.columns,
        "rows": labels.rows,
        "rows_from_bottom": labels.counting == "bottom",
    }


def to_move(position: Position, labels: Labels) -> str:
    """Say which mark moves, and which of its marks would then vanish."""
    fading = position.vanishing(position.turn)
    return words.to_move(labels.side(position.turn), fading and labels.name(fading))
