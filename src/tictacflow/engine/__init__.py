"""The best move within a limit, on any board. `docs/engine.md` explains how it works.

Read in this order: patterns, state, board, evaluation, threats, moves, table, search, searcher.
"""

import threading
import time
from collections.abc import Callable
from typing import TypeVar

from tictacflow._compiled import interruptibly
from tictacflow.engine.searcher import Line, Searcher, Sight

__all__ = ["Line", "Searcher", "Sight", "load", "think"]

Result = TypeVar("Result")

_idle: list[Searcher] = []  # The last one used is used next, since its table is the warmest.
_loading = threading.Lock()
_loaded = threading.Event()


def load() -> float:
    """Compile the engine or load it from the cache, and return the seconds spent waiting."""
    if _loaded.is_set():
        return 0.0
    started = time.perf_counter()
    interruptibly(_load_once, stop=lambda: None)
    return time.perf_counter() - started


def think(work: Callable[[Searcher], Result], deadline: float) -> Result:
    """Lend `work` a searcher, which is stopped at a `time.perf_counter` deadline or by Ctrl-C."""
    deadline += load()
    try:
        searcher = _idle.pop()
    except IndexError:  # Other threads have them all.
        searcher = Searcher()
    searcher.stopped = False
    alarm = threading.Timer(
        min(deadline - time.perf_counter(), threading.TIMEOUT_MAX), searcher.stop
    )
    alarm.daemon = True
    alarm.start()
    try:
        result = interruptibly(lambda: work(searcher), searcher.stop)
    finally:
        alarm.cancel()
    alarm.join()
    _idle.append(searcher)
    return result


def _load_once() -> None:
    with _loading:
        if not _loaded.is_set():
            searcher = Searcher()
            searcher.load()
            _idle.append(searcher)
            _loaded.set()
