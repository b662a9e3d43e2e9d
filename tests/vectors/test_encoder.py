"""The tokenizer and the encoder, held equal to the publisher's own stack."""

import json
import random
import shutil
import subprocess
import sys
import time
import unicodedata

import numpy as np
import pandas as pd
import pytest
from tqdm import tqdm

from helpers import load_encoder
from helpers.data.downloads import MINILM_FOLDER, DataUnavailable, fetch_minilm
from helpers.vectors import encoder as module
from helpers.vectors.wordpiece import longest_match, split_pieces, split_words

CASES = [
    "This is an example sentence", "", " \t\n", "Café Ångström naïve ÉCOLE İstanbul ǅ ﬁn ß",
    "e\u0301 ΟΔΟΣ Σ", "我喜欢这部电影。とても良い映画 한국어 영화", "𠀀 𫠠 𫤠 豈",
    "ภาพยนตร์ดี हिन्दी فِيلم",
    "great😀film 👩‍👩‍👧 ❤️ 🇫🇷", "a\x00b\x07c\x0bd\x1ce\x85f\u200bg\u00adh\ufffdi\ue000j\ufeffk",
    "one\u00a0two\u2028three\u3000four\r\nfive", "x" * 100, "x" * 101, "a " + "é" * 100 + " b",
    "$3.50+tax <br /> a_b don't “so” — €5 `x` a|b", "##ing ## #", "a [SEP] b", "the [MASK] sat",
    "x[CLS]y[UNK][SEP]", "[sep] [ SEP ] [unused1] [SE\u200bP]", "a [PAD] b [PAD]", "[PAD]",
    "word " * 253 + "end", "word " * 254 + "end", "word " * 253 + "terribble", "a tale. " * 400,
]  # fmt: skip
PUBLISHER = """
import json, sys, numpy, onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer, Truncation
source = hf_hub_download("sentence-transformers/all-MiniLM-L6-v2", "tokenizer.json")
tokenizer = Tokenizer.from_file(source)
tokenizer.padding = tokenizer.truncation = None
tokenizer = tokenizer.compile()
to_split, to_encode = json.load(sys.stdin)
split = [tokenizer.encode(text, add_special_tokens=False).ids for text in to_split]
pieces = [[tokenizer.id_to_token(id_) for id_ in ids] for ids in split]
model = onnxruntime.InferenceSession(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"))
vectors = []
for text in to_encode:
    ids = numpy.array([tokenizer.encode(text, truncation=Truncation(256)).ids])
    inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
    mean = model.run(None, inputs)[0][0].mean(axis=0)
    vectors.append((mean / numpy.linalg.norm(mean)).tolist())
json.dump([pieces, vectors], sys.stdout)
"""


def test_words_are_split_as_bert_splits_them():
    assert split_words("Café, don't\u200b\tPAY $5 中文😀") == [
        "cafe", ",", "don", "'", "t", "pay", "$", "5", "中", "文", "😀",
    ]  # fmt: skip
    assert split_words("a\ud83db") == ["ab"]  # half an emoji, as a cut JSON file may hold


def test_the_longest_piece_wins_and_is_never_taken_back():
    vocabulary = {"un", "unh", "##happy", "##app", "##y", "a", "ab", "##bc", "##a"}
    assert longest_match("unhappy", vocabulary) == ["unh", "##app", "##y"]
    assert longest_match("abc", vocabulary) == longest_match("happy", vocabulary) == ["[UNK]"]
    assert split_pieces(f"A[SEP] {'a' * 101}", vocabulary | {"[SEP]"}) == ["a", "[SEP]", "[UNK]"]


def random_texts():
    """Of emoji, and characters that Unicode has left in one category since version 3.2.

    `tokenizers` has older categories for some characters, and takes later accents for letters.
    """
    old = unicodedata.ucd_3_2_0.category
    every = [c for c in map(chr, range(0x30000)) if old(c) == unicodedata.category(c)]
    every = [c for c in every if old(c) not in ("Cn", "Cs")]
    emoji = list(map(chr, range(0x1F300, 0x1FB00)))
    pools = [every, [c for c in every if c < "\u3400"], every[:600], emoji, "abcing  ", ["[SEP]"]]
    chance = random.Random(0)
    mixed = [
        "".join(chance.choice(chance.choice(pools)) for _ in range(chance.randrange(30)))
        for _ in range(5000)
    ]
    return mixed + [" ".join(f"a{c}b" for c in every[n::100]) for n in range(100)]


