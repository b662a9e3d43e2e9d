"""Every panel, on small data: the ends of each control, awkward text, and random use."""

import random
import re
from functools import cache
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import ipywidgets as widgets
import numpy as np
import pandas as pd
import pytest

import helpers.panels
from helpers import Settings, export_projector
from helpers.models.embedding import build_model
from helpers.vectors.encoder import Encoder
from helpers.vectors.minilm import build_minilm
from helpers.vectors.search import WordVectors

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
MODULES = {path.stem for path in Path(helpers.panels.__file__).parent.glob("*.py")}
SHARED = {
    "__init__",
    "base",
    "chooser",
    "controls",
    "kernel",
    "results",
    "sources",
    "still",
    "upload",
    "worker",
}
NAMES = sorted(MODULES - SHARED | {"files:plain"})
AWKWARD = [
    "", "   ", "?!...", "zzxqy qqqzx", "😀🎬", "好看 отлично ดี", "$a^$ {0} \\", "one\n\ntwo",
    "<script>alert(1)</script> <img src=x onerror=alert(1)>", "good film " * 100_000, "x" * 10**6,
]  # fmt: skip


@cache
def untrained_encoder():
    """MiniLM's layers with no download, and vectors that differ from text to text."""
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "a", "good", "film", "bad", "plot"]
    encoder = Encoder(build_minilm(), {piece: n for n, piece in enumerate(pieces)})

    def read(text):
        ids = encoder.ids(text)
        return np.random.default_rng(ids).normal(size=(7, len(ids), 384)).astype("float32")

    return encoder, read


@pytest.fixture
def make(imdb, classifier, short_reviews, tmp_path):
    table = WordVectors(classifier.words, classifier.vectors)
    few, lines = (short_reviews.head(12), short_reviews.tail(12)), ["a good film", "a bad bad plot"]
    steps = np.random.default_rng(0).normal(size=(4, 7, 2))

    def train_films(dimension):
        model = build_model(Settings(vocab_size=30, embedding_dim=dimension))
        model.layers[0].name = "films"
        yield model, 0.9

    def in_runs(text, merges=0):
        return re.findall(b"(?s)..?" if merges else b"(?s).", text.encode())

    def engine(query):
        return pd.DataFrame({"text": lines, "label": "<i>", "cosine": [0.5, 1 / (1 + len(query))]})

    def playground():
        start = Settings(max_length=25, epochs=1)
        return import_module("helpers.panels.playground").Playground(*few, start)

    titles = pd.Series([f"The Empire Strikes ${n}$ <i> (1980)" for n in range(30)])
    makers = {
        "analogy": lambda m: m.analogy_panel(table),
        "axis": lambda m: m.axis_panel(table, "bad", "good", "dull fine superb"),
        "bags": lambda m: m.bags_panel(lines),
        "buckets": lambda m: m.buckets_panel(*few),
        "code": lambda m: m.code_panel(playground()),
        "collisions": lambda m: m.collisions_panel(imdb[0]),
        "context": lambda m: m.context_panel(*untrained_encoder(), lines, "a"),
        "compression": lambda m: m.compression_panel(lambda d, bits: (d + bits) / 500),
        "contrastive": lambda m: m.contrastive_panel(
            lambda d, pairs, callbacks: (0.9, engine), {"tf-idf": 0.8}, "good"
        ),
        "coverage": lambda m: m.coverage_panel(imdb[0]),
        "documents": lambda m: m.passages_panel(
            m.DocumentsPanel({"<i>": "a good film " * 30}),
            lambda text, limit: re.findall(f".{{1,{limit}}}", text),
            SimpleNamespace(pieces=str.split, encode=lambda texts: np.array([[len(texts[0])]])),
            "good",
        ),
        "download": lambda m: m.download_panel(export_projector(["a"], [[1, 2]], tmp_path / "out")),
        "files": lambda m: m.LabelledFilePanel(few[0]),
        "files:plain": lambda m: m.PlainFilePanel("Some text."),
        "films": lambda m: m.films_panel(train_films, titles, 1.0),
        "grade": lambda m: m.grade_panel(classifier),
        "lengths": lambda m: m.lengths_panel(imdb[0]),
        "merges": lambda m: m.merges_panel(in_runs, 50, "a good film"),
        "mistakes": lambda m: m.mistakes_panel(classifier, imdb[1]),
        "neighbours": lambda m: m.neighbours_panel({"a": table, "b": table}, "good"),
        "odd_one_out": lambda m: m.odd_one_out_panel(table),
        "padding": lambda m: m.padding_panel([*lines, "one two three four five six seven"]),
        "pieces": lambda m: m.pieces_panel({"Bytes": in_runs, "Words": str.split}, "a good film"),
        "playground": lambda m: playground(),
        "replay": lambda m: m.replay_panel(
            ["", "[UNK]", "a", "good", "film", "bad", "plot"],
            steps,
            dict(zip(lines, (1, 0), strict=True)),
        ),
        "score": lambda m: m.score_panel(classifier, numbers=True),
        "search": lambda m: m.search_panel({"<i>": engine}, str.split, "good"),
        "sweep": lambda m: m.sweep_panel(playground()),
        "table": lambda m: m.table_panel(),
        "tokens": lambda m: m.tokens_panel(imdb[0]),
        "whole_model": lambda m: m.whole_model_panel(short_reviews.head(300)),
        "transfer": lambda m: m.transfer_panel(
            table, short_reviews.head(400), short_reviews.tail(300)
        ),
        "window": lambda m: m.window_panel("one two three four"),
        "word_map": lambda m: m.map_panel(
            {"then": WordVectors(table.words, table.vectors**2), "now": table},
            table.vectors[:, 0],
            table.words[2:30],
        ),
    }
    return lambda name: makers[name](import_module(f"helpers.panels.{name.split(':')[0]}"))


