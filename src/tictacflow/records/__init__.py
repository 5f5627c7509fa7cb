"""Games in files: our text format both ways, and .psq, SGF, bare moves and openings to read.

A format is told by its contents, never by the name of its file.
"""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tictacflow._errors import RecordError
from tictacflow._files import decode, read_bytes
from tictacflow._grid import Cell
from tictacflow._text import printable
from tictacflow.records import moves, openings, psq, sgf, text
from tictacflow.records.record import Record, match_of, records_of
from tictacflow.records.text import to_text
from tictacflow.rules import Rules

__all__ = ["Record", "match_of", "parse", "read", "read_openings", "records_of", "to_text"]

_DECLARED_ENCODING = re.compile(rb"CA\[(gb\w{1,5}|big5|shift.jis|euc.kr|[a-z]+-?125\d)\]", re.I)


def parse(data: bytes | str) -> list[Record]:
    """Read the games, at least one, in a file's contents."""
    data = data.encode(errors="replace") if isinstance(data, str) else data
    contents = decode(data)
    if not contents.strip():
        raise RecordError("it is empty")
    if sgf.recognises(contents) and (contents.lstrip()[0] == "(" or not text.recognises(contents)):
        return _parse_sgf(data)
    if text.recognises(contents):
        return text.parse(contents)
    if psq.recognises(contents):
        return psq.parse(contents)
    return moves.parse_bare_moves(contents)


def read(path: Path) -> list[Record]:
    """Read the games, at least one, in a file."""
    with naming(path):
        return parse(read_bytes(path))


def read_openings(path: Path, rules: Rules) -> list[tuple[Cell, ...]]:
    """Read the openings, at least one, in a file."""
    with naming(path):
        return openings.parse(decode(read_bytes(path)), rules)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put a file's name before any complaint about it."""
    try:
        yield
    except RecordError as error:
        raise RecordError(f"{printable(str(path))}: {error}") from None


def _parse_sgf(data: bytes) -> list[Record]:
    encoding = "cp1252"
    if declared := _DECLARED_ENCODING.search(data):
        with suppress(LookupError):
            encoding = codecs.lookup(declared[1].decode("latin-1")).name
    try:
        return sgf.parse(decode(data, encoding))
    except RecordError:
        # Chinese files often declare another encoding, and in theirs "]" can be half a character.
        with suppress(RecordError):
            return sgf.parse(decode(data, "gb18030"))
        raise
