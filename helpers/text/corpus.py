"""plain.py for 20,000 reviews at once, fast enough for a slider. The tests hold the two equal."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from helpers.text.plain import RESERVED, UNKNOWN, tokenize
from helpers.text.sequences import Sequences


@dataclass(frozen=True, eq=False)
class Corpus:
    """Tokenized texts. Id i stands for `words[i]`, which occurs `counts[i]` times."""

    words: tuple[str, ...]
    counts: np.ndarray
    sequences: Sequences

    def encoded_with(self, words: Sequence[str]) -> Sequences:
        """The same texts under another vocabulary; tokens that it lacks become unknown."""
        found = pc.index_in(self._words, pa.array(words, pa.string()))
        ids = found.fill_null(UNKNOWN).to_numpy().take(self.sequences.ids)
        return Sequences(ids, self.sequences.starts, self.sequences.lengths)

    def coverage(self, vocab_size: int) -> float:
        """The share of all tokens that keep an id of their own."""
        return float(self.counts[len(RESERVED) : vocab_size].sum() / self.counts.sum())

    @cached_property
    def _words(self) -> pa.Array:
        return pa.array(self.words, pa.string())


_RECENT: deque[tuple[pa.Array, str, Corpus]] = deque(maxlen=6)


def make_corpus(texts: Iterable[str], tokens: str = "words") -> Corpus:
    """Tokenize and number many texts. The last few large results are remembered, by content."""
    array = _checked(texts)
    for earlier, rule, corpus in list(_RECENT):
        if rule == tokens and earlier.equals(array):
            return corpus
    corpus = _numbered(array, tokens)
    if len(array) >= 500:  # a typed sentence must not push the reviews out
        _RECENT.append((array, tokens, corpus))
    return corpus


def _checked(texts: Iterable[str]) -> pa.Array:
    if isinstance(texts, str):
        raise TypeError("Expected a list of texts, but got one string. Put it in a list.")
    if hasattr(texts, "columns"):
        raise TypeError("Expected texts, but got a whole DataFrame. Pass frame.text.")
    try:
        array = pa.array(texts, pa.large_string(), from_pandas=True)
    except (pa.ArrowException, UnicodeError) as error:
        raise ValueError(f"Every text must be a string: {error}") from None
    array = array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
    if array.null_count:
        position = pc.index(array.is_null(), True)
        raise ValueError(f"The text at position {position} is missing (None or NaN).")
    return array


def _numbered(texts: pa.Array, tokens: str) -> Corpus:
    # Five million space-separated chunks hold only 250,000 distinct ones. Arrow finds them,
    # Python tokenizes each once, and NumPy copies the result to wherever that chunk stood.
    split = pc.ascii_split_whitespace(texts)
    chunks = split.flatten().dictionary_encode()
    pieces, ends = [], [0]
    for chunk in chunks.dictionary.to_pylist():
        pieces += tokenize(chunk, tokens)
        ends.append(len(pieces))
    found = pa.array(pieces, pa.string()).dictionary_encode()
    by_chunk = Sequences.packed(found.indices.to_numpy(), np.diff(ends))
    in_order = by_chunk[chunks.indices.to_numpy()]
    ids = in_order.flat()
    edges = np.append(0, np.cumsum(in_order.lengths))[split.offsets]
    lengths = np.diff(edges)

    counts = np.bincount(ids, minlength=len(found.dictionary))
    ranked = np.argsort(-counts, kind="stable")
    ids = (np.argsort(ranked) + len(RESERVED)).astype(np.int32).take(ids)
    empty = lengths == 0
    return Corpus(
        words=(*RESERVED, *found.dictionary.take(ranked).to_pylist()),
        counts=np.concatenate([[0, empty.sum()], counts[ranked]]),
        sequences=Sequences.packed(np.insert(ids, edges[:-1][empty], UNKNOWN), lengths + empty),
    )
