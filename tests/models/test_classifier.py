from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from helpers import Settings, tokenize, train_classifier, train_ngram_classifier
from helpers.models import explain, ngrams
from helpers.models.plain_keras import plain_keras
from helpers.models.settings import NgramSettings
from helpers.text import make_corpus


def test_the_default_model(classifier, imdb):
    assert classifier.evaluate(imdb[1]) > 0.87
    assert classifier.words[:3] == ["", "[UNK]", "the"]
    row = classifier.model.layers[0](np.array(classifier.words.index("dull")))
    assert np.array_equal(classifier.vectors[classifier.words.index("dull")], row)
    strongest = explain.strongest_words(classifier, 10)
    assert "worst" in strongest["negative"] and "excellent" in strongest["positive"]


def test_a_seed_fixes_the_result_and_later_runs_leave_it_alone(classifier, imdb):
    kept = classifier.vectors.copy()
    assert np.array_equal(train_classifier(imdb[0]).vectors, kept)
    assert not np.allclose(train_classifier(*imdb, Settings(seed=1)).vectors, kept)
    assert np.array_equal(classifier.vectors, kept)


def test_odd_and_short_texts_get_modest_probabilities(classifier):
    odd = classifier.predict(["", "?!", "zzxqy", "😀", "好看", "<script>"])
    assert list(odd) == [0, 1] and odd[1].between(0.3, 0.7).all()
    assert classifier.predict(["worst awful", "excellent perfect"])[1].between(0.01, 0.99).all()
    assert classifier.predict([]).shape == (0, 2)
    assert classifier.predict("great").shape == (1, 2)
    assert list(classifier.predict(pd.Series(["a", "b"], [7, 3])).index) == [7, 3]


def test_contributions_add_up_to_the_logit(classifier, imdb):
    longest = imdb[1].text[imdb[1].text.str.len().idxmax()]
    for text in [imdb[1].text[0], longest, "zzxqy but fine"]:
        parts = explain.contributions(classifier, text)
        logit = parts.contribution.sum() + classifier.model.get_weights()[-1][0]
        assert expit(logit) == pytest.approx(
            float(classifier.model(classifier.padded([text]))[0, 0]), 1e-3
        )
        known = parts[parts.id != 1]
        assert list(known.token) == [classifier.words[id_] for id_ in known.id]


@pytest.mark.parametrize(
    "bad",
    [
        {"vocab_size": 2}, {"embedding_dim": 0}, {"max_length": 2.5}, {"epochs": True},
        {"padding": "left"}, {"truncating": None}, {"mask": "yes"}, {"head": "lstm"}, {"seed": -1},
        {"vocab_size": 10**6, "embedding_dim": 1000},
    ],
)  # fmt: skip
def test_an_invalid_setting_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        Settings(**bad)


def test_bad_frames_are_explained(classifier, short_reviews):
    frame = short_reviews.head(20)
    for bad, cause in [
        (frame.rename(columns={"text": "review"}), "columns 'text' and 'label'"),
        (frame.head(0), "no rows"),
        (frame.assign(label=1), "2 to 200 labels"),
        (frame.assign(label=[None, *frame.label[1:]]), "label is missing"),
        (frame.assign(text=[None, *frame.text[1:]]), "position 0"),
    ]:
        with pytest.raises(ValueError, match=cause):
            train_classifier(bad)
    with pytest.raises(TypeError, match="Pass frame.text"):
        classifier.predict(frame)
    with pytest.raises(ValueError, match="not among those trained on"):
        classifier.evaluate(frame.assign(label="good"))


@pytest.mark.parametrize("train", [train_classifier, train_ngram_classifier])
def test_word_labels_and_a_vocabulary_shorter_than_the_table(train):
    rows = [("rain and wind", "wet"), ("sun and sand", "dry"), ("snow and ice", "cold")] * 10
    frame = pd.DataFrame(rows, columns=["text", "label"])
    model = train(frame)
    assert list(model.predict(["rain", "ice", "sun"]).idxmax(axis=1)) == ["wet", "cold", "dry"]
    assert len(model.words) == len(model.vectors) < 10
    assert explain.strongest_words(model, 2)["wet"] in (["rain", "wind"], ["wind", "rain"])


@given(st.lists(st.lists(st.sampled_from("abc"), min_size=1, max_size=7), min_size=1, max_size=140))
def test_each_distinct_ngram_gets_one_row(lists):
    settings = NgramSettings(buckets=2**24)
    found = ngrams.hashed_ngrams(make_corpus([" ".join(row) for row in lists]), settings)
    distinct = [
        {tuple(row[i : i + n]) for n in (1, 2, 3) for i in range(len(row))} for row in lists
    ]
    assert found.lengths.tolist() == [len(grams) for grams in distinct]
    alone = ngrams.hashed_ngrams(make_corpus([" ".join(lists[-1])]), settings)
    assert np.array_equal(alone.flat(), found[-1:].flat())


@pytest.mark.filterwarnings("ignore:Layer 'gru")
@pytest.mark.parametrize(
    "settings",
    [
        Settings(),
        Settings(head="flatten", max_length=50, truncating="post", vocab_size=3000, seed=2),
        Settings(head="gru", max_length=25, padding="post", embedding_dim=8, epochs=1),
    ],
)
def test_the_plain_keras_code_matches(imdb, settings):
    script = {"training": imdb[0], "validation": imdb[1]}
    exec(plain_keras(settings, len(imdb[0])), script)
    ours = train_classifier(*imdb, settings)

    def outline(model):
        masked = model.layers[0].mask_zero
        return masked, [(type(x), x.output.shape, x.count_params()) for x in model.layers]

    assert outline(script["model"]) == outline(ours.model)
    assert script["history"].history["val_accuracy"][-1] == pytest.approx(
        ours.evaluate(imdb[1]), abs=0.015
    )
    sample = imdb[0].text[:200]
    same = [script["clean"](t).numpy().decode().split() == tokenize(t) for t in sample]
    assert np.mean(same) > 0.97


def test_the_padding_side_is_nothing_to_a_masked_average(classifier, imdb):
    other = train_classifier(*imdb, replace(classifier.settings, padding="post"))
    assert np.array_equal(other.vectors, classifier.vectors)
