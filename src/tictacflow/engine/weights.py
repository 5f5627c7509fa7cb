"""Loads what the engine has learnt from self-play, which `tuning/fit.py` writes.

A file of weights is the arrays named in `FIELDS`, as little-endian bytes, compressed by zlib.
"""

import ctypes
import pkgutil
import zlib

from tictacflow.engine.state import State

FIELDS = ("worth", "tension", "urgency", "closeness")


def load_weights(s: State, packed: bytes | None = None) -> None:
    """Copy a file of weights into a state: by default, the package's own."""
    data = zlib.decompress(packed or pkgutil.get_data(__name__, "weights.bin") or b"")
    arrays = [getattr(s, name) for name in FIELDS]
    if len(data) != sum(map(ctypes.sizeof, arrays)):
        raise ValueError("these weights are for a network of another shape")
    for array in arrays:
        ctypes.memmove(array, data, ctypes.sizeof(array))
        data = data[ctypes.sizeof(array) :]
