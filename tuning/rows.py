"""Arithmetic on rows of floats, for `gradients.py`. A row's length is a multiple of 8."""

from tictacflow.kernels import Array, inlined
from tictacflow.kernels.vectors import maximum, minimum, read, write

_LANES = 8
_SQUARINGS = 12


@inlined
def put(target: Array, source: Array, factor: float) -> None:
    for lane in range(0, len(target), _LANES):
        write(target, lane, read(source, lane, _LANES) * factor)


@inlined
def add(target: Array, source: Array, factor: float) -> None:
    for lane in range(0, min(len(target), len(source)), _LANES):
        write(target, lane, read(target, lane, _LANES) + read(source, lane, _LANES) * factor)


@inlined
def cut_off(row: Array) -> None:
    for lane in range(0, len(row), _LANES):
        write(row, lane, maximum(read(row, lane, _LANES), 0))


@inlined
def keep_where_active(slopes: Array, values: Array) -> None:
    """Clear the slopes of the values that were cut off."""
    for lane in range(0, len(slopes), _LANES):
        is_active = minimum(read(values, lane, _LANES) * 1e20, 1)
        write(slopes, lane, read(slopes, lane, _LANES) * is_active)


@inlined
def dot(one: Array, other: Array, scratch: Array) -> float:
    total = read(one, 0, _LANES) * read(other, 0, _LANES)
    for lane in range(_LANES, len(one), _LANES):
        total += read(one, lane, _LANES) * read(other, lane, _LANES)
    write(scratch, 0, total)
    write(scratch, 0, read(scratch, 0, 4) + read(scratch, 4, 4))
    return (scratch[0] + scratch[1]) + (scratch[2] + scratch[3])


@inlined
def exp(power: float) -> float:
    """Nearly e to a power, as a kernel has no C library."""
    small = max(-60.0, min(power, 60.0)) / (1 << _SQUARINGS)
    result = 1 + small + small * small / 2
    for _ in range(_SQUARINGS):
        result *= result
    return result
