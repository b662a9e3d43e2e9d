"""Both models with no options, beside a word and character SVM, on other people's files."""

import contextlib
import io
import time
from collections.abc import Iterator

import numpy as np
import pandas as pd

import helpers
from helpers.data.downloads import find
from helpers.data.extras import load_thousand_sentences
from helpers.data.imdb import load_short_reviews
from tools.benchmark.peers import svm

FILES = {"Banking77": "banking77/train.csv", "Thai messages": "wisesight_sample.csv"}


def frames() -> Iterator[tuple[str, pd.DataFrame]]:
    for name, file in FILES.items():
        if path := find(file):
            with contextlib.redirect_stdout(io.StringIO()):
                frame = helpers.read_labelled(path)
            yield name, frame
    reviews = load_short_reviews()
    yield "Short reviews", reviews
    negative, positive = (group for _, group in reviews.groupby("label"))
    yield "Short reviews, 8% negative", pd.concat([negative.head(240), positive.head(2760)])
    yield "1,000 sentences", load_thousand_sentences()


def measure() -> None:
    """The mean of three splits. Each time includes tokenizing."""
    from sklearn.metrics import f1_score

    from helpers import train_classifier, train_ngram_classifier

    trainers = [train_classifier, train_ngram_classifier, lambda f: svm().fit(f.text, f.label)]
    for name, frame in frames():
        results = np.zeros((3, len(trainers), 3))
        for seed, number in np.ndindex(results.shape[:2]):
            training, validation = helpers.split_labelled(frame, seed=seed)
            training["text"] += " " * number  # so that no trainer finds another's tokens cached
            started = time.perf_counter()
            model = trainers[number](training)
            seconds, truth = time.perf_counter() - started, validation.label
            guesses = model.predict(validation.text)
            guesses = guesses.idxmax(axis=1) if guesses.ndim == 2 else guesses
            f1 = f1_score(truth, guesses, average="macro")
            results[seed, number] = np.mean(guesses == truth), f1, seconds
        shown = [f"{a:.1%}, F1 {100 * f:.0f}, {s:.2f} s" for a, f, s in results.mean(axis=0)]
        print(f"{name}: embedding {shown[0]}; n-grams {shown[1]}; SVM {shown[2]}", flush=True)
