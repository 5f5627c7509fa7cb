"""Starts a bot's process: a Gomocup engine itself, or a host for any other bot."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from tictacflow.arena.bots import Bot
from tictacflow.arena.contestants import BotError, Contestant, Hosted
from tictacflow.arena.processes import Supervisor, python_module
from tictacflow.arena.sandbox import Sandbox
from tictacflow.core import PASS, Cell, Mark, Position, Swap2
from tictacflow.gomocup.manager import Manager
from tictacflow.support.errors import TicTacFlowError


class _Engine(Contestant):
    """A program that speaks the Gomocup protocol, which has no word for a seed."""

    def _load(self) -> None:
        self._manager = Manager(self.child, self._start.rules, self._seconds)

    def _begin(self, seed: int) -> None:
        self._manager.clear()

    def _choose(self, moves: Sequence[Cell]) -> str:
        if PASS in moves:
            raise TicTacFlowError("it is an engine, and those can't be told of a pass")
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
        return Hosted(bot, supervisor.start(command, None), position, seconds)
    except TicTacFlowError as error:
        if bot.kind == "engine":
            raise BotError(str(error)) from None
        raise TicTacFlowError(f"Python can't be started for {bot.name}: {error}") from None
