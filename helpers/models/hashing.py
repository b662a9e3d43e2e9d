"""Lesson 08's features, for many texts at once: the table rows of each text's distinct n-grams."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from helpers.models.settings import NgramSettings
from helpers.text import Corpus, Sequences, hash_id

# A text's number in its block takes 7 bits and a row takes 25, so both fit one 32-bit key, and
# one sort finds the repeats in a whole block.
BLOCK, ROW_BITS = 127, 25


@lru_cache(maxsize=2)
def hashes_of(words: tuple[str, ...]) -> np.ndarray:
    return np.array([hash_id(word, 2**32) - 1 for word in words], dtype=np.uint32)


def rows_of(hashes: np.ndarray, buckets: int) -> np.ndarray:
    """Rows 1 to `buckets` of the table; row 0 is left for padding."""
    return hashes % np.uint32(buckets) + np.uint32(1)


def hashed_ngrams(corpus: Corpus, settings: NgramSettings) -> Sequences:
    """For each text, the sorted and distinct rows of all its n-grams, and perhaps its subwords."""
    hashes, ids, lengths = hashes_of(corpus.words), [], []
    pieces = subwords(corpus.words) if settings.subwords else None
    for start in range(0, len(corpus.sequences), BLOCK):
        block = corpus.sequences[start : start + BLOCK]
        firsts = np.arange(len(block) + 1, dtype=np.uint32) << ROW_BITS
        words, text = block.flat(), np.repeat(firsts[:-1], block.lengths)
        found = list(_runs(hashes.take(words), text, settings.ngram_length))
        if pieces is not None:
            found.append((pieces[words].flat(), np.repeat(text, pieces.lengths[words])))
        keys = [owner | rows_of(grams, settings.buckets) for grams, owner in found]
        ranked = np.sort(np.concatenate(keys))
        distinct = ranked[np.append(True, ranked[1:] != ranked[:-1])]
        ids.append((distinct % 2**ROW_BITS).astype(np.int32))
        lengths.append(np.diff(np.searchsorted(distinct, firsts)))
    return Sequences.packed(np.concatenate(ids), np.concatenate(lengths))


def subwords(words: Sequence[str]) -> Sequences:
    """For each word of three letters or more, the hashes of the runs of 3 and 4 in "<word>"."""
    marked = [f"<{word}>" if len(word) > 2 else "" for word in words]
    letters = np.frombuffer("".join(marked).encode("utf-32-le"), np.uint32)
    alphabet, numbers = np.unique(letters, return_inverse=True)
    hashes = hashes_of(tuple(f"letter {letter}" for letter in alphabet)).take(numbers)
    word = np.repeat(np.arange(len(words)), [len(spelling) for spelling in marked])
    _, _, threes, fours = _runs(hashes, word, 4)
    grams, owners = np.concatenate([threes[0], fours[0]]), np.concatenate([threes[1], fours[1]])
    return Sequences.packed(grams[np.argsort(owners)], np.bincount(owners, minlength=len(words)))


def _runs(
    hashes: np.ndarray, owners: np.ndarray, longest: int
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For n from 1 to `longest`: a hash of each run of n that has one owner, and that owner."""
    grams = hashes
    for n in range(longest):
        if n:  # mixing the parts' hashes is far quicker than hashing the joined parts
            grams = grams[:-1] * np.uint32(1_000_003) + hashes[n:]
        whole = owners[n:] == owners[: len(grams)]
        yield grams[whole], owners[n:][whole]
