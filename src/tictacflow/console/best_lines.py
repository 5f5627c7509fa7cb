"""The search behind the analysis board: the best lines as they deepen, and then the graph."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tictacflow.coach import Analysis, analyse
from tictacflow.console.study import Study
from tictacflow.console.terminal import Terminal
from tictacflow.core import Game, Mark, Position
from tictacflow.core.game import game_after

_LINES = 3
_SECONDS_FOR_GRAPH = 0.05


class BestLines:
    """`found` is for the position on show. `chances` are X's, wherever they are known."""

    def __init__(self, terminal: Terminal, redraw: Callable[[], None]) -> None:
        self._terminal, self._redraw = terminal, redraw
        self._stop = threading.Event()
        self.found: Analysis | None = None
        self.chances: dict[Position, float] = {}

    def search(self, study: Study, seconds: float) -> None:
        """Begin on the position that a study stands at."""
        work = partial(self._search, study.game, study.record_of_line.game, seconds)
        with suppress(KeyboardInterrupt):  # In plain lines, that is how a long search is ended.
            self._stop = self._terminal.meanwhile(work)

    def stop(self) -> None:
        """End the search, and forget its lines."""
        self._stop.set()
        self.found = None

    def _search(self, game: Game, whole: Game, seconds: float, stop: threading.Event) -> None:
        def update(found: Analysis) -> None:
            self._terminal.soon(partial(self._take, game, found), stop)

        if not game.outcome:
            update(analyse(game, seconds, lines=_LINES, stop=stop, on_update=update))
        for ply, position in enumerate(whole.positions() if self._terminal.is_screen else ()):
            if position not in self.chances and not stop.is_set():
                self.chances[position] = _glance(game_after(whole, ply))
                self._terminal.soon(self._redraw, stop)

    def _take(self, game: Game, found: Analysis) -> None:
        self.found, self.chances[game.position] = found, _for_x(game, found)
        if self._terminal.is_screen:
            self._redraw()


def _glance(game: Game) -> float:
    if game.outcome:
        return {Mark.X: 1, Mark.O: 0, None: 0.5}[game.outcome.winner]
    return _for_x(game, analyse(game, _SECONDS_FOR_GRAPH))


def _for_x(game: Game, found: Analysis) -> float:
    return found.chance if game.position.turn is Mark.X else 1 - found.chance
