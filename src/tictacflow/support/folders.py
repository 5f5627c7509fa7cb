"""Where the user's files live: each system's usual places, or under `TICTACFLOW_HOME`."""

import os
from pathlib import Path


def data_folder() -> Path:
    """Return the folder for saved matches and the web database. It may not exist yet."""
    return _folder("data")


def cache_folder() -> Path:
    """Return the folder for what can be worked out again. It may not exist yet."""
    return _folder("cache")


def _folder(kind: str) -> Path:
    if home := os.environ.get("TICTACFLOW_HOME"):
        return Path(home, kind)
    import platformdirs  # Only now, since a browser has neither it nor folders.

    find = platformdirs.user_data_path if kind == "data" else platformdirs.user_cache_path
    return find("tictacflow", False)
