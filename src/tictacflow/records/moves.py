"""Moves as people write them: `a1 b2`, `1. a1, b2`, or run together as `h8i9j10`."""

import re
from functools import cache

from tictacflow.core.cells import PASS, Cell, grid_of
from tictacflow.core.game import Game
from tictacflow.support.errors import IllegalMoveError, RecordError

_MOVE_NUMBER = re.compile(r"(?<![a-zA-Z0-9])[0-9]{1,4}[.)]")
_WORD = re.compile(r'[a-zA-Z][0-9]+|(?i:pass)(?=[a-zA-Z][0-9]|(?i:pass))|[^\s,;|"]+')
_ANY_CELL = re.compile(r"[a-zA-Z][0-9]{1,3}")
CELL = re.compile(r"[a-zA-Z][0-9]{1,2}")


def split_moves(line: str) -> list[str]:
    """Return what stands for a move on a line, readable or not."""
    return _WORD.findall(_MOVE_NUMBER.sub(" ", line))


def is_move(word: str) -> bool:
    """Tell whether a word is the name of a cell, or a pass."""
    return word.lower() == PASS or CELL.fullmatch(word) is not None


def looks_like_moves(line: str) -> bool:
    """Tell moves, even damaged ones, from a title that may mention a cell, such as "Room B2"."""
    moves = [is_move(word) for word in split_moves(line)]
    return any(moves) and 2 * sum(moves) >= len(moves) and (moves[0] or sum(moves) > 1)


def replay(game: Game, move: str) -> None:
    """Play a move from a file, and if it is illegal say which it was."""
    try:
        game.play(move)
    except IllegalMoveError as error:
        fouled = game.outcome and game.outcome.reason == "foul"
        cause = "the game is over, since the move before was a foul" if fouled else error
        raise RecordError(f"move {len(game.moves) + 1} is illegal: {cause}") from None


def replay_from_bottom(game: Game, move: str) -> None:
    """Play a move whose row is counted from the bottom, as gomoku's clubs count them."""
    flipped = _upside_down(game.rules.width, game.rules.height).get(move.lower())
    # Our own complaint would name the cell by our rows, and not as the file does.
    if not game.outcome and (game.position[flipped] if flipped else _ANY_CELL.fullmatch(move)):
        cause = "taken" if flipped else "off the board"
        raise RecordError(f"move {len(game.moves) + 1} is illegal: {move} is {cause}")
    replay(game, flipped or move)


@cache
def _upside_down(width: int, height: int) -> dict[str, Cell]:
    cells = grid_of(width, height).cells
    return {cell: Cell.at(height - 1 - cell.row, cell.column) for cell in cells}
