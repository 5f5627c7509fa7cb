"""Writing games in the format that a file's suffix asks for, or saying why it can't hold them."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from tictacflow.core import Game, Rules
from tictacflow.records import text
from tictacflow.records.reading import MAX_DATABASE_BYTES, context_of, naming, split_file
from tictacflow.records.record import Record
from tictacflow.support.errors import RecordError
from tictacflow.support.files import write_atomically, writing
from tictacflow.support.text import listed, printable, quoted

_ONLY_READ = {".lib", ".pos", ".sav", ".bdt"}
_PROPERTIES = {"LB": "labels", **dict.fromkeys(["CR", "HO", "MA", "SQ", "TR"], "marks")}


def format_games(games: Iterable[Game]) -> str:
    """Return games in our own format."""
    return text.to_text(map(Record, games))


def write_games(games: Iterable[Game], path: str | os.PathLike[str]) -> None:
    """Save games as SGF or .psq if the path ends so, or else in our own format."""
    write_records(map(Record, games), Path(path))


def write_records(records: Iterable[Record], path: Path) -> list[str]:
    """Save records likewise, and return any sentence about what the format couldn't hold."""
    writer = Writer(path)

    def pieces() -> Iterator[bytes]:
        for number, record in enumerate(records, start=1):
            try:
                yield writer.encode(record)
            except RecordError as error:
                raise RecordError(f"game {number}: {error}") from None

    writer.save(pieces())
    return writer.warnings


def convert(
    source: Path,
    target: Path,
    report: Callable[[RecordError | None], None],
    encoding: str | None = None,
    rules: Rules | str | None = None,
) -> list[str]:
    """Rewrite a file's games one at a time, so that any number of them fits in memory.

    `report` is called for each game, with the reason if it is left out. If it raises, `target`
    stays as it was. What was assumed or dropped on the way is returned, in sentences.
    """
    _refuse_to_lose(source, target)
    writer, context = Writer(target), context_of(rules, encoding)
    warnings: dict[str, None] = {}

    def pieces() -> Iterator[bytes]:
        with naming(source):
            games = split_file(source, MAX_DATABASE_BYTES, context)
            for number, read in enumerate(games, start=1):
                try:
                    yield writer.encode(record := read())
                except RecordError as error:
                    report(RecordError(f"game {number}: {error}"))
                else:
                    warnings.update(dict.fromkeys(record.warnings))
                    report(None)
            if not writer.games:
                raise RecordError("none of its games could be converted")

    writer.save(pieces())
    return [*warnings, *writer.warnings]


class Writer:
    """Encodes the games of one file, and notes what its format can't hold."""

    def __init__(self, path: Path) -> None:
        from tictacflow.records import psq, sgf_writing  # Deferred, as in `reading`.

        formats = {".sgf": ("SGF", sgf_writing.write), ".psq": (".psq", psq.write)}
        self.games = 0
        self._path = path
        self._format, self._write = formats.get(path.suffix.lower(), ("A record", text.write))
        self._dropped: set[str] = set()

    @property
    def warnings(self) -> list[str]:
        """A sentence that names what has been dropped, if anything has."""
        if not self._dropped:
            return []
        dropped = listed(sorted(self._dropped, key=lambda it: ("SGF" in it, it)))
        return [f"{self._format} can't hold these, so they were left out: {dropped}."]

    def encode(self, record: Record) -> bytes:
        """Return the next game's part of the file."""
        written = self._write(record)
        if self._format == ".psq" and self.games:
            raise RecordError(".psq can't hold more than one game: choose .sgf or .txt")
        self.games += 1
        self._dropped.update(self._not_held(record))
        return (written if self.games == 1 else f"\n{written}").encode()

    def _not_held(self, record: Record) -> Iterator[str]:
        if self._format != "SGF" and record.root:
            for count, (_, node) in enumerate(record.root.walk()):
                for name in node.properties or ():
                    yield _PROPERTIES.get(name, f"SGF's {name[:20]}")
                if self._format == ".psq" and node.comment:
                    yield "comments"
                if self._format == ".psq" and count > len(record.game.moves):
                    yield "variations"
        if self._format != "A record":
            for note in record.notes:
                header = note.partition(":")[0].strip().lower()
                if self._format == ".psq" or header not in ("event", "date"):
                    yield f"{header}s" if header in ("event", "date") else "notes"
            if record.swap2:
                yield "swap2's choices"
            if record.seed is not None or any(it.level for it in record.players.values()):
                yield "the computer's levels and seeds"

    def save(self, pieces: Iterable[bytes]) -> None:
        """Replace the file, in one step."""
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
    if target.suffix.lower() in _ONLY_READ:
        raise RecordError(f"{name} would be lost, since we don't write that format: choose .sgf")
    try:
        for read in split_file(target, MAX_DATABASE_BYTES, context_of()):
            read()
            break
    except RecordError:
        raise RecordError(
            f"{name} already holds something other than games: choose another name, or delete it"
        ) from None
