"""Text -> tokens -> ids -> padded batch: lessons 01 and 03, made fast enough for a slider."""

import hashlib
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

PADDING, UNKNOWN = 0, 1
RESERVED = ["", "[UNK]"]  # the names Keras gives to ids 0 and 1
LINE_BREAK = regex.compile(r"(?i)<br\b\s*/?>?")  # matches "<br" alone too, if a space cut it off
# \p{L} is a letter of any script, \p{M} an accent or vowel sign, \p{N} a digit.
PATTERNS = {
    "words": regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:'[\p{L}\p{M}\p{N}]+)*"),
    "characters": regex.compile(r"[\p{L}\p{N}]\p{M}*"),
}


def tokenize(text: str, tokens: str = "words") -> list[str]:
    """Lower-case `text`, drop HTML line breaks and punctuation, and cut it into tokens."""
    if "<" in text:
        text = LINE_BREAK.sub(" ", text)
    clean = unicodedata.normalize("NFC", text.lower()).replace("\u2019", "'")
    return PATTERNS[tokens].findall(clean)


def hash_id(token: str, buckets: int) -> int:
    """An id from 1 to `buckets` that is the same in every process and on every machine."""
    return int(hashlib.md5(token.encode(), usedforsecurity=False).hexdigest(), 16) % buckets + 1


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Several aranges, end to end: starts [5, 20] and lengths [2, 3] give [5, 6, 20, 21, 22]."""
    positions = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    positions += np.arange(len(positions))
    return positions


@dataclass(frozen=True, eq=False)
class Sequences:
    """Texts as ids, without padding: text i is `ids[starts[i] : starts[i] + lengths[i]]`."""

    ids: np.ndarray
    starts: np.ndarray
    lengths: np.ndarray

    @classmethod
    def packed(cls, ids: np.ndarray, lengths: np.ndarray) -> "Sequences":
        """From the ids of all texts end to end, and the length of each."""
        return cls(ids, np.cumsum(lengths) - lengths, lengths)

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, rows: np.ndarray | slice) -> "Sequences":
        return Sequences(self.ids, self.starts[rows], self.lengths[rows])

    def flat(self) -> np.ndarray:
        """The ids of these texts, end to end."""
        return self.ids.take(ranges(self.starts, self.lengths))

    def truncated(self, max_length: int, side: str) -> "Sequences":
        """Cut long texts at the front ("pre") or at the end ("post")."""
        lengths = np.minimum(self.lengths, max_length)
        starts = self.starts + (self.lengths - lengths) if side == "pre" else self.starts
        return Sequences(self.ids, starts, lengths)

    def padded(self, length: int, side: str) -> np.ndarray:
        """A (texts, length) batch with zeros in front ("pre") or behind ("post")."""
        batch = np.full((len(self), length), PADDING, dtype=np.int32)
        real = np.arange(length) < self.lengths[:, None]
        batch[real[:, ::-1] if side == "pre" else real] = self.flat()
        return batch


@dataclass(frozen=True, eq=False)
class Corpus:
    """Tokenized texts. Id i stands for `words[i]`, which occurs `counts[i]` times.

    Ids 0 and 1 are reserved, and the rest are ranked, commonest first. A text with no tokens
    becomes one unknown token, because the average of no vectors would be NaN.
    """

    words: tuple[str, ...]
    counts: np.ndarray
    sequences: Sequences

    def encoded_with(self, words: Sequence[str]) -> Sequences:
        """The same texts under another vocabulary; tokens that it lacks become unknown."""
        found = pc.index_in(pa.array(self.words), pa.array(words, pa.string()))
        ids = found.fill_null(UNKNOWN).to_numpy().take(self.sequences.ids)
        return Sequences(ids, self.sequences.starts, self.sequences.lengths)

    def coverage(self, vocab_size: int) -> float:
        """The share of all tokens that keep an id of their own."""
        return float(self.counts[len(RESERVED) : vocab_size].sum() / self.counts.sum())


class _Texts:
    """A cache key that compares by content, so that edited texts are never served old ids."""

    def __init__(self, texts: Iterable[str]) -> None:
        if isinstance(texts, str):
            raise TypeError("Expected a list of texts, but got one string. Put it in a list.")
        if hasattr(texts, "columns"):
            raise TypeError("Expected texts, but got a whole DataFrame. Pass frame.text.")
        try:
            array = pa.array(texts, pa.large_string(), from_pandas=True)
        except (pa.ArrowException, UnicodeError) as error:
            raise ValueError(f"Every text must be a string: {error}") from None
        self.array = array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
        if self.array.null_count:
            position = pc.index(self.array.is_null(), True)
            raise ValueError(f"The text at position {position} is missing (None or NaN).")

    def __hash__(self) -> int:
        return len(self.array)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Texts) and self.array.equals(other.array)


def make_corpus(texts: Iterable[str], tokens: str = "words") -> Corpus:
    """Tokenize many texts as `tokenize` would. The last few large results are remembered."""
    key = _Texts(texts)
    # A typed sentence must not push the 20,000 reviews out of the cache.
    return (_make_corpus if len(key.array) >= 500 else _make_corpus.__wrapped__)(key, tokens)


@lru_cache(maxsize=4)
def _make_corpus(texts: _Texts, tokens: str) -> Corpus:
    # Five million space-separated chunks hold only 250,000 distinct ones. Arrow finds them,
    # Python tokenizes each once, and NumPy copies the result to wherever that chunk stood.
    split = pc.ascii_split_whitespace(texts.array)
    chunks = split.flatten().dictionary_encode()
    pieces = pa.array(
        [tokenize(chunk, tokens) for chunk in chunks.dictionary.to_pylist()],
        pa.list_(pa.string()),
    )
    found = pieces.flatten().dictionary_encode()
    by_chunk = Sequences.packed(found.indices.to_numpy(), np.diff(pieces.offsets))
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
