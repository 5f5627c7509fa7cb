"""Marks functions as kernels, and finds the machine code for them as their source is now.

A *unit* is a module with `@entry` functions, and all the kernels that those call. Its IR lies
beside it, as `search.ll` does beside `search.py`, and starts with a fingerprint of that source.
"""

import ctypes
import hashlib
import sys
import threading
from collections.abc import Callable, Iterator
from functools import wraps
from importlib import import_module
from inspect import get_annotations
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

from tictacflow.support.errors import TicTacFlowError

Function = TypeVar("Function", bound=Callable[..., Any])
# Every argument and result crosses as a double, the one number that C and JavaScript share.
Compiled = dict[str, Callable[..., float]]

UNITS = (
    "tictacflow.engine.search",
    "tictacflow.solver.blocking.search",
    "tictacflow.solver.dfpn.search",
    "tictacflow.solver.retrograde.induction",
)
_LOWERING_FILES = "lowering.py", "instructions.py", "vector_instructions.py"

inlines: dict[Callable[..., Any], bool] = {}  # Every kernel, and whether it goes into its callers.
_entries: dict[str, list[FunctionType]] = {}
_loaded: dict[str, Compiled] = {}
_lock = threading.Lock()


def kernel(function: Function) -> Function:
    """Mark a function that kernels call. Python can call it too, and then interprets it."""
    inlines[function] = False
    return function


def inlined(function: Function) -> Function:
    """Mark a small function of a hot loop, to be compiled into each of its callers."""
    inlines[function] = True
    return function


def entry(function: Function) -> Function:
    """Mark a kernel that Python calls. Its machine code runs, without the GIL.

    It takes records, numbers of up to 53 bits, and arrays, annotated as `Annotated[Array, "i8"]`
    or `Annotated[Array, SomeRecord]`. It returns an `int` or nothing.
    """
    unit, name = function.__module__, function.__name__
    _entries.setdefault(unit, []).append(cast("FunctionType", kernel(function)))

    @wraps(function)
    def call(*arguments: Any) -> int:
        numbers: list[float] = []
        for argument in arguments:
            if isinstance(argument, ctypes.Array):
                numbers += ctypes.addressof(argument), len(argument)
            elif isinstance(argument, ctypes.Structure):
                numbers.append(ctypes.addressof(argument))
            else:
                numbers.append(argument)
        return int(load(unit)[name](*numbers))

    return cast("Function", call)


def load(unit: str) -> Compiled:
    """Return the machine code of a unit's entries. Only the first call takes any time."""
    if unit not in _loaded:
        with _lock:
            if unit not in _loaded:
                _loaded[unit] = _link(unit)
    return _loaded[unit]


def cache_elsewhere(unit: str) -> None:
    """Have another process make any machine code that is missing, as that takes 25 MB more."""
    from tictacflow.kernels import native

    if unit not in _loaded and not native.is_cached(current_ir(unit)):
        _spawn(__name__, "load", unit).communicate()


def entries_of(unit: str) -> list[FunctionType]:
    """Return the Python source of a unit's entries."""
    if unit not in _entries:
        import_module(unit)
    return _entries[unit]


def count_doubles(function: FunctionType) -> int:
    """Return how many numbers an entry's arguments cross as. An array has a start and a length."""
    hints = [hint for name, hint in get_annotations(function).items() if name != "return"]
    return sum(1 + hasattr(hint, "__metadata__") for hint in hints)


def ir_path(unit: str) -> Path:
    """Return where a unit's IR is kept."""
    return Path(entries_of(unit)[0].__code__.co_filename).with_suffix(".ll")


def current_ir(unit: str) -> str:
    """Return a unit's IR, made again first if its source has changed."""
    lower_stale(unit)
    return ir_path(unit).read_text(encoding="utf-8")


def lower_stale(*units: str) -> None:
    """Lower those units whose IR is missing or out of date, all at once. This needs Numba."""
    stale = [unit for unit in units if not is_current(unit)]
    # Each gets a process of its own, as lowering replaces the functions in their modules.
    jobs = [_spawn("tictacflow.kernels.preparing", "lower_once", unit) for unit in stale]
    reports = [job.communicate()[1] for job in jobs]
    for unit, job, report in zip(stale, jobs, reports, strict=True):
        if job.returncode:
            raise TicTacFlowError(f"{unit} has changed, and can't be compiled: {report.strip()}")


def is_current(unit: str) -> bool:
    """Tell whether a unit's IR was made from its source as it is now."""
    try:
        with ir_path(unit).open(encoding="utf-8", errors="replace") as file:
            return file.readline().strip() == fingerprint(unit)
    except FileNotFoundError:
        return False


def fingerprint(unit: str) -> str:
    """Return the first line of a unit's IR, which sums up all that the IR is made from."""
    files = {Path(__file__).with_name(name) for name in _LOWERING_FILES}
    facts = set()
    for function in kernels_of(unit):
        files.add(Path(function.__code__.co_filename))
        # Constants and records may come from files that hold no kernel.
        for name, value in globals_of(function):
            if isinstance(value, int | float | tuple):
                facts.add(f"{function.__name__} {name} {value}")
        for hint in get_annotations(function).values():
            for part in getattr(hint, "__metadata__", [hint]):
                facts.add(str(getattr(part, "fields", "")))
    sources = sorted(path.read_text(encoding="utf-8") for path in files)
    return "; " + hashlib.sha256("\n".join([*sources, *sorted(facts)]).encode()).hexdigest()


def kernels_of(unit: str) -> list[FunctionType]:
    """Return a unit's entries, and every kernel that they lead to."""
    found = list(entries_of(unit))
    for function in found:
        for _, value in globals_of(function):
            if isinstance(value, FunctionType) and value in inlines and value not in found:
                found.append(value)
    return found


def globals_of(function: FunctionType) -> Iterator[tuple[str, object]]:
    """Yield the names from its module that a function uses, with their values."""
    known = function.__globals__
    return ((name, known[name]) for name in function.__code__.co_names if name in known)


def _spawn(module: str, function: str, unit: str) -> Any:
    """Call a function in a new process, which finds its modules just where this one does."""
    import subprocess  # Slow to import, and seldom needed.

    path = [str(folder) for folder in sys.path]
    call = f"import sys; sys.path = {path!a}; import {module}; {module}.{function}({unit!a})"
    return subprocess.Popen(
        [sys.executable, "-c", call],
        stdin=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        errors="replace",
    )


def _link(unit: str) -> Compiled:
    arguments = {function.__name__: count_doubles(function) for function in entries_of(unit)}
    if sys.platform == "emscripten":
        from tictacflow.kernels import wasm

        return wasm.link(unit, arguments)
    from tictacflow.kernels import native

    return native.link(current_ir(unit), arguments)
