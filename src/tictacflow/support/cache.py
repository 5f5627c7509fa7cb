"""Work that is kept on disk to save time: tables, searches and machine code.

A file is the data as it lies in memory, and then a checksum. That also covers the file's name and
the byte order, so a file that is damaged, renamed or from another version is never believed.
"""

import mmap
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from tictacflow.support.files import write_atomically
from tictacflow.support.folders import cache_folder

_CHECKSUM_BYTES = 4
_BYTES_PER_READ = 1 << 22


def save(name: str, data: bytes | memoryview) -> None:
    """Keep data if there is room for it. The `name` must change whenever its layout does."""
    path = cache_folder() / name
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        checksum = zlib.crc32(data, _seed(name)).to_bytes(_CHECKSUM_BYTES)
        write_atomically(path, [cast("bytes", data), checksum])


def load(name: str, progress: Callable[[float], None] = lambda share: None) -> memoryview | None:
    """Return the data if it is sound, mapped so that only the pages in use take memory."""
    path = cache_folder() / name
    with suppress(OSError), path.open("rb") as file:
        length, checksum = path.stat().st_size - _CHECKSUM_BYTES, _seed(name)
        while file.tell() < length and (
            chunk := file.read(min(_BYTES_PER_READ, length - file.tell()))
        ):
            checksum = zlib.crc32(chunk, checksum)
            progress(file.tell() / length)
        if file.read() == checksum.to_bytes(_CHECKSUM_BYTES):
            # Copy-on-write, as ctypes takes no memory that is read-only.
            return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY))[:length]
    return None


def discard(name: str) -> None:
    """Free the room that some data takes."""
    with suppress(OSError):
        (cache_folder() / name).unlink()


def _seed(name: str) -> int:
    return zlib.crc32(f"{sys.byteorder} {name}".encode())
