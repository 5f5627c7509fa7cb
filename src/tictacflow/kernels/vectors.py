"""Vectors: rows of numbers that a kernel works on all at once, with the processor's SIMD.

LLVM seldom vectorises a plain loop over a record, since for all it knows the rows overlap. These
are the meanings in plain Python, and `vector_instructions.py` gives the machine instructions.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from itertools import repeat
from typing import Any

from tictacflow.kernels.memory import Array


class Vector:
    """Numbers of one kind, each in a *lane*. A number on the right stands for one in every lane.

    In a kernel the lanes keep the width of the array that they came from, and wrap round.
    """

    def __init__(self, lanes: Iterable[Any]) -> None:
        self.lanes = list(lanes)

    def __add__(self, other: Vector | float) -> Vector:
        return _by_lane(operator.add, self, other)

    def __sub__(self, other: Vector | float) -> Vector:
        return _by_lane(operator.sub, self, other)

    def __mul__(self, other: Vector | float) -> Vector:
        return _by_lane(operator.mul, self, other)

    def __and__(self, other: Vector | int) -> Vector:
        return _by_lane(operator.and_, self, other)


def read(array: Array, start: int, length: int) -> Vector:
    """Return part of a flat array. The length must be a constant."""
    return Vector(array[start : start + length])


def write(array: Array, start: int, vector: Vector) -> None:
    """Put a vector into a flat array of the same kind of number."""
    array[start : start + len(vector.lanes)] = vector.lanes


def maximum(vector: Vector, other: Vector | float) -> Vector:
    """Return the greater number in each lane."""
    return _by_lane(max, vector, other)


def minimum(vector: Vector, other: Vector | float) -> Vector:
    """Return the lesser number in each lane."""
    return _by_lane(min, vector, other)


def largest(vector: Vector) -> int:
    """Return the greatest of a vector's integers."""
    return int(max(vector.lanes))


def saturated_sum(vector: Vector, other: Vector) -> Vector:
    """Add integers of 16 bits. A sum that wouldn't fit stops at the nearest that does."""
    return maximum(minimum(vector + other, (1 << 15) - 1), -(1 << 15))


def paired_products(vector: Vector, other: Vector) -> Vector:
    """Multiply integers of 16 bits, and add each two neighbours, in half as many lanes of 32."""
    products = (vector * other).lanes
    return Vector(products[::2]) + Vector(products[1::2])


def added_up(vector: Vector) -> int:
    """Return the sum of a vector's integers, which must fit one lane."""
    return int(sum(vector.lanes))


def equal_lanes(vector: Vector, other: Vector | int) -> int:
    """Return a bit for each lane that holds equal integers. There may be up to 64."""
    lanes = _by_lane(operator.eq, vector, other).lanes
    return sum(is_equal << lane for lane, is_equal in enumerate(lanes))


def _by_lane(operation: Callable[..., Any], vector: Vector, other: Vector | float) -> Vector:
    others = other.lanes if isinstance(other, Vector) else repeat(other)
    return Vector(map(operation, vector.lanes, others))
