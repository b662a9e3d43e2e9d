"""Lesson 10: place words along the line from one word to another."""

import numpy as np

from helpers.drawing import palette
from helpers.drawing.markup import Html, join, note, notice, short, table, tag, title
from helpers.drawing.words import missing_word
from helpers.panels.base import Panel
from helpers.panels.controls import text_box, word_box
from helpers.text import tokenize
from helpers.vectors.search import WordVectors

MOST_WORDS = 12


def axis_panel(vectors: WordVectors, left: str, right: str, text: str) -> Panel:
    def bar(value: float) -> Html:
        width = 220 * min(1, abs(value) / 0.4)
        colour = palette.GREEN if value > 0 else palette.AMBER
        place = f"margin-left:{220 - width * (value < 0):.0f}px;width:{width:.0f}px"
        return tag("div", f"{place};height:12px;background-color:{colour}")

    def draw(left: str, right: str, text: str) -> Html:
        if problem := missing_word(vectors, [left, right]):
            return problem
        left, right = str(vectors.spelling(left)), str(vectors.spelling(right))
        typed = list(dict.fromkeys(tokenize(text)))
        words = [word for word in typed if word in vectors.rows][:MOST_WORDS]
        if left == right or not words:
            return notice("Give two different ends, and some common words to place between them.")
        placed = WordVectors(words, np.array([vectors.unit(word) for word in words]))
        cosines = placed.nearest(vectors.unit(right) - vectors.unit(left), len(words))
        ends = tag("div", "width:440px;text-align:center", f"← {left} | {right} →")
        left_out = short(", ".join(word for word in typed if word not in words), 80)
        return join(
            title(f"Each word's cosine with {right} − {left}"),
            table(["Word", "Cosine", ends], [(w, f"{c:+.2f}", bar(c)) for w, c in cosines.items()]),
            note(f"Left out: {left_out}" if left_out else ""),
        )

    controls = {
        "left": word_box("From", left),
        "right": word_box("To", right),
        "text": text_box("Words to place", text),
    }
    return Panel(draw, controls, height=350)
