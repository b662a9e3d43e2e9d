"""The public functions, on small and on large input."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median
from typing import Any

import pandas as pd
import psutil

import helpers


def timed(name: str, function: Callable[..., Any], *arguments: Any) -> Any:
    started = time.perf_counter()
    result = function(*arguments)
    print(f"{name}: {time.perf_counter() - started:.3f} s", flush=True)
    return result


def measure() -> None:
    from helpers import Settings, train_classifier, train_ngram_classifier

    training, validation = timed("load_imdb", helpers.load_imdb)
    test = timed("load_imdb_test", helpers.load_imdb_test)
    process = psutil.Process()
    classifier = timed("train_classifier, first call", train_classifier, training, validation)

    times = []
    for name, values in [
        ("vocab_size", [777, 4321, 12_345, 25_000]),
        ("embedding_dim", [3, 12, 24, 50]),
        ("max_length", [77, 234, 456, 700]),
    ]:
        for value in values:
            started = time.perf_counter()
            train_classifier(training, validation, Settings(**{name: value}))
            times.append(time.perf_counter() - started)
    print(f"train_classifier, new settings: median {median(times):.3f} s, worst {max(times):.3f} s")
    scores = [train_classifier(training, None, Settings(seed=s)).evaluate(test) for s in range(3)]
    print(f"Settings() on the test set: mean {mean(scores):.2%} of {scores}")

    book = " ".join(training.text[:750])
    timed("predict, one sentence", classifier.predict, ["A fine film."])
    timed(f"predict, a book of {len(book):,} characters", classifier.predict, [book])
    timed("tokenize, the book", helpers.tokenize, book)
    timed("evaluate, 25,000 new reviews", classifier.evaluate, test.assign(text=test.text + " ."))
    timed("train_classifier, 800 reviews", train_classifier, test.head(800))
    timed("train_ngram_classifier, 800 reviews", train_ngram_classifier, test.head(800))
    timed("load_vectors, MiniLM", helpers.load_vectors)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "file.csv")
        timed("save", classifier.save, path)
        timed("load_classifier", helpers.load_classifier, path)
        timed(
            "export_projector",
            helpers.export_projector,
            classifier.words,
            classifier.vectors,
            folder,
        )
        sentences = test.assign(text=test.text.str[:120])
        for frame in (sentences.head(1000), pd.concat([sentences] * 20)):
            frame.to_csv(path, index=False)
            timed(f"read_labelled, {len(frame):,} rows", helpers.read_labelled, path)

    tenfold = pd.concat([training.assign(text=training.text + f" copy{n}") for n in range(10)])
    before = process.memory_info().rss
    timed("200,000 reviews, first call", train_classifier, tenfold, validation)
    print(f"  memory grew by {(process.memory_info().rss - before) / 1e6:.0f} MB")
    timed("200,000 reviews, new settings", train_classifier, tenfold, validation, Settings(seed=1))
