"""Copies work into a temporary folder, opening its zips and notebooks, within fixed limits."""

import atexit
import json
import re
import shutil
import tempfile
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.files import cause_of, decode, read_bytes
from tictacflow.support.text import quoted

MAX_MEGABYTES, MAX_FILES = 500, 20_000  # For a whole download, with every zip in it opened.
MAX_NESTED_ZIPS, MAX_NESTED_FOLDERS = 3, 20  # For one student.

_ENTRIES_PER_WANTED_FILE = 10  # Most of a zip may be clutter, but not more than this.
_CLUTTER = ("venv", "env", "site-packages", "node_modules")
_NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]')  # On Windows.
_NOTEBOOK_COMMAND = re.compile(r"^([ \t]*)([%!][%a-zA-Z].*)", re.MULTILINE)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # Flags of a zip's entry.


class UnpackingError(TicTacFlowError):
    """One file can't be unpacked. The message names it, and says why."""


class Unpacker:
    """Unpacks one download. All that it writes is deleted when the program ends."""

    def __init__(self) -> None:
        self._bytes = self._files = 0

    def new_folder(self) -> Path:
        """Return an empty folder to unpack into."""
        folder = Path(tempfile.mkdtemp(prefix="tictacflow-")).resolve()
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        return folder

    def add(self, source: Path, target: Path, zips: int = 0) -> list[str]:
        """Copy a file or a folder, opening zips and notebooks. Return why any of it failed."""
        try:
            if source.is_dir() and not source.is_symlink():
                inside = entries_of(source)
                return [why for it in inside for why in self.add(it, target / it.name, zips)]
            target.parent.mkdir(parents=True, exist_ok=True)
            if is_zip(source):
                if zips == MAX_NESTED_ZIPS:
                    return [f"its zips lie more than {MAX_NESTED_ZIPS} deep, one inside another"]
                return self.add(self.unzip(source, target.name), target.parent, zips + 1)
            if is_notebook(source):
                script = target.with_suffix(".py")
                if not script.exists():  # The student's own file of that name counts for more.
                    script.write_text(_code_of(source, target.name), "utf-8", errors="replace")
            elif source.is_file():
                self._count(0 if zips else source.stat().st_size, 0 if zips else 1)
                shutil.copyfile(source, target)
        except UnpackingError as error:
            return [str(error)]
        except OSError as error:
            return [f"{quoted(target.name, 100)} can't be copied: {cause_of(error)}"]
        return []

    def unzip(self, archive: Path, name: str) -> Path:
        """Return a new folder with a zip's files. Nothing is written unless all are in bounds."""
        folder = self.new_folder()
        try:
            self._check(archive.stat().st_size, 0)
            with zipfile.ZipFile(archive) as zipped:
                self._check(0, len(zipped.infolist()) // _ENTRIES_PER_WANTED_FILE)
                wanted = {entry: parts for entry in zipped.infolist() if (parts := _parts(entry))}
                # No entry is read past the size that it declares, so those sizes can be trusted.
                self._count(sum(entry.file_size for entry in wanted), len(wanted))
                for entry, parts in wanted.items():
                    entry.filename = "/".join(parts) + "/" * entry.filename.endswith(("/", "\\"))
                zipped.extractall(folder, wanted)
        except UnpackingError as error:
            raise UnpackingError(f"{quoted(name, 200)} can't be unpacked: {error}") from None
        except (zipfile.BadZipFile, zlib.error, EOFError, UnicodeError, NotImplementedError):
            raise UnpackingError(f"{quoted(name, 200)} is damaged, or is not a zip") from None
        except OSError as error:
            cause = cause_of(error)
            raise UnpackingError(f"{quoted(name, 200)} can't be unpacked: {cause}") from None
        return folder

    def _count(self, size: int, files: int) -> None:
        self._check(size, files)
        self._bytes += size
        self._files += files

    def _check(self, size: int, files: int) -> None:
        if self._bytes + size > MAX_MEGABYTES * 1_000_000:
            raise UnpackingError(f"it would pass the limit of {MAX_MEGABYTES} MB for a download")
        if self._files + files > MAX_FILES:
            raise UnpackingError(f"it would pass the limit of {MAX_FILES:,} files for a download")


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


def _code_of(notebook: Path, name: str) -> str:
    """Return a notebook's code cells as one script, with Jupyter's own commands switched off."""
    try:
        cells = json.loads(decode(read_bytes(notebook)))["cells"]
        code = "\n\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    except TicTacFlowError as error:
        raise UnpackingError(f"{quoted(name, 100)} can't be opened: {error}") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise UnpackingError(f"{quoted(name, 100)} is damaged, or is not a notebook") from None
    return _NOTEBOOK_COMMAND.sub(r"\1pass  # \2", code)
