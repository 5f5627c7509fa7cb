"""A bot as the second player of a match. A saved match holds its name, and never its file."""

from tictacflow.arena import starting
from tictacflow.arena.contestants import BotError, Contestant
from tictacflow.arena.processes import Supervisor
from tictacflow.core import Match, Rules
from tictacflow.core.game import is_set_up
from tictacflow.grading.entrants import find_bots
from tictacflow.grading.marks import SECONDS
from tictacflow.service.limits import THINKING_SECONDS
from tictacflow.service.session.session import Session
from tictacflow.service.wording import words
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.text import quoted


class BotOpponent:
    """Its file is run afresh for each game, and after a fault, so that a mended one goes on."""

    def __init__(self, word: str, rules: Rules) -> None:
        self._bot, *others = find_bots([word], rules)
        if others:
            raise TicTacFlowError(f"{quoted(word, 200)} holds several bots: name one of them")
        self.word = word
        self.name = words.bot_name(self._bot.name)
        self._supervisor = Supervisor()
        self._running: Contestant | None = None
        self._game = 0  # The one that it was started for.

    def steps(self, session: Session) -> tuple[str, ...]:
        """Return what it does next, for `opponent.take_turn`, or raise `BotError`."""
        match = session.match
        if session.open_offer:
            return ("decline",)  # A bot has no way to agree to a draw.
        try:
            contestant = (self._game == len(match.games) and self._running) or self._start(match)
            if opening := match.opening:
                return contestant.decide(opening).actions[len(opening.actions) :]
            return (contestant.choose(match.game.moves, match.game.position),)
        except BotError:
            self._game = 0
            raise

    def close(self) -> None:
        """End its process."""
        self._supervisor.close()

    def _start(self, match: Match) -> Contestant:
        if self._running:
            self._supervisor.end(self._running.child)
        # O may start in classic, which no CS50 file expects. It is then shown the marks exchanged.
        start = match.game.start if is_set_up(match.game) else match.rules.start()
        seconds = THINKING_SECONDS if self._bot.kind == "engine" else SECONDS  # It uses all.
        self._running = starting.start(self._bot, start, seconds, self._supervisor, None)
        self._running.advice_on_time, self._game = "", len(match.games)
        self._running.load()
        self._running.begin(None if match.seed is None else match.seed + self._game)
        return self._running
