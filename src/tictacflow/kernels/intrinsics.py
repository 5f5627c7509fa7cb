"""Operations that kernels need and Numba lacks. These are their meanings in plain Python.

`instructions.py` gives the machine instructions that stand for each in a kernel.
"""

import ctypes
from collections.abc import Callable, Iterator
from typing import Any

from tictacflow.kernels.memory import Array

_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int)


class Question:
    """Lets a kernel `ask` Python whether to stop. An exception, such as Ctrl-C, means yes."""

    def __init__(self, answer: Callable[[], bool]) -> None:
        self._error: BaseException | None = None
        # A pending Ctrl-C is raised as soon as Python runs again, before a function could enter a
        # `try`, and ctypes would drop it. A generator resumes inside its `try`.
        answers = self._answers(answer)
        next(answers)
        self._callback = _CALLBACK(answers.__next__)
        self.address = ctypes.cast(self._callback, ctypes.c_void_p).value or 0

    def reraise(self) -> None:
        """Raise any exception that came while the kernel ran."""
        error, self._error = self._error, None
        if error is not None:
            raise error

    def _answers(self, answer: Callable[[], bool]) -> Iterator[bool]:
        latest = False
        while True:
            try:
                while True:
                    yield latest
                    latest = self._error is not None or answer()
            except GeneratorExit:
                return
            except BaseException as error:
                self._error, latest = error, True


def int64(number: Any) -> int:
    """Convert to the one kind of integer.

    Numba compiles a function again for each width of integer and each literal that it is called
    with, and its `int()` keeps the width.
    """
    return int(number)


def count_bits(bits: int) -> int:
    """Return how many bits are set."""
    return bits.bit_count()


def lowest_bit(bits: int) -> int:
    """Return the place of the lowest bit that is set. There must be one."""
    return (bits & -bits).bit_length() - 1


def words_at(address: int) -> Array:
    """Return the 64-bit words that start at an address, so that records can share them."""
    return ctypes.cast(address, ctypes.POINTER(ctypes.c_int64))


def prefetch_word(address: int, index: int) -> None:
    """Start to fetch one of `words_at(address)`, so that it is at hand when it is read."""


def ask(address: int) -> bool:
    """Call the `Question` at an address: a kernel's only way to hear from Python."""
    return bool(_CALLBACK(address)())
