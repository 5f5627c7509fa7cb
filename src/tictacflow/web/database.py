"""The database: one row of text for each match, in a file that one server at a time may use."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock, Timeout

from tictacflow.service.errors import NotFoundError, UnavailableError
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.files import cause_of
from tictacflow.web import limits

_APPLICATION_ID = int.from_bytes(b"TTFl")
_VERSION = 1  # Of the table. Each row has a version of its own, which the service reads.
# The column `sitting` holds a session. Databases in use have that name, so it stays.
_SCHEMA = f"""
    BEGIN;
    CREATE TABLE matches (id TEXT PRIMARY KEY, sitting TEXT NOT NULL);
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {_VERSION};
    COMMIT;
"""
_PROBE_BYTES = 64 * 1024


class Database:
    """Keeps text by id. When a write returns, killing the server can no longer lose it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            is_new = not path.exists() or (path.is_file() and path.stat().st_size == 0)
            is_new = is_new or _check_without_writing(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            # Live matches are held in memory, so a second server would overwrite this one's moves.
            # SQLite's own lock would do, but it would keep a backup from reading too.
            self._lock = FileLock(f"{path.resolve()}.lock", timeout=0)
            self._lock.acquire()
            self._database = _connect(path, is_new)
            self.count: int = _ask(self._database, "SELECT count(*) FROM matches")
        except (OSError, sqlite3.Error, UnicodeError) as error:
            raise _unusable(path, _cause(error, path)) from None

    def add(self, match_id: str, text: str) -> None:
        """Store a new match."""
        if self.count >= limits.MATCHES:
            raise UnavailableError(
                f"the server is full: it keeps at most {limits.MATCHES:,} matches"
            )
        self._execute("INSERT INTO matches VALUES (?, ?)", match_id, text)
        self.count += 1

    def save(self, match_id: str, text: str) -> None:
        """Replace a stored match."""
        self._execute("UPDATE matches SET sitting = ? WHERE id = ?", text, match_id)

    def load(self, match_id: str) -> str:
        """Return a stored match."""
        rows = self._execute("SELECT sitting FROM matches WHERE id = ?", match_id)
        if not rows:
            raise NotFoundError("there is no such match")
        return str(rows[0][0])

    def after(self, match_id: str, most: int) -> list[tuple[str, str]]:
        """Return so many of the stored matches, with their ids, that come after one."""
        query = f"SELECT id, sitting FROM matches WHERE id > ? ORDER BY id LIMIT {most:d}"
        return [(str(found), str(text)) for found, text in self._execute(query, match_id)]

    def delete(self, match_id: str) -> None:
        """Remove a stored match."""
        self._execute("DELETE FROM matches WHERE id = ?", match_id)
        self.count -= 1

    def close(self) -> None:
        """Release the file."""
        self._database.close()
        self._lock.release()

    def _execute(self, query: str, *values: str) -> list[tuple[object, ...]]:
        try:
            return self._database.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise UnavailableError(
                f"nothing was changed, because the server can't use {self._path.name}: "
                f"{_cause(error, self._path)}"
            ) from None


def _check_without_writing(path: Path) -> bool:
    """Refuse a file that isn't our database, whole and in our version. Tell if it is blank."""
    if path.is_dir():
        raise _unusable(path, "it is a folder")
    # With no log there is nothing to recover, and Apple's SQLite would refuse mode=ro.
    mode = "mode=ro" if Path(f"{path.resolve()}-wal").exists() else "immutable=1"
    read_only = f"file:{quote(bytes(path.absolute()), safe='')}?{mode}"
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
    database = sqlite3.connect(path.absolute(), isolation_level=None, timeout=1)
    # A commit is then one write to the system with no wait for the disk: brief enough for the
    # event loop, and safe from a crash of the server. A power cut may lose the latest moves.
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = NORMAL")
    pages = limits.DATABASE_BYTES // _ask(database, "PRAGMA page_size")
    database.execute(f"PRAGMA max_page_count = {pages}")
    # Either script writes, which finds out now if the file is read-only.
    database.executescript(_SCHEMA if is_new else f"PRAGMA user_version = {_VERSION}")
    return database


def _ask(database: sqlite3.Connection, query: str) -> int:
    return int(database.execute(query).fetchone()[0])


def _cause(error: Exception, path: Path) -> str:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith("SQLITE_BUSY") or isinstance(error, Timeout):
        return "another server is using it"
    if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")) or isinstance(error, UnicodeError):
        return "it is damaged, or isn't a database"
    if isinstance(error, OSError):
        return cause_of(error)
    # SQLite says only "disk I/O error" or the like, so ask the system by writing beside the file.
    try:
        with tempfile.TemporaryFile(dir=path.parent) as probe:
            probe.write(bytes(_PROBE_BYTES))
    except OSError as failure:
        return cause_of(failure)
    return "it is read-only" if path.exists() and not os.access(path, os.W_OK) else str(error)


def _unusable(path: Path, cause: str) -> TicTacFlowError:
    return TicTacFlowError(
        f"can't use the database {path}: {cause}. It was left alone; name another with --db FILE"
    )
