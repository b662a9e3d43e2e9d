"""Each head beside the same model in plain Keras: ids in, trained and validated model out."""

import os
import time

import helpers
from helpers.models.settings import Settings
from helpers.text import make_corpus


def ours(settings: Settings) -> tuple[float, float]:
    """As the playground trains, validating four times. The reviews are already tokenized."""
    from helpers.models.training import Run

    training, validation = helpers.load_imdb()
    for part in (training, validation):
        make_corpus(part.text)
    started = time.perf_counter()
    run = Run(training, validation, settings)
    run.finish()
    return time.perf_counter() - started, run.accuracy


def plain(settings: Settings, jit_compile: bool) -> tuple[float, float]:
    """The `fit` of lesson 06's script, with no validation, on TensorFlow's default threads."""
    os.environ.update(TF_NUM_INTRAOP_THREADS="0", TF_NUM_INTEROP_THREADS="0")
    from helpers.models.plain_keras import training_script

    training, validation = helpers.load_imdb()
    script = training_script(settings, training).replace(
        "validation_data=held_out, verbose=2", "verbose=0"
    )
    before, fit = script.replace("metrics=", f"jit_compile={jit_compile}, metrics=").split(
        "history = "
    )
    scope = {"training": training, "validation": validation}
    exec(before, scope)
    started = time.perf_counter()
    exec(fit, scope)
    seconds = time.perf_counter() - started
    return seconds, scope["model"].evaluate(*scope["held_out"], 250, verbose=0)[1]
