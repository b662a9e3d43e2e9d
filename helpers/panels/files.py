"""Lesson 11: a labelled file or a plain text, and how it was read."""

from pathlib import Path

import pandas as pd

from helpers.data.files import existing, read_text
from helpers.data.headers import TOP
from helpers.data.labelled import labelled_rows, report
from helpers.data.tables import Table, read_table
from helpers.drawing.markup import Html, join, line, note, short, table, title
from helpers.panels.chooser import FilePanel
from helpers.text.tokens import PIECE

HEADERS = {"No header": "none", **{f"Row {n}": n for n in range(1, TOP + 1)}}


class LabelledFilePanel(FilePanel):
    """`content` is a DataFrame with the columns text and label."""

    def __init__(self, example: pd.DataFrame) -> None:
        self._source: tuple | None = None
        self._table: Table | None = None
        menus = {
            "text": "Text column",
            "label": "Label column",
            "header": "Header",
            "sheet": "Sheet",
        }
        super().__init__(example, example.attrs.get("name", "the example"), menus)

    def read(self, path: str) -> tuple[pd.DataFrame, Html]:
        frame, details = self.example, []
        if path:
            frame = labelled_rows(self._open(path), self.chosen("text"), self.chosen("label"))
            details = report(frame)
        counts = frame.label.value_counts()
        labels = [f"{short(label, 200)} ({n:,})" for label, n in counts.head(12).items()]
        rarer = f", and {len(counts) - 12:,} rarer ones" if len(counts) > 12 else ""
        rows = [(short(row.label, 200), short(row.text, 90)) for row in frame.head(5).itertuples()]
        return frame, join(
            title(f"{len(frame):,} rows from {self.name}"),
            *map(note, details),
            line(f"{len(counts):,} labels: ", ", ".join(labels), rarer),
            table(["Label", "Text"], rows, padding=16),
            note("These are the first rows. A long text is shortened only in this preview."),
        )

    def unusable(self) -> Html:
        if self._table is None or not self._source or self._source[0] != self._path:
            return Html()
        cells = self._table.cells.iloc[:5, :12]
        hidden = self._table.cells.shape[1] - cells.shape[1]
        room = max(12, 100 // max(1, cells.shape[1]))
        rows = [[short(cell, room) for cell in row] for row in cells.to_numpy()]
        return join(
            line("Here are the first rows. Correct how they are read in the menus above."),
            table([short(name, room) for name in cells], rows, padding=16),
            note(f"The menus also list the other {hidden:,} columns." if hidden else ""),
        )

    def _open(self, path: str) -> Table:
        """The file is read again only if it, or the way to read it, has changed."""
        self.offer("header", HEADERS)
        header, sheet, encoding = map(self.chosen, ("header", "sheet", "encoding"))
        file = Path(path).expanduser()
        source = (path, file.is_file() and file.stat().st_mtime_ns, header, sheet, encoding)
        if self._table is None or source != self._source or not file.is_file():
            self._table, self._source = None, source
            self._table = read_table(path, header != "none" and header, sheet, encoding)
        columns = {name: name for name in self._table.cells if any(self._table.cells[name])}
        self.offer("text", columns)
        self.offer("label", columns)
        self.offer("sheet", {name: name for name in self._table.sheets})
        return self._table


class PlainFilePanel(FilePanel):
    """`content` is one string."""

    def __init__(self, example: str) -> None:
        super().__init__(example, "the example", {})

    def read(self, path: str) -> tuple[str, Html]:
        text, details = self.example, Html()
        if path:
            with existing(path) as file:
                text, encoding = read_text(file, self.chosen("encoding"))
            if not text.strip():
                raise ValueError(f"{self.name} is empty. Choose a file with text in it.")
            if not PIECE.search(text):
                raise ValueError(f"{self.name} has no words in it. Choose a file of plain text.")
            details = note(f"Read as {encoding}.")
        heading = title(f"{len(text):,} characters from {self.name}")
        return text, join(heading, details, line("It begins: ", short(text, 300)))
