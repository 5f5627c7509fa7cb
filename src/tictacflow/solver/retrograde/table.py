"""A game's finished table, and how it is built on several cores."""

import math
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial

from tictacflow.core import Position, Rules
from tictacflow.core.geometry import numbers
from tictacflow.kernels import Array, allocate, allocate_array, fill
from tictacflow.solver.retrograde import induction, size
from tictacflow.solver.retrograde.induction import Scratch
from tictacflow.solver.retrograde.layout import describe
from tictacflow.support.deadline import Deadline, Step

_POSITIONS_PER_TASK = 250_000  # A few milliseconds' work, after which the clock is read.
_USUAL_VISITS = 6  # To each block. It only paces the progress bar.

_threads = threading.local()


class Table:
    """The score of every position of one game."""

    def __init__(self, rules: Rules, entries: Array) -> None:
        self.rules = rules
        self.entries = entries
        self.layout = describe(rules)
        induction.complete_layout(self.layout)

    def score(self, position: Position) -> int:
        """Return the score of an unfinished position in which the players took turns."""
        mine = numbers(self.rules, position.marks(position.turn))
        theirs = numbers(self.rules, position.marks(position.turn.other))
        row = mine + theirs
        row[::2], row[1::2] = (mine, theirs) if len(mine) == len(theirs) else (theirs, mine)
        scratch = _scratch()
        scratch.row[: len(row)] = row
        return induction.look_up(self.layout, scratch, self.entries, len(row))


def blank(rules: Rules) -> Table:
    """Return a table in which every position is still a draw."""
    return Table(rules, allocate_array("i8", size.words_needed(rules)))


def build(table: Table, deadline: Deadline, cores: int) -> Table:
    """Work out a table: from nothing, or from wherever an earlier build of it was stopped."""
    rules = table.rules
    sizes = size.layer_sizes(rules)
    blocks = sizes[-2]
    stride = max(1, _POSITIONS_PER_TASK * blocks // size.positions(rules))
    step = partial(Step, "Working back from the wins")

    def in_tasks(work: Callable[..., int | None], count: int, *arguments: object) -> Iterator[int]:
        def run(start: int) -> int:
            stop = min(start + stride, count)
            return work(table.layout, _scratch(), table.entries, *arguments, start, stop) or 0

        return (share_out if count > stride else map)(run, range(0, count, stride))

    with ExitStack() as stack:
        share_out = _parallel_map(stack, cores) if cores > 1 else map
        due, changed = allocate_array("u1", blocks), allocate_array("u1", blocks)
        fill(due, 1)
        visits, before = 0, -1
        while visits > before:
            before = visits
            for count in in_tasks(induction.sweep, blocks, due, changed):
                visits += count
                deadline.check(step(math.tanh(visits / (_USUAL_VISITS * blocks))))
            due, changed = changed, due
            fill(changed, 0)
        for length in reversed(range(size.stem_length(rules))):
            for _ in in_tasks(induction.open_layer, sizes[length], length):
                deadline.check(step(1.0))
    return table


def _parallel_map(stack: ExitStack, cores: int) -> Callable[..., Iterator[int]]:
    from concurrent.futures import ThreadPoolExecutor  # Slow to import, and a browser has none.

    pool = ThreadPoolExecutor(cores)
    stack.callback(pool.shutdown, cancel_futures=True)
    return pool.map


def _scratch() -> Scratch:
    if not hasattr(_threads, "scratch"):
        _threads.scratch = allocate(Scratch)
    own: Scratch = _threads.scratch
    return own
