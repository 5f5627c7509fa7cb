"""A computer that a class can share: the service's jobs, run in processes that start as needed.

Each lane has its own processes, so a quick job never waits for a search, nor a search for a
review. When a lane has more jobs than processes, each gets a share of the time that one would get.
"""

import asyncio
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from tictacflow.service.errors import UnavailableError
from tictacflow.service.jobs import Job, Lane
from tictacflow.service.limits import THINKING_SECONDS
from tictacflow.support.cores import usable_cores
from tictacflow.web import limits
from tictacflow.web.quotas import TooManyError, Visitor, visitor
from tictacflow.web.worker import Worker

_GRACE_SECONDS = 2  # An abandoned job that doesn't stop in this time loses its process.

# The least time that a job gets, however many wait. A quick one always gets all that it wants.
_LEAST_SECONDS: dict[Lane, float] = {"quick": THINKING_SECONDS, "search": 0.03, "long": 2}
# When cores are short, passing on moves comes first, and reviews last.
_NICENESS: dict[Lane, int] = {"quick": 0, "search": 3, "long": 10}


@dataclass(eq=False, slots=True)
class _Ticket:
    """A job that waits or runs.

    It gets one part in `crowd` of its lane: the addresses at work share that equally, and each
    one's jobs share its part. That only ever grows while the job lasts.
    """

    job: Job
    asker: Visitor
    crowd: int = 0
    worker: Worker | None = None
    started: float = 0
    timer: asyncio.TimerHandle | None = None


class ComputerPool:
    """Runs jobs. Cancelling a call stops its job, whether it waits or runs."""

    def __init__(self) -> None:
        self.gives_way = False  # Not always, or any busy program would starve the computer.
        cores = usable_cores()
        sizes: dict[Lane, int] = {"quick": 1 + cores // 4, "search": cores, "long": cores}
        self._lanes = {lane: _LanePool(lane, size) for lane, size in sizes.items()}

    async def run(self, job: Job) -> Any:
        """Return a job's result, which is a `ServiceError` if it was refused or has failed."""
        try:
            with visitor.get().thinking(job.seconds):
                return await self._lanes[job.lane].run(job, self.gives_way)
        except TooManyError as refusal:
            return refusal

    def warm_up(self, lane: Lane) -> None:
        """Start a lane's first process now, since a job for it is likely to follow."""
        self._lanes[lane].warm_up()

    def close(self) -> None:
        """End every process, even in mid-thought. Any jobs that wait are then refused."""
        for lane in self._lanes.values():
            lane.close()


class _LanePool:
    def __init__(self, lane: Lane, size: int) -> None:
        self._lane = lane
        self._size = size
        self._free_slots = asyncio.Semaphore(size)
        self._tickets: set[_Ticket] = set()
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._closed = False

    async def run(self, job: Job, in_spare_time: bool) -> Any:
        if len(self._tickets) >= limits.WAITING_JOBS:
            busy = f"the computer is busy with {limits.WAITING_JOBS} other questions"
            return UnavailableError(f"{busy}: try again shortly")
        ticket = _Ticket(job, visitor.get())
        self._tickets.add(ticket)
        jobs = Counter(other.asker.address for other in self._tickets)
        for other in self._tickets:
            other.crowd = max(other.crowd, len(jobs) * jobs[other.asker.address])
            self._cut_short(other)
        try:
            await self._free_slots.acquire()
            return await self._serve(ticket, in_spare_time)
        finally:
            self._tickets.remove(ticket)

    def warm_up(self) -> None:
        if not (self._idle or self._busy or self._closed):
            self._idle.append(Worker(_NICENESS[self._lane]))

    def close(self) -> None:
        self._closed = True
        for worker in (*self._idle, *self._busy):
            worker.kill()

    async def _serve(self, ticket: _Ticket, in_spare_time: bool) -> Any:
        """Run a job in the slot that it has taken, which is free again when its worker is."""
        if self._closed:
            self._free_slots.release()
            return UnavailableError("the computer has stopped")
        loop = asyncio.get_running_loop()
        self._idle = [worker for worker in self._idle if worker.is_alive]
        worker = ticket.worker = self._idle.pop() if self._idle else Worker(_NICENESS[self._lane])
        self._busy.add(worker)
        ticket.started = loop.time()
        answer = worker.run(replace(ticket.job, seconds=self._share(ticket)), in_spare_time)
        answer.add_done_callback(lambda _: self._release(ticket, worker))
        try:
            return await asyncio.shield(answer)
        except asyncio.CancelledError:
            if not answer.done():
                worker.stop()
                killing = loop.call_later(_GRACE_SECONDS, worker.kill)
                answer.add_done_callback(lambda _: killing.cancel())
            raise

    def _release(self, ticket: _Ticket, worker: Worker) -> None:
        if ticket.timer:
            ticket.timer.cancel()
        ticket.asker.charge_thinking(asyncio.get_running_loop().time() - ticket.started)
        ticket.worker = None
        self._busy.remove(worker)
        self._idle.append(worker)
        self._free_slots.release()

    def _share(self, ticket: _Ticket) -> float:
        """Return a job's seconds. In a crowd, all the searches together take as long as a move."""
        wanted = ticket.job.seconds
        if ticket.crowd <= self._size:
            return wanted
        whole = min(wanted, THINKING_SECONDS) if self._lane == "search" else wanted
        return min(wanted, max(whole * self._size / ticket.crowd, _LEAST_SECONDS[self._lane]))

    def _cut_short(self, ticket: _Ticket) -> None:
        """Hold a search that began with time to spare to its share of a crowd that has come."""
        if self._lane == "search" and ticket.worker and ticket.crowd > self._size:
            if ticket.timer:
                ticket.timer.cancel()
            due = ticket.started + self._share(ticket)
            ticket.timer = asyncio.get_running_loop().call_at(due, ticket.worker.stop)
