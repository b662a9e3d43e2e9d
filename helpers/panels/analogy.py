"""Lesson 10: a is to b as c is to what?"""

from helpers.drawing.markup import Html, bars, bold, columns, join, title
from helpers.drawing.words import missing_word
from helpers.panels.base import Panel
from helpers.panels.controls import word_box
from helpers.vectors.search import WordVectors


def analogy_panel(table: WordVectors) -> Panel:
    def draw(**typed: str) -> Html:
        if problem := missing_word(table, typed.values()):
            return problem
        a, b, c = (str(table.spelling(word)) for word in typed.values())
        target = table.unit(b) - table.unit(a) + table.unit(c)
        return join(
            title(f"Nearest to {b} − {a} + {c}, by cosine"),
            columns(
                join(bold("Without the three words"), bars(table.nearest(target, 5, [a, b, c]))),
                join(bold("With them allowed"), bars(table.nearest(target, 5))),
            ),
        )

    controls = {
        "a": word_box("As", "man", 260),
        "b": word_box("is to", "king", 260),
        "c": word_box("so is", "woman", 260),
    }
    return Panel(draw, controls, height=195)
