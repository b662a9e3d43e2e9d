"""Lesson 10: when do pretrained vectors help? Accuracy against the number of reviews."""

from functools import partial

import numpy as np
import pandas as pd

from helpers.drawing.charts import log_axis, new_axes, picture, plot_shares
from helpers.drawing.markup import Html, join, note, table
from helpers.models.baselines import tfidf_accuracy
from helpers.models.settings import Settings
from helpers.models.training import Pretrained, Run
from helpers.panels.base import Frames, Panel
from helpers.panels.controls import slider
from helpers.text import make_corpus
from helpers.vectors.search import WordVectors
from helpers.waiting import meanwhile

SIZES = [50, 200, 1000, 5000, 20_000]
PACES = {"frozen": 0.0, "fine-tuned": 0.8}


def starting_table(vectors: WordVectors, words: list[str]) -> np.ndarray:
    """A row for each word: its pretrained vector, centred and rescaled, or else zeros."""
    hits = [i for i, word in enumerate(words) if word in vectors.rows]
    found = vectors.vectors[[vectors.rows[words[i]] for i in hits]]
    start = np.zeros((len(words), found.shape[1]), dtype=np.float32)
    start[hits] = (found - found.mean(axis=0)) / found.std()
    return start


def transfer_panel(vectors: WordVectors, training: pd.DataFrame, validation: pd.DataFrame) -> Panel:
    # A vocabulary needs no labels, so it comes from all the reviews, however few are labelled.
    words = list(make_corpus(training.text).words[: Settings.vocab_size])
    start = starting_table(vectors, words)

    def new_run(method: str, sample: pd.DataFrame, seed: int) -> Run:
        if method not in PACES:
            return Run(sample, validation, Settings(seed=seed))
        settings = Settings(vocab_size=len(words), embedding_dim=start.shape[1], seed=seed)
        return Run(sample, validation, settings, Pretrained(words, start, PACES[method]))

    def draw(largest: int, seed: int) -> Frames:
        sizes = [size for size in SIZES if size <= min(largest, len(training))]
        scores: dict[str, list[tuple[float, float]]] = {
            name: [] for name in ("from scratch", *PACES, "tf-idf")
        }

        def chart() -> Html:
            heading = "What wins depends on how many labelled reviews you have"
            axes = new_axes(heading, "Training reviews (logarithmic)", "Validation accuracy")
            plot_shares(axes, scores, "o")
            log_axis(axes, SIZES)
            axes.set_ylim(0.48, 0.92)
            rows = [[name, *(f"{y:.1%}" for _, y in points)] for name, points in scores.items()]
            return join(picture(axes), table(["Reviews", *(f"{n:,}" for n in sizes)], rows, 24))

        yield note(f"Training {len(scores) * len(sizes)} models…")
        for size in sizes:
            sample = training.groupby("label").sample(size // 2, random_state=seed)
            baseline = yield from meanwhile(partial(tfidf_accuracy, sample, validation), chart)
            scores["tf-idf"].append((size, baseline))
            for method in ("from scratch", *PACES):
                run = new_run(method, sample, seed)
                yield from (chart for _ in run.steps())
                scores[method].append((size, run.accuracy))
        yield chart()

    controls = {
        "largest": slider("Most reviews", SIZES, SIZES[-1]),
        "seed": slider("Seed", range(10), 0),
    }
    return Panel(draw, controls, height=445)
