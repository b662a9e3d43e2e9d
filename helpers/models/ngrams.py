"""Lesson 08's features: the distinct hashed n-grams of each text, and how telling each one is."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from helpers.models.settings import NgramSettings
from helpers.text import Corpus, Sequences, hash_id

SMOOTHING = 2  # added to every count; it beats the usual 1 on validation


@lru_cache(maxsize=2)
def word_hashes(words: tuple[str, ...]) -> np.ndarray:
    return np.array([hash_id(word, 2**32) - 1 for word in words], dtype=np.uint32)


def rows_of(hashes: np.ndarray, buckets: int) -> np.ndarray:
    """Rows 1 to `buckets` of the table; row 0 is left for padding."""
    return hashes % np.uint32(buckets) + np.uint32(1)


def hashed_ngrams(corpus: Corpus, settings: NgramSettings) -> Sequences:
    """For each text, the sorted and distinct table rows of all its n-grams."""
    ids, lengths = zip(*_in_blocks(corpus, settings), strict=True)
    return Sequences.packed(np.concatenate(ids), np.concatenate(lengths))


def _in_blocks(corpus: Corpus, settings: NgramSettings) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    hashes = word_hashes(corpus.words)
    # A text's number in its block takes 7 bits and a row takes 25, so both fit one 32-bit key,
    # and one sort finds the repeats in 127 texts at once.
    for start in range(0, len(corpus.sequences), 127):
        block = corpus.sequences[start : start + 127]
        firsts = np.arange(len(block) + 1, dtype=np.uint32) << 25
        text = np.repeat(firsts[:-1], block.lengths)
        grams = words = hashes.take(block.flat())
        found = []
        for n in range(settings.ngram_length):
            if n:  # mixing the words' hashes is far quicker than hashing the joined words
                grams = grams[:-1] * np.uint32(1_000_003) + words[n:]
            within_one_text = text[n:] == text[: len(grams)]
            found.append((text[n:] | rows_of(grams, settings.buckets))[within_one_text])
        keys = np.sort(np.concatenate(found))
        keys = keys[np.append(True, keys[1:] != keys[:-1])]
        yield (keys % 2**25).astype(np.int32), np.diff(np.searchsorted(keys, firsts))


def log_count_ratios(texts: Sequences, labels: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """(rows, outputs): the log of how much commoner a row is inside a class than outside it."""
    rows, outputs = shape
    everywhere = np.bincount(texts.ids, minlength=rows).astype(np.float32)
    ratios = np.zeros(shape, dtype=np.float32)
    for column, label in enumerate(range(outputs) if outputs > 1 else [1]):
        inside = np.bincount(texts[labels == label].flat(), minlength=rows).astype(np.float32)
        inside, outside = inside + SMOOTHING, everywhere - inside + SMOOTHING
        ratios[:, column] = np.log(inside / inside.sum() / (outside / outside.sum()))
    return ratios * (everywhere > 0)[:, None]
