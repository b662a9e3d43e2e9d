"""The outcomes that lesson 06 and the docs describe, with room for seed noise."""

import re
import tarfile

import numpy as np
import pandas as pd
import pytest

from helpers import (
    Settings,
    load_imdb_test,
    split_labelled,
    train_classifier,
    train_ngram_classifier,
)
from helpers.data.extras import load_thousand_sentences
from helpers.models.baselines import tfidf_accuracy
from helpers.panels.playground import PRESETS


@pytest.mark.parametrize(
    ("preset", "move", "before", "after"),
    [
        ("Few words", {"vocab_size": 1000}, 65, 86),
        ("Few words", {"vocab_size": 30_000}, 65, 87),
        ("One number a word", {"embedding_dim": 16}, 85, 87),
        ("One number a word", {"epochs": 5}, 85, 87),
        ("Ten tokens", {"max_length": 200}, 72, 86),
        ("Openings only", {"truncating": "pre"}, 69, 78),
        ("Mostly padding", {"mask": True}, 86, 87),
        ("Masked average", {"epochs": 10}, 87, 85),
        ("Unmasked GRU", {"padding": "pre"}, 54, 83),
    ],
)
def test_the_guided_experiments(imdb, preset, move, before, after):
    start = PRESETS[preset][1]
    found = [
        100 * train_classifier(imdb[0], settings=Settings(**values)).evaluate(imdb[1])
        for values in (start, start | move)
    ]
    assert found == pytest.approx([before, after], abs=3 if "GRU" in preset else 1.5)
    assert np.sign(found[1] - found[0]) == np.sign(after - before)


def test_flatten_memorises_sooner_than_the_average(imdb):
    start = PRESETS["Flatten memorises"][1]
    flatten, average = (
        [train_classifier(imdb[0], settings=Settings(**values)).evaluate(part) for part in imdb]
        for values in (start, start | {"head": "average"})
    )
    assert flatten[0] > 0.985 and average[0] < 0.97
    assert flatten[1] == pytest.approx(average[1], abs=0.015)


def test_seeds_differ_by_under_a_point(imdb):
    found = [
        train_classifier(imdb[0], settings=Settings(seed=s)).evaluate(imdb[1]) for s in range(4)
    ]
    assert 0 < np.ptp(found) < 0.01


@pytest.mark.slow
def test_accuracy_on_the_official_test_set(imdb, optional_data):
    test = load_imdb_test(optional_data("imdb-test"))
    found = [train_classifier(*imdb, Settings(seed=seed)).evaluate(test) for seed in range(3)]
    assert np.mean(found) >= 0.88
    assert train_ngram_classifier(pd.concat(imdb)).evaluate(test) >= 0.915


def posts_by_stars(archive):
    """The last 40 words of 15,000 training reviews, labelled low, middle or high by their stars."""
    with tarfile.open(archive) as files:
        rows = [
            (" ".join(files.extractfile(member).read().decode().split()[-40:]), int(found[1]))
            for member in files
            if (found := re.search(r"train/(?:pos|neg)/\d+_(\d+)", member.name))
        ]
    frame = pd.DataFrame(rows, columns=["text", "label"]).sample(15_000, random_state=1)
    return frame.assign(label=np.digitize(frame.label, [3, 9]))


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sentences", "imbalanced", "three classes"])
def test_the_defaults_suit_other_data(kind, short_reviews, optional_data):
    if kind == "sentences":
        optional_data("sentences")
        frame = load_thousand_sentences()
    elif kind == "imbalanced":
        negative, positive = (group for _, group in short_reviews.groupby("label"))
        frame = pd.concat([negative.head(735), positive])
    else:
        frame = posts_by_stars(optional_data("imdb-test"))
    splits = [split_labelled(frame, seed=seed) for seed in range(5)]
    ours = np.mean([train_classifier(a).evaluate(b) for a, b in splits])
    baseline = np.mean([tfidf_accuracy(a, b) for a, b in splits])
    print(f"{kind}: ours {ours:.3f}, tf-idf {baseline:.3f}")
    assert ours > baseline - 0.03
