"""Fills in a copy of Canvas's gradebook export, or of Moodle's worksheet, to upload as it is."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from tictacflow.grading.marks import Grade
from tictacflow.support.errors import RecordError, TicTacFlowError
from tictacflow.support.files import (
    check_replaceable,
    decode,
    read_bytes,
    write_atomically,
    writing,
)
from tictacflow.support.text import listed, printable, quoted

Row = list[str]

_CANVAS, _MOODLE = ("ID", "Section"), ("Identifier", "Grade", "Last modified (grade)")
_NAMES = ("Student", "LastName", "FirstName", "Full name")
_IDS = ("ID", "Identifier", "SIS User ID", "SIS Login ID", "ID number")
# Both importers know a column only by its exact spelling.
_SPELLINGS = {
    name.lower(): name for name in (*_CANVAS, *_MOODLE, *_NAMES, *_IDS, "Group", "Maximum Grade")
}
_ASSIGNMENT = re.compile(r"(.*) \([0-9]+\)")
_NUMBER = re.compile(r"[0-9]+([.,](?![0-9]{3}$)[0-9]+)?(?i:e\+?[0-9]{1,2})?")  # 1,000 could mean 1.
_FULL_MARKS = 100


class Gradebook:
    """It is read and checked at once, so that a fault shows before the grading and not after."""

    def __init__(self, path: Path, column: str | None) -> None:
        self.path = path.with_name(f"{path.stem}-marked{path.suffix}")
        self.notes: list[str] = []
        try:
            self._delimiter, rows = _table_in(decode(read_bytes(path)))
            self._header = rows[0]
            self._is_canvas = "Identifier" not in self._header
            self._rows = [row + [""] * (len(self._header) - len(row)) for row in rows[1:]]
            self._column = self._column_named(column)
            self._people = [row for row in self._rows if any(map(_letters, self._cells(row, _IDS)))]
            for row in self._people:
                self._points(row)
        except TicTacFlowError as error:
            raise TicTacFlowError(f"{quoted(path, 200)} can't be filled in: {error}") from None
        check_replaceable(self.path, lambda line: self._header[0] in line, "a gradebook")

    def write(self, grades: Sequence[Grade]) -> None:
        """Save the copy. `notes` then names everybody whose mark isn't in it."""
        people = self._people
        found = [(grade, self._rows_of(grade, people)) for grade in grades]
        claims = Counter(id(row) for _, rows in found for row in rows)
        unmatched, stopped, filled = [], [], 0
        for grade, rows in found:
            if not rows or any(claims[id(row)] > 1 for row in rows):
                unmatched.append(grade.bot)
            elif grade.score is None:
                stopped.append(grade.bot)
            else:
                for row in rows:
                    points, sign = self._points(row)
                    mark = f"{grade.score * points / _FULL_MARKS:.2f}"
                    row[self._column] = mark.replace(".", sign)
                filled += len(rows)
        self._save()
        absent = [self._name(row) for row in people if id(row) not in claims]
        self.notes.append(f"{filled} of {len(people)} marks are in {quoted(self.path, 200)}.")
        for names, why in (
            (unmatched, "Not matched to one row of the gradebook"),
            (stopped, "Left as they were, since grading stopped"),
            (absent, "In the gradebook, with no work found"),
        ):
            self.notes += [f"{why}: {'; '.join(names)}."] if names else []

    def _column_named(self, name: str | None) -> int:
        header = self._header
        if not self._is_canvas:
            if name and name.casefold() != "grade":
                raise TicTacFlowError("Moodle reads marks only from 'Grade', so leave out --column")
            if "Maximum Grade" not in header:
                raise TicTacFlowError("its assignment is graded on a scale, and not with points")
            return header.index("Grade")
        titles = {
            at: found[1] for at, it in enumerate(header) if (found := _ASSIGNMENT.fullmatch(it))
        }
        chosen = [
            at
            for at in titles
            if not name or name.casefold() in (header[at].casefold(), titles[at].casefold())
        ]
        if len(chosen) == 1:
            return chosen[0]
        if chosen or not name:
            choices = f": {listed([quoted(header[at], 60) for at in chosen])}" if chosen else ""
            raise TicTacFlowError(f"say with --column which assignment gets the marks{choices}")
        self.notes.append(
            f"No assignment is called {quoted(name, 60)}, so Canvas will offer to make one."
        )
        header.append(printable(name))
        for row in self._rows:
            row.append(str(_FULL_MARKS) if _is_points_row(row) else "")
        return len(header) - 1

    def _rows_of(self, grade: Grade, people: list[Row]) -> list[Row]:
        """Find a student by their number, or else by a name that only one row has, or a group's."""
        student = grade.student
        by_id = [row for row in people if student.id in map(_plain_id, self._cells(row, _IDS))]
        if student.id and len(by_id) == 1:
            return by_id
        name = _letters(student.name)
        if group := [row for row in people if name in map(_letters, self._cells(row, ["Group"]))]:
            return group
        # A number that the gradebook lacks is somebody else's, if it comes from the same system.
        if student.late is not None and self._is_canvas:
            return []
        by_name = [row for row in people if name in self._spellings(row)]
        return by_name if len(by_name) == 1 else []

    def _spellings(self, row: Row) -> set[str]:
        """Return "Smith, Ann" in both orders, and any login, as a file may be named after those."""
        last, _, first = self._name(row).partition(",")
        return set(map(_letters, [last + first, first + last, *self._cells(row, _IDS[2:])]))

    def _name(self, row: Row) -> str:
        return printable(", ".join(self._cells(row, _NAMES) or self._cells(row, _IDS)[:1]))

    def _cells(self, row: Row, columns: Sequence[str]) -> list[str]:
        cells = (row[self._header.index(it)].strip() for it in columns if it in self._header)
        return list(filter(None, cells))

    def _points(self, row: Row) -> tuple[float, str]:
        """Return what a row's work is marked out of, and the decimal sign that its system wants."""
        if self._is_canvas:
            most = next((it[self._column] for it in self._rows if _is_points_row(it)), "")
        else:
            most = row[self._header.index("Maximum Grade")]
        if not _NUMBER.fullmatch(most := unicodedata.normalize("NFKC", most).strip()):
            place = "the row 'Points Possible'" if self._is_canvas else "'Maximum Grade'"
            raise TicTacFlowError(f"{place} has {quoted(most)}, and needs points such as 20.00")
        return float(most.replace(",", ".")), "," if self._is_canvas and "," in most else "."

    def _save(self) -> None:
        table = io.StringIO()
        # Moodle takes only commas. Canvas takes semicolons too, as they go with decimal commas.
        delimiter = ";" if self._is_canvas and self._delimiter == ";" else ","
        csv.writer(table, delimiter=delimiter).writerows([self._header, *self._rows])
        with writing(self.path):
            write_atomically(self.path, table.getvalue().encode("utf-8-sig"))


