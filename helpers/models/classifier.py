"""A trained Keras model together with all that it needs to read raw text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import keras
import numpy as np
import pandas as pd
import tensorflow as tf
from scipy.special import softmax

from helpers.models import engine, ngrams, storage
from helpers.models.networks import build_model
from helpers.models.settings import NgramSettings, Settings
from helpers.text import Sequences, make_corpus


@dataclass(frozen=True, eq=False)
class Classifier:
    """`model` is a plain Keras model; `padded(texts)` gives the ids that it takes."""

    settings: Settings | NgramSettings
    words: list[str] = field(repr=False)
    labels: list[Any]
    label_names: list[str]
    short_length: int  # a text with fewer tokens gets a more cautious probability
    model: keras.Model = field(repr=False)

    @property
    def vectors(self) -> np.ndarray:
        """(words, dimension). Row i belongs to `words[i]`."""
        return self.model.weights[0].numpy()[self._rows()]

    def encode(self, texts: Iterable[str]) -> Sequences:
        """The ids that the model reads, cut to length but not padded."""
        corpus = make_corpus(texts, self.settings.tokens)
        if isinstance(self.settings, NgramSettings):
            return ngrams.hashed_ngrams(corpus, self.settings)
        sequences = corpus.encoded_with(self.words)
        return sequences.truncated(self.settings.max_length, self.settings.truncating)

    def padded(self, texts: Iterable[str]) -> np.ndarray:
        """(texts, length) ids, ready for `model`."""
        sequences = self.encode(texts)
        if isinstance(self.settings, NgramSettings):
            return sequences.padded(sequences.lengths.max(), "post")
        return sequences.padded(self.settings.max_length, self.settings.padding)

    def logits_in_batches(self, sequences: Sequences, weights: Any = None) -> Iterator[np.ndarray]:
        """(batch, labels) logits, under the model's own weights unless others are given."""
        if weights is None:
            weights = [tf.convert_to_tensor(weight) for weight in self.model.weights]
        forward = engine.forward_for(self.settings)
        size = 2500 if forward is engine.pooled else 250
        for start in range(0, len(sequences), size):
            inputs = engine.inputs_for(self.settings, sequences[start : start + size])
            graph = engine.compiled(engine.class_logits, forward, weights, inputs)
            yield graph(weights, inputs).numpy()

    def predict(self, texts: Iterable[str]) -> pd.DataFrame:
        """Probabilities: one row for each text, and one column for each label."""
        if hasattr(texts, "__len__") and len(texts) == 0:  # type: ignore[arg-type]
            return pd.DataFrame(columns=self.labels, dtype=float)
        sequences = self.encode([texts] if isinstance(texts, str) else texts)
        logits = np.concatenate(list(self.logits_in_batches(sequences)), dtype=float)
        # An average of two strong words is far more extreme than any review seen in training.
        # Shrinking it, as neutral words would, tames the probability and keeps the verdict.
        logits *= np.minimum(1, sequences.lengths / self.short_length)[:, None]
        index = texts.index if isinstance(texts, pd.Series) else None
        return pd.DataFrame(softmax(logits, axis=1), index, self.labels)

    def evaluate(self, frame: pd.DataFrame) -> float:
        """The share of `frame`'s rows whose label the model gets right, from 0 to 1."""
        truth = label_numbers(frame, self.labels)
        return float(np.mean(self.predict(frame.text).to_numpy().argmax(axis=1) == truth))

    def save(self, path: str | Path) -> None:
        """Write one file that `load_classifier` reads back."""
        facts = {name: getattr(self, name) for name in storage.FACTS}
        storage.write(Path(path).expanduser(), self.settings, facts, self.model.get_weights())

    def _rows(self) -> np.ndarray | slice:
        if isinstance(self.settings, NgramSettings):
            return ngrams.rows_of(ngrams.word_hashes(tuple(self.words)), self.settings.buckets)
        return slice(len(self.words))


def load_classifier(path: str | Path) -> Classifier:
    """Read a file written by `Classifier.save`. No code in the file is ever run."""
    with storage.read(Path(path).expanduser()) as (settings, facts, weights):
        model = build_model(settings, len(facts["labels"]))
        model.set_weights(weights)
        return Classifier(settings=settings, model=model, **facts)


def labels_of(frame: pd.DataFrame) -> list[Any]:
    """The sorted labels of a DataFrame, after checking that it has the course's two columns."""
    found = list(frame.columns) if isinstance(frame, pd.DataFrame) else [type(frame).__name__]
    if not {"text", "label"} <= set(found):
        raise ValueError(f"Expected a DataFrame with the columns 'text' and 'label', not {found}.")
    if frame.empty:
        raise ValueError("The DataFrame has no rows.")
    if frame.label.isna().any():
        raise ValueError(f"The label is missing in {frame.label.isna().sum():,} of the rows.")
    labels = frame.label.drop_duplicates().tolist()
    return sorted(labels, key=lambda label: (isinstance(label, str), label))


def label_numbers(frame: pd.DataFrame, labels: list[Any]) -> np.ndarray:
    """Each row's position in `labels`."""
    if strangers := [label for label in labels_of(frame) if label not in labels]:
        raise ValueError(f"The labels {strangers[:5]} are not among those trained on: {labels}.")
    numbers = {label: number for number, label in enumerate(labels)}
    return np.array([numbers[label] for label in frame.label.tolist()], dtype=np.int32)
