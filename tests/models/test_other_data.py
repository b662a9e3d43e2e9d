"""With no options, both models keep up with scikit-learn's word and character SVM."""

import re
import tarfile

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, recall_score
from sklearn.pipeline import make_pipeline

from helpers import (
    read_labelled,
    split_labelled,
    tokenize,
    train_classifier,
    train_ngram_classifier,
)
from helpers.data.extras import load_thousand_sentences
from helpers.models.baselines import tfidf_accuracy
from tools.benchmark.peers import svm

BOTH = pytest.mark.parametrize("train", [train_classifier, train_ngram_classifier])


def made_up(keywords, rows, filler, glue=" "):
    """Each text is eight of `filler`, with one of its label's keywords among them."""
    random = np.random.default_rng(0)
    texts = [
        (glue.join(random.permutation([*random.choice(filler, 8), random.choice(own)])), label)
        for label, own in enumerate(keywords)
        for _ in range(rows)
    ]
    return split_labelled(pd.DataFrame(texts, columns=["text", "label"]))


@BOTH
def test_a_hundred_labels_of_thirty_rows(train):
    keywords = [[f"key{n}a", f"key{n}b"] for n in range(100)]
    training, validation = made_up(keywords, 30, [f"word{n}" for n in range(300)])
    assert train(training).evaluate(validation) > 0.97


@BOTH
@pytest.mark.parametrize(
    ("keywords", "filler", "glue"),
    [
        ([["很好", "good"], ["太差", "bad"]], "这个 东西 我们 今天 手机 觉得 快递 包装", ""),
        ([["😍"], ["😡"]], "a. b. c. d. e. f. g. h.", " "),
        ([["कम"], ["काम"]], "यह। है। और। में। से। को। पर। था।", " "),
    ],
)
def test_other_scripts_and_emoji(train, keywords, filler, glue):
    training, validation = made_up(keywords, 150, filler.split(), glue)
    assert train(training).evaluate(validation) > 0.95
    assert tfidf_accuracy(training, validation) > 0.95


@BOTH
def test_a_label_with_one_row_in_twenty_is_found(train, imdb):
    negative, positive = (group for _, group in imdb[0].groupby("label"))
    training, validation = split_labelled(pd.concat([negative.head(300), positive.head(5700)]))
    guesses = train(training).predict(validation.text).idxmax(axis=1)
    assert recall_score(validation.label, guesses, pos_label=0) > 0.2
    assert np.mean(guesses == validation.label) > 0.93


def test_the_baseline_is_scikit_learns_own_on_our_tokens(short_reviews):
    training, validation = split_labelled(short_reviews.head(2000))
    theirs = make_pipeline(TfidfVectorizer(analyzer=tokenize), LogisticRegression(max_iter=1000))
    theirs.fit(
        training.text, training.label, logisticregression__sample_weight=[10] * len(training)
    )
    expected = theirs.score(validation.text, validation.label)
    assert tfidf_accuracy(training, validation) == pytest.approx(expected, abs=0.003)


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
@pytest.mark.parametrize(
    "kind",
    ["sentences", "imbalanced", "three classes", "banking77/train.csv", "wisesight_sample.csv"],
)
def test_the_defaults_suit_other_data(kind, short_reviews, optional_data):
    if kind == "sentences":
        optional_data("sentences")
        frame = load_thousand_sentences()
    elif kind == "imbalanced":
        negative, positive = (group for _, group in short_reviews.groupby("label"))
        frame = pd.concat([negative.head(735), positive])
    elif kind == "three classes":
        frame = posts_by_stars(optional_data("imdb-test"))
    else:
        frame = read_labelled(optional_data(kind))
    scores = []
    for seed in range(3):
        training, validation = split_labelled(frame, seed=seed)
        guesses = [
            train(training).predict(validation.text).idxmax(axis=1)
            for train in (train_classifier, train_ngram_classifier)
        ]
        guesses.append(svm().fit(training.text, training.label).predict(validation.text))
        truth = validation.label
        scores.append([(np.mean(g == truth), f1_score(truth, g, average="macro")) for g in guesses])
    embedding, ngrams, theirs = 100 * np.mean(scores, axis=0)
    print(kind, embedding, ngrams, theirs)
    assert embedding[0] > theirs[0] - 4
    assert ngrams[0] > theirs[0] - 2 and ngrams[1] > theirs[1] - 4
