"""Lesson 10: which word is furthest from the group's mean?"""

import numpy as np

from helpers.drawing.markup import Html, bars, join, note, notice, title
from helpers.drawing.words import missing_word
from helpers.panels.base import Panel
from helpers.panels.controls import word_box
from helpers.text import tokenize
from helpers.vectors.search import WordVectors


def odd_one_out_panel(table: WordVectors) -> Panel:
    def draw(text: str) -> Html:
        words = list(dict.fromkeys(tokenize(text)))[:8]
        if len(words) < 3:
            return notice("Type from three to eight different words.")
        if problem := missing_word(table, words):
            return problem
        group = WordVectors(words, np.array([table.unit(word) for word in words]))
        cosines = group.nearest(group.units.mean(axis=0), len(words))
        return join(
            title(f"The odd one out is “{list(cosines)[-1]}”"),
            note("Cosine between each word and the mean of them all:"),
            bars(cosines, width=200),
        )

    return Panel(draw, {"text": word_box("Words", "piano violin guitar potato flute", 784)}, 265)
