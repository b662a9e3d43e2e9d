"""Lesson 02: your own sentences as a bag-of-words matrix."""

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from helpers.drawing.markup import Html, heat_map, join, note, notice, short, title
from helpers.panels.base import Panel
from helpers.panels.controls import choice, text_box
from helpers.text import tokenize

MODES = {
    "count": "how often the word occurs in the text",
    "binary": "1 if the word occurs in the text",
    "frequency": "the word's share of the text",
    "tf-idf": "the count, times a weight that is larger for rarer words",
}
MOST_TEXTS, MOST_WORDS = 6, 14


def weighted(counts: np.ndarray, mode: str) -> np.ndarray:
    """(texts, words) counts under one of MODES. Tf-idf is that of Keras's TextVectorization."""
    if mode == "binary":
        return np.minimum(counts, 1)
    if mode == "frequency":
        return counts / counts.sum(axis=1, keepdims=True)
    if mode == "tf-idf":
        return counts * np.log(1 + len(counts) / (1 + (counts > 0).sum(axis=0)))
    return counts


def bags_panel(sentences: list[str]) -> Panel:
    def draw(text: str, mode: str) -> Html:
        texts = [sentence for sentence in text.splitlines() if tokenize(sentence)]
        if not texts:
            return notice("There are no words to count. Type a sentence on each line.")
        counter = CountVectorizer(analyzer=tokenize)
        counts = counter.fit_transform(texts).toarray()
        shown = np.argsort(-counts.sum(axis=0), kind="stable")[:MOST_WORDS]
        matrix = weighted(counts, mode)[:MOST_TEXTS, shown]
        rows = [f"text {number + 1}" for number in range(len(matrix))]
        words = [short(word, 12) for word in counter.get_feature_names_out()[shown]]
        form = "d" if mode in ("count", "binary") else ".2f"
        return join(
            title(f"Each cell is {MODES[mode]}"),
            heat_map(matrix, rows, words, form),
            note(
                f"The whole matrix has shape {counts.shape}, and {np.mean(counts == 0):.0%} of it "
                f"is zero. Up to {MOST_TEXTS} texts and {MOST_WORDS} words are shown."
            ),
        )

    controls = {
        "text": text_box("One text per line", "\n".join(sentences), lines=4),
        "mode": choice("Mode", list(MODES)),
    }
    return Panel(draw, controls, height=250)
