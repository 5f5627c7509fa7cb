"""Reading SGF files of gomoku. Black is X."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import chain
from string import ascii_lowercase

from tictacflow.core import PASS, Cell, Game, Mark, Position, Rules
from tictacflow.core.tree import Cursor, Node
from tictacflow.records.context import Context
from tictacflow.records.gomoku import LINE_LENGTH, apply_result, variant_named
from tictacflow.records.lines import at_line
from tictacflow.records.moves import replay
from tictacflow.records.record import Record, Unread, notes_of, players_named
from tictacflow.records.sgf_syntax import TREE_START, Item, Property, escaped, trees, unescaped
from tictacflow.records.trees import add_comment, add_property, left_out, root_of
from tictacflow.support.errors import RecordError, TicTacFlowError
from tictacflow.support.text import quoted

RULE_NAMES = {None: "Freestyle", "exact": "Standard", "renju": "Renju"}

_MARKS = {"B": Mark.X, "W": Mark.O}
_SET_UP = {"AB": Mark.X, "AW": Mark.O, "AE": None}
_OF_THE_GAME = {"PL", "FF", "CA", "GM", "SZ", "RU", "PB", "PW", "RE", "EV", "DT"}
_KNOWN = {*_MARKS, *_SET_UP, *_OF_THE_GAME, "KM", "HA", "TE"}
# These are written afresh, unless they say more than a game can hold, such as an opening rule.
_SAYS_MORE = {
    "RU": re.compile(r"(?!(freestyle|standard|renju|[0-9]+)$).+", re.I),
    "RE": re.compile(r"[BW]\+T.*|(?![BW]\+|0|draw).+", re.I),
}
_GO_RULES = re.compile(r"japan|chin|korea|aga\b|nz\b|new zealand|goe\b|ing\b|tromp", re.I)
_FORFEITS = re.compile(r"time|illegal|crash|forbidden", re.I)  # As c-gomoku-cli words them in TE.
_OLD_PASS, _OLD_PASS_SIDE = "tt", 19
_MOST_READ_AHEAD = 5000  # Values, which is more than any main line needs.
_MOST_SET_UP = 3 * 26**2  # Each point could be named once by each of AB, AW and AE.


def recognises(text: str) -> bool:
    """Tell whether `text` holds a game tree."""
    return TREE_START.search(text) is not None


def split(chunks: Iterable[str], context: Context) -> Iterator[Unread]:
    """Yield each game of a collection."""
    return (partial(_record, items, context) for items in trees(chunks, _KNOWN))


@cache
def point_of(move: Cell) -> str:
    """Return a move as SGF writes it."""
    return "" if move == PASS else ascii_lowercase[move.column] + ascii_lowercase[move.row]


def labels_of(node: Node) -> dict[Cell, str]:
    """Return the text that a study shows on some cells, in the position after a move."""
    labels = (unescaped(it).partition(":") for it in (node.properties or {}).get("LB", ()))
    return {_cell(point): text for point, _, text in labels if re.fullmatch("[a-z]{2}", point)}


def _record(items: Iterator[Item], context: Context) -> Record:
    ahead: list[Item] = []
    properties: list[Property] = []
    for item in items:  # The main line takes each first child, so it ends at the first ")".
        ahead.append(item)
        properties += [] if isinstance(item, str) else item
        if item == ")" or len(properties) > _MOST_READ_AHEAD:
            break
    values = {it.name: it.value for it in properties}
    rules = _rules(properties, values, context)
    first = next((i for i, item in enumerate(properties) if item.name in _MARKS), len(properties))
    start = _start(rules, properties[: first + 1])
    reader = _TreeReader(Game(rules, start=start), properties[:first], context)
    game = reader.read(chain(ahead, items))

    values |= {name: it.value for name, it in reader.facts.items()}
    if result := reader.facts.get("RE"):
        with at_line(result.line):
            _apply_result(game, result.value.upper(), values.get("TE", ""))
    for name, has_more in _SAYS_MORE.items():
        if has_more.fullmatch(values.get(name, "")):
            add_property(reader.cursor.nodes[0], name, escaped(values[name]))
    return Record(
        game,
        players_named(values.get("PB", ""), values.get("PW", "")),
        notes=notes_of(values.get("EV", ""), values.get("DT", "")),
        root=root_of(reader.cursor, game),
        warnings=left_out(reader.unplayable),
    )


class _TreeReader:
    """Plays a tree. A fault in the main line is an error, and one in a variation ends it there."""

    def __init__(self, empty: Game, before_moves: list[Property], context: Context) -> None:
        self.cursor = Cursor(empty)
        self.facts: dict[str, Property] = {}
        self.unplayable: list[str] = []
        self._set_up = {id(it) for it in before_moves}  # Those that the start has taken in.
        self._context = context

    def read(self, items: Iterator[Item]) -> Game:
        """Return the main line."""
        game, forks = None, [0]
        skipped = set_up_depth = 0  # Each is a depth of parentheses, or 0 for none.
        is_elsewhere = False  # Whether the variation that set the stones up has ended.
        for item in items:
            if item == "(":
                forks.append(len(self.cursor.nodes) - 1)
            elif isinstance(item, str):
                game = game or self.cursor.game()
                skipped = 0 if skipped == len(forks) else skipped
                is_elsewhere = is_elsewhere or len(forks) == set_up_depth
                self.cursor.back_to(forks.pop())
            elif not skipped:
                try:
                    if game is None and any(it.name in _SET_UP for it in item):
                        set_up_depth = len(forks)
                    if is_elsewhere:
                        raise RecordError(f"line {item[0].line}: it starts from another position")
                    self._read_node(item, is_main=game is None)
                except RecordError as error:
                    if game is None or self._context.moves > self._context.most_moves:
                        raise
                    self.unplayable.append(str(error))
                    skipped = len(forks)
        assert game is not None  # Every tree ends with a ")".
        return game

    def _read_node(self, node: list[Property], is_main: bool) -> None:
        cursor = self.cursor
        for it in sorted(node, key=lambda it: it.name not in _MARKS):
            try:
                if it.name in _MARKS:
                    self._play(_MARKS[it.name], it.value)
                elif it.name in _SET_UP:
                    if id(it) not in self._set_up:
                        raise RecordError(
                            f"{it.name} sets stones up after the first move, which can't be read"
                        )
                elif it.name == "C":
                    add_comment(cursor.nodes[-1], it.value)
                elif it.name in _OF_THE_GAME:
                    self.facts |= {it.name: it} if is_main else {}
                elif it.name:
                    add_property(cursor.nodes[-1], it.name, it.written)
            except TicTacFlowError as error:
                raise RecordError(f"line {it.line}: {error}") from None

    def _play(self, mark: Mark, point: str) -> None:
        cursor = self.cursor
        self._context.count_move()
        if mark is not cursor.position.turn:
            raise RecordError(f"move {len(cursor.moves) + 1} is by the player who just moved")
        replay(cursor, _move(point, cursor.rules))


def _rules(properties: list[Property], values: dict[str, str], context: Context) -> Rules:
    if _is_go(values):
        raise RecordError(f"line {properties[0].line}: this is a game of Go, not of gomoku")
    rules = Rules.parse("gomoku")
    for it in properties:
        if it.name not in ("GM", "SZ", "RU"):
            continue
        name, value = it.name, it.value
        with at_line(it.line):
            is_ours = value in ("1", "4") or "renju" in values.get("AP", "").lower()
            if name == "GM" and not is_ours:
                raise RecordError(f"game type {quoted(value)} is not gomoku, which is GM[4]")
            if name == "RU" and value:
                rules = replace(rules, variant=variant_named(value))
            if name == "SZ":
                sides = re.fullmatch(r"([0-9]{1,6})(?:\s*:\s*([0-9]{1,6}))?", value)
                if sides is None:
                    raise RecordError(f"{quoted(value)} is not a board size")
                width, height = int(sides[1]), int(sides[2] or sides[1])
                rules = Rules(width, height, LINE_LENGTH, variant=rules.variant)
    return rules if values.get("RU") else context.unstated(rules, "SZ" in values)


def _is_go(values: dict[str, str]) -> bool:
    """Tell Go by its rules, score, komi or handicap: gomoku's programs write its GM[1] too."""
    if values.get("GM", "1") != "1":
        return False
    if rule := values.get("RU"):
        return _GO_RULES.match(rule) is not None
    scored = re.fullmatch(r"[BW]\+[0-9]+\.[0-9]+", values.get("RE", ""), re.I)
    evened = re.search("[1-9]", values.get("KM", "") + values.get("HA", ""))
    # An editor made for Go writes a komi into every file, but nobody plays Go on 15x15.
    return bool(scored or (evened and values.get("SZ") != "15"))


