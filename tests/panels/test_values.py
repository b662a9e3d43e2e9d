"""Panels show the same numbers that the libraries in the lessons give."""

import base64
import io
import re
import zipfile
from itertools import combinations, pairwise
from xml.etree import ElementTree

import ipywidgets as widgets
import keras
import numpy as np
import pytest

from helpers import Settings, export_projector, train_classifier
from helpers.drawing.curves import curves
from helpers.drawing.maps import word_map
from helpers.drawing.markup import Html
from helpers.drawing.runs import confusion
from helpers.panels import bags, collisions, coverage, lengths
from helpers.panels.base import Panel
from helpers.panels.buckets import buckets_panel
from helpers.panels.code import code_panel
from helpers.panels.download import download_panel
from helpers.panels.grade import grade_panel
from helpers.panels.playground import PRESETS, Playground
from helpers.panels.replay import replay_panel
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
        float, re.search(r"([\d.]+)% of 1,000.*?expected: ([\d.]+)%", picture).groups()
    )
    assert expected == 63.2 and abs(observed - expected) < 5
    assert collisions.expected_share(500, 5000) == pytest.approx(0.1, abs=0.01)


def test_lost_and_wasted():
    assert lengths.lost_and_wasted(np.array([2, 8]), 4) == pytest.approx((0.4, 0.25))


def test_a_small_loss_is_not_rounded_to_none(imdb):
    by_length, by_size = lengths.lengths_panel(imdb[0]), coverage.coverage_panel(imdb[0])
    by_length.set(max_length=1200)
    by_size.set(vocab_size=50_000)
    assert "loses under 1%" in by_length.picture and "covers over 99%" in by_size.picture


def test_no_review_is_shown_as_certain(classifier):
    assert "over 99%" in score_panel(classifier, "worst awful " * 99).picture
    assert re.search(
        r">\d\d% likely to be negative", score_panel(classifier, "dull acting").picture
    )


def test_map_labels_do_not_overlap(classifier):
    words = classifier.words[400:440]
    axes = word_map(classifier.vectors[400:440, :2] * [1, 0], words, ["k"] * 40, "On one line")
    boxes = [text.get_window_extent() for text in axes.texts]
    assert len(boxes) == 40
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_the_playground_trains_what_it_shows(imdb, pong):
    playground = Playground(*imdb)
    code = code_panel(playground)
    playground.pin()
    playground.set(vocab_size=300, embedding_dim=4)
    twin = train_classifier(*imdb, Settings(vocab_size=300, embedding_dim=4))
    assert np.array_equal(playground.classifier.vectors, twin.vectors)
    assert f"{twin.evaluate(imdb[1]):.1%} on validation" in playground.picture
    assert f"{twin.model.count_params():,} parameters" in playground.picture
    assert "Ids (500,) → Embedding (500, 4) → Average (4,) → Dense (1,)" in playground.picture
    assert "Embedding(300, 4" in code.picture

    playground.pin(), playground.pin()
    assert len(playground.pins) == 2
    assert "vocabulary size 300, embedding dimension 4" in playground.picture
    playground.preset.value = "Openings only"
    assert playground.settings == Settings(**PRESETS["Openings only"][1])

    pong(playground)
    playground.set(seed=5)
    playground.worker.stop(), playground.pin()
    assert "on validation" not in playground.picture and len(playground.pins) == 2
    with pytest.raises(RuntimeError, match="not finished"):
        _ = playground.classifier


def test_the_status_and_the_preset_say_what_is_so(short_reviews, watched):
    playground = Playground(short_reviews.head(40), short_reviews.tail(40))
    playground.preset.value = "Few words"
    playground.pin()
    assert "Only a finished run" in playground.status.value
    assert playground.classifier.settings.vocab_size == 50  # reading it finishes the run
    playground.pin()
    assert playground.status.value == f"Pinned. Now {PRESETS['Few words'][0]}."
    assert playground.preset.value == "Few words"
    playground.controls["seed"].value = 1
    assert playground.preset.index == 0


class Chosen(Panel):
    """Stands for the file panel."""

    name = "<mine>.csv"

    def __init__(self, frame):
        self.frame = frame
        super().__init__(lambda: Html("rows"), {}, None)

    @property
    def content(self):
        if self.frame is None:
            raise ValueError("no usable file")
        return self.frame


