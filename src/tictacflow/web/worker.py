"""The inside of the computer's process. It answers questions, and loads none of the web stack."""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Protocol, TypeVar

Answer = TypeVar("Answer")

_NICENESS = 10  # When cores are short, passing on moves comes before thinking.


class Pipe(Protocol):
    """An end of a pipe, whose class differs between systems."""

    def send(self, obj: Any) -> None: ...
    def recv(self) -> Any: ...
    def poll(self, timeout: float) -> bool: ...


def serve(*pipes: Pipe) -> None:
    """Be the computer's process for as long as the server lives, however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    if sys.platform != "win32":
        os.nice(_NICENESS)
    for pipe in pipes:
        threading.Thread(target=_answer, args=(pipe,), daemon=True).start()
    if server := multiprocessing.parent_process():
        server.join()
    os._exit(0)  # A search in compiled code would not heed anything gentler.


def in_spare_time(question: Callable[[], Answer]) -> Answer:
    """Answer only with time that nothing else wants, if the system can arrange that."""
    with ThreadPoolExecutor(1, initializer=_give_way) as thread:  # A priority can't be regained.
        return thread.submit(question).result()


def _give_way() -> None:
    # However nice a thread is, Linux counts its core as taken, and crowds others onto the rest.
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def _answer(pipe: Pipe) -> None:
    with suppress(EOFError, OSError):  # The server has gone.
        while True:
            question = pipe.recv()
            try:
                reply = True, question()
            except Exception:
                traceback.print_exc()
                reply = False, None
            pipe.send(reply)
