"""Reading games in any format, which is told by a file's contents and never by its name."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from tictacflow.core import Cell, Game, Rules
from tictacflow.records import openings, text
from tictacflow.records.record import Record, Unread
from tictacflow.support import files
from tictacflow.support.errors import RecordError
from tictacflow.support.text import printable, quoted

MAX_DATABASE_BYTES = 200_000_000  # For `convert` and the library. Elsewhere `MAX_BYTES` holds.

_DECLARED_ENCODING = re.compile(
    rb"""(?:CA\[|encoding=["'])(gb\w{1,5}|big5|shift.jis|euc.(?:kr|jp)|koi8.[ru]"""
    rb"""|[a-z]+-?125\d|iso.?8859.\d+|latin.?\d)[]"']""",
    re.I,
)
_DECLARED_WITHIN = 1 << 16


def read_games(path: str | os.PathLike[str], *, encoding: str | None = None) -> list[Game]:
    """Return the games in a file of any format that we read.

    `encoding` is for a file that isn't Unicode or Windows-1252, and doesn't declare its own.
    """
    with naming(Path(path)):
        return [read().game for read in split_file(Path(path), MAX_DATABASE_BYTES, encoding)]


def parse_games(text: str) -> list[Game]:
    """Return the games in a text of any format that we read."""
    return [record.game for record in parse(text, MAX_DATABASE_BYTES)]


def parse(data: bytes | str, limit: int = files.MAX_BYTES) -> list[Record]:
    """Read the games, at least one, in a file's contents."""
    file = io.BytesIO(data.encode(errors="replace") if isinstance(data, str) else data)
    files.check_size(file.seek(0, os.SEEK_END), limit)
    return [read() for read in _split(file, "utf-8" if isinstance(data, str) else _encoding(file))]


def read(path: Path, encoding: str | None = None) -> list[Record]:
    """Read the games, at least one, in a file."""
    with naming(path):
        return [read() for read in split_file(path, encoding=encoding)]


def split_file(
    path: Path, limit: int = files.MAX_BYTES, encoding: str | None = None
) -> Iterator[Unread]:
    """Yield a file's games, at least one, while holding only a little of it in memory."""
    with files.opened(path) as file:
        files.check_size(file.seek(0, os.SEEK_END), limit)
        yield from _split(file, _encoding(file, encoding))


def read_openings(path: Path, rules: Rules) -> list[tuple[Cell, ...]]:
    """Read the openings, at least one, in a file."""
    with naming(path):
        return openings.parse(files.decode(files.read_bytes(path)), rules)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put a file's name before any complaint about it."""
    try:
        yield
    except RecordError as error:
        raise RecordError(f"{printable(str(path))}: {error}") from None


def _encoding(file: BinaryIO, given: str | None = None) -> str:
    try:
        "".encode(given or "ascii")
    except (LookupError, ValueError):
        raise RecordError(f"{quoted(given)} is not an encoding, such as gbk or cp1251") from None
    file.seek(0)
    declared = _DECLARED_ENCODING.search(file.read(_DECLARED_WITHIN))
    return files.encoding_of(file, *filter(None, [given, declared and declared[1].decode()]))


def _split(file: BinaryIO, encoding: str) -> Iterator[Unread]:
    games = _split_as(file, encoding)
    first = next(games, None)
    if first is None:
        raise RecordError("no game found in it")
    return chain([first], games)


def _split_as(file: BinaryIO, encoding: str) -> Iterator[Unread]:
    # Deferred, because every game in the terminal loads this module and few need these.
    from tictacflow.records import bare, playok, psq, renjunet, renlib, sgf

    rest = files.text_chunks(file, encoding)
    head = "".join(islice(rest, 2))
    if not head.strip():
        raise RecordError("it is empty")
    # Where a file opens as SGF or XML, a line in one of its comments mustn't decide the format.
    opens_as = {"(": [sgf], "<": [renjunet]}.get(head.lstrip()[0], [])
    formats = [*opens_as, text, playok, sgf, psq, renjunet, renlib]
    found = next((format for format in formats if format.recognises(head)), bare)
    games: Iterator[Unread] = found.split(chain([head], rest))
    return games
