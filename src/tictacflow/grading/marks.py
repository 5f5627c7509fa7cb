"""Marks bots against perfect play, and CS50 files against their whole exercise too.

The workshop runs this in a browser, so it starts no process.
"""

import errno
import math
from collections.abc import Callable, Generator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field

from tictacflow.arena import cs50
from tictacflow.arena.bots import Bot, Student
from tictacflow.arena.contestants import BotError, Contestant
from tictacflow.core import Cell, Labels
from tictacflow.grading.exam import Exam, Question, cs50_questions
from tictacflow.support.text import counted

MARK_COLUMNS = ("bot", "positions", "right", "percent", "result", "problem")
_STUDENT_COLUMNS = ("name", "id", "late", *(f"{name}_function" for name in cs50.FUNCTIONS))
FORMER_COLUMNS = MARK_COLUMNS, (*MARK_COLUMNS, *_STUDENT_COLUMNS)
COLUMNS = (*FORMER_COLUMNS[-1], "score", "flags")

SECONDS = 30  # For a move, which is ample for a plain minimax.

_MAX_EXAMPLES = 3
_SEED = 1


@dataclass(frozen=True, slots=True)
class Failure:
    """A wrong `move`, or none. There is no `question` if the bot didn't even load."""

    question: Question | None
    move: Cell | None
    reason: str
    place: str = ""
    traceback: str = ""

    @classmethod
    def of(cls, error: BotError, question: Question | None) -> "Failure":
        """Return the failure of a bot that gave no usable answer."""
        return cls(question, None, error.reason, error.place, error.traceback)

    def __str__(self) -> str:
        text = f"{self.reason} ({self.place})" if self.place else self.reason
        if self.question is None:
            return text
        moves = self.question.labels.names(self.question.moves)
        return f"after {moves}, {text}" if moves else f"at the start, {text}"


@dataclass(slots=True)
class Grade:
    """How a bot did. `failures` holds the shortest few, and last any that `stopped` it.

    A CS50 file also has `functions`: each other one that it defines, with its first failure.
    """

    bot: str
    student: Student
    is_cs50: bool = False
    positions: int = 0
    right: int = 0
    by_chance: float = 0  # How many of them a random bot would get right.
    stopped: bool = False
    flags: list[str] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    functions: dict[str, Failure | None] = field(default_factory=dict)

    @property
    def verdict(self) -> str:
        """The result in words that follow the bot's name."""
        right = f"{self.right:,} of {counted(self.positions, 'move')} right"
        if not self.positions:
            return "fails: it could not be loaded"
        if self.stopped:
            return f"fails: grading stopped with {right}"
        result = "fails" if self.failures else "passes"
        return f"{result}: {right} ({self.percent:g}%), a score of {self.score:g}"

    @property
    def result(self) -> str:
        """`pass`, `fail`, or `stopped` where the bot couldn't be asked every question."""
        if self.stopped:
            return "stopped"
        return "fail" if self.failures else "pass"

    @property
    def percent(self) -> float | None:
        """The share of right moves, rounded down so that only a pass reads 100."""
        return None if self.stopped else 1000 * self.right // self.positions / 10

    @property
    def score(self) -> float | None:
        """0 for as many right moves as chance would get, and 100 for all. It is rounded down."""
        if self.stopped or self.right == self.positions:
            return None if self.stopped else 100.0
        gained, possible = self.right - self.by_chance, self.positions - self.by_chance
        return math.floor(1000 * gained / possible) / 10 if gained > 0 else 0.0

    @property
    def faulty_functions(self) -> dict[str, Failure]:
        """The functions that failed, in the exercise's order, in which later ones use earlier."""
        return {name: failure for name, failure in self.functions.items() if failure}

    @property
    def first_to_fix(self) -> tuple[str, Failure | None]:
        """What stopped it; else a faulty function, by name, as others use it; else a move."""
        if self.faulty_functions and not self.stopped:
            return next(iter(self.faulty_functions.items()))
        return "", self.failures[-1 if self.stopped else 0] if self.failures else None

    @property
    def problem(self) -> str:
        """What stopped the bot, or else its first failure; and its first faulty function."""
        problems = [str(self.failures[-1 if self.stopped else 0])] if self.failures else []
        faults = (f"{name} is faulty: {it}" for name, it in self.faulty_functions.items())
        return ". Also, ".join([*problems, *list(faults)[:1]])

    @property
    def row(self) -> list[object]:
        """Its values for `COLUMNS`."""
        late = {True: "yes", False: "no", None: ""}[self.student.late]
        verdicts = {name: "fail" if it else "pass" for name, it in self.functions.items()}
        return [
            *(getattr(self, column) for column in MARK_COLUMNS),
            *(self.student.name, self.student.id, late),
            *(verdicts.get(name, "") for name in cs50.FUNCTIONS),
            *(self.score, ";".join(self.flags)),
        ]


