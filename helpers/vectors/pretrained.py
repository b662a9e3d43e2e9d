"""Vectors that other people trained, all as gensim KeyedVectors."""

import itertools
import re
import zipfile
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from gensim import utils
from gensim.models import KeyedVectors
from gensim.models.fasttext import load_facebook_vectors
from safetensors import safe_open

from helpers.data.downloads import DataUnavailable, fetch, fetch_minilm


def load_vectors(name_or_path: str | Path = "minilm") -> KeyedVectors:
    """Load "minilm", "spacy", "glove", or a GloVe, word2vec or fastText file."""
    if name_or_path == "minilm":
        return _minilm()
    if name_or_path == "spacy":
        return _spacy()
    path = fetch("glove") if name_or_path == "glove" else Path(name_or_path).expanduser()
    if not path.is_file():
        raise FileNotFoundError(f"{path} is not a file, nor one of 'minilm', 'spacy' and 'glove'.")
    try:
        return _from_file(path)
    except Exception as error:  # gensim reports a wrong format in many ways
        raise ValueError(f"{path} is not a GloVe, word2vec or fastText file: {error}") from None


def _from_file(path: Path) -> KeyedVectors:
    if path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path) as archive:
            names = sorted(archive.namelist(), key=lambda name: "100d" not in name)
            return _from_lines(archive.open(names[0]))
    with utils.open(str(path), "rb") as file:  # this also unpacks .gz and .bz2
        if not path.name.lower().endswith((".bin", ".bin.gz", ".bin.bz2")):
            return _from_lines(file)
        is_word2vec = re.match(rb"\d+ \d+\s", file.read(40))  # fastText's header is not text
    if is_word2vec:
        return KeyedVectors.load_word2vec_format(str(path), binary=True)
    return load_facebook_vectors(str(path))


def _from_lines(file: Iterable[bytes]) -> KeyedVectors:
    """A word and its numbers on each line. gensim's reader fails on GloVe's words with spaces."""
    lines = (line.decode("utf-8-sig").rstrip() for line in file if line.strip())
    first = next(lines, "")
    fields = first.split(" ")
    has_header = len(fields) == 2 and all(field.isdigit() for field in fields)
    dimension = int(fields[1]) if has_header else len(fields) - 1
    words: list[str] = []
    rows = []
    for line in lines if has_header else itertools.chain([first], lines):
        word, *numbers = line.rsplit(" ", dimension)
        if not 0 < len(numbers) == dimension:
            raise ValueError(
                f"entry {len(words) + 1} is not a word and {dimension or 'its'} numbers"
            )
        words.append(word)
        rows.append(np.array(numbers, dtype=np.float32))
    if has_header and len(words) != int(fields[0]):
        raise ValueError(f"it promises {fields[0]} words but holds {len(words)}")
    return _keyed(words, np.array(rows))


def _minilm() -> KeyedVectors:
    folder = fetch_minilm()
    try:
        pieces = (folder / "vocab.txt").read_text(encoding="utf-8").rstrip("\n").split("\n")
        with safe_open(folder / "model.safetensors", "numpy") as weights:
            table = weights.get_tensor("embeddings.word_embeddings.weight")
        whole = np.array([piece.isalnum() for piece in pieces])  # not "##ing" or "[CLS]"
        return _keyed(list(itertools.compress(pieces, whole)), table[whole])
    except Exception as error:  # safetensors has an error class of its own
        raise DataUnavailable(f"{folder} is damaged ({error}). Delete it and try again.") from None


def _spacy() -> KeyedVectors:
    if not (find_spec("spacy") and find_spec("en_core_web_lg")):
        raise DataUnavailable(
            "spaCy's vectors are an optional extra of about 400 MB. To add them, see "
            "'Pretrained vectors' in the project's docs/data.md."
        )
    import spacy

    vocab = spacy.load("en_core_web_lg").vocab
    rows = vocab.vectors.key2row
    table = np.asarray(vocab.vectors.data)[list(rows.values())]
    return _keyed([vocab.strings[key] for key in rows], table)


def _keyed(words: Sequence[str], table: np.ndarray) -> KeyedVectors:
    first_rows: dict[str, int] = {}
    for row, word in enumerate(words):
        first_rows.setdefault(word, row)
    vectors = KeyedVectors(table.shape[1])
    vectors.add_vectors(list(first_rows), table[list(first_rows.values())])
    return vectors
