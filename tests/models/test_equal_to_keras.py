"""Training in NumPy must be `model.fit` with a stock optimizer, weight for weight."""

import random
from itertools import product

import keras
import numpy as np
import pytest

from helpers import Settings, train_classifier
from helpers.models import ngram_training
from helpers.models.embedding import build_model
from helpers.models.heads import HEADS
from helpers.models.ngram_training import NgramRun
from helpers.models.settings import NgramSettings
from helpers.models.training import Pretrained, Run

SIZES = {"vocab_size": 200, "embedding_dim": 5, "max_length": 22}


@pytest.fixture(scope="module")
def frames(short_reviews):
    """Both have unequal labels, a short last batch, and texts that are cut, padded and empty."""
    two = short_reviews.head(203).copy()
    two.loc[7, "text"] = "?!"
    many = two.assign(label=two.label + 2 * two.text.str.contains(" and "))
    return {2: two, 4: many}


def fit_like(run, model, optimizer, x, y):
    """Keras's own fit, on the batches and with the schedule that `run` uses."""
    plan, settings = run.schedule, run.classifier.settings
    rate = keras.optimizers.schedules.PolynomialDecay(plan.rate, plan.steps, end_learning_rate=0)
    loss = "binary_crossentropy" if y.max() == 1 else "sparse_categorical_crossentropy"
    model.compile(optimizer(rate), loss)
    order = np.random.default_rng(settings.seed).permutation(len(x))
    counts = np.bincount(y)
    weights = dict(enumerate(len(y) / np.sqrt(counts) / np.sqrt(counts).sum()))
    options = {"shuffle": False, "class_weight": weights, "verbose": 0}
    model.fit(x[order], y[order], plan.batch_size, settings.epochs, **options)


@pytest.mark.parametrize(
    ("head", "mask", "padding", "labels"),
    list(product(HEADS, [True, False], ["pre", "post"], [2, 4])),
)
def test_training_and_prediction_equal_keras(frames, head, mask, padding, labels):
    frame, settings = frames[labels], Settings(head=head, mask=mask, padding=padding, **SIZES)
    run, twin = Run(frame, None, settings), build_model(settings, labels)
    x, before = run.classifier.padded(frame.text), twin.get_weights()[0]

    classifier = run.finish()
    fit_like(run, twin, keras.optimizers.Adam, x, frame.label.to_numpy())
    assert np.abs(twin.get_weights()[0] - before).max() > 0.1
    for ours, theirs in zip(classifier.model.get_weights(), twin.get_weights(), strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-3)

    long_enough = (x != 0).sum(axis=1) >= classifier.short_length
    expected = classifier.model(x).numpy()[long_enough]
    found = classifier.predict(frame.text).to_numpy()[long_enough, -expected.shape[1] :]
    np.testing.assert_allclose(found, expected, atol=1e-5)


def test_a_gru_equals_keras_on_texts_so_long_that_its_gradient_fades(imdb):
    frame, settings = (
        imdb[0].head(60),
        Settings(head="gru", **SIZES | {"max_length": 300}, epochs=1),
    )
    run, twin = Run(frame, None, settings), build_model(settings)
    x = run.classifier.padded(frame.text)
    fit_like(run, twin, keras.optimizers.Adam, x, frame.label.to_numpy())
    for ours, theirs in zip(run.finish().model.get_weights(), twin.get_weights(), strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-3)


@pytest.mark.parametrize(
    ("head", "mask", "matters"),
    [("average", True, False), ("gru", True, False), ("gru", False, True), ("flatten", True, True)],
)
def test_where_the_padding_side_matters_in_keras_itself(frames, head, mask, matters):
    """Keras reads the padded arrays, so it would show any effect that our shortcut hides."""
    frame, tables = frames[2], []
    for padding in ("pre", "post"):
        settings = Settings(head=head, mask=mask, padding=padding, epochs=1, **SIZES)
        run, twin = Run(frame, None, settings), build_model(settings)
        x = run.classifier.padded(frame.text)
        assert (x[:, 0 if padding == "pre" else -1] == 0).any()
        fit_like(run, twin, keras.optimizers.Adam, x, frame.label.to_numpy())
        tables.append(twin.get_weights()[0])
    assert np.allclose(*tables, atol=1e-3) != matters


@pytest.mark.parametrize("labels", [2, 4])
def test_the_ngram_model_equals_a_learned_table_times_a_frozen_one(frames, labels):
    frame, outputs = frames[labels], 1 if labels == 2 else labels
    run = NgramRun(frame, None, NgramSettings(buckets=999, subwords=True))
    x, y = run.classifier.padded(frame.text), frame.label.to_numpy()
    frozen = np.sqrt(ngram_training.paces(run.classifier.encode(frame.text), y, 1000))[:, None]

    ids, ops, layers = keras.Input((None,), dtype="int32"), keras.ops, keras.layers
    learned, bias = layers.Embedding(1000, outputs, "zeros"), layers.Embedding(1, outputs, "zeros")
    rows = learned(ids) * layers.Embedding(1000, 1, weights=[frozen], trainable=False)(ids)
    count = ops.sum(ops.cast(ids > 0, "float32"), axis=1, keepdims=True)
    slowly = run.schedule.batch_size**-0.5
    logits = ops.sum(rows, axis=1) / ops.sqrt(count) + slowly * bias(0 * ids[:, 0])
    twin = keras.Model(ids, layers.Activation("sigmoid" if labels == 2 else "softmax")(logits))
    fit_like(run, twin, keras.optimizers.SGD, x, y)

    classifier = run.finish()
    table, lifted = classifier.model.get_weights()
    lift = ngram_training.LIFT * np.log(np.sum(y == 0) / np.bincount(y))[-outputs:]
    assert np.abs(table).max() > 1
    np.testing.assert_allclose(table, learned.get_weights()[0] * frozen, atol=1e-3)
    np.testing.assert_allclose(lifted, slowly * bias.get_weights()[0] + lift, atol=1e-3)
    found = classifier.predict(frame.text).to_numpy()[:, -outputs:]
    np.testing.assert_allclose(found, classifier.model(x), atol=1e-5)


def test_a_pretrained_table_is_started_from_and_can_be_frozen(frames):
    words = ["", "[UNK]", "never-seen", "the", "a"]
    table = np.random.default_rng(0).normal(size=(5, 3)).astype("float32")
    settings, before = Settings(vocab_size=5, embedding_dim=3), table.copy()
    frozen, tuned = (
        Run(frames[2], None, settings, Pretrained(words, table, pace)).finish() for pace in (0, 0.2)
    )
    assert frozen.words == words and np.array_equal(frozen.vectors, before)
    assert not np.allclose(frozen.model.get_weights()[1], build_model(settings).get_weights()[1])
    assert (tuned.vectors != before).any(axis=1).tolist() == [False, True, False, True, True]
    assert np.array_equal(table, before)


def test_training_leaves_the_callers_random_numbers_alone(frames):
    before = random.getstate()
    train_classifier(frames[2])
    assert random.getstate() == before
