"""Lesson 12: film neighbours and a map, with the dimension live."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA

from helpers.drawing import palette
from helpers.drawing.charts import picture
from helpers.drawing.maps import word_map
from helpers.drawing.markup import Html, bars, bold, join, line, notice, short, title
from helpers.panels.base import Frames, Panel
from helpers.panels.controls import slider, word_box
from helpers.vectors.search import WordVectors
from helpers.waiting import meanwhile


def films_panel(
    train: Callable[[int], Iterator[tuple[Any, float]]], titles: pd.Series, baseline: float
) -> Panel:
    """`train(dimension)` yields a model with a layer named "films", and its error so far.

    `titles` names the films to show, commonest first, and is indexed by their rows in the table.
    """
    trained: dict[int, tuple[WordVectors, float]] = {}
    thread = ThreadPoolExecutor(1)

    def found(films: WordVectors, typed: str) -> Html:
        matches = [name for name in films.words if typed.strip().lower() in name.lower()]
        if not matches:
            return notice(f"None of the {len(titles):,} often-rated films has that in its title.")
        near = films.neighbours(matches[0], 5)
        shown = list(dict.fromkeys([matches[0], *near, *films.words[:10]]))
        points = PCA(2).fit_transform(np.array([films.unit(name) for name in shown]))
        colours = [palette.AMBER, *[palette.GREEN] * len(near), *[palette.MUTED] * 10]
        heading = "This film (amber), its neighbours (green) and the most rated films"
        labels = [
            short(name.split(" (")[0].split(" - ")[-1].removesuffix(", The"), 24) for name in shown
        ]
        axes = word_map(points, labels, colours[: len(shown)], heading, stretch=True)
        return join(line("Nearest to ", bold(matches[0]), ", by cosine"), bars(near), picture(axes))

    def draw(film: str, dimension: int) -> Frames:
        reused = dimension in trained
        if not reused:
            waiting = title(f"Dimension {dimension}: no result yet")
            yield waiting
            # Keras cannot pause while it builds a model's graph, so the steps get a thread.
            advance = partial(next, train(dimension), None)
            while latest := (yield from meanwhile(advance, waiting, thread)):
                model, error = latest
                waiting = title(f"Dimension {dimension}: no result yet (error so far {error:.3f})")
                yield waiting
            table = model.get_layer("films").get_weights()[0][titles.index]
            trained[dimension] = WordVectors(list(titles), table), error
        films, error = trained[dimension]
        heading = (
            f"Dimension {dimension}: error {error:.3f} stars, against {baseline:.3f} for biases"
        )
        yield join(title(heading, " (trained earlier)" if reused else ""), found(films, film))

    controls = {
        "film": word_box("Film title", "Empire Strikes"),
        "dimension": slider("Embedding dimension", [2, 4, 8, 16, 32, 64], 16),
    }
    return Panel(draw, controls, height=590)
