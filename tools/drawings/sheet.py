"""A sheet to draw on, in the course's style. Places are in pixels from the top left corner."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch, Rectangle
from PIL import Image

from helpers.drawing import palette

FOLDER = Path(__file__).resolve().parents[2] / "notebooks" / "source" / "drawings"
SHARPNESS = 2  # image pixels to one screen pixel
WIDTH = 780
TOKEN = palette.tint(palette.GREEN, 0.16)
LAYER = "#EFEFEF"
type Point = tuple[float, float]


class Sheet:
    """`title` states the drawing's one point. `axes` takes any other matplotlib call."""

    def __init__(self, title: str, height: int) -> None:
        self.height = height
        self.figure = Figure((WIDTH / 72, height / 72), 72 * SHARPNESS, facecolor=palette.PAPER)
        self.canvas: Any = FigureCanvasAgg(self.figure)
        self.axes = self.figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(height, 0))
        self.axes.set_axis_off()
        self.axes.add_patch(Rectangle((0, 0), WIDTH, height, fill=False, ec="#CCCCCC", lw=2))
        self.text(16, 22, title, 15, weight="bold", ha="left")

    def text(
        self, x: float, y: float, words: object, size: float = 13, colour: str = "", **style: Any
    ) -> None:
        """Centred on (x, y), unless `ha` is "left" or "right"."""
        style = {"ha": "center", "va": "center_baseline", "linespacing": 1.35, **style}
        self.axes.text(x, y, str(words), size=size, color=colour or palette.INK, **style)

    def note(self, x: float, y: float, words: object, **style: Any) -> None:
        self.text(x, y, words, 12, palette.MUTED, **style)

    def box(
        self, x: float, y: float, width: float, height: float, words: object = "", fill: str = TOKEN
    ) -> None:
        """A rounded box centred on (x, y): a TOKEN, or a LAYER."""
        corner, style = (x - width / 2, y - height / 2), "round,pad=0,rounding_size=4"
        self.axes.add_patch(FancyBboxPatch(corner, width, height, style, fc=fill, lw=0))
        self.text(x, y, words, va="center" if "\n" in str(words) else "center_baseline")

    def grid(
        self,
        left: float,
        top: float,
        values: Any,
        cell: Point = (44, 26),
        form: str = "+.1f",
        lit: Sequence[int] | None = None,
        largest: float | None = None,
    ) -> None:
        """A matrix, shaded as in the panels. Rows in `lit` are framed, and the others fade."""
        values, (width, height) = np.atleast_2d(values), cell
        largest = largest or float(np.abs(values).max()) or 1
        for (row, column), value in np.ndenumerate(values):
            faded = lit is not None and row not in lit
            fill = palette.shade(float(value) / (4 if faded else 1), largest)
            x, y = left + column * width, top + row * height
            self.axes.add_patch(Rectangle((x, y), width, height, fc=fill, ec="#D5D5D5", lw=0.8))
            words = format(value, form).replace("-", "\N{MINUS SIGN}") if form else ""
            ink = "#808080" if faded else palette.INK
            self.text(x + width / 2, y + height / 2, words, 12, ink)
        for row in lit or ():
            self.frame(left, top + row * height, width * values.shape[1], height)

    def frame(self, left: float, top: float, width: float, height: float, colour: str = "") -> None:
        edge = colour or palette.INK
        self.axes.add_patch(Rectangle((left, top), width, height, fill=False, ec=edge, lw=1.8))

    def arrow(
        self, start: Point, end: Point, colour: str = palette.MUTED, bend: float = 0, **style: Any
    ) -> None:
        style = {"arrowstyle": "-|>", "lw": 1.4, "shrinkA": 0, "shrinkB": 0, **style}
        path = f"arc3,rad={bend}"
        self.axes.add_patch(
            FancyArrowPatch(
                start, end, connectionstyle=path, color=colour, mutation_scale=13, **style
            )
        )

    def chart(self, left: float, top: float, width: float, height: float, x: str, y: str) -> Axes:
        """Ordinary axes, whose frame fills this rectangle."""
        bottom = 1 - (top + height) / self.height
        axes = self.figure.add_axes((left / WIDTH, bottom, width / WIDTH, height / self.height))
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(labelsize=12)
        axes.set_xlabel(x, size=13)
        axes.set_ylabel(y, size=13)
        return axes

    def image(self) -> Image.Image:
        """With a palette, which makes the file a third of the size."""
        self.canvas.draw()
        pixels = Image.fromarray(np.asarray(self.canvas.buffer_rgba())).convert("RGB")
        return pixels.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
