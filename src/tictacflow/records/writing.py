"""Writing games in the format that a file's suffix asks for, or saying why it can't hold them."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from tictacflow.core import Game
from tictacflow.records import text
from tictacflow.records.reading import MAX_DATABASE_BYTES, naming, split_file
from tictacflow.records.record import Record
from tictacflow.support.errors import RecordError
from tictacflow.support.files import write_atomically, writing
from tictacflow.support.text import printable, quoted


def format_games(games: Iterable[Game]) -> str:
    """Return games in our own format."""
    return text.to_text(map(Record, games))


def write_games(games: Iterable[Game], path: str | os.PathLike[str]) -> None:
    """Save games as SGF or .psq if the path ends so, or else in our own format."""
    writer = _Writer(Path(path))

    def pieces() -> Iterator[bytes]:
        for number, game in enumerate(games, start=1):
            try:
                yield writer.encode(Record(game))
            except RecordError as error:
                raise RecordError(f"game {number}: {error}") from None

    writer.save(pieces())


def convert(
    source: Path,
    target: Path,
    report: Callable[[RecordError | None], None],
    encoding: str | None = None,
) -> None:
    """Rewrite a file's games one at a time, so that any number of them fits in memory.

    `report` is called for each game, with the reason if it is left out. If it raises, `target`
    stays as it was.
    """
    _refuse_to_lose(source, target)
    writer = _Writer(target)

    def pieces() -> Iterator[bytes]:
        with naming(source):
            games = split_file(source, MAX_DATABASE_BYTES, encoding)
            for number, read in enumerate(games, start=1):
                try:
                    yield writer.encode(read())
                except RecordError as error:
                    report(RecordError(f"game {number}: {error}"))
                else:
                    report(None)
            if not writer.games:
                raise RecordError("none of its games could be converted")

    writer.save(pieces())


class _Writer:
    """Encodes the games of one file."""

    def __init__(self, path: Path) -> None:
        from tictacflow.records import psq, sgf  # Deferred, as in `reading`.

        self.games = 0
        self._path = path
        self._write = {".sgf": sgf.write, ".psq": psq.write}.get(path.suffix.lower(), text.write)
        self._holds_one = self._write is psq.write

    def encode(self, record: Record) -> bytes:
        written = self._write(record)
        if self._holds_one and self.games:
            raise RecordError(".psq can't hold more than one game: choose .sgf or .txt")
        self.games += 1
        return (written if self.games == 1 else f"\n{written}").encode()

    def save(self, pieces: Iterable[bytes]) -> None:
        with writing(self._path):
            if self._path.exists() and not self._path.is_file():
                raise RecordError(f"{quoted(self._path, 200)} is a folder or a device, not a file")
            write_atomically(self._path, pieces)


def _refuse_to_lose(source: Path, target: Path) -> None:
    """Let `target` be replaced only if it holds games, and isn't where they come from."""
    name = printable(str(target))
    try:
        if not (target.is_file() and target.stat().st_size):
            return
        is_source = source.samefile(target)
    except OSError:
        return  # Reading or writing will say why.
    if is_source:
        raise RecordError(f"{name} is the file to be read: choose another name for the new one")
    try:
        next(split_file(target, MAX_DATABASE_BYTES))()
    except RecordError:
        raise RecordError(
            f"{name} already holds something other than games: choose another name, or delete it"
        ) from None