@pytest.mark.parametrize("second", ["other rows", "other labels", "unreadable"])
def test_the_playground_belongs_to_one_file(short_reviews, second):
    first = short_reviews.head(60)
    chosen, parts = Chosen(first), (first.head(40), first.tail(20))
    playground = Playground(*parts, source=chosen)
    chosen.refresh()
    assert "40 texts from &lt;mine&gt;.csv" in playground.picture and playground.classifier
    others = {
        "other rows": short_reviews.tail(60),
        "other labels": first.assign(label=1 - first.label),
    }
    chosen.frame = others.get(second)
    chosen.refresh()
    # The second is made after the change, but from the old split.
    for stale in (playground, Playground(*parts, source=chosen)):
        picture = stale.picture
        stale.set(seed=3)
        assert stale.picture == picture and "Out of date" in picture
        with pytest.raises(RuntimeError, match="below the file panel.*All Below"):
            _ = stale.classifier


def test_settings_chosen_before_the_buckets_panel_is_shown_are_all_run(
    short_reviews, watched, pong
):
    panel = buckets_panel(short_reviews.head(40), short_reviews.tail(40))
    panel.set(buckets=2**8)
    panel.set(buckets=2**10)
    panel._ipython_display_()
    panel.worker.finish()
    assert "1,024 buckets" in panel.picture
    pong(panel)
    for buckets, ran in [(2**8, True), (2**12, False), (2**16, True)]:
        panel.set(buckets=buckets)
        assert ("You ran these settings before" in panel.picture) == ran


@pytest.mark.parametrize("accuracy", [0.1, 0.5, 0.87, 1.0])
def test_pins_keep_both_curves_and_nothing_overprints(accuracy):
    run = {"training": [(0.5, 0.6), (2, 1.0)], "validation": [(1, 0.55), (2, accuracy)]}
    image = curves(run, 2, "<title>", pinned=[run] * 8, size=(430, 250))
    svg = ElementTree.fromstring(base64.b64decode(re.search(r'base64,([^"]*)', image)[1]))
    assert f"validation {accuracy:.1%}" in image
    heights = {part.text: float(part.get("y")) for part in svg if part.text}
    rows = sorted(heights[str(number)] for number in range(1, 9))
    assert (
        all(b - a >= 12 for a, b in pairwise(rows))
        and heights["<title>"] < rows[0] < rows[-1] < 210
    )
    lines = [part.get("points") for part in svg if part.get("points")]
    drawn = [line for line in set(lines) if lines.count(line) == 9]
    assert len(drawn) == 2
    levels = [float(point.split(",")[1]) for line in drawn for point in line.split()]
    assert heights["validation"] < min(levels) == pytest.approx(heights["100%"])


def test_the_confusion_matrix_tells_long_names_apart():
    names = [f"a card payment that was not recognised by the {who}" for who in ("bank", "owner")]
    cells = re.findall(r">([^<]+)<", confusion(np.array([[5, 6], [7, 8]]), names))
    assert cells[1:9] == ["1", "2", f"1. {names[0]}", "5", "6", f"2. {names[1]}", "7", "8"]


def test_the_grade_waits_for_its_button(classifier, optional_data, tmp_path):
    panel = grade_panel(classifier)
    panel.set(source=str(tmp_path))
    assert "Not graded yet" in panel.picture
    press(panel, "Grade on the test set")
    assert "not a whole aclImdb" in panel.picture
    panel.set(source=str(optional_data("imdb-test")))
    press(panel, "Grade on the test set")
    assert re.search(r"Final grade: 8[789]\.\d%.*official test set", panel.picture)


def test_the_replay_reads_words_as_keras_did():
    words = ["", "[UNK]", "isnt", "wellmade"]
    panel = replay_panel(words, [np.eye(4, 2)], {"Isn't well-made": 0, "Well-made!": 1})
    assert "at training step 0" in panel.picture


def test_the_zip_link_holds_the_export(tmp_path):
    panel = download_panel(export_projector(["é"], [[1, 2]], tmp_path / "projector"))
    press(panel, "Make a zip file")
    content = base64.b64decode(re.search(r'base64,([^"]*)', panel.picture)[1])
    assert zipfile.ZipFile(io.BytesIO(content)).read("meta.tsv").decode() == "é\n"
