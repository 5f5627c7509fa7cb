"""Pairs of games between two versions of the engine."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from openings import level_opening
from other_checkout import OtherCheckout

from tictacflow import Game, Mark, Rules
from tictacflow.core.game import game_after
from tictacflow.engine import Limits, Line, Request, Searcher, think
from tictacflow.engine.constants import Constants
from tictacflow.engine.setup import set_constants
from tictacflow.solver.history import History
from tictacflow.support.deadline import Deadline

LONGEST = 150  # A game is then called a draw.


@dataclass(frozen=True)
class Version:
    """By default, the engine as it is shipped."""

    weights: Path | None = None
    constants: Constants = field(default_factory=Constants)
    threads: int = 1
    checkout: Path | None = None  # With its own constants, and one thread.


@dataclass(frozen=True)
class Terms:
    """The game, and the limit for each move: `seconds` if given, or else `nodes`."""

    rules: Rules
    nodes: int
    seconds: float | None = None


def play_pair(new: Version, old: Version, terms: Terms, seed: int) -> float:
    """Play one level opening from both sides, and return `new`'s mean score, from 0 to 1."""
    opening = level_opening(terms.rules, _searcher(None, None), random.Random(seed), 20_000, 150)
    winners = {
        mark: _winner(game_after(opening, len(opening.moves)), {mark: new, mark.other: old}, terms)
        for mark in Mark
    }
    return sum({mark: 1, None: 0.5}.get(winner, 0) for mark, winner in winners.items()) / 2


def _winner(game: Game, versions: dict[Mark, Version], terms: Terms) -> Mark | None:
    seeds = {mark: random.getrandbits(32) for mark in Mark}  # So no table holds another's work.
    limits = Limits() if terms.seconds else Limits(nodes=terms.nodes)
    while not game.outcome and len(game.moves) < LONGEST:
        mark, drawn = game.position.turn, History.of(game).drawn
        search = _search_of(versions[mark], mark)
        deadline = Deadline.after(terms.seconds)
        line = search(
            Request(game.position, limits, deadline, seeds[mark], hurry=True, drawn=drawn)
        )
        if line.plies and line.score > 0 and not drawn:
            return mark
        game.play(line.moves[0])
    return game.outcome.winner if game.outcome else None


def _search_of(version: Version, mark: Mark) -> Callable[[Request], Line]:
    if version.checkout:
        return _other_checkout(version.checkout, version.weights).search
    if version.threads > 1:
        return lambda request: think(request, version.threads)[0]
    searcher = _searcher(version.weights, mark)
    set_constants(searcher.state, version.constants)
    return searcher.search


_other_checkout = cache(OtherCheckout)


@cache
def _searcher(weights: Path | None, _mark: Mark | None) -> Searcher:
    return Searcher(weights)
