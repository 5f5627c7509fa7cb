"""PlayOK's records: headers as in chess's PGN, then numbered pairs of moves and a result.

Its gomoku is exactly five with swap2. The two seats write in turn, a stone or a word each time:
`white` or `black` chooses a colour, and `--` fills a turn. The headers and the result name the
seats, so the one called Black may have ended with White's stones.
"""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from tictacflow.core import Game, Labels, Mark, Rules
from tictacflow.records.context import Context, refuse_endless
from tictacflow.records.gomoku import LINE_LENGTH, apply_result, refuse_rule_header
from tictacflow.records.lines import Line, at_line, numbered_lines
from tictacflow.records.moves import looks_like_moves, replay, split_moves
from tictacflow.records.record import Record, Unread, notes_of, players_named
from tictacflow.support.errors import RecordError
from tictacflow.support.text import quoted

_HEADER = re.compile(r'\[\s*+(\w++)\s++"([^"\\\n]*+(?:\\.[^"\\\n]*+)*)"\s*+\]')
_GOMOKU = re.compile(r"6[01][,;\s]+([0-9]{1,6})")  # It was 60 when the site was called Kurnik.
_WINNING_SEAT = {"1-0": 0, "0-1": 1, "1/2-1/2": None}
_COLOURS = {"black": Mark.X, "white": Mark.O}


def recognises(text: str) -> bool:
    """Tell whether `text` has a line that begins with such a header."""
    return re.search(rf"(?m)^[^\S\n]*+{_HEADER.pattern}", text) is not None


def split(chunks: Iterable[str], context: Context) -> Iterator[Unread]:
    """Yield the game under each block of headers."""
    headers: dict[str, Line] = {}
    words: list[Line] = []
    for number, line in numbered_lines(chunks):
        for name, value in _HEADER.findall(line):
            if words or name.lower() in headers:
                yield partial(_record, headers, words)
                headers, words = {}, []
            headers[name.lower()] = (number, re.sub(r"\\(.)", r"\1", value))
        if headers:
            words += [(number, word.lower()) for word in split_moves(_HEADER.sub(" ", line))]
            refuse_endless(len(words), partial(_record, headers, words))
        elif looks_like_moves(line):
            raise RecordError(f"line {number}: these moves come before any header")
    yield partial(_record, headers, words)


def _record(headers: dict[str, Line], words: list[Line]) -> Record:
    game = Game(_rules(headers))
    result_line, result = headers.get("result", (0, "*"))
    if words and words[-1][1] in (*_WINNING_SEAT, "*"):
        *words, (result_line, result) = words
    x_seat, has_choice = 0, False
    for turn, (number, word) in enumerate(words):
        if word != "--":
            mark = _COLOURS.get(word, game.position.turn)
            has_choice = has_choice or word in _COLOURS
            if has_choice:
                x_seat = (turn + (mark is Mark.O)) % 2
            if word not in _COLOURS:
                with at_line(number):
                    replay(game, word, Labels(game.rules, "bottom"))

    if result in _WINNING_SEAT:
        seat = _WINNING_SEAT[result]
        if has_choice and seat is not None and game.outcome and game.outcome.winner:
            x_seat = seat if game.outcome.winner is Mark.X else 1 - seat  # The surest evidence.
        with at_line(result_line):
            apply_result(game, None if seat is None else Mark.X if seat == x_seat else Mark.O)
    names = [headers.get(seat, (0, ""))[1] for seat in _COLOURS]
    notes = notes_of(*(headers.get(name, (0, ""))[1] for name in ("event", "date")))
    return Record(game, players_named(names[x_seat], names[1 - x_seat]), notes=notes)


def _rules(headers: dict[str, Line]) -> Rules:
    for name, (number, _) in headers.items():
        with at_line(number):
            refuse_rule_header(name)
    if "gametype" not in headers:
        number, _ = min(headers.values())
        raise RecordError(f'line {number}: no header says that this is gomoku: [GameType "61,15"]')
    number, kind = headers["gametype"]
    with at_line(number):
        if not (gomoku := _GOMOKU.fullmatch(kind.strip())):
            raise RecordError(f"GameType {quoted(kind)} is not PlayOK's gomoku, which is 61,15")
        return Rules(int(gomoku[1]), int(gomoku[1]), LINE_LENGTH, variant="exact")
