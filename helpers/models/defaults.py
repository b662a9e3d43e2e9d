"""Settings that suit the data. For the IMDB reviews they are simply `Settings()`."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd

from helpers.models.labels import labels_to_learn
from helpers.models.settings import NgramSettings, Settings
from helpers.text import make_corpus

FEW_LABELS, MANY_LABELS = 4, 30


def suggest_settings(training: pd.DataFrame) -> Settings:
    """What `train_classifier` uses when it is given no settings."""
    labels, corpus = len(labels_to_learn(training)), make_corpus(training.text)
    # The share of tokens seen only once is about the share that will be new later. Where it is
    # high, as in a small file or a language with many forms of each word, stems help.
    new = np.sum(corpus.counts == 1) / corpus.counts.sum()
    tokens = "stems" if new > (0.07 if labels == 2 else 0.01) else "words"
    corpus = make_corpus(training.text, tokens)
    long = np.percentile(corpus.sequences.lengths, 85) > Settings.max_length
    settings = Settings(tokens=tokens, max_length=3000 if long else Settings.max_length)
    if labels > 2 or corpus.coverage(Settings.vocab_size) < 0.93:
        settings = replace(settings, vocab_size=30_000)
    # One dimension tells two labels apart. More labels need more, and longer to arrange them.
    if labels > FEW_LABELS:
        return replace(settings, embedding_dim=64, epochs=5 if labels > MANY_LABELS else 3)
    if labels > 2 or tokens == "stems":
        return replace(settings, embedding_dim=32, epochs=3)
    return settings


def suggest_ngram_settings(training: pd.DataFrame) -> NgramSettings:
    """What `train_ngram_classifier` starts from."""
    labels, tokens = len(labels_to_learn(training)), make_corpus(training.text).counts.sum()
    # Each label needs a column, so more labels get fewer buckets. So does a small file.
    bits = min(21, int(math.log2(2**24 / labels)), max(14, int(math.log2(8 * tokens))))
    plenty = labels == 2 and tokens > 2_000_000  # enough to learn trigrams and whole words from
    return NgramSettings(
        buckets=2**bits,
        ngram_length=3 if plenty else 2,
        subwords=not plenty,
        epochs=3 if labels == 2 else 4 if labels <= FEW_LABELS else 6,
    )
