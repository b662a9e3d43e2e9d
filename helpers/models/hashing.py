"""Lesson 08's features, for many texts at once: the table rows of each text's distinct n-grams."""

from collections.abc import Iterable, Iterator, Sequence, Sized
from functools import lru_cache

import numpy as np
import pandas as pd

from helpers.models.settings import NgramSettings
from helpers.text import Sequences, hash_id, make_corpus

# A text's number in its block takes 7 bits and a row takes 25, so both fit one 32-bit key, and
# one sort finds the repeats in a whole block.
BLOCK, ROW_BITS = 127, 25


@lru_cache(maxsize=2)
def hashes_of(words: tuple[str, ...]) -> np.ndarray:
    return np.array([hash_id(word, 2**32) - 1 for word in words], dtype=np.uint32)


def rows_of(hashes: np.ndarray, buckets: int) -> np.ndarray:
    """Rows 1 to `buckets` of the table; row 0 is left for padding."""
    return hashes % np.uint32(buckets) + np.uint32(1)


def hashed_ngrams(texts: Iterable[str], settings: NgramSettings) -> Sequences:
    """For each text, the sorted and distinct rows of all its n-grams, and perhaps its subwords."""
    texts = texts if isinstance(texts, Sized) else list(texts)  # they may be read twice
    corpus, ids, lengths = make_corpus(texts, settings.tokens), [], []
    hashes = hashes_of(corpus.words)
    if settings.subwords:
        chunks = make_corpus(texts, "chunks")
        pieces = subwords(chunks.words)
    for start in range(0, len(corpus.sequences), BLOCK):
        block = corpus.sequences[start : start + BLOCK]
        firsts = np.arange(len(block) + 1, dtype=np.uint32) << ROW_BITS
        text = np.repeat(firsts[:-1], block.lengths)
        found = list(_runs(hashes.take(block.flat()), text, settings.ngram_length))
        if settings.subwords:
            block = chunks.sequences[start : start + BLOCK]
            own, text = pieces[block.flat()], np.repeat(firsts[:-1], block.lengths)
            found.append((own.flat(), np.repeat(text, own.lengths)))
        keys = [owner | rows_of(grams, settings.buckets) for grams, owner in found]
        ranked = np.sort(np.concatenate(keys))
        distinct = ranked[np.append(True, ranked[1:] != ranked[:-1])]
        ids.append((distinct % 2**ROW_BITS).astype(np.int32))
        lengths.append(np.diff(np.searchsorted(distinct, firsts)))
    return Sequences.packed(np.concatenate(ids), np.concatenate(lengths))


def subwords(chunks: Sequence[str]) -> Sequences:
    """For each chunk, the hashes of the runs of two to four characters in " chunk "."""
    marked = [f" {chunk} " for chunk in chunks]
    numbers, alphabet = pd.factorize(np.frombuffer("".join(marked).encode("utf-32-le"), np.uint32))
    hashes = hashes_of(tuple(f"character {code}" for code in alphabet)).take(numbers)
    chunk = np.repeat(np.arange(len(chunks)), [len(spelling) for spelling in marked])
    _, *runs = _runs(hashes, chunk, 4)
    grams, owners = map(np.concatenate, zip(*runs, strict=True))
    return Sequences.packed(grams[np.argsort(owners, kind="stable")], np.bincount(owners))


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
