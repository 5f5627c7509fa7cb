"""Gets the computer ready in the background, and says so if anyone has to wait."""

import threading
from contextlib import suppress

from tictacflow.console.output import remarks
from tictacflow.rules import Rules

_PATIENCE_SECONDS = 2
_NOTE = "Getting the computer ready. The first time, this can take half a minute."


class Warmup:
    """Starts at once to compile or load what a level needs."""

    def __init__(self, rules: Rules, level: str) -> None:
        self._done = threading.Event()
        threading.Thread(target=self._prepare, args=(rules, level), daemon=True).start()

    def wait(self) -> None:
        """Return once the computer is ready."""
        if self._done.wait(_PATIENCE_SECONDS):
            return
        remarks().print(_NOTE, style="dim")
        while not self._done.wait(0.1):  # An endless wait can't be interrupted on Windows.
            pass

    def _prepare(self, rules: Rules, level: str) -> None:
        with suppress(Exception):  # Whatever fails here fails again on first use, and is shown.
            from tictacflow.computer import prepare

            prepare(rules, level)
        self._done.set()
