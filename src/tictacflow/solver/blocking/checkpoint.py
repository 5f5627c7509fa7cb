"""The table of a long search on disk, so that a later run can go on from it.

The file is a heading and then the table as it lies in memory, compressed together by zlib, which
adds a checksum. A file that is damaged, renamed or from another version is ignored.
"""

import ctypes
import sys
import zlib
from contextlib import suppress
from pathlib import Path

from tictacflow.core.rules import Rules
from tictacflow.kernels import size_of
from tictacflow.solver.blocking.table import Table
from tictacflow.support.files import write_atomically
from tictacflow.support.folders import cache_folder

_FORMAT = 1  # Raise this whenever the slots or their keys change.


def save(rules: Rules, table: Table) -> None:
    """Keep a table if there is room for it. Threads may go on writing to it meanwhile."""
    with suppress(OSError):
        cache_folder().mkdir(parents=True, exist_ok=True)
        write_atomically(_path(rules), zlib.compress(_heading(rules) + bytes(table), 1))


def load(rules: Rules, table: Table) -> None:
    """Fill a table from its game's file, if there is a sound one."""
    heading, unpacker = _heading(rules), zlib.decompressobj()
    size = len(heading) + size_of(table)
    with suppress(OSError, zlib.error):
        data = unpacker.decompress(_path(rules).read_bytes(), size + 1)
        if unpacker.eof and len(data) == size and data.startswith(heading):
            ctypes.memmove(table, data[len(heading) :], size_of(table))


def _path(rules: Rules) -> Path:
    return cache_folder() / f"{rules}.v{_FORMAT}.search"


def _heading(rules: Rules) -> bytes:
    return f"{_FORMAT} {sys.byteorder} {rules}\n".encode()
