"""Training curves, written as SVG: matplotlib takes too long to redraw them at every change."""

import math
from collections.abc import Mapping, Sequence
from html import escape

from helpers.drawing import palette
from helpers.drawing.markup import Html, image

Points = Sequence[tuple[float, float]]
History = Mapping[str, Points]  # "training" and "validation", as (epochs done, accuracy)
LINES = {"training": (palette.GREEN, "none"), "validation": (palette.INK, "7 4")}  # colour, dashes
PINNED = "#999999"
LEFT, TOP, BOTTOM = 62, 48, 42  # margins, in pixels
LINE_HEIGHT = 13
HALO = f'font-size="12" stroke="{palette.PAPER}" stroke-width="4" paint-order="stroke"'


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

    parts = [_text(LEFT, 16, title, 'font-size="15" font-weight="bold"')]
    for percent in range(100, math.ceil(100 * lowest) - 1, -10 if lowest > 0.3 else -20):
        level = y(percent / 100)
        parts.append(_line([(LEFT, level), (right, level)], "#E5E5E5", width=1))
        parts.append(_text(LEFT - 6, level + 4, f"{percent}%", 'text-anchor="end"'))
    centred = 'text-anchor="middle"'
    for epoch in range(0, int(last) + 1, math.ceil(last / 10)):
        parts.append(_line([(x(epoch), floor), (x(epoch), floor + 4)], palette.INK, width=1))
        parts.append(_text(x(epoch), floor + 18, epoch, centred))
    parts += [
        _line([(LEFT, TOP), (LEFT, floor), (right, floor)], palette.INK, width=1),
        _text(x(last / 2), height - 6, "Epochs (passes over the training texts)", centred),
        _text(-(TOP + floor) / 2, 14, "Accuracy", f'{centred} transform="rotate(-90)"'),
    ]

    key = LINES | ({"pinned": (PINNED, "none")} if pinned else {})
    for place, (name, (colour, dashes)) in enumerate(key.items()):
        left = LEFT + 115 * place
        parts += [_line([(left, 32), (left + 29, 32)], colour, dashes), _text(left + 35, 36, name)]
    for run in [*pinned, history]:
        for name, line in run.items():
            colour, dashes = LINES[name]
            places = [(x(epoch), y(share)) for epoch, share in line]
            if run is history:
                parts.append(_line(places, colour, dashes))
                parts += [
                    f'<circle cx="{a:.1f}" cy="{b:.1f}" r="2.3" fill="{colour}"/>'
                    for a, b in places
                ]
            else:
                parts.append(_line(places, PINNED, dashes, width=1.3))

    ends = [(x(epoch), y(share)) for epoch, share in (run["validation"][-1] for run in pinned)]
    rows = _apart([level for _, level in ends], floor)
    for number, ((end, level), row) in enumerate(zip(ends, rows, strict=True), start=1):
        parts.append(_line([(end, level), (end + 10, row)], PINNED, width=0.7))
        parts.append(_text(end + 12, row + 4, number, HALO))

    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-size="13" '
        f'font-family="sans-serif" fill="{palette.INK}">{"".join(parts)}</svg>'
    )
    latest = ", ".join(f"{name} {line[-1][1]:.1%}" for name, line in history.items() if line)
    return image(svg.encode(), "svg+xml", size, f"{title}. Latest: {latest or 'none yet'}.")


def _apart(levels: Sequence[float], floor: float) -> list[float]:
    """The same heights, each moved down until it has a line to itself, all above `floor`."""
    rows, above = list(levels), -math.inf
    for rank, i in enumerate(sorted(range(len(rows)), key=rows.__getitem__)):
        room = floor - LINE_HEIGHT * (len(rows) - rank - 0.5)
        rows[i] = above = min(max(rows[i], above + LINE_HEIGHT), room)
    return rows


def _line(places: Points, colour: str, dashes: str = "none", width: float = 2.4) -> str:
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
    style = f'stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"'
    return f'<polyline points="{points}" fill="none" stroke-linejoin="round" {style}/>'


def _text(x: float, y: float, words: object, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {attributes}>{escape(str(words))}</text>'
