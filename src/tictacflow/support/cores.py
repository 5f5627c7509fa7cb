"""How many things this process can do at once."""

import os


def usable_cores() -> int:
    """Return the processors that this process may run on, which can be fewer than the machine's."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
