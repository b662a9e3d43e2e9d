"""A text's vectors, laid end to end."""

import numpy as np

from helpers.models.heads.base import Backward, Head, Weights, by_row
from helpers.text import Sequences


class Flatten(Head):
    title = "Flatten"
    layers = {"Flatten": {}}
    rate = 0.01

    def read(self, weights: Weights, texts: Sequences) -> tuple[np.ndarray, Backward]:
        (table,), ids = weights, texts.padded(self.length, self.padding)
        features = table.take(ids, axis=0).reshape(len(ids), -1)
        return features, lambda errors: by_row(table, ids, errors)

    def word_scores(self, weights: Weights, count: int) -> np.ndarray:
        """Each place has weights of its own, so take the mean over the places."""
        table, kernel, _ = weights
        return table[:count] @ kernel.reshape(self.length, table.shape[1], -1).mean(axis=0)
