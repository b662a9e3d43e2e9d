"""A frame's labels: checked, numbered and weighted."""

from typing import Any

import numpy as np
import pandas as pd

MOST_LABELS = 200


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


def labels_to_learn(training: pd.DataFrame) -> list[Any]:
    labels = labels_of(training)
    if not 2 <= len(labels) <= MOST_LABELS:
        raise ValueError(f"Training needs 2 to {MOST_LABELS} labels, but found {len(labels):,}.")
    return labels


def label_numbers(frame: pd.DataFrame, labels: list[Any]) -> np.ndarray:
    """Each row's position in `labels`."""
    if strangers := [label for label in labels_of(frame) if label not in labels]:
        raise ValueError(f"The labels {strangers[:5]} are not among those trained on: {labels}.")
    numbers = {label: number for number, label in enumerate(labels)}
    return np.array([numbers[label] for label in frame.label.tolist()], dtype=np.int32)


def class_weights(numbers: np.ndarray) -> np.ndarray:
    """How much one row of each label counts. A label 100 times rarer counts 10 times as much.

    With no weights a rare label is never found. With full ones it is found where it is not.
    """
    weights = np.bincount(numbers) ** -0.5
    return weights / weights[numbers].mean()


def outputs_for(labels: int) -> tuple[int, str]:
    """The size and the activation of a model's last layer. Two labels share one sigmoid."""
    return (1, "sigmoid") if labels == 2 else (labels, "softmax")


def for_each_label(logits: np.ndarray) -> np.ndarray:
    """(texts, labels). A sigmoid of z is a softmax of [0, z], so two labels need no own code."""
    return np.hstack([np.zeros_like(logits), logits]) if logits.shape[1] == 1 else logits
