"""Fits the engine's weights to files of games from `selfplay.py`.

The evaluation is a logistic regression on the chance of winning. The move order is a softmax
regression on the move that the search chose. Rare combinations borrow from their neighbours:
each weight is a sum of terms such as "two lines have at least an open two and a three".
"""

import argparse
import json
from collections.abc import Callable
from itertools import combinations, combinations_with_replacement
from pathlib import Path

import numpy as np
from dataset import CLOSENESS, TENSION, URGENCY, WORTH, Examples
from scipy import sparse, special

from tictacflow.engine import patterns
from tictacflow.engine.evaluation import WORTH_PER_SCORE
from tictacflow.engine.moves import PRIORITY_PER_LOGIT
from tictacflow.engine.state import SCORE_PER_LOGIT, Array

Gradient = Callable[[Array, Array], tuple[float, Array]]

BATCH = 1024
HELD_OUT = 0.05
# Gomoku positions with such a cell are settled without an estimate, so no example has one. Where
# marks vanish they do occur, and are worth this much more, in logits.
DOUBLE_FOUR_BONUS = 2.0


def shared_terms() -> sparse.csr_array:
    """Return a row for each combination, saying which terms its weight is the sum of."""
    table = np.array(patterns.combinations())
    columns = [np.eye(len(table))]
    for size in (1, 2, 3):
        for floors in combinations_with_replacement(patterns.PATTERNS[1:], size):
            met = sum(
                (table[:, lines] >= floors).all(axis=1) for lines in combinations(range(4), size)
            )
            columns.append(met[:, np.newaxis] / size**2)
    terms = np.hstack(columns)
    # A cell far from all marks is worth nothing, so that the size of the board doesn't matter.
    terms -= terms[patterns.combinations().index((patterns.OPEN_ONE,) * 4)]
    return sparse.csr_array(np.vstack([np.zeros(terms.shape[1]), terms]), dtype=np.float32)


def descend(
    gradient: Gradient, terms: sparse.csr_array, size: int, rate: float, decay: float, steps: int
) -> Array:
    """Minimise a loss over `size` examples with Adam, and report it on those held out."""
    dice = np.random.default_rng(0)
    held = int(size * HELD_OUT)
    theta, momentum, spread = np.zeros((3, terms.shape[1]), np.float32)
    for step in range(1, steps + 1):
        _, slope = gradient(terms @ theta, dice.integers(held, size, BATCH))
        slope = terms.T @ slope.astype(np.float32) + decay / size * theta
        momentum += 0.1 * (slope - momentum)
        spread += max(0.002, 1 / step) * (slope**2 - spread)
        theta -= rate * (1 - step / steps) * momentum / (np.sqrt(spread) + 1e-6)
    weights = terms @ theta
    print(f"{size:,} examples, held-out loss {gradient(weights, np.arange(held))[0]:.4f}")
    return weights


def fit_evaluation(examples: list[Examples]) -> tuple[Array, Array]:
    """Return `worth` and `tension`, in logits."""
    features = sparse.vstack([each.features for each in examples], format="csr")
    chances = np.concatenate([each.chances for each in examples])

    def gradient(weights: Array, batch: Array) -> tuple[float, Array]:
        rows = features[batch]
        logits = rows @ weights
        loss = np.mean(np.logaddexp(0, logits) - chances[batch] * logits)
        return loss, rows.T @ (special.expit(logits) - chances[batch]) / len(batch)

    # A tension is its own term, and one for each threat that either side has.
    bits = np.arange(np.prod(TENSION))[:, np.newaxis] >> np.arange(10) & 1
    tensions = 10 * np.hstack([np.eye(len(bits)), bits, np.ones((len(bits), 1))])
    terms = sparse.block_diag([shared_terms()] * 2 + [tensions], format="csr", dtype=np.float32)
    weights = descend(gradient, terms, len(chances), rate=0.0005, decay=1000, steps=4000)
    worth, tension = np.split(weights, [np.prod(WORTH)])
    return worth.reshape(WORTH), tension.reshape(TENSION)


def fit_order(examples: list[Examples]) -> tuple[Array, Array]:
    """Return `urgency` and `closeness`, in logits."""
    rivals = np.concatenate([each.rivals for each in examples])

    def gradient(weights: Array, batch: Array) -> tuple[float, Array]:
        indices = rivals[batch]
        chances = special.softmax(np.append(weights, -99)[indices].sum(axis=2), axis=1)
        loss = -np.mean(np.log(chances[:, 0]))
        chances[:, 0] -= 1
        slope = np.bincount(indices.ravel() + 1, np.repeat(chances, 4), len(weights) + 1)
        return loss, slope[1:] / len(batch)

    # Each situation has terms of its own, beside those that all share.
    one = sparse.block_diag([shared_terms()] * 2)
    situations = np.hstack([np.ones((URGENCY[0], 1)), 0.7 * np.eye(URGENCY[0])])
    distances = np.arange(np.prod(CLOSENESS)).reshape(CLOSENESS)
    mirrored = np.eye(distances.size) + np.eye(distances.size)[distances.swapaxes(2, 3).ravel()]
    terms = sparse.block_diag([sparse.kron(situations, one), mirrored], "csr", np.float32)
    weights = descend(gradient, terms, len(rivals), rate=0.004, decay=100, steps=2000)
    urgency, closeness = np.split(weights, [np.prod(URGENCY)])
    return urgency.reshape(URGENCY), closeness.reshape(CLOSENESS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, nargs="+")
    parser.add_argument("--out", type=Path, default=Path("src/tictacflow/engine/weights.json"))
    arguments = parser.parse_args()
    examples = [Examples(path) for path in arguments.games]
    worth, tension = fit_evaluation(examples)
    urgency, closeness = fit_order(examples)

    threats = np.array([0, *map(patterns.threats, patterns.combinations())])
    bonus = DOUBLE_FOUR_BONUS * (threats & patterns.DOUBLE_FOURS != 0)
    worth[0] += bonus
    urgency[:, 0] += bonus
    scaled = {
        "worth": worth * SCORE_PER_LOGIT * WORTH_PER_SCORE,
        "tension": tension * SCORE_PER_LOGIT,
        "urgency": urgency * PRIORITY_PER_LOGIT,
        "closeness": closeness * PRIORITY_PER_LOGIT,
    }
    rounded = {name: np.rint(values).astype(int).tolist() for name, values in scaled.items()}
    arguments.out.write_text(json.dumps(rounded, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
