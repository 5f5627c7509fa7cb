"""Loads what the engine has learnt from self-play: `tuning/fit.py` writes `weights.json`."""

import json
from importlib.resources import files
from typing import Any

import numpy as np

from tictacflow.engine import patterns
from tictacflow.engine.board import THREATS, WORTH_TO_MOVE, WORTH_WAITING
from tictacflow.engine.state import CELLS, Array, State


def combination_of_shapes() -> Array:
    """Return each shape's combination. A shape that isn't four patterns has combination 0."""
    places = np.arange(0, 16, 4)
    number = np.zeros(patterns.SHAPES, np.uint16)
    ordered = (np.array(patterns.combinations()) << places).sum(axis=1)
    number[ordered] = np.arange(1, patterns.COMBINATIONS)
    shapes = np.arange(patterns.SHAPES)[:, np.newaxis] >> places & 15
    return number[(np.sort(shapes, axis=1) << places).sum(axis=1)]


def shipped() -> dict[str, Any]:
    """Return the weights that come with the package."""
    return dict(json.loads((files(__package__) / "weights.json").read_bytes()))


def teach(s: State, weights: dict[str, Any]) -> None:
    """Fill in the parts of a new state that hold for all rules."""
    s.combination[:] = combination_of_shapes()
    s.effects[1:, THREATS] = [patterns.threats(each) for each in patterns.combinations()]
    s.effects[:, WORTH_TO_MOVE], s.effects[:, WORTH_WAITING] = weights["worth"]
    s.tension[:] = weights["tension"]
    s.urgency[:] = weights["urgency"]
    s.closeness[:] = weights["closeness"]
    s.cell_keys[:] = np.random.default_rng(0).integers(-(2**63), 2**63, CELLS)