@pytest.mark.slow
def test_pieces_and_vectors_are_the_publishers(tmp_path, imdb, short_reviews):
    subprocess.run(["uv", "venv", "-q", "-p", sys.executable, tmp_path], check=True)
    python = tmp_path / "bin" / "python"
    packages = ["onnxruntime", "tokenizers>=1,<2", "huggingface-hub"]
    subprocess.run(["uv", "pip", "install", "-q", "-p", python, *packages], check=True)
    to_encode = [*CASES, *imdb[1].text[:12], *short_reviews.text[:100]]
    to_split = [*to_encode, *imdb[1].text[12:500], *random_texts()]
    asked = json.dumps([to_split, to_encode])
    pieces, vectors = json.loads(
        subprocess.check_output([python, "-c", PUBLISHER], input=asked, text=True)
    )

    encoder = load_encoder()
    for text, theirs in zip(to_split, pieces, strict=True):
        assert encoder.pieces(text) == theirs, ascii(text)
    # Many batches go to several threads, and one does not.
    assert len(list(module._batches([encoder.ids(text) for text in to_encode]))) > 12
    np.testing.assert_allclose(encoder.encode(to_encode), vectors, rtol=0, atol=1e-4)
    alone = np.concatenate([encoder.encode(text) for text in CASES])
    np.testing.assert_allclose(alone, vectors[: len(CASES)], rtol=0, atol=1e-4)


@pytest.mark.slow
def test_texts_come_in_any_container():
    encoder, texts = load_encoder(), ["a much longer text than the other", "short"]
    vectors = encoder.encode(texts)
    assert vectors.shape == (2, 384) and vectors.dtype == np.float32
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-6)
    for other in (tuple(texts), iter(texts), np.array(texts), pd.Series(texts, index=[7, 0])):
        np.testing.assert_array_equal(encoder.encode(other), vectors)
    assert encoder.encode([]).shape == (0, 384) and encoder.encode("short").shape == (1, 384)
    assert encoder.table.shape == (len(encoder.words), 384) == (30_522, 384)
    assert [encoder.words[n] for n in encoder.ids("Short")] == ["[CLS]", "short", "[SEP]"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "texts, cause",
    [
        (["a", float("nan")], "not float: nan"),
        ([["a", "b"]], "not list"),
        (b"bytes", "not bytes"),
        (None, "not NoneType"),
        (pd.DataFrame({"text": ["a"]}), "one column"),
    ],
)
def test_what_is_not_text_is_named(texts, cause):
    with pytest.raises(TypeError, match=cause):
        load_encoder().encode(texts)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["vocab.txt", "model.safetensors"])
def test_a_cut_file_is_named(name, tmp_path, monkeypatch):
    folder = shutil.copytree(fetch_minilm(), tmp_path / MINILM_FOLDER)
    (folder / name).write_bytes((folder / name).read_bytes()[:100_000])
    monkeypatch.setenv("EMBEDDING_LAB_DATA", str(tmp_path))
    with pytest.raises(DataUnavailable, match=f"{name} is damaged"):
        load_encoder.__wrapped__()


@pytest.mark.slow
def test_an_interrupt_drops_the_batches_that_are_waiting(monkeypatch):
    encoder, started = load_encoder(), []

    def run(pair):
        started.append(pair)
        time.sleep(0.05)
        return np.zeros((len(pair[0]), 384))

    def interrupt(bar, count):
        raise KeyboardInterrupt

    monkeypatch.setattr(encoder, "_run", run)
    monkeypatch.setattr(tqdm, "update", interrupt)
    with pytest.raises(KeyboardInterrupt):
        encoder.encode(["word " * 250] * 500)
    encoder._threads.submit(int).result()  # it queues behind any work that was left
    assert len(started) < 500
