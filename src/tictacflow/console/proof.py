"""Saving a proof, and checking one. A file whose name ends in `.gz` is compressed."""

import gzip
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO, cast

from tictacflow.console.output import remarks
from tictacflow.console.progress import counting
from tictacflow.console.solution import progress
from tictacflow.core import Position
from tictacflow.proofs import checker
from tictacflow.proofs.writer import proof_lines
from tictacflow.records.lines import Line, numbered_lines
from tictacflow.solver import Value
from tictacflow.support.deadline import Deadline, OutOfTimeError
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.files import (
    check_replaceable,
    check_size,
    encoding_of,
    opened,
    text_chunks,
    write_atomically,
    writing,
)
from tictacflow.support.text import counted, quoted

_MAX_BYTES = 2_000_000_000
_LINES_AT_A_TIME = 50_000


def require_free(path: Path) -> None:
    """Fail now, and not after the work, unless the path is free or holds an earlier proof."""

    def is_proof(_: str) -> bool:  # The first line that is given may be compressed.
        with suppress(TicTacFlowError), _reading(path):
            return True
        return False

    check_replaceable(path, is_proof, "a proof")


def save_proof(path: Path, position: Position, value: Value, deadline: Deadline) -> bool:
    """Write the proof of a value, and say so. Return whether the time sufficed."""
    lines, count = proof_lines(position, value, deadline), 0

    def pieces() -> Iterator[bytes]:
        nonlocal count
        while some := list(islice(lines, _LINES_AT_A_TIME)):
            count += len(some)
            data = "".join(f"{line}\n" for line in some).encode()
            yield gzip.compress(data, 6, mtime=0) if _is_compressed(path) else data

    if value != "unknown":
        with suppress(OutOfTimeError):
            with progress() as deadline.report, writing(path):
                write_atomically(path, pieces())
            saved = f"Saved a proof of {counted(count, 'line')} in {quoted(path, 200)}."
            remarks().print(saved, soft_wrap=True)
            return True
    remarks().print(f"No proof was found in time for {quoted(path, 200)}.", soft_wrap=True)
    return False


def check_proof(path: Path) -> str:
    """Return what a file proves, or raise `ProofError`."""
    with _reading(path) as (start, lines), counting("Checking steps", None) as advance:
        winner = checker.check(start, lines, advance)
    return f"from {start.notation}, {f'{winner} wins' if winner else 'it is a draw'} with best play"


@contextmanager
def _reading(path: Path) -> Iterator[tuple[Position, Iterator[Line]]]:
    try:
        with opened(path) as file:
            check_size(file.seek(0, os.SEEK_END), _MAX_BYTES)
            file.seek(0)
            data = cast("BinaryIO", gzip.GzipFile(fileobj=file)) if _is_compressed(path) else file
            lines = numbered_lines(text_chunks(data, encoding_of(data)))
            yield Position.parse(next(lines, (1, ""))[1]), lines
    except (TicTacFlowError, EOFError, zlib.error) as error:
        cause = error if isinstance(error, TicTacFlowError) else "it is damaged or cut short"
        raise TicTacFlowError(f"{quoted(path, 200)} is no proof: {cause}") from None


def _is_compressed(path: Path) -> bool:
    return path.suffix.lower() == ".gz"
