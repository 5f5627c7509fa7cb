"""Write the site's Python as bytecode, in four zips.

    package.zip    ours
    library.zip    as much of the standard library as that uses
    decoders.zip   what turns a file's bytes into text, which is fetched only to open a file
    workshop.zip   the exam, and the modules that a pupil's bot may want

This runs under Pyodide, where pack.js has mounted /packages, /installed, /kernels and /output.
"""

import ast
import importlib
import marshal
import sys
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType

PACKAGES = Path("/packages")
# The parts of our package that a browser never runs.
LEFT_OUT = {"__main__.py", "arena", "cli", "console", "env.py", "gomocup", "grading", "page", "web"}
LEFT_OUT |= {"workshop.py", "pages.bin"}
LEFT_OUT |= {"instructions.py", "vector_instructions.py", "lowering.py", "native.py", "proofs"}
WORKSHOP = ("browser/workshop", "arena/__init__", "grading/__init__")
WORKSHOP += tuple(
    f"arena/{it}" for it in ("bot_file", "bots", "contestants", "cs50", "host", "watching")
)
WORKSHOP += tuple(f"grading/{it}" for it in ("exam", "marks", "steps"))
# For pupils, and then for the advice that Python adds to their errors.
FOR_PUPILS = b"import bisect, pprint, string, textwrap, ast, codeop, difflib, tokenize"
# The standard library imports these only when it comes to need them.
IMPORTED_LATE = ("copy", "heapq", "linecache", "unicodedata", "warnings")
IMPORTED_LATE += tuple(f"encodings.{name}" for name in ("ascii", "cp437", "latin_1", "utf_8_sig"))
KEPT_WHOLE = ("importlib/resources/", "pyodide/", "_pyodide/")
# An entry of a line table, for eight instructions: see CPython's InternalDocs/code_objects.md.
EIGHT_ON_THE_SAME_LINE = b"\xef\x00"

Files = list[tuple[str, bytes]]


def our_files() -> Iterator[tuple[str, bytes]]:
    for path in sorted(PACKAGES.rglob("*.*")):
        name = path.relative_to(PACKAGES)
        if LEFT_OUT.isdisjoint(name.parts) and path.suffix not in (".ll", ".pyc"):
            yield name.as_posix(), path.read_bytes()
    for path in sorted(Path("/kernels").iterdir()):
        yield f"tictacflow/kernels/{path.name}", path.read_bytes()


def decoding_files() -> Iterator[tuple[str, bytes]]:
    """Of Beautiful Soup, only the part that turns bytes into text."""
    yield "bs4/__init__.py", b""
    for name in ("bs4/dammit.py", "bs4/_typing.py", "typing_extensions.py"):
        yield name, Path("/installed", name).read_bytes()


def imports_of(source: bytes) -> Iterator[str]:
    """Find every import, inside functions too."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)  # May be modules.


def standard_files(files: Files, whole: tuple[str, ...]) -> Iterator[tuple[str, bytes]]:
    """Import all that the sources name, and keep each module that this brings in."""
    sources = [source for name, source in files if name.endswith(".py")]
    for module in sorted({*IMPORTED_LATE, *(name for s in sources for name in imports_of(s))}):
        if module.partition(".")[0] in sys.stdlib_module_names:
            with suppress(ImportError):  # It is no module, or is for other systems.
                importlib.import_module(module)
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as library:
        for name in sorted(library.namelist()):
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            if name.endswith(".py") and (module in sys.modules or name.startswith(whole)):
                yield name, library.read(name)


def bytecode(name: str, source: bytes) -> bytes:
    keeps_docstrings = name.startswith(("pyodide", "_pyodide"))  # Pyodide reads its own.
    code = compile(source, name, "exec", dont_inherit=True, optimize=0 if keeps_docstrings else 2)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(without_positions(code))


def without_positions(code: CodeType) -> CodeType:
    """Place all of a function's code on its first line. That saves over a third of the download."""
    parts = [without_positions(it) if isinstance(it, CodeType) else it for it in code.co_consts]
    entries = -(-len(code.co_code) // 16)
    return code.replace(co_consts=tuple(parts), co_linetable=EIGHT_ON_THE_SAME_LINE * entries)


def write_zip(path: str, files: Iterable[tuple[str, bytes]]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files:
            if name.endswith(".py"):
                name, content = f"{name}c", bytecode(name, content)
            # A bare ZipInfo has a fixed date, so that equal sources give an equal version.
            # Nothing is compressed here: the build compresses the whole, which does better.
            archive.writestr(zipfile.ZipInfo(name), content)


sys.path.append(str(PACKAGES))
importlib.import_module("tictacflow.browser.page_api")  # If it can't be, the build should fail.
ours, decoding = list(our_files()), list(decoding_files())
library = list(standard_files(ours, KEPT_WHOLE))
more = [file for file in standard_files(decoding, ("encodings/",)) if file not in library]
paths = (f"tictacflow/{name}.py" for name in WORKSHOP)
workshop = [(path, (PACKAGES / path).read_bytes()) for path in paths]
needed = standard_files([*workshop, ("pupil.py", FOR_PUPILS)], ())
workshop += [file for file in needed if file not in library and "encodings/" not in file[0]]
write_zip("/output/workshop.zip", workshop)
write_zip("/output/package.zip", ours)
write_zip("/output/library.zip", library)
write_zip("/output/decoders.zip", decoding + more)
