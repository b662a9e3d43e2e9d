"""A learner's file -> the columns `text` and `label`, and a report of how it was read."""

import re
import sys
import unicodedata
from pathlib import Path

import pandas as pd

from helpers.data.columns import Choice, choose_columns, some
from helpers.data.files import MIN_ROWS
from helpers.data.tables import Table, read_table

NOT_A_NUMBER = {"", "na", "n/a", "nan", "null", "none", "?", "-"}
SPREADSHEET_ERRORS = {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!"}
TOTALS = {"total", "totals", "total:", "grand total", "sum"}


def read_labelled(
    path: str | Path,
    text: Choice = None,
    label: Choice = None,
    *,
    header: int | None = None,
    sheet: Choice = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """A file, or a folder per label, as the columns `text` and `label`. Prints how it was read."""
    frame = labelled_rows(read_table(path, header, sheet, encoding, (text, label)), text, label)
    console = getattr(sys.stdout, "encoding", None) or "utf-8"  # it may lack some letters
    print("\n".join(report(frame)).encode(console, "backslashreplace").decode(console))
    return frame


def report(frame: pd.DataFrame) -> list[str]:
    """What `labelled_rows` used, anything worth checking, and the rows it left out."""
    return frame.attrs["notes"] + [
        f"Dropped {len(rows):,} {'row' if len(rows) == 1 else 'rows'} ({reason}): {some(rows)}"
        for reason, rows in frame.attrs["dropped"].items()
    ]


def labelled_rows(table: Table, text: Choice = None, label: Choice = None) -> pd.DataFrame:
    """The rows with a text and a label. attrs["dropped"] maps a reason to the others' numbers."""
    try:
        _check_rows(len(table.cells), "rows")
        text, label = choose_columns(table.cells, text, label)
        frame, dropped = _complete_rows(table.cells[text], _labels(table.cells[label]))
    except ValueError as problem:  # a wrong sheet or header is often the cause
        cause, gap, advice = str(problem).partition("\n")
        raise ValueError(" ".join([cause, *table.notes]) + gap + advice) from None
    notes = [" ".join([f"Text from {text!r} and labels from {label!r}.", *table.notes])]
    counts = frame.label.value_counts()
    if lonely := counts.index[counts == 1].tolist():  # often a typing slip
        notes.append(f"Check these labels, which have only one row each: {some(lonely)}")
    gone = {why: tuple(rows) for why, rows in (table.dropped | dropped).items() if rows}
    frame.attrs = {"dropped": gone, "notes": notes}
    return frame


def _complete_rows(texts: pd.Series, labels: pd.Series) -> tuple[pd.DataFrame, dict[str, list]]:
    keep = texts.ne("") & labels.ne("")
    missing = {"no text": texts.eq(""), "no label": texts.ne("") & ~keep}
    if texts.iloc[-1].casefold() in TOTALS and labels.eq(labels.iloc[-1]).sum() == 1:
        missing["a row of totals"] = keep & (texts.index == texts.index[-1])
        keep.iloc[-1] = False
    frame = pd.DataFrame({"text": texts[keep].array, "label": labels[keep].tolist()})
    _check_rows(len(frame), "rows with both a text and a label")
    if (classes := frame.label.nunique()) == 1:
        raise ValueError(f"Every row has the label {frame.label[0]}. Add rows of a second class.")
    if classes > len(frame) / 2:
        raise ValueError(
            f"{labels.name!r} has {classes:,} different values in {len(frame):,} rows. "
            "Choose a label column whose values repeat."
        )
    return frame, {why: texts.index[at].tolist() for why, at in missing.items()}


def _check_rows(count: int, kind: str) -> None:
    if count < MIN_ROWS:
        raise ValueError(f"Too few {kind}: found {count}. Add more, to make at least {MIN_ROWS}.")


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
