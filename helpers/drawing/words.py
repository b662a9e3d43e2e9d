"""What to say about a typed word that a table does not have."""

from collections.abc import Iterable

from helpers.drawing.markup import Html, notice, short
from helpers.vectors.search import WordVectors


def missing_word(table: WordVectors, typed: Iterable[str]) -> Html | None:
    """A notice about the first word that `table` lacks, or None if it has them all."""
    for word in typed:
        if not word.strip():
            return notice("Type a word.")
        if table.spelling(word) is None:
            others = table.suggestions(word)
            advice = f"Did you mean {' or '.join(others)}?" if others else "Try a commoner word."
            return notice(f"“{short(word.strip())}” has no vector here. {advice}")
    return None
