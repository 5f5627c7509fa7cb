"""Finds a game's table: in memory, on disk, or by building it."""

from __future__ import annotations

import os
import threading
from typing import TYPE_CHECKING

from tictacflow.rules import Rules
from tictacflow.solver.effort import Effort, Step
from tictacflow.solver.tables import cache, size

if TYPE_CHECKING:
    from tictacflow.solver.tables.table import Table

_TABLES_IN_MEMORY = 8
_SECONDS_WORTH_SAVING = 0.5

_in_memory: dict[Rules, Table] = {}
_lock = threading.Lock()


def in_memory(rules: Rules) -> Table | None:
    """Return a game's table if this process has it already."""
    return _in_memory.get(rules)


def load(rules: Rules, effort: Effort) -> Table | None:
    """Return a game's table if it is in memory, or sound on disk."""
    if found := in_memory(rules):
        return found
    entries = cache.load(rules, effort)
    if entries is None:
        return None
    from tictacflow.solver.tables import table

    effort.wait_for_compiler(table.load_compiled_code)
    return _keep(table.Table(rules, entries))


def get(rules: Rules, effort: Effort, cores: int | None = None) -> Table:
    """Return a game's table. Building a big one takes every core, unless told otherwise."""
    if found := load(rules, effort):
        return found
    size.require_room(rules)
    effort.check(Step("Starting"))
    from tictacflow.solver.tables import table  # Only now, so that a refusal waits for no Numba.

    effort.wait_for_compiler(table.load_compiled_code)
    if size.seconds_needed(rules) < _SECONDS_WORTH_SAVING:
        return _keep(table.build(rules, effort, cores=1))
    cores = cores or os.cpu_count() or 1
    effort.report(Step("Starting", 0, size.forecast(rules, cores)))
    built = _keep(table.build(rules, effort, cores))
    effort.report(Step("Saving the table", 1))
    cache.save(rules, built.entries)
    return built


def _keep(table: Table) -> Table:
    with _lock:
        _in_memory[table.rules] = table
        if len(_in_memory) > _TABLES_IN_MEMORY:
            del _in_memory[next(iter(_in_memory))]
    return table
