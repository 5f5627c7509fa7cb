"""Where the user's files live: each system's usual places, or under `TICTACFLOW_HOME`."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Return the folder for saved matches and the web database. It may not exist yet."""
    home = os.environ.get("TICTACFLOW_HOME")
    return Path(home, "data") if home else platformdirs.user_data_path("tictacflow", False)


def cache_folder() -> Path:
    """Return the folder for what can be worked out again. It may not exist yet."""
    home = os.environ.get("TICTACFLOW_HOME")
    return Path(home, "cache") if home else platformdirs.user_cache_path("tictacflow", False)
