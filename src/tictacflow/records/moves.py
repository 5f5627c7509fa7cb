"""Moves as people write them: `a1 b2`, `1. a1, b2`, or run together as `h8i9j10`."""

import re

from tictacflow._errors import IllegalMoveError, RecordError
from tictacflow._grid import Cell
from tictacflow.game import Game
from tictacflow.records.record import Record, at_line, numbered_lines
from tictacflow.rules import Rules

_MOVE_NUMBER = re.compile(r"(?<![a-zA-Z0-9])[0-9]{1,4}[.)]")
_WORD = re.compile(r'[a-zA-Z][0-9]+|(?i:pass)(?=[a-zA-Z][0-9]|(?i:pass))|[^\s,;|"]+')
_CELL = re.compile(r"[a-zA-Z][0-9]{1,2}")
_GOMOKU_SIDES = (15, 20, 26)
_SMALL_BOARD = 7


def split_moves(line: str) -> list[str]:
    """Return what stands for a move on a line, readable or not."""
    return _WORD.findall(_MOVE_NUMBER.sub(" ", line))


def is_move_list(line: str) -> bool:
    """Tell whether a line holds the names of cells, and nothing else."""
    words = split_moves(line)
    return bool(words) and all(_CELL.fullmatch(word) for word in words)


def replay(game: Game, move: str) -> None:
    """Play a move from a file, and if it is illegal say which it was."""
    try:
        game.play(move)
    except IllegalMoveError as error:
        raise RecordError(f"move {len(game.moves) + 1} is illegal: {error}") from None


def parse_bare_moves(text: str) -> list[Record]:
    """Read moves with no header, as gomoku programs copy them: a game to each run of moves."""
    lines = list(numbered_lines(text))
    start = next((index for index, (_, line) in enumerate(lines) if is_move_list(line)), None)
    if start is None:
        raise RecordError("no game found: expected a 'Game:' line, a .psq or SGF file, or moves")
    if start and any(map(_CELL.fullmatch, split_moves(lines[start - 1][1]))):
        start -= 1  # Damaged moves, not a title: let the replay say what is wrong.
    lines = lines[start:]
    if all(len(line.split()) == 1 and len(split_moves(line)) > 2 for _, line in lines):
        return [_gomoku([line]) for line in lines]
    return [_gomoku(lines)]


def _gomoku(lines: list[tuple[int, str]]) -> Record:
    moves = [(number, move) for number, line in lines for move in split_moves(line)]
    cells = [Cell(move) for _, move in moves[:1000] if _CELL.fullmatch(move)]
    reach = max((max(cell.row, cell.column) + 1 for cell in cells), default=0)
    if reach < _SMALL_BOARD and len(cells) == len(moves):
        raise RecordError(
            f"line {lines[0][0]}: these moves could be from many games: "
            "put a line such as 'Game: classic' before them"
        )
    side = next((side for side in _GOMOKU_SIDES if side >= reach), _GOMOKU_SIDES[-1])
    game = Game(Rules(side, side, 5))
    for number, move in moves:
        with at_line(number):
            replay(game, move)
    return Record(game)
