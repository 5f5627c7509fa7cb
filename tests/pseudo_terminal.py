"""Runs the real command in a pseudo-terminal, and reads its screen as a person would see it."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pyte
from commands import COMMAND

UP, DOWN, RIGHT, LEFT, HOME, ENTER = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[H", "\r"
PAGE_DOWN = "\x1b[6~"
LEAVES_SCREEN = b"\x1b[?1049l"
PATIENT_SECONDS = 30

# Makes the terminal the child's own, so that closing or resizing it sends the usual signals.
_TAKE_TERMINAL = (
    "import fcntl, os, sys, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0); "
    "os.execv(sys.argv[1], sys.argv[1:])"
)


class _Screen(pyte.Screen):
    def draw(self, data):
        # pyte drops the rest of the text after a character with no width, such as these isolates.
        super().draw(data.replace("\u2068", "").replace("\u2069", ""))


class PseudoTerminal:
    def __init__(self, *arguments, columns=80, rows=24, command=COMMAND, **environment):
        self._ours, self._theirs = os.openpty()
        self.screen = _Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self._set_size(columns, rows)
        self._modes = termios.tcgetattr(self._theirs)
        usual = {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8", "NO_COLOR": ""}
        self.process = subprocess.Popen(
            [sys.executable, "-S", "-c", _TAKE_TERMINAL, *command, *map(str, arguments)],
            stdin=self._theirs,
            stdout=self._theirs,
            stderr=self._theirs,
            start_new_session=True,
            env={**os.environ, **usual, **environment},
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.close()
        os.close(self._theirs)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def is_restored(self):
        mouse_is_off = self.output.rfind(b"\x1b[?1000l") > self.output.rfind(b"\x1b[?1000h")
        same_modes = termios.tcgetattr(self._theirs) == self._modes
        return LEAVES_SCREEN in self.output and mouse_is_off and same_modes

    def press(self, keys, *expected):
        """Type, and wait until the screen shows all that is expected."""
        os.write(self._ours, keys.encode())
        end = time.monotonic() + PATIENT_SECONDS
        while not all(text in self.text for text in expected):
            assert time.monotonic() < end, f"{expected} never came:\n{self.text}"
            self.read(0.1)

    def click(self, text, *expected):
        row = next(y for y, line in enumerate(self.screen.display) if text in line)
        self.click_at(self.screen.display[row].index(text), row, *expected)

    def click_at(self, x, y, *expected):
        self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m", *expected)

    def resize(self, columns, rows, *expected):
        self.screen.resize(rows, columns)
        self.screen.reset()
        self._set_size(columns, rows)
        self.process.send_signal(signal.SIGWINCH)
        self.press("", *expected)

    def read(self, seconds):
        while select.select([self._ours], [], [], seconds)[0]:
            self.output += (data := os.read(self._ours, 65536))
            self._stream.feed(data)
            seconds = 0

    def close(self):
        if self._ours is not None:
            os.close(self._ours)
            self._ours = None

    def finish(self):
        """Return the exit status, and what was printed after the screen had gone."""
        while self.process.poll() is None:
            self.read(0.02)
        self.read(0)
        left = self.output.rpartition(LEAVES_SCREEN)[2].decode()
        return self.process.returncode, re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", left)

    def _set_size(self, columns, rows):
        fcntl.ioctl(self._theirs, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
