"""Fits the engine's weights to the games that `selfplay.py` wrote.

The evaluation learns the chance of winning, and the move order the move that the search chose.
What is learnt is added to the weights that it starts from, so what the games don't show stays.
If it is stopped, the same command goes on from a file that it keeps beside the output.
"""

import argparse
import io
from pathlib import Path

import deflate
import numpy as np
from dataset import Games, read_games
from gradients import TOTAL_SCALE, Pass, Weights, learn_from_games
from terms import TERMS

from tictacflow.engine.priority import CONTEXT_PER_PRIORITY_BITS, PRIORITY_PER_LOGIT
from tictacflow.engine.setup import new_state
from tictacflow.engine.state import SCORE_PER_LOGIT, State
from tictacflow.engine.weights import EVALUATION, FIELDS, LIMITS, ORDER, load_weights
from tictacflow.kernels import Array, allocate
from tictacflow.support.files import write_atomically

Arrays = dict[str, Array]

GAMES_PER_STEP = 300
HELD_OUT, MOST_HELD_OUT = 0.02, 6000  # The share of the games, and their number.
STEPS_PER_SAVE = 500
SUM_SCALE = 128
# What the engine holds each array multiplied by, where that isn't 1.
SCALES = dict.fromkeys(EVALUATION[:5], SUM_SCALE) | dict.fromkeys(ORDER[:3], PRIORITY_PER_LOGIT)
SCALES |= dict.fromkeys(ORDER[3:], (PRIORITY_PER_LOGIT << CONTEXT_PER_PRIORITY_BITS) / SUM_SCALE)
SCALES |= {"first_weights": TOTAL_SCALE / SUM_SCALE, "output_weights": SCORE_PER_LOGIT}
RATE, DECAY = 0.006, 0.1
SPEEDS = {"square_weights": 0.5, "pair_weights": 0.5, "urgency": 0.5, "pair_urgency": 0.5}
SPEEDS |= {"square_context": 0.1, "line_context": 0.5}
RARITY = 0.05  # Added to the spread of each term's slopes, to slow those that few examples use.
# How widely each array, or each of its terms, is scattered for a fresh start.
SCATTER = {"square_weights": 0.02, "line_weights": 0.03, "first_weights": 0.07}
SCATTER |= {"tension_weights": 0.1, "second_weights": 0.2, "output_weights": 0.3}


class Learner:
    """Works out the gradients of some weights, on games that are drawn at random."""

    def __init__(self, sets: list[Games]) -> None:
        self._sets, self._pass = sets, allocate(Pass)
        self._weights, self._gradients = allocate(Weights), allocate(Weights)
        self.weights, self.gradients = _arrays_of(self._weights), _arrays_of(self._gradients)
        sizes = np.array([len(games.starts) for games in sets])
        self._shares = sizes / sizes.sum()
        self._held = np.ceil(sizes * min(HELD_OUT, MOST_HELD_OUT / sizes.sum())).astype(int)

    def learn(self, step: int) -> None:
        dice = np.random.default_rng(step)
        counts = dice.multinomial(GAMES_PER_STEP, self._shares)
        drawn = zip(self._sets, self._held, counts, strict=True)
        self._play([dice.choice(games.starts[held:], count) for games, held, count in drawn], step)

    def report(self) -> str:
        """Describe the mistakes on the games that are held out, and on as many others."""
        parts = []
        for part, name in enumerate(("held out", "fitted")):
            sets = zip(self._sets, self._held, strict=True)
            self._play([games.starts[part * held :][:held] for games, held in sets], 0)
            errors, chances = np.ctypeslib.as_array(self._pass.results)[: self._pass.examples].T
            surprise = -np.log(chances[chances > 0]).mean()
            parts.append(f"{name}: error {np.mean(errors**2):.5f}, surprise {surprise:.3f}")
        return "; ".join(parts)

    def _play(self, starts: list[Array], seed: int) -> None:
        self._pass.examples, self._pass.dice = 0, seed
        for gradient in self.gradients.values():
            gradient[:] = 0
        for games, chosen in zip(self._sets, starts, strict=True):
            if len(chosen):
                records = games.state, self._pass, self._weights, self._gradients
                learn_from_games(*records, np.ctypeslib.as_ctypes(chosen), *games.plies)


