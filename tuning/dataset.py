"""Turns self-play games into examples: what the engine saw, and what a search then found."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy import sparse, special

from tictacflow import Rules
from tictacflow.engine import Request, Searcher, patterns
from tictacflow.engine.evaluation import tension_of
from tictacflow.engine.moves import situation_of
from tictacflow.engine.setup import INDEX_OF
from tictacflow.engine.state import DISTANCES, PROVEN, SCORE_PER_LOGIT, SITUATIONS, STRIDE, TENSIONS
from tictacflow.kernels import Array

# The features: for each side the number of cells with each combination, then for each its tension.
WORTH = (2, patterns.COMBINATIONS)
TENSION = (2, TENSIONS)
URGENCY = (len(SITUATIONS), 2, patterns.COMBINATIONS)
CLOSENESS = (len(SITUATIONS), 2, DISTANCES, DISTANCES)

RESULT_WEIGHT = 0.2  # A game's result is noisy, so the search's score counts for more.
MOST_MOVES = 48


class Examples:
    """Rows of features for the evaluation, and lists of rival moves for the move order."""

    def __init__(self, path: Path) -> None:
        cache = path.with_suffix(".npz")
        if not cache.exists() or cache.stat().st_mtime < path.stat().st_mtime:
            np.savez(cache, **_extract(path))
        data = np.load(cache)
        starts = np.concatenate([[0], np.cumsum(data["sizes"])])
        width = np.prod(WORTH) + np.prod(TENSION)
        counts = data["counts"].astype(np.float32)
        self.features = sparse.csr_array(
            (counts, data["columns"], starts), (len(starts) - 1, width)
        )
        self.chances = data["chances"]
        # [example, move, 4]: indices into urgency and closeness laid end to end, the best move's
        # first. Short lists are padded with -1.
        self.rivals = data["rivals"]


def _extract(path: Path) -> dict[str, Array]:
    searcher = Searcher()
    columns, counts, chances, rivals = [], [], [], []
    for text in path.read_text(encoding="utf-8").splitlines():
        for features, chance, moves in _examples(searcher, json.loads(text)):
            columns.append(np.flatnonzero(features).astype(np.int16))
            counts.append(features[columns[-1]].astype(np.int16))
            chances.append(chance)
            rivals += [] if moves is None else [moves]
    return {
        "sizes": np.array([len(row) for row in columns]),
        "columns": np.concatenate(columns),
        "counts": np.concatenate(counts),
        "chances": np.array(chances),
        "rivals": np.array(rivals),
    }


def _examples(searcher: Searcher, game: dict) -> Iterator[tuple[Array, float, Array | None]]:
    s = searcher.state
    shapes, combination = map(np.ctypeslib.as_array, (s.shapes, s.combination))
    searches = {ply: (score, best) for ply, score, best in game["searches"]}
    position = Rules.parse(game["game"]).start()
    for ply in range(max(searches, default=0) + 1):
        position = position.play(*game["moves"][max(ply - 1, 0) : ply])
        if ply not in searches:
            continue
        likely = [INDEX_OF[cell] for cell in searcher.set_up(Request(position))]
        ours, theirs = s.threat_counts[0]
        # The search never estimates a position that fours decide.
        if (ours | theirs) & patterns.FIVES or searcher.win_by_fours(24, nodes=50):
            continue
        score, best = searches[ply]
        halves = np.stack([shapes & (patterns.SHAPES - 1), shapes >> patterns.SHAPE_BITS])
        combinations = combination[halves + np.array(s.first_shape)[:, np.newaxis]].astype(int)
        tensions = np.array([tension_of(ours), TENSION[1] + tension_of(theirs)])
        seen = [combinations[0], combinations[1] + WORTH[1], 2 * WORTH[1] + tensions]
        features = np.bincount(np.concatenate(seen))
        features[[0, WORTH[1]]] = 0

        result = 0.5 if game["winner"] is None else float(game["winner"] == position.turn)
        chance = special.expit(score / SCORE_PER_LOGIT)
        chance += RESULT_WEIGHT * (result - chance) * (abs(score) < PROVEN)
        rivals = None
        if score > -PROVEN and len(likely) > 1 and INDEX_OF[best] in likely:
            cells = [INDEX_OF[best]] + [cell for cell in likely if cell != INDEX_OF[best]]
            recent = [INDEX_OF[move] for move in game["moves"][ply - 2 : ply]]
            kind = situation_of(theirs)
            rivals = _rivals(np.array(cells[:MOST_MOVES]), combinations, recent, kind)
        yield features, chance, rivals


def _rivals(cells: Array, combinations: Array, recent: list[int], kind: int) -> Array:
    indices = np.full((MOST_MOVES, 4), -1, np.int16)
    for side in range(2):
        down = np.minimum(abs(cells // STRIDE - recent[side] // STRIDE), DISTANCES - 1)
        across = np.minimum(abs(cells % STRIDE - recent[side] % STRIDE), DISTANCES - 1)
        table = 2 * kind + side
        indices[: len(cells), side] = table * URGENCY[2] + combinations[side, cells]
        indices[: len(cells), 2 + side] = (
            np.prod(URGENCY) + (table * DISTANCES + down) * DISTANCES + across
        )
    return indices
