"""Panels show the same numbers that the libraries in the lessons give."""

import base64
import io
import re
import zipfile
from itertools import combinations

import ipywidgets as widgets
import keras
import numpy as np
import pytest

from helpers import Settings, export_projector, train_classifier
from helpers.drawing.maps import word_map
from helpers.panels import bags, collisions, lengths
from helpers.panels.code import code_panel
from helpers.panels.download import download_panel
from helpers.panels.files import LabelledFilePanel
from helpers.panels.grade import grade_panel
from helpers.panels.playground import PRESETS, Playground
from helpers.panels.score import score_panel


def press(panel, name):
    buttons = [w for w in panel.box.children[0].children if isinstance(w, widgets.Button)]
    next(button for button in buttons if button.description == name).click()


@pytest.mark.parametrize(("mode", "theirs"), [("binary", "multi_hot"), ("tf-idf", "tf_idf")])
def test_bags_equal_keras(mode, theirs):
    texts = ["a cat a dog", "a bird", "dog dog dog fish"]

    def matrix(output_mode):
        layer = keras.layers.TextVectorization(output_mode=output_mode)
        layer.adapt(texts)
        return layer(texts).numpy()[:, 1:]

    np.testing.assert_allclose(bags.weighted(matrix("count"), mode), matrix(theirs), rtol=1e-6)


def test_collisions_observed_match_expected(imdb):
    picture = collisions.collisions_panel(imdb[0]).picture
    observed, expected = map(
        int, re.search(r"(\d+)% of 1,000.*?expected: (\d+)%", picture).groups()
    )
    assert expected == 63 and abs(observed - expected) < 5
    assert collisions.expected_share(500, 5000) == pytest.approx(0.1, abs=0.01)


def test_lost_and_wasted():
    assert lengths.lost_and_wasted(np.array([2, 8]), 4) == pytest.approx((0.4, 0.25))


def test_no_review_is_shown_as_certain(classifier):
    assert "over 99%" in score_panel(classifier, "worst awful " * 99).picture
    assert re.search(
        r">\d\d% likely to be negative", score_panel(classifier, "worst awful").picture
    )


def test_map_labels_do_not_overlap(classifier):
    words = classifier.words[400:440]
    axes = word_map(classifier.vectors[400:440, :2] * [1, 0], words, ["k"] * 40, "On one line")
    boxes = [text.get_window_extent() for text in axes.texts]
    assert len(boxes) == 40
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_the_playground_trains_what_it_shows(imdb, monkeypatch):
    monkeypatch.setattr("helpers.panels.base.SLICE", 0)
    playground = Playground(*imdb)
    code = code_panel(playground)
    playground.pin()
    playground.set(vocab_size=300, embedding_dim=4)
    twin = train_classifier(*imdb, Settings(vocab_size=300, embedding_dim=4))
    assert np.array_equal(playground.classifier.vectors, twin.vectors)
    assert f"{twin.evaluate(imdb[1]):.1%} on validation" in playground.picture
    assert f"{twin.model.count_params():,} parameters" in playground.picture
    assert "Embedding(300, 4" in code.picture

    playground.pin(), playground.pin()
    assert len(playground.pins) == 2
    assert "vocabulary size 300, embedding dimension 4" in playground.pinned.value
    playground.preset.value = "Openings only"
    assert playground.settings == Settings(**PRESETS["Openings only"][1])

    playground._pong.value = playground._ping.value
    playground.set(seed=5)
    playground.stop(), playground.pin()
    assert "on validation" not in playground.picture and len(playground.pins) == 2
    with pytest.raises(RuntimeError, match="not finished"):
        _ = playground.classifier


def test_the_grade_waits_for_its_button(classifier, optional_data, tmp_path):
    panel = grade_panel(classifier)
    panel.set(source=str(tmp_path))
    assert "Not graded yet" in panel.picture
    press(panel, "Grade on the test set")
    assert "not a whole aclImdb" in panel.picture
    panel.set(source=str(optional_data("imdb-test")))
    press(panel, "Grade on the test set")
    assert re.search(r"Final grade: 8[789]\.\d%.*official test set", panel.picture)


def test_the_zip_link_holds_the_export(tmp_path):
    panel = download_panel(export_projector(["é"], [[1, 2]], tmp_path / "projector"))
    press(panel, "Make a zip file")
    content = base64.b64decode(re.search(r'base64,([^"]*)', panel.picture)[1])
    assert zipfile.ZipFile(io.BytesIO(content)).read("meta.tsv").decode() == "é\n"


@pytest.mark.parametrize("version", [7, 8])
def test_an_upload_with_ambiguous_columns(short_reviews, version):
    rows = "".join(f"<b>note</b> number {n},{'xy'[n % 2]},{'pqr'[n % 3]}\n" for n in range(12))
    file = {"content": f"text,colour,size\n{rows}".encode()}
    panel = LabelledFilePanel(short_reviews)
    panel._receive({"new": {"my.csv": file} if version == 7 else [{"name": "my.csv", **file}]})
    assert "Several columns" in panel.picture
    with pytest.raises(ValueError, match="no usable file"):
        _ = panel.content
    panel.controls["label"].value = "size"
    assert list(panel.content.label[:3]) == ["p", "q", "r"]
    assert "12 rows from my.csv" in panel.picture and "&lt;b&gt;note" in panel.picture
    panel.reset()
    assert panel.content is short_reviews
