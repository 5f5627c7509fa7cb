"""The process in which a Python bot lives: a file, a level of the computer, or `random`.

Its arguments are the start position, the seconds a move, and the bot. Requests are lines of JSON,
each a method of `Host` and its arguments, and each gets an `answer` or a `fault`. While a file's
code runs it also reports the `place`, since a bot that has to be killed can't say where it was,
and whatever it has `used`.
"""

import io
import json
import os
import random
import sys
import threading
import time
import traceback
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import NoReturn, TextIO

from tictacflow.arena import cs50, watching
from tictacflow.arena.bot_file import BotFile, BotUsageError
from tictacflow.core import Game, Position, Swap2
from tictacflow.core.game import after_move
from tictacflow.core.levels import LADDER

_REPORT_SECONDS = 0.1
_MAX_TEXT, _MAX_TRACEBACK = 300, 3000


class Host:
    """Answers for one bot."""

    def __init__(self, start: Position, seconds: float, bot: str) -> None:
        self._start = start
        self._rules = start.rules
        self._seconds = seconds
        self._level = bot if bot in LADDER else None
        self.file = BotFile(Path(bot), start.rules) if Path(bot).is_absolute() else None
        self.checking: Position | None = None  # The board that a CS50 function is being tried on.
        self._computer: Callable[[Game], str] | None = None
        self._choose: Callable[[Position], str] = lambda board: random.choice(board.legal_moves)

    def reply_to(self, request: str) -> dict[str, str]:
        """Call the method that a request names, and return its answer or its fault."""
        method, *arguments = json.loads(request)
        self.checking, file = None, self.file
        try:
            return {"answer": getattr(self, method)(*arguments) or ""}
        except BaseException as error:  # Whatever a bot raises is its fault, exits included.
            fault, place = file.explain(error) if file else (f"it raised {error!r}", "")
            trace = file.traceback_of(error)[:_MAX_TRACEBACK] if file else ""
            return {"fault": fault[:_MAX_TEXT], "traceback": trace, **self.location(place)}

    def location(self, place: str) -> dict[str, str]:
        """Return the line that a bot is at, and any board that its function is being tried on."""
        moves = {"moves": " ".join(cs50.every_board()[board])} if (board := self.checking) else {}
        return {"place": place[:_MAX_TEXT], **moves}

    def load(self) -> None:
        """Run the bot's file afresh, so that no game depends on those before it."""
        if self.file:
            _seed(0)
            self._choose = self.file.run()

    def prepare(self, level: str | None = None) -> None:
        """Load whatever the bot uses of the computer or the solver, or else what `level` does."""
        if self._level or hasattr(sys.modules.get("tictacflow.coach"), "prepare"):
            from tictacflow import coach

            coach.prepare(self._rules, level or self._level)
        elif prepare := getattr(sys.modules.get("tictacflow.solver"), "prepare", None):
            prepare(self._rules)  # In a sandbox the two packages are there, but empty.

    def seed(self, seed: int) -> None:
        """Fix the bot's luck for a game."""
        _seed(seed)
        if self._level:
            from tictacflow.coach import Computer

            self._computer = Computer(self._level, self._seconds, seed)

    def choose(self, *moves: str) -> str:
        """Return the bot's move after `moves`."""
        if self._computer is None:
            return self._choose(reduce(after_move, moves, self._start))[:_MAX_TEXT]
        game = Game(self._rules, start=self._start)  # So that it sees a repetition coming.
        for move in moves:
            game.play(move)
        return self._computer(game)

    def cs50_functions(self) -> str:
        """Return the names of the exercise's functions that a CS50 file defines."""
        return " ".join(self.file.cs50_functions if self.file else ())

    def check_function(self, name: str) -> None:
        """Try one of those on every board, and raise at its first fault."""
        assert self.file
        for self.checking in cs50.boards_for(name):
            if fault := cs50.fault_of(name, self.file.cs50_functions[name], self.checking):
                raise BotUsageError(fault)

    def check_finished(self, *moves: str) -> None:
        """Try a CS50 file's `minimax` on a finished board."""
        assert self.file
        self.file.check_finished(self._start.play(*moves))

    def swap2(self, *actions: str) -> str:
        """Return a level's stones or choice in a swap2 opening, after `actions`."""
        from tictacflow.coach import swap2_decision

        opening = Swap2(self._rules).play(*actions)
        return " ".join(swap2_decision(opening, self._seconds, random.getrandbits(32)))


class NoKeyboard(io.TextIOBase):
    """A bot's standard input."""

    def read(self, _size: int | None = -1, /) -> NoReturn:
        """Refuse."""
        raise BotUsageError("it tried to read the keyboard")

    readline = read


def _seed(seed: int) -> None:
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % 2**32)


def _take_standard_streams() -> tuple[TextIO, TextIO]:
    """Keep standard input and output for the arena, and leave the bot harmless ones."""
    requests = os.fdopen(os.dup(0), encoding="ascii")
    replies = os.fdopen(os.dup(1), "w", buffering=1, encoding="ascii")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    sys.stdin = NoKeyboard()
    sys.stdout = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")
    return requests, replies


def _report_places(host: Host, file: BotFile, reply: Callable[..., None]) -> None:
    main = threading.main_thread().ident or 0
    while True:
        time.sleep(_REPORT_SECONDS)
        if place := file.place(traceback.walk_stack(sys._current_frames()[main])):
            reply(**host.location(place))


def _serve(host: Host, requests: TextIO, replies: TextIO) -> None:
    replying = threading.Lock()

    def reply(**fields: str) -> None:
        with replying:
            replies.write(f"{json.dumps(fields)}\n")

    if file := host.file:
        threading.Thread(target=_report_places, args=(host, file, reply), daemon=True).start()
        watching.watch(lambda: file.place(traceback.walk_stack(None)), lambda it: reply(used=it))
    for request in requests:
        reply(**host.reply_to(request))


def _main(start: str, seconds: str, bot: str) -> None:
    requests, replies = _take_standard_streams()
    host = Host(Position.parse(start), float(seconds), bot)
    search_path = sys.path.copy()
    if host.file:  # As if it had been run in its own folder, which is left as it was found.
        os.chdir(Path(bot).parent)
        sys.path.insert(0, str(Path(bot).parent))
        sys.argv = [bot]
        sys.dont_write_bytecode = True
    try:
        _serve(host, requests, replies)
    finally:
        # The arena has died. Exiting would orphan the bot's children before the reaper saw them.
        sys.path = search_path
        import psutil

        from tictacflow.arena import reaper

        reaper.kill(reaper.family_of(psutil.Process()))


if __name__ == "__main__":
    _main(*sys.argv[1:])