def choices(control):
    if isinstance(control, widgets.Text | widgets.Textarea):
        return AWKWARD
    values = [value for _, value in control.options] if control.options[0] != "(guess)" else []
    return values if isinstance(control, widgets.Dropdown) else [values[0], values[-1]]


def assert_sensible(panel):
    page = re.sub(r"base64,[^\"]*", "", panel.picture + panel.still())
    assert re.sub(r"<(?!img)[^>]*>", "", panel.picture).strip()
    assert not re.search(r"\b(nan|NaN|inf)\b|Error: |<script|<img src=x|<i>", page)
    assert len(page) < 300_000


@pytest.mark.parametrize("name", NAMES)
def test_the_ends_of_every_control(make, name):
    panel = make(name)
    assert_sensible(panel)
    for key, control in panel.controls.items():
        assert control.description
        pictures = set()
        for value in choices(control):
            panel.set(**panel.defaults | {key: value})
            assert_sensible(panel)
            # A dozen texts may score the same under other weights; the time shown always differs.
            weights = panel.classifier.vectors.tobytes() if name == "playground" else None
            pictures.add((re.sub(r"in [\d.]+ s", "", panel.picture), weights))
        if len(choices(control)) > 1 and name != "grade":
            assert len(pictures) > 1, f"{key} does nothing"


@pytest.mark.parametrize("name", ["buckets", "films", "playground", "sweep", "transfer"])
def test_nothing_trains_before_the_panel_is_on_screen(make, name, watched, pong):
    panel = make(name)
    assert panel.busy and re.search(r"[Nn]o result yet|Training \d+ models", panel.picture)
    while panel.busy:
        pong(panel)
    assert not re.search(r"[Nn]o result yet|Training \d+ models", panel.picture)
    assert_sensible(panel)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in NAMES if name not in ("code", "download")])
def test_after_random_use_the_picture_matches_the_controls(make, name, pong):
    panel, chance = make(name), random.Random(0)

    def settled():
        while panel.busy:
            pong(panel)
        return re.sub(
            r"in [\d.]+ s| \(trained earlier\)|(You ran these|Each run that)[^<]*",
            "",
            panel.picture,
        )

    for _ in range(3):
        for _ in range(12):
            pong(panel, chance.randrange(1, 9))
            if chance.random() < 0.2:
                chance.choice([panel.worker.stop, panel.reset])()
            control = chance.choice(list(panel.controls.values()))
            control.value = chance.choice(choices(control))
        if panel.status.value.startswith("Stopped"):
            continue
        seen = settled()
        assert_sensible(panel)
        panel.refresh()
        assert settled() == seen
