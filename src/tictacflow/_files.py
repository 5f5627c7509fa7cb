"""Reading files as people save them, and writing files so that a crash can't spoil them."""

import codecs
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from tictacflow._errors import RecordError

MAX_BYTES = 5_000_000

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path) -> bytes:
    """Read a file, though no further than it takes to see that it is too big to decode."""
    try:
        if path.is_dir():
            raise RecordError("it is a folder, not a file")
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise RecordError(f"it can't be read: {cause_of(error)}") from None


def decode(data: bytes, fallback: str = "cp1252") -> str:
    """Return the text in `data`, with plain line ends. `fallback` serves if it isn't Unicode."""
    if len(data) > MAX_BYTES:
        raise RecordError(f"it is over the limit of {MAX_BYTES // 1_000_000} MB")
    text = data.decode(_unicode_encoding(data) or fallback, errors="replace")
    text = text.replace("\ufeff", "").rstrip("\x00\x1a")
    if "\x00" in text:
        raise RecordError("it is not a text file")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file's contents in one step: a reader sees all of the old or all of the new."""
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, draft)
        _replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def cause_of(error: OSError) -> str:
    """Return the system's reason for a failure, to end a sentence with."""
    return (error.strerror or str(error)).lower()


def _replace(draft: Path, path: Path) -> None:
    # Windows refuses while anyone has the file open, as a virus scanner briefly may.
    for pause in (0.01, 0.05, 0.2):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 without a mark: in Latin text every other byte is zero.
    even, odd = data[0:200:2].count(0), data[1:200:2].count(0)
    if max(even, odd) > len(data[:200]) / 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return None
    return "utf-8"
