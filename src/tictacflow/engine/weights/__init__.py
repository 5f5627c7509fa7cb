"""What the engine has learnt from self-play, in a file for each family of games.

`tuning/fit.py` writes them: the arrays in `FIELDS`, as little-endian bytes, compressed by zlib.
"""

import ctypes
import zlib
from functools import lru_cache
from pathlib import Path

from tictacflow.core import Rules
from tictacflow.engine.search import complete_weights
from tictacflow.engine.state import State

EVALUATION = (
    *("square_weights", "square_biases", "line_weights", "line_biases"),
    *("tension_weights", "first_weights", "second_weights", "second_biases", "output_weights"),
)
ORDER = ("urgency", "closeness", "square_context", "line_context")
FIELDS = EVALUATION + ORDER


def weights_for(rules: Rules) -> Path:
    """Return the file of weights that suits a game."""
    # With longer lines or more marks, gomoku's weights have proved the stronger.
    vanishes_soon = rules.marks and rules.marks < 2 * rules.k and rules.k <= 4
    family = "vanishing" if vanishes_soon else "gomoku"
    return Path(__file__).with_name(f"{family}.bin")


def load_weights(s: State, path: Path) -> None:
    """Copy a file of weights into a state."""
    data, arrays = _unpacked(path), [getattr(s, name) for name in FIELDS]
    if len(data) != sum(map(ctypes.sizeof, arrays)):
        raise ValueError(f"{path} holds the weights of a network of another shape")
    for array in arrays:
        ctypes.memmove(array, data, ctypes.sizeof(array))
        data = data[ctypes.sizeof(array) :]
    complete_weights(s)


@lru_cache(maxsize=4)
def _unpacked(path: Path) -> bytes:
    return zlib.decompress(path.read_bytes())
