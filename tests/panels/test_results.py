"""Lesson 11's panels, which hang on the playground."""

import base64
import html
import re
import runpy

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from helpers import load_classifier, split_labelled
from helpers.drawing.markup import title
from helpers.drawing.runs import confusion
from helpers.drawing.scores import label_scores
from helpers.panels.files import LabelledFilePanel, PlainFilePanel
from helpers.panels.playground import Playground
from helpers.panels.results import final_grade_panel, keep_panel, result_panel


def cells(picture):
    return [html.unescape(cell) for cell in re.findall(r">([^<>]+)<", picture)]


@pytest.fixture
def flow(short_reviews, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    short_reviews.head(300).to_csv("<first>.csv", index=False)
    chosen = LabelledFilePanel(short_reviews)
    chosen.set(path="<first>.csv")
    rest, test = split_labelled(chosen.content)
    return chosen, Playground(*split_labelled(rest), source=chosen), test


def press(panel):
    panel.top.children[0].click()
    return panel.picture


def test_each_labels_scores_are_scikit_learns():
    truth, guesses = np.random.default_rng(0).integers([[4], [3]], size=(2, 200))
    shown = np.reshape(cells(label_scores(confusion_matrix(truth, guesses), "abcd")), (5, 5))
    scores = precision_recall_fscore_support(truth, guesses, zero_division=np.nan)
    for name, rows, *found in shown[1:]:
        *expected, count = (column["abcd".index(name)] for column in scores)
        assert found == ["-" if np.isnan(x) else f"{x:.0%}" for x in expected]
        assert int(rows) == count
    assert shown[1, 0] == "d"  # never the answer, so the weakest


def test_many_labels_get_a_list_of_mistakes():
    counts = np.eye(150, dtype=int) * 9
    counts[3, 140] = 4
    shown = cells(confusion(counts, [f"<label {n}>" for n in range(150)]))
    assert shown[4:7] == ["<label 3>", "<label 140>", "4"] and len(shown) < 1000


def test_keep_saves_the_model_on_screen_and_its_instructions_work(flow, tmp_path, monkeypatch):
    _, playground, test = flow
    panel = keep_panel(playground)
    assert not list(tmp_path.glob("*.npz"))
    press(panel)
    playground.set(embedding_dim=4)
    picture = press(panel)
    assert len(list(tmp_path.glob("*.npz"))) == 2
    assert "&lt;first&gt;.csv, with embedding dimension 4" in picture
    links = re.findall(r'download="([^"]*)" href="[^,]*,([^"]*)"', picture)
    (elsewhere := tmp_path / "elsewhere").mkdir()
    for name, content in links:
        (elsewhere / name).write_bytes(base64.b64decode(content))
    monkeypatch.chdir(elsewhere)
    expected = playground.classifier.predict(test.text)
    pd.testing.assert_frame_equal(load_classifier(links[0][0]).predict(test.text), expected)
    predict = runpy.run_path(links[1][0])["predict"]
    np.testing.assert_allclose(predict(test.text), expected, atol=1e-5)
    monkeypatch.syspath_prepend(elsewhere)
    snippets = re.findall(r"<pre[^>]*>(.*?)</pre>", picture, re.DOTALL)
    assert len(snippets) == 2
    for snippet in snippets:
        exec(html.unescape(snippet), {})


def test_the_grade_is_on_the_test_rows_and_waits_for_its_button(flow):
    _, playground, test = flow
    panel = final_grade_panel(playground, test)
    assert "%" not in "".join(cells(panel.picture))
    assert f"{playground.classifier.evaluate(test):.1%} of {len(test)} test rows" in press(panel)


@pytest.mark.parametrize("second", ["", "missing.csv"])
def test_another_file_puts_every_result_out_of_date(flow, second, tmp_path):
    chosen, playground, test = flow
    keep, result = keep_panel(playground), result_panel(playground, title("a score"))
    chosen.set(path=second)
    press(keep)
    assert not list(tmp_path.glob("*.npz"))
    assert all("out of date" in panel.picture.lower() for panel in (playground, keep, result))


def test_a_text_with_no_words_is_refused(tmp_path):
    (tmp_path / "dots.txt").write_text("... !!! ---")
    panel = PlainFilePanel("Some text.")
    panel.set(path=str(tmp_path / "dots.txt"))
    with pytest.raises(ValueError, match="dots.txt has no words"):
        _ = panel.content
