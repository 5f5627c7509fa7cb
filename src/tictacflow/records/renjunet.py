"""RenjuNet's database: XML that lists players and rules, and then the games that refer to them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NoReturn
from xml.parsers import expat

from tictacflow.core import Game, Labels, Mark, Rules
from tictacflow.core.rules import Variant
from tictacflow.records.context import Context, refuse_endless
from tictacflow.records.gomoku import apply_result, variant_named
from tictacflow.records.lines import at_line
from tictacflow.records.moves import replay, split_moves
from tictacflow.records.record import Record, Unread, notes_of, players_named
from tictacflow.support.errors import RecordError
from tictacflow.support.text import quoted

_START = re.compile(r"(?im)^[^\S\n]*+<(\?xml|!doctype|database)\b")
_RENJU = Rules.parse("renju")
_CATEGORIES: dict[str, Variant] = {"1": "renju", "2": "exact"}
_LONGEST_TEXT = 20_000
_WINNERS = {"1": Mark.X, "1.0": Mark.X, "0.5": None, "0": Mark.O, "0.0": Mark.O}


@dataclass
class _GameElement:
    line: int
    attributes: dict[str, str]
    moves: str = ""


def recognises(text: str) -> bool:
    """Tell whether `text` is XML."""
    return _START.search(text) is not None


def split(chunks: Iterable[str], context: Context) -> Iterator[Unread]:
    """Yield each game as soon as its element ends."""
    database = _Database()
    for index, chunk in enumerate(chunks):
        if index == 0 and (start := _START.search(chunk)):  # XML allows nothing before its start.
            database.lines_skipped = chunk.count("\n", 0, start.start())
            chunk = chunk[start.start() :].lstrip()
        yield from database.feed(chunk)
    yield from database.feed("", last=True)


class _Database:
    """Keeps the players and the rules, and hands on each game."""

    def __init__(self) -> None:
        self.lines_skipped = 0
        self._names: dict[str, str] = {}
        self._events: dict[str, list[str]] = {}
        self._rules: dict[str, dict[str, str]] = {}
        self._game: _GameElement | None = None
        self._in_moves = False
        self._found: list[Unread] = []
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._text
        # An entity can expand without bound, or name another file to be read.
        self._parser.EntityDeclHandler = self._parser.SkippedEntityHandler = self._refuse_entity

    def feed(self, chunk: str, last: bool = False) -> list[Unread]:
        """Read on, and return the games that have ended."""
        try:
            self._parser.Parse(chunk, last)
        except expat.ExpatError as error:
            cause = "the file ends too soon" if last else expat.ErrorString(error.code)
            raise RecordError(f"line {self._line}: the XML is damaged: {cause}") from None
        found, self._found = self._found, []
        return found

    @property
    def _line(self) -> int:
        return self.lines_skipped + self._parser.CurrentLineNumber

    def _refuse_entity(self, *_: object) -> NoReturn:
        raise RecordError(f"line {self._line}: XML with an entity of its own is refused")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        get = attributes.get
        if tag == "player":
            self._names[get("id", "")] = f"{get('name', '')} {get('surname', '')}"
        elif tag == "tournament":
            self._events[get("id", "")] = notes_of(get("name", ""), get("start", ""))
        elif tag == "rule":
            self._rules[get("id", "")] = attributes
        elif tag == "game":
            self._game = _GameElement(self._line, attributes)
        elif tag == "move" and self._game is None:
            raise RecordError(f"line {self._line}: these moves stand outside any game")
        self._in_moves = tag == "move"

    def _text(self, text: str) -> None:
        if self._game and self._in_moves:
            self._game.moves += " " if text.isspace() else text
            refuse_endless(len(self._game.moves), partial(self._record, self._game), _LONGEST_TEXT)

    def _end(self, tag: str) -> None:
        self._text(" ")
        self._in_moves = False
        if tag == "game" and self._game:
            self._found.append(partial(self._record, self._game))
            self._game = None

    def _record(self, element: _GameElement) -> Record:
        get = element.attributes.get
        with at_line(element.line):
            game = Game(replace(_RENJU, variant=self._variant(get("rule", ""))))
            for move in split_moves(element.moves):
                replay(game, move, Labels(game.rules, "bottom"))
            if result := get("bresult", ""):
                if result not in _WINNERS:
                    raise RecordError(f"bresult must be 1, 0.5 or 0, not {quoted(result)}")
                apply_result(game, _WINNERS[result])
        notes = self._events.get(get("tournament", ""), ())
        black, white = (self._names.get(get(colour, ""), "") for colour in ("black", "white"))
        return Record(game, players_named(black, white), notes=notes)

    def _variant(self, rule_id: str) -> Variant | None:
        if not rule_id:
            return "renju"
        if rule_id not in self._rules:
            raise RecordError(f"rule {quoted(rule_id)} is not among the <rules> before this game")
        rule = self._rules[rule_id]
        name = rule.get("name", "")
        if re.match(r"gomoku(?!.*(free|caro))", name, re.I):
            return "exact"  # Its tournaments differ only in their openings: "Gomoku - Pro".
        if rule.get("category") in _CATEGORIES and not re.search("freestyle|caro", name, re.I):
            return _CATEGORIES[rule["category"]]
        return variant_named(name)
