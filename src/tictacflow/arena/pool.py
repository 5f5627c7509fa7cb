"""Runs tasks on several cores, and lends them running bots."""

import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from typing import TypeVar

import psutil

from tictacflow.arena import starting
from tictacflow.arena.bots import Bot
from tictacflow.arena.contestants import BotError, Contestant
from tictacflow.arena.processes import ClosedError, Supervisor
from tictacflow.arena.sandbox import Sandbox
from tictacflow.core import Position
from tictacflow.support.cores import usable_cores

Task = TypeVar("Task")
Result = TypeVar("Result")

RESIDENTS = 16  # How many bots a schedule may count on staying loaded.

_MAX_DEFAULT_JOBS = 8
_MOST_TASKS_AHEAD = 1000  # Of the oldest that is unfinished, so that memory stays bounded.
_TICK_SECONDS = 0.1


def whole_cores() -> int:
    """Return how many bots can think at once. Two that shared a core would slow each other."""
    return min(psutil.cpu_count(logical=False) or 1, usable_cores())


def default_jobs() -> int:
    """Return how many games to play at once. Each keeps two bots in memory."""
    return min(whole_cores(), _MAX_DEFAULT_JOBS)


class Pool:
    """Bots' processes. Starting one costs more than a short game, so a few are kept for reuse."""

    def __init__(self, start: Position, seconds: float, jobs: int, sandbox: Sandbox | None) -> None:
        self.used: defaultdict[Bot, set[str]] = defaultdict(set)  # By each bot, in any process.
        self._sandbox = sandbox
        self._start_position = start
        self._seconds = seconds
        self._jobs = jobs
        self._supervisor = Supervisor()
        self._lock = threading.Lock()
        self._idle: list[Contestant] = []  # The longest idle first.
        self._unloadable: dict[Bot, tuple[str, ...]] = {}  # So a hung import is awaited only once.

    def run(
        self,
        work: Callable[[Task], Result],
        tasks: Iterable[Task],
        report: Callable[[Result], None],
    ) -> None:
        """Work through the tasks, report their results in order, and end every process.

        On Ctrl-C, whatever has finished is still reported.
        """

        def report_when_done(outcome: Future[Result]) -> None:
            with suppress(CancelledError, ClosedError):
                report(outcome.result())

        # Ctrl-C strikes only the main thread, so a report on another is never left half made.
        reports: deque[Future[None]] = deque()
        with ThreadPoolExecutor(1) as reporter, ThreadPoolExecutor(self._jobs) as workers:
            try:
                for task in tasks:
                    reports.append(reporter.submit(report_when_done, workers.submit(work, task)))
                    if len(reports) > _MOST_TASKS_AHEAD:
                        _wait_for(reports.popleft())
                for reported in reports:
                    _wait_for(reported)
            finally:
                workers.shutdown(wait=False, cancel_futures=True)
                self._supervisor.close()

    @contextmanager
    def lend(self, bot: Bot, seed: int | None) -> Iterator[Contestant]:
        """Lend a bot, or raise `BotError`. With a `seed`, it is made ready for a new game."""
        contestant = self._take_idle(bot) or self._start(bot)
        try:
            if seed is not None:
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
        contestant = starting.start(
            bot, self._start_position, self._seconds, self._supervisor, self._sandbox
        )
        contestant.used = self.used[bot]
        try:
            contestant.load()
        except BotError as error:
            self._unloadable[bot] = error.reason, error.place, error.traceback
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


def _wait_for(future: Future[None]) -> None:
    while not wait([future], _TICK_SECONDS).done:  # On Windows an endless wait ignores Ctrl-C.
        pass
    future.result()
