"""embedding-lab check: is this machine ready for class? It never uses the network."""

import platform
import time
from collections.abc import Callable
from functools import partial
from importlib.metadata import requires, version
from pathlib import Path

from jupyter_core.paths import jupyter_path
from packaging.requirements import Requirement

import helpers
from helpers.cli.copying import lessons
from helpers.data.downloads import DOWNLOADS, DataUnavailable, locate
from helpers.runtime import cpu_share, install_advice

LOWEST_ACCURACY = 0.85
GLOVE_WORDS = 400_000
USUAL_DATA = [name for name in DOWNLOADS if name != "glove"]


class NotFetched(Exception):
    """Optional data is absent, which does not stop a class."""


def versions() -> str:
    for wanted in map(Requirement, requires("embedding-lab") or []):
        if wanted.marker is None and not wanted.specifier.contains(version(wanted.name), True):
            found = f"{wanted.name} is {version(wanted.name)}"
            raise RuntimeError(f"{found}. {install_advice(str(wanted))}")
    shown = [f"{name} {version(name)}" for name in ("tensorflow", "keras", "jupyterlab")]
    return ", ".join([f"Python {platform.python_version()}", *shown])


def widgets() -> str:
    folders = jupyter_path("labextensions", "@jupyter-widgets", "jupyterlab-manager")
    if version("ipywidgets").startswith("7.") or not any(Path(f).is_dir() for f in folders):
        raise RuntimeError(f"JupyterLab cannot show them. {install_advice('ipywidgets>=8', '-U')}")
    return f"ipywidgets {version('ipywidgets')}, with its JupyterLab extension"


def reviews() -> str:
    return "{:,} for training and {:,} for validation".format(*map(len, helpers.load_imdb()))


def training() -> str:
    train, (texts, held_out) = helpers.train_classifier, helpers.load_imdb()
    started = time.perf_counter()
    accuracy = train(texts).evaluate(held_out)
    if not accuracy >= LOWEST_ACCURACY:
        raise RuntimeError(f"Accuracy is only {accuracy:.1%}. Install the course again.")
    seconds = time.perf_counter() - started
    return f"{accuracy:.1%} in {seconds:.1f} s from raw text; CPU share {cpu_share()}"


def read_through(name: str) -> None:
    """Read optional data as its lesson will, so that a damaged file shows up before the class."""
    from helpers.data import extras

    readers: dict[str, Callable[[], object]] = {
        "imdb-test": helpers.load_imdb_test,
        "sentences": extras.load_thousand_sentences,
        "movielens": extras.load_movielens,
        "banking77": extras.load_banking77,
        "minilm": lambda: helpers.load_vectors("minilm"),
        "glove": _read_glove,
    }
    readers[name]()


def _read_glove() -> None:
    words = len(helpers.load_vectors("glove"))
    if words < GLOVE_WORDS:  # a text file that was cut at the end of a line still loads
        cut = f"{locate('glove')} is cut short: it has {words:,} of {GLOVE_WORDS:,} words"
        raise DataUnavailable(f"{cut}. Delete it and try again.")


def optional(name: str) -> str:
    path = locate(name)
    if path is None:
        raise NotFetched(f"optional; to have it offline, run: embedding-lab fetch {name}")
    read_through(name)
    return str(path)


def check() -> int:
    """Print a line for each check. Returns 1 if any failed."""
    checks: dict[str, Callable[[], str]] = {
        "versions": versions,
        "widgets": widgets,
        "lessons": lambda: f"{len(lessons())} notebooks",
        "reviews": reviews,
        "training": training,
        **{name: partial(optional, name) for name in USUAL_DATA},
    }
    failed = []
    for name, run in checks.items():
        try:
            status, detail = "ok", run()
        except NotFetched as advice:
            status, detail = "absent", str(advice)
        except Exception as problem:  # a broken install can raise anything; report it and go on
            status, detail = "FAILED", str(problem).strip().split("\n")[0] or repr(problem)
            failed.append(name)
        print(f"{status:8}{name:11}{detail}")
    print(f"Not ready. Fix: {', '.join(failed)}." if failed else "Ready for class.")
    return int(bool(failed))
