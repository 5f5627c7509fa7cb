"""A bot at work in its process, asked for moves in the same way whatever its kind."""

import json
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol

from tictacflow.arena.bots import Bot
from tictacflow.core import Cell, Mark, Position, Swap2
from tictacflow.core.levels import LADDER
from tictacflow.support.errors import IllegalMoveError, TicTacFlowError
from tictacflow.support.text import printable

LOAD_SECONDS = 20
_PREPARE_SECONDS = 600  # Loading our own code, which is no bot's fault.
_DETAILS = ("place", "traceback", "moves")


class BotError(Exception):
    """A bot gave no legal move. `reason` calls it "it", and `place` quotes its line, if known.

    Where a CS50 function was being tried on many boards, `moves` lead to the one that it failed on.
    """

    def __init__(
        self, reason: str, place: str = "", traceback: str = "", moves: str | None = None
    ) -> None:
        super().__init__(reason)
        self.reason = printable(reason)
        self.place = printable(place)
        self.traceback = traceback
        self.moves = None if moves is None else tuple(moves.split())


class TooSlowError(TicTacFlowError):
    """A bot didn't answer in the time allowed."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"it ran out of time: no answer in {seconds:g} s")


class Connection(Protocol):
    """Lines of text to and from a bot: in its process or, in the workshop, in this one."""

    @property
    def alive(self) -> bool:
        """Whether it can still answer."""

    def send(self, text: str, seconds: float) -> None:
        """Send lines, and allow this long for the answer."""

    def receive(self) -> str:
        """Return the next line."""


class Contestant:
    """A running bot. Each of its methods raises `BotError` if the bot fails."""

    advice_on_time = " (--time allows more)"

    def __init__(self, bot: Bot, child: Connection, start: Position, seconds: float) -> None:
        self.bot = bot
        self.child = child
        self._start = start
        self._seconds = seconds
        self.used: set[str] = set()  # What `watching` has seen it use.
        self._details: dict[str, str] = {}  # What its process last said of where it was.

    def load(self) -> None:
        """Wait until the bot is ready to play, while no move's clock runs."""
        with self._blamed("while loading, "):
            self._load()

    def begin(self, seed: int | None = None) -> None:
        """Start a game, with nothing left of the last one."""
        with self._blamed("while loading, "):
            self._begin(random.SystemRandom().getrandbits(48) if seed is None else seed)

    def choose(self, moves: Sequence[Cell], position: Position) -> Cell:
        """Return the bot's legal move in `position`, which `moves` lead to."""
        with self._blamed():
            move = self._choose(moves)
            position.play(move)
            return Cell(move)

    def decide(self, opening: Swap2) -> Swap2:
        """Return a swap2 opening after the bot's next stones or choice."""
        with self._blamed("in the opening, "):
            return opening.play(*self._decide(opening))

    def cs50_functions(self) -> list[str]:
        """Return the functions of CS50's exercise that it defines, if it is an answer to that."""
        with self._blamed():
            return self._call(LOAD_SECONDS, "cs50_functions").split()

    def check_function(self, name: str) -> None:
        """Try one of those on every board, all in the time of one move or of loading."""
        with self._blamed():
            self._call(max(LOAD_SECONDS, self._seconds), "check_function", name)

    def check_finished(self, moves: Sequence[Cell]) -> None:
        """See that its `minimax` has no move in a finished game."""
        with self._blamed():
            self._call(self._seconds, "check_finished", *moves)

    def _call(self, seconds: float, *request: object) -> str:
        """Call a method of the bot's `Host`. An engine has none, and so nothing to tell."""
        return ""

    def _decide(self, opening: Swap2) -> Sequence[str]:
        """A bot that knows no swap2 places stones as its moves, and chooses to move next."""
        return [self._choose(opening.stones) if opening.stones_due else Mark.O]

    def _load(self) -> None:
        raise NotImplementedError

    def _begin(self, seed: int) -> None:
        raise NotImplementedError

    def _choose(self, moves: Sequence[Cell]) -> str:
        raise NotImplementedError

    @contextmanager
    def _blamed(self, when: str = "") -> Iterator[None]:
        self._details = {}
        try:
            yield
        except IllegalMoveError as error:
            raise BotError(f"it made an illegal move: {error}") from None
        except TicTacFlowError as error:
            advice = self.advice_on_time if isinstance(error, TooSlowError) and not when else ""
            raise BotError(f"{when}{error}{advice}", **self._details) from None


class Hosted(Contestant):
    """A Python bot, which `host` runs."""

    _used = False

    def _load(self) -> None:
        self._call(max(LOAD_SECONDS, self._seconds), "load")
        self._call(_PREPARE_SECONDS, "prepare")

    def _begin(self, seed: int) -> None:
        if self._used and self.bot.kind == "file":
            self._call(max(LOAD_SECONDS, self._seconds), "load")
        self._used = True
        self._call(LOAD_SECONDS, "seed", seed)

    def _choose(self, moves: Sequence[Cell]) -> str:
        return self._call(self._seconds, "choose", *moves)

    def _decide(self, opening: Swap2) -> Sequence[str]:
        if self.bot.source not in LADDER:
            return super()._decide(opening)
        self._call(_PREPARE_SECONDS, "prepare", "hard")  # In swap2 every level uses the engine.
        return self._call(self._seconds, "swap2", *opening.actions).split()

    def _call(self, seconds: float, *request: object) -> str:
        self.child.send(json.dumps(request), seconds)
        while True:
            reply = _fields(self.child.receive())
            self._details |= {key: reply[key] for key in _DETAILS if key in reply}
            if "used" in reply:
                self.used.add(str(reply["used"]))
            if "fault" in reply:
                raise TicTacFlowError(reply["fault"])
            if "answer" in reply:
                return reply["answer"]


def _fields(line: str) -> dict[str, str]:
    """Read a host's reply. Python itself may print something else as it starts."""
    try:
        fields = json.loads(line)
    except ValueError:
        return {}
    return fields if isinstance(fields, dict) else {}
