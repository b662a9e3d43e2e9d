"""The training loop. It pauses after every batch, so that a panel can draw or stop."""

from collections.abc import Generator, Iterator
from typing import Any

import numpy as np
import pandas as pd
import tensorflow as tf

from helpers.models import engine, ngrams
from helpers.models.classifier import Classifier, label_numbers, labels_of
from helpers.models.networks import build_model
from helpers.models.settings import NgramSettings, Settings, schedule
from helpers.text import RESERVED, make_corpus

MOST_LABELS = 200


class Run:
    """One training of one new model. `steps()` does the work; the rest reports on it.

    `history` maps "training" and "validation" to lists of (epochs done, accuracy).
    `table_pace` scales the Embedding table's learning rate: 0 freezes the table.
    """

    def __init__(
        self,
        training: pd.DataFrame,
        validation: pd.DataFrame | None,
        settings: Settings | NgramSettings,
        table_pace: float = 1.0,
    ) -> None:
        self.table_pace = table_pace
        self.training, self.validation, self.settings = training, validation, settings
        self.history: dict[str, list[tuple[float, float]]] = {"training": [], "validation": []}
        self.classifier = _untrained(training, settings)
        self.schedule = schedule(settings, len(training))

    def steps(self) -> Iterator[int]:
        """Train, yielding the number of steps done so far whenever it is safe to pause."""
        classifier, plan, settings = self.classifier, self.schedule, self.settings
        labels = label_numbers(self.training, classifier.labels)
        texts = classifier.encode(self.training.text)
        weights = classifier.model.get_weights()
        forward, self._ratios = engine.forward_for(settings), []
        if isinstance(settings, NgramSettings):
            self._ratios = [tf.constant(ngrams.log_count_ratios(texts, labels, weights[0].shape))]
            forward, weights = engine.scaled_sum, [weights[0], weights[2]]
        self._state = engine.adam_state(weights)
        if self.validation is not None:
            truth = label_numbers(self.validation, classifier.labels)
            held_out = classifier.encode(self.validation.text)
        yield 0

        random, step, graph = np.random.default_rng(settings.seed), 0, None
        for _ in range(settings.epochs):
            order = random.permutation(len(texts))
            for start in range(0, len(texts), plan.batch_size):
                rows = order[start : start + plan.batch_size]
                rate, step = plan.rate * (1 - step / plan.steps), step + 1
                arguments = (
                    self._state,
                    engine.inputs_for(settings, texts[rows]) + self._ratios,
                    labels[rows],
                    np.array([rate * self.table_pace, rate, plan.epsilon, step], dtype=np.float32),
                )
                if graph is None:
                    graph = engine.compiled(engine.adam_step, forward, *arguments)
                self._record("training", step, graph(*arguments).numpy(), labels[rows])
                yield step
                halves = 2 * settings.epochs  # validate every half epoch
                if self.validation is not None and step * halves % plan.steps < halves:
                    logits = yield from self._logits(held_out, step)
                    self._record("validation", step, logits, truth)
        classifier.model.set_weights(self.weights())

    def weights(self) -> list[Any]:
        """The model's weights as they stand now, in Keras's order."""
        weights = [tf.convert_to_tensor(weight) for weight in self._state[0]]
        if self._ratios:  # fold the two tables into one
            return [weights[0] * self._ratios[0], tf.eye(len(weights[1])), weights[1]]
        return weights

    def finish(self) -> Classifier:
        """Train to the end without pausing."""
        for _ in self.steps():
            pass
        return self.classifier

    @property
    def accuracy(self) -> float:
        """The latest accuracy on the validation texts."""
        return self.history["validation"][-1][1]

    def _logits(self, texts: Any, step: int) -> Generator[int, None, np.ndarray]:
        batches = []
        for batch in self.classifier.logits_in_batches(texts, self.weights()):
            batches.append(batch)
            yield step
        return np.concatenate(batches)

    def _record(self, name: str, step: int, logits: np.ndarray, truth: np.ndarray) -> None:
        epochs = self.settings.epochs * step / self.schedule.steps
        self.history[name].append((epochs, float(np.mean(logits.argmax(axis=1) == truth))))


def _untrained(training: pd.DataFrame, settings: Settings | NgramSettings) -> Classifier:
    if not isinstance(settings, Settings | NgramSettings):
        raise TypeError(f"settings must be a Settings(...), not {settings!r}.")
    labels = labels_of(training)
    if not 2 <= len(labels) <= MOST_LABELS:
        raise ValueError(f"Training needs 2 to {MOST_LABELS} labels, but found {len(labels):,}.")
    corpus = make_corpus(training.text, settings.tokens)
    if isinstance(settings, NgramSettings):
        if settings.buckets * len(labels) > 50_000_000:
            raise ValueError("buckets x the number of labels must be at most 50,000,000.")
        words, short_length = corpus.words[len(RESERVED) : 20_000], 1
    else:
        words = corpus.words[: settings.vocab_size]
        shortest_tenth = min(np.percentile(corpus.sequences.lengths, 10), settings.max_length)
        short_length = int(shortest_tenth) if settings.head == "average" and settings.mask else 1
    names = [str(training.attrs.get("label_names", {}).get(label, label)) for label in labels]
    model = build_model(settings, len(labels))
    return Classifier(settings, list(words), labels, names, short_length, model)


def train_classifier(
    training: pd.DataFrame,
    validation: pd.DataFrame | None = None,
    settings: Settings | None = None,
) -> Classifier:
    """Train a new Embedding model. `validation` is scored on the way, and never learned from."""
    return Run(training, validation, settings or Settings()).finish()


def train_ngram_classifier(frame: pd.DataFrame, **options: Any) -> Classifier:
    """Train lesson 08's hashed n-gram model. `options` are the fields of NgramSettings."""
    # Each label needs a column, so more labels get fewer buckets.
    fewer = NgramSettings.buckets >> (len(labels_of(frame)) // 4).bit_length()
    options.setdefault("buckets", fewer)
    return Run(frame, None, NgramSettings(**options)).finish()
