"""Hints, values and best lines, with their sentences. Those given a `stop` are a `Job`'s work."""

from tictacflow import coach
from tictacflow.coach import Analysis
from tictacflow.coach.analysis import merit, moves_to_end
from tictacflow.core import Cell, Game, Labels
from tictacflow.service.jobs import lane_for
from tictacflow.service.messages import Json
from tictacflow.service.wording import verdicts
from tictacflow.support.deadline import Stop

_LINES = 3
_CLOSE_TO_BEST = 0.02  # Estimates within this of the highest stand out with it.
_ESTIMATES = " W is a win and L a loss; italics are estimates, from \N{MINUS SIGN}100 to +100."


def hint(game: Game, labels: Labels, seconds: float, stop: Stop | None) -> Json:
    """Return a good move, and why."""
    found = coach.hint(game, seconds, stop)
    cell, reason = found.analysis.move, found.reason
    return {"cell": cell, "reason": reason, "sentence": f"{labels.name(cell)} {reason}."}


def values(game: Game, labels: Labels, explain: bool, seconds: float, stop: Stop | None) -> Json:
    """Return each move's value for the player to move and, to `explain` them, their labels."""
    found = coach.analyse_moves(game, seconds, stop)
    return (
        _explained(found, game, labels) if explain else {at: _value(it) for at, it in found.items()}
    )


def lines(game: Game, labels: Labels, seconds: float, stop: Stop | None) -> Json:
    """Return the best lines and their cells' values: on a small board, every cell's."""
    analysis = coach.analyse(game, seconds, lines=_LINES, stop=stop)
    best = sorted(analysis.lines, key=merit, reverse=True)
    found = {line.move: line for line in best}
    if lane_for(game.rules) == "quick":
        found = coach.analyse_moves(game, seconds, stop)
    return {
        **_explained(found, game, labels),
        "lines": [
            {
                "variation": it.variation,
                "text": verdicts.line_of_play(it.variation, labels),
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


def _explained(found: dict[Cell, Analysis], game: Game, labels: Labels) -> Json:
    top = max(map(merit, found.values()), default=0)
    legend = f"What each move leads to for {labels.side(game.position.turn)}, with best play."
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
