"""Lesson 08's model: each hashed n-gram has a score for each label, and a text adds them up."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import keras
import numpy as np

from helpers.models.classifier import Classifier
from helpers.models.hashing import hashed_ngrams, hashes_of, rows_of
from helpers.models.labels import for_each_label, outputs_for
from helpers.models.settings import NgramSettings
from helpers.text import Sequences


def build_ngram_model(settings: NgramSettings, labels: int, length_power: float) -> keras.Model:
    """The sum of a text's rows, over its number of rows to `length_power`, plus a bias."""
    outputs, activation = outputs_for(labels)
    ids = keras.Input((None,), dtype="int32")
    rows = keras.layers.Embedding(settings.buckets + 1, outputs, "zeros", name="scores")(ids)
    count = keras.ops.sum(keras.ops.cast(keras.ops.sign(ids), "float32"), axis=1, keepdims=True)
    total = keras.ops.sum(rows, axis=1) / count**length_power
    # The bias is a table with one row, which every text looks up.
    bias = keras.layers.Embedding(1, outputs, "zeros", name="bias")(0 * ids[:, 0])
    return keras.Model(ids, keras.layers.Activation(activation)(total + bias))


@dataclass(frozen=True, eq=False)
class NgramClassifier(Classifier):
    kind = "ngrams"

    settings: NgramSettings
    length_power: float

    @property
    def vectors(self) -> np.ndarray:
        """Each word's own row: its scores, without those of its subwords."""
        rows = rows_of(hashes_of(tuple(self.words)), self.settings.buckets)
        return self.model.weights[0].numpy()[rows]

    def encode(self, texts: Iterable[str]) -> Sequences:
        return hashed_ngrams(texts, self.settings)

    def padded(self, texts: Iterable[str]) -> np.ndarray:
        ids = self.encode(texts)
        return ids.padded(ids.lengths.max(), "post")

    def logits(self, texts: Sequences, weights: Sequence[np.ndarray]) -> Iterator[np.ndarray]:
        table, bias = weights
        for start in range(0, len(texts), 2500):
            batch = texts[start : start + 2500]
            totals = batch.counts(len(table)) @ table
            yield totals / batch.lengths[:, None] ** self.length_power + bias

    def word_scores(self, count: int | None = None) -> np.ndarray:
        return for_each_label(self.vectors[:count])
