"""`pbrain-tictacflow`: the computer's best level, answering a Gomocup manager."""

import math
import os
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import BinaryIO

from tictacflow import __version__
from tictacflow._errors import IllegalMoveError, TicTacFlowError
from tictacflow._grid import Cell
from tictacflow._text import quoted
from tictacflow.gomocup.protocol import LINE_LENGTH, OPPONENT, OWN, cell_at, square_of
from tictacflow.position import Position, arrange
from tictacflow.rules import Rules

_MIN_MEMORY = 250_000_000
_DEFAULT_TURN = 1000  # Milliseconds, like every time in the protocol.
_MOVES_TO_COME = 15  # A move gets this share of the time left.
_MAX_LINE_BYTES = 1000
_SIZE = re.compile(r"([0-9]{1,6})(?:\s*[, ]\s*([0-9]{1,6}))?")
_SETTING = re.compile(
    r"(TIMEOUT_TURN|TIMEOUT_MATCH|TIME_LEFT|MAX_MEMORY|RULE)\s+([-+]?[0-9]{1,20})"
)
_SEARCHES = ("BEGIN", "TURN", "DONE")
_TOGETHER_SECONDS = 0.1  # Lines that come this close together were written as one script.


class Brain:
    """The board and the settings, as the manager has told them. An error changes neither."""

    def __init__(
        self, prepare: Callable[[Rules], None], think: Callable[[Position, float], Cell]
    ) -> None:
        self._prepare = prepare
        self._think = think
        self._rules: Rules | None = None
        self._stones: dict[Cell, str] = {}  # Each with its owner.
        self._settings: dict[str, int] = {}
        self._listing: list[str] | None = None  # The lines since BOARD, until DONE.

    def respond(self, line: str) -> str | None:
        """Obey a line, and return the reply if one is due."""
        command, argument = _split(line)
        if command == "INFO":
            self._set(argument)
        elif self._listing is not None and command != "DONE":
            # A list this long holds an error already, so the rest needn't be kept.
            if command and len(self._listing) < 1000:
                self._listing.append(line.strip())
        elif command:
            try:
                return self._obey(command, argument)
            except TicTacFlowError as error:
                return f"ERROR {error}"
        return None

    def _obey(self, command: str, argument: str) -> str | None:
        match command:
            case "ABOUT":
                return f'name="Tic-Tac-Flow", version="{__version__}"'
            case "START" | "RECTSTART":
                return self._start(_rules_for(argument))
            case "RESTART":
                return self._start(self._started())
            case "BEGIN":
                return self._move(self._stones)
            case "TURN":
                return self._move(self._with_stone(self._stones, argument, OPPONENT))
            case "BOARD":
                self._listing = []
                return None
            case "DONE" if self._listing is not None:
                listing, self._listing = self._listing, None
                return self._move(self._listed(listing))
            case "TAKEBACK":
                if not self._stones.pop(cell_at(argument), None):
                    raise IllegalMoveError(f"there is no stone at {argument}")
                return "OK"
        return f"UNKNOWN {quoted(command)} is not a command"

    def _set(self, argument: str) -> None:
        if setting := _SETTING.fullmatch(argument):
            self._settings[setting[1]] = int(setting[2])

    def _start(self, rules: Rules) -> str:
        self._prepare(rules)  # No clock runs now.
        self._rules, self._stones = rules, {}
        self._settings.pop("TIME_LEFT", None)
        return "OK"

    def _started(self) -> Rules:
        if self._rules is None:
            raise TicTacFlowError("there is no board: send START first")
        return self._rules

    def _listed(self, listing: list[str]) -> dict[Cell, str]:
        stones: dict[Cell, str] = {}
        for line in listing:
            square, _, owner = line.rpartition(",")
            if owner.strip() not in (OWN, OPPONENT) or "," not in square:
                raise TicTacFlowError(f"{quoted(line)} is not a stone, such as 7,7,1 or 7,7,2")
            stones = self._with_stone(stones, square, owner.strip())
        return stones

    def _with_stone(self, stones: dict[Cell, str], square: str, owner: str) -> dict[Cell, str]:
        rules, cell = self._started(), cell_at(square)
        if cell not in rules.cells:
            raise IllegalMoveError(f"{square_of(cell)} is off the board")
        if cell in stones:
            raise IllegalMoveError(f"{square_of(cell)} is taken")
        return {**stones, cell: owner}

    def _move(self, stones: dict[Cell, str]) -> str:
        began = time.monotonic()
        self._check_settings()
        ours = [cell for cell, owner in stones.items() if owner == OWN]
        theirs = [cell for cell, owner in stones.items() if owner == OPPONENT]
        position = arrange(self._started(), ours, theirs)
        move = self._think(position, self._seconds())
        self._stones = {**stones, move: OWN}
        if (left := self._time_left()) < math.inf:  # Not every manager keeps us told.
            self._settings["TIME_LEFT"] = int(left - 1000 * (time.monotonic() - began))
        return square_of(move)

    def _check_settings(self) -> None:
        if rule := self._settings.get("RULE"):
            raise TicTacFlowError(f"rule {rule} is not supported, only 0: five or more in a row")
        if 0 < self._settings.get("MAX_MEMORY", 0) < _MIN_MEMORY:
            raise TicTacFlowError(f"max_memory must be at least {_MIN_MEMORY}")

    def _time_left(self) -> float:
        whole = self._settings.get("TIMEOUT_MATCH", math.inf)
        return self._settings.get("TIME_LEFT", whole) if whole else math.inf

    def _seconds(self) -> float:
        turn = self._settings.get("TIMEOUT_TURN", _DEFAULT_TURN)
        allowed = min(turn, self._time_left() / _MOVES_TO_COME) / 1000
        # The search may overrun by a tenth or by 20 ms, and the answer has yet to travel.
        return max(min(allowed / 1.1, allowed - 0.02) - 0.005, 0.001)


