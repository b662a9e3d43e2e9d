"""Analogies, an axis from two words, and three ways to train a table."""

import numpy as np
from scipy.special import expit

from helpers.drawing import palette
from tools.drawings.sheet import LAYER, Point, Sheet


def _dot(sheet: Sheet, place: Point, fill: str = palette.INK) -> None:
    sheet.axes.plot(*place, "o", color=fill, mec=palette.INK, mew=1.5, ms=8, zorder=5)


def parallelogram() -> Sheet:
    sheet = Sheet("An analogy repeats one arrow from a new starting point", 370)
    words = {"man": (1, 2), "king": (2, 5), "woman": (5, 1), "queen": (6.6, 4.5)}
    man, king, woman = (np.array(words[word]) for word in ("man", "king", "woman"))
    target = woman + king - man
    chart = sheet.chart(60, 50, 400, 270, "First dimension", "Second dimension")
    chart.set(xlim=(0, 8), ylim=(0, 6), facecolor="none")

    def at(vector: np.ndarray | Point) -> Point:
        return 60 + 50 * vector[0], 320 - 45 * vector[1]

    corners = np.array([at(corner) for corner in (man, king, target, woman)])
    sheet.axes.fill(*corners.T, color=palette.tint(palette.GREEN, 0.08), lw=0)
    for start, end in [(man, woman), (king, target)]:
        sheet.arrow(at(start), at(end), palette.PADDING, arrowstyle="-", ls=(0, (4, 3)))
    for start, end in [(man, king), (woman, target)]:
        sheet.arrow(at(start), at(end), palette.GREEN, lw=2.6, shrinkB=6)
        x, y = at((start + end) / 2)
        sheet.text(x + 12, y + 4, "king − man", colour="#00694C", weight="bold", ha="left")
    for word, vector in words.items():
        x, y = at(vector)
        _dot(sheet, (x, y))
        sheet.text(x, y + (18 if vector[1] < 3 else -18), word, 14, weight="bold")
    _dot(sheet, at(target), palette.PAPER)
    sheet.text(at(target)[0] - 22, at(target)[1] + 12, "target", ha="right")

    sums = {
        "king": king,
        "− man": man,
        "= offset": king - man,
        "+ woman": woman,
        "= target": target,
    }
    for row, (name, vector) in enumerate(sums.items()):
        top, result = 70 + 40 * row, name.startswith("=")
        sheet.text(610, top + 15, name, 14, ha="right", weight="bold" if result else "normal")
        sheet.grid(625, top, vector, (50, 30), ".0f", lit=[0] if result else None, largest=9)
    sheet.text(635, 298, "The answer is the word\nnearest to the target.", va="center")
    sheet.note(635, 345, "Made-up vectors, in two dimensions")
    return sheet


def axis() -> Sheet:
    sheet = Sheet("The cosine with hot − cold says which way a word leans", 300)
    degrees = {"cold": 125, "hot": 55, "snow": 155, "chair": 88, "oven": 22}
    vectors = {
        w: np.array([np.cos(np.radians(d)), np.sin(np.radians(d))]) for w, d in degrees.items()
    }
    offset = vectors["hot"] - vectors["cold"]

    def at(vector: np.ndarray) -> Point:
        return 205 + 155 * vector[0], 235 - 155 * vector[1]

    origin = at(np.zeros(2))
    for word, vector in vectors.items():
        end = word in ("cold", "hot")
        sheet.arrow(origin, at(vector), palette.INK if end else palette.MUTED, lw=2 if end else 1.2)
        sheet.text(*at(vector * [1.2, 1.11]), word, 14, weight="bold" if end else "normal")
    sheet.arrow(
        at(vectors["cold"]), at(vectors["hot"]), palette.GREEN, lw=2.6, shrinkA=3, shrinkB=3
    )
    sheet.arrow(origin, at(offset), palette.GREEN, lw=2.6)
    sheet.text(300, 253, "hot − cold", colour="#00694C", weight="bold")
    sheet.note(205, 281, "Made-up vectors. The two green arrows are the same offset.")

    sheet.text(600, 85, "Each word's cosine with the green arrow")
    sheet.arrow((450, 170), (750, 170), palette.GREEN, lw=2.6, arrowstyle="<|-|>")
    for word in ("snow", "chair", "oven"):
        cosine = vectors[word] @ offset / np.linalg.norm(offset)
        x = 600 + 130 * cosine
        _dot(sheet, (x, 170))
        sheet.box(x, 138, 56, 26, word)
        sheet.text(x, 194, f"{cosine:+.2f}".replace("-", "−"))
    for x, words in [
        (482, "leans\nto cold"),
        (604, "at right angles:\nneither"),
        (720, "leans\nto hot"),
    ]:
        sheet.note(x, 228, words, va="center")
    return sheet


def _trained(table: np.ndarray, frozen: bool) -> tuple[np.ndarray, np.ndarray]:
    """The table and a head after gradient descent on "good" (positive) and "bad" (negative)."""
    table, head = table.copy(), np.zeros(table.shape[1])
    for _ in range(30):
        errors = expit(table[:2] @ head) - [1, 0]
        for_rows, for_head = np.outer(errors, head), errors @ table[:2]
        head -= 0.4 * for_head
        table[:2] -= 0 if frozen else 0.4 * for_rows
    return table, head


def three_ways() -> Sheet:
    sheet = Sheet("Training moves the rows that it sees, unless the table is frozen", 400)
    words = ["good", "bad", "superb"]
    random = np.array([[-8, -5, 6], [2, -8, -1], [1, -7, 5]]) / 100
    pretrained = np.array([[0.9, 0.4, 0.5], [0.8, -0.4, -0.2], [0.7, 0.6, 0.6]])
    ways = {"From scratch": random, "Frozen": pretrained, "Fine-tuned": pretrained}
    for column, (name, start) in enumerate(ways.items()):
        left = 180 + 200 * column
        after, head = _trained(start, frozen=name == "Frozen")
        moved = [row for row in range(3) if (after[row] != start[row]).any()]
        sheet.box(left + 78, 62, 156, 26, name, LAYER)
        sheet.note(left + 78, 92, "random rows" if start is random else "pretrained rows")
        sheet.grid(left, 104, start, (52, 26), "+.2f", largest=2)
        sheet.arrow((left + 78, 190), (left + 78, 226))
        sheet.grid(left, 234, after, (52, 26), "+.2f", largest=2)
        for row in moved:
            sheet.frame(left, 234 + 26 * row, 156, 26)
        chance = expit(after[2] @ head)
        sheet.box(
            left + 78, 340, 156, 26, f"{chance:.0%} positive", palette.signed(chance - 0.5, 0.8)
        )
    for top, name in [(104, "Before"), (234, "After")]:
        sheet.text(20, top + 39, name, 14, ha="left", weight="bold")
        for row, word in enumerate(words):
            sheet.text(168, top + 13 + 26 * row, word, ha="right")
    sheet.note(20, 208, "Train on “good” and “bad” only", ha="left")
    sheet.text(168, 340, "Verdict on “superb”", ha="right")
    sheet.note(
        390,
        379,
        "A toy example. Framed rows have moved. The Dense layer, not shown, learns in all three.",
    )
    return sheet
