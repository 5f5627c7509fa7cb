"""Tables on disk: the entries as they lie in memory, and then a checksum.

The checksum also covers the format, the byte order and the game, so a file that is damaged, renamed
or from another version is never believed.
"""

import ctypes
import mmap
import sys
import zlib
from contextlib import suppress
from pathlib import Path
from typing import cast

from tictacflow.core.rules import Rules
from tictacflow.kernels import Array
from tictacflow.solver.retrograde.size import words_needed
from tictacflow.support.deadline import Deadline, Step
from tictacflow.support.files import write_atomically
from tictacflow.support.folders import cache_folder

_FORMAT = 1  # Raise this whenever the order or the packing of entries changes.
_BYTES_PER_READ = 1 << 22
_WORD_BYTES = 8


def path_of(rules: Rules) -> Path:
    """Return where a game's table is kept."""
    return cache_folder() / f"{rules}.v{_FORMAT}.table"


def save(rules: Rules, entries: Array) -> None:
    """Keep a table if there is room for it. Its last word is spare, and takes the checksum."""
    data = memoryview(entries).cast("B")
    entries[-1] = zlib.crc32(data[:-_WORD_BYTES], _seed(rules))
    with suppress(OSError):
        cache_folder().mkdir(parents=True, exist_ok=True)
        # A killed process leaves its draft. One that is still writing merely saves nothing.
        for draft in cache_folder().glob(".*.table.*.tmp"):
            with suppress(OSError):
                draft.unlink()
        write_atomically(path_of(rules), [cast("bytes", data)])  # A view, not a copy.


def load(rules: Rules, deadline: Deadline) -> Array | None:
    """Return a sound table, mapped so that only the pages in use take memory. Delete a bad one."""
    path, words = path_of(rules), words_needed(rules)
    with suppress(OSError), path.open("rb") as file:
        length = _WORD_BYTES * (words - 1)
        checksum = _seed(rules)
        while chunk := file.read(min(_BYTES_PER_READ, length - file.tell())):
            checksum = zlib.crc32(chunk, checksum)
            deadline.check(Step("Checking the saved table", file.tell() / length))
        ending = file.read(_WORD_BYTES + 1)  # One byte more shows a file that is too long.
        if ending == checksum.to_bytes(_WORD_BYTES, sys.byteorder):
            # Copy-on-write, as ctypes takes no memory that is read-only.
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
            return (ctypes.c_int64 * words).from_buffer(mapped)
        file.close()
        path.unlink()
    return None


def _seed(rules: Rules) -> int:
    return zlib.crc32(f"{_FORMAT} {sys.byteorder} {rules}".encode())
