"""Copies work into a temporary folder, opening its zips and notebooks, within fixed limits."""

import atexit
import errno
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from tictacflow.grading.notebooks import files_of
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.files import cause_of
from tictacflow.support.text import quoted

MAX_MEGABYTES, MAX_FILES = 500, 20_000  # For a whole download, with every zip in it opened.
MAX_NESTED_ZIPS, MAX_NESTED_FOLDERS = 3, 20  # For one student.

_ENTRIES_PER_WANTED_FILE = 10  # Most of a zip may be clutter, but not more than this.
_CLUTTER = ("venv", "env", "site-packages", "node_modules")
_NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]')  # On Windows.
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # Flags of a zip's entry.


class UnpackingError(TicTacFlowError):
    """One file can't be unpacked. The message names it, and says why."""


class OverLimitError(TicTacFlowError):
    """A zip or a student's work is too large by itself."""


class Unpacker:
    """Unpacks one download. All that it writes is deleted when the program ends.

    A full disk, or a class that is too large as a whole, is no student's fault, and ends the work.
    """

    def __init__(self) -> None:
        self._all = self._own = (0, 0)  # Bytes and files: the download's, and this student's.

    @cached_property
    def _root(self) -> Path:
        with _needing_room():
            root = Path(tempfile.mkdtemp(prefix="tictacflow-")).resolve()
        atexit.register(shutil.rmtree, root, ignore_errors=True)
        return root

    def new_folder(self) -> Path:
        """Return an empty folder to unpack into."""
        with _needing_room():
            return Path(tempfile.mkdtemp(dir=self._root))

    def next_student(self) -> None:
        """Count what follows as another student's."""
        self._own = (0, 0)

    def add(self, source: Path, target: Path, zips: int = 0) -> list[str]:
        """Copy a file or a folder, opening zips and notebooks. Return why any of it failed."""
        try:
            if source.is_dir() and not source.is_symlink():
                inside = entries_of(source)
                return [why for it in inside for why in self.add(it, target / it.name, zips)]
            if not is_zip(source):
                with _needing_room():
                    self._copy(source, target)
            elif zips == MAX_NESTED_ZIPS:
                return [f"its zips lie more than {MAX_NESTED_ZIPS} deep, one inside another"]
            else:
                return self.add(self.unzip(source, target.name), target.parent, zips + 1)
        except UnpackingError as error:
            return [str(error)]
        except OSError as error:
            return [f"{quoted(target.name, 100)} can't be copied: {cause_of(error)}"]
        return []

    def unzip(self, archive: Path, name: str) -> Path:
        """Return a new folder with a zip's files. Nothing is written unless all are in bounds."""
        folder, named = self.new_folder(), quoted(name, 200)
        try:
            with _needing_room(), zipfile.ZipFile(archive) as zipped:
                _check_limits(
                    archive.stat().st_size, len(zipped.infolist()) // _ENTRIES_PER_WANTED_FILE
                )
                wanted = {entry: parts for entry in zipped.infolist() if (parts := _parts(entry))}
                # No entry is read past the size that it declares, so those sizes can be trusted.
                self._count(sum(entry.file_size for entry in wanted), len(wanted))
                for entry, parts in wanted.items():
                    entry.filename = "/".join(parts) + "/" * entry.filename.endswith(("/", "\\"))
                zipped.extractall(folder, wanted)
        except (UnpackingError, OverLimitError) as error:
            raise type(error)(f"{named} can't be unpacked: {error}") from None
        except (zipfile.BadZipFile, zlib.error, EOFError, UnicodeError, NotImplementedError):
            raise UnpackingError(f"{named} is damaged, or is not a zip") from None
        except OSError as error:
            raise UnpackingError(f"{named} can't be unpacked: {cause_of(error)}") from None
        return folder

    def _copy(self, source: Path, target: Path) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        if is_notebook(source):
            try:
                scripts = files_of(source, target.with_suffix(".py").name)
            except TicTacFlowError as error:
                raise UnpackingError(f"{quoted(target.name, 100)} {error}") from None
            for name, code in scripts.items():
                if not (script := target.with_name(file_name(name))).exists():  # Theirs first.
                    script.write_text(code, "utf-8", errors="replace")
        elif source.is_file():
            if not source.is_relative_to(self._root):  # Or it was counted as it was unzipped.
                self._count(source.stat().st_size, 1)
            shutil.copyfile(source, target)

    def _count(self, size: int, files: int) -> None:
        own = self._own[0] + size, self._own[1] + files
        _check_limits(*own)
        self._own, self._all = own, (self._all[0] + size, self._all[1] + files)
        try:
            _check_limits(*self._all)
        except OverLimitError as error:
            raise TicTacFlowError(
                f"with all of the class's work, {error}: grade it in parts"
            ) from None


def _check_limits(size: int, files: int) -> None:
    if size > MAX_MEGABYTES * 1_000_000:
        raise OverLimitError(f"it would pass the limit of {MAX_MEGABYTES} MB for a download")
    if files > MAX_FILES:
        raise OverLimitError(f"it would pass the limit of {MAX_FILES:,} files for a download")


@contextmanager
def _needing_room() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM:
            raise TicTacFlowError(
                f"the work can't be unpacked in the temporary folder: {cause_of(error)}"
            ) from None
        raise


def entries_of(folder: Path) -> list[Path]:
    """Return what a folder holds, in order, without what systems and tools leave there."""
    entries = (entry for entry in folder.iterdir() if not _is_clutter(entry.name))
    return sorted(entries, key=lambda entry: (entry.name.casefold(), entry.name))


def is_zip(path: Path) -> bool:
    """Tell whether a path is a file that is named as a zip."""
    return path.suffix.lower() == ".zip" and path.is_file()


def is_notebook(path: Path) -> bool:
    """Tell whether a path is a file that is named as a Jupyter notebook."""
    return path.suffix.lower() == ".ipynb" and path.is_file()


def file_name(text: str) -> str:
    """Return a name that every system takes for one plain file or folder."""
    name = _NOT_IN_A_NAME.sub("_", text).rstrip(". ") or "_"
    is_device = re.match(r"(con|prn|aux|nul|com[0-9]|lpt[0-9]) *(\.|$)", name, re.IGNORECASE)
    return f"_{name}" if is_device else name


def _is_clutter(name: str) -> bool:
    return name in _CLUTTER or (name.startswith((".", "__")) and name != "__init__.py")


def _parts(entry: zipfile.ZipInfo) -> list[str]:
    """Return the folders and the name under which to unpack an entry, or nothing to skip it."""
    path = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # A Mac writes UTF-8 without saying so.
            path = path.encode("cp437").decode()
    parts = [part for part in re.split(r"[/\\]", path) if part not in ("", ".")]
    if ".." in parts or (parts and re.match(r"[/\\]|[A-Za-z]:[/\\]", path)):
        raise UnpackingError(f"{quoted(path, 100)} would lie outside its folder")
    if any(map(_is_clutter, parts)):
        return []
    if len(parts) - (not entry.is_dir()) > MAX_NESTED_FOLDERS:
        raise UnpackingError(f"its folders lie more than {MAX_NESTED_FOLDERS} deep")
    if entry.flag_bits & _ENCRYPTED:
        raise UnpackingError("it needs a password")
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnpackingError("it is compressed in an unusual way, so unpack it by hand")
    return list(map(file_name, parts))
