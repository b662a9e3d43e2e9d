"""Record the README's animation from the real playground: python -m tools.record_playground"""

import io
import time

from PIL import Image

from tools.browser import control, playground_page
from tools.lessons import NOTEBOOKS

MOVES = [
    *[("Vocabulary size", "ArrowLeft")] * 8,
    *[("Vocabulary size", "ArrowRight")] * 8,
    *[("Embedding dimension", "ArrowLeft")] * 4,
    *[("Max length", "ArrowLeft")] * 4,
]


def main() -> None:
    frames, moments = [], []
    with playground_page() as (page, panel):
        box = panel.bounding_box()
        panel.get_by_role("button", name="Pin this run").click()
        assert box is not None
        box["width"] = 806
        for number, (name, key) in enumerate([("Seed", "Shift"), *MOVES]):  # open on a result
            control(panel, name).press(key)
            until = time.perf_counter() + (1.8 if number % 4 == 0 else 0.1)
            while time.perf_counter() < until:
                frames.append(Image.open(io.BytesIO(page.screenshot(clip=box))).convert("RGB"))
                moments.append(time.perf_counter())
                page.wait_for_timeout(100)
    # Each frame stays for as long as it really did.
    durations = [1000 * (b - a) for a, b in zip(moments, moments[1:], strict=False)] + [1500]
    path = NOTEBOOKS.parent / "docs" / "playground.gif"
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations, loop=0)
    print(f"{path.name}: {path.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
