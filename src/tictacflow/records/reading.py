"""Reading games in any format, which is told by a file's contents and never by its name."""

import codecs
import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from tictacflow.core.cells import Cell
from tictacflow.core.game import Game
from tictacflow.core.rules import Rules
from tictacflow.records import openings, text
from tictacflow.records.record import Record, Unread
from tictacflow.support import files
from tictacflow.support.errors import RecordError
from tictacflow.support.text import printable

MAX_DATABASE_BYTES = 200_000_000  # For `convert` and the library. Elsewhere `MAX_BYTES` holds.

_DECLARED_ENCODING = re.compile(
    rb"""(?:CA\[|encoding=["'])(gb\w{1,5}|big5|shift.jis|euc.(?:kr|jp)|koi8.[ru]"""
    rb"""|[a-z]+-?125\d|iso.?8859.\d+|latin.?\d)[]"']""",
    re.I,
)
_DECLARED_WITHIN = 1 << 16
_TRIAL_GAMES = 100


def read_games(path: str | os.PathLike[str]) -> list[Game]:
    """Return the games in a file of any format that we read."""
    with naming(Path(path)):
        return [read().game for read in split_file(Path(path), MAX_DATABASE_BYTES)]


def parse_games(text: str) -> list[Game]:
    """Return the games in a text of any format that we read."""
    return [record.game for record in parse(text, MAX_DATABASE_BYTES)]


def parse(data: bytes | str, limit: int = files.MAX_BYTES) -> list[Record]:
    """Read the games, at least one, in a file's contents."""
    data = data.encode(errors="replace") if isinstance(data, str) else data
    return [read() for read in _split(io.BytesIO(data), limit)]


def read(path: Path) -> list[Record]:
    """Read the games, at least one, in a file."""
    with naming(path):
        return [read() for read in split_file(path)]


def split_file(path: Path, limit: int = files.MAX_BYTES) -> Iterator[Unread]:
    """Yield a file's games, at least one, while holding only a little of it in memory."""
    with files.opened(path) as file:
        yield from _split(file, limit)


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


def _split(file: BinaryIO, limit: int) -> Iterator[Unread]:
    files.check_size(file.seek(0, os.SEEK_END), limit)
    games = _split_as(file, files.unicode_encoding(file) or _legacy_encoding(file))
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


def _legacy_encoding(file: BinaryIO) -> str:
    """Return the encoding of a file that isn't Unicode: as declared, unless it won't read so."""
    file.seek(0)
    likeliest = "cp1252"
    if declared := _DECLARED_ENCODING.search(file.read(_DECLARED_WITHIN)):
        with suppress(LookupError):
            likeliest = codecs.lookup(declared[1].decode("latin-1")).name
    # Chinese files often declare another encoding, and in theirs "]" can be half a character.
    for encoding in (likeliest, "gb18030"):
        with suppress(RecordError):
            for read in islice(_split_as(file, encoding), _TRIAL_GAMES):
                read()
            return encoding
    return likeliest
