"""Lesson 15: choose a file or a folder, and search its passages."""

from collections.abc import Callable, Iterable, Iterator, Mapping

import numpy as np
import pandas as pd

from helpers.data.documents import SUFFIXES, read_documents
from helpers.drawing.hits import cut_notice, hit_list
from helpers.drawing.markup import Html, join, line, note, notice, tag, title
from helpers.panels.base import Frames, Panel
from helpers.panels.chooser import FilePanel
from helpers.panels.controls import slider, text_box
from helpers.panels.sources import content_of, made_from
from helpers.vectors.encoder import Encoder

type Splitter = Callable[[str, int], Iterable[str]]  # its passages join up into the text again


class DocumentsPanel(FilePanel):
    """`content` maps each document's name to its text."""

    def __init__(self, example: Mapping[str, str]) -> None:
        super().__init__(example, "the example", {})

    def read(self, path: str) -> tuple[Mapping[str, str], Html]:
        texts, skipped = (
            read_documents(path, self.chosen("encoding")) if path else (self.example, {})
        )
        size, names = sum(map(len, texts.values())), ", ".join(texts) or "nothing"
        heading = title(f"Documents in {self.name}: {len(texts):,}, with {size:,} characters")
        parts = [listing(note("Read: ", names))]
        if skipped:
            reasons = (line(f"{name}: {reason}") for name, reason in skipped.items())
            parts.append(notice(f"Left out: {len(skipped):,}", listing(*reasons)))
        if skipped or not texts:
            parts.append(note(f"Plain text means {', '.join(SUFFIXES)}, or no suffix."))
        return texts, join(heading, *parts)


def listing(*names: Html) -> Html:
    """A folder may have 2,000 files, so a long list scrolls."""
    return tag("div", "max-height:120px;overflow:auto;overflow-wrap:anywhere", *names)


def passages(texts: Mapping[str, str], split: Splitter, limit: int) -> Iterator[tuple[str, str]]:
    """Each passage's source, such as "notes.txt, line 12", and its text."""
    for name, text in texts.items():
        number = 1
        for passage in split(text, limit):
            if passage.strip():
                blank = passage.removesuffix(passage.lstrip()).count("\n")
                yield f"{name}, line {number + blank}", passage.strip()
            number += passage.count("\n")


def passages_panel(source: FilePanel, split: Splitter, encoder: Encoder, example: str) -> Panel:
    """It follows `source`. Vectors are kept, so a new query or Run again repeats no encoding."""
    vectors: dict[str, np.ndarray] = {}
    indexed: dict[int, pd.DataFrame] = {}  # by the limit

    def index(limit: int) -> Frames:
        found: list[tuple[str, str]] = []
        done = 0
        size = sum(len("".join(text.split())) for text in source.content.values())

        def progress() -> Html:
            return title(f"No result yet: {len(found):,} passages encoded, {done / size:.0%} done")

        yield progress()
        for name, text in passages(source.content, split, limit):
            if text not in vectors:
                vectors[text] = encoder.encode([text])[0]
            found.append((name, text))
            done += len("".join(text.split()))
            yield progress
        indexed[limit] = pd.DataFrame(found, columns=["source", "text"])

    def draw(query: str, limit: int) -> Frames:
        if not content_of(source):
            yield notice("The panel above has no documents. Choose another file or folder.")
            return
        if limit not in indexed:
            yield from index(limit)
        if not (pieces := len(encoder.pieces(query))):
            yield notice("Type a question about the documents.")
            return
        found = indexed[limit]
        cosines = np.array([vectors[text] for text in found.text]) @ encoder.encode([query])[0]
        yield join(
            title(f"The nearest of {len(found):,} passages from {source.name}"),
            cut_notice(pieces),
            hit_list(query, found.assign(cosine=cosines).nlargest(3, "cosine"), "source"),
        )

    def start_again() -> None:
        vectors.clear()
        indexed.clear()
        if not panel.replaced:  # or it would go on encoding unseen
            panel.refresh()

    controls = {
        "query": text_box("Your query", example, lines=1),
        "limit": slider("Pieces in a passage", [30, 60, 120, 250], 60),
    }
    panel = made_from(source, Panel(draw, controls, height=290), "the file panel", content=False)
    source.followers.append(start_again)
    return panel
