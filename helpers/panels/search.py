"""Lesson 15: one query, answered by several search engines side by side."""

from collections.abc import Callable, Mapping

import pandas as pd

from helpers.drawing.hits import cut_notice, hit_list
from helpers.drawing.markup import Html, join, note, notice, tag, title
from helpers.panels.base import Panel
from helpers.panels.controls import text_box

type Engine = Callable[[str], pd.DataFrame]  # a query -> its hits' text, label and cosine


def search_panel(
    engines: Mapping[str, Engine], pieces: Callable[[str], list[str]], example: str
) -> Panel:
    def draw(query: str) -> Html:
        if not pieces(query):
            return notice("Type a question for the bank.")
        sides = [
            tag("div", "flex:1;min-width:0", title(name), hit_list(query, search(query)))
            for name, search in engines.items()
        ]
        return join(
            cut_notice(len(pieces(query))),
            tag("div", "display:flex;gap:16px", *sides),
            note("Above each hit are its cosine and its intent. Words of your query are in bold."),
        )

    return Panel(draw, {"query": text_box("Your query", example)}, height=340)
