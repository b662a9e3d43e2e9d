"""A learner's file or folder -> a table of strings. docs/own-files.md gives the rules."""

import json
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import Any

import pandas as pd
from pyarrow import parquet

from helpers.data.columns import Choice, choose, some
from helpers.data.delimited import split_text
from helpers.data.files import MIN_ROWS, check_size, existing, read_text
from helpers.data.headers import TOP, Rows, header_row, under_header


@dataclass
class Table:
    cells: pd.DataFrame  # stripped strings, indexed by row number or file name
    notes: list[str] = field(default_factory=list)  # the encoding, sheet and header used
    dropped: dict[str, list] = field(default_factory=dict)  # a reason -> the rows left out
    sheets: list[str] = field(default_factory=list)


def read_table(
    path: str | Path,
    header: int | None = None,
    sheet: Choice = None,
    encoding: str | None = None,
    names: Iterable[Choice] = (),
) -> Table:
    """A choice that is None is worked out. A row that holds `names` is taken for the header."""
    with existing(path) as path:
        if path.is_dir():
            return _folder(path, encoding)
        if path.suffix.lower() == ".parquet":
            check_size(parquet.read_metadata(path).num_rows)
            return Table(_records(parquet.read_table(path).to_pylist()))
        if path.suffix.lower() in (".xlsx", ".xlsm"):
            rows, sheet, sheets = _workbook(path, sheet)
            note = f"Read the sheet {sheet!r} (of {some(sheets)})."
        else:
            text, encoding = read_text(path, encoding)
            note, sheets = f"Read as {encoding}.", []
            if re.match(r'[\s\[]*\{\s*"', text) or (text and "json" in path.suffix.lower()):
                return Table(_records(_json(text)), [note])
            rows = split_text(text)
    if not rows:
        raise ValueError(f"{path.name} is empty. Choose a file or sheet with text in it.")
    header = header_row(rows, header, {n.strip().casefold() for n in names if isinstance(n, str)})
    cells, dropped = under_header(rows, header)
    found = f"Row {header} is the header." if header else "No header: every row is data."
    return Table(cells, [found, note], dropped, sheets)


def _folder(path: Path, encoding: str | None) -> Table:
    files = {file.relative_to(path).as_posix(): file for file in path.glob("*/**/*")}
    names = sorted(name for name in files if "/." not in f"/{name}" and files[name].is_file())
    wanted = [name for name in names if files[name].suffix.lower() in (".txt", ".text", ".md", "")]
    check_size(len(wanted), sum(files[name].stat().st_size for name in wanted))
    if not wanted or any(name.count("/") > 1 for name in wanted):
        raise ValueError(f"{path} should hold one folder per label, as in good/1.txt, bad/2.txt.")
    texts, encodings = zip(*(read_text(files[name], encoding) for name in wanted), strict=True)
    cells = {"text": map(str.strip, texts), "label": [name.split("/")[0] for name in wanted]}
    notes = [f"Read as {', '.join(sorted(set(encodings)))}."]
    others = sorted(set(names) - set(wanted))
    return Table(pd.DataFrame(cells, index=wanted), notes, {"not a .txt file": others})


def _workbook(path: Path, sheet: Choice) -> tuple[Rows, str, list[str]]:
    """The chosen sheet, or the first that could hold a table; its name; and every sheet's name."""
    if not zipfile.is_zipfile(path):
        raise ValueError(f"{path.name} is locked by a password or not a workbook. Save it as CSV.")
    file = BytesIO(path.read_bytes())
    check_size(size=sum(member.file_size for member in zipfile.ZipFile(file).infolist()))
    # Kaggle with its internet off has only openpyxl, which is far slower.
    book = pd.ExcelFile(file, engine="calamine" if find_spec("python_calamine") else "openpyxl")
    for name in book.sheet_names if sheet is None else [choose(sheet, book.sheet_names, "sheet")]:
        grid = pd.read_excel(book, name, header=None, dtype=object, na_filter=False).to_numpy()
        length = ((grid != "").sum(axis=1) > 1).sum()
        check_size(length - TOP)
        if length >= MIN_ROWS or sheet is not None:
            rows = {number: list(map(_cell, row)) for number, row in enumerate(grid.tolist(), 1)}
            return {n: row for n, row in rows.items() if any(row)}, name, book.sheet_names
    raise ValueError(f"Too few rows with a text and a label in each of {some(book.sheet_names)}.")


def _json(text: str) -> list[Any]:
    """JSON Lines becomes an array, line for line, so that row numbers and errors stay true."""
    if not text.lstrip().startswith("["):
        text = "[" + ",\n".join(line.strip() or "null" for line in text.split("\n")) + "]"
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"Line {error.lineno} is not valid JSON: {error.msg}.") from None


def _records(records: list[Any]) -> pd.DataFrame:
    rows = {number: record for number, record in enumerate(records, 1) if record is not None}
    check_size(len(rows))
    if wrong := [number for number, record in rows.items() if not isinstance(record, dict)]:
        raise ValueError(f'Row {wrong[0]} is not a JSON object like {{"text": "Hi", "label": 1}}.')
    return pd.DataFrame(rows.values(), list(rows), dtype=object).map(_cell).rename(columns=_cell)


def _cell(value: Any) -> str:
    if value is None or value != value:  # only NaN differs from itself
        return ""
    # Excel writes \r as _x000D_. JSON can hold half of an emoji, which UTF-8 cannot.
    text = str(value).replace("_x000D_", "\r").replace("\r\n", "\n").replace("\r", "\n")
    return text.encode(errors="replace").decode().strip()
