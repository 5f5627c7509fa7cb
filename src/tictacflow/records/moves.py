"""Moves as people write them: `a1 b2`, `1. a1, b2`, or run together as `h8i9j10`."""

import re

from tictacflow._errors import IllegalMoveError, RecordError
from tictacflow._grid import PASS, Cell
from tictacflow.game import Game

_MOVE_NUMBER = re.compile(r"(?<![a-zA-Z0-9])[0-9]{1,4}[.)]")
_WORD = re.compile(r'[a-zA-Z][0-9]+|(?i:pass)(?=[a-zA-Z][0-9]|(?i:pass))|[^\s,;|"]+')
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
    if CELL.fullmatch(move):
        cell, rules = Cell(move), game.rules
        number = len(game.moves) + 1
        if not (0 <= cell.row < rules.height and cell.column < rules.width):
            raise RecordError(f"move {number} is illegal: {cell} is off the board")
        flipped = rules.cells[(rules.height - 1 - cell.row) * rules.width + cell.column]
        if not game.outcome and game.position[flipped]:  # Name it as the file does.
            raise RecordError(f"move {number} is illegal: {cell} is taken")
        move = flipped
    replay(game, move)