def _start(rules: Rules, properties: list[Property]) -> Position:
    """Return the position that the properties up to the first move set up."""
    stones: dict[Cell, Mark | None] = {}
    turn, last_line, count = None, 1, 0
    for it in properties:
        line, name, value = it.line, it.name, it.value
        if name in _SET_UP and value:
            with at_line(last_line := line):
                stones |= dict.fromkeys(cells := _cells(value), _SET_UP[name])
                if (count := count + len(cells)) > _MOST_SET_UP:
                    raise RecordError(f"{name} sets up more stones than any board can hold")
        elif name == "PL":
            turn = {"B": Mark.X, "1": Mark.X, "W": Mark.O, "2": Mark.O}.get(value[:1].upper())
        elif name in _MARKS:
            turn = _MARKS[name]
    x, o = ([cell for cell in stones if stones[cell] is mark] for mark in Mark)
    with at_line(last_line):  # With no PL and no move, only the stones can say whose turn it is.
        return rules.position(x, o, turn or (Mark.O if len(x) > len(o) else Mark.X))


def _cells(points: str) -> list[Cell]:
    """Read a point, or the rectangle between two, such as `aa:cb`."""
    one, _, other = points.partition(":")
    first, last = _cell(one), _cell(other or one)
    if first.row > last.row or first.column > last.column:
        raise RecordError(f"{quoted(points)} must go from the top left to the bottom right")
    columns = range(first.column, last.column + 1)
    return [Cell.at(row, column) for row in range(first.row, last.row + 1) for column in columns]


def _move(point: str, rules: Rules) -> Cell:
    old_pass = point.lower() == _OLD_PASS and max(rules.width, rules.height) <= _OLD_PASS_SIDE
    return PASS if old_pass or not point else _cell(point)


@cache
def _cell(point: str) -> Cell:
    if not re.fullmatch(r"[a-zA-Z]{2}", point):
        raise RecordError(f"{quoted(point)} is not a point, such as hh")
    column, row = map(ascii_lowercase.index, point.lower())
    return Cell.at(row, column)


def _apply_result(game: Game, result: str, termination: str) -> None:
    if result in ("0", "DRAW"):
        apply_result(game, None)
    elif result[:2] in ("B+", "W+"):
        if "five" in termination.lower() and not game.outcome:
            raise RecordError(f"TE says {quoted(termination)}, but the moves make no such line")
        forfeited = result[2:3] in ("T", "F") or _FORFEITS.search(termination) is not None
        apply_result(game, _MARKS[result[0]], forfeited)
