"""A learner's file or folder -> a table of strings. docs/own-files.md gives the rules."""

import csv
import io
import json
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import charset_normalizer
import openpyxl
import pandas as pd

MIN_ROWS, MAX_ROWS, MAX_BYTES = 10, 1_000_000, 250_000_000
SAMPLE_ROWS = 1000  # enough to tell the separator and the header
TEXT_NAMES = {"text", "review", "sentence", "message", "comment", "tweet", "body", "content"}
LABEL_NAMES = {"label", "class", "category", "sentiment", "target", "rating", "status", "topic"}
# The more encodings there are to choose from, the more often a common one is mistaken.
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252", "cp1251", "cp932", "gb18030"]

Rows = dict[int, list[str]]  # the row's number in the file -> its cells


class RowNumbers(tuple):
    """A tuple that is free to copy, since pandas deep-copies `attrs` at every operation."""

    def __deepcopy__(self, memo: dict) -> "RowNumbers":
        return self


def read_table(path: str | Path) -> pd.DataFrame:
    """Every cell as a stripped string, indexed by row number (for a folder, by file name).

    attrs["dropped"] maps a reason to the rows left out, and attrs["notes"] lists any guesses.
    """
    notes: list[str] = []
    with _existing(path) as path:
        if path.is_dir():
            table = _folder(path, notes)
        elif path.suffix.lower() in (".xlsx", ".xlsm"):
            table = _table(_sheet(path, notes))
        else:
            # Unlike str.splitlines, this ends a line only at \n, \r or \r\n.
            stream = io.BytesIO(_text(path, notes).encode())
            lines = io.TextIOWrapper(stream, encoding="utf-8").readlines()
            start = next(line for line in lines if line.strip())
            is_json = "json" in path.suffix.lower() or re.match(r'\s*\{\s*"', start)
            table = _json_lines(lines) if is_json else _table(_delimited(lines))
    table.attrs = {"dropped": table.attrs.get("dropped", {}), "notes": notes}
    return table


def read_plain_text(path: str | Path) -> str:
    """The whole of a text file, with \\n as its line end."""
    with _existing(path) as path:
        if path.is_dir():
            raise ValueError(f"{path} is a folder. Name one text file.")
        return _text(path, [])


@contextmanager
def _existing(name: str | Path) -> Iterator[Path]:
    path = Path(name).expanduser()
    try:
        if not path.exists():
            raise FileNotFoundError(f"There is no file or folder at {path.absolute()}.")
        _check_size(size=path.stat().st_size)
        yield path
    except FileNotFoundError:
        raise
    except OSError as error:
        raise ValueError(
            f"{path.name} cannot be read: {error.strerror}. Close it elsewhere, or use a copy."
        ) from None


def _check_size(rows: int = 0, size: int = 0) -> None:
    if rows > MAX_ROWS or size > MAX_BYTES:
        limit = f"{MAX_ROWS:,} rows" if rows > MAX_ROWS else f"{MAX_BYTES // 10**6} MB"
        raise ValueError(f"The data is over the limit of {limit}. Use a sample of it.")


