"""How long `make play` takes to its first question, in a fresh clone with empty caches.

Usage: python benchmarks/first_minute.py [COMMIT...], by default HEAD. It needs Linux and git.
"""

import os
import pty
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

REPOSITORY = Path(__file__).parents[1]


def first_minute(commit: str, folder: Path) -> None:
    """Print when each line came, until the first question."""
    clone = folder / "clone"
    subprocess.run(["git", "clone", "--quiet", REPOSITORY, clone], check=True)
    subprocess.run(["git", "checkout", "--quiet", commit], cwd=clone, check=True)
    empty = {"PIP_CACHE_DIR": str(folder / "pip"), "TICTACFLOW_HOME": str(folder / "home")}
    environment = {**os.environ, **empty, "TERM": "xterm-256color", "PYTHONPATH": ""}
    ours, theirs = pty.openpty()
    started, printed = time.perf_counter(), b""
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    make = subprocess.Popen(
        ["make", "play"], cwd=clone, env=environment, start_new_session=True, **streams
    )
    os.close(theirs)
    try:
        while b"Which game?" not in printed:
            chunk = os.read(ours, 4096)
            printed += chunk
            if b"\x1b" not in printed:
                print(f"{time.perf_counter() - started:6.1f} s  {chunk.decode().strip()}")
        print(f"{commit}: the first question after {time.perf_counter() - started:.1f} s")
    finally:
        os.killpg(make.pid, signal.SIGKILL)
        make.wait()


if __name__ == "__main__":
    for commit in sys.argv[1:] or ["HEAD"]:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            first_minute(commit, Path(folder))
