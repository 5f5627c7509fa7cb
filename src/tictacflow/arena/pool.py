"""Runs tasks on several cores, and lends them running bots."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

import psutil

from tictacflow.arena import contestants
from tictacflow.arena.bots import Bot
from tictacflow.arena.contestants import BotError, Contestant
from tictacflow.arena.processes import ClosedError, Supervisor
from tictacflow.position import Position

Task = TypeVar("Task")
Result = TypeVar("Result")

RESIDENTS = 16  # How many bots a schedule may count on staying loaded.

_MAX_DEFAULT_JOBS = 8
_TICK_SECONDS = 0.1


def default_jobs() -> int:
    """Return how many bots can think at once without slowing each other."""
    cores = psutil.cpu_count(logical=False) or 1
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else cores
    return min(cores, allowed, _MAX_DEFAULT_JOBS)


class Pool:
    """Bots' processes. Starting one costs more than a short game, so a few are kept for reuse."""

    def __init__(self, start: Position, seconds: float, jobs: int) -> None:
        self._start_position = start
        self._seconds = seconds
        self._jobs = jobs
        self._supervisor = Supervisor()
        self._lock = threading.Lock()
        self._idle: list[Contestant] = []  # The longest idle first.
        self._unloadable: dict[Bot, tuple[str, str]] = {}  # So a hung import is awaited only once.

    def run(
        self,
        work: Callable[[Task], Result],
        tasks: Iterable[Task],
        report: Callable[[Result], None],
    ) -> None:
        """Work through the tasks, report their results in order, and end every process.

        On Ctrl-C, whatever has finished is still reported.
        """
        batch = _Batch(work, tasks, report)
        try:
            batch.start(self._jobs)
            batch.wait()
        finally:
            batch.stop()
            self._supervisor.close()
            batch.report_the_rest()

    @contextmanager
    def lend(self, bot: Bot, seed: int) -> Iterator[Contestant]:
        """Lend a bot that is ready for a game, or raise `BotError`."""
        contestant = self._take_idle(bot) or self._start(bot)
        try:
            contestant.begin(seed)
            yield contestant
        finally:
            with self._lock:
                self._idle.append(contestant)
            self._trim()

    def _take_idle(self, bot: Bot) -> Contestant | None:
        with self._lock:
            for contestant in reversed(self._idle):
                if contestant.bot == bot and contestant.child.alive:
                    self._idle.remove(contestant)
                    return contestant
        return None

    def _start(self, bot: Bot) -> Contestant:
        if bot in self._unloadable:
            raise BotError(*self._unloadable[bot])
        contestant = contestants.start(bot, self._start_position, self._seconds, self._supervisor)
        try:
            contestant.load()
        except BotError as error:
            self._unloadable[bot] = error.reason, error.place
            self._supervisor.end(contestant.child)
            raise
        return contestant

    def _trim(self) -> None:
        with self._lock:
            alive = [contestant for contestant in self._idle if contestant.child.alive]
            kept = alive[-(RESIDENTS + 2 * self._jobs) :]
            spare = [contestant for contestant in self._idle if contestant not in kept]
            self._idle = kept
        for contestant in spare:
            self._supervisor.end(contestant.child)


class _Batch(Generic[Task, Result]):
    """Threads that share tasks. Ctrl-C strikes only the main thread, so it splits no report."""

    def __init__(
        self,
        work: Callable[[Task], Result],
        tasks: Iterable[Task],
        report: Callable[[Result], None],
    ) -> None:
        self._work = work
        self._tasks = enumerate(tasks)  # Drawn one by one, however many there are.
        self._report = report
        self._changed = threading.Condition()
        self._waiting: dict[int, Result] = {}  # Finished ahead of an earlier task.
        self._reported = 0
        self._working = 0
        self._stopped = False
        self._error: Exception | None = None

    def start(self, jobs: int) -> None:
        self._working = jobs
        for _ in range(jobs):
            threading.Thread(target=self._run, daemon=True).start()

    def wait(self) -> None:
        with self._changed:
            while self._working and not self._error:
                self._changed.wait(_TICK_SECONDS)  # On Windows an endless wait ignores Ctrl-C.
        if self._error:
            raise self._error

    def stop(self) -> None:
        with self._changed:
            self._stopped = True

    def report_the_rest(self) -> None:
        if not self._error:
            for number in sorted(self._waiting):
                self._report(self._waiting[number])

    def _run(self) -> None:
        try:
            while numbered := self._next_task():
                self._finish(numbered[0], self._work(numbered[1]))
        except ClosedError:
            pass
        except Exception as error:  # Raised again by `wait`.
            self._error = error
        with self._changed:
            self._working -= 1
            self._changed.notify()

    def _next_task(self) -> tuple[int, Task] | None:
        with self._changed:
            return None if self._stopped else next(self._tasks, None)

    def _finish(self, number: int, result: Result) -> None:
        with self._changed:
            if not self._stopped:
                self._waiting[number] = result
                while self._reported in self._waiting:
                    self._report(self._waiting.pop(self._reported))
                    self._reported += 1