def _text(path: Path, notes: list[str], may_be_empty: bool = False) -> str:
    match = charset_normalizer.from_bytes(
        path.read_bytes(), cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in (text := str(match).lstrip("\ufeff")):
        raise ValueError(f"{path.name} is binary or in a rare encoding. Save it as UTF-8 text.")
    if not (may_be_empty or text.strip()):
        raise ValueError(f"{path.name} is empty. Choose a file with text in it.")
    note = f"Read as {match.encoding}. If letters look wrong, save the data as UTF-8."
    if not match.encoding.startswith(("ascii", "utf")) and note not in notes:
        notes.append(note)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _folder(path: Path, notes: list[str]) -> pd.DataFrame:
    files = {file.relative_to(path).as_posix(): file for file in path.glob("*/**/*")}
    names = sorted(name for name in files if "/." not in f"/{name}" and files[name].is_file())
    wanted = [name for name in names if files[name].suffix.lower() in (".txt", ".text", ".md", "")]
    _check_size(len(wanted), sum(files[name].stat().st_size for name in wanted))
    if not wanted or any(name.count("/") > 1 for name in wanted):
        raise ValueError(
            f"{path} should hold one folder per label, with .txt files directly inside, such as "
            "good/1.txt and bad/2.txt. Name such a folder, or one file."
        )
    rows = [(_text(files[name], notes, True).strip(), name.split("/")[0]) for name in wanted]
    table = pd.DataFrame(rows, index=wanted, columns=["text", "label"])
    if others := sorted(set(names) - set(wanted)):
        table.attrs["dropped"] = {"not a .txt file": RowNumbers(others)}
    return table


def _sheet(path: Path, notes: list[str]) -> Rows:
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
        sheets = _sheets(path) if size <= MAX_BYTES else {}
    except PermissionError:
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise
        raise ValueError(
            f"{path.name} is empty, damaged, locked by a password or not a workbook. "
            "Save it again as .xlsx or CSV."
        ) from None
    _check_size(size=size)
    full = [name for name, rows in sheets.items() if len(rows) >= MIN_ROWS] or list(sheets)
    if not full:
        raise ValueError(f"{path.name} is empty. Choose a file with text in it.")
    if len(full) > 1:
        notes.append(f"Read only the sheet {full[0]!r}. To use another, move it to the front.")
    rows = sheets[full[0]]
    width = max(map(len, rows.values()))
    return {number: row + [""] * (width - len(row)) for number, row in rows.items()}


def _sheets(path: Path) -> dict[str, Rows]:
    sheets = {}
    with closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as book:
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs record the wrong size
            rows = ([_cell(value) for value in row] for row in sheet.values)
            sheets[sheet.title] = {n: row for n, row in enumerate(rows, 1) if any(row)}
    return {name: rows for name, rows in sheets.items() if rows}


def _cell(value: Any) -> str:
    # JSON can hold half of an emoji, which UTF-8 cannot.
    return "" if value is None else str(value).encode(errors="replace").decode().strip()


def _json_lines(lines: list[str]) -> pd.DataFrame:
    numbers = [number for number, line in enumerate(lines, 1) if line.strip()]
    _check_size(rows=len(numbers))
    records = []
    for number in numbers:
        try:
            items = json.loads(lines[number - 1]).items()
        except (ValueError, AttributeError, RecursionError):
            raise ValueError(
                f"Line {number} is not a JSON object. JSON Lines needs one on each line, such as "
                '{"text": "Great fun", "label": 1}.'
            ) from None
        records.append({_cell(key): _cell(value) for key, value in items})
    return pd.DataFrame(records, index=numbers).fillna("")


def _delimited(lines: list[str]) -> Rows:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    if declared := re.fullmatch(r'"?sep=([^"\n])"?[\s,;]*', lines[0], re.IGNORECASE):
        separator, lines = declared[1], ["", *lines[1:]]
    else:
        sample = lines[:SAMPLE_ROWS]
        fits = {mark: _fit(_parse(sample, mark)) for mark in "\t;|,"}
        # Tabs are rarely in a text by chance, so they count for more.
        fits["\t"] = max(_fit(rows, 1.25) for rows in (_parse(sample, "\t"), _tabbed(sample)))
        separator = max(fits, key=fits.__getitem__)
        if not any(fits[separator]):  # no columns: each line is one cell
            return _parse(lines, "\0", quoting=csv.QUOTE_NONE)
    if separator == "\t":
        return _tabbed(lines)
    rows = _parse(lines, separator, strict=True)
    _refuse_swallowed_rows(rows, lines, separator)
    return rows


def _refuse_swallowed_rows(rows: Rows, lines: list[str], separator: str) -> None:
    """Two stray quotes can make valid CSV of several rows, each with its label at one edge."""
    spans = {n: last - 1 for n, last in pairwise([*rows, len(lines) + 1]) if last > n + 1}
    for edge in (0, -1) if spans else ():
        counts = Counter(row[edge] for row in rows.values())
        for first, last in spans.items():
            parts = [line.split(separator) for line in lines[first - 1 : last] if line.strip()]
            edges = [part[edge].strip() for part in parts if len(part) > 1]
            whole_rows = 1 < len(edges) == len(parts) and any("\n" in cell for cell in rows[first])
            if whole_rows and all(cell and counts[cell] > 1 for cell in edges):
                raise ValueError(
                    f"A quote mark in row {first} is not closed until a later row. Remove it, or "
                    "save the file from a spreadsheet."
                )


def _fit(parsed: Rows, weight: float = 1) -> tuple[bool, bool, float]:
    """Is there a known header? A column like labels? What share of the rows are equally wide?"""
    rows = list(parsed.values())
    width = _usual_width(rows)
    even = [row for row in rows if len(row) == width > 1]
    if len(even) * 2 <= len(rows):
        even = []
    labels = any(1 < len(set(column)) <= len(even) / 2 for column in zip(*even, strict=True))
    return any(map(_known_header, rows[:30])), labels, weight * len(even) / max(len(rows), 1)


def _tabbed(lines: list[str]) -> Rows:
    """Spreadsheets quote tab-separated cells, but in most other such files a quote is just text."""
    try:
        quoted = _parse(lines, "\t", strict=True)
    except ValueError:
        quoted = {}
    if quoted and len(quoted) == sum(not line.isspace() for line in lines):
        return quoted
    plain = _parse(lines, "\t", quoting=csv.QUOTE_NONE)
    width = _usual_width(quoted.values())
    uneven = [sum(len(row) != width for row in rows.values()) for rows in (plain, quoted)]
    # Two stray quotes can pair up and swallow the whole rows between them.
    swallowed = len(plain) > len(quoted) and uneven[0] <= uneven[1]
    return plain if swallowed or not quoted else quoted


def _parse(lines: list[str], separator: str, **options: Any) -> Rows:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, **options)
    rows: Rows = {}
    number = 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                rows[number] = cells
            if len(rows) > MAX_ROWS + 30:  # a title and a header do not count
                break
            number = reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f'Row {number} has a stray quote mark. Inside a quoted text, write " as "", '
            "or save the file from a spreadsheet."
        ) from None
    _check_size(rows=len(rows) - 30)
    return rows


