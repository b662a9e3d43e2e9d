"""Lesson 03: pad and cut your own sentences."""

from helpers.drawing.markup import Html, join, note, notice, table, title
from helpers.drawing.tokens import legend, padded_text
from helpers.panels.base import Panel
from helpers.panels.controls import SIDES, choice, slider, text_box
from helpers.text import PADDING, make_corpus, tokenize

MOST_TEXTS = 5


def padding_panel(sentences: list[str]) -> Panel:
    def draw(text: str, max_length: int, padding: str, truncating: str) -> Html:
        texts = [sentence for sentence in text.splitlines() if tokenize(sentence)][:MOST_TEXTS]
        if not texts:
            return notice("There are no words to pad. Type a sentence on each line.")
        whole = make_corpus(texts).sequences
        kept = whole.truncated(max_length, truncating)
        batch = kept.padded(max_length, padding)
        rows = [
            (
                padded_text(tokens, [True] * len(tokens), max_length, padding, truncating, 42),
                "".join("0" if id_ == PADDING else "1" for id_ in ids),
            )
            for tokens, ids in zip(map(tokenize, texts), batch, strict=True)
        ]
        return join(
            title(
                f"Shape {batch.shape}. Cells of padding: {(batch == PADDING).sum()}. "
                f"Words cut: {(whole.lengths - kept.lengths).sum()}."
            ),
            table(["What the model gets", "Mask"], rows, padding=16),
            legend("known", "padding", "cut"),
            note(f"The first {MOST_TEXTS} texts are used.") if len(texts) == MOST_TEXTS else "",
        )

    controls = {
        "text": text_box("One text per line", "\n".join(sentences), lines=3),
        "padding": choice("Padding side", SIDES),
        "truncating": choice("Truncation side", SIDES),
        "max_length": slider("Max length", range(1, 15), 6),
    }
    return Panel(draw, controls, height=230)
