"""A dialogue on the full screen.

The main thread draws and takes keys. The dialogue has a thread of its own, where it waits for
answers just as it would for lines, and the computer thinks in a third. So no key has to wait.
"""

import asyncio
import signal
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from prompt_toolkit.application import get_app_session
from prompt_toolkit.output import ColorDepth

from tictacflow.console.board import Look
from tictacflow.console.scene import Controls, Line, Part, Scene, line
from tictacflow.console.screen.keys import Keyboard
from tictacflow.console.screen.view import View
from tictacflow.console.screen.window import application
from tictacflow.console.terminal import TYPING, Answer, Quit, Terminal, tidied
from tictacflow.support.deadline import Stop
from tictacflow.support.errors import TicTacFlowError

# What a key means depends on the next question, so it waits for that, but never for any thinking.
_SECONDS_TO_OBEY = 5
_SECONDS_TO_STOP = 2
_PATIENT_SECONDS = 4
_PATIENCE = "Just after installing, this can take a minute."
_SIGNALS = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]


class Screen(Terminal):
    """One board, redrawn in place."""

    is_screen = True

    def __init__(self) -> None:
        output = get_app_session().output
        encoding = output.encoding()
        self.ascii_only = not encoding.lower().startswith("utf")
        has_colour = (ColorDepth.from_env() or output.get_default_color_depth()) not in (
            ColorDepth.DEPTH_1_BIT,
            ColorDepth.DEPTH_4_BIT,
        )
        self._view = View(Look(self.ascii_only, has_colour, stones=True), encoding)
        self._app = application(self._view, Keyboard(self._view, self._answer, self._leave))
        self._changed = threading.Condition()
        self._answers: deque[str] = deque()
        self._changes: deque[Callable[[], None]] = deque()
        self._leaving: BaseException | None = None
        self._is_idle = threading.Event()
        self._one_task = threading.Lock()
        self._stops: set[threading.Event] = set()

    def run(self, dialogue: Callable[[], None]) -> None:
        ended: Future[None] = Future()
        thread = threading.Thread(target=_settle, args=(ended, dialogue), daemon=True)

        def watch() -> None:
            loop = asyncio.get_running_loop()
            loop.set_exception_handler(
                lambda _, fault: self._leave(fault.get("exception") or OSError(fault["message"]))
            )
            asyncio.wrap_future(ended).add_done_callback(self._close)
            for number in _SIGNALS:
                with suppress(NotImplementedError):  # On Windows.
                    loop.add_signal_handler(number, self._leave, SystemExit(128 + number))

        ended.add_done_callback(lambda _: self._leave(EOFError()))
        thread.start()
        self._is_idle.wait(_SECONDS_TO_OBEY)
        try:
            self._app.run(pre_run=watch, set_exception_handler=False)
        except (EOFError, OSError):  # The terminal has gone, so nothing more can be said.
            raise SystemExit(129) from None
        finally:
            self._leave(EOFError())
            thread.join(_SECONDS_TO_STOP)
            for stop in list(self._stops):
                stop.set()
            self._one_task.acquire(timeout=_SECONDS_TO_STOP)
        ended.result()

    def say(self, *parts: Part, style: str = "") -> None:
        if parts:
            self._view.messages = [*self._view.messages, line(*parts, style=style)]

    def show(self, scene: Scene) -> None:
        self._view.show(scene)

    def ask(
        self, prompt: str | Line, read: Callable[[str], Answer], controls: Controls = TYPING
    ) -> Answer:
        view, said = self._view, self._view.messages
        while True:
            view.prompt = line(prompt) if isinstance(prompt, str) else prompt
            view.controls = controls
            self._wait(lambda: bool(self._answers or self._changes))
            if self._changes:
                self._changes.popleft()()
                continue
            view.messages, view.page = [], 0
            try:
                return read(tidied(self._answers.popleft()))
            except TicTacFlowError as error:
                self.complain(str(error))
                view.messages = [*said, *view.messages]

    def wait_for(self, activity: str, work: Callable[[Stop | None], Answer]) -> Answer:
        view, stop = self._view, threading.Event()
        result = self._start(work, stop)

        def is_over() -> bool:
            if any(typed.strip().lower() in ("quit", "exit") for typed in self._answers):
                raise Quit
            return result.done()

        try:
            view.prompt = line(f"{activity}...", style="dim")
            if not self._wait(is_over, _PATIENT_SECONDS):
                view.prompt = line(f"{activity}... {_PATIENCE}", style="dim")
                self._wait(is_over)
        finally:
            stop.set()
        return result.result()

    def meanwhile(self, work: Callable[[threading.Event], None]) -> threading.Event:
        def report(result: Future[None]) -> None:
            if isinstance(error := result.exception(), TicTacFlowError):
                self.soon(partial(self.complain, str(error)), stop)
            elif error:
                self._leave(error)

        stop = threading.Event()
        self._start(lambda _: None if stop.is_set() else work(stop), stop).add_done_callback(report)
        return stop

    def soon(self, change: Callable[[], None], stop: threading.Event) -> None:
        with self._changed:
            self._changes.append(lambda: None if stop.is_set() else change())
            self._changed.notify()

    def _start(self, work: Callable[[Stop], Answer], stop: threading.Event) -> Future[Answer]:
        """Do work in a thread that, unlike an executor's, can't keep the program from ending."""
        result: Future[Answer] = Future()

        def run() -> None:
            with self._one_task:
                _settle(result, partial(work, stop))
            self._stops.discard(stop)
            with self._changed:
                self._changed.notify()

        self._stops.add(stop)
        threading.Thread(target=run, daemon=True).start()
        return result

    def _wait(self, is_over: Callable[[], bool], seconds: float | None = None) -> bool:
        """In the dialogue's thread: let the screen be drawn until there is something to do."""

        def has_work() -> bool:
            if self._leaving or is_over():
                return True
            self._is_idle.set()
            self._app.invalidate()
            return False

        with self._changed:
            has_ended = self._changed.wait_for(has_work, seconds)
        if self._leaving:
            raise self._leaving
        return has_ended

    def _answer(self, typed: str) -> None:
        with self._changed:
            if self._leaving:
                return
            self._answers.append(typed)
            self._is_idle.clear()
            self._changed.notify()
        self._is_idle.wait(_SECONDS_TO_OBEY)

    def _leave(self, reason: BaseException) -> None:
        with self._changed:
            self._leaving = self._leaving or reason
            self._is_idle.set()
            self._changed.notify()

    def _close(self, ended: asyncio.Future[None]) -> None:
        ended.exception()  # Otherwise asyncio would report it, as well as `run`.
        if not self._app.is_done:
            self._app.exit()


def _settle(result: Future[Answer], work: Callable[[], Answer]) -> None:
    try:
        result.set_result(work())
    except BaseException as error:
        result.set_exception(error)
