"""A scatter plot of words whose labels never overlap."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.font_manager import FontProperties

from helpers.drawing import palette
from helpers.drawing.charts import new_axes

FONT = FontProperties(size=9.5)
# Places to try for a label, in pixels from its point: a spiral, nearest first.
_turns = np.arange(2500)
SPIRAL = (20 + 9 * np.sqrt(_turns))[:, None] * np.c_[np.sin(2.4 * _turns), np.cos(2.4 * _turns)]


def word_map(
    points: np.ndarray,
    words: Sequence[str],
    colours: Sequence[str],
    title: str,
    names: tuple[str, str] = ("First direction", "Second direction"),
    extent: np.ndarray | None = None,
    stretch: bool = False,
) -> Axes:
    """Draw (words, 2) points, with room for those in `extent`. Unless stretched, to one scale."""
    axes = new_axes(title, *names, size=(760, 400), margins=(80, 50))
    extent = points if extent is None else extent
    low, high = extent.min(axis=0), extent.max(axis=0)
    room = np.array(axes.bbox.size)
    scales = np.maximum((high - low) / room, 1e-9)
    half = 0.6 * (scales if stretch else scales.max()) * room
    (left, bottom), (right, top) = (low + high) / 2 - half, (low + high) / 2 + half
    axes.set(xlim=(left, right), ylim=(bottom, top))
    axes.locator_params(nbins=5)
    # Backwards, so that the first word lies on top.
    axes.scatter(points[::-1, 0], points[::-1, 1], s=22, c=colours[::-1], zorder=3)

    canvas: Any = axes.figure.canvas
    measure = canvas.get_renderer().get_text_width_height_descent
    pixels = axes.transData.transform(points)
    taken = np.c_[pixels, np.full((len(points), 2), 4.0)]  # centres and half sizes of boxes
    leaders = []
    for point, pixel, word in zip(points, pixels, words, strict=True):
        box = np.array([measure(word, FONT, False)[0] / 2 + 4, 12])
        centre = _free_place(pixel, box, taken, axes)
        if centre is not None:  # on a full map, a point goes without its label
            taken = np.vstack([taken, [*centre, *box]])
            edge = np.clip(pixel, centre - box + 3, centre + box - 3)
            (x, y), end = axes.transData.inverted().transform([centre, edge])
            axes.text(x, y, word, font=FONT, ha="center", va="center", parse_math=False)
            leaders.append([point, end])
    axes.add_collection(LineCollection(leaders, colors=palette.MUTED, linewidths=0.7), False)
    return axes


def _free_place(
    pixel: np.ndarray, box: np.ndarray, taken: np.ndarray, axes: Axes
) -> np.ndarray | None:
    for offsets in np.split(SPIRAL, 25):
        centres = pixel + offsets
        inside = ((centres - box > axes.bbox.min) & (centres + box < axes.bbox.max)).all(axis=1)
        gaps = np.abs(centres[:, None] - taken[:, :2]) - taken[:, 2:] - box
        free = inside & (np.maximum(gaps[..., 0], gaps[..., 1]) > 0).all(axis=1)
        if free.any():
            return centres[free.argmax()]
    return None
