"""Keras's Adam in NumPy. tests/models/test_equal_to_keras.py holds the two equal."""

from collections.abc import Sequence

import numpy as np

from helpers.models.heads.base import Gradients

EPSILON = 1e-7


class Adam:
    """Moves `weights` in place, each by its recent gradient over that gradient's usual size.

    For a row of the table, Keras takes the size from each use of the row, not from their sum. So
    a row that a batch uses thousands of times, as it does the padding's, takes huge steps.
    """

    def __init__(self, weights: Sequence[np.ndarray]) -> None:
        self.weights, self.steps = weights, 0
        self.sums = [np.zeros_like(weight) for weight in weights]
        self.squares = [np.zeros_like(weight) for weight in weights]

    def step(self, gradients: Gradients, rates: Sequence[float]) -> None:
        self.steps += 1
        new_squares = [gradients.table_squares, *map(np.square, gradients.weights[1:])]
        # Fading sums, where Keras keeps fading means. These factors make up the difference.
        scale = 0.1 / (1 - 0.9**self.steps) * ((1 - 0.999**self.steps) / 0.001) ** 0.5
        epsilon = EPSILON / 0.001**0.5
        state = zip(self.weights, self.sums, self.squares, rates, strict=True)
        news = zip(gradients.weights, new_squares, strict=True)
        for (weight, total, squares, rate), (gradient, square) in zip(state, news, strict=True):
            if rate == 0:  # frozen
                continue
            total *= 0.9
            total += gradient
            squares *= 0.999
            squares += square
            move = np.sqrt(squares, out=square)
            move += epsilon
            np.divide(total, move, out=move)
            move *= rate * scale
            weight -= move
