"""Lesson 15: train a table for search, with the dimension and the number of pairs live."""

import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError, ThreadPoolExecutor

from keras.callbacks import Callback, LambdaCallback

from helpers.drawing.hits import hit_list
from helpers.drawing.markup import join, line, note, notice, title
from helpers.panels.base import Frames, Panel
from helpers.panels.controls import slider, text_box
from helpers.panels.search import Engine
from helpers.waiting import meanwhile

type Result = tuple[float, Engine, float]  # the accuracy, the engine, and the seconds taken


def contrastive_panel(
    retrain: Callable[[int, int, list[Callback]], tuple[float, Engine]],
    rivals: Mapping[str, float],
    example: str,
) -> Panel:
    """`retrain(dimension, pairs, callbacks)` gives a top-hit accuracy and a search engine."""
    latest: dict[tuple[int, int], Result] = {}  # so that typing a query trains nothing
    thread = ThreadPoolExecutor(1)

    def run(dimension: int, pairs: int, abandoned: threading.Event) -> Result:
        def obey_stop(batch: int = 0, logs: object = None) -> None:
            if abandoned.is_set():
                raise CancelledError

        obey_stop()
        started = time.perf_counter()
        result = retrain(dimension, pairs, [LambdaCallback(on_train_batch_begin=obey_stop)])
        return *result, time.perf_counter() - started

    def draw(dimension: int, pairs: int, query: str) -> Frames:
        name = f"Dimension {dimension}, {pairs:,} pairs"
        if (dimension, pairs) not in latest:
            latest.clear()
            yield (waiting := title(f"{name}: no result yet"))
            abandoned = threading.Event()
            try:
                result = yield from meanwhile(
                    lambda: run(dimension, pairs, abandoned), waiting, thread
                )
            finally:  # Stop, or a newer change, closes this generator
                abandoned.set()
            latest[dimension, pairs] = result
        accuracy, search, seconds = latest[dimension, pairs]
        others = ", ".join(f"{rival} {score:.1%}" for rival, score in rivals.items())
        yield join(
            title(f"{name}: top-hit accuracy {accuracy:.1%}"),
            note(f"Trained and scored in {seconds:.1f} s. To compare: {others}."),
            line("This table's hits for your query:"),
            hit_list(query, search(query)) if query.strip() else notice("Type a query."),
        )

    controls = {
        "dimension": slider("Embedding dimension", [2, 4, 8, 16, 32, 64], 64),
        "pairs": slider("Training pairs", [770, 1540, 3080, 7700, 15_400, 30_800], 30_800),
        "query": text_box("Your query", example, lines=1),
    }
    return Panel(draw, controls, height=290)
