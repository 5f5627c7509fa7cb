"""When a piece of work must end, and how it reports its progress until then."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Protocol

from tictacflow.support.errors import TicTacFlowError


class OutOfTimeError(Exception):
    """Unwinds work whose time is up. It never leaves the library."""


class Stop(Protocol):
    """A request to stop early, such as a `threading.Event`."""

    def is_set(self) -> bool:
        """Tell whether to stop. This is asked about once a millisecond."""


@dataclass(frozen=True, slots=True)
class Step:
    """What is being done. `share` runs from 0 to 1 where the end can be foreseen."""

    task: str
    share: float | None = None
    forecast: str = ""  # A sentence to show once, before long work.


@dataclass(slots=True)
class Deadline:
    """Work looks at this every few milliseconds, so it ends in time with no second thread."""

    end: float = math.inf  # By `time.perf_counter`.
    stop: Stop | None = None
    report: Callable[[Step], None] = field(default=lambda step: None)

    @classmethod
    def after(cls, seconds: float | None, stop: Stop | None = None) -> Deadline:
        """Return the deadline that is `seconds` from now. With None, only `stop` ends the work."""
        if seconds is not None and not seconds >= 0:
            raise TicTacFlowError(f"the time must be 0 seconds or more, not {seconds}")
        return cls(math.inf if seconds is None else time.perf_counter() + seconds, stop)

    @property
    def left(self) -> float:
        """The seconds that remain: none once it is stopped, and infinite if there is no limit."""
        if self.stop is not None and self.stop.is_set():
            return 0.0
        return max(self.end - time.perf_counter(), 0.0)

    def within(self, seconds: float) -> Deadline:
        """Return the deadline for a part of the work, which may take at most this long."""
        return replace(self, end=min(self.end, time.perf_counter() + seconds))

    def share(self, fraction: float) -> Deadline:
        """Return the deadline for a part of the work, which gets this share of the time left."""
        return self.within(self.left * fraction)

    def check(self, step: Step) -> None:
        """Report progress, and raise `OutOfTimeError` once the time is up."""
        self.report(step)
        if not self.left:
            raise OutOfTimeError

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Leave some time out, such as that for loading code, which a short limit can't spare."""
        started = time.perf_counter()
        yield
        self.end += time.perf_counter() - started
