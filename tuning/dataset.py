"""Reads self-play games into flat arrays, with what each position should teach."""

import json
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy import special

from tictacflow import Rules
from tictacflow.engine.setup import INDEX_OF, new_state, set_position
from tictacflow.engine.state import NO_CELL, PROVEN, SCORE_PER_LOGIT
from tictacflow.kernels import Array, Question

LATER_SHARE = 0.85  # Of a position's chance, which comes from the next position's.
_NEVER_STOP = Question(lambda: False)


class Games:
    """The games of one set of rules, and an empty board on which to play them again.

    `plies` holds three arrays: the move played, which is NO_CELL at the end of a game, the best
    move, if there was a choice, and the mover's chance, which is below 0 if it wasn't searched.
    """

    def __init__(self, rules: Rules, parts: list[dict[str, Array]]) -> None:
        moves, bests, chances = (np.concatenate([it[name] for it in parts]) for name in _COLUMNS)
        self.plies = [np.ctypeslib.as_ctypes(column) for column in (moves, bests, chances)]
        self.starts = np.concatenate([[0], np.flatnonzero(moves == NO_CELL)[:-1] + 1])
        self.positions = int((chances >= 0).sum())
        self.state = new_state()
        self.state.must_stop = _NEVER_STOP.address
        set_position(self.state, rules.start())


_COLUMNS = {"moves": np.uint16, "bests": np.uint16, "chances": np.float32}


def read_games(folders: list[Path]) -> list[Games]:
    """Return the games in some folders. Each file's arrays are cached beside it."""
    parts = defaultdict(list)
    for path in sorted(path for folder in folders for path in folder.glob("*.jsonl")):
        cache = path.with_suffix(".npz")
        if not cache.exists() or cache.stat().st_mtime < path.stat().st_mtime:
            np.savez(cache, **_arrays(path))
        with np.load(cache) as arrays:
            for game in sorted({name.split()[0] for name in arrays}):
                parts[game].append({column: arrays[f"{game} {column}"] for column in _COLUMNS})
    return [Games(Rules.parse(game), its) for game, its in parts.items()]


def _arrays(path: Path) -> dict[str, Array]:
    columns = defaultdict(list)
    # What follows the last line's end is a game that was being written.
    for line in path.read_text(encoding="utf-8").split("\n")[:-1]:
        game = json.loads(line)
        for (column, kind), values in zip(_COLUMNS.items(), _plies(game), strict=True):
            columns[f"{game['game']} {column}"].append(np.array(values, kind))
    return {name: np.concatenate(arrays) for name, arrays in columns.items()}


def _plies(game: dict) -> tuple[list[int], list[int], list[float]]:
    """Later searches saw further, so they count towards a chance too, up to the next slip."""
    last = game["searches"][-1][0]
    bests, chances = [NO_CELL] * (last + 1), [-1.0] * (last + 1)
    for ply, score, best in reversed(game["searches"]):
        bests[ply] = INDEX_OF[best] if score > -PROVEN else NO_CELL
        chances[ply] = special.expit(score / SCORE_PER_LOGIT)
        if ply < last and abs(score) < PROVEN and game["moves"][ply] == best:
            chances[ply] += LATER_SHARE * (1 - chances[ply + 1] - chances[ply])
    return [*(INDEX_OF[move] for move in game["moves"][:last]), NO_CELL], bests, chances