def _table_in(text: str) -> tuple[str, list[Row]]:
    """Return the delimiter, and the rows from the header on, without any that are empty."""
    for delimiter, wanted in product(",;\t|", (_CANVAS, _MOODLE)):
        try:
            rows = [
                row
                for row in csv.reader(io.StringIO(text), delimiter=delimiter)
                if "".join(row).strip()
            ]
        except csv.Error as error:
            raise RecordError(f"it is not a table: {error}") from None
        for start, row in enumerate(rows):
            header = [_SPELLINGS.get(cell.strip().lower(), cell.strip()) for cell in row]
            if set(wanted) <= set(header):
                used = [at for at, name in enumerate(header) if name]
                rest = ([it[at] for at in used if at < len(it)] for it in rows[start + 1 :])
                return delimiter, [[header[at] for at in used], *rest]
    raise RecordError(
        f"it has neither Canvas's columns ({listed(['Student', *_CANVAS])}) nor those of Moodle's "
        f"worksheet in English ({listed(_MOODLE)}). Save it as CSV"
    )


def _is_points_row(row: Row) -> bool:
    return any(_letters(cell) == "pointspossible" for cell in row)


def _plain_id(cell: str) -> str:
    """Undo what Moodle and spreadsheets add to a number: "Participant 12", "12.0" or "1,234"."""
    number = re.fullmatch(r"(?i:participant )?([0-9][0-9, ]*?)(?:[.,]0{1,2})?", cell)
    return re.sub("[, ]", "", number[1]) if number else cell


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
