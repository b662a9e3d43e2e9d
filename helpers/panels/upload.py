"""An Upload button that always answers.

A Jupyter server drops a message over 10 MiB without a word, and the button that sent it is dead
from then on. So the browser first announces the file's name and size in a small message, through
a link to a hidden widget, and every upload gets a new button.
"""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import traitlets

from helpers.drawing.markup import Html, note
from helpers.runtime import on_colab

LARGEST = 10_000_000
JUPYTER = "Drag it into Jupyter's file browser, beside this notebook, and type its name above."
COLAB = "Add it in Colab's Files pane (the folder icon on the left), and type its name above."


class Announcement(widgets.Label):
    files = traitlets.Any().tag(sync=True)  # it travels as JSON, which leaves the contents out


class Uploader:
    """Shows its button in `box`, and calls `show` with the path of each file."""

    def __init__(self, show: Callable[[Path], None]) -> None:
        self.box, self._show = widgets.Box(), show
        self._folder = tempfile.TemporaryDirectory()
        self._too_large: set[str] = set()
        self._new_button()

    def check(self, path: str) -> None:
        if path in self._too_large:
            raise ValueError(
                f"{Path(path).name} is over {LARGEST // 10**6} MB, more than most servers take "
                f"from this button. {COLAB if on_colab() else JUPYTER}"
            )

    def advice(self) -> Html:
        return (
            note(f"On Colab, Upload can fail for a file over 1 MB. {COLAB}")
            if on_colab()
            else Html()
        )

    def _new_button(self) -> None:
        button, announcement = widgets.FileUpload(description="Upload"), Announcement()
        described = "metadata" if button.has_trait("metadata") else "value"  # ipywidgets 7, or 8
        widgets.jsdlink((button, described), (announcement, "files"))
        announcement.observe(self._expect, "files")
        button.observe(self._receive, "value")
        self.box.children = [button]

    def _expect(self, change: dict[str, Any]) -> None:
        if change["new"] and change["new"][-1]["size"] > LARGEST:
            path = self._place(change["new"][-1]["name"])
            self._too_large.add(str(path))
            self._new_button()
            self._show(path)

    def _receive(self, change: dict[str, Any]) -> None:
        files = change["new"]
        if isinstance(files, dict):  # ipywidgets 7
            files = [{"name": name, **file} for name, file in files.items()]
        if files:
            path = self._place(files[-1]["name"])
            path.write_bytes(files[-1]["content"])
            self._new_button()
            self._show(path)

    def _place(self, name: str) -> Path:
        """A folder of its own, so that a second upload with the same name is a new path."""
        return Path(tempfile.mkdtemp(dir=self._folder.name), Path(name).name)
