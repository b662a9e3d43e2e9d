"""Each message in docs/errors.md, reproduced."""

from importlib import import_module
from pathlib import Path

import keras
import nltk
import numpy as np
import pytest
from keras import layers

from helpers import Settings, train_classifier

PAGE = (Path(__file__).parent.parent / "docs" / "errors.md").read_text(encoding="utf-8")


def flatten_at_another_length():
    model = keras.Sequential([keras.Input((5,)), layers.Embedding(9, 2), layers.Flatten()])
    model.add(layers.Dense(1))
    model.predict(np.ones((1, 7)), verbose=0)


@pytest.mark.parametrize(
    ("cause", "message"),
    [
        (
            lambda: import_module("keras.preprocessing.text"),
            "No module named 'keras.preprocessing.text'",
        ),
        (lambda: layers.Embedding(50, 8)(np.array([50])), "is not in [0, 50)"),
        (lambda: nltk.word_tokenize("Some text."), "punkt_tab"),
        (lambda: keras.optimizers.Adam(lr=0.1), "Argument(s) not recognized: {'lr'"),
        (lambda: np.array([[1], [2, 3]]), "inhomogeneous shape"),
        (flatten_at_another_length, "is incompatible with the layer"),
    ],
)
def test_errors(cause, message, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [])
    with pytest.raises(Exception) as raised:  # noqa: PT011
        cause()
    assert message in str(raised.value) and message in PAGE


def test_input_length_leaves_the_model_unbuilt(capsys):
    with pytest.warns(UserWarning, match="input_length"):
        keras.Sequential([layers.Embedding(50, 8, input_length=12)]).summary()
    assert "0 (unbuilt)" in capsys.readouterr().out and "0 (unbuilt)" in PAGE


def test_flatten_drops_the_mask():
    with pytest.warns(UserWarning, match="destroy the mask information"):
        layers.Flatten()(layers.Embedding(9, 2, mask_zero=True)(np.array([[1, 0]])))


def test_an_empty_text_averages_to_nan():
    vectors = layers.Embedding(9, 2, mask_zero=True)(np.array([[0, 0]]))
    assert np.isnan(layers.GlobalAveragePooling1D()(vectors)).all()


@pytest.mark.slow
@pytest.mark.parametrize(("zeros", "low", "high"), [((0, 100), 0.45, 0.55), ((100, 0), 0.7, 1)])
def test_an_lstm_is_stuck_with_padding_at_the_end(imdb, zeros, low, high):
    reader = train_classifier(imdb[0], settings=Settings(max_length=30))
    x, x_valid = (np.pad(reader.padded(part.text), [(0, 0), zeros]) for part in imdb)
    keras.utils.set_random_seed(0)
    model = keras.Sequential(
        [layers.Embedding(10_000, 16), layers.LSTM(16), layers.Dense(1, "sigmoid")]
    )
    model.compile("adam", "binary_crossentropy", metrics=["accuracy"])
    model.fit(x, imdb[0].label.to_numpy(), batch_size=128, verbose=0)
    assert low < model.evaluate(x_valid, imdb[1].label.to_numpy(), 500, verbose=0)[1] < high
