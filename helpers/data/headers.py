"""Rows of cells -> named columns."""

import re
from collections import Counter
from itertools import islice
from statistics import mode

import pandas as pd

from helpers.data.columns import LABEL_NAMES, TEXT_NAMES
from helpers.data.files import check_size

TOP, SAMPLE = 30, 1000  # the rows that may be the header, and the rows that a guess looks at

type Rows = dict[int, list[str]]  # the row's number in the file -> its cells


def header_row(rows: Rows, header: int | None, names: set[str]) -> int:
    """The header's row number, or 0 for none. `names` are columns that the caller asked for."""
    sample = {n: [cell.casefold() for cell in row] for n, row in islice(rows.items(), SAMPLE)}
    top = {n: row for n, row in islice(sample.items(), TOP) if sum(map(bool, row)) > 1}
    if header is None or header is True:
        named = [number for number, row in top.items() if names and names <= set(row)]
        known = [number for number, row in top.items() if is_known_header(row)]
        found = min(named or known, default=0) or _guess(top, sample)
        return found or (min(top, default=0) if header else 0)
    if header is not False and header not in rows:
        raise ValueError(f"Row {header!r} is empty or absent.\nCount from 1, or use header=False.")
    return header


def is_known_header(row: list[str]) -> bool:
    names = {cell.casefold().rpartition("_")[2] for cell in row}
    return bool(names & TEXT_NAMES and names & LABEL_NAMES)


def _guess(top: Rows, sample: Rows) -> int:
    """Labels recur down their column and names do not: the last such row before the data."""
    counts = Counter(place for row in sample.values() for place in enumerate(row))
    digits = Counter(column for column, cell in counts.elements() if cell[:1].isdigit())
    header = 0
    for number, row in top.items():
        names = [cell for cell in row if cell]
        unique = [cell for column, cell in enumerate(row) if cell and counts[column, cell] == 1]
        if TEXT_NAMES.intersection(unique) or names == [str(n) for n in range(len(names))]:
            return number  # pandas calls unnamed columns 0, 1, 2
        if unique != names:  # but in "email,spam" the label's name is one of its values
            return header or (number if _names_sentences(number, sample) else 0)
        # A survey's question is as long as a text, but heads its ratings and dates with words.
        heads = any(digits[c] > len(sample) / 2 and n[:1].isalpha() for c, n in enumerate(row))
        asks = any(name.endswith("?") or name in LABEL_NAMES for name in names)
        brief = not any(len(name) > 60 or re.search(" .*[.!]$", name) for name in names)
        likely = brief or heads or asks
        if likely and not any(re.fullmatch(r"[-+.,\d]+", name) for name in names):
            header = number
    return min(top) if header else 0


def _names_sentences(number: int, sample: Rows) -> bool:
    """Whether this row is bare words, one of them above a column with nothing so short in it."""
    below = [row for n, row in sample.items() if n > number]
    return all(map(str.isidentifier, sample[number])) and any(
        all(cell.count(" ") > 1 for cell in column) for column in zip(*below, strict=False)
    )


def under_header(rows: Rows, header: int) -> tuple[pd.DataFrame, dict[str, list]]:
    """The rows that fit the header, and the numbers of the others, by reason."""
    names = rows[header] if header else [""] * mode(map(len, rows.values()))
    width, folded = len(names), [name.casefold() for name in names]
    kept, above, repeats, uneven = {}, [], [], []
    for number, row in rows.items():
        if number <= header:
            above.append(number)
        elif row[0].casefold() == folded[0] and [cell.casefold() for cell in row] == folded:
            repeats.append(number)
        elif any(row[width:]) or (not header and 1 < len(row) < width):
            uneven.append(number)
        else:
            kept[number] = row if len(row) == width else (row + [""] * width)[:width]
    check_size(len(kept))
    if len(uneven) > max(1, len(kept) / 20):
        raise ValueError(
            f"Row {uneven[0]} has {len(rows[uneven[0]])} cells, not {width}, and {len(uneven):,} "
            "rows are uneven. Put quotes around each text that holds the separator."
        )
    names = [name or f"column {place}" for place, name in enumerate(names, 1)]
    for place in range(width):
        while names[place] in names[:place]:
            names[place] += f" ({place + 1})"
    dropped = {"above the header": above[:-1], "repeats the header": repeats}
    cells = pd.DataFrame(list(kept.values()), list(kept), names, dtype=str)
    return cells, dropped | {"wrong number of cells": uneven}
