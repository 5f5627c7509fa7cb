"""Improves a file of the engine's weights, from files of games that `selfplay.py` wrote.

The evaluation learns the chance of winning, and the move order the move that the search chose.
Rare combinations borrow from their neighbours: besides a term of its own, each weight is a sum of
shared ones such as "two of the lines have at least an open two and a three". The terms start
at zero and are added to the old weights, so what the games don't show stays as it was.
"""

import argparse
import zlib
from collections.abc import Callable, Sequence
from itertools import combinations, combinations_with_replacement
from pathlib import Path

import numpy as np
from dataset import CLOSENESS, URGENCY, WORTH, Examples
from scipy import sparse, special

from tictacflow.engine import patterns
from tictacflow.engine.evaluation import WEIGHT_PER_SCORE, sign_of
from tictacflow.engine.moves import PRIORITY_PER_LOGIT
from tictacflow.engine.setup import new_state
from tictacflow.engine.state import SCORE_PER_LOGIT, UNITS
from tictacflow.engine.weights import FIELDS, load_weights
from tictacflow.kernels import Array

# Takes the parameters and the numbers of some examples; returns their loss and its gradients.
Loss = Callable[[Sequence[Array], Array], tuple[float, Sequence[Array]]]

BATCH = 2048
HELD_OUT = 0.03
DICE = np.random.default_rng(0)
COMBINATIONS = list(combinations_with_replacement(patterns.PATTERNS, 4))  # From number 1 on.
# A cell far from all marks is worth nothing, so that the size of the board doesn't matter.
REMOTE = 1 + COMBINATIONS.index((patterns.OPEN_ONE,) * 4)
# What the engine multiplies each array by, to hold logits in small integers.
SCALES = dict.fromkeys(FIELDS[:2], SCORE_PER_LOGIT * WEIGHT_PER_SCORE)
SCALES |= dict.fromkeys(FIELDS[2:], PRIORITY_PER_LOGIT)


def shared_terms() -> Array:
    """Return a row for each combination, saying how much of each shared term it has."""
    table = np.array([(0, 0, 0, 0), *COMBINATIONS])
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
    before = loss(parameters, np.arange(held))[0]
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
    print(f"{size:,} examples: loss {seen:.4f}, and {unseen:.4f} (from {before:.4f}) held out")


def fit_evaluation(
    examples: list[Examples], old: dict[str, Array], steps: int
) -> tuple[Array, Array]:
    """Return `worth` and `tension`, in logits."""
    features = sparse.vstack([each.features for each in examples], format="csr")
    chances = np.concatenate([each.chances for each in examples]).astype(np.float32)
    signs = np.array([sign_of(unit) for unit in range(UNITS)], np.float32)
    is_linear = np.arange(UNITS) == 0

    def loss(parameters: Sequence[Array], batch: Array) -> tuple[float, Sequence[Array]]:
        worth, tension = old["worth"] + expand(parameters[0]), old["tension"] + parameters[1]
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

    terms, tension = np.zeros((TERMS, 2 * UNITS), np.float32), np.zeros_like(old["tension"])
    descend(loss, [terms, tension], [0.0004, 0.004], len(chances), steps)
    return old["worth"] + expand(terms), old["tension"] + tension


def fit_order(examples: list[Examples], old: dict[str, Array], steps: int) -> tuple[Array, Array]:
    """Return `urgency` and `closeness`, in logits."""
    rivals = np.concatenate([each.rivals for each in examples])
    # Each situation has terms of its own, beside those that all share.
    mixing = np.kron(
        np.vstack([np.ones(URGENCY[0]), 0.7 * np.eye(URGENCY[0])]), np.eye(2, dtype="f")
    )

    def tables(parameters: Sequence[Array]) -> tuple[Array, Array]:
        urgency = (expand(parameters[0]) @ mixing).T.reshape(URGENCY)
        return old["urgency"] + urgency, old["closeness"] + parameters[1] + parameters[1].swapaxes(
            2, 3
        )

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


def fit(games: list[Path], start: Path, out: Path, steps: int) -> None:
    """Fit the weights in `start` to some games, and write the result."""
    load_weights(state := new_state(), start)
    old = {name: np.array(getattr(state, name), np.float32) / SCALES[name] for name in FIELDS}
    examples = [Examples(path) for path in games]
    new = *fit_evaluation(examples, old, steps), *fit_order(examples, old, steps // 4)
    arrays = (np.rint(array * SCALES[name]) for name, array in zip(FIELDS, new, strict=True))
    out.write_bytes(zlib.compress(b"".join(array.astype("<i2").tobytes() for array in arrays), 9))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("start", type=Path, help="the weights to start from")
    parser.add_argument("out", type=Path)
    parser.add_argument("games", type=Path, nargs="+")
    parser.add_argument("--steps", type=int, default=1000)
    arguments = parser.parse_args()
    fit(arguments.games, arguments.start, arguments.out, arguments.steps)


if __name__ == "__main__":
    main()
