"""The memory that Python and the kernels share: flat records, and arrays of them or of numbers."""

import ctypes
import mmap
import sys
from contextlib import suppress
from inspect import get_annotations
from typing import Any, TypeVar

# A kernel writes `array[row, column]`, and Python `array[row][column]`.
Array = Any
Record = TypeVar("Record")

_HUGE_BYTES = 8 << 20  # So big an array is read at random, which is quicker with huge pages.
_NUMBERS: dict[str, Any] = {
    "i1": ctypes.c_int8,
    "i2": ctypes.c_int16,
    "i4": ctypes.c_int32,
    "i8": ctypes.c_int64,
    "u1": ctypes.c_uint8,
    "u2": ctypes.c_uint16,
    "u4": ctypes.c_uint32,
    "f4": ctypes.c_float,
    "f8": ctypes.c_double,
}


def record(layout: type[Record]) -> type[Record]:
    """Make a C structure of a class's annotations.

    A field is an `int` or a `float`, of 64 bits, or `Annotated[Array, "i2", rows, columns]`, whose
    code gives the kind of number (signed, unsigned or float) and its bytes.
    """
    fields = {
        name: getattr(hint, "__metadata__", ("f8" if hint is float else "i8",))
        for part in layout.__mro__
        for name, hint in get_annotations(part).items()
    }
    members = [(name, _array_type(*field)) for name, field in fields.items()]
    return type(layout.__name__, (ctypes.Structure,), {"_fields_": members, "fields": fields})


def allocate(layout: type[Record]) -> Record:
    """Return a record full of zeros, which starts on a cache line."""
    blank: Record = allocate_array(layout, 1)[0]
    return blank


def allocate_array(element: type | str, length: int) -> Array:
    """Return an array of zeros. Its pages take no memory until they are used."""
    kind: Any = _NUMBERS[element] if isinstance(element, str) else element
    # Private, or a forked process would go on writing to its parent's memory.
    access = mmap.ACCESS_DEFAULT if sys.platform == "win32" else mmap.ACCESS_COPY
    pages = mmap.mmap(-1, ctypes.sizeof(kind) * length, access=access)
    if sys.platform == "linux" and length > 1 and len(pages) >= _HUGE_BYTES:
        with suppress(OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)
    return (kind * length).from_buffer(pages)


def address_of(memory: Any) -> int:
    """Return where a record or an array starts. The caller must keep it alive."""
    return ctypes.addressof(memory)


def size_of(memory: Any) -> int:
    """Return the bytes that a record, a kind of record or an array takes."""
    return ctypes.sizeof(memory)


def fill(array: Array, byte: int) -> None:
    """Set every byte of an array."""
    ctypes.memset(array, byte, ctypes.sizeof(array))


def _array_type(code: str, *shape: int) -> Any:
    kind = _NUMBERS[code]
    for length in reversed(shape):
        kind *= length
    return kind
