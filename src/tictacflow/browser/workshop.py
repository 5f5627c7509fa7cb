"""Runs a pupil's bot for `page/workshop`, in a worker of its own. The exam is that of `grade`."""

import io
import json
import re
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import nullcontext, redirect_stderr, redirect_stdout
from types import FrameType

from tictacflow.arena.bot_file import BotUsageError
from tictacflow.arena.bots import Bot
from tictacflow.arena.contestants import BotError, Contestant, Hosted, TooSlowError
from tictacflow.arena.host import Host
from tictacflow.coach import choose_for
from tictacflow.core import Cell, Game, Labels, Match, Player, Rules
from tictacflow.core.levels import LADDER
from tictacflow.grading import steps
from tictacflow.grading.exam import Exam, Question
from tictacflow.grading.marks import SECONDS, Failure, examine
from tictacflow.service import boards
from tictacflow.service.messages import Json
from tictacflow.service.session import views
from tictacflow.service.session.session import Session
from tictacflow.service.wording import levels, words
from tictacflow.support.text import sentence

_RULES = Rules.parse("classic")
_LABELS = Labels.of(_RULES)
_NAME = "Your bot"
_GAMES_A_LEVEL = 4
_MOST_PRINTED = 4000


class Workshop(io.TextIOBase):
    """One version of the pupil's code. This stands in for its process, and takes what it prints."""

    def __init__(self, path: str, report: Callable[[str], None]) -> None:
        self.alive = True
        self._bot = Bot(_NAME, "file", path)
        self._host = Host(_RULES.start(), SECONDS, path)
        self._report = report
        self._match = Match(_RULES, "", _NAME)  # Against the pupil.
        self._asked: Question | None = None
        self._unreported = ""
        self._printed: dict[str, str] = {}  # In answer to each request.

    def run(self, task: str, argument: str) -> str:
        """Do a task: `test`, `challenge`, `step` with its number, or `play` with any cell."""
        self._asked = None
        try:
            shown = getattr(self, f"_{task}")(*argument.split())
        except BotError as error:
            shown = self._of_failure(f"{_NAME} gave no move.", Failure.of(error, self._asked))
        return self._with_printed(shown)

    def tick(self, _signal: int, frame: FrameType | None) -> None:
        """Interrupt the bot, to report where it is and what it has printed, or else to stop it."""
        place = self._host.file.place(traceback.walk_stack(frame)) if self._host.file else ""
        if place and time.monotonic() > self._sent + self._seconds:
            self.alive = False
            raise BotUsageError(str(TooSlowError(self._seconds)))
        self._report(self._with_printed({"line": _line_of(place)}))

    def write(self, text: str, /) -> int:
        """Keep the last of what the bot prints."""
        self._unreported = (self._unreported + text)[-_MOST_PRINTED:]
        self._printed[self._request] = (self._printed[self._request] + text)[-_MOST_PRINTED:]
        return len(text)

    def send(self, text: str, seconds: float) -> None:
        """Take a request for the bot."""
        self._request, self._printed[text] = text, ""
        self._sent, self._seconds = time.monotonic(), seconds

    def receive(self) -> str:
        """Run the bot, and return its reply."""
        with redirect_stdout(self), redirect_stderr(self):
            return json.dumps(self._host.reply_to(self._request))

    def _test(self) -> Json:
        grade = examine(Exam(_RULES), self._bot, lambda seed: nullcontext(self._start(seed)))
        verdict, (function, failure) = f"{_NAME} {grade.verdict}.", grade.first_to_fix
        if failure is None:
            return {"headline": verdict, "tone": "right"}
        right = failure.question.right if failure.question and failure.move else []
        return self._of_failure(
            verdict + f" Start with {function}." * bool(function), failure, right
        )

    def _step(self, number: str) -> Json:
        self._start(seconds=steps.SECONDS)
        if fault := steps.first_fault(int(number), self._ask, _LABELS):
            return self._of_failure("Not yet.", *fault)
        return {"headline": f"Step {number} is done.", "tone": "right"}

    def _play(self, cell: str = "") -> Json:
        if cell:
            self._match.play(cell)
        else:
            self._begin_game(self._match)
        if Session(self._match, "computer", _LABELS).computer_due:
            self._report(json.dumps(_of_match(self._match)))
            self._match.play(self._choose(self._match.game))
        return _of_match(self._match) | {"playable": self._match.game.position.legal_moves}

    def _challenge(self) -> Json:
        for passed, level in enumerate(LADDER):
            match = Match(_RULES, _NAME, rival := Player(levels.title(level), level))
            self._report(json.dumps({"headline": f"Playing {rival}", "passed": passed}))
            for _ in range(_GAMES_A_LEVEL):
                game = self._begin_game(match)
                while not game.outcome:
                    game.play(choose_for(match) if match.mover == rival else self._choose(game))
                if game.outcome.winner is match.mark(rival):
                    lost = _of_match(match) | {"headline": f"{rival} beats your bot."}
            if match.leader == rival:
                return lost | {"detail": f"{words.score(match)}. Here is a game that it lost."}
        return {"headline": "No level beats your bot.", "tone": "right", "passed": len(LADDER)}

    def _begin_game(self, match: Match) -> Game:
        self._start()
        if match.game.outcome:
            match.next_game()
        match.rounds[-1].game = Game(_RULES)  # X starts, as in the exam, so the marks change hands.
        return match.game

    def _start(self, seed: int | None = None, seconds: float = SECONDS) -> Contestant:
        self.alive, self._asked = True, None
        self._contestant = Hosted(self._bot, self, _RULES.start(), seconds)
        self._contestant.load()
        self._contestant.begin(seed)
        return self._contestant

    def _choose(self, game: Game) -> Cell:
        return self._ask(Question(game.moves, game.position, _LABELS))

    def _ask(self, question: Question) -> Cell:
        self._asked = question
        return self._contestant.choose(question.moves, question.position)

    def _of_failure(self, headline: str, failure: Failure, right: Sequence[Cell] = ()) -> Json:
        question, error = failure.question, failure.traceback or failure.place
        told = f"{question.description}, {failure.reason}" if question else failure.reason
        detail = sentence(told) + f" Right: {', '.join(right)}." * bool(right)
        shown = {"headline": headline, "detail": detail, "tone": "wrong", "error": error}
        return shown | {
            "line": _line_of(failure.place),
            "position": question and boards.of_position(question.position, None),
            "mistake": failure.move if right else None,
            "right": right,
            "printed_here": question and self._printed.get(json.dumps(["choose", *question.moves])),
        }

    def _with_printed(self, shown: Json) -> str:
        printed, self._unreported = self._unreported, ""
        return json.dumps(shown | {"printed": printed})


def _line_of(place: str) -> int | None:
    return int(found[1]) if (found := re.search(r"line (\d+)", place)) else None


def _of_match(match: Match) -> Json:
    view = views.of_session(Session(match, "computer", _LABELS))
    detail = f"{view['detail']} {view['score']}"
    return {"headline": view["players"][0]["headline"], "detail": detail, "position": view}
