"""A match in the terminal, from the first question to the farewell, however it ends."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tictacflow.console import welcome
from tictacflow.console.terminal import Quit, Terminal
from tictacflow.core import Labels, Match, Player, Position, Rules
from tictacflow.core.levels import AUTO
from tictacflow.core.match import keeps_marks
from tictacflow.service.wording import words
from tictacflow.support.errors import TicTacFlowError

if TYPE_CHECKING:  # All that saves and plays is loaded after the first question.
    from tictacflow.console.autosave import Autosave
    from tictacflow.console.bot_opponent import BotOpponent
    from tictacflow.records.saves import SaveFile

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
    """`zero_based` and `rows_from_bottom` are None to leave the naming of cells to the game.

    Any `bot` is the second player.
    """

    def __init__(
        self,
        terminal: Terminal,
        zero_based: bool | None = None,
        rows_from_bottom: bool | None = None,
        bot: BotOpponent | None = None,
    ) -> None:
        self._terminal = terminal
        self._bot = bot
        self._zero_based = zero_based
        self._rows_from_bottom = rows_from_bottom
        self._match = Match(Rules.parse("classic"), "", "")  # Filled in as the answers come.
        self._autosave: Autosave | None = None

    def ask_and_play(self) -> None:
        """Ask which game and which opponent, and play."""
        self._hold(self._choose)

    def play(self, settings: Settings, path: Path | None) -> None:
        """Play a new match, and save it to `path` or else to the data folder."""
        self._hold(
            partial(self._begin, settings, _new_file(path, settings.start.rules) if path else None)
        )

    def resume(self, match: Match, file: SaveFile) -> None:
        """Go on with a saved match."""
        self._hold(partial(self._go_on, match, file))

    def _choose(self) -> None:
        saved = _unfinished() if self._terminal.is_screen else None
        if chosen := welcome.ask_what_to_play(self._terminal, saved and saved[0]):
            self._begin(Settings(*chosen), None)
        elif saved:
            self._go_on(*saved)

    def _go_on(self, match: Match, file: SaveFile) -> None:
        self._match = match
        welcome.introduce(self._terminal, match, self._labels())
        first, second = map(words.who, match.players)
        self._terminal.say(f"Welcome back, {first} and {second}.")
        self._terminal.say(words.score(match), style="bold")
        if second.endswith(words.BOT_SUFFIX) and not self._bot:
            advice = "To have the bot play, quit and use play --resume --computer with its file"
            self._terminal.complain(f"both sides now move from the keyboard. {advice}")
        self._play_games(file)

    def _begin(self, settings: Settings, file: SaveFile | None) -> None:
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
        second = Player(self._bot.name if self._bot else "", settings.level)
        self._match = new_match("", second)
        welcome.introduce(terminal, self._match, self._labels())
        first = terminal.ask("Player 1, what is your name?", Player)
        if settings.level == AUTO:
            from tictacflow.console import auto_level

            second = Player("", auto_level.recalled(rules))
        self._match = new_match(first, second)
        if not (settings.level or self._bot):
            second = terminal.ask("Player 2, what is your name?", Player)
            self._match = new_match(first, second)
        if keeps_marks(rules) and not is_set_up:
            self._match = new_match(first, second, mark=welcome.ask_mark(terminal, self._match))
        self._play_games(file or _new_file(None, rules))

    def _play_games(self, file: SaveFile) -> None:
        from tictacflow.console.autosave import Autosave
        from tictacflow.console.turns import Turns
        from tictacflow.service.session.session import Session

        self._autosave = Autosave(self._match, file)
        session = Session.of(self._match, self._labels())
        session.opponent = "computer" if self._bot else session.opponent
        Turns(self._terminal, session, self._autosave, self._bot).play()

    def _labels(self) -> Labels:
        rules = self._match.rules
        zero_based = self._zero_based
        if zero_based is None:
            zero_based = rules == _COUNTS_FROM_ZERO and self._rows_from_bottom is None
        return Labels(rules, "zero") if zero_based else Labels.of(rules, self._rows_from_bottom)

    def _hold(self, dialogue: Callable[[], None]) -> None:
        try:
            self._terminal.run(dialogue)
        except (Quit, EOFError):
            self._say_goodbye(is_sudden=True)
        except KeyboardInterrupt:
            self._say_goodbye(is_sudden=True)
            raise
        else:
            self._say_goodbye(is_sudden=False)

    def _say_goodbye(self, is_sudden: bool) -> None:
        """This is in plain lines, so that it stays when the screen has gone."""
        from tictacflow.console import match_scene
        from tictacflow.console.plain import Plain

        terminal, match, had_screen = Plain(), self._match, self._terminal.is_screen
        if had_screen and self._autosave:
            terminal.show(match_scene.last(match, self._labels()))
        else:
            terminal.say()
        if self._autosave if had_screen else is_sudden:
            terminal.say(words.score(match), style="bold")
        if self._autosave is None:
            terminal.say("This match hadn't begun. To resume an earlier one, use play --resume.")
            return
        terminal.say(words.overall(match), "!" if match.leader else ".", style="bold")
        zero = {None: [], True: ["--zero-based"], False: ["--no-zero-based"]}
        rows = {None: [], True: ["--rows-from-bottom"], False: ["--rows-from-top"]}
        flags = zero[self._zero_based] + rows[self._rows_from_bottom]
        flags += ["--computer", self._bot.word] if self._bot else []
        self._autosave.say_how_to_resume(terminal, flags)


def _new_file(path: Path | None, rules: Rules) -> SaveFile:
    from tictacflow.records import saves

    return saves.create(path, rules)


def _unfinished() -> tuple[Match, SaveFile] | None:
    """Return the latest match, if it was left in the middle of a game."""
    from tictacflow.records import saves

    with suppress(TicTacFlowError):
        if path := saves.latest():
            match, file = saves.reopen(path)
            has_begun = match.game.moves or len(match.games) > 1
            if has_begun and not match.game.outcome and not all(it.level for it in match.players):
                return match, file
    return None
