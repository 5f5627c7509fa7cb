"""Piskvork's .psq files: a header, `x,y,milliseconds` a line counted from 1, then the names."""

import re

from tictacflow._errors import RecordError
from tictacflow._grid import Cell
from tictacflow._text import quoted
from tictacflow.game import Game
from tictacflow.records.moves import replay
from tictacflow.records.record import Record, at_line, numbered_lines, players_named
from tictacflow.rules import Rules

_HEADER = re.compile(r'(?im)^[^\S\n]*"?piskvorky[^\S\n]*([0-9]{1,6}) ?x ?([0-9]{1,6})')
_SEPARATORS = re.compile(r'[\s,;|"]+')
_NUMBER = re.compile(r"-?[0-9]{1,12}")


def recognises(text: str) -> bool:
    """Tell whether `text` has a .psq header."""
    return _HEADER.search(text) is not None


def parse(text: str) -> list[Record]:
    """Read the game under each header. The result comes from the replay."""
    sections: list[tuple[Game, list[tuple[int, str]]]] = []
    for number, line in numbered_lines(text):
        with at_line(number):
            if header := _HEADER.match(line):
                sections.append((Game(Rules(int(header[1]), int(header[2]), 5)), []))
            elif sections:
                _read_line(*sections[-1], number, line)
    return [_record(game, [line for _, line in trailer]) for game, trailer in sections]


def _read_line(game: Game, trailer: list[tuple[int, str]], number: int, line: str) -> None:
    fields = [field for field in _SEPARATORS.split(line) if field]
    if len(fields) < 2 or not all(map(_NUMBER.fullmatch, fields[:2])):
        trailer.append((number, line))
        return
    if trailer:
        damaged, text = trailer[0]
        raise RecordError(f"a move follows line {damaged}, {quoted(text)}, which is not a move")
    x, y = int(fields[0]), int(fields[1])
    if not (1 <= x <= game.rules.width and 1 <= y <= game.rules.height):
        raise RecordError(f"{x},{y} is off the board, whose squares count from 1,1")
    replay(game, Cell.at(y - 1, x - 1))


def _record(game: Game, trailer: list[str]) -> Record:
    # After the names come an error code and a line such as "1,Fastgame".
    lines = [line.strip('\t,;" ') for line in trailer]
    names = [line for line in lines if not _NUMBER.fullmatch(_SEPARATORS.split(line)[0])]
    return Record(game, players_named(*names[:2]) if len(names) >= 2 else {})
