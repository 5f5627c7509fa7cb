"""Fits the engine's weights to files of games that `selfplay.py` wrote.

The evaluation learns the chance of winning, and the move order the move that the search chose.
What is learnt is added to the weights that it starts from, so what the games don't show stays.
"""

import argparse
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np
from dataset import CLOSENESS, URGENCY, Examples
from groups import BATCH
from network import TOTAL_SCALE, Network, Weights
from scipy import sparse, special
from terms import CELL_TERMS, LINE_TERMS

from tictacflow.engine.moves import PRIORITY_PER_LOGIT
from tictacflow.engine.setup import new_state
from tictacflow.engine.state import SCORE_PER_LOGIT
from tictacflow.engine.weights import EVALUATION, FIELDS, ORDER, load_weights
from tictacflow.kernels import Array

# Takes weights and the numbers of some examples; returns their loss and its gradients.
Loss = Callable[[Weights, Array], tuple[float, Weights]]

HELD_OUT = 0.02
DICE = np.random.default_rng(0)
SUM_SCALE = 128  # The totals over a board must fit 16 bits.
# What the engine holds each array multiplied by, where that isn't 1.
SCALES = dict.fromkeys(EVALUATION[:4], SUM_SCALE) | dict.fromkeys(ORDER, PRIORITY_PER_LOGIT)
SCALES |= {"first_weights": TOTAL_SCALE / SUM_SCALE, "output_weights": SCORE_PER_LOGIT}
# The arrays that are sums of terms. For urgency, the situations share some as well.
TERMS = {
    "square_weights": CELL_TERMS,
    "line_weights": LINE_TERMS,
    "urgency": sparse.kron(
        np.kron(np.hstack([np.ones((URGENCY[0], 1)), 0.7 * np.eye(URGENCY[0])]), np.eye(2)),
        CELL_TERMS,
        format="csr",
    ),
}
RATE, SPEEDS, DECAY = 0.006, {"square_weights": 0.5, "urgency": 0.5}, 0.2
# How widely each array, or each of its terms, is scattered for a fresh start.
SCATTER = {"square_weights": 0.02, "line_weights": 0.03, "first_weights": 0.1}
SCATTER |= {"tension_weights": 0.1, "second_weights": 0.2, "output_weights": 0.3}


def descend(loss: Loss, start: Weights, size: int, steps: int, rate: float) -> Weights:
    """Minimise a loss over `size` examples with AdamW, and report it on those held out."""
    changes = {name: _blank_terms(name, array) for name, array in start.items()}
    momenta, spreads = ({name: 0 * it for name, it in changes.items()} for _ in range(2))

    def weights() -> Weights:
        return {name: array + _expand(name, changes[name], array) for name, array in start.items()}

    def measured(first: int) -> float:
        current = weights()
        batches = first + np.arange(held).reshape(-1, BATCH)
        return float(np.mean([loss(current, batch)[0] for batch in batches]))

    held = (int(size * HELD_OUT) // BATCH + 1) * BATCH
    before = measured(0)
    for step in range(1, steps + 1):
        pace = rate * min(step / 50, 1 - step / steps)
        for name, slope in loss(weights(), DICE.integers(held, size, BATCH))[1].items():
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
    seen, unseen = measured(held), measured(0)
    print(f"{size:,} examples: loss {seen:.5f}, and {unseen:.5f} (from {before:.5f}) held out")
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


def order_loss(rivals: Array) -> Loss:
    """Return the loss of the move order: its surprise at the move that the search chose."""

    def loss(w: Weights, batch: Array) -> tuple[float, Weights]:
        flat = np.concatenate([w["urgency"].ravel(), w["closeness"].ravel(), [-99]], dtype="f")
        indices = rivals[batch]
        chances = special.softmax(flat[indices].sum(axis=2), axis=1)
        surprise = -np.mean(np.log(chances[:, 0]))
        chances[:, 0] -= 1
        slope = np.bincount(indices.ravel() + 1, np.repeat(chances, 4), len(flat))[1:]
        of_urgency, of_closeness = np.split(slope, [np.prod(URGENCY)])
        near = of_closeness.reshape(CLOSENESS)
        return surprise, {"urgency": of_urgency, "closeness": near + near.swapaxes(2, 3)}

    return loss


def fit(
    games: list[Path], start: Path, out: Path, steps: int, rate: float = RATE, fresh: bool = False
) -> None:
    """Fit the weights in `start` to some games, and write them. `fresh` forgets the evaluation."""
    load_weights(state := new_state(), start)
    arrays = {name: np.ctypeslib.as_array(getattr(state, name)) for name in FIELDS}
    old = {name: it.astype(np.float32) / SCALES.get(name, 1) for name, it in arrays.items()}
    evaluation = {name: scattered(name, old[name]) if fresh else old[name] for name in EVALUATION}
    examples = Examples(games)
    new = descend(Network(examples, DICE).loss, evaluation, len(examples.chances), steps, rate)
    order = {name: old[name] for name in ORDER}
    new |= descend(order_loss(examples.rivals), order, len(examples.rivals), steps // 4, rate)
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
    parser.add_argument("--fresh", action="store_true", help="start the evaluation from nothing")
    options = parser.parse_args()
    fit(options.games, options.start, options.out, options.steps, options.rate, options.fresh)


if __name__ == "__main__":
    main()
