"""Lessons 06 and 11: every setting, and a real model retrained at each change."""

import time
from dataclasses import asdict
from typing import Any, NamedTuple

import pandas as pd

from helpers.drawing import runs
from helpers.drawing.curves import History
from helpers.drawing.markup import Html, join, line, note, tag, title
from helpers.models.classifier import Classifier
from helpers.models.explain import strongest_words
from helpers.models.heads import HEADS
from helpers.models.settings import Settings
from helpers.models.training import Run
from helpers.panels.base import Frames, Panel
from helpers.panels.controls import SIDES, button, choice, slider
from helpers.panels.sources import changed, content_of, made_from, mark_out_of_date
from helpers.panels.worker import LOCK
from helpers.text import Corpus, make_corpus
from helpers.waiting import meanwhile

SIZES = [50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, 10_000, 20_000, 30_000]
SLIDERS = {
    "vocab_size": ("Vocabulary size", SIZES),
    "embedding_dim": ("Embedding dimension", [1, 2, 4, 8, 16, 32, 64]),
    "max_length": ("Max length", [10, 25, 50, 100, 200, 300, 500, 800]),
    "epochs": ("Epochs", list(range(1, 11))),
    "seed": ("Seed", list(range(10))),
}  # fmt: skip
MENUS: dict[str, tuple[str, dict[str, Any]]] = {
    "head": ("Head", {head.title: name for name, head in HEADS.items()}),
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
    "Windows of three": ("choose the average", {"head": "convolution", "max_length": 100}),
}


class Result(NamedTuple):
    classifier: Classifier
    history: History
    accuracy: float
    seconds: float


def differences(settings: Any) -> str:
    """Settings in words, leaving out those at their defaults."""
    names = {key: name for key, (name, _) in (SLIDERS | MENUS).items()}
    moved = [
        f"{name.lower()} {('off', 'on')[value] if key == 'mask' else value}"
        for key, name in names.items()
        if (value := getattr(settings, key)) != getattr(Settings, key)
    ]
    return ", ".join(moved) or "the default settings"


class Playground(Panel):
    """`settings` are those on screen, and `classifier` is the model trained with them.

    `source` is the file panel that the rows came from. When it changes, this goes out of date.
    """

    def __init__(
        self,
        training: pd.DataFrame,
        validation: pd.DataFrame,
        settings: Settings | None = None,
        source: Panel | None = None,
    ) -> None:
        start = asdict(settings or Settings())
        self.training, self.validation, self.tokens = training, validation, start["tokens"]
        name = getattr(source, "name", "")
        self.texts = f"{len(training):,} texts" + (f" from {name}" if name else "")
        self.content: Result | None = None  # the finished run
        self.pins: list[Result] = []
        controls = {key: slider(*SLIDERS[key], start[key]) for key in SLIDERS}
        controls |= {key: choice(*MENUS[key], start[key]) for key in MENUS}
        self.preset = choice("Preset", ["(choose an experiment)", *PRESETS])
        self.preset.observe(self._use_preset, "value")
        extras = [self.preset, button("Pin this run", self.pin), button("Clear pins", self.unpin)]
        super().__init__(self._train, controls, None, extras)
        if source is not None:
            made_from(source, self, "the file panel")
            if not _rows(training) <= _rows(content_of(source)):  # split before the file changed
                mark_out_of_date(self, changed("the file panel"))

    @property
    def settings(self) -> Settings:
        return Settings(tokens=self.tokens, **self.values)

    @property
    def classifier(self) -> Classifier:
        """The finished model. If it is still training, this waits for it."""
        if self.out_of_date:
            raise RuntimeError(f"The playground is out of date. {self.out_of_date}")
        self.worker.finish()
        if self.content is None:
            raise RuntimeError(
                "The playground's run has not finished. Press its Run again button, then try again."
            )
        return self.content.classifier

    def pin(self) -> None:
        with LOCK:
            if self.content is None:
                self.status.value = "Only a finished run can be pinned."
                return
            if all(pin.classifier.settings != self.settings for pin in self.pins):
                self._set_pins([*self.pins, self.content])
            preset = PRESETS.get(self.preset.value)
            self.status.value = f"Pinned. Now {preset[0]}." if preset else "Pinned."

    def unpin(self) -> None:
        with LOCK:
            self._set_pins([])
            if self.content:
                self.status.value = ""

    def _use_preset(self, change: dict[str, Any]) -> None:
        if change["new"] in PRESETS:
            advice, values = PRESETS[change["new"]]
            self.set(**self.defaults | values)
            self.status.value = f"Pin the result, then {advice}."

    def _set_pins(self, pins: list[Result]) -> None:
        self.pins = pins
        self.show(self._redraw())

    def _tokenized(self) -> Corpus:
        return make_corpus(self.training.text, self.tokens)

    def _train(self, **values: Any) -> Frames:
        self.content, settings = None, self.settings
        if self.preset.value in PRESETS and values != self.defaults | PRESETS[self.preset.value][1]:
            self.preset.index = 0
        history: History = {"training": [], "validation": []}
        preview, headline, words = note(f"Reading {self.texts}…"), title("No result yet"), Html()

        def picture() -> Html:
            """Of the variables above, as they stand when it is called."""
            rows = [(p.accuracy, p.seconds, differences(p.classifier.settings)) for p in self.pins]
            pinned = [pin.history for pin in self.pins]
            chart = runs.progress(
                history, settings.epochs, pinned, headline, runs.pins(rows), words
            )
            return join(tag("div", "min-height:105px", preview), chart)

        self._redraw = picture
        if not self.picture:  # the first run must tokenize, which is slow
            yield picture()
        corpus = yield from meanwhile(self._tokenized, yielding=picture)
        started = time.perf_counter()
        run = Run(self.training, self.validation, settings)
        preview, history = runs.preview(corpus, run.classifier), run.history
        yield picture()

        for _step in run.steps():
            done = f"{len(history['training'])} of {run.schedule.steps} steps done"
            headline = join(title("No result yet"), line(done))
            yield picture
        words = runs.telling_words(strongest_words(run.classifier, 6))
        seconds = time.perf_counter() - started
        headline = runs.result(run.accuracy, seconds, self.texts)
        self.content = Result(run.classifier, history, run.accuracy, seconds)
        yield picture()


def _rows(frame: Any) -> set[tuple[str, object]]:
    return set() if frame is None else set(zip(frame.text, frame.label, strict=True))
