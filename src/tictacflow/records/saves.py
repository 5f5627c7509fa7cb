"""The file that a match in the terminal is saved to, which only that match may overwrite."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import replace
from pathlib import Path

from tictacflow.core import Match, Rules
from tictacflow.records import match_of, naming, records_of, text
from tictacflow.support.errors import RecordError, TicTacFlowError
from tictacflow.support.files import decode, read_bytes, write_atomically
from tictacflow.support.folders import data_folder

_LOCK_SECONDS = 2


class SaveFile:
    """Remembers what it last saw in its file, and so notices if anyone else writes there."""

    def __init__(
        self, path: Path, contents: bytes = b"", notes: Sequence[Sequence[str]] = ()
    ) -> None:
        self.path = path
        self._contents = contents
        self._notes = notes

    @property
    def holds_match(self) -> bool:
        """Whether anything has been saved."""
        return bool(self._contents)

    def save(self, match: Match) -> bool:
        """Write the match, or raise OSError. Return False if it had to move to a new file."""
        records = records_of(match)
        for index, notes in enumerate(self._notes):
            records[index] = replace(records[index], notes=notes)
        contents = text.to_text(records).encode()
        stayed = self._swap(contents)
        if not stayed:
            self.path, self._contents = _new_path(match.rules), b""
            self._swap(contents)
        return stayed

    def _swap(self, contents: bytes) -> bool:
        if self.path.parent == _saves_folder():
            self.path.parent.mkdir(parents=True, exist_ok=True)
        with _locked() if self.path.exists() else nullcontext():
            if self.path.exists() and self.path.read_bytes() != self._contents:
                return False
            write_atomically(self.path, contents)
        self._contents = contents
        return True


def create(path: Path | None, rules: Rules) -> SaveFile:
    """Return a file for a new match: `path` if nothing is lost so, or one in the data folder."""
    if path is None:
        return SaveFile(_new_path(rules))
    with naming(path), suppress(OSError):  # If it can't even be looked at, saving will say so.
        _require_ordinary(path)
        if path.exists() and path.stat().st_size:
            raise RecordError("it already exists: add --resume to go on with it, or choose another")
    return SaveFile(path)


def reopen(path: Path) -> tuple[Match, SaveFile]:
    """Return the match in a file, and the means to go on saving it there."""
    with naming(path):
        _require_ordinary(path)
        contents = read_bytes(path)
        written = decode(contents)
        if not text.recognises(written):
            raise RecordError("it is not a saved match: it has no line such as 'Game: classic'")
        records = text.parse(written)
        if any(record.root for record in records):  # Saving the match would drop them.
            raise RecordError("it has variations or comments, so open it with `analyse`")
        try:
            match = match_of(records)
        except TicTacFlowError as error:
            raise RecordError(str(error)) from None
    return match, SaveFile(path, contents, [record.notes for record in records])


def latest(rules: Rules | None = None) -> Path | None:
    """Return the match in the data folder that was played last, under `rules` if given."""
    try:
        saves = _saves_folder().glob(f"{rules.name}_*.txt" if rules else "*.txt")
        return max(saves, key=lambda path: path.stat().st_mtime_ns, default=None)
    except OSError:
        return None


def _saves_folder() -> Path:
    return data_folder() / "matches"


def _new_path(rules: Rules) -> Path:
    return _saves_folder() / f"{rules.name}_{time.strftime('%Y-%m-%d')}_{os.urandom(4).hex()}.txt"


def _require_ordinary(path: Path) -> None:
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113 (these never raise)
        raise RecordError("it is a folder or a device, not a file")


@contextmanager
def _locked() -> Iterator[None]:
    """Keep other terminals out between checking a file and replacing it, if a lock can be had."""
    from filelock import FileLock  # Slow to load, so not before a match has begun.

    with ExitStack() as held:
        with suppress(OSError, NotImplementedError):  # A timeout is an OSError too.
            held.enter_context(FileLock(data_folder() / "saving.lock", _LOCK_SECONDS))
        yield
