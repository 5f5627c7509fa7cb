"""A game's finished table, and how it is built on several cores."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

import numpy as np

from tictacflow._compiled import interruptibly
from tictacflow.position import Position
from tictacflow.rules import Rules
from tictacflow.solver.effort import Effort, Step
from tictacflow.solver.geometry import numbers
from tictacflow.solver.tables import induction, size
from tictacflow.solver.tables.induction import Entries, new_desk
from tictacflow.solver.tables.layout import layout_of

_POSITIONS_PER_TASK = 250_000  # A few milliseconds' work, after which the clock is read.
_USUAL_VISITS = 6  # To each block. It only paces the progress bar.


class Table:
    """The score of every position of one game."""

    def __init__(self, rules: Rules, entries: Entries) -> None:
        self.rules = rules
        self.entries = entries
        self._layout = layout_of(rules)

    def score(self, position: Position) -> int:
        """Return the score of an unfinished position in which the players took turns."""
        mine = numbers(self.rules, position.marks(position.turn))
        theirs = numbers(self.rules, position.marks(position.turn.other))
        row = mine + theirs
        row[::2], row[1::2] = (mine, theirs) if len(mine) == len(theirs) else (theirs, mine)
        desk = new_desk()
        desk["row"][: len(row)] = row
        return induction.look_up(self._layout, desk, self.entries, len(row))


def build(rules: Rules, effort: Effort, cores: int) -> Table:
    """Work out a game's table."""
    layout, sizes = layout_of(rules), size.layer_sizes(rules)
    entries = np.zeros(size.words_needed(rules), np.int64)
    blocks = sizes[-2]
    stride = max(1, _POSITIONS_PER_TASK * blocks // size.positions(rules))
    pool = ThreadPoolExecutor(cores)

    def in_tasks(work: Callable[..., None], count: int, *arguments: object) -> Iterator[range]:
        def run(task: range) -> range:
            work(layout, new_desk(), entries, *arguments, task.start, task.stop)
            return task

        tasks = [range(count)[start : start + stride] for start in range(0, count, stride)]
        return pool.map(run, tasks) if cores > 1 and len(tasks) > 1 else map(run, tasks)

    step = partial(Step, "Working back from the wins")
    due, visits = np.ones(blocks, np.bool_), 0
    try:
        while due.any():
            changed = np.zeros_like(due)
            for task in in_tasks(induction.sweep, blocks, due, changed):
                visits += int(np.count_nonzero(due[task.start : task.stop]))
                effort.check(step(float(np.tanh(visits / (_USUAL_VISITS * blocks)))))
            due = changed
        for length in reversed(range(size.stem_length(rules))):
            for _ in in_tasks(induction.open_layer, sizes[length], length):
                effort.check(step(1.0))
    finally:
        pool.shutdown(cancel_futures=True)
    return Table(rules, entries)


@cache
def load_compiled_code() -> None:
    """Compile the kernels, or load them from disk, by solving the smallest of games."""
    rules = Rules(3, 1, 2, "flow", 1)
    interruptibly(lambda: build(rules, Effort(), cores=1).score(rules.start()), stop=lambda: None)
