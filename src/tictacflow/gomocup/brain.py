"""`pbrain-tictacflow`: the computer's best level, answering a Gomocup manager."""

import math
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from queue import Queue
from typing import BinaryIO

from tictacflow import coach, engine
from tictacflow.core import Cell, Position, Rules, Swap2
from tictacflow.engine import Limits, Line, Request
from tictacflow.gomocup.commands import Brain, split
from tictacflow.gomocup.protocol import square_of
from tictacflow.gomocup.settings import LEAST_TABLE, Settings
from tictacflow.support.deadline import Deadline

_MAX_LINE_LENGTH = 1000
_MOST_WAITING = 10_000  # Lines that came during a search.
_SEARCHES = ("BEGIN", "TURN", "DONE", "YXNBEST", "YXSEARCH", "YXSWAP2")
_TOGETHER_SECONDS = 0.1  # Lines that come this close together were written as one script.


class _Best:
    """Thinks until its time is up, or `stop` is set."""

    def __init__(self) -> None:
        self.stop = threading.Event()
        engine.limit_table(LEAST_TABLE)  # Until `max_memory` is known.

    def prepare(self, rules: Rules) -> None:
        engine.make_code_elsewhere()  # Even the first run then keeps within `max_memory`.
        coach.prepare(rules, "best")

    def forget(self) -> None:
        engine.forget()

    def move(self, position: Position, settings: Settings, seconds: float) -> Cell:
        engine.limit_table(settings.table_bytes)
        if settings.blocked or _limits(settings) != Limits():
            return self._search(position, settings, seconds)[0].moves[0]
        return coach.Computer("best", seconds, threads=settings.threads)(position, self.stop)

    def analyse(self, position: Position, settings: Settings, lines: int) -> Cell:
        found = self._search(position, settings, settings.seconds, lines, report=_report)
        _report(found)
        return found[0].moves[0]

    def rank(
        self, settings: Settings, position: Position, count: int, among: Collection[Cell]
    ) -> list[tuple[Cell, float]]:
        found = self._search(position, settings, settings.seconds, count, among)
        return [(line.moves[0], line.score) for line in found]

    def decide(
        self, opening: Swap2, settings: Settings, seconds: float, may_add: bool
    ) -> tuple[str, ...]:
        if opening.stones_due or may_add:
            engine.limit_table(settings.table_bytes)
            return coach.swap2_decision(opening, seconds, stop=self.stop)
        turn = opening.position.turn
        (line,) = self._search(opening.position, settings, seconds)
        return (turn if line.score >= 0 else turn.other,)

    def _search(
        self,
        position: Position,
        settings: Settings,
        seconds: float,
        lines: int = 1,
        among: Collection[Cell] = (),
        report: Callable[[Sequence[Line]], None] | None = None,
    ) -> Sequence[Line]:
        """Ask the engine alone, since only it can count nodes and leave moves out."""
        engine.limit_table(settings.table_bytes)
        if settings.blocked and not among:
            among = [cell for cell in position.legal_moves if cell not in settings.blocked]
        deadline = Deadline.after(seconds, self.stop)
        request = Request(position, _limits(settings), deadline, 0, lines, among, lines == 1)
        found = engine.think(request, settings.threads, report is not None, report)
        if among and (five := found[0].moves[0]) not in among:  # The engine never passes up a five.
            near = min(among, key=lambda it: abs(it.row - five.row) + abs(it.column - five.column))
            return [Line((near,), 0, 0)]
        return found


def main() -> None:
    """Answer on standard output until `END`, or the end of the input."""
    brain = Brain(player := _Best())
    # Searches, and the lines behind them, go to a thread, so that a stop is always heard.
    waiting: Queue[tuple[str, threading.Event]] = Queue(_MOST_WAITING)
    threading.Thread(target=_work, args=(waiting, brain, player), daemon=True).start()
    stop, began = threading.Event(), 0.0
    try:
        for line in _lines(sys.stdin.buffer):
            command, _ = split(line)
            is_sudden_end = command == "END" and time.monotonic() - began > _TOGETHER_SECONDS
            if command == "YXSTOP" or is_sudden_end:
                stop.set()
                stop = threading.Event()
            if command == "END":
                break
            if command.startswith(_SEARCHES):
                began = time.monotonic()
            if command.startswith(_SEARCHES) or waiting.unfinished_tasks:
                waiting.put((line, stop))
            else:
                _say(brain.respond(line))
        waiting.join()
    except KeyboardInterrupt:
        os._exit(130)


def _work(waiting: Queue[tuple[str, threading.Event]], brain: Brain, player: _Best) -> None:
    try:
        while True:
            line, player.stop = waiting.get()
            _say(brain.respond(line))
            waiting.task_done()
    except Exception:  # A fault of ours. Ending tells the manager so, where silence would hang it.
        traceback.print_exc()
        os._exit(1)


def _limits(settings: Settings) -> Limits:
    most = Limits()
    return Limits(settings.limit("MAX_DEPTH", most.depth), settings.limit("MAX_NODE", most.nodes))


def _report(lines: Sequence[Line]) -> None:
    for number, line in enumerate(lines, start=1):
        proven = f"{'win' if line.score > 0 else 'loss'} in {line.plies}"
        result = proven if line.plies else f"{math.tanh(line.logit / 2):+.2f}"
        _say(f"MESSAGE ({number}) {result} | {' '.join(map(square_of, line.moves))}")


def _say(reply: str | None) -> None:
    if reply:
        with suppress(OSError):  # The manager has gone, so the input is about to end.
            os.write(sys.stdout.fileno(), f"{reply}\n".encode("ascii", errors="replace"))


def _lines(stream: BinaryIO) -> Iterator[str]:
    """Yield each line, cut short if it is absurdly long."""
    while line := stream.readline(_MAX_LINE_LENGTH):
        yield line.decode("utf-8-sig", errors="replace")
        while line and not line.endswith(b"\n"):
            line = stream.readline(_MAX_LINE_LENGTH)
