"""Remembers where the level `auto` stands in each game, from one match to the next."""

import json
from contextlib import suppress

from tictacflow.core import Rules
from tictacflow.core.levels import AUTO, Auto
from tictacflow.support.files import write_atomically
from tictacflow.support.folders import data_folder

_FILE = "auto-levels-1.json"  # The number is the version. It maps a game's name to its level.


def recalled(rules: Rules) -> str:
    """Return where `auto` was left in this game."""
    return str(Auto.parse(str(_read().get(rules.name))) or AUTO)


def remember(auto: Auto, rules: Rules) -> None:
    """Keep where `auto` stands. If that fails, it finds its level again within a few games."""
    with suppress(OSError):
        data_folder().mkdir(parents=True, exist_ok=True)
        levels = {**_read(), rules.name: str(auto)}
        write_atomically(data_folder() / _FILE, json.dumps(levels).encode())


def _read() -> dict[str, object]:
    try:
        return dict(json.loads((data_folder() / _FILE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
