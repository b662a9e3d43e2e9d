"""Train the Embedding classifier: what `model.fit` does, without building a TensorFlow graph."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import keras
import numpy as np
import pandas as pd

from helpers.models.adam import Adam
from helpers.models.classifier import Classifier
from helpers.models.defaults import suggest_settings
from helpers.models.embedding import EmbeddingClassifier, build_model
from helpers.models.labels import label_numbers, labels_to_learn
from helpers.models.loop import Loop, Schedule, batches_for
from helpers.models.settings import Settings
from helpers.text import Sequences, make_corpus

SHORT_POWER = 0.9  # see EmbeddingClassifier.calibration; chosen on half of the short reviews


class Pretrained(NamedTuple):
    """A table to start from. `pace` scales its learning rate: 0 freezes it."""

    words: Sequence[str]
    table: np.ndarray
    pace: float


def schedule(settings: Settings, texts: int) -> Schedule:
    size, steps = batches_for(texts, wanted=80, largest=312)
    rate = settings.make_head().rate
    rate *= min(1, math.sqrt(80 / steps))  # large data takes more steps, so smaller ones
    rate *= min(1, math.sqrt(16 / min(64, settings.embedding_dim)))  # a wide table learns faster
    return Schedule(size, steps * settings.epochs, round(rate, 4))


class Run(Loop):
    """`train_classifier`, one step at a time."""

    classifier: EmbeddingClassifier

    def __init__(
        self,
        training: pd.DataFrame,
        validation: pd.DataFrame | None,
        settings: Settings,
        pretrained: Pretrained | None = None,
    ) -> None:
        if not isinstance(settings, Settings):
            raise TypeError(f"settings must be a Settings(...), not {settings!r}.")
        super().__init__(training, validation)
        self.settings, self.schedule = settings, schedule(settings, len(training))
        corpus = make_corpus(training.text, settings.tokens)
        model = build_model(settings, len(self.labels))
        table, *rest = model.get_weights()
        start = pretrained or Pretrained(corpus.words[: settings.vocab_size], table, pace=1)
        shortest_tenth = min(np.percentile(corpus.sequences.lengths, 10), settings.max_length)
        short_length = int(shortest_tenth) if settings.masked_average else 1
        self.classifier = EmbeddingClassifier(
            settings,
            list(start.words),
            self.labels,
            self.label_names,
            model,
            short_length,
            SHORT_POWER,
        )
        self._weights, self._pace = [start.table.copy(), *rest], start.pace
        # Rows past the last word are never looked up, so Adam would never move them.
        self._adam = Adam([self._weights[0][: len(start.words)], *rest])
        self._head = settings.make_head()

    def weights(self) -> list[Any]:
        """Copies of the weights as they stand now, as tensors in Keras's order."""
        return [keras.ops.convert_to_tensor(weight.copy()) for weight in self._weights]

    def _step(self, texts: Sequences, truth: np.ndarray, rate: float) -> np.ndarray:
        logits, backward = self._head.logits(self._adam.weights, texts)
        rates = [rate * self._pace] + [rate] * (len(self._weights) - 1)
        self._adam.step(backward(self._errors(logits, truth)), rates)
        return logits


def train_classifier(
    training: pd.DataFrame,
    validation: pd.DataFrame | None = None,
    settings: Settings | None = None,
) -> Classifier:
    """Train a new Embedding model, with `suggest_settings(training)` unless others are given.

    `validation` is only checked for labels that the model could never give.
    """
    if validation is not None:
        label_numbers(validation, labels_to_learn(training))
    return Run(training, None, settings or suggest_settings(training)).finish()