def examine(
    exam: Exam,
    bot: Bot,
    lend: Callable[[int | None], AbstractContextManager[Contestant]],
    on_answer: Callable[[Grade], None] = lambda grade: None,
) -> Grade:
    """Grade a bot. `lend` is given the seed for a new game, if any, as `Pool.lend` is."""
    grade = Grade(bot.name, bot.student or Student(bot.name))
    try:
        with lend(None) as contestant:
            functions = contestant.cs50_functions()
        grade.is_cs50 = "minimax" in functions
        for name in filter(functions.__contains__, cs50.FUNCTIONS):
            # Each has a loan of its own, so that one which hangs doesn't stop the others.
            with lend(None) as contestant:
                grade.functions[name] = _check_function(contestant, name, exam.labels)
        with lend(_SEED) as contestant:
            questions = cs50_questions(exam.labels) if grade.is_cs50 else exam.questions()
            _ask_all(questions, contestant, grade, on_answer)
    except BotError as error:
        grade.stopped = True
        grade.failures.append(Failure.of(error, None))
    return grade


def _check_function(contestant: Contestant, name: str, labels: Labels) -> Failure | None:
    try:
        contestant.check_function(name)
    except BotError as error:
        boards = cs50.every_board().items()
        asked = (Question(moves, board, labels) for board, moves in boards if moves == error.moves)
        return Failure.of(error, next(asked, None))
    return None


def _ask_all(
    questions: Generator[Question, Cell | None, None],
    contestant: Contestant,
    grade: Grade,
    on_answer: Callable[[Grade], None],
) -> None:
    question = next(questions)
    with suppress(StopIteration):
        while not grade.stopped:
            move, failure = _ask(contestant, question)
            grade.positions += 1
            grade.right += failure is None
            legal = question.position.legal_moves
            grade.by_chance += len(question.right) / len(legal) if legal else 1
            if failure:
                is_disk_full = f"[Errno {errno.ENOSPC}]" in failure.reason  # That earns no mark.
                grade.stopped = is_disk_full or not (failure.move or contestant.child.alive)
                failures = [*grade.failures, failure]
                grade.failures = failures if grade.stopped else _most_instructive(failures)
            on_answer(grade)
            question = questions.send(move)


def _ask(contestant: Contestant, question: Question) -> tuple[Cell | None, Failure | None]:
    """Return the move that the game goes on with, and what was wrong with the bot's answer."""
    right = question.right
    try:
        if not right:
            contestant.check_finished(question.moves)
            return None, None
        move = contestant.choose(question.moves, question.position)
    except BotError as error:
        return next(iter(right), None), Failure.of(error, question)
    if move in right:
        return move, None
    values = question.values
    played = question.labels.name(move)
    reason = f"it played {played}, which turns a {values[right[0]]} into a {values[move]}"
    return move, Failure(question, move, reason)


def _most_instructive(failures: list[Failure]) -> list[Failure]:
    """Return the few of the shortest games. Once is enough for a line that raises."""
    kept: dict[object, Failure] = {}
    for failure in sorted(failures, key=lambda it: len(it.question.moves) if it.question else 0):
        kept.setdefault(failure.place or failure, failure)
    return list(kept.values())[:_MAX_EXAMPLES]
