"""The requests that turn a file into a study, and a study into a file. The page keeps the study.

A tree travels as `rows`, one for each move, and each before those that follow it: its number, its
cell, and perhaps an object with its `comment`, `properties` and `labels`. The first is the start.
"""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from tictacflow.core import Rules
from tictacflow.core.game import game_after
from tictacflow.core.rules import Variant
from tictacflow.core.tree import Cursor, Node, Tree
from tictacflow.records import Record, sgf, tree_of, with_tree
from tictacflow.records.context import Context
from tictacflow.records.moves import replay
from tictacflow.records.reading import context_of, split_data
from tictacflow.records.trees import add_comment, add_property
from tictacflow.records.writing import Writer
from tictacflow.service import catalog, limits, links
from tictacflow.service.errors import FieldError, NotFoundError, TooLargeError
from tictacflow.service.jobs import Job
from tictacflow.service.messages import Json, Request
from tictacflow.service.routes import setup
from tictacflow.service.session.session import Session
from tictacflow.service.session.store import Store
from tictacflow.service.wording import words
from tictacflow.support.deadline import Stop
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.text import printable

_BRIEF_BYTES = 20_000  # A study this small needn't wait for a search.
_VARIANTS: dict[Variant | None, str] = {
    None: "Gomoku: five or more",
    "exact": "Standard: exactly five",
    "renju": "Renju",
}
_ENCODINGS = {
    "": "Unicode or Western European",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
    "cp1251": "Cyrillic",
    "cp1250": "Central European",
}


def open_file(store: Store, request: Request) -> Job:
    """Open a file as a `study` or a match, or ask for its `rules` or for one of its `games`."""
    context = context_of(request.query.get("rules"), request.query.get("encoding") or None)
    number = request.number_in_query("game", "the game") if "game" in request.query else None
    return Job(partial(_open, request.body, context, number), "search")


def save(store: Store, request: Request) -> Job:
    """Write a study in a `format`: as the `text` of a file, with any `warnings`, or as a `link`."""
    return Job(partial(_save, request), "search" if len(request.body) > _BRIEF_BYTES else "quick")


def describe(record: Record) -> Json:
    """Describe a game and its tree. `played` is the game alone, to be sent back with requests."""
    game = record.game
    names = {mark: words.who(player) for mark, player in record.players.items()}
    return {
        "rules": catalog.of_rules(game.rules),
        "start": game.start.notation,
        "first": game.first,
        "moves": game.moves,
        "max_moves": game.max_moves,
        "players": " v ".join(f"{name} ({mark})" for mark, name in names.items()),
        "names": names,
        "played": links.to_link(replace(record, root=None, notes=())),
        "ended": game.outcome is not None,
        "notes": record.notes,
        "rows": [_row(depth, node) for depth, node in tree_of(record).root.walk()],
        "formats": ["txt", "sgf"] if game.rules.k == 5 and not game.rules.style else ["txt"],
        "warnings": record.warnings,
    }


def _row(depth: int, node: Node) -> list[object]:
    if not (node.comment or node.properties):
        return [depth, node.move]
    more = {"comment": node.comment, "properties": node.properties, "labels": sgf.labels_of(node)}
    return [depth, node.move, {name: value for name, value in more.items() if value}]


def _open(
    data: bytes, context: Context, number: int | None, _: float, __: Stop | None
) -> Session | Json:
    records: list[Record] = []
    context.most_moves, context.must_ask, moves = limits.STUDY_MOVES, True, 0
    try:
        for read in split_data(data, limits.FILE_BYTES, context):
            records.append(record := read())
            moves += max(context.moves, len(record.game.moves), 1)
            if moves > limits.STUDY_MOVES:
                raise TooLargeError(f"it is over the limit of {limits.STUDY_MOVES:,} moves")
    except TicTacFlowError:
        if context.assumed is None:
            raise
        return _question(context.assumed, data)
    if number is not None and not (records := records[number : number + 1]):
        raise NotFoundError("there is no such game")
    if not any(record.is_study or record.warnings or _has_labels(record) for record in records):
        return setup.match_or_games(records)
    return setup.games_of(records) if records[1:] else {"study": describe(records[0])}


def _has_labels(record: Record) -> bool:
    return record.root is not None and any(sgf.labels_of(node) for _, node in record.root.walk())


def _question(usual: Rules, data: bytes) -> Json:
    rules = [replace(usual, variant=variant) for variant in _VARIANTS]
    return {
        "question": "Which rules does this file follow?",
        "usual": usual.name,
        "rules": {it.name: _VARIANTS[it.variant] for it in rules},
        "encodings": {} if data.isascii() else _ENCODINGS,
    }


def _save(request: Request, _: float, __: Stop | None) -> Json:
    played = links.from_link(request.required("played", str))
    tree = Tree(played.game)
    tree.root = _root(played, request.required("rows", list))
    record = replace(with_tree(played, tree), notes=[*map(printable, request.texts("notes"))])
    suffix = request.one_of("format", ("txt", "sgf", "link"))
    if suffix == "link":
        return {"link": links.to_study_link(record)}
    writer = Writer(path := Path(f"{record.game.rules.name}-study.{suffix}"))
    text = writer.encode(record).decode()
    return {"filename": path.name, "text": text, "warnings": writer.warnings}


def _root(played: Record, rows: list[object]) -> Node:
    if len(rows) > 2 * limits.STUDY_MOVES:  # One that was opened at the limit has room to grow.
        raise TooLargeError(f"a study can have at most {2 * limits.STUDY_MOVES:,} moves")
    cursor = Cursor(game_after(played.game, 0))
    for row in rows:
        match row:
            case [int(depth), str(move), *more] if 0 <= depth <= len(cursor.nodes):
                cursor.back_to(max(depth - 1, 0))
                if depth:
                    replay(cursor, move)
                if more:
                    _annotate(cursor.nodes[-1], more[0])
            case _:
                raise FieldError("rows: each must be a move's number and its cell", "rows")
    return cursor.nodes[0]


def _annotate(node: Node, more: object) -> None:
    fields = more if isinstance(more, dict) else {}
    add_comment(node, str(fields.get("comment", "")))
    properties = fields.get("properties")
    for name, values in properties.items() if isinstance(properties, dict) else ():
        if re.fullmatch("[A-Z]+", name) and isinstance(values, list):
            for value in values:
                add_property(node, name, str(value))
