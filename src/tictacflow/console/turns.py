"""The games of a match, turn by turn: what is typed goes to the session, which answers."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from tictacflow.console import match_scene, welcome
from tictacflow.console.autosave import Autosave
from tictacflow.console.cells import how_to_type, read_cell
from tictacflow.console.scene import COLOURS, WARNING, Controls, Key, Line, line, words_to_type
from tictacflow.console.terminal import YES_OR_NO, Quit, Terminal, choose
from tictacflow.core import PASS, Cell
from tictacflow.core.swap2 import ADD
from tictacflow.records import records_of
from tictacflow.service.limits import THINKING_SECONDS
from tictacflow.service.session import opponent
from tictacflow.service.session.session import SWAP2_ACTIONS, Action, Session
from tictacflow.service.wording import levels, words
from tictacflow.support.errors import TicTacFlowError

if TYPE_CHECKING:
    from tictacflow.console.bot_opponent import BotOpponent
    from tictacflow.service.lessons import Lesson

_SWAP2_ANSWERS = {"x": "X", "black": "X", "o": "O", "0": "O", "white": "O", ADD: ADD, "two": ADD}
_SWAP2_KEYS = {
    "X": Key("x", "x", "Play X"),
    "O": Key("o", "o", "Play O"),
    ADD: Key("a", ADD, "Add two stones"),
}
_MOVE_CONTROLS = Controls(words_to_type("hint", "undo", "help", "quit"), takes_cell=True)
_END_KEYS = (
    Key("y", "yes", "Rematch"),
    Key("r", "review", "Review"),
    Key("u", "undo", "Undo"),
    Key("q", "quit", "Quit"),
    Key("n", "no"),
)


class Turns:
    """Asks each player for a move in turn, and obeys the words that they may type instead."""

    def __init__(
        self,
        terminal: Terminal,
        session: Session,
        autosave: Autosave,
        bot: BotOpponent | None = None,
    ) -> None:
        self._bot = bot
        self._terminal = terminal
        self._session = session
        self._match = session.match
        self._labels = session.labels
        self._autosave = autosave
        self._seat = 1 if session.match.players[0].level else 0  # Side by side, one seat is both.
        self._news = ""
        self._lesson: Lesson | None = None  # From a review in plain lines.

    def play(self) -> None:
        """Play games until the players have had enough."""
        if self._match.game.outcome:
            self._match.next_game()
        self._begin_game()
        while True:
            while not self._match.game.outcome:
                self._take_turn()
            match self._ask_what_next():
                case "stop":
                    return
                case "undo":
                    self._act("undo")
                case _:
                    self._match.next_game()
                    self._begin_game()

    def _begin_game(self) -> None:
        self._news, self._lesson = "", None
        if self._terminal.is_screen:
            self._news = f"{words.heading(self._match)} {levels.warning(self._match)}".strip()
        else:
            self._terminal.say()
            self._terminal.say(words.heading(self._match), style="bold")
            if warning := levels.warning(self._match):
                self._terminal.say(warning)
        self._autosave.save(self._terminal)
        self._show()

    def _take_turn(self) -> None:
        if self._bot and self._session.computer_due is not None:
            self._take_bots_turn(self._bot)
            return
        job, opening = opponent.job_for(self._session), self._match.opening
        if job is None:
            choices = [_SWAP2_KEYS[it] for it in opening.choices] if opening else []
            controls = Controls(choices) if choices else _MOVE_CONTROLS
            self._terminal.ask(self._prompt(), self._obey, controls)
            return
        before = len(self._match.game.moves)
        steps = self._terminal.wait_for("Thinking", partial(job.work, job.seconds))
        opponent.take_turn(self._session, steps)
        self._tell_changes(before)

    def _take_bots_turn(self, bot: BotOpponent) -> None:
        from tictacflow.arena.contestants import BotError

        terminal, match, before = self._terminal, self._match, len(self._match.game.moves)

        def obey(typed: str) -> None:
            answer = choose(typed, {it: it for it in ("", "undo", "claim")}, "undo, claim or quit")
            if answer == "claim":
                match.game.forfeit(match.mark(match.mover))
                self._tell_changes(before)
            elif answer == "undo":
                self._act("undo")

        try:
            steps = terminal.wait_for("Thinking", lambda _: bot.steps(self._session))
        except BotError as error:
            terminal.say(f"{words.who(match.mover)} gave no move: {error.reason}", style=WARNING)
            terminal.say(*filter(None, [error.place]))
            prompt = "Mend it and press Enter, or claim the game:"
            terminal.ask(prompt, obey, Controls(words_to_type("claim", "undo", "quit")))
        else:
            opponent.take_turn(self._session, steps)
            self._tell_changes(before)

    def _ask_what_next(self) -> str:
        answers = {typed: "again" if yes else "stop" for typed, yes in YES_OR_NO.items()}
        answers |= {word: word for word in ("review", "undo", "try")}
        if not self._terminal.is_screen:
            self._terminal.explain(
                "Type review to see where the game turned, or undo to go back.", "dim"
            )
        while True:
            answer = self._terminal.ask(
                "Play again? (y/n)",
                lambda typed: choose(typed, answers, "y, n, review or undo"),
                Controls(_END_KEYS, takes_text=False),
            )
            if answer in ("review", "try"):
                self._review(is_try=answer == "try")
            elif answer != "undo" or "undo" in self._session.actions(self._seat):
                return answer
            else:
                self._terminal.complain("there is no move to undo")

    def _prompt(self) -> Line:
        position, opening = self._match.game.position, self._match.opening
        name = words.who(self._match.mover)
        example = self._labels.name(position.legal_moves[len(position.legal_moves) // 2])
        example = f"{'row column, ' if self._labels.counting == 'zero' else ''}e.g. {example}"
        if opening is None:
            mover = (f"{name} ({position.turn})", COLOURS[position.turn])
            return line(mover, ", your move ", (f"({example})", "dim"), ":")
        task = "choice" if opening.choices else f"stone for {position.turn}"
        forms = "/".join(opening.choices).lower() or example
        return line((name, "bold"), f", your {task} ", (f"({forms})", "dim"), ":")

    def _obey(self, typed: str) -> None:
        match word := typed.lower():
            case "undo":
                self._act("undo")
            case "resign":
                self._act("resign")
            case "draw":
                self._offer_draw()
            case "hint":
                self._hint()
            case "review" | "try":
                self._review(is_try=word == "try")
            case "rules":
                for sentence in welcome.rules_of(self._match):
                    self._terminal.explain(sentence)
            case "help" | "?":
                welcome.show_help(self._terminal, self._labels)
            case "quit" | "exit":
                raise Quit
            case _ if (opening := self._match.opening) and opening.choices:
                answers = {key: it for key, it in _SWAP2_ANSWERS.items() if it in opening.choices}
                expected = " or ".join(opening.choices).lower()
                self._act(SWAP2_ACTIONS[choose(word, answers, expected)])
            case "":
                self._terminal.explain(how_to_type(self._labels))
            case _:
                self._move(PASS if word == PASS else read_cell(self._labels, typed))

    def _move(self, cell: str) -> None:
        game = self._match.game
        if cell in game.position.fouls and not self._terminal.confirm(
            words.foul_question(game.position, cell)
        ):
            return
        before = len(game.moves)
        self._session.move(self._seat, cell)
        self._tell_changes(before)

    def _act(self, action: Action) -> None:
        self._session.act(self._seat, action)
        self._tell_changes(len(self._match.game.moves))

    def _offer_draw(self) -> None:
        session = self._session
        session.act(self._seat, "draw")
        if session.opponent == "local":  # Otherwise the computer now owes an answer.
            agreed = self._terminal.confirm(session.offer_text(self._seat))
            self._act("accept" if agreed else "decline")

    def _hint(self) -> None:
        if self._match.opening:
            raise TicTacFlowError("there are no hints until the marks have been chosen")
        from tictacflow.service import advice

        work = partial(advice.hint, self._match.game, self._labels, THINKING_SECONDS)
        found = self._terminal.wait_for("Thinking", work)
        self._terminal.explain(f"Hint: {found['sentence']}")
        if self._terminal.is_screen:
            self._show(found["cell"])

    def _review(self, is_try: bool) -> None:
        from tictacflow.console import analysis, review
        from tictacflow.service.wording.verdicts import Voice

        terminal, voice = self._terminal, Voice.of(self._match, -1, self._labels)
        if is_try and self._lesson:
            review.try_again(terminal, self._lesson, self._labels)
        else:
            self._lesson = analysis.review_game(terminal, records_of(self._match)[-1], voice)
        if terminal.is_screen or (is_try and not self._match.game.outcome):
            self._show()

    def _tell_changes(self, plies_before: int) -> None:
        """Save the match, and say what has happened since the game had so many moves."""
        session, match, game = self._session, self._match, self._match.game
        if session.offer:
            self._terminal.say(session.offer_text(self._seat), " Play goes on.")
            return
        self._autosave.save(self._terminal)
        told = [session.news] + [
            words.last_move(match, -1, ply, game.position, self._labels)
            for ply in range(plies_before + 1, len(game.moves) + 1)
        ]
        told += [levels.warning(match)] if self._terminal.is_screen else []
        self._news = " ".join(told).strip()
        self._show()

    def _show(self, hinted: Cell | None = None) -> None:
        self._terminal.show(match_scene.of(self._session, self._news, hinted))
