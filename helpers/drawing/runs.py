"""The playground's pictures: what a model will see, and how its training went."""

from collections.abc import Mapping, Sequence

import numpy as np

from helpers.drawing import palette
from helpers.drawing.curves import History, curves
from helpers.drawing.markup import Html, bold, join, line, note, table, tag, title
from helpers.drawing.scores import confusions, label_scores
from helpers.drawing.tokens import chip, padded_text
from helpers.models.classifier import Classifier
from helpers.text import Corpus

CHART = (430, 250)
OPEN_LABELS = 3  # as many lists of telling words as fit beside the chart


def preview(corpus: Corpus, classifier: Classifier) -> Html:
    """One text of typical length as the model gets it, then the model's shapes and size."""
    settings, model = classifier.settings, classifier.model
    lengths, length = corpus.sequences.lengths, settings.max_length
    typical = int(np.abs(lengths - np.median(lengths)).argmin())
    ids = corpus.sequences[typical : typical + 1].flat()
    tokens, known = [corpus.words[id_] for id_ in ids], ids < settings.vocab_size
    text = padded_text(tokens, known, length, settings.padding, settings.truncating)
    covered = corpus.coverage(settings.vocab_size)
    vectors, *_, head, dense = (layer.output.shape[1:] for layer in model.layers)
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
        tag("div", "min-height:50px;font-size:13px;margin-top:4px", text),
        line(
            f"Ids ({length},) → Embedding {vectors} → {settings.make_head().title} {head}",
            f" → Dense {dense}: ",
            bold(f"{model.count_params():,} parameters"),
            " (mask ignored)" if settings.mask and not settings.masked else "",
        ),
    )


def progress(history: History, epochs: int, pinned: Sequence[History], *beside: Html) -> Html:
    """The curves, and something beside them."""
    chart = curves(_smooth(history), epochs, pinned=[_smooth(run) for run in pinned], size=CHART)
    return tag(
        "div",
        "display:flex",
        tag("div", f"min-width:{CHART[0]}px", chart),
        tag("div", "margin-left:6px;overflow-wrap:anywhere", *beside),
    )


def _smooth(history: History) -> History:
    """One batch's accuracy is noisy, so ten or more are averaged."""
    batches = np.array(history["training"])
    groups = np.array_split(batches, max(1, min(len(batches) // 10, 40)))
    return {**history, "training": [tuple(group.mean(axis=0)) for group in groups if len(group)]}


def pins(rows: Sequence[tuple[float, float, str]]) -> Html:
    """Each pinned run's accuracy, seconds and settings."""
    cells = [
        (number, f"{accuracy:.1%}", f"{seconds:.2f}\N{NO-BREAK SPACE}s", settings)
        for number, (accuracy, seconds, settings) in enumerate(rows, start=1)
    ]
    listed = table(["Pin", "Validation", "Time", "Settings"], cells) if rows else ""
    return tag("div", "font-size:12px;line-height:1.25;overflow-wrap:normal", listed)


def result(accuracy: float, seconds: float, texts: str) -> Html:
    return join(
        tag("div", "font-size:20px;font-weight:bold", f"{accuracy:.1%} on validation"),
        note(f"Trained on {texts} in {seconds:.2f} s"),
    )


def telling_words(words: Mapping[str, list[str]]) -> Html:
    colours = {"negative": palette.NEGATIVE, "positive": palette.POSITIVE}
    lists = [
        line(
            tag("b", f"color:{colours.get(label, palette.INK)}", f"Most {label}: "),
            ", ".join(strongest),
        )
        for label, strongest in words.items()
    ]
    if len(lists) <= OPEN_LABELS + 1:
        return join(*lists)
    summary = tag("summary", "cursor:pointer", f"The other {len(lists) - OPEN_LABELS} labels")
    return join(*lists[:OPEN_LABELS], tag("details", "", summary, *lists[OPEN_LABELS:]))


def confusion(counts: np.ndarray, names: Sequence[str]) -> Html:
    """A confusion matrix, and each label's precision, recall and F1."""
    scores = label_scores(counts, names)
    return join(confusions(counts, names), title("Each label, weakest first"), scores)
