"""Reading files as people save them, and writing files so that a crash can't spoil them."""

import codecs
import io
import json
import os
import re
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from tictacflow.support.errors import RecordError, TicTacFlowError
from tictacflow.support.text import quoted

MAX_BYTES = 5_000_000

_CHUNK = 1 << 17
_DRAFT = re.compile(r"\..+\.([0-9]{1,9})-[0-9a-f]{8}\.tmp")  # It names the process that writes it.


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    """Open a file so that it can be read more than once, even if it is a pipe."""
    try:
        if path.is_dir():
            raise RecordError("it is a folder, not a file")
        with path.open("rb") as file:
            yield file if path.is_file() else io.BytesIO(_read_whole(file))
    except OSError as error:
        raise RecordError(f"it can't be read: {cause_of(error)}") from None


def read_bytes(path: Path) -> bytes:
    """Read a file that is within the size limit."""
    with opened(path) as file:
        return _read_whole(file)


def check_size(size: int, limit: int = MAX_BYTES) -> None:
    """Refuse a file of more bytes than the limit."""
    if size > limit:
        raise RecordError(f"it is over the limit of {limit // 1_000_000} MB")


def decode(data: bytes) -> str:
    """Return the text in `data`, with plain line ends."""
    check_size(len(data))
    return "".join(text_chunks(file := io.BytesIO(data), encoding_of(file)))


def encoding_of(file: BinaryIO, *named: str) -> str:
    """Return the first encoding that reads a file: Unicode's, any `named`, then Windows-1252."""
    from bs4.dammit import UnicodeDammit  # Slow to import, and needed only once a file is read.

    sample = _sample(file)
    # The last takes any bytes, so nothing is ever guessed.
    choices = [json.detect_encoding(sample), *named, "cp1252", "gb18030", "latin-1"]
    padded = sample + bytes(4 + -len(sample) % 4)  # It takes an empty text for a failure.
    return str(UnicodeDammit(padded, choices).original_encoding)


def text_chunks(file: BinaryIO, encoding: str) -> Iterator[str]:
    """Yield a file's text from its start, a piece at a time, with plain line ends."""
    file.seek(0)
    decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
    lines = io.IncrementalNewlineDecoder(decoder, translate=True)
    padded = False  # Some programs pad the end of a file with zeros, and no text may follow those.
    while True:
        data = file.read(_CHUNK)
        whole = lines.decode(data, final=not data).replace("\ufeff", "")
        text = whole.rstrip("\x00\x1a")
        if "\x00" in text or (padded and text):
            raise RecordError("it is not a text file")
        padded = padded or "\x00" in whole
        yield text
        if not data:
            return


def write_atomically(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Replace a file's contents in one step: a reader sees all of the old or all of the new."""
    path = Path(os.path.realpath(path))
    _clear_drafts(path.parent)
    draft = path.with_name(f".{path.name}.{os.getpid()}-{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, draft)
        _replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def check_replaceable(path: Path, is_ours: Callable[[str], object], kind: str) -> None:
    """Fail now, and not after long work, unless a path is free or holds an earlier result.

    `is_ours` tells such a result by its first line.
    """
    import tempfile  # Slow to import, and seldom needed.

    with writing(path):
        if path.exists():
            if not path.is_file():
                raise TicTacFlowError(f"{quoted(path, 200)} is not a file: give a file's name")
            with path.open("r+b") as file:
                found = file.readline(5000).decode("utf-8-sig", errors="replace")
            if found and not is_ours(found.rstrip()):
                raise TicTacFlowError(
                    f"{quoted(path, 200)} already holds something other than {kind}: "
                    "choose another name, or delete it first"
                )
        tempfile.TemporaryFile(dir=path.parent).close()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write into a message that names the file and the cause."""
    try:
        yield
    except OSError as error:
        raise TicTacFlowError(f"{quoted(path, 200)} can't be written: {cause_of(error)}") from None


def cause_of(error: OSError) -> str:
    """Return the system's reason for a failure, to end a sentence with."""
    return (error.strerror or str(error)).lower()


def _sample(file: BinaryIO) -> bytes:
    """Return the first piece of a file that isn't plain ASCII, since the whole may be huge."""
    file.seek(0)
    piece = bytearray(file.read(_CHUNK))
    while piece.isascii() and 0 not in piece and (more := file.read(_CHUNK)):
        piece[:] = more
    while not piece[-1:].isascii() and (more := file.read(4)):  # So as not to cut a letter in two.
        piece += more
    return bytes(piece)


def _clear_drafts(folder: Path) -> None:
    """Delete the drafts that killed processes have left."""
    for draft in folder.glob(".*.tmp"):
        if found := _DRAFT.fullmatch(draft.name):
            import psutil  # Slow to import, and seldom needed.

            with suppress(OSError):
                if not psutil.pid_exists(int(found[1])):
                    draft.unlink()


def _replace(draft: Path, path: Path) -> None:
    # Windows refuses while anyone has the file open, as a virus scanner briefly may.
    for pause in (0.01, 0.05, 0.2):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def _read_whole(file: BinaryIO) -> bytes:
    data = file.read(MAX_BYTES + 1)
    check_size(len(data))
    return data
