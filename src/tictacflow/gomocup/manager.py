"""The asking end of the protocol, written for engines as they are and not as they should be."""

import re
import time
from collections.abc import Sequence
from typing import Protocol

from tictacflow.core import Cell, Mark, Rules, Swap2
from tictacflow.core.swap2 import ADD
from tictacflow.gomocup.protocol import (
    LINE_LENGTH,
    OPPONENT,
    OWN,
    RULE_NUMBERS,
    SQUARE,
    cell_at,
    square_of,
)
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.text import quoted

_START_SECONDS = 60
_MAX_MEMORY = 350 * 2**20  # What the Gomocup tournament allows.
_FOR_EVER = 2**31 - 1  # Milliseconds.
_REST_SECONDS = 0.02
_OK = re.compile(r"OK\b.*", re.IGNORECASE)
_MOVE = re.compile(rf"(SUGGEST\s)?{SQUARE.pattern}", re.IGNORECASE)
_SWAP2_ANSWER = re.compile(rf"SWAP|(?:{SQUARE.pattern}){{1,3}}", re.IGNORECASE)
_REFUSAL = re.compile(r"(ERROR|UNKNOWN)\b", re.IGNORECASE)


class _RefusedError(TicTacFlowError):
    """The engine answered ERROR or UNKNOWN."""


class Channel(Protocol):
    """Lines of text to and from an engine."""

    def send(self, text: str, seconds: float) -> None:
        """Send lines, and allow this long for the answer."""

    def receive(self) -> str:
        """Return the next line, or raise if it doesn't come in the time allowed."""


def can_describe(rules: Rules) -> bool:
    """Tell whether an engine can be asked to play by these rules."""
    return rules.k == LINE_LENGTH and rules.style is None


class Manager:
    """Asks one engine for its moves. It never sends `ABOUT`, which some engines ignore."""

    def __init__(self, channel: Channel, rules: Rules, seconds: float) -> None:
        self._channel = channel
        self._rules = rules
        self._seconds = seconds
        self._known: tuple[Cell, ...] | None = None  # The moves on its board, if we can be sure.
        self._rested_at = 0.0
        self._wants_owners = False  # In swap2, as Rapfi does.
        # Sent before START, so that a table is allocated while no move's clock runs.
        channel.send(f"INFO max_memory {_MAX_MEMORY}", _START_SECONDS)
        self._start(is_first=True)

    def clear(self) -> None:
        """Give the engine an empty board."""
        if self._known != ():
            self._start()

    def choose(self, moves: Sequence[Cell]) -> Cell:
        """Return the engine's move after `moves`, which needn't continue its game."""
        if self._known and self._known == tuple(moves[:-1]):
            request = f"TURN {square_of(moves[-1])}"
        else:
            self.clear()  # BOARD should do this, but some engines add to what they have.
            request = "\n".join(["BOARD", *_owned(moves), "DONE"]) if moves else "BEGIN"
        self._known = None
        answer = self._ask(f"INFO time_left {_FOR_EVER}\n{request}", _MOVE, self._seconds)
        if answer.upper().startswith("SUGGEST"):
            suggested = cell_at(answer.split(maxsplit=1)[1])
            answer = self._ask(f"PLAY {square_of(suggested)}", SQUARE, self._seconds)
        move = cell_at(answer)
        self._known = (*moves, move)
        self._rested_at = time.monotonic() + _REST_SECONDS
        return move

    def swap2(self, opening: Swap2) -> tuple[str, ...]:
        """Return the engine's stones or its choice, for `opening.play`."""
        try:
            answer = self._ask_swap2(opening.stones)
        except _RefusedError:
            if self._wants_owners or not opening.stones:
                raise
            self._wants_owners = True
            answer = self._ask_swap2(opening.stones)
        cells = tuple(cell_at(square[0]) for square in SQUARE.finditer(answer))
        if len(cells) == opening.stones_due > 0:
            return cells
        if len(cells) == 2 and ADD in opening.choices:
            return ADD, *cells
        if len(cells) < 2 and opening.choices:
            # A move means that it stays White. It is asked for again once the game has begun.
            return (Mark.O if cells else Mark.X,)
        raise TicTacFlowError(f"it answered {quoted(answer, 100)} to {len(opening.stones)} stones")

    def _ask_swap2(self, stones: Sequence[Cell]) -> str:
        self.clear()
        self._known = None
        listed = _owned(stones) if self._wants_owners else map(square_of, stones)
        request = "\n".join([f"INFO time_left {_FOR_EVER}", "SWAP2BOARD", *listed, "DONE"])
        # An engine that chooses to add two stones makes a second search for them.
        answer = self._ask(request, _SWAP2_ANSWER, 2 * self._seconds)
        self._rested_at = time.monotonic() + _REST_SECONDS
        return answer

    def _start(self, is_first: bool = False) -> None:
        width, height = self._rules.width, self._rules.height
        request = f"START {width}" if width == height else f"RECTSTART {width},{height}"
        # It has accepted this board before, so any refusal now is left over from the last game.
        self._ask(request, _OK, _START_SECONDS, may_refuse=is_first)
        self._known = ()
        rule = RULE_NUMBERS[self._rules.variant]
        turn = round(min(self._seconds * 1000, _FOR_EVER))
        settings = f"INFO timeout_turn {turn}\nINFO timeout_match 0\nINFO rule {rule}"
        self._channel.send(settings, _START_SECONDS)

    def _ask(
        self, request: str, expected: re.Pattern[str], seconds: float, may_refuse: bool = True
    ) -> str:
        # An engine can drop a command that comes hard on the heels of its own move.
        time.sleep(max(0.0, self._rested_at - time.monotonic()))
        self._channel.send(request, seconds)
        while True:  # Banners and reports come unasked, and not always marked as messages.
            line = self._channel.receive().strip()
            if expected.fullmatch(line):
                return line
            if may_refuse and _REFUSAL.match(line):
                raise _RefusedError(f"it answered {quoted(line, 100)}")


def _owned(moves: Sequence[Cell]) -> list[str]:
    """List the stones in the order of play, from which some engines tell whose they are."""
    return [
        f"{square_of(cell)},{OPPONENT if (len(moves) - ply) % 2 else OWN}"
        for ply, cell in enumerate(moves)
    ]
