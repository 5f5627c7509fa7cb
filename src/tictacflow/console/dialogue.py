"""A match in the terminal, from the first question to the farewell, however it ends."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tictacflow.console import welcome
from tictacflow.console.autosave import Autosave
from tictacflow.console.terminal import Quit, Terminal
from tictacflow.console.turns import Turns
from tictacflow.core import Labels, Match, Player, Position, Rules
from tictacflow.core.match import keeps_marks
from tictacflow.records import saves
from tictacflow.service.session.session import Session
from tictacflow.service.wording import words

_COUNTS_FROM_ZERO = Rules.parse("flow")  # Its original rules do.


@dataclass(frozen=True, slots=True)
class Settings:
    """How a new match is to be played. With a `level`, the second player is the computer."""

    start: Position
    level: str | None = None
    max_moves: int | None = None
    seed: int | None = None
    swap2: bool = False


class Dialogue:
    """`zero_based` and `rows_from_bottom` are None to leave the naming of cells to the game."""

    def __init__(
        self, zero_based: bool | None = None, rows_from_bottom: bool | None = None
    ) -> None:
        self._terminal = Terminal()
        self._zero_based = zero_based
        self._rows_from_bottom = rows_from_bottom
        self._match = Match(Rules.parse("classic"), "", "")  # Filled in as the answers come.
        self._autosave: Autosave | None = None

    def ask_and_play(self) -> None:
        """Ask which game and which opponent, and play."""
        with self._farewell():
            self._terminal.say("Tic-Tac-Flow", style="bold")
            start = welcome.ask_game(self._terminal)
            level = welcome.ask_opponent(self._terminal)
            self._begin(Settings(start, level), saves.create(None, start.rules))

    def play(self, settings: Settings, path: Path | None) -> None:
        """Play a new match, and save it to `path` or else to the data folder."""
        file = saves.create(path, settings.start.rules)
        with self._farewell():
            self._begin(settings, file)

    def resume(self, match: Match, file: saves.SaveFile) -> None:
        """Go on with a saved match."""
        self._match = match
        self._autosave = Autosave(self._terminal, match, file)
        with self._farewell():
            welcome.introduce(self._terminal, match, self._labels())
            first, second = map(words.who, match.players)
            self._terminal.say(f"Welcome back, {first} and {second}.")
            self._terminal.say(words.score(match), style="bold")
            self._play_games(self._autosave)

    def _begin(self, settings: Settings, file: saves.SaveFile) -> None:
        terminal, rules = self._terminal, settings.start.rules
        is_set_up = settings.start != rules.start()
        new_match = partial(
            Match,
            rules,
            max_moves=settings.max_moves,
            seed=settings.seed,
            start=settings.start if is_set_up else None,
            swap2=settings.swap2,
        )
        second = Player("", settings.level)
        self._match = new_match("", second)
        welcome.introduce(terminal, self._match, self._labels())
        first = terminal.ask("Player 1, what is your name?", Player)
        self._match = new_match(first, second)
        if not settings.level:
            second = terminal.ask("Player 2, what is your name?", Player)
            self._match = new_match(first, second)
        if keeps_marks(rules) and not is_set_up:
            self._match = new_match(first, second, mark=welcome.ask_mark(terminal, self._match))
        self._autosave = Autosave(terminal, self._match, file)
        self._play_games(self._autosave)

    def _play_games(self, autosave: Autosave) -> None:
        Turns(self._terminal, Session.of(self._match, self._labels()), autosave).play()

    def _labels(self) -> Labels:
        rules = self._match.rules
        zero_based = self._zero_based
        if zero_based is None:
            zero_based = rules == _COUNTS_FROM_ZERO and self._rows_from_bottom is None
        return Labels(rules, "zero") if zero_based else Labels.of(rules, self._rows_from_bottom)

    @contextmanager
    def _farewell(self) -> Iterator[None]:
        try:
            yield
        except (Quit, EOFError, KeyboardInterrupt) as leaving:
            self._terminal.say()
            self._terminal.say(words.score(self._match), style="bold")
            self._say_goodbye()
            if isinstance(leaving, KeyboardInterrupt):
                raise
        else:
            self._terminal.say()
            self._say_goodbye()

    def _say_goodbye(self) -> None:
        if self._autosave is None:
            self._terminal.say(
                "This match hadn't begun. To resume an earlier one, use play --resume."
            )
            return
        self._terminal.say(
            words.overall(self._match), "!" if self._match.leader else ".", style="bold"
        )
        zero = {None: [], True: ["--zero-based"], False: ["--no-zero-based"]}
        rows = {None: [], True: ["--rows-from-bottom"], False: ["--rows-from-top"]}
        self._autosave.say_how_to_resume(zero[self._zero_based] + rows[self._rows_from_bottom])
