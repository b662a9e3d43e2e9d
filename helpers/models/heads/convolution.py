"""Filters slide along the text, and each keeps its strongest response."""

import numpy as np

from helpers.models.heads.base import Backward, Gradients, Head, Weights, by_row
from helpers.text import Sequences

FILTERS, WINDOW = 16, 3


class Convolution(Head):
    title = "Convolution"
    layers = {
        "Conv1D": {"filters": FILTERS, "kernel_size": WINDOW, "activation": "relu"},
        "GlobalMaxPooling1D": {},
    }
    rate = 0.02
    shortest = WINDOW

    def read(self, weights: Weights, texts: Sequences) -> tuple[np.ndarray, Backward]:
        table, kernel, bias = weights
        ids = texts.padded(self.length, self.padding).T.copy()  # (places, texts)
        starts = self.length - WINDOW + 1
        # Score each word once for each place in the window, then add up the scores.
        responses = (table @ kernel[0] + bias).take(ids[:starts], axis=0)
        for k in range(1, WINDOW):
            responses += (table @ kernel[k]).take(ids[k : k + starts], axis=0)
        peaks = np.maximum(responses.max(axis=0), 0)  # (texts, filters)

        def backward(errors: np.ndarray) -> Gradients:
            # Only a filter's strongest window learns. Windows that tie share the gradient.
            wins = np.flatnonzero(responses == np.where(peaks > 0, peaks, np.inf))
            window, filter_ = np.divmod(wins, FILTERS)
            peak = wins % peaks.size
            shares = errors.take(peak) / np.bincount(peak).take(peak)
            # Number the cells of `ids` that those windows cover.
            cells = window + len(texts) * np.arange(WINDOW)[:, None]
            covered = np.bincount(cells.ravel(), minlength=ids.size) > 0
            number, used = np.cumsum(covered) - 1, ids.ravel()[covered]
            spread = np.zeros((len(used), WINDOW * FILTERS), np.float32)
            spread[number[cells], FILTERS * np.arange(WINDOW)[:, None] + filter_] = shares

            to_kernel = (table.take(used, axis=0).T @ spread).reshape(-1, WINDOW, FILTERS)
            uses = spread @ np.hstack(list(kernel)).T
            to_bias = (errors * (peaks > 0)).sum(axis=0)
            return by_row(table, used, uses, to_kernel.swapaxes(0, 1), to_bias)

        return peaks, backward
