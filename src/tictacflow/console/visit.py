"""One visit to the terminal, from the first question to the farewell, however it ends."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tictacflow.console import lobby, narration
from tictacflow.console.notation import Notation
from tictacflow.console.terminal import Quit, Terminal
from tictacflow.console.turns import Turns
from tictacflow.console.warmup import Warmup
from tictacflow.game import Game
from tictacflow.match import Match, Player, keeps_marks
from tictacflow.records import saves
from tictacflow.rules import Rules

_COUNTS_FROM_ZERO = Rules.parse("flow")  # Its original rules do.


class Visit:
    """`zero_based` is None to leave the way of naming cells to the game."""

    def __init__(self, zero_based: bool | None = None) -> None:
        self._terminal = Terminal()
        self._zero_based = zero_based
        self._match = Match(Rules.parse("classic"), "", "")  # Filled in as the answers come.
        self._turns: Turns | None = None

    def ask_and_play(self) -> None:
        """Ask which game and which opponent, and play."""
        with self._farewell():
            self._terminal.say("Tic-Tac-Flow", style="bold")
            rules = lobby.ask_game(self._terminal)
            level = lobby.ask_opponent(self._terminal)
            self._begin(rules, level, None, None, saves.create(None, rules))

    def play(
        self,
        rules: Rules,
        level: str | None,
        max_moves: int | None,
        seed: int | None,
        path: Path | None,
    ) -> None:
        """Play a new match, against the computer if there is a `level`."""
        file = saves.create(path, rules)
        with self._farewell():
            self._begin(rules, level, max_moves, seed, file)

    def resume(self, match: Match, file: saves.SaveFile) -> None:
        """Go on with a saved match."""
        self._match = match
        notation = self._notation(match.rules)
        self._turns = Turns(self._terminal, match, notation, file)
        with self._farewell():
            for player in match.players:
                if player.level:
                    Warmup(match.rules, player.level)
            lobby.welcome(self._terminal, notation, match.game.max_moves)
            self._terminal.say(f"Welcome back, {match.players[0]} and {match.players[1]}.")
            self._terminal.say(narration.score(match), style="bold")
            self._turns.play()

    def _begin(
        self,
        rules: Rules,
        level: str | None,
        max_moves: int | None,
        seed: int | None,
        file: saves.SaveFile,
    ) -> None:
        terminal, notation = self._terminal, self._notation(rules)
        lobby.welcome(terminal, notation, Game(rules, max_moves=max_moves).max_moves)
        if level:
            Warmup(rules, level)
        second = Player("", level)
        self._match = Match(rules, "", second)
        first = terminal.ask("Player 1, what is your name?", Player)
        self._match = Match(rules, first, second)
        if not level:
            second = terminal.ask("Player 2, what is your name?", Player)
        self._match = match = Match(rules, first, second, max_moves=max_moves, seed=seed)
        if keeps_marks(rules):
            mark = lobby.ask_mark(terminal, match)
            self._match = Match(rules, first, second, mark=mark, max_moves=max_moves, seed=seed)
        self._turns = Turns(terminal, self._match, notation, file)
        self._turns.play()

    def _notation(self, rules: Rules) -> Notation:
        usual = rules == _COUNTS_FROM_ZERO
        return Notation(rules, usual if self._zero_based is None else self._zero_based)

    @contextmanager
    def _farewell(self) -> Iterator[None]:
        try:
            yield
        except (Quit, EOFError, KeyboardInterrupt) as leaving:
            self._terminal.say()
            self._terminal.say(narration.score(self._match), style="bold")
            self._say_goodbye()
            if isinstance(leaving, KeyboardInterrupt):
                raise
        else:
            self._terminal.say()
            self._say_goodbye()

    def _say_goodbye(self) -> None:
        if self._turns is None:
            self._terminal.say(
                "This match hadn't begun. To resume an earlier one, use play --resume."
            )
            return
        self._terminal.say(narration.overall(self._match), style="bold")
        flags = {None: [], True: ["--zero-based"], False: ["--no-zero-based"]}[self._zero_based]
        self._turns.say_how_to_resume(flags)
