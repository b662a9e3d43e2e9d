"""Training curves, written as SVG: matplotlib takes too long to redraw them at every change."""

import math
from collections.abc import Mapping, Sequence

from helpers.drawing import palette, svg
from helpers.drawing.markup import Html
from helpers.drawing.svg import Points

type History = Mapping[str, Points]  # "training" and "validation": (epochs done, accuracy)
LINES = {"training": (palette.GREEN, "none"), "validation": (palette.INK, "7 4")}  # colour, dashes
PINNED = "#999999"
LEFT, TOP, BOTTOM = 62, 48, 42  # margins, in pixels
LINE_HEIGHT = 13
HALO = f"font-size:12px;stroke:{palette.PAPER};stroke-width:4;paint-order:stroke"


def curves(
    history: History,
    epochs: int,
    title: str = "Accuracy as training goes on",
    pinned: Sequence[History] = (),
    size: tuple[int, int] = (760, 300),
) -> Html:
    """Training and validation accuracy, with pinned runs in grey and numbered."""
    width, height = size
    right, floor = width - 30, height - BOTTOM
    points = [point for run in [history, *pinned] for line in run.values() for point in line]
    last = max([epochs, *(epoch for epoch, _ in points)])
    lowest = min([0.45, *(share - 0.02 for _, share in points)])

    def x(epoch: float) -> float:
        return LEFT + (right - LEFT) * epoch / last

    def y(share: float) -> float:
        return TOP + (floor - TOP) * (1 - share) / (1 - lowest)

    parts = [svg.text(LEFT, 11, title, "start", "font-size:15px;font-weight:bold")]
    for percent in range(100, math.ceil(100 * lowest) - 1, -10 if lowest > 0.3 else -20):
        level = y(percent / 100)
        parts.append(svg.line([(LEFT, level), (right, level)], "#E5E5E5"))
        parts.append(svg.text(LEFT - 6, level, f"{percent}%", "end"))
    for epoch in range(0, int(last) + 1, math.ceil(last / 10)):
        parts.append(svg.line([(x(epoch), floor), (x(epoch), floor + 4)], palette.INK))
        parts.append(svg.text(x(epoch), floor + 14, epoch))
    parts += [
        svg.line([(LEFT, TOP), (LEFT, floor), (right, floor)], palette.INK),
        svg.text(x(last / 2), height - 10, "Epochs (passes over the training texts)"),
        svg.text(-(TOP + floor) / 2, 10, "Accuracy", style="transform:rotate(-90deg)"),
    ]

    key = LINES | ({"pinned": (PINNED, "none")} if pinned else {})
    for place, (name, (colour, dashes)) in enumerate(key.items()):
        left = LEFT + 115 * place
        parts.append(svg.line([(left, 32), (left + 29, 32)], colour, 2.4, dashes))
        parts.append(svg.text(left + 35, 32, name, "start"))
    for run in [*pinned, history]:
        for name, line in run.items():
            colour, dashes = LINES[name]
            places = [(x(epoch), y(share)) for epoch, share in line]
            if run is history:
                parts.append(svg.line(places, colour, 2.4, dashes))
                parts += [svg.dot(*place, 2.3, colour) for place in places]
            else:
                parts.append(svg.line(places, PINNED, 1.3, dashes))

    ends = [(x(epoch), y(share)) for epoch, share in (run["validation"][-1] for run in pinned)]
    rows = _apart([level for _, level in ends], floor)
    for number, ((end, level), row) in enumerate(zip(ends, rows, strict=True), start=1):
        parts.append(svg.line([(end, level), (end + 10, row)], PINNED, 0.7))
        parts.append(svg.text(end + 12, row, number, "start", HALO))

    latest = ", ".join(f"{name} {line[-1][1]:.1%}" for name, line in history.items() if line)
    return svg.picture(parts, size, f"{title}. Latest: {latest or 'none yet'}.")


def _apart(levels: Sequence[float], floor: float) -> list[float]:
    """The same heights, each moved down until it has a line to itself, all above `floor`."""
    rows, above = list(levels), -math.inf
    for rank, i in enumerate(sorted(range(len(rows)), key=rows.__getitem__)):
        room = floor - LINE_HEIGHT * (len(rows) - rank - 0.5)
        rows[i] = above = min(max(rows[i], above + LINE_HEIGHT), room)
    return rows
