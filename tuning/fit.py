"""Fits the engine's weights to files of games that `selfplay.py` wrote.

The evaluation learns the chance of winning, and the move order the move that the search chose.
What is learnt is added to the weights that it starts from, so what the games don't show stays.
"""

import argparse
import zlib
from pathlib import Path

import numpy as np
from dataset import Examples
from groups import BATCH
from network import TOTAL_SCALE, Network, Weights
from scipy import sparse
from terms import BEST_TWO_TERMS, BOTH_SIDES_TERMS, CELL_TERMS, LINE_TERMS

from tictacflow.engine.priority import CONTEXT_PER_PRIORITY_BITS, PRIORITY_PER_LOGIT
from tictacflow.engine.setup import new_state
from tictacflow.engine.state import SCORE_PER_LOGIT, SITUATIONS
from tictacflow.engine.weights import EVALUATION, FIELDS, ORDER, load_weights
from tictacflow.kernels import Array

HELD_OUT = 0.02
DICE = np.random.default_rng(0)
SUM_SCALE = 128  # The totals over a board must fit 16 bits.
# What the engine holds each array multiplied by, where that isn't 1.
SCALES = dict.fromkeys(EVALUATION[:4], SUM_SCALE) | dict.fromkeys(ORDER[:2], PRIORITY_PER_LOGIT)
SCALES |= dict.fromkeys(ORDER[2:], (PRIORITY_PER_LOGIT << CONTEXT_PER_PRIORITY_BITS) / SUM_SCALE)
SCALES |= {"first_weights": TOTAL_SCALE / SUM_SCALE, "output_weights": SCORE_PER_LOGIT}
# The arrays that are sums of terms. For urgency, the situations share some as well.
TERMS = {
    "square_weights": CELL_TERMS,
    "line_weights": LINE_TERMS,
    "square_context": sparse.kron(np.eye(2, dtype="f"), BEST_TWO_TERMS, format="csr"),
    "line_context": BOTH_SIDES_TERMS,
    "urgency": sparse.kron(
        np.kron(
            np.hstack([np.ones((len(SITUATIONS), 1)), 0.7 * np.eye(len(SITUATIONS))]), np.eye(2)
        ),
        CELL_TERMS,
        format="csr",
    ),
}
RATE, DECAY = 0.006, 0.2
SPEEDS = {"square_weights": 0.5, "urgency": 0.5, "square_context": 0.1, "line_context": 0.5}
# How widely each array, or each of its terms, is scattered for a fresh start.
SCATTER = {"square_weights": 0.02, "line_weights": 0.03, "first_weights": 0.1}
SCATTER |= {"tension_weights": 0.1, "second_weights": 0.2, "output_weights": 0.3}


def descend(network: Network, start: Weights, size: int, steps: int, rate: float) -> Weights:
    """Minimise the loss over `size` examples with AdamW, and report it on those held out."""
    changes = {name: _blank_terms(name, array) for name, array in start.items()}
    momenta, spreads = ({name: 0 * it for name, it in changes.items()} for _ in range(2))

    def weights() -> Weights:
        return {name: array + _expand(name, changes[name], array) for name, array in start.items()}

    def measured(first: int) -> str:
        current = weights()
        batches = first + np.arange(held).reshape(-1, BATCH)
        error, surprise = np.mean([network.loss(current, batch)[0] for batch in batches], axis=0)
        return f"error {error:.5f}, surprise {surprise:.3f}"

    held = (int(size * HELD_OUT) // BATCH + 1) * BATCH
    print(f"{size:,} examples. Before, on those held out: {measured(0)}")
    for step in range(1, steps + 1):
        pace = rate * min(step / 50, 1 - step / steps)
        for name, slope in network.loss(weights(), DICE.integers(held, size, BATCH))[1].items():
            change, momentum, spread = changes[name], momenta[name], spreads[name]
            if name in TERMS:
                slope = TERMS[name].T @ slope.reshape(TERMS[name].shape[0], -1)
            slope = slope.reshape(change.shape)
            momentum += 0.1 * (slope - momentum)
            spread += max(0.005, 1 / step) * (slope**2 - spread)
            # What is added to the spread slows the terms that few examples use.
            change -= (
                pace * SPEEDS.get(name, 1) * (momentum / np.sqrt(spread + 0.05) + DECAY * change)
            )
            if name in ("square_biases", "line_biases"):
                np.minimum(change, -start[name], out=change)
    print(f"After: {measured(0)}. On those fitted: {measured(held)}")
    return weights()


def _blank_terms(name: str, array: Array) -> Array:
    if name not in TERMS:
        return np.zeros_like(array)
    rows, terms = TERMS[name].shape
    return np.zeros((terms, array.size // rows), np.float32)


def _expand(name: str, terms: Array, like: Array) -> Array:
    return (TERMS[name] @ terms).reshape(like.shape) if name in TERMS else terms


def scattered(name: str, like: Array) -> Array:
    """Return random weights to start from."""
    terms = DICE.normal(0, SCATTER.get(name, 0), _blank_terms(name, like).shape)
    return _expand(name, terms, like).astype(np.float32)


def fit(
    games: list[Path], start: Path, out: Path, steps: int, rate: float = RATE, fresh: bool = False
) -> None:
    """Fit the weights in `start` to some games, and write them. `fresh` forgets them first."""
    load_weights(state := new_state(), start)
    arrays = {name: np.ctypeslib.as_array(getattr(state, name)) for name in FIELDS}
    old = {name: it.astype(np.float32) / SCALES.get(name, 1) for name, it in arrays.items()}
    if fresh:
        old = {name: scattered(name, old[name]) for name in FIELDS}
    examples = Examples(games)
    new = descend(Network(examples, DICE), old, len(examples.chances), steps, rate)
    for name, array in arrays.items():
        scaled = new[name] * SCALES.get(name, 1)
        array[:] = scaled if array.dtype.kind == "f" else np.rint(scaled)
    out.write_bytes(zlib.compress(b"".join(array.tobytes() for array in arrays.values()), 9))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("start", type=Path, help="the weights to start from")
    parser.add_argument("out", type=Path)
    parser.add_argument("games", type=Path, nargs="+")
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--rate", type=float, default=RATE)
    parser.add_argument("--fresh", action="store_true", help="start from random weights")
    options = parser.parse_args()
    fit(options.games, options.start, options.out, options.steps, options.rate, options.fresh)


if __name__ == "__main__":
    main()
