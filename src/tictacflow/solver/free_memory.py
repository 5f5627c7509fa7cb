"""How much memory the solver may take."""

import sys

_ALWAYS_FREE = 64 << 20  # Asking takes longer than solving a game that needs no more.
_FREE_IN_A_BROWSER = 512 << 20  # It doesn't tell.


def free_bytes() -> int:
    """Return the memory that is free now."""
    if sys.platform == "emscripten":
        return _FREE_IN_A_BROWSER
    import psutil

    return psutil.virtual_memory().available


def has_room(size: int) -> bool:
    """Tell whether so many more bytes can be had."""
    return size <= _ALWAYS_FREE or size <= free_bytes()
