"""Lessons 06 and 11: every setting, and a real model retrained at each change."""

import time
from dataclasses import asdict
from typing import Any, NamedTuple

import ipywidgets as widgets
import pandas as pd

from helpers.drawing import runs
from helpers.drawing.charts import Points
from helpers.drawing.markup import Html, card, join, line, table, title
from helpers.models.classifier import Classifier, labels_of
from helpers.models.explain import strongest_words
from helpers.models.settings import Settings
from helpers.models.training import Run
from helpers.panels.base import LOCK, Frames, Panel
from helpers.panels.controls import SIDES, button, choice, slider
from helpers.text import make_corpus

SIZES = [50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, 10_000, 20_000, 30_000]
SLIDERS = {
    "vocab_size": ("Vocabulary size", SIZES),
    "embedding_dim": ("Embedding dimension", [1, 2, 4, 8, 16, 32, 64]),
    "max_length": ("Max length", [10, 25, 50, 100, 200, 300, 500, 800]),
    "epochs": ("Epochs", list(range(1, 11))),
    "seed": ("Seed", list(range(10))),
}  # fmt: skip
MENUS: dict[str, tuple[str, dict[str, Any]]] = {
    "head": ("Head", {"average": "average", "Flatten": "flatten", "GRU (slow)": "gru"}),
    "padding": ("Padding side", SIDES),
    "truncating": ("Truncation side", SIDES),
    "mask": ("Masking", {"on": True, "off": False}),
}
# Each preset sets the scene, and says what to do next.
PRESETS: dict[str, tuple[str, dict[str, Any]]] = {
    "Few words": ("raise the vocabulary size", {"vocab_size": 50}),
    "One number a word": ("raise the embedding dimension", {"embedding_dim": 1}),
    "Ten tokens": ("raise the max length", {"max_length": 10}),
    "Openings only": ("change the truncation side", {"max_length": 25, "truncating": "post"}),
    "Mostly padding": ("turn masking on", {"max_length": 800, "mask": False}),
    "Masked average": ("change the padding side", {"padding": "post"}),
    "Unmasked GRU": (
        "change the padding side",
        {"head": "gru", "mask": False, "padding": "post", "max_length": 300, "epochs": 1},
    ),
    "Flatten memorises": (
        "choose the average",
        {"head": "flatten", "max_length": 100, "epochs": 3},
    ),
}


class Result(NamedTuple):
    classifier: Classifier
    curve: Points  # validation accuracy
    seconds: float


def differences(settings: Any) -> str:
    """Settings in words, leaving out those at their defaults."""
    names = {key: name for key, (name, _) in (SLIDERS | MENUS).items()}
    changed = [
        f"{name.lower()} {('off', 'on')[value] if key == 'mask' else value}"
        for key, name in names.items()
        if (value := getattr(settings, key)) != getattr(Settings, key)
    ]
    return ", ".join(changed) or "the default settings"


class Playground(Panel):
    """`settings` are those on screen, and `classifier` is the model trained with them."""

    def __init__(
        self, training: pd.DataFrame, validation: pd.DataFrame, settings: Settings | None = None
    ) -> None:
        start = asdict(settings or Settings())
        self.training, self.validation, self.tokens = training, validation, start["tokens"]
        self.result: Result | None = None
        self.pins: list[Result] = []
        controls = {key: slider(*SLIDERS[key], start[key]) for key in SLIDERS}
        controls |= {key: choice(*MENUS[key], start[key]) for key in MENUS}
        self.preset = choice("Preset", ["(choose an experiment)", *PRESETS])
        self.preset.observe(self._use_preset, "value")
        self.pinned = widgets.HTML()
        extras = [self.preset, button("Pin this run", self.pin), button("Clear pins", self.unpin)]
        super().__init__(self._train, controls, 375, extras, below=[self.pinned])

    @property
    def settings(self) -> Settings:
        return Settings(tokens=self.tokens, **self.values)

    @property
    def classifier(self) -> Classifier:
        if self.result is None:
            raise RuntimeError("The playground's run has not finished. Let it, then try again.")
        return self.result.classifier

    def pin(self) -> None:
        with LOCK:
            if self.result is None:
                self.status.value = "Only a finished run can be pinned."
            elif all(pin.classifier.settings != self.settings for pin in self.pins):
                self._set_pins([*self.pins, self.result])

    def unpin(self) -> None:
        with LOCK:
            self._set_pins([])

    def reset(self) -> None:
        self.preset.index = 0
        super().reset()

    def _use_preset(self, change: dict[str, Any]) -> None:
        if change["new"] in PRESETS:
            advice, values = PRESETS[change["new"]]
            self.set(**self.defaults | values)
            self.status.value = f"Pin the result, then {advice}."

    def _set_pins(self, pins: list[Result]) -> None:
        self.pins = pins
        rows = [
            (number, f"{curve[-1][1]:.1%}", f"{seconds:.2f} s", differences(classifier.settings))
            for number, (classifier, curve, seconds) in enumerate(pins, start=1)
        ]
        header = ["Pin", "Validation", "Time", "Settings"]
        self.pinned.value = card(table(header, rows, padding=20)) if pins else ""
        if self.result:
            self.show(self._finished())

    def _train(self, **_: Any) -> Frames:
        self.result, settings = None, self.settings
        classes = len(labels_of(self.training))
        corpus = make_corpus(self.training.text, self.tokens)
        preview = runs.preview(corpus, settings, 1 if classes == 2 else classes)
        yield join(preview, runs.progress({"training": []}, 0, [], title("No result yet")))
        started = time.perf_counter()
        run = Run(self.training, self.validation, settings)

        def picture(beside: Html) -> Html:
            pinned = [pin.curve for pin in self.pins]
            return join(preview, runs.progress(run.history, settings.epochs, pinned, beside))

        def unfinished() -> Html:
            done = f"{len(run.history['training'])} of {run.schedule.steps} steps done"
            return picture(join(title("No result yet"), line(done)))

        for _step in run.steps():
            yield unfinished
        words, seconds = strongest_words(run.classifier, 6), time.perf_counter() - started
        summary = runs.result(run.accuracy, seconds, len(self.training), words)
        self.result = Result(run.classifier, run.history["validation"], seconds)
        self._finished = lambda: picture(summary)
        yield self._finished()
