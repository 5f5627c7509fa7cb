"""The computer's own process, where neither compiling nor searching can hold up the server."""

import asyncio
import multiprocessing
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http import HTTPStatus
from typing import Literal, TypeVar, cast, get_args

from fastapi import HTTPException

from tictacflow.rules import Rules
from tictacflow.web import limits, questions, worker

Answer = TypeVar("Answer")

# Each lane is a queue with a thread at both ends, so a long review never delays a move.
Lane = Literal["play", "study"]

_STUCK_SECONDS = 300  # Far longer than compiling takes, let alone thinking.


class Thinker:
    """Puts questions to the computer. Its process starts when first needed, and again if lost."""

    def __init__(self) -> None:
        self.gives_way = False  # Not always, or any busy program would starve the computer.
        lanes: tuple[Lane, ...] = get_args(Lane)
        self._threads = {lane: ThreadPoolExecutor(1) for lane in lanes}
        self._waiting = dict.fromkeys(lanes, 0)
        self._preparing = dict.fromkeys(lanes, False)
        self._lock = threading.Lock()
        self._process: _Process | None = None
        self._closed = False

    @property
    def preparing(self) -> bool:
        """Whether the computer is compiling or loading, and so slow to answer."""
        return any(self._preparing.values())

    async def ask(
        self, lane: Lane, question: Callable[[], Answer], rules: Rules, level: str | None = None
    ) -> Answer:
        """Return what `question` returns in the computer's process. It must pickle.

        What it needs for these rules is loaded first: for a `level`'s move, maybe very little.
        """
        if self._waiting[lane] >= limits.WAITING_QUESTIONS:
            raise _unavailable(f"is busy with {limits.WAITING_QUESTIONS} other questions")
        if self.gives_way:
            question = partial(worker.in_spare_time, question)
        self._waiting[lane] += 1
        try:
            asked = self._threads[lane].submit(self._exchange, lane, question, rules, level)
            return await asyncio.wrap_future(asked)
        finally:
            self._waiting[lane] -= 1

    def warm_up(self, rules: Rules) -> None:
        """Start compiling now, while the first player is still choosing a game."""
        if self._process is None and not self.preparing:
            self._threads["study"].submit(self._exchange, "study", tuple, rules, None)

    def close(self) -> None:
        """End the process, even in mid-thought. Any questions that wait are then refused."""
        with self._lock:
            self._closed = True
            if self._process:
                self._process.end()

    def _exchange(
        self, lane: Lane, question: Callable[[], Answer], rules: Rules, level: str | None
    ) -> Answer:
        try:
            self._preparing[lane] = True
            process = self._running()
            process.call(lane, partial(questions.prepare, rules, level))
        finally:
            self._preparing[lane] = False
        return process.call(lane, question)

    def _running(self) -> "_Process":
        with self._lock:
            if self._closed:
                raise _unavailable("has stopped")
            if self._process is None or not self._process.is_alive():
                self._process = _Process()
            return self._process


class _Process:
    """One run of the computer's process, with a pipe for each lane."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        ours, theirs = zip(*(context.Pipe() for _ in get_args(Lane)), strict=True)
        self._pipes: dict[Lane, worker.Pipe] = dict(zip(get_args(Lane), ours, strict=True))
        self._process = context.Process(target=worker.serve, args=theirs, daemon=True)
        self._process.start()
        for pipe in theirs:
            pipe.close()  # Or the process's death would not be noticed.

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def call(self, lane: Lane, question: Callable[[], Answer]) -> Answer:
        pipe = self._pipes[lane]
        try:
            pipe.send(question)
            if not pipe.poll(_STUCK_SECONDS):
                raise TimeoutError
            answered, answer = pipe.recv()
        except (EOFError, OSError):
            self.end()
            raise _unavailable("was interrupted") from None
        if not answered:
            raise _unavailable("ran into a fault")
        return cast("Answer", answer)

    def end(self) -> None:
        self._process.kill()
        self._process.join()


def _unavailable(state: str) -> HTTPException:
    return HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, f"the computer {state}: try again shortly")
