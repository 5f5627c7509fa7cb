"""Chooses between the screen and plain lines, and loads only the one that is chosen."""

import os
import sys

from tictacflow.console.terminal import Terminal


def terminal_for(plain: bool) -> Terminal:
    """Return the screen, unless `plain` is asked for or there is no terminal that can show it."""
    is_dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    if plain or is_dumb or not all(it and it.isatty() for it in (sys.stdin, sys.stdout)):
        from tictacflow.console.plain import Plain

        return Plain()
    from tictacflow.console.screen.screen import Screen

    return Screen()
