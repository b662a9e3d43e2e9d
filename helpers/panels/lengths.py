"""Lesson 03: every length loses some words or wastes some cells."""

import numpy as np
import pandas as pd

from helpers.drawing.charts import log_axis, mark, new_axes, picture, plot_shares
from helpers.drawing.markup import Html, join, line
from helpers.panels.base import Panel
from helpers.panels.controls import slider
from helpers.text import make_corpus

LENGTHS = [10, 25, 50, 100, 150, 200, 250, 300, 500, 800, 1200, 2500]


def lost_and_wasted(lengths: np.ndarray, max_length: int) -> tuple[float, float]:
    """The share of all tokens that is cut off, and the share of all cells that is padding."""
    kept = np.minimum(lengths, max_length).sum()
    return 1 - kept / lengths.sum(), 1 - kept / (max_length * len(lengths))


def lengths_panel(reviews: pd.DataFrame) -> Panel:
    lengths = make_corpus(reviews.text).sequences.lengths
    costs = {n: lost_and_wasted(lengths, n) for n in np.geomspace(10, 2500, 60).astype(int)}
    lines = {
        "words lost": [(n, lost) for n, (lost, _) in costs.items()],
        "cells wasted": [(n, wasted) for n, (_, wasted) in costs.items()],
    }

    def draw(max_length: int) -> Html:
        lost, wasted = lost_and_wasted(lengths, max_length)
        loss = "under 1%" if 0 < lost < 0.01 else f"{lost:.0%}"
        heading = f"Length {max_length:,} loses {loss} of words and wastes {wasted:.0%} of cells"
        axes = new_axes(heading, "Max length (tokens, logarithmic)", "Share")
        plot_shares(axes, lines)
        log_axis(axes, [10, 25, 100, 250, 1000, 2500])
        axes.legend(loc="center left", framealpha=1)
        mark(axes, max_length, lost)
        mark(axes, max_length, wasted)
        cut = np.sum(lengths > max_length)
        return join(picture(axes), line(f"Reviews that are cut: {cut:,} of {len(lengths):,}."))

    return Panel(draw, {"max_length": slider("Max length", LENGTHS, 100)}, height=350)
