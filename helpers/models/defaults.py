"""Settings that suit the data. For the IMDB reviews they are simply `Settings()`."""

import math

import numpy as np
import pandas as pd

from helpers.models.labels import labels_to_learn
from helpers.models.settings import NgramSettings, Settings
from helpers.text import make_corpus

FEW_LABELS = 4


def suggest_settings(training: pd.DataFrame) -> Settings:
    """What `train_classifier` uses when it is given no settings."""
    many_labels = len(labels_to_learn(training)) > FEW_LABELS
    corpus = make_corpus(training.text)
    # The share of tokens that were seen only once is about the share that will be new later.
    # Where it is high, as in a language with many forms of each word, stems help.
    tokens = "stems" if np.sum(corpus.counts == 1) > 0.07 * corpus.counts.sum() else "words"
    corpus = make_corpus(training.text, tokens)
    wide = many_labels or corpus.coverage(Settings.vocab_size) < 0.93
    long = np.percentile(corpus.sequences.lengths, 85) > Settings.max_length
    return Settings(
        tokens=tokens,
        vocab_size=30_000 if wide else Settings.vocab_size,
        max_length=3000 if long else Settings.max_length,
        embedding_dim=64 if many_labels else Settings.embedding_dim,
        epochs=4 if many_labels else Settings.epochs,
    )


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
