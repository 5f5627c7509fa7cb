"""SGF files of gomoku. Black is X, and of a tree of variations only the main line is read."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from string import ascii_lowercase

from tictacflow.core import PASS, Cell, Game, Mark, Outcome, Position, Rules
from tictacflow.records.gomoku import LINE_LENGTH, apply_result, require_gomoku, variant_named
from tictacflow.records.lines import at_line
from tictacflow.records.moves import replay
from tictacflow.records.record import Record, Unread, players_named
from tictacflow.records.sgf_syntax import TREE_START, Property, escaped, main_lines
from tictacflow.support.errors import RecordError
from tictacflow.support.text import quoted

_MARKS = {"B": Mark.X, "W": Mark.O}
_COLOURS = {Mark.X: "B", Mark.O: "W"}
_SET_UP = {"AB": Mark.X, "AW": Mark.O, "AE": None}
_USED = {*_MARKS, *_SET_UP, "PL", "GM", "SZ", "RU", "KM", "HA", "PB", "PW", "RE", "TE"}
_RULE_NAMES = {None: "Freestyle", "exact": "Standard", "renju": "Renju"}
_GO_RULES = re.compile(r"japan|chin|korea|aga\b|nz\b|new zealand|goe\b|ing\b|tromp", re.I)
_FORFEITS = re.compile(r"time|illegal|crash|forbidden", re.I)  # As c-gomoku-cli words them in TE.
_OLD_PASS, _OLD_PASS_SIDE = "tt", 19
_MOVES_PER_LINE = 12


def recognises(text: str) -> bool:
    """Tell whether `text` holds a game tree."""
    return TREE_START.search(text) is not None


def split(chunks: Iterable[str]) -> Iterator[Unread]:
    """Yield each game of a collection."""
    return (partial(_record, properties) for properties in main_lines(chunks, _USED))


def write(record: Record) -> str:
    """Return a game as an SGF tree."""
    game, rules, start = record.game, record.game.rules, record.game.start
    require_gomoku(rules, "SGF")
    if game.max_moves and (game.outcome is None or game.outcome.reason == "move limit"):
        raise RecordError("SGF can't hold a move limit: choose .txt")
    if start.outcome and start.outcome.reason == "foul":
        raise RecordError("SGF can't hold a set-up position that ends in a foul: choose .txt")
    size = f"{rules.width}" if rules.width == rules.height else f"{rules.width}:{rules.height}"
    root = f"(;FF[4]GM[4]CA[UTF-8]SZ[{size}]RU[{_RULE_NAMES[rules.variant]}]"
    for mark, player in record.players.items():
        root += f"P{_COLOURS[mark]}[{escaped(player.name)}]"
    if game.outcome:
        root += f"RE[{_result(game.outcome)}]"
    for mark, colour in _COLOURS.items():
        if stones := start.marks(mark):
            root += f"A{colour}{''.join(f'[{_point(cell)}]' for cell in stones)}"
    if start != rules.start():
        root += f"PL[{_COLOURS[start.turn]}]"
    nodes, mark = [], start.turn
    for ply, move in enumerate(game.moves):
        line_break = "" if ply % _MOVES_PER_LINE else "\n"
        nodes.append(f"{line_break};{_COLOURS[mark]}[{_point(move)}]")
        mark = mark.other
    return f"{root}{''.join(nodes)})\n"


def _point(move: Cell) -> str:
    return "" if move == PASS else ascii_lowercase[move.column] + ascii_lowercase[move.row]


def _result(outcome: Outcome) -> str:
    if outcome.winner is None:
        return "0"
    how = {"resignation": "R", "forfeit": "F"}.get(outcome.reason, "")
    return f"{_COLOURS[outcome.winner]}+{how}"


def _record(properties: list[Property]) -> Record:
    values = {name: value for _, name, value in properties}
    rules = _rules(properties, values)
    first = next((i for i, item in enumerate(properties) if item.name in _MARKS), len(properties))
    game = Game(rules, start=_start(rules, properties[: first + 1]))
    for line, name, value in properties[first:]:
        with at_line(line):
            if name in _SET_UP:
                raise RecordError(
                    f"{name} sets stones up after the first move, which can't be read"
                )
            if name in _MARKS:
                if _MARKS[name] is not game.position.turn:
                    raise RecordError(f"move {len(game.moves) + 1} is by the player who just moved")
                replay(game, _move(value, rules))
    for line, name, value in properties:
        if name == "RE":
            with at_line(line):
                _apply_result(game, value.upper(), values.get("TE", ""))
    return Record(game, players_named(values.get("PB", ""), values.get("PW", "")))


def _rules(properties: list[Property], values: dict[str, str]) -> Rules:
    if _is_go(values):
        raise RecordError(f"line {properties[0].line}: this is a game of Go, not of gomoku")
    rules = Rules.parse("gomoku")
    for line, name, value in properties:
        if name not in ("GM", "SZ", "RU"):
            continue
        with at_line(line):
            if name == "GM" and value not in ("1", "4"):
                raise RecordError(f"game type {quoted(value)} is not gomoku, which is GM[4]")
            if name == "RU" and value:
                rules = replace(rules, variant=variant_named(value))
            if name == "SZ":
                sides = re.fullmatch(r"([0-9]{1,6})(?:\s*:\s*([0-9]{1,6}))?", value)
                if sides is None:
                    raise RecordError(f"{quoted(value)} is not a board size")
                width, height = int(sides[1]), int(sides[2] or sides[1])
                rules = Rules(width, height, LINE_LENGTH, variant=rules.variant)
    return rules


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
    turn, last_line = None, 1
    for line, name, value in properties:
        if name in _SET_UP and value:
            with at_line(last_line := line):
                stones |= dict.fromkeys(_cells(value), _SET_UP[name])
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
