"""Programs that may misbehave, held to limits of time and memory, and never left running."""

import os
import queue
import re
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from typing import cast

import psutil

from tictacflow.arena import reaper
from tictacflow.arena.contestants import Connection, TooSlowError
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.files import cause_of

MAX_MEMORY_MB = 1000

_GRACE_SHARE, _GRACE_SECONDS = 0.1, 0.3
_TICK_SECONDS = 0.05
_FAREWELL_SECONDS = 0.2
_RESCAN_SECONDS = 1  # Finding descendants reads the whole process table, so it is done seldom.
_MAX_LINE_BYTES = 50_000
_MAX_UNREAD_LINES = 1000


class ClosedError(Exception):
    """The supervisor was closed while a process was at work, through no fault of that process."""


def with_grace(seconds: float) -> float:
    """Return how long to wait for an answer that is due in `seconds`."""
    return seconds * (1 + _GRACE_SHARE) + _GRACE_SECONDS


def python_module(name: str) -> list[str]:
    """Return the command that runs a module, whatever files lie in the current folder."""
    return [sys.executable, "-P", "-m", name]


class Child:
    """A process that is spoken to in lines of text, by one thread at a time."""

    def __init__(self, process: subprocess.Popen[bytes], closing: threading.Event) -> None:
        self.pid = process.pid
        self.farewell = ""  # The line that asks it to exit.
        self._process = process
        self._closing = closing
        self._family = [psutil.Process(process.pid)]
        self._rescan_due = time.monotonic() + _RESCAN_SECONDS
        self._seconds = self._deadline = 0.0
        self._too_big = False
        self._silent = False  # Its output has ended.
        self._ended = False
        self._ending = threading.Lock()
        # Only a thread can wait on a pipe with a time limit on every system.
        self._lines: queue.Queue[tuple[float, bytes]] = queue.Queue(_MAX_UNREAD_LINES)
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def alive(self) -> bool:
        """Whether it can still answer."""
        return not (self._ended or self._silent or self._too_big)

    def send(self, text: str, seconds: float) -> None:
        """Send lines, and allow `seconds` and the grace for the answer."""
        self._seconds, self._deadline = seconds, time.monotonic() + with_grace(seconds)
        _write(self._process, text)

    def receive(self) -> str:
        """Return the next line. If none comes in time, end the process and raise."""
        while True:
            self._rescan_family()
            try:
                arrival, line = self._lines.get(timeout=_TICK_SECONDS)
            except queue.Empty:
                arrival, line = time.monotonic(), None
            if self._closing.is_set():
                raise ClosedError
            if self._too_big:
                raise TicTacFlowError(f"it used more than {MAX_MEMORY_MB:,} MB of memory")
            if line == b"":
                self.end()
                raise TicTacFlowError(f"it ended without answering (status {self._process.poll()})")
            if arrival > self._deadline:
                self.end()
                raise TooSlowError(self._seconds)
            if line:
                return line.decode(errors="replace")

    def limit_memory(self) -> None:
        """End the process if it and its descendants have grown too big."""
        size = 0
        for member in self._family:
            with suppress(psutil.Error):
                size += member.memory_info().rss
        if size > MAX_MEMORY_MB * 1_000_000:
            self._too_big = True
            self.end()

    def end(self, farewell: str = "") -> None:
        """Kill the process and its descendants, after a moment to act on any `farewell`."""
        with self._ending:
            if self._ended:
                return
            self._ended = True
            family = reaper.family_of(self._family[0]) + self._family
            if farewell:
                _write(self._process, farewell)
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(_FAREWELL_SECONDS)
            reaper.kill(family)
            _finish(self._process)

    def _rescan_family(self) -> None:
        if time.monotonic() > self._rescan_due:
            self._family = reaper.family_of(self._family[0])
            self._rescan_due = time.monotonic() + _RESCAN_SECONDS

    def _listen(self) -> None:
        """Pass on each line as soon as it ends, whether in LF, in CR or in both."""
        unfinished = b""
        with cast("BufferedReader", self._process.stdout) as output:
            while data := output.read1(_MAX_LINE_BYTES):
                *lines, unfinished = re.split(rb"[\r\n]", unfinished + data)
                unfinished = unfinished[:_MAX_LINE_BYTES]
                for line in filter(None, lines):
                    self._pass_on(line)
        if unfinished:
            self._pass_on(unfinished)
        self._silent = True
        self._pass_on(b"")

    def _pass_on(self, line: bytes) -> None:
        while not self._ended:
            with suppress(queue.Full):
                self._lines.put((time.monotonic(), line), timeout=_TICK_SECONDS)
                return


class Supervisor:
    """Starts children, watches their memory, and ends them all when it is closed."""

    def __init__(self) -> None:
        self._children: dict[Connection, Child] = {}
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._reaper = _spawn(python_module(reaper.__name__), output=subprocess.DEVNULL)
        threading.Thread(target=self._watch, daemon=True).start()

    def start(self, command: Sequence[str], folder: Path | None, farewell: str = "") -> Child:
        """Run a command in a folder. `farewell` is the line that asks it to exit."""
        with self._lock:
            if self._closing.is_set():
                raise ClosedError
            try:
                child = Child(_spawn(command, subprocess.PIPE, folder), self._closing)
            except OSError as error:
                raise TicTacFlowError(f"it can't be run: {cause_of(error)}") from None
            except psutil.Error:
                raise TicTacFlowError("it ended without answering") from None
            self._children[child], child.farewell = child, farewell
            _write(self._reaper, f"+{child.pid}")
        return child

    def end(self, connection: Connection) -> None:
        """End a child, and forget it."""
        if child := self._children.get(connection):
            child.end(child.farewell)
            with self._lock:
                self._children.pop(child, None)
                _write(self._reaper, f"-{child.pid}")

    def close(self) -> None:
        """End every child. Whoever is waiting for one gets a `ClosedError`."""
        with self._lock:
            self._closing.set()
        for child in self._children.copy():
            self.end(child)
        _finish(self._reaper)

    def _watch(self) -> None:
        while not self._closing.wait(_TICK_SECONDS):
            for child in self._children.copy().values():
                child.limit_memory()


def _spawn(
    command: Sequence[str], output: int, folder: Path | None = None
) -> subprocess.Popen[bytes]:
    """Start a process in a group of its own, where neither keyboard nor Ctrl-C can reach it."""
    environment = {**os.environ, "PYTHONHASHSEED": "0"}  # Sets keep their order from run to run.
    if home := os.environ.get("TICTACFLOW_HOME"):
        environment["TICTACFLOW_HOME"] = str(Path(home).absolute())
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=subprocess.DEVNULL,
        cwd=folder,
        env=environment,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _write(process: subprocess.Popen[bytes], text: str) -> None:
    assert process.stdin is not None
    with suppress(OSError, ValueError):  # A process that has gone shows when its answer is due.
        process.stdin.write(f"{text}\n".encode())
        process.stdin.flush()


def _finish(process: subprocess.Popen[bytes]) -> None:
    assert process.stdin is not None
    with suppress(OSError):
        process.stdin.close()
    process.wait()
