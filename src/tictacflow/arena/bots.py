"""Which bots the words on a command line mean, and what each is called."""

import os
import re
import shutil
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from tictacflow._errors import TicTacFlowError
from tictacflow._files import MAX_BYTES, cause_of
from tictacflow._text import printable, quoted
from tictacflow.gomocup.manager import can_describe
from tictacflow.match import LEVELS, MAX_NAME_LENGTH
from tictacflow.rules import Rules

BUILT_IN = (*LEVELS, "random")

_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+\w+|import[ \t][\w., \t]+)", re.MULTILINE)
_EXTENSION = re.compile(r"\.[A-Za-z]+$")  # An engine's name may end in a version, such as 2.0.
_NOT_A_STUDENTS = ("venv", "env", "site-packages")
_MAX_DEPTH = 3


@dataclass(frozen=True, slots=True)
class Bot:
    """A player in the arena. Its `source` is a built-in's name, or else an absolute path."""

    name: str
    kind: Literal["built in", "file", "engine"]
    source: str


def find_bots(words: Sequence[str], rules: Rules) -> list[Bot]:
    """Return the bots that levels, files, folders and engines stand for, all named apart."""
    bots: list[Bot] = []
    for word in words:
        try:
            bots.extend(_bots_for(word, rules))
        except OSError as error:
            raise TicTacFlowError(f"{quoted(word, 200)} can't be read: {cause_of(error)}") from None
    return _named_apart(bots)


def _bots_for(word: str, rules: Rules) -> list[Bot]:
    if word.lower() in BUILT_IN:
        return [Bot(word.lower(), "built in", word.lower())]
    path = Path(os.path.abspath(os.path.expanduser(word)))  # noqa: PTH100, PTH111
    if word and path.is_dir():
        if bots := list(_bots_in(path)):
            return bots
        raise TicTacFlowError(f"the folder {quoted(word, 200)} holds no Python file")
    if _is_python(path):
        return [Bot(path.stem, "file", str(path))]
    if word and (program := _program(word, path)):
        if not can_describe(rules):
            raise TicTacFlowError(
                f"{quoted(word, 200)} is taken for a Gomocup engine, and those play only five "
                f"in a row with no vanishing, not {rules.name}"
            )
        return [Bot(_EXTENSION.sub("", Path(program).name), "engine", program)]
    if word and path.exists():
        raise TicTacFlowError(f"{quoted(word, 200)} is neither a .py file nor an executable")
    raise TicTacFlowError(
        f"{quoted(word, 200)} is not a bot: there is no such file or folder, "
        f"and the built-in bots are {', '.join(BUILT_IN)}"
    )


def _program(word: str, path: Path) -> str | None:
    """Find an executable. Only an engine's name is looked up, lest a typo run another program."""
    found = shutil.which(str(path))
    if not found and word.lower().startswith("pbrain-"):
        found = shutil.which(word) or shutil.which(word, path=Path(sys.executable).parent)
    return found and str(Path(found).absolute())


def _bots_in(folder: Path) -> Iterator[Bot]:
    """Yield a bot for each file that isn't a helper, and for each student's own folder."""
    entries = _entries(folder)
    sources = {entry: _source(entry) for entry in entries if _is_python(entry)}
    imports = {file: _imported_by(source) - {file.stem} for file, source in sources.items()}
    imported = set[str]().union(*imports.values())
    bots = {file.stem for file, source in sources.items() if _rank(source)}
    for entry in entries:
        if entry in sources:
            # A file with no bot in it is still a student's, unless it serves one or runs one.
            if entry.stem in bots or not (entry.stem in imported or imports[entry] & bots):
                yield Bot(entry.stem, "file", str(entry))
        elif entry.name not in imported and (files := list(_python_files(entry, _MAX_DEPTH))):
            yield Bot(entry.name, "file", str(max(files, key=_likelihood)))


def _entries(folder: Path) -> list[Path]:
    return sorted(
        (
            entry
            for entry in folder.iterdir()
            if not entry.name.startswith((".", "__")) and entry.name not in _NOT_A_STUDENTS
        ),
        key=lambda entry: (entry.name.casefold(), entry.name),
    )


def _python_files(path: Path, depth: int) -> Iterator[Path]:
    if _is_python(path):
        yield path
    elif depth and path.is_dir():
        for entry in _entries(path):
            yield from _python_files(entry, depth - 1)


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and path.is_file()


def _likelihood(file: Path) -> tuple[int, bool, int]:
    """Say how likely a file is to be the bot among a student's files."""
    return _rank(_source(file)), file.stem.lower() in ("tictactoe", "bot"), -len(file.parts)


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


def _named_apart(bots: list[Bot]) -> list[Bot]:
    """Name files that share a stem after their folders, and number any names still alike."""
    files = Counter(bot.name for bot in set(bots) if bot.kind == "file")
    taken: set[str] = set()
    named: list[Bot] = []
    for bot in bots:
        path = Path(bot.source)
        shared = bot.kind == "file" and files[bot.name] > 1 and bot.name == path.stem
        base = printable(path.parent.name if shared else bot.name) or "bot"
        name, number = base[:MAX_NAME_LENGTH].strip(), 1
        while name.casefold() in taken:
            number += 1
            name = f"{base[: MAX_NAME_LENGTH - 7].strip()} ({number})"
        taken.add(name.casefold())
        named.append(replace(bot, name=name))
    return named
