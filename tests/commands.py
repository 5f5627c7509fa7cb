"""Runs the real command, as a user would."""

import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "tictacflow"]
PBRAIN = [sys.executable, "-c", "from tictacflow.gomocup.brain import main; main()"]


def run(*arguments, typed="", timeout=180, **environment):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=timeout,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", "COLUMNS": "80", **environment},
        check=False,
    )
