"""Long work in short slices, with no threads (Colab ignores them).

As a slice starts, the kernel raises a hidden `ping`. The browser copies it to a `pong`, which
starts the next slice as soon as this one ends. A newer change or Stop gets its turn in between.
Where no pong can be expected, as in a script, the work runs to its end at once.
"""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets

from helpers.panels.controls import button
from helpers.panels.kernel import on_interrupt, watched_cell

SLICE = 0.08  # seconds
LOCK = threading.RLock()  # some versions of JupyterLab call back on a second thread
WAITING = "Waiting to start. If it does not, press Run again."
BUSY: set["Worker"] = set()


def _interrupt_all() -> None:
    for worker in list(BUSY):
        worker.stop("Interrupted")


class Worker:
    """Works through one iterator at a time, and tells `failed` of any error."""

    def __init__(self, failed: Callable[[BaseException], None]) -> None:
        self.job: Iterator[object] | None = None
        self.failed, self.connected = failed, False
        self.status = widgets.Label(layout={"flex": "1 1 0", "min_width": "160px"})
        self.stop_button = button("Stop", self.stop)
        # Two pairs take turns, because a browser holds back a widget's next message until the
        # kernel has dealt with its last.
        self.turn = 1
        self.pings = [widgets.IntText(0), widgets.IntText(self.turn)]
        self.pongs = [widgets.IntText(0), widgets.IntText(0)]
        for ping, pong in zip(self.pings, self.pongs, strict=True):
            widgets.jsdlink((ping, "value"), (pong, "value"))
            pong.observe(self._on_pong, "value")
        self.hidden = widgets.Box([*self.pings, *self.pongs], layout={"display": "none"})

    def start(self, job: Iterator[object]) -> None:
        self.job, self.stop_button.disabled = job, False
        BUSY.add(self)
        if self.connected:
            self._work(SLICE)
        elif watched_cell():  # take one step only, so that the cell can end and show its panel
            on_interrupt(_interrupt_all)
            self.status.value = WAITING
            self._work(0)
        else:
            self.finish()

    def finish(self) -> None:
        """Do the rest of the work now. An error or an interrupt is raised as well as shown."""
        with self.guarded(reraise=True):
            self._stop_waiting()
            self._work(float("inf"))

    def stop(self, how: str = "Stopped before the end") -> None:
        with LOCK:
            if self.job is not None:
                self.drop(f"{how}. Press Run again to start over.")

    def drop(self, status: str) -> None:
        self.job, self.stop_button.disabled, self.status.value = None, True, status
        BUSY.discard(self)

    @contextmanager
    def guarded(self, reraise: bool = False) -> Iterator[None]:
        """Errors end the work. With no browser to show them, a headless run must fail too."""
        with LOCK:
            try:
                yield
            except (Exception, KeyboardInterrupt) as error:
                if isinstance(error, KeyboardInterrupt) and self.job is not None:
                    self.stop("Interrupted")
                else:
                    self.drop("")
                    self.failed(error)
                if reraise or not self.connected:
                    raise

    def _work(self, seconds: float) -> None:
        if self.job is None:
            return
        self.turn += 1
        self.pings[self.turn % 2].value = self.turn
        deadline = time.perf_counter() + seconds
        for _ in self.job:
            if time.perf_counter() >= deadline:
                return
        self.drop(self.status.value)

    def _on_pong(self, change: Mapping[str, Any]) -> None:
        with self.guarded():
            self.connected = True
            self._stop_waiting()
            if change["new"] == self.turn:  # an older pong belongs to superseded work
                self._work(SLICE)

    def _stop_waiting(self) -> None:
        if self.status.value == WAITING:
            self.status.value = ""
