"""Moves with no header, as gomoku programs copy them: `h8i9j10`."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice

from tictacflow.core import Cell, Game, Labels, Rules
from tictacflow.records.context import LONGEST_GAME, Context, refuse_endless
from tictacflow.records.gomoku import LINE_LENGTH, refuse_rule_header
from tictacflow.records.lines import Line, at_line, numbered_lines
from tictacflow.records.moves import CELL, is_move, looks_like_moves, replay, split_moves
from tictacflow.records.record import Record, Unread
from tictacflow.support.errors import RecordError

_SIDES = (15, 20, 26)
_SMALL_BOARD = 7
_LONGEST_TEXT = 100_000


def split(chunks: Iterable[str], context: Context) -> Iterator[Unread]:
    """Yield a game for each line if the moves are run together, or else one for all the lines."""
    rest = _after_title(numbered_lines(chunks))
    lines: list[Line] = []
    for line in islice(rest, LONGEST_GAME + 1):
        lines.append(line)
        refuse_endless(len(line[1]), partial(_record, lines, context), _LONGEST_TEXT)
    if not lines:
        raise RecordError(
            "no game found: expected a 'Game:' line, moves, or a file from a gomoku program"
        )
    texts = [text for _, text in lines]
    run_together = any(re.match(f"({CELL.pattern}){{2}}", text) for text in texts)
    if all(len(text.split()) == 1 for text in texts) and (
        run_together or all(len(split_moves(text)) > 2 for text in texts)
    ):
        yield from (partial(_record, [line], context) for line in chain(lines, rest))
    else:
        yield partial(_record, lines, context)


def _after_title(lines: Iterator[Line]) -> Iterator[Line]:
    for number, text in lines:
        if looks_like_moves(text):
            return chain([(number, text)], lines)
        if header := re.match(r"(\w+)\s*[:=](.*)", text):
            with at_line(number):
                refuse_rule_header(header[1])
                if looks_like_moves(header[2]) and len(split_moves(header[2])) > 1:
                    raise RecordError("moves under a header need a line such as 'Game: gomoku'")
    return lines


def _record(lines: list[Line], context: Context) -> Record:
    words = ((number, move) for number, line in lines for move in split_moves(line))
    moves = list(islice(words, LONGEST_GAME + 1))
    cells = [Cell(move) for _, move in moves if CELL.fullmatch(move)]
    reach = max((max(cell.row, cell.column) + 1 for cell in cells), default=0)
    if not context.rules and reach < _SMALL_BOARD and all(is_move(move) for _, move in moves):
        raise RecordError(
            f"line {lines[0][0]}: these moves could be from many games: "
            "put a line such as 'Game: classic' before them"
        )
    side = next((side for side in _SIDES if side >= reach), _SIDES[-1])
    game = Game(context.unstated(Rules(side, side, LINE_LENGTH), states_size=False))
    for number, move in moves:
        with at_line(number):
            replay(game, move, Labels.of(game.rules))
    return Record(game)
