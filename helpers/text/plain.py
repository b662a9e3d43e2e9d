"""Lessons 01 and 03 in plain Python, one text at a time."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping

from helpers.text import first_tokens, tokens

PADDING, UNKNOWN = 0, 1
RESERVED = ["", "[UNK]"]  # the names Keras gives to ids 0 and 1
RULES = {
    "words": tokens.words,
    "stems": tokens.stems,
    "chunks": tokens.chunks,
    "characters": tokens.characters,
    "words, format 1": first_tokens.words,
    "characters, format 1": first_tokens.characters,
}


def tokenize(text: str, tokens: str = "words") -> list[str]:
    """Lower-case `text`, drop HTML line breaks and punctuation, and cut it into tokens."""
    if tokens not in RULES:
        raise ValueError(f"tokens must be one of {tuple(RULES)}, not {tokens!r}.")
    return RULES[tokens](text)


def make_vocabulary(texts: Iterable[list[str]], size: int) -> list[str]:
    """The two reserved names, then the commonest tokens. A token's place in the list is its id."""
    counts = Counter(token for text in texts for token in text)
    return RESERVED + [token for token, _ in counts.most_common(size - len(RESERVED))]


def encode(text: list[str], id_of: Mapping[str, int]) -> list[int]:
    """A text with no tokens becomes one unknown token, because an average of nothing is NaN."""
    return [id_of.get(token, UNKNOWN) for token in text] or [UNKNOWN]


def pad(ids: list[int], length: int, padding: str, truncating: str) -> list[int]:
    """Exactly `length` ids. Each side is "pre" (at the front) or "post" (at the end)."""
    kept = ids[-length:] if truncating == "pre" else ids[:length]
    zeros = [PADDING] * (length - len(kept))
    return zeros + kept if padding == "pre" else kept + zeros


def hash_id(token: str, buckets: int) -> int:
    """An id from 1 to `buckets` that is the same in every process and on every machine."""
    return int(hashlib.md5(token.encode(), usedforsecurity=False).hexdigest(), 16) % buckets + 1
