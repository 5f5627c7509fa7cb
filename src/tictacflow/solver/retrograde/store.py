"""Finds a game's table: in memory, on disk, or by building it."""

import ctypes
import sys
import threading
import time

from tictacflow import kernels
from tictacflow.core import Rules
from tictacflow.solver.retrograde import induction, size, table
from tictacflow.solver.retrograde.table import Table
from tictacflow.support import cache
from tictacflow.support.cores import usable_cores
from tictacflow.support.deadline import Deadline, OutOfTimeError, Step

_FORMAT = 1  # Raise this whenever the order or the packing of entries changes.
_TABLES_IN_MEMORY = 8
_SECONDS_WORTH_SAVING = 0.5
_SECONDS_WORTH_RESUMING = 3
_HAS_DISK = sys.platform != "emscripten"  # A browser has neither a cache folder nor threads.

_in_memory: dict[Rules, Table] = {}
_lock = threading.Lock()


def in_memory(rules: Rules) -> Table | None:
    """Return a game's table if this process has it already."""
    return _in_memory.get(rules)


def load(rules: Rules, deadline: Deadline) -> Table | None:
    """Return a game's table if it is in memory, or sound on disk."""
    if found := in_memory(rules):
        return found
    if not _is_worth_saving(rules):
        return None
    data = cache.load(_name(rules), lambda it: deadline.check(Step("Checking the saved table", it)))
    if data is None:
        return None
    with deadline.paused():
        return _keep(Table(rules, (ctypes.c_int64 * size.words_needed(rules)).from_buffer(data)))


def get(rules: Rules, deadline: Deadline, cores: int | None = None) -> Table:
    """Return a game's table. Building a big one takes every core, unless told otherwise."""
    if found := load(rules, deadline):
        return found
    size.require_room(rules)
    deadline.check(Step("Starting"))
    with deadline.paused():
        kernels.load(induction.__name__)
    built = table.blank(rules)
    if not _is_worth_saving(rules):
        return _keep(table.build(built, deadline, cores=1))
    cores = cores or usable_cores()
    deadline.report(Step("Starting", 0, size.forecast(rules, cores)))
    data, unfinished = memoryview(built.entries).cast("B"), f"{_name(rules)}.unfinished"
    if earlier := cache.load(unfinished):
        data[:] = earlier
        del earlier  # Windows can't replace a file that is mapped.
    started = time.monotonic()
    try:
        table.build(built, deadline, cores)
    except (KeyboardInterrupt, OutOfTimeError):
        if time.monotonic() - started > _SECONDS_WORTH_RESUMING:
            cache.save(unfinished, data)
        raise
    deadline.report(Step("Saving the table", 1))
    cache.discard(unfinished)
    cache.save(_name(rules), data)
    return _keep(built)


def _name(rules: Rules) -> str:
    return f"{rules}.v{_FORMAT}.table"


def _is_worth_saving(rules: Rules) -> bool:
    return _HAS_DISK and size.seconds_needed(rules) >= _SECONDS_WORTH_SAVING


def _keep(found: Table) -> Table:
    with _lock:
        _in_memory[found.rules] = found
        if len(_in_memory) > _TABLES_IN_MEMORY:
            del _in_memory[next(iter(_in_memory))]
    return found
