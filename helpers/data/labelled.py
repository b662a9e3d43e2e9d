"""A table of strings -> the columns `text` and `label`, and their split for training."""

import re
import sys
import unicodedata
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.data.tables import LABEL_NAMES, MIN_ROWS, TEXT_NAMES, RowNumbers, read_table

NOT_A_NUMBER = {"", "na", "n/a", "nan", "null", "none", "?", "-"}
SPREADSHEET_ERRORS = {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!"}
TOTALS = {"total", "totals", "total:", "grand total", "sum"}

Column = str | int | None  # a name, a position from 0, or None to guess


def read_labelled(path: str | Path, text: Column = None, label: Column = None) -> pd.DataFrame:
    """A file, or a folder per label, as the columns `text` and `label`. Says what it left out."""
    frame = pick_columns(read_table(path), text, label)
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"  # a console may lack some letters
    for line in report(frame):
        print(line.encode(encoding, "backslashreplace").decode(encoding))
    return frame


def report(frame: pd.DataFrame) -> list[str]:
    """The rows that `pick_columns` left out and why, and anything else worth checking."""
    dropped = [
        f"Dropped {len(rows):,} {'row' if len(rows) == 1 else 'rows'} ({reason}): {_some(rows)}"
        for reason, rows in frame.attrs["dropped"].items()
    ]
    return dropped + frame.attrs["notes"]


def candidates(table: pd.DataFrame) -> tuple[list[str], list[str]]:
    """The columns that could be the text, and those that could be the label, best first."""
    texts, labels = _scores(table)
    return list(texts), list(labels)


def pick_columns(table: pd.DataFrame, text: Column = None, label: Column = None) -> pd.DataFrame:
    """The columns `text` and `label`. attrs["dropped"] maps a reason to the file's row numbers."""
    _check_rows(len(table), "rows")
    if table.shape[1] < 2:
        raise ValueError(
            "Found only one column. Give each row a text and a label, with a tab, comma or "
            "semicolon between them, and quotes around any text that holds that separator."
        )
    text, label = _named(table, text), _named(table, label)
    if text is None or label is None:
        text_scores, label_scores = _scores(table)
        text = text or _best(table, text_scores, "text", taken=label)
        label = label or _best(table, label_scores, "label", taken=text)
    if text == label:
        raise ValueError(f"{text!r} cannot be both the text and the label. Choose two columns.")

    texts, labels = table[text], _labels(table[label])
    missing = {"no text": texts.eq(""), "no label": texts.ne("") & labels.eq("")}
    keep = texts.ne("") & labels.ne("")
    if texts.iloc[-1].casefold() in TOTALS and labels.eq(labels.iloc[-1]).sum() == 1:
        missing["a row of totals"] = keep & (table.index == table.index[-1])
        keep.iloc[-1] = False
    frame = pd.DataFrame({"text": texts[keep].array, "label": labels[keep].tolist()})
    _check_rows(len(frame), "rows with both a text and a label")
    counts = frame.label.value_counts()
    if len(counts) == 1:
        raise ValueError(f"Every row has the label {counts.index[0]}. Add rows of a second class.")
    if len(counts) > len(frame) / 2:
        raise ValueError(
            f"{label!r} has {len(counts):,} different values in {len(frame):,} rows. "
            "Choose a label column whose values repeat."
        )
    dropped = {why: RowNumbers(table.index[at].tolist()) for why, at in missing.items() if at.any()}
    notes = list(table.attrs.get("notes", []))
    if lonely := counts.index[counts == 1].tolist():  # often a typing slip
        notes.append(f"Check these labels, which have only one row each: {_some(lonely)}")
    dropped = table.attrs.get("dropped", {}) | dropped
    frame.attrs = {"columns": (text, label), "dropped": dropped, "notes": notes}
    return frame


def split_labelled(
    frame: pd.DataFrame, validation_share: float = 0.2, seed: int = 0
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Shuffled training and validation rows, with the same mix of labels and no text in both."""
    if not 0 < validation_share < 1:
        raise ValueError(f"validation_share is {validation_share}. Use a value between 0 and 1.")
    if not {"text", "label"} <= set(frame) or frame[["text", "label"]].isna().any(axis=None):
        raise ValueError("Every row needs a `text` and a `label`. Load them with read_labelled.")
    frame = frame.sample(frac=1, random_state=seed)
    # Copies of one text form a group, which moves as a whole. scikit-learn's StratifiedGroupKFold
    # is slow with this many groups, and can leave a rare label out of training.
    keys = [" ".join(str(text).casefold().split()) for text in frame.text.tolist()]
    groups = pd.factorize(np.array(keys, dtype=object))[0]
    labels = pd.factorize(frame.label)[0]
    must_train = set(groups[np.unique(labels, return_index=True)[1]].tolist())
    room = np.maximum(1, np.round(np.bincount(labels) * validation_share)).tolist()
    _, firsts, sizes = np.unique(groups, return_index=True, return_counts=True)
    held_out = []
    for group in np.random.default_rng(seed).permutation(len(sizes)).tolist():
        label, size = labels[firsts[group]], int(sizes[group])
        if group not in must_train and size <= 2 * room[label]:  # it fits better than it misses
            held_out.append(group)
            room[label] -= size
    if not held_out:
        raise ValueError("There are too few different texts to hold any out. Add more rows.")
    held = np.isin(groups, held_out)
    return frame[~held].reset_index(drop=True), frame[held].reset_index(drop=True)


def _labels(column: pd.Series) -> pd.Series:
    """Ints if all are whole numbers, or else case-folded strings. A missing label is ""."""
    words = {value: _label(value) for value in column.unique().tolist()}
    numbers = {
        value: int(word) for value, word in words.items() if re.fullmatch(r"-?\d{1,18}", word)
    }
    if numbers and all(words[value] in NOT_A_NUMBER for value in words.keys() - numbers.keys()):
        return column.map(pd.Series(dict.fromkeys(words, "") | numbers, dtype=object))
    return column.map(words)


def _label(cell: str) -> str:
    """One spelling for each label: " Good" is "good", and "1.0", "1,0" and "1e0" are "1"."""
    word = unicodedata.normalize("NFKC", cell).strip().casefold()
    try:
        number = float(re.sub(r",00?$", "", word))
    except ValueError:
        return "" if word in SPREADSHEET_ERRORS else word
    return str(int(number)) if number.is_integer() and abs(number) < 2**53 else word


def _scores(table: pd.DataFrame) -> tuple[dict[str, int], dict[str, int]]:
    """Points for each plausible text column and each plausible label column, highest first."""
    sample = table.sample(min(len(table), 2000), random_state=0)
    texts, labels = {}, {}
    for name in table.columns:
        cells = [cell[:200] for cell in sample[name].tolist() if cell]
        last_word = re.split(r"[\s_.-]", name.casefold())[-1]
        called = {last_word, last_word.removesuffix("s")}
        repeats = len(set(map(_label, set(cells)))) <= len(cells) / 2
        if sum(any(map(str.isalpha, cell)) for cell in cells) > len(cells) / 2:
            prose = sum(" " in cell or len(cell.encode()) > 20 for cell in cells) > len(sample) / 3
            texts[name] = 2 * bool(called & TEXT_NAMES) + 2 * prose + (not repeats)
        if called & LABEL_NAMES:
            labels[name] = 2 if name.casefold() == "label" else 1
        elif (
            repeats
            and len(cells) > len(sample) / 20
            and table[name][table[name] != ""].nunique() > 1
        ):
            labels[name] = 0
    texts, labels = (dict(sorted(s.items(), key=lambda item: -item[1])) for s in (texts, labels))
    if texts and labels.keys() - {best := next(iter(texts))}:
        labels.pop(best, None)
    return {name: points for name, points in texts.items() if points} or texts, labels


def _best(table: pd.DataFrame, scores: dict[str, int], role: str, taken: str | None) -> str:
    names = [name for name in scores if name != taken]
    if not names:
        need = "words" if role == "text" else "at least two classes, in values that repeat"
        raise ValueError(
            f"No column looks like the {role}, which needs {need}. "
            f"Add one, or choose with {role}= from: {_some(list(table.columns), 20)}."
        )
    if len(names) > 1 and scores[names[0]] == scores[names[1]]:
        raise ValueError(
            f"Several columns could be the {role}: {_some(names, 20)}. "
            f"Choose one, as in {role}={names[0]!r}."
        )
    return names[0]


def _named(table: pd.DataFrame, column: Column) -> str | None:
    names = list(table.columns)
    if column is None:
        return None
    if column in names:
        return str(column)
    if isinstance(column, int | np.integer) and 0 <= column < len(names):
        return names[column]
    matches = [name for name in names if name.casefold() == str(column).strip().casefold()]
    if len(matches) != 1:
        raise ValueError(
            f"There is no column {column!r}. Use a position from 0 to {len(names) - 1}, "
            f"or one of: {_some(names, 20)}."
        )
    return matches[0]


def _check_rows(count: int, kind: str) -> None:
    if count < MIN_ROWS:
        raise ValueError(f"Too few {kind}: found {count}. Add more, to make at least {MIN_ROWS}.")


def _some(items: list | tuple, most: int = 10) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(repr(item)[:60] for item in items[:most]) + more
