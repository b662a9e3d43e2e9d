"""Lesson 09: a window slides over a sentence and makes training pairs."""

from helpers.drawing import palette
from helpers.drawing.markup import Html, join, line, notice, title
from helpers.drawing.tokens import chip
from helpers.panels.base import Panel
from helpers.panels.controls import slider, text_box
from helpers.text import tokenize

MOST_WORDS = 15


def window_panel(sentence: str) -> Panel:
    def draw(text: str, window: int, position: int) -> Html:
        words = tokenize(text)[:MOST_WORDS]
        if len(words) < 2:
            return notice("A pair needs two words. Type a sentence.")
        places, centre = range(len(words)), min(position, len(words)) - 1
        pairs = [(i, j) for i in places for j in places if 0 < abs(i - j) <= window]
        context = [j for i, j in pairs if i == centre]
        chips = [chip(word, "known" if i in context else "plain") for i, word in enumerate(words)]
        chips[centre] = chip(words[centre], colour=palette.tint(palette.AMBER, 0.6))
        return join(
            title(f"These {len(words)} words make {len(pairs)} pairs, {len(context)} of them here"),
            line(*chips),
            line(
                "Pairs (centre, context): ",
                *(chip(f"{words[centre]}, {words[j]}") for j in context),
            ),
        )

    controls = {
        "text": text_box("Sentence", sentence),
        "window": slider("Window", range(1, 6), 2),
        "position": slider("Centre word", range(1, MOST_WORDS + 1), 4),
    }
    return Panel(draw, controls, height=150)
