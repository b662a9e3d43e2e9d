"""The training loop of both models. It pauses after every batch, so a panel can draw or stop."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import softmax
from threadpoolctl import ThreadpoolController

from helpers.models.classifier import Classifier
from helpers.models.labels import class_weights, for_each_label, label_numbers, labels_to_learn
from helpers.text import Sequences
from helpers.waiting import meanwhile, progress

THREADS = ThreadpoolController()


@dataclass(frozen=True)
class Schedule:
    """The batch size, and a learning rate that falls in a straight line to 0 over `steps`."""

    batch_size: int
    steps: int
    rate: float


class Loop:
    """One training of one new model. `steps()` does the work; the rest reports on it.

    `history` maps "training" and "validation" to lists of (epochs done, accuracy).
    Subclasses set `classifier` and `schedule`, and say how to start and how to take one step.
    """

    classifier: Classifier
    schedule: Schedule

    def __init__(self, training: pd.DataFrame, validation: pd.DataFrame | None) -> None:
        self.training, self.validation = training, validation
        self.labels = labels_to_learn(training)
        names = training.attrs.get("label_names", {})
        self.label_names = [str(names.get(label, label)) for label in self.labels]
        self.history: dict[str, list[tuple[float, float]]] = {"training": [], "validation": []}
        self._truth = label_numbers(training, self.labels)
        self._class_weights = class_weights(self._truth).astype(np.float32)
        self._weights: list[np.ndarray] = []

    def _start(self, texts: Sequences) -> None:
        """Get ready to learn from these texts."""

    def _step(self, texts: Sequences, truth: np.ndarray, rate: float) -> np.ndarray:
        """Move the weights once, and return the batch's logits from before the move."""
        raise NotImplementedError

    def steps(self) -> Iterator[int]:
        """Train, yielding the number of steps done so far whenever it is safe to pause."""
        plan, settings = self.schedule, self.classifier.settings
        texts, held_out = yield from meanwhile(self._prepare, yielding=0)
        yield 0
        order = np.random.default_rng(settings.seed).permutation(len(texts))
        batches = np.split(order, range(plan.batch_size, len(order), plan.batch_size))
        halves = 2 * settings.epochs
        for step, rows in enumerate(batches * settings.epochs, start=1):
            # These matrices are small: a second thread would only take the browser's core.
            with THREADS.limit(limits=1, user_api="blas"):
                rate = plan.rate * (1 - (step - 1) / plan.steps)
                logits = self._step(texts[rows], self._truth[rows], rate)
            self._record("training", step, logits, self._truth[rows])
            yield step
            if held_out and step * halves % plan.steps < halves:  # every half epoch
                found = []
                for logits in self.classifier.logits(held_out[0], self._weights):
                    found.append(logits)
                    yield step
                self._record("validation", step, np.concatenate(found), held_out[1])
        self.classifier.model.set_weights(self._finished_weights())

    def finish(self) -> Classifier:
        """Train to the end. If that takes long, show a progress bar."""
        with progress(total=self.schedule.steps, desc="Training") as bar:
            for step in self.steps():
                bar.update(step - bar.n)
        return self.classifier

    @property
    def accuracy(self) -> float:
        """The latest accuracy on the validation texts."""
        return self.history["validation"][-1][1]

    def _prepare(self) -> tuple[Sequences, Any]:
        texts = self.classifier.encode(self.training.text)
        self._start(texts)
        if self.validation is None:
            return texts, None
        truth = label_numbers(self.validation, self.labels)
        return texts, (self.classifier.encode(self.validation.text), truth)

    def _finished_weights(self) -> list[np.ndarray]:
        return self._weights

    def _errors(self, logits: np.ndarray, truth: np.ndarray) -> np.ndarray:
        """The gradient of the mean cross-entropy: each probability, less what it should be."""
        errors = softmax(for_each_label(logits), axis=1)
        errors[np.arange(len(truth)), truth] -= 1
        return errors[:, -logits.shape[1] :] * self._class_weights[truth, None] / len(truth)

    def _record(self, name: str, step: int, logits: np.ndarray, truth: np.ndarray) -> None:
        epochs = self.classifier.settings.epochs * step / self.schedule.steps
        right = for_each_label(logits).argmax(axis=1) == truth
        self.history[name].append((epochs, float(right.mean())))


def batches_for(texts: int, wanted: int, largest: int) -> tuple[int, int]:
    """The batch size, and the steps in an epoch. Small data gets `wanted` steps too."""
    size = min(math.ceil(texts / wanted), largest)
    return size, math.ceil(texts / size)
