"""How the solver and the engine use Numba: compiling once, and staying interruptible."""

import hashlib
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")

_POLL_SECONDS = 0.05


def _bit_counter(instruction: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def define(_context: object, _bits: object) -> object:
        def emit(_context: object, builder: object, _signature: object, values: Any) -> object:
            return instruction(builder, values[0])

        return numba.int64(numba.int64), emit

    return cast("Callable[[int], int]", intrinsic(define))


# For compiled code only, where each is one machine instruction. `lowest_bit` needs a bit set.
count_bits = _bit_counter(lambda builder, bits: builder.ctpop(bits))
lowest_bit = _bit_counter(lambda builder, bits: builder.cttz(bits, ir.IntType(1)(1)))

# Numba compiles a function again for each width of integer and each literal that it is called
# with, and its `int()` keeps the width. This gives the one kind.
whole = cast("Callable[[Any], int]", numba.int64)


def kernel(function: Function) -> Function:
    """Compile a function that only compiled code calls. It is cached as part of its callers."""
    return cast("Function", _njit(function, no_cpython_wrapper=True))


def inlined(function: Function) -> Function:
    """Compile a small function of a hot loop into each of its compiled callers."""
    return cast("Function", _njit(function, no_cpython_wrapper=True, forceinline=True))


def entry(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    # Numba would notice an edit only in the function's own file. It names its cache files after
    # the function, so a fingerprint in that name makes any edit in the package start afresh.
    function.__qualname__ += "_" + _fingerprint(Path(function.__code__.co_filename).parent)
    try:
        return cast("Function", _njit(function, cache=True))
    except RuntimeError:  # No folder is writable, so each process must compile for itself.
        return cast("Function", _njit(function))


def interruptibly(
    work: Callable[[], Result], stop: Callable[[], None], tick: Callable[[], None] = lambda: None
) -> Result:
    """Run `work` in a thread, calling `tick` now and then, so that this one still sees Ctrl-C.

    If the wait is broken off, `stop` must make `work` return soon.
    """
    results: list[Result] = []
    errors: list[BaseException] = []
    done = threading.Event()

    def run() -> None:
        try:
            results.append(work())
        except BaseException as error:  # Raised again below, in the caller's thread.
            errors.append(error)
        done.set()

    threading.Thread(target=run, daemon=True).start()
    try:
        while not done.wait(_POLL_SECONDS):
            tick()
    except BaseException:
        stop()
        done.wait(10 * _POLL_SECONDS)
        raise
    if errors:
        raise errors[0]
    return results[0]


def _njit(function: Function, **options: bool) -> object:
    return numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)(function)


@cache
def _fingerprint(package: Path) -> str:
    sources = [Path(__file__), *sorted(package.glob("*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
