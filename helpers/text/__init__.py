"""Text -> tokens -> ids -> padded batch. Read plain.py first; corpus.py does the same, faster."""

from helpers.text.corpus import Corpus, make_corpus
from helpers.text.plain import PADDING, RESERVED, UNKNOWN, hash_id, tokenize
from helpers.text.sequences import Sequences
from helpers.text.tokens import LINE_BREAK

__all__ = [
    "LINE_BREAK",
    "PADDING",
    "RESERVED",
    "UNKNOWN",
    "Corpus",
    "Sequences",
    "hash_id",
    "make_corpus",
    "tokenize",
]
