"""The engine's evaluation and its order of moves as they are trained, in floats and logits."""

import numpy as np
from dataset import Examples
from groups import BATCH, Batch, backward, forward
from order import Order, rank, rank_backward
from scipy import special

from tictacflow import Rules
from tictacflow.engine.setup import new_state, set_position
from tictacflow.engine.state import (
    BLOCK,
    LINE_LANES,
    LINE_UNITS,
    SQUARE_LANES,
    SQUARE_UNITS,
    STRIDE,
)
from tictacflow.engine.weights import ORDER
from tictacflow.kernels import Array, allocate, allocate_array

Weights = dict[str, Array]

# How much the order of moves counts beside the chances, in the sums that they share.
ORDER_SHARE = 0.2
_UNLIKELY = 0.001  # A move with less chance isn't worth passing back.
_TINY = 1e-9  # Keeps a log finite.
TOTAL_SCALE = 0.25  # Brings the totals to about the size of the other inputs.

# The totals, in the order of the first layer's weights: the mover's, and then the other side's.
_SQUARES, _LINES = np.arange(SQUARE_UNITS), SQUARE_LANES + np.arange(LINE_UNITS)
_INPUTS = np.concatenate([_SQUARES, _LINES, _SQUARES + SQUARE_UNITS, _LINES + LINE_UNITS])


class Network:
    """Works out the loss of a batch of examples, and its gradients."""

    def __init__(self, examples: Examples, dice: np.random.Generator) -> None:
        self._examples, self._dice = examples, dice
        self._cells = np.ctypeslib.as_ctypes(examples.cells)
        # Each position is moved by a cell or two at random, so that it meets the squares anew.
        side, s = examples.longest_side + BLOCK - 1, new_state()
        set_position(s, Rules.parse(f"{side}x{side}k5").start())
        self._batch = b = allocate(Batch)
        b.groups, b.lines_start, b.sums_length = s.groups, s.lines_start, s.sums_length
        self._order = allocate(Order)
        self._sums, self._of_sums = (allocate_array("f4", BATCH * s.sums_length) for _ in range(2))
        self._squares, self._lines, self._biases, self._totals, self._spans = map(
            np.ctypeslib.as_array, (b.squares, b.lines, b.biases, b.totals, b.spans)
        )

    def loss(self, w: Weights, batch: Array) -> tuple[tuple[float, float], Weights]:
        """Return the chances' squared error, the surprise at the best moves, and the gradients."""
        inputs = self._inputs(w, batch)
        surprise, of_order = self._order_loss(w, batch)
        tensions = np.eye(w["tension_weights"].shape[1], dtype="f")[self._examples.tensions[batch]]
        tensions = tensions.reshape(BATCH, -1)
        first = inputs @ np.vstack(w["first_weights"]) + tensions @ np.vstack(w["tension_weights"])
        first = np.maximum(first, 0)
        second = np.maximum(first @ w["second_weights"] + w["second_biases"], 0)
        errors = special.expit(second @ w["output_weights"]) - self._examples.chances[batch]

        of_second = np.outer(errors, w["output_weights"]) * (second > 0)
        of_first = of_second @ w["second_weights"].T * (first > 0)
        slopes = self._pass_back(of_first @ np.vstack(w["first_weights"]).T) | {
            "tension_weights": tensions.T @ of_first,
            "first_weights": inputs.T @ of_first,
            "second_weights": first.T @ of_second,
            "second_biases": of_second.sum(axis=0),
            "output_weights": errors @ second,
        }
        return (float(np.mean(errors**2)), surprise), slopes | of_order

    def _order_loss(self, w: Weights, batch: Array) -> tuple[float, Weights]:
        for name in ORDER:
            self._view(name)[0], self._view(name)[1] = w[name], 0
        self._view("rivals")[:] = rivals = self._examples.rivals[batch]
        self._view("settings")[:] = self._examples.settings[batch]
        rank(self._order, self._batch, self._sums)
        priorities = self._view("parts") @ np.ones(LINE_LANES, "f")
        chances = special.softmax(np.where(rivals, priorities, -99), axis=1)
        surprise = -np.mean(np.log(chances[rivals[:, 0] != 0, 0] + _TINY))
        chances[chances < _UNLIKELY] = 0
        chances[:, 0] -= chances.sum(axis=1)
        self._view("slopes")[:] = chances * (rivals != 0) * ORDER_SHARE
        self._view("of_totals")[:] = 0
        rank_backward(self._order, self._batch, self._sums, self._of_sums)
        return float(surprise), {name: self._view(name)[1] / ORDER_SHARE for name in ORDER}

    def _view(self, name: str) -> Array:
        return np.ctypeslib.as_array(getattr(self._order, name))

    def _inputs(self, w: Weights, batch: Array) -> Array:
        self._squares[0] = w["square_weights"], np.roll(w["square_weights"], SQUARE_UNITS, axis=1)
        self._lines[0] = w["line_weights"]
        self._biases[0] = np.concatenate([*[w["square_biases"]] * 2, *[w["line_biases"]] * 2])
        shifts = self._dice.integers(BLOCK, size=(BATCH, 2)) @ (STRIDE, 1)
        self._spans.T[:] = self._examples.starts[batch], self._examples.starts[batch + 1], shifts
        forward(self._batch, self._cells, self._sums)
        return self._totals[:, _INPUTS] * TOTAL_SCALE

    def _pass_back(self, of_inputs: Array) -> Weights:
        self._totals[:, _INPUTS] = of_inputs * TOTAL_SCALE
        self._totals[:, :SQUARE_LANES] += self._view("of_totals")
        self._squares[1] = self._lines[1] = self._biases[1] = 0
        backward(self._batch, self._cells, self._sums, self._of_sums)
        biases = self._biases[1, _INPUTS].reshape(2, -1).sum(axis=0)
        ours, theirs = self._squares[1]
        return {
            "square_weights": ours + np.roll(theirs, SQUARE_UNITS, axis=1),
            "square_biases": biases[:SQUARE_UNITS],
            "line_weights": self._lines[1],
            "line_biases": biases[SQUARE_UNITS:],
        }
