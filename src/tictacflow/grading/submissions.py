"""Finds each student's work in a class's folder, or in a download from Canvas or Moodle."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tictacflow.arena.bots import Student
from tictacflow.grading.unpacking import (
    MAX_NESTED_FOLDERS,
    Unpacker,
    entries_of,
    is_notebook,
    is_zip,
)
from tictacflow.support.files import MAX_BYTES
from tictacflow.support.text import listed, printable

# smithann_LATE_12345_678901_tictactoe-1.py, or smithann_12345_text.html for typed text.
_CANVAS = re.compile(
    r"(?P<name>.+?)_(?P<late>(?i:late)_)?(?P<id>[0-9]+)_"
    r"(?:(?P<number>[0-9]{3,})_(?P<file>.+)|(?:text|link)\.html)"
)
# Ann Smith_123456_assignsubmission_file_, which is a folder or else goes on with a file's name.
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>[0-9]+)_assignsubmission_[a-z]+_?(?P<file>.*)")
# What Canvas, and a browser before it, add to the name of a file that is handed in again.
_VERSION = re.compile(r"(-[0-9]+|-[0-9a-f]{8}-[-0-9a-f]{27}| ?\([0-9]+\))+(?=\.\w+$)")
_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+\w+|import[ \t][\w., \t]+)", re.MULTILINE)
_MAX_DEPTH = MAX_NESTED_FOLDERS + 1
_MOST_FILES_NAMED = 5


@dataclass(frozen=True, slots=True)
class Submission:
    """A student's bot, or else the `problem` that leaves them without one."""

    student: Student
    file: Path | None
    problem: str = ""


def find_submissions(path: Path, ignore: Path | None = None) -> list[Submission]:
    """Return one submission for each student in a folder or a zip, or for a lone notebook."""
    unpacker = Unpacker()
    if is_notebook(path):
        return [_unpacked(Student(path.stem), [(path, path.name)], unpacker)]
    entries = entries_of(unpacker.unzip(path, str(path)) if is_zip(path) else path)
    entries = [entry for entry in entries if not (ignore and entry.resolve() == ignore.resolve())]
    while len(entries) == 1 and _is_wrapper(entries[0], is_zip(path)):
        entries = entries_of(entries[0])

    downloaded: defaultdict[str, list[tuple[re.Match[str], Path]]] = defaultdict(list)
    others = []
    for entry in entries:
        if label := _label(entry):
            downloaded[label["id"]].append((label, entry))
        else:
            others.append(entry)
    return [
        *(_from_download(work, unpacker) for work in downloaded.values()),
        *_from_class_folder(others, unpacker),
    ]


def is_python(path: Path) -> bool:
    """Tell whether a path is a Python file."""
    return path.suffix.lower() == ".py" and path.is_file()


def _label(entry: Path) -> re.Match[str] | None:
    return _MOODLE.fullmatch(entry.name) or _CANVAS.fullmatch(entry.name)


def _is_wrapper(entry: Path, is_zipped: bool) -> bool:
    """Tell whether a lone folder holds a class, as zipping or unzipping it leaves it."""
    if not entry.is_dir() or _label(entry):
        return False
    return is_zipped or any(map(_label, entries_of(entry)))


def _from_download(work: list[tuple[re.Match[str], Path]], unpacker: Unpacker) -> Submission:
    """Give a student's files their own names back. Of two with one name, the later counts."""
    labels = [label for label, _ in work]
    late = any(it["late"] for it in labels) if labels[0].re is _CANVAS else None
    files = []
    for label, entry in sorted(work, key=lambda it: int(it[0].groupdict().get("number") or 0)):
        name = _VERSION.sub("", label["file"] or "").lstrip(".")
        files.append((entry, name or ("" if entry.is_dir() else entry.name)))
    return _unpacked(Student(printable(labels[0]["name"]), labels[0]["id"], late), files, unpacker)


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
            yield Submission(Student(entry.name), file)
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
    problems = [why for source, name in files for why in unpacker.add(source, folder / name)]
    file = _bot_in(folder)
    if file and (not problems or _rank(_source(file))):
        return Submission(student, file)
    if problems:
        return Submission(student, None, problems[0])
    names = [path.name for path in _files_in(folder, _MAX_DEPTH)][:_MOST_FILES_NAMED]
    found = f"there is no Python file to grade, only {listed(names)}" if names else ""
    return Submission(student, None, found or "no file was handed in")


def _bot_in(folder: Path) -> Path | None:
    """Return the likeliest bot among one student's files. CS50's `runner.py` only draws one."""
    files = filter(is_python, _files_in(folder, _MAX_DEPTH))
    ranks = {file: _rank(_source(file)) for file in files}
    return max(
        (file for file in ranks if ranks[file] or file.stem.lower() not in ("runner", "__init__")),
        key=lambda it: (ranks[it], it.stem.lower() in ("tictactoe", "bot"), -len(it.parts)),
        default=None,
    )


def _files_in(folder: Path, depth: int) -> Iterator[Path]:
    for entry in entries_of(folder):
        if entry.is_file():
            yield entry
        elif depth > 1 and entry.is_dir():
            yield from _files_in(entry, depth - 1)


def _rank(source: str) -> int:
    """Return 2 if the source defines or imports `choose`, else 1 for `minimax`, else 0."""
    for rank, name in ((2, "choose"), (1, "minimax")):
        if re.search(rf"(?m)^(def +{name}\b|{name} *[=:]|from .* import .*\b{name}\b)", source):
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
