"""Lesson 15's panels, with a small encoder that counts words."""

import ast
import re
import threading
from concurrent.futures import CancelledError

import numpy as np
import pandas as pd
import pytest
from keras import ops
from sklearn.feature_extraction.text import HashingVectorizer

from helpers.panels.compression import compression_panel
from helpers.panels.contrastive import contrastive_panel
from helpers.panels.documents import DocumentsPanel, passages, passages_panel
from helpers.panels.search import search_panel
from tools.lessons import source_cells


class WordCounter:
    def __init__(self):
        self.encoded = []

    def pieces(self, text):
        return re.findall(r"[a-zA-Z0-9]+|\S", text)

    def encode(self, texts):
        self.encoded += texts
        return HashingVectorizer(n_features=4096, alternate_sign=False).transform(texts).toarray()


def engine(query):
    cosines = [0.9, 0.4] if "card" in query.lower() else [0, 0]
    return pd.DataFrame({"text": ["My Card <i>", "A fee"], "label": ["a", "b"], "cosine": cosines})


def words_of(panel):
    return re.sub(r"<[^>]*>", "", panel.picture)


@pytest.fixture
def split():
    """The lesson's own function."""
    cells = source_cells("15_semantic_search")
    (source,) = (cell.source for cell in cells if "def split_passages" in cell.source)
    names = {"re": re, "encoder": WordCounter()}
    exec(compile(ast.parse(source), "<lesson>", "exec"), names)
    return names["split_passages"]


def test_search_marks_shared_words_and_owns_up_to_its_limits():
    panel = search_panel({"one": engine}, str.split, "CARD, please")
    assert re.findall(r"<b [^>]*>(.*?)</b>", panel.picture) == ["Card"]
    assert "0.90 · aMy Card &lt;i&gt;" in words_of(panel)
    panel.set(query="unheard of")
    assert "No hits" in panel.picture and "A fee" not in words_of(panel)
    panel.set(query="card " * 254)
    assert "read only" not in panel.picture
    panel.set(query="card " * 255)
    assert "255 pieces, and MiniLM read only the first 254" in panel.picture


def test_a_slider_retrains_and_a_query_does_not():
    calls = []

    def retrain(dimension, pairs, callbacks):
        calls.append((dimension, pairs))
        return dimension / 100, engine

    panel = contrastive_panel(retrain, {"MiniLM": 0.92}, "card")
    panel.set(query="my card")
    assert "accuracy 64.0%" in panel.picture and "MiniLM 92.0%" in panel.picture
    panel.set(dimension=8, pairs=770)
    assert "accuracy 8.0%" in panel.picture and calls == [(64, 30_800), (8, 770)]


def test_stop_ends_the_training_itself(watched, pong):
    began, stopped, ended = threading.Event(), threading.Event(), threading.Event()

    def retrain(dimension, pairs, callbacks):
        callbacks[0].on_train_batch_begin(0, logs={})
        began.set()
        stopped.wait(60)
        with pytest.raises(CancelledError):
            callbacks[0].on_train_batch_begin(1, logs={})
        ended.set()

    panel = contrastive_panel(retrain, {}, "card")
    while not began.is_set():
        pong(panel)
    panel.worker.stop()
    stopped.set()
    assert ended.wait(60) and "no result yet" in panel.picture


def test_compression_shows_the_chosen_size():
    panel = compression_panel(lambda dimensions, bits: (dimensions + bits) / 1000)
    assert "41.6%" in panel.picture and "1,536 MB" in panel.picture
    panel.set(dimensions=64, bits=1)
    assert "of 1 bit: 6.5%" in panel.picture and "take 8 MB" in panel.picture


def test_passages_lose_nothing_and_name_their_first_line(split):
    random = np.random.default_rng(0)
    gaps = random.choice([" ", ". ", "\n", "\n\n\n", "。"], 3000, p=[0.8, 0.1, 0.05, 0.03, 0.02])
    text = "\n\n" + "".join(f"w{n}{gap}" for n, gap in enumerate(gaps)) + "好" * 500
    found, lines = list(passages({"a.txt": text}, split, 30)), text.split("\n")
    assert "".join("".join(part for _, part in found).split()) == "".join(text.split())
    for source, part in found:
        assert len(WordCounter().pieces(part)) <= 30
        assert part.split("\n")[0] in lines[int(source.removeprefix("a.txt, line ")) - 1]


def test_the_search_follows_the_chosen_folder(split, tmp_path):
    (tmp_path / "long.txt").write_text("Nothing here. " * 300 + "\n\nThe key is under the mat.")
    (tmp_path / "<i>.pdf").write_text("%PDF")
    source = DocumentsPanel({"example.txt": "A key to the shed."})
    panel = passages_panel(source, split, WordCounter(), "key mat")
    assert "example.txt, line 1" in panel.picture
    source.set(path=str(tmp_path))
    assert "&lt;i&gt;.pdf: not plain text" in source.picture
    assert re.search(r"· (.*?)The key", words_of(panel))[1] == "long.txt, line 3"
    source.set(path=str(tmp_path / "missing"))
    assert "no documents" in panel.picture and "long.txt" not in panel.picture


def test_the_lessons_prompt_is_made_from_the_chosen_documents(split, tmp_path, capsys):
    (tmp_path / "bins.txt").write_text("Our garbage goes out on Friday.")
    documents = DocumentsPanel({"example.txt": "Garbage day is Monday."})
    documents.set(path=str(tmp_path))
    (cell,) = (c.source for c in source_cells("15_semantic_search") if "def prompt_for" in c.source)
    names = {"documents": documents, "split_passages": split, "encoder": WordCounter(), "ops": ops}
    exec(cell, names)
    prompt = capsys.readouterr().out
    assert "[bins.txt] Our garbage goes out on Friday." in prompt and "Monday" not in prompt


def test_encoding_stops_and_goes_on_without_repeating_itself(split, watched, pong):
    source, encoder = DocumentsPanel({f"{n}.txt": f"note{n}" for n in range(20)}), WordCounter()
    panel = passages_panel(source, split, encoder, "note17 please")
    pong(panel, 5)
    panel.worker.stop()
    pong(panel, 5)
    assert len(encoder.encoded) == 5 and "No result yet" in panel.picture
    panel.refresh()
    while panel.busy:
        pong(panel)
    assert len(encoder.encoded) == 21 and "0.71 · 17.txt" in panel.picture
