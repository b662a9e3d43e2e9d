"""Record the README's animations from the real panels: python -m tools.record"""

import io
import time
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image
from playwright.sync_api import Locator

from tools.browser import code_of, control, notebook_page, playground_page
from tools.lessons import NOTEBOOKS

# A control, the keys to press in it, and the seconds to watch after the last of them.
type Move = tuple[str, Sequence[str], float]
PLAYGROUND: list[Move] = [
    ("Seed", ["Shift"], 1.8),  # open on a result
    *[("Vocabulary size", ["ArrowLeft"] * 4, 1.8)] * 2,
    *[("Vocabulary size", ["ArrowRight"] * 4, 1.8)] * 2,
    ("Embedding dimension", ["ArrowLeft"] * 4, 1.8),
    ("Max length", ["ArrowLeft"] * 4, 1.8),
]
WHOLE_MODEL: list[Move] = [
    ("Your sentence", ["Shift"], 3),
    ("Your sentence", ["Control+a", *"A dull plot and awful acting"], 2.5),
    ("Embedding dimension", ["ArrowRight"] * 2, 2),
    ("Max length", ["ArrowRight"], 2),
    ("Vocabulary size", ["ArrowLeft"] * 2, 2),
]


def record(panel: Locator, moves: Sequence[Move], name: str) -> None:
    panel.evaluate("panel => panel.scrollIntoView()")
    box, frames, moments = panel.bounding_box(), [], []
    assert box is not None
    box["width"] = 806
    for label, keys, seconds in moves:
        for number, key in enumerate(keys, start=1):
            control(panel, label).press(key)
            until = time.perf_counter() + (seconds if number == len(keys) else 0.05)
            while time.perf_counter() < until:
                panel.page.wait_for_timeout(80)
                shot = panel.page.screenshot(clip=box)
                frames.append(Image.open(io.BytesIO(shot)).convert("RGB"))
                moments.append(time.perf_counter())
    # Each frame stays for as long as it really did.
    durations = [1000 * (b - a) for a, b in pairwise(moments)] + [1500]
    path = NOTEBOOKS.parent / "docs" / name
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations, loop=0)
    print(f"{name}: {path.stat().st_size / 1e6:.2f} MB")


def main() -> None:
    setup, *cells = code_of("04_the_embedding_layer")
    with notebook_page(setup, next(c for c in cells if "whole_model_panel(" in c)) as page:
        record(page.locator(".live-panel"), WHOLE_MODEL, "whole-model.gif")
    with playground_page() as (_, panel):
        panel.get_by_role("button", name="Pin this run").click()
        record(panel, PLAYGROUND, "playground.gif")


if __name__ == "__main__":
    main()
