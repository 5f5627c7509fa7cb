"""Fits the engine's weights to files of games from `selfplay.py`.

The evaluation learns the chance of winning, and the move order the move that the search chose.
Rare combinations borrow from their neighbours: besides a term of its own, each weight is a sum of
shared ones such as "two of the lines have at least an open two and a three".
"""

import argparse
from collections.abc import Callable, Sequence
from itertools import combinations, combinations_with_replacement
from pathlib import Path

import numpy as np
from dataset import CLOSENESS, TENSION, URGENCY, WORTH, Examples
from scipy import sparse, special

from tictacflow.engine import patterns
from tictacflow.engine.evaluation import WEIGHT_PER_SCORE, sign_of
from tictacflow.engine.moves import PRIORITY_PER_LOGIT
from tictacflow.engine.state import SCORE_PER_LOGIT, UNITS, Array

# Takes the parameters and the numbers of some examples; returns their loss and its gradients.
Loss = Callable[[Sequence[Array], Array], tuple[float, Sequence[Array]]]

BATCH = 2048
HELD_OUT = 0.03
DICE = np.random.default_rng(0)
# A cell far from all marks is worth nothing, so that the size of the board doesn't matter.
REMOTE = 1 + patterns.combinations().index((patterns.OPEN_ONE,) * 4)
# In gomoku a double four settles a position, so no example has one to play. Where marks vanish it
# may not, and is then worth this much more, in logits.
DOUBLE_FOUR_BONUS = 2.0


def shared_terms() -> Array:
    """Return a row for each combination, saying how much of each shared term it has."""
    table = np.array([(0, 0, 0, 0), *patterns.combinations()])
    columns = [
        sum((table[:, lines] >= floors).all(axis=1) for lines in combinations(range(4), size))
        / size**2
        for size in (1, 2, 3)
        for floors in combinations_with_replacement(patterns.PATTERNS[1:], size)
    ]
    terms = np.array(columns, np.float32).T
    terms[1:] -= terms[REMOTE]
    return terms


SHARED = shared_terms()
TERMS = sum(SHARED.shape)


def expand(terms: Array) -> Array:
    """Return the weights, a row for each combination, that these terms add up to."""
    weights = terms[: len(SHARED)] + SHARED @ terms[len(SHARED) :]
    weights[[0, REMOTE]] = 0
    return weights


def contract(slope: Array) -> Array:
    """Return the gradient of the terms, from that of the weights."""
    slope = slope.astype(np.float32)
    slope[[0, REMOTE]] = 0
    return np.vstack([slope, SHARED.T @ slope])


def descend(
    loss: Loss, parameters: Sequence[Array], rates: Sequence[float], size: int, steps: int
) -> None:
    """Minimise a loss over `size` examples with Adam, and report it on those held out."""
    held = int(size * HELD_OUT)
    momenta, spreads = ([np.zeros_like(each) for each in parameters] for _ in range(2))
    for step in range(1, steps + 1):
        _, slopes = loss(parameters, DICE.integers(held, size, BATCH))
        for values, slope, momentum, spread, rate in zip(
            parameters, slopes, momenta, spreads, rates, strict=True
        ):
            slope += 30 / size * values  # Pulls terms that no example uses to zero.
            momentum += 0.1 * (slope - momentum)
            spread += max(0.002, 1 / step) * (slope**2 - spread)
            values -= rate * (1 - step / steps) * momentum / (np.sqrt(spread) + 1e-7)
    unseen, seen = (loss(parameters, np.arange(start, start + held))[0] for start in (0, held))
    print(f"{size:,} examples: loss {seen:.4f}, and {unseen:.4f} on those held out")


