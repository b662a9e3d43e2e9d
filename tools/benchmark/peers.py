"""Each recipe returns its seconds, with imports and loading left out, and its test accuracy."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

import helpers


def classic(from_text: bool) -> tuple[float, float]:
    """The usual tutorial, on TensorFlow's default threads. It validates on the test set."""
    os.environ.update(TF_NUM_INTRAOP_THREADS="0", TF_NUM_INTEROP_THREADS="0")
    import keras
    import tensorflow as tf

    reviews, test = pd.concat(helpers.load_imdb()), helpers.load_imdb_test()
    started = time.perf_counter()
    tokenizer = tf.keras.preprocessing.text.Tokenizer(10_000, oov_token="<OOV>")
    tokenizer.fit_on_texts(reviews.text)
    x, x_test = (
        keras.utils.pad_sequences(tokenizer.texts_to_sequences(part.text), 120)
        for part in (reviews, test)
    )
    started = started if from_text else time.perf_counter()
    layers = keras.layers
    head = [layers.Flatten(), layers.Dense(6, "relu"), layers.Dense(1, "sigmoid")]
    model = keras.Sequential([layers.Embedding(10_000, 16), *head])
    model.compile("adam", "binary_crossentropy", metrics=["accuracy"])
    held_out = (x_test, test.label.to_numpy())
    fit = model.fit(x, reviews.label.to_numpy(), epochs=10, validation_data=held_out, verbose=0)
    return time.perf_counter() - started, fit.history["val_accuracy"][-1]


def fasttext_training() -> tuple[float, float]:
    """On the playground's 20,000 reviews, already tokenized and written to a file."""
    with tempfile.TemporaryDirectory() as folder:
        training, test = Path(folder, "training"), Path(folder, "test")
        for path, frame in [(training, helpers.load_imdb()[0]), (test, helpers.load_imdb_test())]:
            lines = (f"__label__{y} {' '.join(helpers.tokenize(x))}\n" for x, y in frame.to_numpy())
            path.write_text("".join(lines), encoding="utf-8")
        # A process of its own: fastText 0.9.3 can hit NaN when it is given used memory.
        code = f"""import fasttext, time
started = time.perf_counter()
model = fasttext.train_supervised({str(training)!r}, dim=16, lr=0.5, thread=2, verbose=0)
print(time.perf_counter() - started, model.test({str(test)!r})[1])"""
        seconds, accuracy = subprocess.check_output([sys.executable, "-c", code]).split()
    return float(seconds), float(accuracy)


def tfidf(longest: int) -> tuple[float, float]:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    reviews, test = pd.concat(helpers.load_imdb()), helpers.load_imdb_test()
    vectorizer = TfidfVectorizer(ngram_range=(1, longest), sublinear_tf=True, min_df=2)
    model = make_pipeline(vectorizer, LinearSVC(C=0.5))
    started = time.perf_counter()
    model.fit(reviews.text, reviews.label)
    return time.perf_counter() - started, model.score(test.text, test.label)


def ours(ngrams: bool) -> tuple[float, float]:
    """The first call in a process, so it pays for tokenizing and for compiling."""
    parts, test = helpers.load_imdb(), helpers.load_imdb_test()
    train = helpers.train_ngram_classifier if ngrams else helpers.train_classifier
    arguments = [pd.concat(parts)] if ngrams else parts
    started = time.perf_counter()
    classifier = train(*arguments)
    return time.perf_counter() - started, classifier.evaluate(test)


RECIPES: dict[str, Callable[[], tuple[float, float]]] = {
    "classic recipe": partial(classic, True),
    "classic recipe, training only": partial(classic, False),
    "fastText, training only": fasttext_training,
    "tf-idf, words": partial(tfidf, 1),
    "tf-idf, bigrams": partial(tfidf, 2),
    "our n-grams": partial(ours, True),
    "our Settings(), first call": partial(ours, False),
}


def svm() -> Any:
    """The usual strong baseline for a file of one's own."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline, make_union
    from sklearn.svm import LinearSVC

    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 4), sublinear_tf=True)
    return make_pipeline(make_union(words, letters), LinearSVC(C=0.5, class_weight="balanced"))
