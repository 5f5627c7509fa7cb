"""The games of a match, turn by turn, saved as they go."""

import os
import shlex
import subprocess

from rich.text import Text

from tictacflow._errors import IllegalMoveError
from tictacflow._files import cause_of
from tictacflow._grid import Cell
from tictacflow._text import printable
from tictacflow.console import board, narration
from tictacflow.console.lobby import WORDS
from tictacflow.console.notation import Notation
from tictacflow.console.terminal import Quit, Terminal
from tictacflow.console.warmup import Warmup
from tictacflow.game import plies_to_undo
from tictacflow.match import Match
from tictacflow.records import saves


class Turns:
    """Asks each player for a move in turn, and obeys the words that they may type instead."""

    def __init__(
        self, terminal: Terminal, match: Match, notation: Notation, file: saves.SaveFile
    ) -> None:
        self._terminal = terminal
        self._match = match
        self._notation = notation
        self._file = file
        self._has_warned = False
        self._is_saved = False

    def play(self) -> None:
        """Play games until the players have had enough."""
        while True:
            if self._match.game.outcome:
                self._match.next_game()
            self._play_game()
            self._terminal.say(narration.score(self._match), style="bold")
            if not self._terminal.confirm("Play again?"):
                return

    def say_how_to_resume(self, flags: list[str]) -> None:
        """Print the command that goes on with this match, if it could be saved."""
        if not self._is_saved:  # Ctrl-C may have come between a move and its save.
            self._save()
        if not self._file.holds_match:
            return
        path = self._file.path
        words = ["tictacflow", "play", "--resume", *flags]
        words += [] if path == saves.latest() else ["--save", str(path)]
        command = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
        self._terminal.say(("To resume: ", "dim"), printable(command))

    def _play_game(self) -> None:
        match, game = self._match, self._match.game
        self._terminal.say()
        self._terminal.say(narration.heading(match), style="bold")
        self._save()
        self._show()
        while (outcome := game.outcome) is None:
            if level := match.player(game.position.turn).level:
                Warmup(match.rules, level).wait()
                from tictacflow.computer import choose_for

                self._move(choose_for(match))
            else:
                self._terminal.ask(self._prompt(), self._obey)
        self._terminal.say(narration.ending(match, outcome, self._notation), style="bold green")

    def _prompt(self) -> Text:
        position = self._match.game.position
        example = position.legal_moves[len(position.legal_moves) // 2]
        form = "row column, " if self._notation.zero_based else ""
        return Text.assemble(
            (
                f"{self._match.player(position.turn)} ({position.turn})",
                board.COLOURS[position.turn],
            ),
            ", your move ",
            (f"({form}e.g. {self._notation.name(example)})", "dim"),
            ":",
        )

    def _obey(self, typed: str) -> None:
        match typed.lower():
            case "undo":
                self._undo()
            case "hint":
                self._hint()
            case "draw":
                self._offer_draw()
            case "resign":
                self._match.game.resign()
                self._save()
            case "help" | "?":
                self._help()
            case "quit" | "exit":
                raise Quit
            case "":
                self._terminal.explain(self._notation.how_to_type())
            case _:
                self._move(self._notation.read(typed))

    def _move(self, cell: Cell) -> None:
        before = self._match.game.position
        self._is_saved = False
        try:
            self._match.game.play(cell)
        except IllegalMoveError as error:
            raise IllegalMoveError(self._notation.translate(str(error))) from None
        self._save()
        self._show(narration.last_move(self._match, before, self._notation))

    def _undo(self) -> None:
        match, game = self._match, self._match.game
        turn = game.position.turn
        plies = plies_to_undo(game, turn if match.player(turn.other).level else None)
        if len(game.moves) < plies:
            raise IllegalMoveError("there is no move to undo")
        taken = " and ".join(map(self._notation.name, reversed(game.moves[-plies:])))
        for _ in range(plies):
            game.undo()
        self._save()
        self._show(f"Took back {taken}.")

    def _hint(self) -> None:
        Warmup(self._match.rules, "best").wait()
        from tictacflow.computer import hint

        advice = hint(self._match.game.position)
        self._terminal.explain(
            f"Hint: {self._notation.name(advice.analysis.move)} {advice.reason}."
        )

    def _offer_draw(self) -> None:
        position = self._match.game.position
        asker, other = self._match.player(position.turn), self._match.player(position.turn.other)
        if other.level:
            Warmup(self._match.rules, "best").wait()
            from tictacflow.computer import accepts_draw

            agreed = accepts_draw(position, position.turn.other)
        else:
            agreed = self._terminal.confirm(f"{other}, {asker} offers a draw. Do you agree?")
        if agreed:
            self._match.game.agree_draw()
            self._save()
        else:
            self._terminal.say(f"{other} declines, so play goes on.")

    def _help(self) -> None:
        self._terminal.explain(self._notation.how_to_type())
        for word, meaning in WORDS.items():
            self._terminal.say((f"  {word:<8}", "bold"), meaning)
        fading = "(x) vanishes next, " if self._match.rules.style else ""
        self._terminal.explain(f"[X] is the last move, {fading}and *X* is in the winning line.")

    def _show(self, news: str = "") -> None:
        terminal, game = self._terminal, self._match.game
        last = game.moves[-1] if game.moves else None
        terminal.say()
        terminal.say(board.draw(game.position, self._notation, last, terminal.ascii_only))
        terminal.say()
        if news:
            terminal.explain(news)
        if not game.outcome and (fading := narration.next_to_vanish(game.position, self._notation)):
            terminal.explain(fading, "dim")

    def _save(self) -> None:
        path = printable(str(self._file.path))
        try:
            if not self._file.save(self._match):
                self._terminal.say(
                    f"Something else has written to {path}, so this match is now saved to "
                    f"{printable(str(self._file.path))}.",
                    style="yellow",
                )
        except OSError as error:
            if not self._has_warned:
                message = f"Can't save to {path}: {cause_of(error)}. Play goes on."
                self._terminal.say(message, style="yellow")
            self._has_warned = True
        self._is_saved = True
