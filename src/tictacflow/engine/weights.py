"""Loads what the engine has learnt from self-play, which `tuning/fit.py` writes.

A file of weights is the arrays named in `FIELDS`, as little-endian bytes, compressed by zlib.
"""

import ctypes
import zlib
from pathlib import Path

from tictacflow.engine.state import State

FIELDS = ("worth", "tension", "urgency", "closeness")
SHIPPED = Path(__file__).with_name("weights.bin")


def load_weights(s: State, path: Path = SHIPPED) -> None:
    """Copy a file of weights into a state."""
    data = zlib.decompress(path.read_bytes())
    arrays = [getattr(s, name) for name in FIELDS]
    if len(data) != sum(map(ctypes.sizeof, arrays)):
        raise ValueError("these weights are for a network of another shape")
    for array in arrays:
        ctypes.memmove(array, data, ctypes.sizeof(array))
        data = data[ctypes.sizeof(array) :]
