"""load_encoder(): MiniLM with its tokenizer, to turn whole texts into vectors."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import keras
import numpy as np
import tensorflow as tf
from safetensors import SafetensorError

from helpers.data.downloads import DataUnavailable, fetch_minilm
from helpers.runtime import cpu_share
from helpers.vectors.minilm import build_minilm, copy_weights
from helpers.vectors.wordpiece import read_vocabulary, split_pieces
from helpers.waiting import progress

LONGEST = 256  # ids in a text, with [CLS] and [SEP]: the publisher cuts there
BATCH = 384  # ids in a batch: few enough that its arrays stay in the processor's cache
INPUTS = tf.TensorSpec((None, None), tf.int32), tf.TensorSpec((None, None), tf.bool)


class Encoder:
    """`model` is a Keras model, `words` lists its pieces, and `table` has a row for each."""

    def __init__(self, model: keras.Model, vocabulary: dict[str, int]) -> None:
        self.model, self.vocabulary, self.words = model, vocabulary, list(vocabulary)
        self.table = model.get_layer("tokens").get_weights()[0]
        self._run = tf.function(lambda pair: model(list(pair)), [INPUTS], autograph=False)
        self._threads = ThreadPoolExecutor(cpu_share())

    def pieces(self, text: str) -> list[str]:
        """All of the text's pieces, however many, without [CLS] and [SEP]."""
        if not isinstance(text, str):
            raise TypeError(f"A text must be a string, not {type(text).__name__}: {text!r:.60}")
        return split_pieces(text, self.vocabulary)

    def ids(self, text: str) -> list[int]:
        """What the model reads: the ids of [CLS], the first 254 pieces, and [SEP]."""
        pieces = ["[CLS]", *self.pieces(text)[: LONGEST - 2], "[SEP]"]
        return [self.vocabulary[piece] for piece in pieces]

    def encode(self, texts: str | Iterable[str]) -> np.ndarray:
        """(texts, 384) float32, each row of length 1. A lone string is one text."""
        if getattr(texts, "ndim", 1) > 1:  # a DataFrame would give its columns' names
            raise TypeError("Give one column of texts, as in encode(frame['text']).")
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
            texts = [texts]
        rows = [self.ids(text) for text in progress(texts, desc="Reading")]
        batches = list(_batches(rows))
        vectors = np.empty((len(rows), self.table.shape[1]), np.float32)
        inputs = [_padded([rows[n] for n in batch]) for batch in batches]
        with progress(total=len(rows), desc="Encoding") as bar:
            # A batch runs on each core. After an interrupt, `map` drops those still waiting.
            for number, result in enumerate(self._threads.map(self._run, inputs)):
                vectors[batches[number]] = result
                bar.update(len(result))
        return vectors


def _batches(rows: Sequence[list[int]]) -> Iterator[list[int]]:
    """The rows' numbers. Rows of like length go together, so that little of a batch is padding."""
    order = sorted(range(len(rows)), key=lambda n: -len(rows[n]))
    start = 0
    while start < len(order):
        size = BATCH // len(rows[order[start]])
        yield order[start : start + size]
        start += size


def _padded(rows: Sequence[list[int]]) -> tuple[np.ndarray, np.ndarray]:
    """Ids and their mask, which goes by length: "[PAD]" typed in a text is read like any piece."""
    ids = keras.utils.pad_sequences(rows, padding="post")
    return ids, np.arange(ids.shape[1]) < [[len(row)] for row in rows]


@cache
def load_encoder() -> Encoder:
    """all-MiniLM-L6-v2, downloaded (90 MB) if need be. Every call returns the same encoder."""
    vocabulary, path = read_vocabulary(), fetch_minilm() / "model.safetensors"
    model = build_minilm()
    try:
        copy_weights(model, path)
    except (SafetensorError, ValueError) as error:
        raise DataUnavailable(f"{path} is damaged ({error}). Delete it and try again.") from None
    return Encoder(model, vocabulary)
