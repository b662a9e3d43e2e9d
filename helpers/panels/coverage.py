"""Lesson 01: how much of the text a vocabulary of a given size covers."""

import numpy as np
import pandas as pd

from helpers.drawing.charts import log_axis, mark, new_axes, picture, plot_shares
from helpers.drawing.markup import Html, join, line, percent
from helpers.panels.base import Panel
from helpers.panels.controls import slider
from helpers.text import make_corpus

SIZES = [10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000]


def coverage_panel(reviews: pd.DataFrame) -> Panel:
    corpus = make_corpus(reviews.text)
    curve = [(size, corpus.coverage(int(size))) for size in np.geomspace(10, 50_000, 60)]

    def draw(vocab_size: int) -> Html:
        covered = corpus.coverage(vocab_size)
        heading = f"A vocabulary of {vocab_size:,} covers {percent(covered)} of all tokens"
        axes = new_axes(heading, "Vocabulary size (ids, logarithmic)", "Tokens covered")
        plot_shares(axes, {"coverage": curve})
        log_axis(axes, [10, 100, 1000, 10_000, 50_000])
        axes.set_ylim(0, 1.04)
        mark(axes, vocab_size, covered)
        left_out = ", ".join(corpus.words[vocab_size : vocab_size + 6]) or "none"
        return join(picture(axes), line(f"The first words left out: {left_out}"))

    return Panel(draw, {"vocab_size": slider("Vocabulary size", SIZES, 100)}, height=350)
