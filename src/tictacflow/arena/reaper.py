"""Ends the bots that an arena leaves behind if it is killed.

It runs as a process of its own. The arena writes `+pid` as it starts each bot and `-pid` once it
has ended it. However the arena dies, the system closes that pipe, and the reaper goes to work.
"""

import os
import signal
import sys
from contextlib import suppress

import psutil


def family_of(process: psutil.Process) -> list[psutil.Process]:
    """Return a process and all its descendants."""
    try:
        return [process, *process.children(recursive=True)]
    except psutil.Error:
        return [process]


def kill(family: list[psutil.Process]) -> None:
    """Kill a family, and its head's process group, which also holds any orphans."""
    for member in reversed(family):
        if member.pid != os.getpid():
            with suppress(psutil.Error):
                member.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(family[0].pid, signal.SIGKILL)


def _main() -> None:
    running: dict[int, psutil.Process] = {}
    for pid in map(int, sys.stdin):
        if pid < 0:
            running.pop(-pid, None)
        else:
            with suppress(psutil.Error):
                running[pid] = psutil.Process(pid)
    for process in running.values():
        kill(family_of(process))


if __name__ == "__main__":
    _main()