def _usual_width(rows: Iterable[list[str]]) -> int:
    widths = Counter(map(len, rows))
    return max(widths, key=widths.__getitem__, default=0)


def _known_header(row: list[str]) -> bool:
    names = {cell.casefold() for cell in row}
    return bool(names & TEXT_NAMES and names & LABEL_NAMES)


def _header_row(rows: Rows) -> int:
    """The header's row number, or 0. Labels recur down their column, and names do not."""
    top = {n: [cell.casefold() for cell in row] for n, row in islice(rows.items(), SAMPLE_ROWS)}
    first = [(n, row) for n, row in islice(top.items(), 30) if sum(map(bool, row)) > 1]
    if known := [n for n, row in first if _known_header(row)]:
        return known[0]
    counts = Counter(place for row in top.values() for place in enumerate(row))
    header = 0
    for number, row in first:
        names = [cell for cell in row if cell]
        unique = [cell for column, cell in enumerate(row) if cell and counts[column, cell] == 1]
        if TEXT_NAMES.intersection(unique) or names == [str(n) for n in range(len(names))]:
            return number  # pandas calls unnamed columns 0, 1, 2
        if unique != names:
            return header
        if all(len(name) <= 60 and not re.fullmatch(r"[-+.,\d]+", name) for name in names):
            header = number
    return first[0][0] if header else 0


def _table(rows: Rows) -> pd.DataFrame:
    header = _header_row(rows)
    names = rows[header] if header else [""] * _usual_width(rows.values())
    width, kept = len(names), {}
    dropped: dict[str, list[int]] = {"above the header": [], "repeats the header": []}
    uneven = dropped["wrong number of cells"] = []
    for number, row in rows.items():
        if number <= header:
            if number < header and sum(map(bool, row)) > 1:  # one cell is only a title
                dropped["above the header"].append(number)
        elif row == names:
            dropped["repeats the header"].append(number)
        elif any(row[width:]) or (not header and 1 < len(row) < width):
            uneven.append(number)
        else:
            kept[number] = row if len(row) == width else (row + [""] * width)[:width]
    _check_size(rows=len(kept))
    if len(uneven) > max(1, len(kept) / 20):
        raise ValueError(
            f"Row {uneven[0]} has {len(rows[uneven[0]])} cells, not {width}, and {len(uneven):,} "
            "rows are uneven. Put quotes around each text that holds the separator."
        )
    table = pd.DataFrame(list(kept.values()), index=list(kept), columns=range(width), dtype=str)
    used = [column for column in range(width) if names[column] or table[column].ne("").any()]
    table, names = table[used], [names[column] for column in used]
    names = [name or f"column {place}" for place, name in enumerate(names, 1)]
    for place in range(len(names)):
        while names[place] in names[:place]:
            names[place] += f" ({place + 1})"
    table.columns = names
    table.attrs["dropped"] = {why: RowNumbers(found) for why, found in dropped.items() if found}
    return table
