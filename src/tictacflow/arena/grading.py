"""Marks bots against perfect play."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from tictacflow._grid import Cell
from tictacflow.arena.bots import Bot
from tictacflow.arena.contestants import BotError, Contestant
from tictacflow.arena.exam import Exam, Question
from tictacflow.arena.pool import Pool, default_jobs

COLUMNS = ("bot", "positions", "right", "percent", "result", "problem")

_MAX_EXAMPLES = 3
_SEED = 1


@dataclass(frozen=True, slots=True)
class Failure:
    """A wrong `move`, or none. There is no `question` if the bot didn't even load."""

    question: Question | None
    move: Cell | None
    reason: str
    place: str = ""


@dataclass(slots=True)
class Grade:
    """How a bot did. `failures` holds the shortest few, and last any that `stopped` it."""

    bot: str
    positions: int = 0
    right: int = 0
    stopped: bool = False
    failures: list[Failure] = field(default_factory=list)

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
    def problem(self) -> str:
        """What stopped the bot, or else its first failure, on one line."""
        if not self.failures:
            return ""
        failure = self.failures[-1 if self.stopped else 0]
        text = f"{failure.reason} ({failure.place})" if failure.place else failure.reason
        if failure.question is None:
            return text
        moves = " ".join(failure.question.moves)
        return f"after {moves}, {text}" if moves else f"at the start, {text}"

    @property
    def row(self) -> list[object]:
        """Its values for `COLUMNS`."""
        return [getattr(self, column) for column in COLUMNS]


def grade_all(
    exam: Exam,
    bots: Sequence[Bot],
    seconds: float,
    report: Callable[[Grade], None],
    tick: Callable[[], None],
) -> None:
    """Grade several bots at a time, and report them in order. `tick` follows each position."""
    pool = Pool(exam.rules.start(), seconds, min(default_jobs(), len(bots)))

    def grade_one(bot: Bot) -> Grade:
        grade = Grade(bot.name)
        try:
            with pool.lend(bot, _SEED) as contestant:
                _examine(exam, contestant, grade, tick)
        except BotError as error:
            grade.stopped = True
            grade.failures.append(Failure(None, None, error.reason, error.place))
        return grade

    pool.run(grade_one, bots, report)


def _examine(exam: Exam, contestant: Contestant, grade: Grade, tick: Callable[[], None]) -> None:
    questions = exam.questions()
    question = next(questions)
    with suppress(StopIteration):
        while not grade.stopped:
            move, failure = _ask(contestant, question)
            grade.positions += 1
            grade.right += failure is None
            if failure:
                grade.stopped = failure.move is None and not contestant.child.alive
                if grade.stopped or _is_instructive(failure, grade.failures):
                    grade.failures.append(failure)
            tick()
            question = questions.send(move)


def _ask(contestant: Contestant, question: Question) -> tuple[Cell, Failure | None]:
    """Return the move that the game goes on with, and what was wrong with the bot's answer."""
    right = question.right
    try:
        move = contestant.choose(question.moves, question.position)
    except BotError as error:
        return right[0], Failure(question, None, error.reason, error.place)
    if move in right:
        return move, None
    values = question.values
    reason = f"it played {move}, which turns a {values[right[0]]} into a {values[move]}"
    return move, Failure(question, move, reason)


def _is_instructive(failure: Failure, shown: Sequence[Failure]) -> bool:
    """Tell whether to show a failure too. Once is enough for a line that raises."""
    repeated = failure.place and any(failure.place == other.place for other in shown)
    return len(shown) < _MAX_EXAMPLES and not repeated
