"""Hints, values and reviews, with their sentences. Each function here is the work of a `Job`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tictacflow._text import counted
from tictacflow.game import Game
from tictacflow.rules import Mark
from tictacflow.service import words
from tictacflow.service.boards import Json
from tictacflow.service.jobs import Stop
from tictacflow.service.labels import Labels

if TYPE_CHECKING:
    from tictacflow.computer import Analysis
    from tictacflow.review import Verdict

_REVIEW_SECONDS_PER_MOVE = 0.25
_CLOSE_TO_BEST = 0.02  # Estimates within this of the highest stand out with it.


def hint(game: Game, labels: Labels, seconds: float, stop: Stop | None) -> Json:
    """Return a good move, and why."""
    from tictacflow import computer

    found = computer.hint(game.position, seconds)
    cell, reason = found.analysis.move, found.reason
    return {"cell": cell, "reason": reason, "sentence": f"{labels.name(cell)} {reason}."}


def values(game: Game, explain: bool, seconds: float, stop: Stop | None) -> Json:
    """Return each move's value for the player to move and, to `explain` them, their labels."""
    from tictacflow import computer

    found = computer.analyse_moves(game.position, seconds)
    if not explain:
        return {cell: _value(analysis) for cell, analysis in found.items()}
    top = max(map(_merit, found.values()), default=0)
    legend = f"What each move leads to for {game.position.turn}, with best play."
    if any(analysis.value == "unknown" for analysis in found.values()):
        legend += " W wins and L loses; italics are estimates, from \N{MINUS SIGN}100 to +100."
    cells = {
        cell: _value(it) | value_labels(it) | {"best": _merit(it) >= top - _tolerance(it)}
        for cell, it in found.items()
    }
    return {"legend": legend, "cells": cells}


def value_labels(analysis: Analysis) -> Json:
    """Return a value in full, in short for a small cell, and as it is spoken."""
    if analysis.value == "unknown":
        signed = f"{round(analysis.score * 100):+}".replace("+0", "0")
        signed = signed.replace("-", "\N{MINUS SIGN}")
        return {"long": f"≈ {signed}", "short": signed, "spoken": f"estimate {signed}"}
    moves = _moves(analysis)
    spoken = f"{analysis.value} in {moves}" if moves else analysis.value
    return {
        "long": spoken.capitalize(),
        "short": f"{spoken[0].upper()}{moves or ''}",
        "spoken": spoken,
    }


def review(
    game: Game, labels: Labels, explain: bool, seconds: float, stop: Stop | None
) -> Json | list[Json]:
    """Return the moves that changed a game's result and, to `explain` them, how it went."""
    from tictacflow.review import review_game

    each = min(_REVIEW_SECONDS_PER_MOVE, seconds / max(len(game.moves), 1))
    verdicts = review_game(game, each)
    errors = [(ply, it) for ply, it in enumerate(verdicts, start=1) if it.verdict == "mistake"]
    if not explain:
        return [{"ply": ply, "proven": it.proven, "better": it.better} for ply, it in errors]
    signs = {Mark.X: 1, Mark.O: -1}
    scores = [signs[game.first] * verdicts[0].before.score if verdicts else 0]
    scores += [
        signs[words.mark_of(game, ply)] * it.after.score for ply, it in enumerate(verdicts, 1)
    ]
    return {
        "summary": _summary(game, verdicts),
        "scores": [round(score, 2) for score in scores],
        "mistakes": [_mistake(ply, verdict, labels) for ply, verdict in errors],
    }


def _value(analysis: Analysis) -> Json:
    score = round(float(analysis.score), 2)
    return {"value": str(analysis.value), "moves": _moves(analysis), "score": score}


def _moves(analysis: Analysis) -> int | None:
    """Return the length of a win or a loss, counting the winner's moves."""
    return None if analysis.plies is None else (analysis.plies + 1) // 2


def _merit(analysis: Analysis) -> float:
    """Rank moves by their score, a quicker win and a slower loss first."""
    return analysis.score * (1 + 1 / analysis.plies if analysis.plies else 1)


def _tolerance(analysis: Analysis) -> float:
    return _CLOSE_TO_BEST if analysis.value == "unknown" else 0


def _mistake(ply: int, verdict: Verdict, labels: Labels) -> Json:
    judged = "was a mistake" if verdict.proven else "looks like a mistake (an estimate)"
    better = f": {labels.name(verdict.better)} was better" if verdict.better else ""
    return {
        "ply": ply,
        "cell": verdict.move,
        "proven": verdict.proven,
        "better": verdict.better,
        "sign": "?" if verdict.proven else "?!",
        "sentence": f"{labels.name(verdict.move)} {judged}{better}.",
    }


def _summary(game: Game, verdicts: list[Verdict]) -> str:
    mistakes = [verdict for verdict in verdicts if verdict.verdict == "mistake"]
    if not mistakes:
        return "No mistakes were found in this game."
    doubt = "" if all(verdict.proven for verdict in mistakes) else " (?! is an estimate)"
    return f"{counted(len(mistakes), 'move')} changed the result, marked ?{doubt}."
