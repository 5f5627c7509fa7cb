"""A bot at work in its process, asked for moves in the same way whatever its kind."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path

from tictacflow.arena.bots import Bot
from tictacflow.arena.processes import Child, Supervisor, TooSlowError, python_module
from tictacflow.arena.sandbox import Sandbox
from tictacflow.core import Cell, Mark, Position, Swap2
from tictacflow.core.levels import LADDER
from tictacflow.gomocup.manager import Manager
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


class Contestant:
    """A running bot. Each of its methods raises `BotError` if the bot fails."""

    def __init__(self, bot: Bot, child: Child, start: Position, seconds: float) -> None:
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

    def begin(self, seed: int) -> None:
        """Start a game, with nothing left of the last one."""
        with self._blamed("while loading, "):
            self._begin(seed)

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
            advice = " (--time allows more)" if isinstance(error, TooSlowError) and not when else ""
            raise BotError(f"{when}{error}{advice}", **self._details) from None


class _Hosted(Contestant):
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


class _Engine(Contestant):
    """A program that speaks the Gomocup protocol, which has no word for a seed."""

    def _load(self) -> None:
        self._manager = Manager(self.child, self._start.rules, self._seconds)

    def _begin(self, seed: int) -> None:
        self._manager.clear()

    def _choose(self, moves: Sequence[Cell]) -> str:
        # Engines tell whose a stone is by its place in the list, so a set-up goes as if played.
        pairs = zip_longest(*map(self._start.marks, Mark))
        return self._manager.choose([*(cell for pair in pairs for cell in pair if cell), *moves])

    def _decide(self, opening: Swap2) -> Sequence[str]:
        return self._manager.swap2(opening)


def start(
    bot: Bot, position: Position, seconds: float, supervisor: Supervisor, sandbox: Sandbox | None
) -> Contestant:
    """Start a bot's process, for games from `position`. The bot has yet to `load`."""
    if bot.problem:
        raise BotError(bot.problem)
    hosted = [*python_module("tictacflow.arena.host"), position.notation, str(seconds), bot.source]
    command = [bot.source] if bot.kind == "engine" else hosted
    if sandbox and bot.kind != "built in":
        command = sandbox.confine(bot, command)
    try:
        if bot.kind == "engine":
            child = supervisor.start(command, Path(bot.source).parent, farewell="END")
            return _Engine(bot, child, position, seconds)
        return _Hosted(bot, supervisor.start(command, None), position, seconds)
    except TicTacFlowError as error:
        if bot.kind == "engine":
            raise BotError(str(error)) from None
        raise TicTacFlowError(
            f"Python can't be started for {bot.name}: {error}"
        ) from None  # Our fault.


def _fields(line: str) -> dict[str, str]:
    """Read a host's reply. Python itself may print something else as it starts."""
    try:
        fields = json.loads(line)
    except ValueError:
        return {}
    return fields if isinstance(fields, dict) else {}
