"""A review as a learner meets it: what to say first, what to show, and trying a move again."""

from dataclasses import dataclass

from tictacflow.coach.account import Account, account_of
from tictacflow.coach.analysis import merit
from tictacflow.coach.reasons import reason_for
from tictacflow.coach.review import Review, judge_try
from tictacflow.coach.verdict import Verdict
from tictacflow.core import Cell, Game, Labels, Position
from tictacflow.core.game import game_after
from tictacflow.service.wording import verdicts
from tictacflow.service.wording.verdicts import Voice
from tictacflow.support.deadline import Stop

_PLAYED_OUT, _PLAYED_OUT_IF_PROVEN = 3, 15


@dataclass(frozen=True, slots=True)
class Lesson:
    """One thing to see. Show the game after `ply` moves with `cells` marked, and say `sentence`.

    Then play `playout` from there. `before` is the game up to move `number`, which is judged.
    """

    sentence: str
    ply: int
    cells: tuple[Cell, ...]
    playout: tuple[Cell, ...]
    number: int
    verdict: Verdict
    before: Game


@dataclass(frozen=True, slots=True)
class Teaching:
    """`lessons` begin with the move that matters most, and then the loser's other mistakes."""

    account: Account
    summary: str
    lessons: list[Lesson]

    @property
    def first(self) -> Lesson | None:
        """The lesson to open with. Without one, the summary comes first."""
        opens = self.account.kind in ("one move", "swung") and self.lessons
        return self.lessons[0] if opens else None


def teach(review: Review, voice: Voice) -> Teaching:
    """Put a review into the order and the words in which it is taught."""
    account = account_of(review)
    named = account.moves[-1:] if account.kind != "unclear" else ()
    numbers = [
        n for n, it in enumerate(review.verdicts, start=1) if it.better or (it.grade and n in named)
    ]
    positions = list(review.game.positions())
    oversights = [
        n
        for n, it in enumerate(review.verdicts, start=1)
        if it.mark is account.mark and _hastens_loss(positions[n - 1], it)
    ]
    numbers += oversights[-1:]
    numbers.sort(key=lambda n: (n not in named, review.verdicts[n - 1].mark is not account.mark))
    lessons = [
        _lesson(game_after(review.game, n - 1), review.verdicts[n - 1], voice) for n in numbers
    ]
    return Teaching(account, verdicts.summary(review, account, voice), lessons)


def goal(before: Game, labels: Labels) -> str:
    """Set the task of Try again."""
    return f"Try again: find a better move for {labels.side(before.position.turn)}."


def try_again(
    before: Game, move: str, labels: Labels, seconds: float = 1, stop: Stop | None = None
) -> tuple[str, Lesson | None]:
    """Answer a move tried in a lesson's position. A wrong one has a lesson of its own."""
    verdict = judge_try(before, move, seconds, stop)
    if verdict.grade or _hastens_loss(before.position, verdict):
        lesson = _lesson(before, verdict, Voice(labels, you=verdict.mark))
        return f"Not that one. {lesson.sentence}", lesson
    name = labels.name(verdict.move)
    outlook = {"win": "wins", "draw": "holds the draw", "loss": "makes the best of it"}
    if verdict.kind == "unclear":
        return f"The computer can't tell whether {name} is good enough.", None
    return f"Yes! {name} {outlook.get(verdict.after.value, 'looks good')}.", None


def _hastens_loss(position: Position, verdict: Verdict) -> bool:
    """Tell whether a move overlooked a threat in a game that was all but lost. That teaches too."""
    is_sooner = verdict.after.value == "loss" and merit(verdict.after) < merit(verdict.before)
    return is_sooner and not verdict.better and reason_for(position, verdict).is_oversight


def _lesson(before: Game, verdict: Verdict, voice: Voice) -> Lesson:
    position, ply = before.position, len(before.moves)
    reason = reason_for(position, verdict)
    said = verdicts.why(position, verdict, reason, voice)
    if reason.is_missed_chance or (
        verdict.kind == "missed win" and reason.kind == "changed the result"
    ):
        shown, line, value = ply, verdict.before.variation, verdict.before.value
    else:
        shown, line, value = ply + 1, verdict.after.variation[1:], verdict.after.value
    playout = line[: _PLAYED_OUT_IF_PROVEN if value in ("win", "loss") else _PLAYED_OUT]
    return Lesson(said, shown, reason.cells, playout, ply + 1, verdict, before)
