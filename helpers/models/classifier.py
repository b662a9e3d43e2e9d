"""What both kinds of classifier have: a Keras model, and all that it needs to read raw text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, ClassVar

import keras
import numpy as np
import pandas as pd
from scipy.special import softmax

from helpers.models import storage
from helpers.models.labels import for_each_label, label_numbers
from helpers.text import Sequences


@dataclass(frozen=True, eq=False)
class Classifier:
    """`model` is a plain Keras model; `padded(texts)` gives the ids that it takes."""

    kind: ClassVar[str]  # its name in a saved file

    settings: Any
    words: list[str] = field(repr=False)
    labels: list[Any]
    label_names: list[str]
    model: keras.Model = field(repr=False)

    @property
    def vectors(self) -> np.ndarray:
        """(words, dimension). Row i belongs to `words[i]`."""
        raise NotImplementedError

    def encode(self, texts: Iterable[str]) -> Sequences:
        """The ids that the model reads, without padding."""
        raise NotImplementedError

    def padded(self, texts: Iterable[str]) -> np.ndarray:
        """(texts, length) ids, ready for `model`."""
        raise NotImplementedError

    def logits(self, texts: Sequences, weights: Sequence[np.ndarray]) -> Iterator[np.ndarray]:
        """What `model` would give under `weights`, short of its sigmoid, a batch at a time."""
        raise NotImplementedError

    def word_scores(self, count: int | None = None) -> np.ndarray:
        """(words, labels): how far each of the first `count` words pushes towards each label."""
        raise NotImplementedError

    def calibration(self, lengths: np.ndarray) -> np.ndarray:
        """What `predict` multiplies the logits by, for texts with these numbers of ids."""
        return np.ones(len(lengths))

    def predict(self, texts: Iterable[str]) -> pd.DataFrame:
        """Probabilities: one row for each text, and one column for each label."""
        texts = [texts] if isinstance(texts, str) else texts
        if hasattr(texts, "__len__") and len(texts) == 0:  # type: ignore[arg-type]
            return pd.DataFrame(columns=self.labels, dtype=float)
        ids = self.encode(texts)
        logits = np.concatenate(list(self.logits(ids, self.model.get_weights())), dtype=float)
        logits = for_each_label(logits) * self.calibration(ids.lengths)[:, None]
        index = texts.index if isinstance(texts, pd.Series) else None
        return pd.DataFrame(softmax(logits, axis=1), index, self.labels)

    def evaluate(self, frame: pd.DataFrame) -> float:
        """The share of `frame`'s rows whose label the model gets right, from 0 to 1."""
        truth = label_numbers(frame, self.labels)
        return float(np.mean(self.predict(frame.text).to_numpy().argmax(axis=1) == truth))

    def save(self, path: str | Path) -> None:
        """Write one file that `load_classifier` reads back."""
        facts = {part.name: getattr(self, part.name) for part in fields(self)}
        facts |= {"kind": self.kind, "settings": asdict(self.settings)}
        weights = facts.pop("model").get_weights()
        storage.write(Path(path).expanduser(), facts, weights)
