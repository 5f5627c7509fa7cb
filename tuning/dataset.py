"""Turns self-play games into examples: what the engine saw, and what a search then found."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy import special

from tictacflow import Rules
from tictacflow.engine import patterns
from tictacflow.engine.evaluation import QUIET, tension_of
from tictacflow.engine.priority import situation_of
from tictacflow.engine.search import begin, search_fours
from tictacflow.engine.setup import INDEX_OF, new_state, set_position
from tictacflow.engine.state import (
    CELL_BITS,
    CELL_MASK,
    NO_CELL,
    PROVEN,
    SCORE_PER_LOGIT,
    State,
)
from tictacflow.engine.weights import load_weights, weights_for
from tictacflow.kernels import Array, Question

# A cell of an example is one word: from the low bits up, its number, each side's combination, and
# both sides' shapes.
COMBINATION_BITS = 11
SHAPES_AT = CELL_BITS + 2 * COMBINATION_BITS

LATER_SHARE = 0.85  # Of a position's chance, which comes from the next position's.
MOST_MOVES = 48

_NEVER_STOP = Question(lambda: False)
_PATTERNS = np.arange(patterns.SHAPES)[:, None] >> patterns.PATTERN_BITS * np.arange(4)
_IS_QUIET = (_PATTERNS & patterns.PATTERN_MASK).max(axis=1) <= QUIET


class Examples:
    """The positions of some files of games. Those of each file are cached beside it."""

    def __init__(self, paths: list[Path]) -> None:
        files = [np.load(_cached(path)) for path in paths]
        data = {name: np.concatenate([file[name] for file in files]) for name in files[0]}
        self.cells = data["cells"]  # Example n's are from starts[n] to starts[n + 1].
        self.starts = np.concatenate([[0], np.cumsum(data["sizes"])])
        self.tensions = data["tensions"]
        self.chances = data["chances"]
        self.longest_side = int(data["sides"].max())
        # The cells that could have been played, the best first, and padded with 0.
        self.rivals = data["rivals"]
        self.settings = data["settings"]  # The situation, and each side's last move.


def _cached(path: Path) -> Path:
    cache = path.with_suffix(".npz")
    if not cache.exists() or cache.stat().st_mtime < path.stat().st_mtime:
        s = new_state()
        s.must_stop = _NEVER_STOP.address
        games = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
        load_weights(s, weights_for(Rules.parse(games[0]["game"])))
        # One mark at a time, as a change of mark costs time in renju.
        of_x, of_o = ([list(_examples(s, game, mark)) for game in games] for mark in (0, 1))
        parts = [part for x, o in zip(of_x, of_o, strict=True) for part in x + o]
        np.savez(cache, **{name: np.concatenate([it[name] for it in parts]) for name in parts[0]})
    return cache


def _examples(s: State, game: dict, mark: int) -> Iterator[dict[str, Array]]:
    """Yield the examples of a game in which X (0) or O (1) is to move, if there are any."""
    rules, moves = Rules.parse(game["game"]), [INDEX_OF[move] for move in game["moves"]]
    set_position(s, rules.start("XO"[mark]))
    searches = [search for search in game["searches"] if search[0] % 2 == mark]
    rows = [row for search in searches if (row := _look(s, moves, *search))]
    if not rows:
        return
    plies, shapes, tensions, scores, kinds, recent, listed = map(np.array, zip(*rows, strict=True))
    parts = shapes.view(np.uint16).reshape(len(rows), -1, 4).transpose(2, 0, 1)
    is_seen = ~_IS_QUIET[parts[:2]].all(axis=0)
    has_choice = (scores > -PROVEN) & (listed[:, 1] != NO_CELL)
    rivals = _words(listed, np.take_along_axis(shapes, listed, 1))
    yield {
        "cells": _words(np.nonzero(is_seen)[1], shapes[is_seen]),
        "sizes": is_seen.sum(axis=1),
        "tensions": tensions.astype(np.int8),
        "chances": _chances(game)[plies],
        "sides": np.array([max(rules.width, rules.height)]),
        "rivals": rivals * (listed != NO_CELL) * has_choice[:, np.newaxis],
        "settings": np.column_stack([kinds, recent]).astype(np.int16),
    }


def _words(cells: Array, shapes: Array) -> Array:
    ours, theirs = (shapes >> half * patterns.SHAPE_BITS & patterns.SHAPE_MASK for half in (2, 3))
    return cells | (ours | theirs << COMBINATION_BITS) << CELL_BITS | shapes << SHAPES_AT


def _chances(game: dict) -> Array:
    """Return the mover's chance at each ply. Later searches saw further, so they count too."""
    chances = np.zeros(len(game["moves"]) + 1, np.float32)
    last = game["searches"][-1][0]
    for ply, score, best in reversed(game["searches"]):
        chances[ply] = special.expit(score / SCORE_PER_LOGIT)
        if ply < last and abs(score) < PROVEN and game["moves"][ply] == best:
            chances[ply] += LATER_SHARE * (1 - chances[ply + 1] - chances[ply])
    return chances


def _look(s: State, moves: list[int], ply: int, score: int, best: str) -> tuple | None:
    """Set up a position of a game. Return what the engine sees, unless it would never estimate."""
    for side in range(2):
        cells = moves[(ply + side) % 2 : ply : 2][-s.keep :]
        s.played[side][: len(cells)], s.played_count[side] = cells, len(cells)
    count = begin(s)
    ours, theirs = s.threat_counts[0]
    s.nodes, s.node_limit = 0, 50
    if (ours | theirs) & patterns.FIVES or search_fours(s, 24, NO_CELL):
        return None
    likely = np.sort(np.frombuffer(s.moves[0], np.int32, count))[::-1] & CELL_MASK
    others = likely[likely != INDEX_OF[best]][: MOST_MOVES - 1]
    listed = np.full(MOST_MOVES, NO_CELL)
    listed[0], listed[1 : 1 + len(others)] = INDEX_OF[best], others
    shapes, tensions = np.frombuffer(bytes(s.shapes), np.int64), map(tension_of, (ours, theirs))
    return ply, shapes, list(tensions), score, situation_of(theirs), moves[ply - 2 : ply], listed
