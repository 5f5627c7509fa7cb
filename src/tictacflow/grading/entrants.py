"""Which bots the words on a command line mean, and what each is called."""

import os
import re
import shutil
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tictacflow.arena.bots import Bot
from tictacflow.core import Rules
from tictacflow.core.levels import LADDER, LEVELS
from tictacflow.core.match import MAX_NAME_LENGTH
from tictacflow.gomocup.manager import can_describe
from tictacflow.grading.submissions import Submission, find_submissions, is_python, one_students
from tictacflow.grading.unpacking import is_notebook, is_zip
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.files import cause_of
from tictacflow.support.text import printable, quoted

BUILT_IN = (*LEVELS, "random")

_NUMBERED = {str(number): level for number, level in enumerate(LADDER, start=1)}

_ROOM_FOR_NUMBER = len(" (9999)")
_EXTENSION = re.compile(r"\.[A-Za-z]+$")  # An engine's name may end in a version, such as 2.0.


def find_bots(words: Sequence[str], rules: Rules, ignore: Path | None = None) -> list[Bot]:
    """Return the bots that levels, files, downloads and engines stand for, all named apart.

    `ignore` is a folder that is no student's, though it may lie among theirs.
    """
    bots: list[Bot] = []
    for word in words:
        try:
            bots.extend(_bots_for(word, rules, ignore))
        except OSError as error:
            raise TicTacFlowError(f"{quoted(word, 200)} can't be read: {cause_of(error)}") from None
    return _named_apart(bots)


def one_students_bot(word: str, rules: Rules) -> Bot:
    """Return the one bot in a file, a folder or a zip that is all one student's work."""
    path = Path(word).absolute()
    if path.is_dir() or is_zip(path):
        return _named_apart([_bot_of(one_students(path))])[0]
    return find_bots([word], rules)[0]


def _bots_for(word: str, rules: Rules, ignore: Path | None) -> list[Bot]:
    path = Path(os.path.abspath(os.path.expanduser(word)))  # noqa: PTH100, PTH111
    if word in _NUMBERED and not path.exists():  # Students' folders are often numbered.
        return [Bot(f"level {word}", "built in", _NUMBERED[word])]
    if word.lower() in BUILT_IN:
        if _holds_bots(path):
            raise TicTacFlowError(
                f"{quoted(word)} could mean either the built-in bot or the folder of that name: "
                f"write .{os.sep}{word} for the folder, or rename it to get the built-in bot"
            )
        return [Bot(word.lower(), "built in", word.lower())]
    if word and (path.is_dir() or is_zip(path) or is_notebook(path)):
        if submissions := find_submissions(path, ignore):
            return list(map(_bot_of, submissions))
        raise TicTacFlowError(f"{quoted(word, 200)} holds no Python file")
    if is_python(path):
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
        f"and the built-in bots are {', '.join(BUILT_IN)}, and 1 to 10"
    )


def _program(word: str, path: Path) -> str | None:
    """Find an executable. Only an engine's name is looked up, lest a typo run another program."""
    found = shutil.which(str(path))
    if not found and word.lower().startswith("pbrain-"):
        found = shutil.which(word) or shutil.which(word, path=Path(sys.executable).parent)
    return found and str(Path(found).absolute())


def _bot_of(work: Submission) -> Bot:
    return Bot(
        work.student.name,
        "file",
        str(work.file or ""),
        work.student,
        work.problem,
        str(work.folder or ""),
    )


def _holds_bots(folder: Path) -> bool:
    with suppress(OSError):
        return folder.is_dir() and any(work.file for work in find_submissions(folder))
    return False


def _named_apart(bots: list[Bot]) -> list[Bot]:
    """Name files that share a stem after their folders, and number any names still alike."""
    files = Counter(bot.name for bot in set(bots) if bot.kind == "file")
    taken: set[str] = set()
    named: list[Bot] = []
    for bot in bots:
        path = Path(bot.source)
        shared = bot.kind == "file" and files[bot.name] > 1 and bot.name == path.stem
        shared = shared and not (bot.student and bot.student.id)
        base = printable(path.parent.name if shared else bot.name) or "bot"
        name, number = base[:MAX_NAME_LENGTH].strip(), 1
        while name.casefold() in taken:
            number += 1
            name = f"{base[: MAX_NAME_LENGTH - _ROOM_FOR_NUMBER].strip()} ({number})"
        taken.add(name.casefold())
        named.append(replace(bot, name=name))
    return named
