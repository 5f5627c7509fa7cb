"""Moves as people write them: `a1 b2`, `1. a1, b2`, or run together as `h8i9j10`."""

import re

from tictacflow.core import PASS, Game, Labels
from tictacflow.support.errors import IllegalMoveError, RecordError

MOVE_NUMBER = re.compile(r"(?<![a-zA-Z0-9])[0-9]{1,4}(?:\.+|\))")
_WORD = re.compile(r'[a-zA-Z][0-9]+|(?i:pass)(?=[a-zA-Z][0-9]|(?i:pass))|[^\s,;|"]+')
CELL = re.compile(r"[a-zA-Z][0-9]{1,2}")


def split_moves(line: str) -> list[str]:
    """Return what stands for a move on a line, readable or not."""
    return _WORD.findall(MOVE_NUMBER.sub(" ", line))


def is_move(word: str) -> bool:
    """Tell whether a word is the name of a cell, or a pass."""
    return word.lower() == PASS or CELL.fullmatch(word) is not None


def looks_like_moves(line: str) -> bool:
    """Tell moves, even damaged ones, from a title that may mention a cell, such as "Room B2"."""
    moves = [is_move(word) for word in split_moves(line)]
    return any(moves) and 2 * sum(moves) >= len(moves) and (moves[0] or sum(moves) > 1)


def replay(
    game: Game, move: str, written: Labels | None = None, shown: Labels | None = None
) -> None:
    """Play a move, and if it is illegal say which it was.

    `written` is how its source names cells, if by names at all. The message names them as they are
    `shown`, by default as is usual in the game.
    """
    try:
        game.play(written.cell(move) if written else move)
    except IllegalMoveError as error:
        labels = shown or Labels.of(game.rules)
        cause = labels.explain(error)
        if game.outcome and game.outcome.reason == "foul":
            cause = "the game is over, since the move before was a foul"
        elif error.cell and written and written.counting != labels.counting:
            cause = f"{labels.name(error.cell)} (written {move}) {error.fault}"
        raise RecordError(f"move {len(game.moves) + 1} is illegal: {cause}") from None
