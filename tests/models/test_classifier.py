import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from helpers import Settings, suggest_settings, train_classifier, train_ngram_classifier
from helpers.models import explain, hashing
from helpers.models.heads import HEADS
from helpers.models.settings import NgramSettings


def test_the_default_model(classifier, imdb):
    assert classifier.settings == suggest_settings(imdb[0]) == Settings()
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
    odd = classifier.predict(["", "?!", "zzxqy", "😀", "好看", "<br />"])
    assert list(odd) == [0, 1] and odd[1].between(0.3, 0.7).all()
    assert classifier.predict(["not bad", "quite good"])[1].between(0.05, 0.95).all()
    assert classifier.predict(["worst awful", "excellent perfect"])[1].between(0.001, 0.999).all()
    assert classifier.predict([]).shape == (0, 2)
    assert classifier.predict("great").shape == classifier.predict("").shape == (1, 2)
    assert list(classifier.predict(pd.Series(["a", "b"], [7, 3])).index) == [7, 3]


def test_probabilities_mean_what_they_say_on_short_reviews(classifier, short_reviews):
    unseen = short_reviews[4265:]  # the rule was chosen on the other half
    chances = classifier.predict(unseen.text)
    sureness, right = chances.max(axis=1), chances.idxmax(axis=1) == unseen.label
    gaps = (sureness - right).groupby(np.digitize(sureness, [0.6, 0.7, 0.8, 0.9])).mean()
    assert len(gaps) == 5 and gaps.abs().max() < 0.045
    assert classifier.predict("This is the worst film I have ever seen")[0][0] > 0.88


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
        {"vocab_size": 10**6, "embedding_dim": 1000}, {"max_length": 2, "head": "convolution"},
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
    with pytest.raises(ValueError, match="not among those trained on"):
        train_classifier(frame, frame.assign(label="good"))


@pytest.mark.parametrize("train", [train_classifier, train_ngram_classifier])
def test_word_labels_and_a_vocabulary_shorter_than_the_table(train):
    rows = [("rain and wind", "wet"), ("sun and sand", "dry"), ("snow and ice", "cold")] * 10
    frame = pd.DataFrame(rows, columns=["text", "label"])
    model = train(frame)
    assert list(model.predict(["rain", "ice", "sun"]).idxmax(axis=1)) == ["wet", "cold", "dry"]
    assert len(model.words) == len(model.vectors) < 10
    assert explain.strongest_words(model, 2)["wet"] in (["rain", "wind"], ["wind", "rain"])
    assert model.predict(text for text in ["rain", ""]).shape == (2, 3)


@pytest.mark.parametrize("head", HEADS)
def test_every_head_finds_the_telling_words(head, short_reviews):
    model = train_classifier(short_reviews, settings=Settings(head=head, max_length=25))
    scores = dict(zip(model.words, model.word_scores()[:, 1], strict=True))
    assert max(scores["dull"], scores["bad"]) < min(scores["wonderful"], scores["best"])


@given(st.lists(st.lists(st.sampled_from("abc"), min_size=1, max_size=7), min_size=1, max_size=140))
def test_each_distinct_ngram_gets_one_row(lists):
    settings = NgramSettings(buckets=2**24)
    found = hashing.hashed_ngrams([" ".join(row) for row in lists], settings)
    distinct = [
        {tuple(row[i : i + n]) for n in (1, 2, 3) for i in range(len(row))} for row in lists
    ]
    assert found.lengths.tolist() == [len(grams) for grams in distinct]
    alone = hashing.hashed_ngrams([" ".join(lists[-1])], settings)
    assert np.array_equal(alone.flat(), found[-1:].flat())


@given(st.lists(st.text("abя!", min_size=1, max_size=6), min_size=1, max_size=9))
def test_each_distinct_subword_gets_one_hash(chunks):
    found, names = hashing.subwords(chunks), {}
    for row, chunk in enumerate(chunks):
        runs = [f" {chunk} "[i : i + n] for n in (2, 3, 4) for i in range(len(chunk) + 3 - n)]
        for run, hashed in zip(runs, found[row : row + 1].flat(), strict=True):
            assert names.setdefault(hashed, run) == run
    assert len(set(names.values())) == len(names)
