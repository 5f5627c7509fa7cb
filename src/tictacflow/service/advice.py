"""Hints, values and reviews, with their sentences. Those given a `stop` are a `Job`'s work."""

from functools import partial

from tictacflow import coach
from tictacflow.coach import Analysis
from tictacflow.coach.analysis import merit, moves_to_end
from tictacflow.coach.review import Verdict, review_game
from tictacflow.core import Cell, Game, Labels, Mark
from tictacflow.core.game import game_after
from tictacflow.service import limits
from tictacflow.service.jobs import Job, lane_for
from tictacflow.service.messages import Json
from tictacflow.service.wording import verdicts
from tictacflow.support.deadline import Stop

_LINES = 3
_REVIEW_SECONDS_PER_MOVE = 0.25
_CLOSE_TO_BEST = 0.02  # Estimates within this of the highest stand out with it.
_ESTIMATES = " W is a win and L a loss; italics are estimates, from \N{MINUS SIGN}100 to +100."
_SIGNS = {Mark.X: 1, Mark.O: -1}


def hint(game: Game, labels: Labels, seconds: float, stop: Stop | None) -> Json:
    """Return a good move, and why."""
    found = coach.hint(game, seconds, stop)
    cell, reason = found.analysis.move, found.reason
    return {"cell": cell, "reason": reason, "sentence": f"{labels.name(cell)} {reason}."}


def values(game: Game, explain: bool, seconds: float, stop: Stop | None) -> Json:
    """Return each move's value for the player to move and, to `explain` them, their labels."""
    found = coach.analyse_moves(game, seconds, stop)
    return _explained(found, game) if explain else {at: _value(it) for at, it in found.items()}


def lines(game: Game, labels: Labels, seconds: float, stop: Stop | None) -> Json:
    """Return the best lines and their cells' values: on a small board, every cell's."""
    analysis = coach.analyse(game, seconds, lines=_LINES, stop=stop)
    best = sorted(analysis.lines, key=merit, reverse=True)
    found = {line.move: line for line in best}
    if lane_for(game.rules) == "quick":
        found = coach.analyse_moves(game, seconds, stop)
    return {
        **_explained(found, game),
        "lines": [
            {
                "variation": it.variation,
                "text": labels.names(it.variation),
                **_value(it),
                **value_labels(it),
            }
            for it in best
        ],
        "settled": all(line.value != "unknown" for line in best),
    }


def value_labels(analysis: Analysis) -> Json:
    """Return a value in full, in short for a small cell, and as it is spoken."""
    if analysis.value == "unknown":
        signed = f"{round(analysis.score * 100):+}".replace("+0", "0")
        signed = signed.replace("-", "\N{MINUS SIGN}")
        return {"long": f"≈ {signed}", "short": signed, "spoken": f"estimate {signed}"}
    moves = moves_to_end(analysis)
    spoken = f"{analysis.value} in {moves}" if moves else analysis.value
    return {
        "long": spoken.capitalize(),
        "short": f"{spoken[0].upper()}{moves or ''}",
        "spoken": spoken,
    }


def review_job(game: Game, labels: Labels, explain: bool) -> Job:
    """Return the job that reviews a game as it stands now."""
    work = partial(_review, game_after(game, len(game.moves)), labels, explain)
    # A small game's review is brief, so it needn't queue behind those of big ones.
    return Job(work, "search" if lane_for(game.rules) == "quick" else "long", limits.REVIEW_SECONDS)


def _review(
    game: Game, labels: Labels, explain: bool, seconds: float, stop: Stop | None
) -> Json | list[Json]:
    """Return the moves that changed a game's result and, to `explain` them, how it went."""
    if lane_for(game.rules) == "quick":  # Exact in a moment, so no crowd should cut it short.
        seconds, stop = limits.REVIEW_SECONDS, None
    each = min(_REVIEW_SECONDS_PER_MOVE, seconds / max(len(game.moves), 1))
    judged = review_game(game, each, stop=stop)
    mistakes = [(ply, it) for ply, it in enumerate(judged, start=1) if it.better]
    if not explain:
        return [{"ply": ply, "proven": it.proven, "better": it.better} for ply, it in mistakes]
    scores = [_SIGNS[game.first] * judged[0].before.score if judged else 0]
    scores += [_SIGNS[verdict.mark] * verdict.score for verdict in judged]
    return {
        "summary": verdicts.summary(judged, labels),
        "scores": [round(score, 2) for score in scores],
        "mistakes": [_mistake(ply, verdict, labels) for ply, verdict in mistakes],
    }


def _explained(found: dict[Cell, Analysis], game: Game) -> Json:
    top = max(map(merit, found.values()), default=0)
    legend = f"What each move leads to for {game.position.turn}, with best play."
    if any(analysis.value == "unknown" for analysis in found.values()):
        legend += _ESTIMATES
    cells = {
        cell: _value(it) | value_labels(it) | {"best": merit(it) >= top - _tolerance(it)}
        for cell, it in found.items()
    }
    return {"legend": legend, "cells": cells}


def _value(analysis: Analysis) -> Json:
    score = round(float(analysis.score), 2)
    return {"value": str(analysis.value), "moves": moves_to_end(analysis), "score": score}


def _tolerance(analysis: Analysis) -> float:
    return _CLOSE_TO_BEST if analysis.value == "unknown" else 0


def _mistake(ply: int, verdict: Verdict, labels: Labels) -> Json:
    return {
        "ply": ply,
        "cell": verdict.move,
        "proven": verdict.proven,
        "better": verdict.better,
        "kind": verdict.kind,
        "punishment": verdict.punishment,
        "sign": verdicts.sign(verdict),
        "sentence": verdicts.comment(verdict, labels),
    }
