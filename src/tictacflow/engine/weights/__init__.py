"""What the engine has learnt from self-play, in a file for each family of games.

`tuning/fit.py` writes them: the arrays in `FIELDS`, as little-endian bytes, compressed by zlib.
The even bytes come before the odd ones, which saves a sixth, as most weights are small.
"""

import ctypes
import zlib
from functools import lru_cache
from pathlib import Path

from tictacflow.core import Rules
from tictacflow.core.cells import MAX_SIDE
from tictacflow.engine.priority import MOST_SUM
from tictacflow.engine.state import BLOCK, SQUARE_UNITS, State

EVALUATION = (
    *("square_weights", "pair_weights", "square_biases", "line_weights", "line_biases"),
    *("tension_weights", "first_weights", "second_weights", "second_biases", "output_weights"),
)
ORDER = ("urgency", "pair_urgency", "closeness", "square_context", "line_context")
FIELDS = EVALUATION + ORDER

# No weight is larger, so on any board a sum fits 16 bits, and a move's context 32.
LIMITS = {
    **dict.fromkeys(EVALUATION[:3], (1 << 15) // (3 * (2 * BLOCK) ** 2 + 1)),
    **dict.fromkeys(EVALUATION[3:5], (1 << 15) // (MAX_SIDE + 1)),
    **dict.fromkeys(ORDER[3:], (1 << 31) // ((2 * 4 + 2 + 4) * SQUARE_UNITS * MOST_SUM)),
}


def weights_for(rules: Rules) -> Path:
    """Return the file of weights that suits a game."""
    # With more marks than this, a game is over before many of them vanish.
    vanishes_soon = rules.marks and rules.marks < 2 * rules.k
    family = "vanishing" if vanishes_soon else "renju" if rules.variant == "renju" else "gomoku"
    return Path(__file__).with_name(f"{family}.bin")


def load_weights(s: State, path: Path) -> None:
    """Copy a file of weights into a state."""
    data, arrays = _unpacked(path), [getattr(s, name) for name in FIELDS]
    if len(data) != sum(map(ctypes.sizeof, arrays)):
        raise ValueError(f"{path} holds the weights of a network of another shape")
    for array in arrays:
        ctypes.memmove(array, data, ctypes.sizeof(array))
        data = data[ctypes.sizeof(array) :]


@lru_cache(maxsize=4)
def _unpacked(path: Path) -> bytes:
    stored = zlib.decompress(path.read_bytes())
    data, half = bytearray(stored), len(stored) // 2
    data[::2], data[1::2] = stored[:half], stored[half:]
    return bytes(data)
