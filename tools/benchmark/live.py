"""Panels in Chromium, timed by the page's own clock from the key press to the screen."""

import random
import re
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

import psutil

# Records when the last input happened, and when each text then first appeared in the panel.
WATCH = """panel => {
    const restart = () => { window.moved = performance.now(); window.seen = {} };
    for (const kind of ['keydown', 'change', 'click'])
        document.addEventListener(kind, restart, true);
    new MutationObserver(changes => {
        const card = panel.querySelector('.tex2jax_ignore');
        const since = performance.now() - window.moved;
        if (changes.some(change => change.target.contains(card))) {
            seen.first ??= since;
            if (card.querySelector('img[alt*="%"]')) seen.curve ??= since;
            if (card.textContent.includes('on validation')) seen.result ??= since;
        }
        if (panel.textContent.includes('Stopped')) seen.stopped ??= since;
    }).observe(panel, {childList: true, subtree: true});
    window.seen = {};
}"""
# From the defaults: each slider's steps in each direction, so that no value is used twice.
WALKS = [
    ("Vocabulary size", "ArrowLeft", 5),
    ("Vocabulary size", "ArrowRight", 2),
    ("Embedding dimension", "ArrowLeft", 4),
    ("Embedding dimension", "ArrowRight", 2),
    ("Max length", "ArrowLeft", 3),
    ("Max length", "ArrowRight", 1),
]

# Each panel that trains: its lesson, the call that makes it, and a slider that makes it slower.
TRAINERS = {
    "playground": ("06_playground", "Playground(", "Epochs"),
    "sweep": ("06_playground", "sweep_panel(", "Seeds"),
    "buckets": ("08_word_order", "buckets_panel(", "Buckets"),
    "transfer": ("10_pretrained_vectors", "transfer_panel(", "Seed"),
    "films": ("12_beyond_words", "films_panel(", "Embedding dimension"),
}
# Press Run again, and Stop `delay` ms later. Gives the ms until it answers, or null if too late.
STOP = """async (panel, delay) => {
    const button = name => [...panel.querySelectorAll('button')].find(b => b.innerText === name);
    const pause = ms => new Promise(done => setTimeout(done, ms));
    button('Run again').click();
    while (panel.textContent.includes('Stopped')) await pause(2);
    await pause(delay);
    const pressed = performance.now();
    button('Stop').click();
    while (!button('Stop').disabled) await pause(2);
    const answered = performance.now();
    await pause(100);
    return panel.textContent.includes('Stopped') ? answered - pressed : null;
}"""


def measure_stop() -> None:
    """Print how long Stop takes in each panel that trains, pressed at many moments of a run."""
    from tools.browser import code_of, control, expect, notebook_page

    for name, (lesson, call, slider) in TRAINERS.items():
        cells = code_of(lesson)
        last = next(number for number, cell in enumerate(cells) if call in cell)
        with notebook_page(*cells[: last + 1]) as page:
            panel = page.locator(".live-panel").last
            stop = panel.get_by_role("button", name="Stop")
            expect(stop).to_be_disabled(timeout=300_000)  # the first run has ended
            control(panel, slider).press("End")
            stop.click()
            expect(panel).to_contain_text("Stopped")
            times = []
            for delay in (20, 50, 100, 150, 200, 300, 400, 600, 800, 1200, 2000, 3000, 5000, 8000):
                if (waited := panel.evaluate(STOP, delay)) is None:
                    break
                times.append(waited / 1000)
        print(f"Stop in {name}: median {median(times):.2f} s, worst {max(times):.2f} s")


def measure() -> float:
    """Print the playground's figures, and return the median seconds for a retrain."""
    from tools.browser import control, picture, playground_page

    with playground_page() as (page, panel):
        panel.evaluate(WATCH)
        children = psutil.Process().children(recursive=True)
        kernel = next(child for child in children if "ipykernel_launcher" in child.cmdline())

        def timed(action: Callable[[], Any], until: str = "result") -> dict[str, float]:
            action()
            page.wait_for_function(f"seen.{until} !== undefined", polling=50)
            return {name: time / 1000 for name, time in page.evaluate("seen").items()}

        def key(name: str, arrow: str) -> Callable[[], Any]:
            return partial(control(panel, name).press, arrow)

        def megabytes() -> float:
            return kernel.memory_info().rss / 1e6

        reset, runs, scores = panel.get_by_role("button", name="Reset").click, [], []
        moves = [[key(name, arrow)] * steps for name, arrow, steps in WALKS]
        for name in ("Padding side", "Truncation side"):
            moves.append([partial(control(panel, name).select_option, index=1)])
        for walk in moves:
            for move in walk:
                runs.append(timed(move))
                scores += re.findall(r"([\d.]+)% on validation", picture(panel).inner_text())
            timed(reset)
        for what in ("first", "result"):
            times = [run[what] for run in runs]
            print(f"playground, {what}: median {median(times):.3f} s, worst {max(times):.3f} s")
        accuracies = sorted(map(float, scores))
        print(f"  validation accuracies of those runs: {accuracies}")

        for number in range(19):
            key("Vocabulary size", "ArrowLeft" if number % 10 < 6 else "ArrowRight")()
        print(f"last of 20 changes: {timed(key('Vocabulary size', 'ArrowLeft'))['result']:.3f} s")

        chance, memory = random.Random(0), {}
        places = {"Vocabulary size": [9, 11], "Embedding dimension": [4, 6], "Max length": [6, 7]}
        timed(reset)
        for change in range(1, 301):
            name = chance.choice(list(places))
            place, last = places[name]
            step = 1 if place == 0 else -1 if place == last else chance.choice([-1, 1])
            places[name][0] += step
            timed(key(name, "ArrowRight" if step > 0 else "ArrowLeft"))
            memory[change] = megabytes()
        print(
            f"kernel: {memory[50]:.0f} MB at change 50, {memory[300]:.0f} MB at change 300, "
            f"{max(memory.values()):.0f} MB at most"
        )

        for name in [*places, "Epochs"]:
            for _ in range(11):
                key(name, "ArrowRight")()
        for head in ("Flatten", "Convolution", "GRU"):
            first = timed(partial(control(panel, "Head").select_option, label=head), "curve")
            peak = 0.0
            for _ in range(30):
                page.wait_for_timeout(100)
                peak = max(peak, megabytes())
            stop = timed(panel.get_by_role("button", name="Stop").click, "stopped")["stopped"]
            print(f"slowest {head}: curve {first['curve']:.2f} s, Stop {stop:.2f} s, {peak:.0f} MB")
    measure_stop()
    return median(run["result"] for run in runs)
