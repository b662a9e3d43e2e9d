"""What a trained classifier makes of single words."""

import numpy as np
import pandas as pd

from helpers.models.classifier import Classifier
from helpers.text import RESERVED, UNKNOWN, tokenize


def strongest_words(classifier: Classifier, count: int, among: int = 2000) -> dict[str, list[str]]:
    """For each label, the `count` words that favour it most, among the commonest words."""
    scores = classifier.word_scores(among)
    leads = scores - scores.mean(axis=1, keepdims=True)
    strongest = {}
    for name, column in zip(classifier.label_names, leads.T, strict=True):
        ranked = (classifier.words[i] for i in np.argsort(-column)[: count + len(RESERVED)])
        strongest[name] = [word for word in ranked if word not in RESERVED][:count]
    return strongest


def contributions(classifier: Classifier, text: str) -> pd.DataFrame:
    """`token`, `id` and `contribution` of each token read. With the bias they sum to the logit."""
    settings = classifier.settings
    if not (getattr(settings, "masked_average", False) and len(classifier.labels) == 2):
        raise ValueError("Contributions need two labels, the average head and masking.")
    ids = classifier.encode([text]).flat()
    tokens = tokenize(text, settings.tokens) or [RESERVED[UNKNOWN]]
    tokens = tokens[-len(ids) :] if settings.truncating == "pre" else tokens[: len(ids)]
    shares = classifier.word_scores()[ids, 1] / len(ids)
    return pd.DataFrame({"token": tokens, "id": ids, "contribution": shares})
