"""HTML building blocks. Each escapes what it is given, unless that is already `Html`.

Styles are inline, because Jupyter strips style sheets from a notebook that it has not run.
"""

import base64
from collections.abc import Iterable, Mapping, Sequence
from html import escape

import numpy as np

from helpers.drawing import palette
from helpers.runtime import on_colab


class Html(str):
    """Markup that is safe to show. As a cell's last value, it shows itself."""

    def _repr_html_(self) -> str:
        return card(self)

    def __repr__(self) -> str:
        return "<picture>"


def join(*parts: object) -> Html:
    return Html("".join(part if isinstance(part, Html) else escape(str(part)) for part in parts))


def tag(name: str, style: str, *parts: object) -> Html:
    return Html(f'<{name} style="{style}">{join(*parts)}</{name}>')


def card(content: object, style: str = "") -> Html:
    """Dark on white in every theme. The classes stop a review's dollar signs becoming maths."""
    return Html(
        f'<div class="tex2jax_ignore mathjax_ignore" style="background-color:{palette.PAPER};'
        f"color:{palette.INK};font-size:14px;line-height:1.45;padding:8px 12px;max-width:800px;"
        f'box-sizing:border-box;border:1px solid #ccc;overflow:auto;{style}">{join(content)}</div>'
    )


def title(*parts: object) -> Html:
    return tag("div", "font-weight:bold;font-size:15px;margin:4px 0", *parts)


def line(*parts: object) -> Html:
    return tag("div", "margin:4px 0", *parts)


def note(*parts: object) -> Html:
    return tag("div", f"color:{palette.MUTED};font-size:13px;margin:4px 0", *parts)


def bold(*parts: object) -> Html:
    return tag("b", "", *parts)


def notice(*parts: object, colour: str = palette.AMBER) -> Html:
    style = f"border-left:5px solid {colour};background-color:{palette.tint(colour, 0.12)}"
    return tag("div", f"{style};padding:6px 10px;margin:4px 0", *parts)


def code(text: str) -> Html:
    colours = f"background-color:{palette.PAPER};color:{palette.INK}"
    return tag("pre", f"{colours};font-size:12.5px;line-height:1.3;margin:0;white-space:pre", text)


def image(content: bytes, kind: str, size: tuple[int, int], alt: str) -> Html:
    """`kind` is "png" or "svg+xml". Jupyter would strip an <svg> tag, but it keeps an image."""
    return Html(
        f'<img alt="{escape(alt)}" width="{size[0]}" height="{size[1]}" '
        f'style="max-width:100%;height:auto;display:block" '
        f'src="data:image/{kind};base64,{base64.b64encode(content).decode()}">'
    )


def menu(cells: str) -> str:
    """The menu entry that runs "all" the cells, or those "below"."""
    if on_colab():
        return {"all": "Runtime > Run all", "below": "Runtime > Run cell and below"}[cells]
    return {"all": "Run > Run All Cells", "below": "Run > Run Selected Cell and All Below"}[cells]


def columns(*parts: object) -> Html:
    cells = (tag("div", "margin-right:20px", part) for part in parts)
    return tag("div", "display:flex", *cells)


def short(text: object, limit: int = 24) -> str:
    return str(text) if len(str(text)) <= limit else str(text)[: limit - 1] + "…"


def percent(probability: float) -> str:
    """A probability or a share, never rounded up to a certainty."""
    return "over 99%" if probability > 0.99 else f"{probability:.0%}"


def table(header: Sequence[object], rows: Iterable[Sequence[object]], padding: int = 8) -> Html:
    """Built from divs, so that Jupyter's own table stripes and colours stay out of it."""

    def row(cells: Sequence[object], style: str = "") -> Html:
        style += f"display:table-cell;vertical-align:middle;padding:1px {padding}px 1px 0"
        return tag("div", "display:table-row", *(tag("div", style, cell) for cell in cells))

    head = row(header, "font-weight:bold;border-bottom:1px solid #999;")
    return tag("div", "display:table;margin:4px 0", head, *map(row, rows))


def bars(values: Mapping[str, float], largest: float = 1, width: int = 90) -> Html:
    """A name, a bar and a number on each line."""

    def bar(value: float) -> Html:
        size = f"width:{width * min(1, abs(value) / (largest or 1)):.0f}px;height:11px"
        colour = palette.GREEN if value >= 0 else palette.AMBER
        return tag("div", f"{size};background-color:{colour}")

    return table([], [(short(name, 44), f"{v:.2f}", bar(v)) for name, v in values.items()])


def heat_map(
    values: np.ndarray,
    rows: Sequence[object],
    names: Sequence[object],
    form: str = ".2f",
    largest: float = 0,
) -> Html:
    """A matrix of numbers, each on a shade that shows its size beside the `largest`."""
    largest = largest or float(np.abs(values).max(initial=0))

    def cell(value: float) -> Html:
        style = f"background-color:{palette.shade(value, largest)}"
        return tag(
            "div", f"{style};padding:2px 4px;text-align:center", format(value, form) if value else 0
        )

    header = [tag("div", "text-align:center;padding:0 3px", name) for name in names]
    body = [
        [tag("div", "width:max-content;max-width:260px;padding-right:6px", name), *map(cell, row)]
        for name, row in zip(rows, values, strict=True)
    ]
    return tag("div", "font-size:13px", table(["", *header], body, padding=1))
