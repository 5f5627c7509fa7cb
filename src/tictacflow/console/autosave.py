"""Saves a terminal's match as it goes, and tells the players when it can't."""

import os
import shlex
import subprocess

from tictacflow.console.terminal import Terminal
from tictacflow.core import Match
from tictacflow.records import saves
from tictacflow.support.files import cause_of
from tictacflow.support.text import printable


class Autosave:
    """A failure to save never stops play, and is said once for as long as it lasts."""

    def __init__(self, terminal: Terminal, match: Match, file: saves.SaveFile) -> None:
        self._terminal = terminal
        self._match = match
        self._file = file
        self._is_failing = False

    def save(self) -> None:
        """Write the match as it stands."""
        path = self._shown_path
        try:
            stayed = self._file.save(self._match)
        except OSError as error:
            if not self._is_failing:
                self._warn(f"Can't save to {path}: {cause_of(error)}. Play goes on.")
            self._is_failing = True
            return
        self._is_failing = False
        if not stayed:
            moved = f"this match is now saved to {self._shown_path}"
            self._warn(f"Something else has written to {path}, so {moved}.")

    def say_how_to_resume(self, flags: list[str]) -> None:
        """Save once more, and print the command that goes on with what the file holds."""
        self.save()
        if self._is_failing:
            lost = "The latest moves" if self._file.holds_match else "This match"
            self._warn(f"{lost} could not be saved.")
        if not self._file.holds_match:
            return
        path = self._file.path
        words = ["tictacflow", "play", "--resume", *flags]
        words += [] if path == saves.latest() else ["--save", str(path)]
        command = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
        self._terminal.say(("To resume: ", "dim"), printable(command))

    @property
    def _shown_path(self) -> str:
        return printable(str(self._file.path))

    def _warn(self, message: str) -> None:
        self._terminal.say(message, style="yellow")
