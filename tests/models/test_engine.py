"""The fast training loop must be `model.fit`, weight for weight."""

import keras
import numpy as np
import pytest
import tensorflow as tf

from helpers import Settings
from helpers.models import ngrams
from helpers.models.settings import NgramSettings
from helpers.models.training import Run


class DenseAdam(keras.optimizers.Adam):
    """Textbook Adam. When a batch uses a row twice, Keras squares the two gradients separately."""

    def apply(self, gradients, variables=None):
        super().apply([tf.convert_to_tensor(gradient) for gradient in gradients], variables)


def fit_like(run, model, x, y):
    """Keras's own fit, on the batches and with the schedule that `run` uses."""
    plan = run.schedule
    rate = keras.optimizers.schedules.PolynomialDecay(plan.rate, plan.steps, end_learning_rate=0)
    loss = "binary_crossentropy" if y.max() == 1 else "sparse_categorical_crossentropy"
    model.compile(DenseAdam(rate, epsilon=plan.epsilon), loss)
    order = np.random.default_rng(run.settings.seed).permutation(len(x))
    model.fit(x[order], y[order], batch_size=plan.batch_size, shuffle=False, verbose=0)


@pytest.mark.parametrize(
    ("head", "mask", "padding", "classes"),
    [
        ("average", True, "pre", 2),
        ("average", False, "post", 2),
        ("average", True, "post", 3),
        ("flatten", True, "post", 2),
        ("gru", True, "post", 3),
        ("gru", False, "pre", 2),
    ],
)
def test_training_and_prediction_equal_keras(short_reviews, head, mask, padding, classes):
    frame = short_reviews.head(403).copy()
    if classes == 3:
        frame.loc[frame.text.str.contains(" and "), "label"] = 2
    sizes = {"vocab_size": 200, "embedding_dim": 5, "max_length": 22, "epochs": 1}
    run = Run(frame, None, Settings(head=head, mask=mask, padding=padding, **sizes))
    twin = Run(frame, None, run.settings).classifier.model
    x, before = run.classifier.padded(frame.text), twin.get_weights()[0]

    classifier = run.finish()
    fit_like(run, twin, x, frame.label.to_numpy())
    assert np.abs(twin.get_weights()[0] - before).max() > 0.05
    for ours, theirs in zip(classifier.model.get_weights(), twin.get_weights(), strict=True):
        np.testing.assert_allclose(ours, theirs, atol=2e-3)

    long_enough = (x != 0).sum(axis=1) >= classifier.short_length
    expected = classifier.model(x).numpy()[long_enough]
    found = classifier.predict(frame.text).to_numpy()[long_enough, -expected.shape[1] :]
    np.testing.assert_allclose(found, expected, atol=1e-5)
    shapes = run.settings.shapes(expected.shape[1])
    layers = classifier.model.layers
    assert [s[1:] for s in shapes] == [(x.output.shape[1:], x.count_params()) for x in layers]


def test_the_ngram_model_equals_lesson_08s_two_tables(short_reviews):
    frame = short_reviews.head(400)
    run = Run(frame, None, NgramSettings(buckets=999, epochs=1))
    x, y = run.classifier.padded(frame.text), frame.label.to_numpy()
    inside, outside = (np.bincount(x[y == k].ravel(), minlength=1000) + 2.0 for k in (1, 0))
    inside[0] = outside[0] = 2
    ratios = np.log(inside / inside.sum() / (outside / outside.sum())) * (inside + outside > 4)
    ours = ngrams.log_count_ratios(run.classifier.encode(frame.text), y, (1000, 1))
    np.testing.assert_allclose(ours[:, 0], ratios, atol=1e-5)

    ids = keras.Input((None,), dtype="int32")
    learned = keras.layers.Embedding(1000, 1, "zeros")(ids)
    frozen = keras.layers.Embedding(1000, 1, weights=[ratios[:, None]], trainable=False)(ids)
    finish = keras.layers.Dense(1, "sigmoid", kernel_initializer="ones")
    twin = keras.Model(ids, finish(keras.ops.sum(learned * frozen, axis=1)))
    finish.kernel.trainable = False
    fit_like(run, twin, x, y)
    classifier = run.finish()
    np.testing.assert_allclose(classifier.model(x), twin(x), atol=1e-3)
    np.testing.assert_allclose(classifier.predict(frame.text)[[1]], twin(x), atol=1e-3)


def test_a_pace_of_zero_freezes_the_table(short_reviews):
    run = Run(short_reviews.head(100), None, Settings(), table_pace=0)
    table, kernel, _ = run.classifier.model.get_weights()
    after = run.finish().model.get_weights()
    assert np.array_equal(after[0], table) and not np.allclose(after[1], kernel)
