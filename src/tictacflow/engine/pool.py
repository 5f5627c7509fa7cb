"""Keeps searchers between searches, and sets several of them to work on one."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from tictacflow.engine import search
from tictacflow.engine.request import Line, Request
from tictacflow.engine.searcher import Searcher
from tictacflow.engine.state import PROVEN
from tictacflow.engine.table import DEFAULT_BYTES, Table
from tictacflow.kernels import fill
from tictacflow.kernels.loading import cache_elsewhere
from tictacflow.support.deadline import Deadline

Lines = tuple[Line, ...]

# For completing the lines: the time that is kept back, and what is taken even if none is left.
_SECONDS_TO_COMPLETE, _SECONDS_TO_COMPLETE_PROOF = 0.008, 0.08
_LEAST_SECONDS_TO_COMPLETE = 0.005

_idle: list[Searcher] = []  # The last one used is used next, since its table is the warmest.
_table_bytes = DEFAULT_BYTES


def load() -> None:
    """Load the machine code, so that the next search starts at once."""
    with borrow():
        pass


def warm_up() -> None:
    """Load, and have the system supply a new table's memory, which can stall a search for 20 ms."""
    with borrow() as searcher:
        if not searcher.table.generation:
            fill(searcher.table.words, 0)


def make_code_elsewhere() -> None:
    """Have another process make the machine code if it is missing, to spare this one's memory."""
    cache_elsewhere(search.__name__)


def forget() -> None:
    """Empty the tables of the searchers that are not in use."""
    for searcher in _idle:
        searcher.table = Table(_table_bytes)


def limit_table(size: int) -> None:
    """Give each later search a table of at most this many bytes."""
    global _table_bytes
    _table_bytes = 1 << (size.bit_length() - 1)


@contextmanager
def borrow() -> Iterator[Searcher]:
    """Lend a searcher that no other thread has."""
    try:
        searcher = _idle.pop()
    except IndexError:
        searcher = Searcher()
    if searcher.table.size != _table_bytes:
        searcher.table = Table(_table_bytes)
    try:
        yield searcher
    finally:
        _idle.append(searcher)


def think(
    request: Request,
    threads: int = 1,
    complete: bool = False,
    on_depth: Callable[[Lines], None] | None = None,
) -> Lines:
    """Return the best lines. With `complete`, each goes on as far as it is known.

    `on_depth` is given the lines after each depth.
    """
    with ExitStack() as stack:
        with request.deadline.paused():
            searcher = stack.enter_context(borrow())
        searcher.table.age()
        whole, request = request.deadline, replace(request, deadline=replace(request.deadline))

        def leave_time(seconds: float) -> None:
            if complete:
                end = whole.within(max(whole.left - seconds, whole.left / 2)).end
                request.deadline.end = min(request.deadline.end, end)

        def shown(lines: Lines) -> Lines:
            if not complete:
                return lines
            with _sharing(searcher.table) as tracer:
                end = max(whole.end, time.perf_counter() + _LEAST_SECONDS_TO_COMPLETE)
                to_end = replace(request, deadline=Deadline(end))
                return tuple(tracer.completed(to_end, line) for line in lines)

        leave_time(_SECONDS_TO_COMPLETE)
        with _helpers(request, searcher.table, threads - 1) as others:
            for lines in searcher.deepen(request):
                if any(line.plies for line in lines):
                    leave_time(_SECONDS_TO_COMPLETE_PROOF)
                if on_depth and lines[0].depth:
                    on_depth(shown(lines))
        return shown(max([*others, lines], key=_merit))


@contextmanager
def _sharing(table: Table) -> Iterator[Searcher]:
    with borrow() as searcher:
        own, searcher.table = searcher.table, table
        try:
            yield searcher
        finally:
            searcher.table = own


@contextmanager
def _helpers(request: Request, table: Table, count: int) -> Iterator[list[Lines]]:
    """Make the same search in other threads, and yield the list that gets their results.

    They help by way of the table. Threads at one depth would mostly do the same work twice, so each
    searches its own part of a ply deeper.
    """
    results: list[Lines] = []
    done = threading.Event()

    def help_out(extra_depth: float) -> None:
        own = replace(request, deadline=Deadline(stop=done), extra_depth=extra_depth)
        with _sharing(table) as helper:
            *_, lines = helper.deepen(own)
            results.append(lines)

    count = 0 if sys.platform == "emscripten" else count
    parts = [(number + 1) / (count + 1) for number in range(count)]
    threads = [threading.Thread(target=help_out, args=[part]) for part in parts]
    try:
        for thread in threads:
            thread.start()
        yield results
    finally:
        done.set()
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join()


def _merit(lines: Lines) -> tuple[int, int, int]:
    """Prefer the quickest proven win, then the most proofs, and then the deepest search."""
    proofs = sum(bool(line.plies) for line in lines)
    return max(lines[0].score, PROVEN - 1), proofs, min(line.depth for line in lines)
