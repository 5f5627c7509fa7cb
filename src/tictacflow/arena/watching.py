"""Notes what a bot's code uses: our solver or engine, and files. This runs in the bot's process.

It hears only what passes through Python, so a bot that means to hide can.
"""

import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tictacflow.support.deadline import Deadline

SOLVER = "solver"

_MOST_NOTED = 2000
_STARTS_PROGRAM = ("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.spawn")
_OUR_COMMANDS = re.compile(r"pbrain-tictacflow|tictacflow\W+(solve|hint|analyse|review)\b")


def watch(is_in_bot: Callable[[], object], report: Callable[[str], None]) -> None:
    """From now on, report `SOLVER` if the bot asks it, and each path that is opened, once each."""
    noted: set[str] = set()
    libraries = (sys.prefix, sys.base_prefix, str(Path(__file__).parents[1]))
    start_clock = Deadline.__init__

    def note(used: str) -> None:
        if used not in noted and (used == SOLVER or len(noted) < _MOST_NOTED):
            noted.add(used)
            report(used)

    def note_path(path: object) -> None:
        if isinstance(path, str | bytes | os.PathLike) and "\0" not in (name := os.fsdecode(path)):
            whole = os.path.realpath(name)
            if not whole.startswith(tuple(folder + os.sep for folder in libraries)):
                note(whole)

    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            note_path(arguments[0])
        elif event in _STARTS_PROGRAM:
            for part in arguments[:2]:
                words = part if isinstance(part, list | tuple) else str(part).split()
                for word in words:
                    note_path(word)
                if _OUR_COMMANDS.search(" ".join(map(str, words))):
                    note(SOLVER)

    # Every question to the solver or the engine begins by starting a clock.
    def start_and_note(deadline: Deadline, *arguments: Any, **named: Any) -> None:
        if SOLVER not in noted and is_in_bot():
            note(SOLVER)
        start_clock(deadline, *arguments, **named)

    Deadline.__init__ = start_and_note  # type: ignore[method-assign, assignment]
    sys.addaudithook(hear)