def descend(learner: Learner, start: Arrays, steps: int, rate: float, progress: Path) -> None:
    """Change the learner's weights from `start` by AdamW, saving the `progress` now and then."""
    # For each array's terms: their changes, and the mean and the spread of their slopes.
    saved = {name: np.stack([_blank_terms(name, array)] * 3) for name, array in start.items()}
    saved = dict(np.load(progress)) if progress.exists() else saved | {"step": 0}

    def apply_changes() -> None:
        for name, weights in learner.weights.items():
            limit = LIMITS.get(name, np.inf) / SCALES.get(name, 1)
            np.clip(start[name] + _expand(name, saved[name][0], weights), -limit, limit, weights)

    apply_changes()
    print("Before,", learner.report(), flush=True)
    for step in range(int(saved["step"]) + 1, steps + 1):
        pace = rate * min(step / 50, 1 - step / steps)
        learner.learn(step)
        for name, slope in learner.gradients.items():
            change, mean, spread = saved[name]
            if name in TERMS:
                slope = TERMS[name].T @ slope.reshape(TERMS[name].shape[0], -1)
            mean += 0.1 * (slope - mean)
            spread += max(0.005, 1 / step) * (slope**2 - spread)
            steepness = mean / np.sqrt(spread + RARITY)
            change -= pace * SPEEDS.get(name, 1) * (steepness + DECAY * change)
            if name in ("square_biases", "line_biases"):
                np.minimum(change, -start[name], out=change)
        apply_changes()
        if step % STEPS_PER_SAVE == 0:
            np.savez(buffer := io.BytesIO(), **saved | {"step": step})
            write_atomically(progress, buffer.getvalue())
    print("After,", learner.report())


def _arrays_of(record: Weights | State) -> Arrays:
    return {name: np.ctypeslib.as_array(getattr(record, name)) for name in FIELDS}


def _blank_terms(name: str, array: Array) -> Array:
    if name not in TERMS:
        return np.zeros_like(array)
    rows, terms = TERMS[name].shape
    return np.zeros((terms, array.size // rows), np.float32)


def _expand(name: str, terms: Array, like: Array) -> Array:
    return (TERMS[name] @ terms).reshape(like.shape) if name in TERMS else terms


def scattered(name: str, like: Array, dice: np.random.Generator) -> Array:
    """Return random weights to start from."""
    terms = dice.normal(0, SCATTER.get(name, 0), _blank_terms(name, like).shape)
    return _expand(name, terms, like).astype(np.float32)


def fit(folders: list[Path], start: Path | None, out: Path, steps: int, rate: float) -> None:
    """Fit the weights in `start`, or else random ones, to some games, and write them."""
    arrays, dice = _arrays_of(state := new_state()), np.random.default_rng(0)
    if start:
        load_weights(state, start)
    old = {name: it.astype(np.float32) / SCALES.get(name, 1) for name, it in arrays.items()}
    old = old if start else {name: scattered(name, it, dice) for name, it in old.items()}
    learner, progress = Learner(sets := read_games(folders)), out.with_suffix(".progress.npz")
    print(f"{sum(games.positions for games in sets):,} positions")
    descend(learner, old, steps, rate, progress)
    for name, array in arrays.items():
        scaled = learner.weights[name] * SCALES.get(name, 1)
        array[:] = scaled if array.dtype.kind == "f" else np.rint(scaled)
    data = b"".join(array.tobytes() for array in arrays.values())
    out.write_bytes(deflate.zlib_compress(data[::2] + data[1::2], 12))
    progress.unlink(missing_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("folders", type=Path, nargs="+", help="of games")
    parser.add_argument("--start", type=Path, help="weights to start from, in place of random ones")
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--rate", type=float, default=RATE)
    options = parser.parse_args()
    fit(options.folders, options.start, options.out, options.steps, options.rate)


if __name__ == "__main__":
    main()
