"""Reading games in any format, which is told by a file's contents and never by its name."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from tictacflow.core import Cell, Game, Rules
from tictacflow.records import openings, text
from tictacflow.records.context import Context
from tictacflow.records.record import Record, Unread
from tictacflow.support import files
from tictacflow.support.errors import RecordError, TicTacFlowError
from tictacflow.support.text import printable, quoted, sentence

MAX_DATABASE_BYTES = 200_000_000  # For `convert` and the library. Elsewhere `MAX_BYTES` holds.

_DECLARED_ENCODING = re.compile(
    rb"""(?:CA\[|encoding=["'])(gb\w{1,5}|big5|shift.jis|euc.(?:kr|jp)|koi8.[ru]"""
    rb"""|[a-z]+-?125\d|iso.?8859.\d+|latin.?\d)[]"']""",
    re.I,
)
_DECLARED_WITHIN = 1 << 16
_LONGEST_POS = 226


def read_games(
    path: str | os.PathLike[str], *, rules: Rules | str | None = None, encoding: str | None = None
) -> list[Game]:
    """Return the main line of each game in a file of any format that we read.

    `rules` are for a file that doesn't state its own. `encoding` is for one that isn't Unicode or
    Windows-1252, and doesn't declare its own.
    """
    context = context_of(rules, encoding)
    with naming(Path(path)):
        return [read().game for read in split_file(Path(path), MAX_DATABASE_BYTES, context)]


def parse_games(text: str, *, rules: Rules | str | None = None) -> list[Game]:
    """Return the main line of each game in a text of any format that we read."""
    return [read().game for read in split_data(text, MAX_DATABASE_BYTES, context_of(rules))]


def parse(data: bytes | str, rules: Rules | str | None = None) -> list[Record]:
    """Read the games, at least one, in a file's contents."""
    return [read() for read in split_data(data, files.MAX_BYTES, context_of(rules))]


def read(path: Path, encoding: str | None = None, rules: Rules | str | None = None) -> list[Record]:
    """Read the games, at least one, in a file."""
    context = context_of(rules, encoding)
    with naming(path):
        return [read() for read in split_file(path, files.MAX_BYTES, context)]


def context_of(rules: Rules | str | None = None, encoding: str | None = None) -> Context:
    """Check what a caller says about a file."""
    try:
        "".encode(encoding or "ascii")
    except (LookupError, ValueError):
        raise RecordError(f"{quoted(encoding)} is not an encoding, such as gbk or cp1251") from None
    return Context(None if rules is None else Rules.parse(str(rules)), encoding)


def split_data(data: bytes | str, limit: int, context: Context) -> Iterator[Unread]:
    """Yield the games, at least one, in a file's contents."""
    file = io.BytesIO(data.encode(errors="replace") if isinstance(data, str) else data)
    return _split(file, limit, context, "utf-8" if isinstance(data, str) else None)


def split_file(path: Path, limit: int, context: Context) -> Iterator[Unread]:
    """Yield a file's games, at least one, while holding only one of them in memory."""
    with files.opened(path) as file:
        yield from _split(file, limit, context)


def read_openings(path: Path, rules: Rules, most: int | None = None) -> list[tuple[Cell, ...]]:
    """Read the openings in a file: at least one, and no further than the first `most`."""
    with naming(path):
        return openings.parse(files.decode(files.read_bytes(path)), rules, most)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put a file's name before any complaint about it."""
    try:
        yield
    except RecordError as error:
        raise RecordError(f"{printable(str(path))}: {error}") from None


def _encoding(file: BinaryIO, given: str | None) -> str:
    file.seek(0)
    declared = _DECLARED_ENCODING.search(file.read(_DECLARED_WITHIN))
    return files.encoding_of(file, *filter(None, [given, declared and declared[1].decode()]))


def _split(
    file: BinaryIO, limit: int, context: Context, encoding: str | None = None
) -> Iterator[Unread]:
    files.check_size(file.seek(0, os.SEEK_END), limit)
    games = _split_as(file, context, encoding)
    first = next(games, None)
    if first is None:
        raise RecordError("no game found in it")
    return (partial(_under_rules, read, context) for read in chain([first], games))


def _under_rules(read: Unread, context: Context) -> Record:
    """Read a game. Refuse it if it states other rules than were given, and say if none were."""
    context.assumed, context.moves = None, 0
    try:
        record = read()
    except TicTacFlowError as error:
        assumed = f" ({_assumption(context.assumed)})" if context.assumed else ""
        raise RecordError(f"{error}{assumed}") from None
    if context.rules not in (None, rules := record.game.rules):
        raise RecordError(f"it states that its rules are {rules.name}, so they can't be others")
    if context.assumed:
        return replace(record, warnings=[sentence(_assumption(rules)), *record.warnings])
    return record


def _assumption(rules: Rules) -> str:
    return f"the file doesn't state its rules, so {rules.name} was assumed: --rules gives others"


def _split_as(file: BinaryIO, context: Context, encoding: str | None) -> Iterator[Unread]:
    # Deferred, because every game in the terminal loads this module and few need these.
    from tictacflow.records import bare, library, lists, playok, psq, renjunet, renlib, sgf

    file.seek(0)
    start = b"" if encoding else file.read(_LONGEST_POS + 1)
    if start.startswith(library.SIGNATURE):
        return iter([partial(library.read, start + file.read(), context)])
    if lists.is_pos(start):
        return iter([partial(lists.read_pos, start, context)])
    rest = files.text_chunks(file, encoding or _encoding(file, context.encoding))
    head = "".join(islice(rest, 2))
    if not head.strip():
        raise RecordError("it is empty")
    # Where a file opens as SGF or XML, a line in one of its comments mustn't decide the format.
    opens_as = {"(": [sgf], "<": [renjunet]}.get(head.lstrip()[0], [])
    formats = [*opens_as, text, playok, sgf, psq, renjunet, renlib, lists]
    found = next((format for format in formats if format.recognises(head)), bare)
    games: Iterator[Unread] = found.split(chain([head], rest), context)
    return games
