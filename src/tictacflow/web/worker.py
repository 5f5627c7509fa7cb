"""One of the computer's processes, from outside and from inside. It loads none of the web stack."""

import asyncio
import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tictacflow import coach
from tictacflow.core import Rules
from tictacflow.service.errors import UnavailableError
from tictacflow.service.jobs import Job

_STUCK_SECONDS = 120  # Far longer than any job takes.


@dataclass(frozen=True, slots=True)
class _SharedStop:
    """A flag in shared memory. An Event has a lock, which a killed process could leave held."""

    flag: ctypes.c_bool

    def is_set(self) -> bool:
        return self.flag.value


class Worker:
    """A process that runs one job at a time, and ends with the server however that ends."""

    def __init__(self, niceness: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._stop = _SharedStop(context.RawValue(ctypes.c_bool))
        self._process = context.Process(
            target=_serve, args=(theirs, self._stop, niceness), daemon=True
        )
        self._process.start()
        theirs.close()  # Or the process's death would not be noticed.
        self._thread = ThreadPoolExecutor(1)  # Windows can't wait for a pipe on the event loop.
        self._killed = False

    @property
    def is_alive(self) -> bool:
        """Whether it can take another job."""
        return not self._killed and self._process.is_alive()

    def run(self, job: Job, in_spare_time: bool) -> asyncio.Future[Any]:
        """Start a job. Its result is an `UnavailableError` if the process fails."""
        self._stop.flag.value = False
        return asyncio.wrap_future(self._thread.submit(self._exchange, job, in_spare_time))

    def stop(self) -> None:
        """Ask the job to answer now with what it has."""
        self._stop.flag.value = True

    def kill(self) -> None:
        """End the process."""
        self._killed = True
        self._process.kill()

    def _exchange(self, job: Job, in_spare_time: bool) -> Any:
        with suppress(EOFError, OSError):
            self._pipe.send((job, in_spare_time))
            if self._pipe.poll(_STUCK_SECONDS):
                return self._pipe.recv()
        self.kill()
        return UnavailableError("the computer was interrupted: try again shortly")


def _serve(pipe: Any, stop: _SharedStop, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    threading.Thread(target=_exit_with_server, daemon=True).start()
    if sys.platform != "win32":
        os.nice(niceness)
    coach.prepare(Rules.parse("flow"))  # The solver and the engine, before any job needs them.
    with suppress(EOFError, OSError):  # The server has gone.
        while True:
            job, in_spare_time = pipe.recv()
            pipe.send(_run_in_spare_time(job, stop) if in_spare_time else _run(job, stop))


def _exit_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
    os._exit(0)  # A search in compiled code would not heed anything gentler.


def _run(job: Job, stop: _SharedStop) -> Any:
    try:
        return job.run(stop)
    except Exception:
        traceback.print_exc()
        return UnavailableError("the computer ran into a fault: try again shortly")


def _run_in_spare_time(job: Job, stop: _SharedStop) -> Any:
    """Run only with time that nothing else wants, if the system can arrange that."""
    with ThreadPoolExecutor(1, initializer=_give_way) as thread:  # A priority can't be regained.
        return thread.submit(_run, job, stop).result()


def _give_way() -> None:
    # However nice a thread is, Linux counts its core as taken, and crowds others onto the rest.
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
