"""Chooses between the screen and plain lines, and loads only the one that is chosen."""

import os
import sys
from importlib import import_module

from tictacflow.console.terminal import Terminal


def terminal_for(plain: bool) -> Terminal:
    """Return the screen, unless `plain` is asked for or there is no terminal that can show it."""
    is_dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    if plain or is_dumb or not all(it and it.isatty() for it in (sys.stdin, sys.stdout)):
        from tictacflow.console.plain import Plain

        return Plain()
    _load_asyncio()
    from tictacflow.console.screen.screen import Screen

    return Screen()


def _load_asyncio() -> None:
    """The screen needs no encryption, which asyncio would load if it could, delaying the start."""
    if "ssl" not in sys.modules:
        sys.modules["ssl"] = None  # type: ignore[assignment]
        import_module("asyncio")
        del sys.modules["ssl"]
