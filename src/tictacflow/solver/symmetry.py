"""A board's symmetries, as the compiled code wants them."""

from tictacflow.core import Mark, Position, Rules
from tictacflow.core.cells import MAX_SIDE
from tictacflow.core.geometry import numbers, symmetries
from tictacflow.kernels import Array

MAX_CELLS = MAX_SIDE * MAX_SIDE
MAX_SYMMETRIES = 8


def symmetries_kept(position: Position) -> int:
    """Return a bit for each of the `symmetries` that leaves every cell's mark as it is."""
    sides = [set(numbers(position.rules, position.marks(mark))) for mark in Mark]
    return sum(
        all(image[cell] in side for side in sides for cell in side) << index
        for index, image in enumerate(symmetries(position.rules))
    )


def describe_symmetries(rules: Rules, images: Array, fixed_by: Array) -> None:
    """Write where each symmetry takes each cell, and a bit for each that leaves a cell in place."""
    for index, image in enumerate(symmetries(rules)):
        images[index][: len(image)] = image
        for cell, target in enumerate(image):
            fixed_by[cell] |= (cell == target) << index
