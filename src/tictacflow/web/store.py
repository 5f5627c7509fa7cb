"""The database: one row of text for each match, in a file that one server at a time may use."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http import HTTPStatus
from pathlib import Path
from urllib.parse import quote

from fastapi import HTTPException

from tictacflow._errors import TicTacFlowError
from tictacflow.web import limits

_APPLICATION_ID = int.from_bytes(b"TTFl")
_VERSION = 1
_SCHEMA = f"""
    BEGIN;
    CREATE TABLE matches (id TEXT PRIMARY KEY, sitting TEXT NOT NULL);
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {_VERSION};
    COMMIT;
"""
_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # Easy to read out: no 0 and o, no 1 and l.
_ID_LENGTH = 12


class Store:
    """Keeps matches by id. When a write returns, killing the server can no longer lose it."""

    def __init__(self, path: Path) -> None:
        try:
            is_new = not path.exists() or (path.is_file() and path.stat().st_size == 0)
            is_new = is_new or _check_without_writing(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            self._database = _connect(path, is_new)
            self._count: int = _ask(self._database, "SELECT count(*) FROM matches")
        except (OSError, sqlite3.Error, UnicodeError) as error:
            raise _unusable(path, _cause(error)) from None

    def add(self, sitting: str) -> str:
        """Store a new match, and return its id."""
        if self._count >= limits.MATCHES:
            raise HTTPException(
                HTTPStatus.SERVICE_UNAVAILABLE,
                f"the server is full: it keeps at most {limits.MATCHES:,} matches",
            )
        match_id = "".join(secrets.choice(_ID_LETTERS) for _ in range(_ID_LENGTH))
        with _refusing_on_failure():
            self._database.execute("INSERT INTO matches VALUES (?, ?)", (match_id, sitting))
        self._count += 1
        return match_id

    def save(self, match_id: str, sitting: str) -> None:
        """Replace a stored match."""
        with _refusing_on_failure():
            self._database.execute(
                "UPDATE matches SET sitting = ? WHERE id = ?", (sitting, match_id)
            )

    def load(self, match_id: str) -> str:
        """Return a stored match."""
        with _refusing_on_failure():
            query = "SELECT sitting FROM matches WHERE id = ?"
            row = self._database.execute(query, (match_id,)).fetchone()
        if row is None:
            raise HTTPException(HTTPStatus.NOT_FOUND, "there is no such match")
        return str(row[0])

    def close(self) -> None:
        """Release the file."""
        self._database.close()


def _check_without_writing(path: Path) -> bool:
    """Refuse a file that isn't our database, whole and in our version. Tell if it is blank."""
    if path.is_dir():
        raise _unusable(path, "it is a folder")
    read_only = f"file:{quote(bytes(path.absolute()), safe='')}?mode=ro"
    with closing(sqlite3.connect(read_only, uri=True, timeout=0)) as database:
        if _ask(database, "PRAGMA application_id") != _APPLICATION_ID:
            if _ask(database, "SELECT count(*) FROM sqlite_master"):
                raise _unusable(path, "it belongs to another program")
            return True
        if _ask(database, "PRAGMA user_version") != _VERSION:
            raise _unusable(path, "it was written by another version of Tic-Tac-Flow")
        if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise _unusable(path, "it is damaged")
    return False


def _connect(path: Path, is_new: bool) -> sqlite3.Connection:
    database = sqlite3.connect(path.absolute(), isolation_level=None, timeout=0)
    # Live matches are held in memory, so a second server would overwrite the first one's moves.
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    # A commit is then one write to the system with no wait for the disk: brief enough for the
    # event loop, and safe from a crash of the server. A power cut may lose the latest moves.
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = NORMAL")
    pages = limits.DATABASE_BYTES // _ask(database, "PRAGMA page_size")
    database.execute(f"PRAGMA max_page_count = {pages}")
    # Either script writes, which takes the lock and finds out now if the file is read-only.
    database.executescript(_SCHEMA if is_new else f"PRAGMA user_version = {_VERSION}")
    return database


def _ask(database: sqlite3.Connection, query: str) -> int:
    return int(database.execute(query).fetchone()[0])


def _cause(error: Exception) -> str:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith("SQLITE_BUSY"):
        return "another server is using it"
    if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")) or isinstance(error, UnicodeError):
        return "it is damaged, or isn't a database"
    return getattr(error, "strerror", None) or str(error)


def _unusable(path: Path, cause: str) -> TicTacFlowError:
    return TicTacFlowError(
        f"can't use the database {path}: {cause}. It was left alone; name another with --db FILE"
    )


@contextmanager
def _refusing_on_failure() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        message = f"nothing was changed, because the database failed: {error}"
        raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, message) from None
