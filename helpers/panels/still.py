"""A panel is shown twice: live, and as a still picture for when no kernel is behind it."""

import re

import ipywidgets as widgets
from IPython.display import display

from helpers.drawing.markup import Html, card, join, menu, notice
from helpers.runtime import on_colab

LIVE = ".live-panel:not(.jupyter-widgets-disconnected)"  # a restart adds that class
OUTPUT = ".jp-OutputArea-child"
RESTART = "Kernel > Restart Kernel and Run All Cells"
NO_KERNEL = ".jp-NotebookPanel:has(.jp-Notebook-ExecutionIndicator[data-status=unknown])"


def still(box: widgets.Box, picture: Html) -> str:
    """The picture, and a style sheet that hides either it or the widget."""
    # With its kernel shut down, JupyterLab's Run All starts another but runs only the first cell.
    usual = Html(f'<span class="run-all">{join(menu("all"))}</span>')
    restart = Html(f'<span class="restart-all" style="display:none">{join(RESTART)}</span>')
    caption = notice("A still picture. For the live panel, choose ", usual, restart, ".")
    caption = Html(f'<div class="still-caption">{caption}</div>')
    picture = Html(re.sub(r'<a [^>]*href="data:[^>]*>', "<a>", picture))  # a link holds its file
    name = box.model_id
    # A rule with :has must end in a class. With a tag, every change would restyle the whole page.
    return (
        f"<style>body:has({LIVE}.live-panel-{name}) .still-{name},"
        f"{OUTPUT}:has(.still-panel)+{OUTPUT}:not(:has({LIVE})),"
        f"{NO_KERNEL} :is(.live-panel,.run-all),"
        ".reveal .still-caption,"  # nbconvert's slides
        ".live-panel.jupyter-widgets-disconnected{display:none}"
        f"body {NO_KERNEL} .still-{name}{{display:block}}"
        f"{NO_KERNEL} .restart-all{{display:inline!important}}"
        ".live-panel .widget-dropdown>select{appearance:auto;background-image:none}"  # dark themes
        ".live-panel .widget-html-content{min-width:0;flex-grow:1}</style>"
        f'<div class="still-panel still-{name}">{card(join(caption, picture))}</div>'
    )


def show_still(box: widgets.Box, picture: Html, update: bool = False) -> None:
    if not on_colab():  # there, one output's style sheet cannot reach another
        bundle = {"text/html": still(box, picture), "text/plain": "<panel>"}
        display(bundle, raw=True, display_id=box.model_id, update=update)


def show_live(box: widgets.Box) -> None:
    box.add_class(f"live-panel-{box.model_id}").add_class("live-panel")
    view = {"model_id": box.model_id, "version_major": 2, "version_minor": 0}
    display({"application/vnd.jupyter.widget-view+json": view, "text/plain": ""}, raw=True)
