"""A review as a page is told of it."""

from copy import deepcopy
from functools import partial, reduce
from itertools import accumulate

from tictacflow.coach.account import chances
from tictacflow.coach.review import review
from tictacflow.coach.verdict import Verdict
from tictacflow.core import Game, Labels, Mark, Swap2
from tictacflow.core.game import after_move
from tictacflow.service import boards, lessons, limits
from tictacflow.service.jobs import Job, Lane, lane_for
from tictacflow.service.lessons import Lesson
from tictacflow.service.messages import Json
from tictacflow.service.wording import verdicts
from tictacflow.service.wording.verdicts import Voice
from tictacflow.support.deadline import Stop

_SECONDS_PER_MOVE = 0.25


def review_job(game: Game, voice: Voice, explain: bool, opening: Swap2 | None = None) -> Job:
    """Return the job that reviews a game as it stands now."""
    # A small game's review is brief, so it needn't queue behind those of big ones.
    lane: Lane = "search" if lane_for(game.rules) == "quick" else "long"
    return Job(
        partial(_review, deepcopy(game), voice, explain, opening), lane, limits.REVIEW_SECONDS
    )


def try_job(before: Game, cell: str, labels: Labels) -> Job:
    """Return the job that answers a move in Try again."""
    return Job(partial(_try, before, cell, labels), lane_for(before.rules))


def _review(
    game: Game,
    voice: Voice,
    explain: bool,
    opening: Swap2 | None,
    seconds: float,
    stop: Stop | None,
) -> Json | list[Json]:
    """Return a game's mistakes and, to `explain` them, how it went."""
    if lane_for(game.rules) == "quick":  # Exact in a moment, so no crowd should cut it short.
        seconds, stop = limits.REVIEW_SECONDS, None
    found = review(
        game, min(_SECONDS_PER_MOVE, seconds / max(len(game.moves), 1)), opening, stop=stop
    )
    graded = [(ply, it) for ply, it in enumerate(found.verdicts, start=1) if it.grade]
    if not explain:
        return [
            {"ply": ply, "proven": it.proven, "better": it.better}
            for ply, it in graded
            if it.better
        ]
    teaching, labels = lessons.teach(found, voice), voice.labels
    return {
        "summary": teaching.summary,
        "decided": teaching.account.decided,
        "opens_with_lesson": teaching.first is not None,
        "lessons": [_lesson(lesson, labels) for lesson in teaching.lessons],
        "scores": [round(2 * chance - 1, 2) for chance in chances(found, Mark.X)],
        "mistakes": [_graded(ply, it, labels) for ply, it in graded if it.better],
        "inaccuracies": [_graded(ply, it, labels) for ply, it in graded if not it.better],
    }


def _try(before: Game, cell: str, labels: Labels, seconds: float, stop: Stop | None) -> Json:
    said, lesson = lessons.try_again(before, cell, labels, seconds, stop)
    after = after_move(before.position, lesson.verdict.move if lesson else cell.strip().lower())
    return {
        "right": lesson is None,
        "sentence": said,
        "position": boards.of_position(after, after.outcome),
        "lesson": lesson and _lesson(lesson, labels),
    }


def _graded(ply: int, verdict: Verdict, labels: Labels) -> Json:
    return {
        "ply": ply,
        "cell": verdict.move,
        "grade": verdict.grade,
        "proven": verdict.proven,
        "better": verdict.before.move,
        "kind": verdict.kind,
        "punishment": verdict.punishment,
        "sign": verdicts.sign(verdict),
        "sentence": verdicts.comment(verdict, labels),
    }


def _lesson(lesson: Lesson, labels: Labels) -> Json:
    """`frames` are the board to show, and then the board after each move that is played out."""
    before = lesson.before
    moves = (*before.moves, lesson.verdict.move)[: lesson.ply]
    shown = reduce(after_move, moves[len(before.moves) :], before.position)
    positions = accumulate(lesson.playout, after_move, initial=shown)
    lasts = (moves[-1] if moves else None, *lesson.playout)
    return {
        "number": lesson.number,
        "ply": lesson.ply,
        "sentence": lesson.sentence,
        "detail": verdicts.comment(lesson.verdict, labels),
        "cells": lesson.cells,
        "frames": [
            boards.of_position(position, position.outcome) | {"legal": (), "last": last}
            for position, last in zip(positions, lasts, strict=True)
        ],
        "retry": {
            "goal": lessons.goal(before, labels),
            "position": boards.of_position(before.position, None),
            "better": lesson.verdict.before.move,
            "game": {
                "start": before.start.notation,
                "moves": before.moves,
                "max_moves": before.max_moves,
            },
        },
    }
