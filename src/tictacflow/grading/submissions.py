"""Finds each student's work in a class's folder or a download, and the bot in that work."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tictacflow.arena.bots import Student
from tictacflow.grading.downloads import MixedWorkError, split_download
from tictacflow.grading.unpacking import (
    MAX_NESTED_FOLDERS,
    OverLimitError,
    Unpacker,
    entries_of,
    is_notebook,
    is_zip,
)
from tictacflow.support.files import MAX_BYTES
from tictacflow.support.text import listed

_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+\w+|import[ \t][\w., \t]+)", re.MULTILINE)
_MAX_DEPTH = MAX_NESTED_FOLDERS + 1
_MOST_DRAFTS = 2  # More bots that are equally likely are taken for several students'.
_MOST_FILES_NAMED = 5


@dataclass(frozen=True, slots=True)
class Submission:
    """A student's bot, or else the `problem` that leaves them without one.

    `folder` holds their work and nobody else's, if there is such a one.
    """

    student: Student
    file: Path | None
    problem: str = ""
    folder: Path | None = None


def find_submissions(path: Path, ignore: Path | None = None) -> list[Submission]:
    """Return one submission for each student in a folder or a zip, or for a lone notebook."""
    if is_notebook(path):
        return [one_students(path)]
    unpacker = Unpacker()
    entries = entries_of(unpacker.unzip(path, str(path)) if is_zip(path) else path)
    entries = [entry for entry in entries if not (ignore and entry.resolve() == ignore.resolve())]
    while (
        len(entries) == 1
        and is_zip(path)
        and entries[0].is_dir()
        and not split_download(entries)[0]
    ):
        entries = entries_of(entries[0])  # Zipping a class's folder leaves it so.
    found = list(_in_folder(entries, unpacker))
    return [it if is_certain else _checked(it, len(found) == 1) for it, is_certain in found]


def one_students(path: Path) -> Submission:
    """Return the submission in a file or a folder that is known to be one student's."""
    return _unpacked(Student(path.stem), [(path, "" if path.is_dir() else path.name)], Unpacker())


def is_python(path: Path) -> bool:
    """Tell whether a path is a Python file."""
    return path.suffix.lower() == ".py" and path.is_file()


def _checked(submission: Submission, is_alone: bool) -> Submission:
    """See that work with no sure label isn't several students', of whom one would be graded."""
    rivals = _likeliest_bots(submission.folder) if submission.folder else []
    if len(rivals) > (1 if is_alone else _MOST_DRAFTS):
        raise MixedWorkError(rivals)
    if len(rivals) > 1 and not submission.student.id:
        names = listed([file.name for file in rivals])
        return Submission(submission.student, None, f"{names} are both bots: remove one")
    return submission


def _in_folder(entries: list[Path], unpacker: Unpacker) -> Iterator[tuple[Submission, bool]]:
    """Yield each submission, and whether it is certain to be one student's."""
    works, others = split_download(entries)
    for work in works:
        yield _unpacked(work.student, work.files, unpacker), work.certain
    plain = []
    for entry in others:
        inside = entries_of(entry) if entry.is_dir() else []
        if len(split_download(inside)[0]) > (len(entries) > 1):  # A download, such as a section's.
            yield from _in_folder(inside, unpacker)
        else:
            plain.append(entry)
    yield from ((submission, False) for submission in _from_class_folder(plain, unpacker))


def _from_class_folder(entries: list[Path], unpacker: Unpacker) -> Iterator[Submission]:
    """Yield a submission for each folder, zip, notebook and Python file that isn't a helper."""
    sources = {entry: _source(entry) for entry in entries if is_python(entry)}
    imports = {file: _imported_by(source) - {file.stem} for file, source in sources.items()}
    imported = set[str]().union(*imports.values())
    bots = {file.stem for file, source in sources.items() if _rank(source)}
    folders = {
        entry: _bot_in(entry) for entry in entries if entry.is_dir() and entry.name not in imported
    }
    unpacked_already = bots | {folder.name for folder, file in folders.items() if file}
    for entry in entries:
        if entry in sources:
            # A file with no bot in it is still a student's, unless it serves one or runs one.
            is_helper = entry.stem in {*imported, "__init__"} or imports[entry] & bots
            if entry.stem in bots or not is_helper:
                yield Submission(Student(entry.stem), entry)
        elif file := folders.get(entry):
            yield Submission(Student(entry.name), file, folder=entry)
        elif entry in folders:
            found = _unpacked(Student(entry.name), [(entry, "")], unpacker)
            # Beside loose files only, a folder without code is more likely their data.
            if found.file or any(folders.values()):
                yield found
        elif (is_zip(entry) or is_notebook(entry)) and entry.stem not in unpacked_already:
            yield _unpacked(Student(entry.stem), [(entry, entry.name)], unpacker)


def _unpacked(student: Student, files: list[tuple[Path, str]], unpacker: Unpacker) -> Submission:
    """Gather files, each under a given name, in a folder of the student's own."""
    folder = unpacker.new_folder()
    unpacker.next_student()
    try:
        problems = [why for source, name in files for why in unpacker.add(source, folder / name)]
    except OverLimitError as error:  # Without all of their files, a mark would be unfair.
        return Submission(student, None, str(error))
    file = _bot_in(folder)
    if file and (not problems or _rank(_source(file))):
        return Submission(student, file, folder=folder)
    if problems:
        return Submission(student, None, problems[0])
    names = [path.name for path in _files_in(folder, _MAX_DEPTH)][:_MOST_FILES_NAMED]
    found = f"there is no Python file to grade, only {listed(names)}" if names else ""
    return Submission(student, None, found or "no file was handed in")


def _bot_in(folder: Path) -> Path | None:
    return next(iter(_likeliest_bots(folder, or_any_code=True)), None)


def _likeliest_bots(folder: Path, or_any_code: bool = False) -> list[Path]:
    """Return the files that are likeliest to be the bot. CS50's `runner.py` only draws one."""
    sources = {file: _source(file) for file in filter(is_python, _files_in(folder, _MAX_DEPTH))}
    imported = set[str]().union(
        *(_imported_by(text) - {it.stem} for it, text in sources.items() if _rank(text))
    )
    merits = {
        file: (
            _rank(text),
            file.stem.lower() in ("tictactoe", "bot"),
            -len(file.parts),
            file.stem not in imported,
        )
        for file, text in sources.items()
        if _rank(text) or (or_any_code and file.stem.lower() not in ("runner", "__init__"))
    }
    best = max(merits.values(), default=None)
    return [file for file, merit in merits.items() if merit == best]


def _files_in(folder: Path, depth: int) -> Iterator[Path]:
    for entry in entries_of(folder):
        if entry.is_file():
            yield entry
        elif depth > 1 and entry.is_dir():
            yield from _files_in(entry, depth - 1)


def _rank(source: str) -> int:
    """Return 2 if the source defines or imports `choose`, else 1 for `minimax`, else 0."""
    for rank, name in ((2, "choose"), (1, "minimax")):
        if re.search(
            rf"(?m)^(def +{name}\b|{name} *[=:]|from +[\w.]+ +import .*\b{name}\b)", source
        ):
            return rank
    return 0


def _imported_by(source: str) -> set[str]:
    return {name for line in _IMPORT.findall(source) for name in re.findall(r"\w+", line)}


def _source(file: Path) -> str:
    """Return a file's text. It is searched and not parsed, because it may well not parse."""
    try:
        with file.open(encoding="utf-8-sig", errors="replace") as text:
            return text.read(MAX_BYTES)
    except OSError:
        return ""  # Its own process will say why, and the rest of the class goes on.
