"""`pbrain-tictacflow`: the computer's best level, answering a Gomocup manager."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from tictacflow import coach, engine
from tictacflow.core import Cell, Position, Rules, Swap2
from tictacflow.gomocup.commands import Brain, split
from tictacflow.gomocup.protocol import square_of
from tictacflow.gomocup.settings import Settings

_MAX_LINE_LENGTH = 1000
_SEARCHES = ("BEGIN", "TURN", "DONE", "YXNBEST")
_TOGETHER_SECONDS = 0.1  # Lines that come this close together were written as one script.


class _Best:
    """Thinks until its time is up, or `stop` is set."""

    def __init__(self) -> None:
        self.stop = threading.Event()

    def prepare(self, rules: Rules) -> None:
        engine.make_code_elsewhere()  # Even the first run then keeps within `max_memory`.
        coach.prepare(rules, "best")

    def forget(self) -> None:
        engine.forget()

    def move(self, position: Position, settings: Settings, seconds: float) -> Cell:
        engine.limit_table(settings.table_bytes)
        return coach.Computer("best", seconds, threads=settings.threads)(position, self.stop)

    def analyse(self, position: Position, settings: Settings, lines: int) -> Cell:
        engine.limit_table(settings.table_bytes)
        found = coach.analyse(
            position,
            settings.seconds,
            lines=lines,
            threads=settings.threads,
            stop=self.stop,
            on_update=_report,
        )
        _report(found)
        return found.move

    def decide(self, opening: Swap2, settings: Settings, seconds: float) -> tuple[str, ...]:
        engine.limit_table(settings.table_bytes)
        return coach.swap2_decision(opening, seconds, stop=self.stop)


def main() -> None:
    """Answer on standard output until `END`, or the end of the input."""
    brain = Brain(player := _Best())
    thinking, began = None, 0.0
    try:
        for line in _lines(sys.stdin.buffer):
            command, _ = split(line)
            if thinking and thinking.is_alive():
                is_sudden_end = command == "END" and time.monotonic() - began > _TOGETHER_SECONDS
                if command == "YXSTOP" or is_sudden_end:
                    player.stop.set()
                thinking.join()
            if command == "END":
                return
            if command in _SEARCHES:  # In a thread, so that the next line is heard meanwhile.
                player.stop.clear()
                thinking = threading.Thread(target=_answer, args=(brain, line))
                began = time.monotonic()
                thinking.start()
            else:
                _answer(brain, line)
    except KeyboardInterrupt:
        os._exit(130)


def _answer(brain: Brain, line: str) -> None:
    _say(brain.respond(line))


def _report(found: coach.Analysis) -> None:
    for number, line in enumerate(found.lines, start=1):
        result = f"{line.value} in {line.plies}" if line.plies else f"{line.score:+.2f}"
        _say(f"MESSAGE ({number}) {result} | {' '.join(map(square_of, line.variation))}")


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
