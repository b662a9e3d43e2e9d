"""The playground's pictures: what a model will see, and how its training went."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from helpers.drawing import palette
from helpers.drawing.charts import Points, curves
from helpers.drawing.markup import (
    Html,
    bars,
    bold,
    columns,
    heat_map,
    join,
    line,
    note,
    short,
    tag,
    title,
)
from helpers.drawing.tokens import chip, padded_text
from helpers.models.settings import Settings
from helpers.text import Corpus

CHART = (470, 250)


def preview(corpus: Corpus, settings: Settings, outputs: int) -> Html:
    """One text of typical length as the model gets it, then the model's shapes and size."""
    lengths, length = corpus.sequences.lengths, settings.max_length
    typical = int(np.abs(lengths - np.median(lengths)).argmin())
    ids = corpus.sequences[typical : typical + 1].flat()
    tokens, known = [corpus.words[id_] for id_ in ids], ids < settings.vocab_size
    text = padded_text(tokens, known, length, settings.padding, settings.truncating, most=20)
    layers, covered = settings.shapes(outputs), corpus.coverage(settings.vocab_size)
    shapes = "".join(f" → {name} {shape}" for name, shape, _ in layers)
    return join(
        tag(
            "div",
            "font-size:13px",
            bold("One text as the model sees it. "),
            "All texts: ",
            chip(f"{covered:.0%} coverage"),
            chip(f"{1 - covered:.0%} unknown", "unknown"),
            chip(f"{np.mean(lengths > length):.0%} of texts cut", "plain"),
            chip(f"{1 - np.minimum(lengths, length).mean() / length:.0%} padding", "padding"),
        ),
        tag("div", "height:50px;overflow:auto;font-size:13px;margin-top:4px", text),
        line(
            f"Ids ({length},){shapes}: ",
            bold(f"{sum(size for *_, size in layers):,} parameters"),
            " (Flatten ignores masks)" if settings.mask and not settings.masked else "",
        ),
    )


def progress(
    history: Mapping[str, Points], epochs: int, pinned: Sequence[Points], beside: Html
) -> Html:
    """The curves, and something beside them. One batch is noisy, so ten are averaged."""
    batches = np.array(history["training"]).reshape(-1, 2)
    if not len(batches):
        chart = _empty_chart()
    else:
        groups = np.array_split(batches, max(1, min(len(batches) // 10, 40)))
        smooth = {**history, "training": [tuple(group.mean(axis=0)) for group in groups]}
        chart = curves(smooth, epochs, pinned=pinned, size=CHART)
    return columns(tag("div", f"width:{CHART[0]}px", chart), beside)


@cache
def _empty_chart() -> Html:
    """Drawn once, so that the first answer to a slider need not wait for matplotlib."""
    return curves({"training": [], "validation": []}, Settings.epochs, size=CHART)


def result(accuracy: float, seconds: float, texts: int, words: Mapping[str, list[str]]) -> Html:
    colours = {"negative": palette.NEGATIVE, "positive": palette.POSITIVE}
    lists = [
        line(
            tag("b", f"color:{colours.get(label, palette.INK)}", f"Most {short(label)}: "),
            ", ".join(short(word, 16) for word in strongest),
        )
        for label, strongest in words.items()
    ]
    return join(
        tag("div", "font-size:20px;font-weight:bold", f"{accuracy:.1%} on validation"),
        note(f"Trained on {texts:,} texts in {seconds:.2f} s"),
        tag("div", "max-height:170px;overflow:auto", *lists),
    )


def confusion(counts: np.ndarray, names: Sequence[str]) -> Html:
    """A confusion matrix, and each label's recall."""
    recalls = {
        name: row[i] / row.sum()
        for i, (name, row) in enumerate(zip(names, counts, strict=True))
        if row.sum()
    }
    return join(
        title("Rows are true labels, and columns are the model's answers"),
        heat_map(counts, names, names, ","),
        title("Recall"),
        bars(recalls, width=200),
    )
