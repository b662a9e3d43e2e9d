"""Train the n-gram classifier: plain gradient descent, in which telling n-grams move fastest."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from helpers.models.classifier import Classifier
from helpers.models.defaults import suggest_ngram_settings
from helpers.models.loop import Loop, Schedule, batches_for
from helpers.models.ngrams import NgramClassifier, build_ngram_model
from helpers.models.settings import MOST_WEIGHTS, NgramSettings
from helpers.text import RESERVED, Sequences, make_corpus

LENGTH_POWER = 0.5
SMOOTHING = 2  # added to every count
LIFT = 0.3  # how far the finished bias is moved in favour of rare labels


def log_count_ratios(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The log of how much commoner each row is in one label's counts than in the other's."""
    # The rarer label gets less smoothing, or it would seem to own every rare n-gram.
    added = 2 * SMOOTHING / (one.sum() + other.sum())
    return np.log((one / one.sum() + added) / (other / other.sum() + added))


def paces(texts: Sequences, truth: np.ndarray, rows: int) -> np.ndarray:
    """How fast each row learns: faster if it is rare and, with two labels, if it is one-sided."""
    counts = np.bincount(texts.ids, minlength=rows)
    seen = np.flatnonzero(counts)
    counts = counts[seen]
    rarities = np.log((len(texts) + 1) / counts)  # tf-idf's weight
    if truth.max() == 1:
        inside = np.bincount(texts[truth == 1].flat(), minlength=rows)[seen]
        speeds = rarities * np.abs(log_count_ratios(inside, counts - inside)) ** 1.5
    else:
        speeds = rarities**2
    found = np.zeros(rows, np.float32)
    found[seen] = speeds / (np.average(speeds, weights=counts) or 1)
    return found


class NgramRun(Loop):
    """`train_ngram_classifier`, one step at a time.

    Lesson 08 multiplies a learned table by a frozen one. This keeps only their product, so each
    row's pace is the square of its frozen number.
    """

    classifier: NgramClassifier

    def __init__(
        self, training: pd.DataFrame, validation: pd.DataFrame | None, settings: NgramSettings
    ) -> None:
        super().__init__(training, validation)
        labels = len(self.labels)
        if settings.buckets * labels > MOST_WEIGHTS:
            raise ValueError(f"buckets x the number of labels must be at most {MOST_WEIGHTS:,}.")
        size, steps = batches_for(len(training), wanted=40, largest=250)
        self.schedule = Schedule(size, steps * settings.epochs, size * (4 if labels == 2 else 2))
        words = make_corpus(training.text, settings.tokens).words[len(RESERVED) : 20_000]
        model = build_ngram_model(settings, labels, LENGTH_POWER)
        self.classifier = NgramClassifier(
            settings, list(words), self.labels, self.label_names, model, LENGTH_POWER
        )
        self._weights = [np.zeros(weight.shape, np.float32) for weight in model.weights]
        self._batches: dict[int, tuple[Any, np.ndarray]] = {}

    def _start(self, texts: Sequences) -> None:
        self._paces = paces(texts, self._truth, rows=len(self._weights[0]))

    def _step(self, texts: Sequences, truth: np.ndarray, rate: float) -> np.ndarray:
        first = texts.starts[0]  # every epoch has the same batches, so each is numbered once
        if first not in self._batches:
            numbers, rows = pd.factorize(texts.flat())
            renumbered = Sequences.packed(numbers.astype(np.int32), texts.lengths)
            self._batches[first] = renumbered.counts(len(rows)), rows
        (table, bias), (counts, rows) = self._weights, self._batches[first]

        used = table.take(rows, axis=0)  # only these rows can move
        divisors = texts.lengths[:, None].astype(np.float32) ** LENGTH_POWER
        logits = counts @ used / divisors + bias
        errors = rate * self._errors(logits, truth)
        used -= counts.T @ (errors / divisors) * self._paces.take(rows)[:, None]
        table[rows] = used
        bias -= errors.sum(axis=0) / self.schedule.batch_size  # every text uses it, so go slowly
        return logits

    def _finished_weights(self) -> list[np.ndarray]:
        table, bias = self._weights
        counts = np.bincount(self._truth)
        return [table, bias + LIFT * np.log(counts[0] / counts)[-bias.shape[1] :]]


def train_ngram_classifier(frame: pd.DataFrame, **options: Any) -> Classifier:
    """Train lesson 08's hashed n-gram model. `options` are the fields of NgramSettings."""
    return NgramRun(frame, None, replace(suggest_ngram_settings(frame), **options)).finish()
