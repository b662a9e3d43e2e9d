"""Comma-, semicolon-, bar- or tab-separated text -> rows of cells."""

import csv
import re
from collections import Counter
from itertools import pairwise
from statistics import mode
from typing import Any

from helpers.data.files import MAX_BYTES, check_size
from helpers.data.headers import SAMPLE, TOP, Rows, is_known_header

CURE = 'Inside a quoted text, write " as "", or save the file from a spreadsheet.'


def split_text(text: str) -> Rows:
    """Python's csv module does the reading. Its Sniffer is misled by the commas in prose."""
    lines = [line + "\n" for line in text.split("\n")]  # splitlines also cuts at other marks
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    if declared := re.fullmatch(r'"?sep=([^"\n])"?[\s,;]*', lines[0], re.IGNORECASE):
        separator, lines = declared[1], ["", *lines[1:]]
    else:
        tries = [("\t", _parse(lines[:SAMPLE], "\t", quoting=csv.QUOTE_NONE))]
        tries += [(mark, _parse(lines[:SAMPLE], mark)) for mark in "\t;|,"]
        separator, _ = max(tries, key=lambda entry: _fit(list(entry[1].values()), entry[0]))
    try:
        rows = _parse(lines, separator, strict=True)
        _refuse_swallowed_rows(rows, lines, separator)
    except csv.Error:
        if separator != "\t":
            raise
        # Spreadsheets quote tab-separated cells, but in most other such files a quote is text.
        rows = _parse(lines, separator, quoting=csv.QUOTE_NONE)
    return rows


def _fit(rows: list[list[str]], separator: str) -> tuple[bool, bool, float]:
    """Is there a known header? A column like labels? What share of the rows are equally wide?"""
    width = mode(map(len, rows)) if rows else 0
    even = [row for row in rows if len(row) == width > 1]
    if len(even) * 2 <= len(rows):
        even = []
    labels = any(1 < len(set(column)) <= len(even) / 2 for column in zip(*even, strict=True))
    weight = 1.25 if separator == "\t" else 1  # tabs are rarely in a text by chance
    return any(map(is_known_header, rows[:TOP])), labels, weight * len(even) / max(len(rows), 1)


def _refuse_swallowed_rows(rows: Rows, lines: list[str], separator: str) -> None:
    """Two stray quotes can make one valid row out of several. Their labels give them away."""
    sample = list(rows.values())[:: len(rows) // SAMPLE + 1]
    seen = Counter(place for row in sample for place in enumerate(row) if place[1])
    suspects = []
    for first, following in pairwise([*rows, len(lines) + 1]):
        if following > first + 1 and any("\n" in cell for cell in rows[first]):
            parts = [line.rstrip().split(separator) for line in lines[first - 1 : following - 1]]
            parts = [part for part in parts if any(part)]
            whole = [part for part in parts if len(part) == len(rows[first])]
            labelled = Counter(c for p in whole for c, cell in enumerate(p) if seen[c, cell] > 1)
            if max(labelled.values(), default=0) > max(1, len(parts) / 2):
                suspects.append(first)
    # Where many other texts are rightly quoted, a program wrote the file, and it is trusted.
    if suspects and 2 * len(suspects) >= sum(separator in "".join(row) for row in rows.values()):
        raise csv.Error(
            f"A quote mark in row {suspects[0]} is not closed until a later row. {CURE}"
        )


def _parse(lines: list[str], separator: str, **options: Any) -> Rows:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, **options)
    rows: Rows = {}
    number = 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                rows[number] = cells
                check_size(len(rows) - TOP)  # a title and a header do not count
            number = reader.line_num + 1
    except csv.Error:
        raise csv.Error(f"Row {number} has a stray quote mark. {CURE}") from None
    return rows
