"""Tables saved as CSV, so that a spreadsheet shows their text as it is."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from tictacflow.support.files import check_replaceable, write_atomically, writing

_FORMULA = re.compile(r"(^|;)(?=\s*[-+=@])")  # Where a comma is a decimal point, ; ends a field.
_NUMBER_OR_DATE = re.compile(r"[0-9.][-0-9.,:/ eE%]*")
_PLAIN_NUMBER = re.compile(r"[1-9][0-9]{0,10}")  # Shown as it is written.


class CsvFile:
    """A table. It replaces only a file with the same columns, or with those it had `formerly`."""

    def __init__(
        self, path: Path, columns: Sequence[str], formerly: Sequence[Sequence[str]] = ()
    ) -> None:
        headers = [",".join(names) for names in (columns, *formerly)]
        check_replaceable(path, lambda line: line in headers, "a table from this command")
        self._path = path
        self._columns = columns

    def write(self, rows: Iterable[Sequence[object]]) -> None:
        """Save the table."""
        table = io.StringIO()
        csv.writer(table).writerows([self._columns, *(map(_as_text, row) for row in rows)])
        text = table.getvalue()
        with writing(self._path):
            # Excel needs a byte-order mark to read UTF-8, and other readers are better without.
            write_atomically(self._path, text.encode("ascii" if text.isascii() else "utf-8-sig"))


def _as_text(value: object) -> object:
    if not isinstance(value, str):
        return value
    if _NUMBER_OR_DATE.fullmatch(value) and not _PLAIN_NUMBER.fullmatch(value):
        return f"'{value}"
    return _FORMULA.sub(r"\1'", value)
