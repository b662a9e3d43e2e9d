"""Lessons 07 and 11: get an exported folder from the kernel's machine onto your own."""

import base64
import shutil
from html import escape
from pathlib import Path

from helpers.drawing.markup import Html, join, line, title
from helpers.panels.base import Panel
from helpers.panels.controls import button
from helpers.runtime import on_colab, on_kaggle


def download_link(path: Path) -> Html:
    """A link that holds the whole file. On Colab, its own download starts as well."""
    if on_colab():
        from google.colab import files

        files.download(str(path))
    name, content = escape(path.name), base64.b64encode(path.read_bytes()).decode()
    address = f"data:application/octet-stream;base64,{content}"
    style = "color:#0072B2;text-decoration:underline"
    return Html(f'<a style="{style}" download="{name}" href="{address}">{name}</a>')


def download_panel(folder: Path) -> Panel:
    """The zip file is made only on request, so that saved notebooks stay small."""
    links: list[Html] = []

    def draw() -> Html:
        where = "the Output pane" if on_kaggle() else "the file browser on the left"
        names = ", ".join(sorted(path.name for path in folder.iterdir()))
        return join(
            title(f"The folder “{folder.name}” holds {names}"),
            line(f"Download them from {where}, or press the button for one zip file."),
            *links,
        )

    def pack() -> None:
        archive = Path(shutil.make_archive(str(folder), "zip", folder))
        links[:] = [join("Download: ", download_link(archive))]
        panel.refresh()

    panel = Panel(draw, {}, height=100, extras=[button("Make a zip file", pack)])
    return panel
