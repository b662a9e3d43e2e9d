"""Which columns hold the text and the label: by name, by position, or by a guess."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

TEXT_NAMES = {"text", "review", "sentence", "message", "comment", "tweet", "body", "content"}
LABEL_NAMES = {"label", "class", "category", "sentiment", "target", "rating", "status", "topic"}
DATE = re.compile(r"\d+[-/.]\d+[-/.]\d+([ T][\d:.]+.{0,12})?")  # perhaps a time, and AM or a zone

type Choice = str | int | None  # a name, a position from 0, or None to guess


def choose_columns(cells: pd.DataFrame, text: Choice, label: Choice) -> tuple[str, str]:
    names = [name for name in cells if any(cells[name])]
    if len(names) < 2:
        raise ValueError(
            "Found only one column. Give each row a text and a label, with a tab, comma or "
            "semicolon between them, and quotes around any text that holds that separator."
        )
    text, label = (c if c is None else choose(c, list(cells), "column") for c in (text, label))
    if text is None or label is None:
        texts, labels = _scores(cells[names])
        text = text or _best(texts, "text", names, taken=label)
        label = label or _best(labels, "label", names, taken=text)
    if text == label:
        raise ValueError(f"{text!r} cannot be both the text and the label. Choose two columns.")
    return text, label


def choose(choice: str | int, names: list[str], kind: str) -> str:
    """The column or sheet with this position, or with this name in any letter case."""
    if isinstance(choice, int | np.integer) and 0 <= choice < len(names):
        return names[choice]
    matches = [name for name in names if name.casefold() == str(choice).strip().casefold()]
    if choice not in names and len(matches) != 1:
        raise ValueError(
            f"There is no {kind} {choice!r}. Use a position from 0 to {len(names) - 1}, "
            f"or one of: {some(names, 20)}."
        )
    return str(choice) if choice in names else matches[0]


def some(items: Sequence, most: int = 10) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(repr(item)[:120] for item in items[:most]) + more


def _scores(table: pd.DataFrame) -> tuple[dict[str, int], dict[str, int]]:
    """Points for each column that could be the text, and for each that could be the label."""
    sample = table.sample(min(len(table), 2000), random_state=0)
    texts, labels, stock, varied_prose = {}, {}, set(), False
    for name in table:
        cells = [cell[:200] for cell in sample[name].tolist() if cell]
        words = re.split(r"[\s_.-]", name.casefold())
        called = {words[-1], words[-1].removesuffix("s")}
        kinds = len({cell.casefold() for cell in cells})
        repeats = kinds <= len(cells) / 2
        if sum(any(map(str.isalpha, cell)) for cell in cells) > len(cells) / 2:
            phrases = [cell for cell in cells if " " in cell or len(cell.encode()) > 20]
            prose = sum(not DATE.fullmatch(cell) for cell in phrases) > len(sample) / 3
            texts[name] = 2 * bool(called & TEXT_NAMES) + 2 * prose + (not repeats)
            varied_prose |= prose and not repeats
        if kinds <= len(cells) / 5 or (repeats and LABEL_NAMES.intersection(words)):
            stock.add(name)
        if called & LABEL_NAMES:
            labels[name] = 2 if words == ["label"] else 1
        elif (
            repeats and len(cells) > len(sample) / 20 and len(set(table[name].unique()) - {""}) > 1
        ):
            labels[name] = -1 if all(map(DATE.fullmatch, cells)) else 0
    # Beside real sentences, a few stock phrases are not the text, whatever their column is called.
    return {name: texts[name] for name in texts if not (varied_prose and name in stock)}, labels


def _best(scores: dict[str, int], role: str, columns: list[str], taken: str | None) -> str:
    scores = {name: points for name, points in scores.items() if name != taken}
    best = [name for name, points in scores.items() if points == max(scores.values())]
    if len(best) == 1:
        return best[0]
    need = "words" if role == "text" else "at least two classes, in values that repeat"
    problem = f"No column looks like the {role}, which needs {need}"
    if best:
        problem = f"Several columns could be the {role}: {some(best, 20)}"
    # The panel has menus for this, and shows only the first line.
    raise ValueError(f"{problem}.\nChoose with {role}= from: {some(columns, 20)}.")
