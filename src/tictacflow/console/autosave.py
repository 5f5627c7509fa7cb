"""Saves a terminal's match as it goes, and tells the players when it can't."""

import os
import shlex
import subprocess

from tictacflow.console import auto_level
from tictacflow.console.scene import WARNING
from tictacflow.console.terminal import Terminal
from tictacflow.core import Match
from tictacflow.core.match import auto_after
from tictacflow.records import saves
from tictacflow.support.files import cause_of
from tictacflow.support.text import printable


class Autosave:
    """A failure to save never stops play, and is said once for as long as it lasts."""

    def __init__(self, match: Match, file: saves.SaveFile) -> None:
        self._match = match
        self._file = file
        self._is_failing = False
        self._auto = auto_after(match)

    def save(self, terminal: Terminal) -> None:
        """Write the match as it stands, and any level that `auto` has moved to."""
        if (auto := auto_after(self._match)) and auto != self._auto:
            auto_level.remember(auto, self._match.rules)
            self._auto = auto
        path = self._shown_path
        try:
            stayed = self._file.save(self._match)
        except OSError as error:
            if not self._is_failing:
                terminal.say(
                    f"Can't save to {path}: {cause_of(error)}. Play goes on.", style=WARNING
                )
            self._is_failing = True
            return
        self._is_failing = False
        if not stayed:
            moved = f"this match is now saved to {self._shown_path}"
            terminal.say(f"Something else has written to {path}, so {moved}.", style=WARNING)

    def say_how_to_resume(self, terminal: Terminal, flags: list[str]) -> None:
        """Save once more, and print the command that goes on with what the file holds."""
        self.save(terminal)
        if self._is_failing:
            lost = "The latest moves" if self._file.holds_match else "This match"
            terminal.say(f"{lost} could not be saved.", style=WARNING)
        if not self._file.holds_match:
            return
        path = self._file.path
        words = ["tictacflow", "play", "--resume", *flags]
        words += [] if path == saves.latest() else ["--save", str(path)]
        command = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
        terminal.say(("To resume: ", "dim"), printable(command))

    @property
    def _shown_path(self) -> str:
        return printable(str(self._file.path))
