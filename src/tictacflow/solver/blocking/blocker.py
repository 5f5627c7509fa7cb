"""Runs the search for a blocking defence on every core, and saves it now and then."""

import sys
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from tictacflow.core import Mark, Position, Rules
from tictacflow.kernels import Question, allocate_array, load
from tictacflow.solver.blocking.board import LANES, MAX_K
from tictacflow.solver.blocking.defence import Defence
from tictacflow.solver.blocking.search import defend
from tictacflow.solver.blocking.worker import Worker
from tictacflow.solver.solution import Answer
from tictacflow.support import cache
from tictacflow.support.cores import usable_cores
from tictacflow.support.deadline import Deadline, Step

_FORMAT = 1  # Raise this whenever the slots or their keys change.
_TABLE_WORDS = 1 << 21
_SECONDS_WORTH_SAVING, _SECONDS_BETWEEN_SAVES = 3, 60
_FORECAST = "This is a long search. If you stop it, the same command goes on from where it was."


def can_block(rules: Rules) -> bool:
    """Tell whether this search suits a game. With short lines, blocking alone is never enough."""
    if rules.style or rules.variant or sys.platform == "emscripten":
        return False
    return len(rules.cells) <= LANES and 4 < rules.k <= MAX_K


class Blocker:
    """Looks for blocking defences in one game, and remembers them from one run to the next."""

    def __init__(self, rules: Rules, cores: int | None = None) -> None:
        self._rules = rules
        self._cores = cores or usable_cores()
        self._table = allocate_array("i8", _TABLE_WORDS)
        self._checkpoint = f"{rules}.v{_FORMAT}.search"
        self._workers: list[Worker] = []  # Most solves end before they need any.
        self._failures: set[tuple[Position, Mark]] = set()
        self._saved_at = time.monotonic()
        self._forecast = _FORECAST

    @property
    def trials(self) -> int:
        """How many positions a pairing has been sought for."""
        return sum(worker.search.trials for worker in self._workers)

    def defence(
        self, position: Position, attacker: Mark, deadline: Deadline, trials: float
    ) -> Answer | None:
        """Return how `attacker` is stopped, if each core finds it within so many trials."""
        if (position, attacker) in self._failures:
            return None
        if not self._workers:
            with deadline.paused():
                self._start()
        first = self._workers[0]
        last_trial = first.search.trials + trials

        def must_stop() -> bool:
            forecast = ""
            if self._unsaved_seconds > _SECONDS_WORTH_SAVING:
                forecast, self._forecast = self._forecast, ""
            task = f"Searching for a defence: {self.trials:,} positions"
            deadline.check(Step(task, forecast=forecast))
            self._save_after(_SECONDS_BETWEEN_SAVES)
            return first.search.trials >= last_trial

        try:
            with self._helping(position, attacker):
                holds = first.defend(position, attacker, Question(must_stop))
        finally:
            self._save_after(_SECONDS_WORTH_SAVING)
        if holds:
            reply = first.search.chosen[0] if position.turn is not attacker else -1
            return Answer(False, self._rules.cells[reply] if reply >= 0 else None)
        if not first.search.is_stopped:
            self._failures.add((position, attacker))
        return None

    def whole_defence(
        self, position: Position, attacker: Mark, deadline: Deadline
    ) -> Defence | None:
        """Return a defence that can be spelt out, if one is found."""
        answer = self.defence(position, attacker, deadline, inf)
        return Defence(self._workers[0], position, attacker, answer.move) if answer else None

    def _start(self) -> None:
        load(defend.__module__)
        if saved := cache.load(self._checkpoint):
            memoryview(self._table).cast("B")[:] = zlib.decompress(saved)
        self._workers = [Worker(self._rules, self._table) for _ in range(self._cores)]
        self._saved_at = time.monotonic()

    @property
    def _unsaved_seconds(self) -> float:
        return time.monotonic() - self._saved_at

    def _save_after(self, seconds: float) -> None:
        if self._unsaved_seconds > seconds:
            # Threads may go on writing to the table meanwhile.
            cache.save(self._checkpoint, zlib.compress(bytes(self._table), 1))
            self._saved_at = time.monotonic()

    @contextmanager
    def _helping(self, position: Position, attacker: Mark) -> Iterator[None]:
        """Have the other workers make the same search. Their results come by way of the table."""
        done = threading.Event()
        threads = [
            threading.Thread(target=worker.defend, args=(position, attacker, Question(done.is_set)))
            for worker in self._workers[1:]
        ]
        try:
            for thread in threads:
                thread.start()
            yield
        finally:
            done.set()
            for thread in filter(threading.Thread.is_alive, threads):
                thread.join()
