"""Shapes for the pictures that matplotlib would take too long to redraw at every change."""

from collections.abc import Iterable, Sequence
from html import escape

from helpers.drawing import palette
from helpers.drawing.markup import Html, image

type Points = Sequence[tuple[float, float]]


def text(x: float, y: float, words: object, anchor: str = "middle", style: str = "") -> str:
    """`y` is the middle of the line. `anchor` is "start", "middle" or "end"."""
    printable = escape("".join(letter for letter in str(words) if letter.isprintable()))
    place = f'x="{x:.1f}" y="{y:.1f}" dy="0.35em" text-anchor="{anchor}"'
    return f'<text {place} style="{style}">{printable}</text>'


def box(x: float, y: float, width: float, height: float, fill: str, more: str = "") -> str:
    size = f'width="{width:.1f}" height="{height:.1f}"'
    return f'<rect x="{x:.1f}" y="{y:.1f}" {size} fill="{fill}" {more}/>'


def dot(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{fill}"/>'


def line(points: Points, colour: str, width: float = 1, dashes: str = "none") -> str:
    places = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    style = f'stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"'
    return f'<polyline points="{places}" fill="none" stroke-linejoin="round" {style}/>'


def link(x1: float, y1: float, x2: float, y2: float, colour: str) -> str:
    """A curve that leaves and arrives level."""
    middle = (x1 + x2) / 2
    path = f"M{x1},{y1:.1f} C{middle},{y1:.1f} {middle},{y2:.1f} {x2},{y2:.1f}"
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="2" opacity="0.75"/>'


def picture(shapes: Iterable[str], size: tuple[int, int], alt: str) -> Html:
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size[0]} {size[1]}" font-size="13" '
        f'font-family="sans-serif" fill="{palette.INK}">{"".join(shapes)}</svg>'
    )
    return image(svg.encode(), "svg+xml", size, alt)
