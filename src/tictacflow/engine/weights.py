"""Loads what the engine has learnt from self-play: `tuning/fit.py` writes `weights.npz`."""

from importlib.resources import files

import numpy as np

from tictacflow.engine import patterns
from tictacflow.engine.state import CELLS, Array, State


def combination_of_shapes() -> Array:
    """Return each shape's combination. A shape that isn't four patterns has combination 0."""
    places = np.arange(0, 16, 4)
    number = np.zeros(patterns.SHAPES, np.uint16)
    ordered = (np.array(patterns.combinations()) << places).sum(axis=1)
    number[ordered] = np.arange(1, patterns.COMBINATIONS)
    shapes = np.arange(patterns.SHAPES)[:, np.newaxis] >> places & 15
    return np.asarray(number[(np.sort(shapes, axis=1) << places).sum(axis=1)])


def shipped() -> dict[str, Array]:
    """Return the weights that come with the package."""
    with (files(__package__) / "weights.npz").open("rb") as file:
        return dict(np.load(file))


def teach(s: State, weights: dict[str, Array]) -> None:
    """Fill in the parts of a new state that hold for all rules."""
    s.combination[:] = combination_of_shapes()
    s.threats[1:] = [patterns.threats(each) for each in patterns.combinations()]
    for name in ("worth", "tension", "urgency", "closeness"):
        getattr(s, name)[:] = weights[name]
    s.cell_keys[:] = np.random.default_rng(0).integers(-(2**63), 2**63, CELLS)
