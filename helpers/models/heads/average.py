"""The mean of a text's vectors."""

import numpy as np

from helpers.models.heads.base import Backward, Gradients, Head, Weights
from helpers.text import PADDING, Sequences


class Average(Head):
    title = "Average"
    layers = {"GlobalAveragePooling1D": {}}
    rate = 0.05
    can_mask = True
    reads_order = False

    def read(self, weights: Weights, texts: Sequences) -> tuple[np.ndarray, Backward]:
        (table,) = weights
        counts = texts.counts(len(table))
        # Padding is counted, never visited: it is one row, used so many times.
        lengths = texts.lengths.astype(np.float32)
        zeros = np.zeros_like(lengths) if self.masked else self.length - lengths
        divisors = (lengths + zeros)[:, None]

        def spread(shares: np.ndarray) -> np.ndarray:
            rows = counts.T @ shares
            rows[PADDING] += zeros @ shares
            return rows

        def backward(errors: np.ndarray) -> Gradients:
            shares = errors / divisors
            return Gradients([spread(shares)], spread(shares**2))

        return (counts @ table + np.outer(zeros, table[PADDING])) / divisors, backward

    def logits(self, weights: Weights, texts: Sequences) -> tuple[np.ndarray, Backward]:
        """With one output, score each word first and average the scores, as lesson 07 does."""
        table, kernel, bias = weights
        if len(bias) > 1:
            return super().logits(weights, texts)
        averages, back_to_scores = self.read([table @ kernel], texts)

        def backward(errors: np.ndarray) -> Gradients:
            (scores,), squares = back_to_scores(errors)
            found = [scores.dot(kernel.T), table.T @ scores, errors.sum(axis=0)]
            return Gradients(found, squares.dot(kernel.T**2))

        return averages + bias, backward
