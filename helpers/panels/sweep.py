"""Lesson 06: accuracy against one control, with the noise between seeds."""

from dataclasses import replace
from typing import Any

import numpy as np

from helpers.drawing import palette
from helpers.drawing.charts import new_axes, picture, plot_shares
from helpers.drawing.markup import Html, join, note
from helpers.models.training import Run
from helpers.panels.base import Frames, Panel
from helpers.panels.controls import choice, slider
from helpers.panels.playground import MENUS, SLIDERS, Playground, differences
from helpers.panels.sources import made_from

STOPS: dict[str, list[Any]] = {
    "vocab_size": [50, 300, 1000, 10_000, 30_000],
    "embedding_dim": [1, 2, 4, 16, 64],
    "max_length": [10, 25, 100, 300, 800],
    "epochs": [1, 2, 3, 5, 10],
    **{key: list(options.values()) for key, (_, options) in MENUS.items()},
}


def sweep_panel(playground: Playground) -> Panel:
    names = {key: (SLIDERS | MENUS)[key][0] for key in STOPS}

    def draw(control: str, seeds: int) -> Frames:
        base, stops = playground.settings, STOPS[control]
        labels = list(MENUS[control][1]) if control in MENUS else [f"{stop:,}" for stop in stops]
        scores: dict[int, list[float]] = {}

        def chart() -> Html:
            heading = f"Accuracy against {names[control].lower()}"
            axes = new_axes(heading, names[control], "Validation accuracy")
            means = [(place, float(np.mean(found))) for place, found in scores.items()]
            plot_shares(axes, {"mean": means})
            for place, found in scores.items():
                axes.plot([place] * len(found), found, ".", color=palette.INK)
            axes.set_xticks(range(len(stops)), labels)
            low, high = axes.get_ylim() if scores else (0.5, 0.9)
            axes.set(xlim=(-0.3, len(stops) - 0.7), ylim=(low - 0.03, high + 0.03))
            spread = max((np.ptp(found) for found in scores.values()), default=0)
            alt = f"{heading}: " + ", ".join(f"{labels[i]} gives {y:.1%}" for i, y in means)
            return join(
                picture(axes, alt),
                note(
                    f"{sum(map(len, scores.values()))} of {seeds * len(stops)} runs done, starting "
                    f"from {differences(base)}. Each dot is one seed. ",
                    f"Seeds differ by up to {100 * spread:.1f} points." if seeds > 1 else "",
                ),
                note("Run again sweeps from the settings that are now in the playground."),
            )

        yield note(f"Training {seeds * len(stops)} models…")
        for seed in range(base.seed, base.seed + seeds):
            for place, stop in enumerate(stops):
                settings = replace(base, seed=seed, **{control: stop})
                run = Run(playground.training, playground.validation, settings)
                yield from (chart for _ in run.steps())
                scores.setdefault(place, []).append(run.accuracy)
        yield chart()

    controls = {
        "control": choice("Control to sweep", {name: key for key, name in names.items()}),
        "seeds": slider("Seeds", range(1, 6), 2),
    }
    return made_from(playground, Panel(draw, controls, height=385), content=False)