def fit_evaluation(examples: list[Examples], steps: int) -> tuple[Array, Array]:
    """Return `worth` and `tension`, in logits."""
    features = sparse.vstack([each.features for each in examples], format="csr")
    chances = np.concatenate([each.chances for each in examples]).astype(np.float32)
    signs = np.array([sign_of.py_func(unit) for unit in range(UNITS)], np.float32)
    is_linear = np.arange(UNITS) == 0

    def loss(parameters: Sequence[Array], batch: Array) -> tuple[float, Sequence[Array]]:
        worth, tension = expand(parameters[0]), parameters[1]
        rows = features[batch]
        layer = rows @ np.vstack([*np.hsplit(worth, 2), *np.hsplit(tension, 2)])
        outputs = signs * ((layer > 0) | is_linear)
        logits = (layer * outputs).sum(axis=1)
        errors = (special.expit(logits) - chances[batch]) / len(batch)
        of_worth, of_tension = np.split(
            rows.T @ (errors[:, np.newaxis] * outputs), [np.prod(WORTH)]
        )
        slopes = contract(np.hstack(np.split(of_worth, 2))), np.hstack(np.split(of_tension, 2))
        return np.mean(np.logaddexp(0, logits) - chances[batch] * logits), slopes

    terms = DICE.normal(0, 0.0005, (TERMS, 2 * UNITS)).astype(np.float32)
    tension = DICE.normal(0, 0.02, (TENSION[1], 2 * UNITS)).astype(np.float32)
    descend(loss, [terms, tension], [0.0004, 0.004], len(chances), steps)
    return expand(terms), tension


def fit_order(examples: list[Examples], steps: int) -> tuple[Array, Array]:
    """Return `urgency` and `closeness`, in logits."""
    rivals = np.concatenate([each.rivals for each in examples])
    # Each situation has terms of its own, beside those that all share.
    mixing = np.kron(
        np.vstack([np.ones(URGENCY[0]), 0.7 * np.eye(URGENCY[0])]), np.eye(2, dtype="f")
    )

    def tables(parameters: Sequence[Array]) -> tuple[Array, Array]:
        urgency = (expand(parameters[0]) @ mixing).T.reshape(URGENCY)
        return urgency, parameters[1] + parameters[1].swapaxes(2, 3)

    def loss(parameters: Sequence[Array], batch: Array) -> tuple[float, Sequence[Array]]:
        weights = np.concatenate([*map(np.ravel, tables(parameters)), [-99]], dtype=np.float32)
        indices = rivals[batch]
        chances = special.softmax(weights[indices].sum(axis=2), axis=1)
        surprise = -np.mean(np.log(chances[:, 0]))
        chances[:, 0] -= 1
        slope = np.bincount(indices.ravel() + 1, np.repeat(chances, 4), len(weights))[1:]
        of_urgency, of_closeness = np.split(slope / len(batch), [np.prod(URGENCY)])
        of_terms = contract(of_urgency.reshape(-1, URGENCY[2]).T @ mixing.T)
        return surprise, (of_terms, (near := of_closeness.reshape(CLOSENESS)) + near.swapaxes(2, 3))

    parameters = [np.zeros((TERMS, len(mixing)), np.float32), np.zeros(CLOSENESS, np.float32)]
    descend(loss, parameters, [0.006, 0.006], len(rivals), steps)
    return tables(parameters)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, nargs="+")
    parser.add_argument("--steps", type=int, default=6000)
    parser.add_argument("--out", type=Path, default=Path("src/tictacflow/engine/weights.npz"))
    arguments = parser.parse_args()
    examples = [Examples(path) for path in arguments.games]
    worth, tension = fit_evaluation(examples, arguments.steps)
    urgency, closeness = fit_order(examples, arguments.steps // 4)

    threats = np.array([0, *map(patterns.threats, patterns.combinations())])
    bonus = DOUBLE_FOUR_BONUS * (threats & patterns.DOUBLE_FOURS != 0)
    worth[:, 0] += bonus
    urgency[:, 0] += bonus
    scaled = {
        "worth": worth * SCORE_PER_LOGIT * WEIGHT_PER_SCORE,
        "tension": tension * SCORE_PER_LOGIT * WEIGHT_PER_SCORE,
        "urgency": urgency * PRIORITY_PER_LOGIT,
        "closeness": closeness * PRIORITY_PER_LOGIT,
    }
    rounded = {name: np.rint(values).astype(np.int16) for name, values in scaled.items()}
    np.savez_compressed(arguments.out, **rounded)


if __name__ == "__main__":
    main()
