"""What a trained classifier makes of single words."""

from dataclasses import replace

import numpy as np
import pandas as pd

from helpers.models.classifier import Classifier
from helpers.models.settings import Settings
from helpers.text import RESERVED, Sequences, tokenize


def word_scores(classifier: Classifier, count: int | None = None) -> np.ndarray:
    """(words, labels): how far each of the first `count` words pushes towards each label."""
    settings, vectors = classifier.settings, classifier.vectors[:count]
    if isinstance(settings, Settings) and settings.head == "gru":  # let it read the word alone
        reader = replace(classifier, settings=replace(settings, max_length=1))
        ids = np.arange(len(vectors), dtype=np.int32)
        alone = Sequences.packed(ids, np.ones_like(ids))
        return np.concatenate(list(reader.logits_in_batches(alone)))
    kernel = classifier.model.weights[-2].numpy()
    # Flatten has a kernel for each position, so take their mean. Averaging has only one.
    scores = vectors @ kernel.reshape(-1, vectors.shape[1], kernel.shape[1]).mean(axis=0)
    return np.pad(scores, [(0, 0), (len(classifier.labels) - scores.shape[1], 0)])


def strongest_words(classifier: Classifier, count: int, among: int = 2000) -> dict[str, list[str]]:
    """For each label, the `count` words that favour it most, among the commonest words."""
    scores = word_scores(classifier, among)
    leads = scores - scores.mean(axis=1, keepdims=True)
    strongest = {}
    for name, column in zip(classifier.label_names, leads.T, strict=True):
        ranked = (classifier.words[i] for i in np.argsort(-column)[: count + len(RESERVED)])
        strongest[name] = [word for word in ranked if word not in RESERVED][:count]
    return strongest


def contributions(classifier: Classifier, text: str) -> pd.DataFrame:
    """`token`, `id` and `contribution` of each token read. With the bias they sum to the logit."""
    settings = classifier.settings
    averages = isinstance(settings, Settings) and settings.head == "average" and settings.mask
    if not (isinstance(settings, Settings) and averages and len(classifier.labels) == 2):
        raise ValueError("Contributions need two labels, the average head and masking.")
    ids = classifier.encode([text]).flat()
    tokens = tokenize(text, settings.tokens) or [RESERVED[1]]
    tokens = tokens[-len(ids) :] if settings.truncating == "pre" else tokens[: len(ids)]
    shares = word_scores(classifier)[ids, 1] / len(ids)
    return pd.DataFrame({"token": tokens, "id": ids, "contribution": shares})
