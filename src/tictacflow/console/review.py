"""A review on the screen: the lesson on the board first, and the moves one key further."""

import threading
from contextlib import suppress
from dataclasses import replace
from functools import partial

from tictacflow.coach.account import chances
from tictacflow.coach.review import Review, review
from tictacflow.console import advice, board
from tictacflow.console.cells import read_move
from tictacflow.console.scene import (
    GOOD,
    STEPS,
    Controls,
    Key,
    Line,
    Scene,
    line,
    step_to,
    words_to_type,
)
from tictacflow.console.terminal import Quit, Terminal
from tictacflow.core import Labels, Mark
from tictacflow.core.game import game_after
from tictacflow.records import Record
from tictacflow.service import lessons
from tictacflow.service.lessons import Lesson
from tictacflow.service.limits import THINKING_SECONDS
from tictacflow.service.wording.verdicts import Voice, sign
from tictacflow.support.errors import TicTacFlowError

_SECONDS_TO_READ, _SECONDS_A_MOVE = 2.5, 1.0
_CONTROLS = Controls(
    [
        *STEPS,
        Key("t", "try", "Try again"),
        Key("m", "mistake", "Next mistake"),
        Key("a", "analyse", "Analyse"),
        Key("q", "quit", "Close"),
        Key("escape", "quit"),
        Key("enter", "next"),
    ],
    takes_text=False,
)


class ReviewBoard:
    """Steps through a game while it is being reviewed, and then shows what there is to learn."""

    def __init__(self, terminal: Terminal, record: Record, voice: Voice, seconds: float) -> None:
        self._terminal, self._record, self._voice = terminal, record, voice
        self._seconds = seconds
        self._ply = len(record.game.moves)
        self._moves_judged = 0
        self._found: Review | None = None
        self._teaching: lessons.Teaching | None = None
        self._lesson: Lesson | None = None  # The one on show.
        self._turn = 0  # The place of the latest lesson among them all.
        self._played_out = 0
        self._playing = threading.Event()

    def run(self) -> int | None:
        """Obey keys until the user leaves. Return the move to analyse from, if they ask to."""
        reviewing = self._terminal.meanwhile(self._review)
        try:
            with suppress(Quit):
                while True:
                    self._show()
                    if self._terminal.ask("", self._obey, _CONTROLS):
                        return self._ply
        finally:
            reviewing.set()
            self._playing.set()
        return None

    def _review(self, stop: threading.Event) -> None:
        def advance() -> None:
            self._moves_judged += 1
            self._terminal.soon(self._show, stop)

        found = review(self._record.game, self._seconds, self._record.swap2, advance, stop)
        self._terminal.soon(partial(self._begin, found), stop)

    def _begin(self, found: Review) -> None:
        self._found, self._teaching = found, lessons.teach(found, self._voice)
        self._turn = 0 if self._teaching.first else -1
        if self._teaching.first and self._ply == len(found.game.moves):
            self._open(self._teaching.first)
        self._show()

    def _obey(self, typed: str) -> bool:
        self._playing.set()
        last = len(self._record.game.moves)
        by = {"back": -1, "next": 1}.get(typed)
        if by and self._lesson and 0 <= self._played_out + by <= len(self._lesson.playout):
            self._played_out += by
        elif (ply := step_to(typed, self._ply, last)) is not None:
            self._lesson, self._ply = None, min(max(ply, 0), last)
        elif typed == "mistake":
            self._turn += 1
            self._open(self._latest_lesson())
        elif typed == "try":
            try_again(self._terminal, self._latest_lesson(), self._voice.labels)
        elif typed == "quit":
            raise Quit
        return typed == "analyse"

    def _latest_lesson(self) -> Lesson:
        if self._teaching is None:
            raise TicTacFlowError("the review isn't ready yet")
        if not (found := self._teaching.lessons):
            raise TicTacFlowError("no move of this game was found to be a mistake")
        return found[max(self._turn, 0) % len(found)]

    def _open(self, lesson: Lesson) -> None:
        """Show a lesson, and play its punishment out until a key is pressed."""
        self._lesson, self._ply, self._played_out = lesson, lesson.ply, 0

        def show_move(count: int) -> None:
            self._played_out = count
            self._show()

        def play_out(stop: threading.Event) -> None:
            for count in range(1, len(lesson.playout) + 1):
                if not stop.wait(_SECONDS_A_MOVE if count > 1 else _SECONDS_TO_READ):
                    self._terminal.soon(partial(show_move, count), stop)

        self._playing = self._terminal.meanwhile(play_out)

    def _show(self) -> None:
        labels, whole = self._voice.labels, self._record.game
        if self._lesson:
            scene = advice.lesson_scene(self._lesson, labels, self._played_out)
        else:
            game = game_after(whole, self._ply)
            scene = Scene(game.position, labels, board.last_move(game), self._details())
        progress = f"Reviewing: {self._moves_judged} of {len(whole.moves)} moves..."
        summary = line(self._teaching.summary) if self._teaching else line(progress, style="dim")
        self._terminal.show(
            replace(
                scene,
                title=f"Review of {advice.title_of(self._record, labels)}",
                notes=[*scene.notes, [], summary],
                chances=chances(self._found, Mark.X) if self._found else (),
                ply=self._ply,
            )
        )

    def _details(self) -> list[Line]:
        """Return the move on show with its verdict, and the best line from there."""
        labels, moves, ply = self._voice.labels, self._record.game.moves, self._ply
        place = f"Move {ply} of {len(moves)}: {labels.name(moves[ply - 1])}" if ply else "The start"
        if self._found is None:
            return [line(place, style="bold")]
        verdicts, notes = self._found.verdicts, [line(place, style="bold")]
        if ply:
            verdict = verdicts[ply - 1]
            notes = [line(place + sign(verdict), style="bold"), [advice.remark(verdict, labels)]]
        if best := verdicts[ply].before if ply < len(moves) else self._found.last:
            turn = game_after(self._record.game, ply).position.turn
            notes += [[], line(f"The best line for {turn}:"), advice.line_of(best, labels)]
        return notes


def try_again(terminal: Terminal, lesson: Lesson, labels: Labels) -> None:
    """Set the position before a mistake as a puzzle, until it is solved or given up."""
    before, title = lesson.before, "Try again"
    task = [line(lessons.goal(before, labels), style="bold")]
    task += board.warnings(before.position, labels)
    keys = [*words_to_type("solution", "skip"), Key("escape", "skip")]

    def read(typed: str) -> str:
        if typed.lower() in ("solution", "skip", "quit"):
            return typed.lower()
        return read_move(labels, typed, before.position)

    while True:
        terminal.show(Scene(before.position, labels, board.last_move(before), task, title))
        prompt = f"Your move ({before.position.turn}), or solution or skip:"
        move = terminal.ask(prompt, read, Controls(keys, takes_cell=True))
        if move in ("skip", "quit"):
            return
        move = lesson.verdict.before.move if move == "solution" else move
        judge = partial(lessons.try_again, before, move, labels, THINKING_SECONDS)
        said, wrong = terminal.wait_for("Thinking", judge)
        if wrong:
            scene = replace(advice.lesson_scene(wrong, labels), notes=[line(said, style="bold")])
        else:
            after = game_after(before, len(before.moves))
            after.play(move)
            scene = Scene(after.position, labels, board.last_move(after), [line(said, style=GOOD)])
        terminal.show(replace(scene, title=title))
        terminal.pause()
        if not wrong:
            return
