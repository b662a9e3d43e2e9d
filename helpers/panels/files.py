"""Lesson 11: upload or name a file, and confirm how it was read."""

import tempfile
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd

from helpers.data.labelled import candidates, pick_columns, report
from helpers.data.tables import read_plain_text, read_table
from helpers.drawing.markup import Html, join, line, note, notice, short, table, title
from helpers.panels.base import Panel
from helpers.panels.controls import choice, word_box

GUESS = "(guess)"


class FilePanel(Panel):
    """Holds `example` until a file is given. Subclasses say how to read and show one."""

    def __init__(self, example: Any, controls: dict[str, widgets.Widget], height: int) -> None:
        self.example, self._content, self._problem = example, None, ""
        self._uploads = tempfile.TemporaryDirectory()
        path = word_box("File or folder", "", width=784)
        path.placeholder, path.continuous_update = "Type a path and press Enter, or upload", False
        self.upload = widgets.FileUpload(description="Upload")
        self.upload.observe(self._receive, "value")
        super().__init__(self._draw, {"path": path, **controls}, height, extras=[self.upload])

    @property
    def content(self) -> Any:
        """What the panel shows. A file that could not be read is never swapped for the example."""
        if self._content is None:
            raise ValueError(f"The panel above has no usable file. {self._problem}")
        return self._content

    def read(self, path: str, **values: Any) -> tuple[Any, Html]:
        raise NotImplementedError

    def _draw(self, path: str, **values: Any) -> Html:
        self._content = None
        try:
            self._content, picture = self.read(path.strip().strip('"'), **values)
        except (ValueError, OSError) as problem:
            self._problem, picture = str(problem), notice(problem)
        return picture

    def _receive(self, change: dict[str, Any]) -> None:
        files = change["new"]
        if isinstance(files, dict):  # ipywidgets 7
            files = [{"name": name, **file} for name, file in files.items()]
        if files:
            # A folder of its own, so that a second upload with the same name is a new path.
            path = Path(tempfile.mkdtemp(dir=self._uploads.name), Path(files[-1]["name"]).name)
            path.write_bytes(files[-1]["content"])
            self.set(path=str(path))


class LabelledFilePanel(FilePanel):
    """`content` is a DataFrame with the columns text and label."""

    def __init__(self, example: pd.DataFrame) -> None:
        self._source: tuple[str, int] | None = None
        menus = {"text": choice("Text column", [GUESS]), "label": choice("Label column", [GUESS])}
        super().__init__(example, menus, height=290)

    def read(self, path: str, **values: Any) -> tuple[pd.DataFrame, Html]:
        frame, name, details = self.example, self.example.attrs.get("name", "the example"), []
        if path:
            self._open(path)
            text, label = (self.values[key] for key in ("text", "label"))
            frame = pick_columns(self._table, *(None if c == GUESS else c for c in (text, label)))
            used = "Text from “{}” and labels from “{}”.".format(*frame.attrs["columns"])
            name, details = Path(path).name, [used, *report(frame)]
        counts = frame.label.value_counts()
        rows = [(short(label), short(text, 90)) for text, label in frame.head(5).to_numpy()]
        return frame, join(
            title(f"{len(frame):,} rows from {name}"),
            *map(note, details),
            line("Labels: ", ", ".join(f"{short(k)} ({n:,})" for k, n in counts.head(12).items())),
            table(["Label", "Text"], rows, padding=16),
        )

    def _open(self, path: str) -> None:
        file = Path(path).expanduser()
        source = (path, file.stat().st_mtime_ns if file.is_file() else 0)
        if source == self._source and file.is_file():
            return
        self._table, is_new = read_table(path), not self._source or self._source[0] != path
        self._source = source
        with self.quietly():
            for key, likely in zip(("text", "label"), candidates(self._table), strict=True):
                menu, names = self.controls[key], [GUESS, *likely, *self._table.columns]
                chosen = menu.value if not is_new and menu.value in names else GUESS
                menu.options = list(dict.fromkeys(names))
                menu.value = chosen


class PlainFilePanel(FilePanel):
    """`content` is one string."""

    def __init__(self, example: str) -> None:
        super().__init__(example, {}, height=130)

    def read(self, path: str, **values: Any) -> tuple[str, Html]:
        text = read_plain_text(path) if path else self.example
        name = Path(path).name or "the example"
        return text, join(title(f"{len(text):,} characters from {name}"), line(short(text, 300)))
