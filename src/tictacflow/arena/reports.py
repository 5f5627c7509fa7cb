"""The files that a tournament or a grading leaves. Each replaces only a file of its own kind."""

import codecs
import csv
import io
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tictacflow._errors import TicTacFlowError
from tictacflow._files import cause_of, write_atomically
from tictacflow._text import quoted
from tictacflow.records import Record, to_text

_TITLE = "# Games from tictacflow arena"
_FORMULA = re.compile(r"(^|;)(?=\s*[-+=@])")  # Where a comma is a decimal point, ; ends a field.
_NUMBER_OR_DATE = re.compile(r"[0-9.][-0-9.,:/ eE%]*")
_PLAIN_NUMBER = re.compile(r"[1-9][0-9]{0,10}")  # Shown as it is written.


class GamesFile:
    """Records, added as the games end, so that even a killed tournament keeps them."""

    def __init__(self, path: Path, seed: int) -> None:
        _check_writable(path, _TITLE, "an arena's games")
        self._path = path
        self._heading: str | None = f"{_TITLE}\n# The seed was {seed}.\n"

    def add(self, record: Record) -> None:
        """Save a game. The first replaces what the file held."""
        with _writing(self._path), self._path.open("wb" if self._heading else "ab") as file:
            file.write(f"{self._heading or ''}\n{to_text([record])}".encode())
        self._heading = None


class CsvFile:
    """A table for a spreadsheet."""

    def __init__(self, path: Path, columns: Sequence[str]) -> None:
        _check_writable(path, ",".join(columns), "a table from this command")
        self._path = path
        self._columns = columns

    def write(self, rows: Iterable[Sequence[object]]) -> None:
        """Save the table, so that its text stays text."""
        table = io.StringIO()
        csv.writer(table).writerows([self._columns, *(map(_as_text, row) for row in rows)])
        text = table.getvalue()
        with _writing(self._path):
            # Excel needs a byte-order mark to read UTF-8, and other readers are better without.
            write_atomically(self._path, text.encode("ascii" if text.isascii() else "utf-8-sig"))


def _as_text(value: object) -> object:
    if not isinstance(value, str):
        return value
    if _NUMBER_OR_DATE.fullmatch(value) and not _PLAIN_NUMBER.fullmatch(value):
        return f"'{value}"
    return _FORMULA.sub(r"\1'", value)


def _check_writable(path: Path, first_line: str, kind: str) -> None:
    """Fail now, and not after the work, unless the path is free or holds an earlier result."""
    with _writing(path):
        if path.exists():
            if not path.is_file():
                raise TicTacFlowError(f"{quoted(path, 200)} is not a file: give a file's name")
            with path.open("r+b") as file:
                found = file.readline(1000).removeprefix(codecs.BOM_UTF8)
            if found and found.rstrip() != first_line.encode():
                raise TicTacFlowError(
                    f"{quoted(path, 200)} already holds something other than {kind}: "
                    "choose another name, or delete it first"
                )
        tempfile.TemporaryFile(dir=path.parent).close()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TicTacFlowError(f"{quoted(path, 200)} can't be written: {cause_of(error)}") from None