def main() -> None:
    """Answer on standard output until `END`, or the end of the input."""
    brain = Brain(_prepare, _think)
    search, began = None, 0.0
    try:
        for line in _lines(sys.stdin.buffer):
            command, _ = _split(line)
            if search and search.is_alive():
                if command == "END" and time.monotonic() - began > _TOGETHER_SECONDS:
                    os._exit(0)
                search.join()
            if command == "END":
                return
            if command in _SEARCHES:  # In a thread, so that END is heard meanwhile.
                search = threading.Thread(target=_answer, args=(brain, line))
                began = time.monotonic()
                search.start()
            else:
                _answer(brain, line)
    except KeyboardInterrupt:
        os._exit(130)


def _answer(brain: Brain, line: str) -> None:
    if reply := brain.respond(line):
        with suppress(OSError):  # The manager has gone, so the input is about to end.
            os.write(sys.stdout.fileno(), f"{reply}\n".encode("ascii", errors="replace"))


def _lines(stream: BinaryIO) -> Iterator[str]:
    """Yield each line, cut short if it is absurdly long."""
    while line := stream.readline(_MAX_LINE_BYTES):
        yield line.decode("utf-8-sig", errors="replace")
        while line and not line.endswith(b"\n"):
            line = stream.readline(_MAX_LINE_BYTES)


def _split(line: str) -> tuple[str, str]:
    command, *rest = line.upper().split() or [""]
    return command, " ".join(rest)


def _rules_for(size: str) -> Rules:
    sides = _SIZE.fullmatch(size)
    if sides is None:
        raise TicTacFlowError(f"{quoted(size)} is not a size, such as 15 or 20,15")
    return Rules(int(sides[1]), int(sides[2] or sides[1]), LINE_LENGTH)


# The computer is slow to import, so that waits for START: a manager is impatient with ABOUT.


def _prepare(rules: Rules) -> None:
    from tictacflow.computer import prepare

    prepare(rules, "best")


def _think(position: Position, seconds: float) -> Cell:
    from tictacflow.computer import Computer

    return Computer("best", seconds)(position)
