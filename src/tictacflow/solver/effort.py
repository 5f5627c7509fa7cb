"""The clock of one piece of work, and how that work reports its progress."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from tictacflow._errors import TicTacFlowError


class OutOfTimeError(Exception):
    """Unwinds work whose time is up. It never leaves the solver."""


@dataclass(frozen=True, slots=True)
class Step:
    """What the solver is doing. `share` runs from 0 to 1 where the end can be foreseen."""

    task: str
    share: float | None = None
    forecast: str = ""  # A sentence to show once, before long work.


class Effort:
    """Long work calls `check` every few milliseconds, so it stops in time and can be watched."""

    def __init__(
        self, seconds: float | None = None, watch: Callable[[Step], None] = lambda step: None
    ) -> None:
        if seconds is not None and not seconds >= 0:
            raise TicTacFlowError(f"the time must be 0 seconds or more, not {seconds}")
        self._deadline = math.inf if seconds is None else time.perf_counter() + seconds
        self._watch = watch

    @property
    def seconds_left(self) -> float:
        """The time that remains, which is infinite where there is no limit."""
        return self._deadline - time.perf_counter()

    def report(self, step: Step) -> None:
        """Tell whoever watches how the work is going."""
        self._watch(step)

    def check(self, step: Step) -> None:
        """Report progress, and raise `OutOfTimeError` once the time is up."""
        self.report(step)
        if self.seconds_left <= 0:
            raise OutOfTimeError

    def finish_within(self, seconds: float) -> None:
        """Bring the deadline forward, if it is further off than this."""
        self._deadline = min(self._deadline, time.perf_counter() + seconds)

    def wait_for_compiler(self, load: Callable[[], object]) -> None:
        """Stop the clock while `load` runs, or a short limit would never get past compiling."""
        self.report(Step("Loading the solver (slow only the first time)"))
        started = time.perf_counter()
        load()
        self._deadline += time.perf_counter() - started
