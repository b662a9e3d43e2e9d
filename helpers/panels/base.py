"""What every panel shares: controls above a picture that follows them.

A panel's `draw` takes the controls' values and returns HTML. If that takes long, `draw` is a
generator instead. It yields HTML to show at once, or a function to call when a picture is due.

Long work runs in short slices, with no threads (Colab ignores them). After a slice the kernel
raises a hidden `ping`, the browser copies it to `pong`, and that starts the next slice. A newer
change or Stop gets its turn in between. Until a first pong arrives, work runs to its end at once.
"""

import gc
import threading
import time
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from helpers.drawing import palette
from helpers.drawing.markup import Html, card, join, note, notice, short
from helpers.panels.controls import button, row, shown_value
from helpers.runtime import on_colab

Frames = Generator[Html | Callable[[], Html], None, None]
SLICE, REDRAW = 0.08, 0.5  # seconds of work between messages, and between pictures
LONGEST_TEXT = 5000
LOCK = threading.RLock()  # some versions of JupyterLab call back on a second thread


@cache
def _spare_the_libraries() -> None:
    """Once: or the garbage collector would now and then pause a slider to scan all of Keras."""
    gc.freeze()


class Panel:
    """`controls` are named like `draw`'s arguments. `height` is the picture's, in pixels."""

    def __init__(
        self,
        draw: Callable[..., Html | Frames],
        controls: Mapping[str, widgets.Widget],
        height: int,
        extras: Sequence[widgets.Widget] = (),
        below: Sequence[widgets.Widget] = (),
    ) -> None:
        _spare_the_libraries()
        self.draw, self.controls, self.height = draw, dict(controls), height
        self.defaults = {name: control.value for name, control in controls.items()}
        self.picture, self.view = Html(), widgets.HTML(layout={"margin": "2px 0"})
        self.status = widgets.Label(layout={"flex": "1 1 0", "min_width": "160px"})
        self._job: Frames | None = None
        self._connected = self._batching = False

        self.stop_button = button("Stop", self.stop)
        self.stop_button.layout.display = "none"
        reset = [button("Reset", self.reset)] if controls else []
        self._ping, self._pong = widgets.IntText(1), widgets.IntText(0)
        self._link = widgets.jsdlink((self._ping, "value"), (self._pong, "value"))
        self._pong.observe(self._on_pong, "value")
        hidden = widgets.Box([self._ping, self._pong], layout={"display": "none"})
        top = row([*controls.values(), *extras, *reset, self.stop_button, self.status])
        self.box = widgets.VBox([top, self.view, *below, hidden])
        self.box.add_class(f"live-panel-{self.box.model_id}").add_class("live-panel")
        for control in controls.values():
            control.observe(lambda change: self.refresh(), "value")
        self.refresh()

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    @property
    def busy(self) -> bool:
        return self._job is not None

    def set(self, **values: Any) -> None:
        """Move several controls, and draw once."""
        try:
            with self.quietly():
                for name, value in values.items():
                    self.controls[name].value = value
        finally:
            self.refresh()

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Controls that change inside this block cause no drawing."""
        with LOCK:
            self._batching = True
            try:
                yield
            finally:
                self._batching = False

    def reset(self) -> None:
        self.set(**self.defaults)

    def refresh(self) -> None:
        """Drop any work in progress, and draw the controls' present values."""
        with self._guarded():
            if self._batching:
                return
            values = self.values
            long = [k for k, v in values.items() if isinstance(v, str) and len(v) > LONGEST_TEXT]
            values |= {name: values[name][:LONGEST_TEXT] for name in long}
            self._end(f"Only the first {LONGEST_TEXT:,} characters are used." if long else "")
            result = self.draw(**values)
            if isinstance(result, Html):
                self.show(result)
                return
            self._job, self.stop_button.disabled = result, False
            self.stop_button.layout.display = None
            self._work()

    def stop(self) -> None:
        with LOCK:
            if self.busy:
                self._end("Stopped before the end.")

    def _on_pong(self, change: Mapping[str, Any]) -> None:
        with self._guarded():
            self._connected = True
            if change["new"] == self._ping.value:  # an older pong belongs to superseded work
                self._work()

    def _work(self) -> None:
        deadline = time.perf_counter() + SLICE
        for frame in self._job or ():
            if isinstance(frame, Html):
                self.show(frame)
            elif time.perf_counter() > self._drawn + REDRAW:
                self.show(frame())
            if self._connected and time.perf_counter() >= deadline:
                self._ping.value += 1
                return
        if self.busy:
            self._end(self.status.value)

    def show(self, picture: Html) -> None:
        self.picture, self._drawn = picture, time.perf_counter()
        self.view.value = card(picture, f"height:{self.height}px")

    def _end(self, status: str) -> None:
        self._job, self.stop_button.disabled, self.status.value = None, True, status

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with LOCK:
            try:
                yield
            except (Exception, KeyboardInterrupt) as error:
                self._end("")
                message = f"{type(error).__name__}: {short(error, 500)}"
                if isinstance(error, KeyboardInterrupt):
                    message = "Interrupted. Move a control to start again."
                self.show(notice(message, colour=palette.NEGATIVE))
                if not self._connected:  # nobody is looking, so a headless run must fail
                    raise

    def still(self) -> str:
        """The picture for readers with no kernel. It hides itself while the widget is alive."""
        settings = "; ".join(filter(None, map(shown_value, self.controls.values())))
        caption = note("A still picture: run the cell for the live panel. ", settings)
        name = self.box.model_id
        return (
            f"<style>body:has(.live-panel-{name}) .still-{name},"
            ".jp-OutputArea-child:has(.still-panel)+.jp-OutputArea-child:not(:has(.live-panel))"
            "{display:none}.live-panel .widget-html-content{min-width:0;flex-grow:1}</style>"
            f'<div class="still-panel still-{name}">{card(join(caption, self.picture))}</div>'
        )

    def _ipython_display_(self) -> None:
        if not on_colab():
            display({"text/html": self.still(), "text/plain": "<panel>"}, raw=True)
        view = {"model_id": self.box.model_id, "version_major": 2, "version_minor": 0}
        display({"application/vnd.jupyter.widget-view+json": view, "text/plain": ""}, raw=True)
