"""The course's main model: an Embedding layer, a head, and a Dense layer."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import keras
import numpy as np

from helpers.models.classifier import Classifier
from helpers.models.labels import for_each_label, outputs_for
from helpers.models.settings import Settings
from helpers.text import Sequences, make_corpus


def build_model(settings: Settings, labels: int = 2) -> keras.Model:
    """A new model, with the weights that `keras.utils.set_random_seed(settings.seed)` gives."""
    before = random.getstate()  # Keras seeds each layer from Python's generator: borrow it
    random.seed(settings.seed)
    try:
        table = keras.layers.Embedding(
            settings.vocab_size, settings.embedding_dim, mask_zero=settings.masked
        )
        wanted = settings.make_head().layers.items()
        head = [getattr(keras.layers, name)(**arguments) for name, arguments in wanted]
        head[0].supports_masking |= settings.masked  # or Keras 3.16 warns, wrongly, about a GRU
        dense = keras.layers.Dense(*outputs_for(labels))
        ids = keras.Input((settings.max_length,), dtype="int32")
        return keras.Sequential([ids, table, *head, dense])
    finally:
        random.setstate(before)


@dataclass(frozen=True, eq=False)
class EmbeddingClassifier(Classifier):
    kind = "embedding"

    settings: Settings
    short_length: int  # a text with fewer tokens than this gets a more cautious probability
    short_power: float

    @property
    def vectors(self) -> np.ndarray:
        return self.model.weights[0].numpy()[: len(self.words)]

    def encode(self, texts: Iterable[str]) -> Sequences:
        ids = make_corpus(texts, self.settings.tokens).encoded_with(self.words)
        return ids.truncated(self.settings.max_length, self.settings.truncating)

    def padded(self, texts: Iterable[str]) -> np.ndarray:
        return self.encode(texts).padded(self.settings.max_length, self.settings.padding)

    def logits(self, texts: Sequences, weights: Sequence[np.ndarray]) -> Iterator[np.ndarray]:
        head = self.settings.make_head()
        size = 250 if head.reads_order else 5000
        for start in range(0, len(texts), size):
            yield head.logits(weights, texts[start : start + size])[0]

    def word_scores(self, count: int | None = None) -> np.ndarray:
        head, weights = self.settings.make_head(), self.model.get_weights()
        return for_each_label(head.word_scores(weights, len(self.words[:count])))

    def calibration(self, lengths: np.ndarray) -> np.ndarray:
        """The average of two strong words is far more extreme than any review seen in training.
        Shrinking its logit tames the probability, and keeps the verdict."""
        return np.minimum(1, lengths / self.short_length) ** self.short_power
