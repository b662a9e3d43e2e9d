"""What every panel shares: controls above a picture that follows them.

A panel's `draw` takes the controls' values and returns HTML. If that takes long, `draw` is a
generator instead, which `worker.py` runs in slices. It yields HTML to show at once, or a function
to call when a picture is due. It should yield before any slow work, and then often.
"""

import gc
import time
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

import ipywidgets as widgets

from helpers.drawing import palette
from helpers.drawing.markup import Html, card, join, note, notice, short
from helpers.panels.controls import button, row, shown_value
from helpers.panels.kernel import on_rerun
from helpers.panels.still import show_live, show_still
from helpers.panels.worker import LOCK, Worker
from helpers.runtime import on_colab

type Frames = Generator[Html | Callable[[], Html], None, None]
REDRAW = 0.5  # seconds between pictures of unfinished work
LONGEST_TEXT = 5000


@cache
def _spare_the_libraries() -> None:
    """Once: or the garbage collector would now and then pause a slider to scan all of Keras."""
    gc.freeze()


class Panel:
    """`controls` are named like `draw`'s arguments. The picture is at least `height` pixels tall,
    so that the page does not jump, and grows when it needs to. If it is a `record`, such as a
    grade, the saved notebook always has its latest picture.
    """

    def __init__(
        self,
        draw: Callable[..., Html | Frames],
        controls: Mapping[str, widgets.Widget],
        height: int | None,
        extras: Sequence[widgets.Widget] = (),
        below: Sequence[widgets.Widget] = (),
        record: bool = False,
    ) -> None:
        _spare_the_libraries()
        self.draw, self.controls, self.height = draw, dict(controls), height
        self.defaults = {name: control.value for name, control in controls.items()}
        self.picture, self.view = Html(), widgets.HTML(layout={"margin": "2px 0"})
        self.worker = Worker(self._show_error)
        self.status = self.worker.status
        self.record, self.displayed, self._batching = record, False, False
        self.replaced, self.out_of_date = False, ""  # sources.py explains these
        self.followers: list[Callable[[], None]] = []

        reset = [button("Reset", self.reset)] if controls else []
        self._for_long_work = [self.worker.stop_button, button("Run again", self.refresh)]
        self.top = row([*controls.values(), *extras, *reset, *self._for_long_work, self.status])
        self._offer_stop(False)
        self.box = widgets.VBox([self.top, self.view, *below, self.worker.hidden])
        for control in controls.values():
            control.observe(lambda change: self.refresh(), "value")
        on_rerun(self._retire)
        self.refresh()

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    @property
    def busy(self) -> bool:
        return self.worker.job is not None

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
        with self.worker.guarded():
            if self._batching or self.out_of_date:
                return
            values = self.values
            long = [k for k, v in values.items() if isinstance(v, str) and len(v) > LONGEST_TEXT]
            values |= {name: values[name][:LONGEST_TEXT] for name in long}
            self.worker.drop(
                f"Only the first {LONGEST_TEXT:,} characters are used." if long else ""
            )
            result = self.draw(**values)
            if isinstance(result, Html):
                self.show(result)
            else:
                self._offer_stop(True)
                self.worker.start(self._play(result))

    def show(self, picture: Html) -> None:
        self.picture, self._drawn = picture, time.perf_counter()
        self.view.value = card(picture, f"min-height:{self.height}px" if self.height else "")
        if self.record and self.displayed:
            show_still(self.box, self.still(), update=True)
        self._tell_followers()

    def still(self) -> Html:
        """The picture, with the settings that its reader cannot see."""
        settings = "; ".join(filter(None, map(shown_value, self.controls.values())))
        return join(note(settings), self.picture)

    def _play(self, frames: Frames) -> Iterator[None]:
        for frame in frames:
            if isinstance(frame, Html):
                self.show(frame)
            elif time.perf_counter() > self._drawn + REDRAW:
                self.show(frame())
            yield
        if self.displayed:
            show_still(self.box, self.still(), update=True)

    def _offer_stop(self, offer: bool) -> None:
        for widget in self._for_long_work:
            widget.layout.display = None if offer else "none"

    def _show_error(self, error: BaseException) -> None:
        message = f"{type(error).__name__}: {short(error, 500)}"
        if isinstance(error, KeyboardInterrupt):
            message = "Interrupted. Move a control to start again."
        self.show(notice(message, colour=palette.NEGATIVE))

    def _retire(self) -> None:
        self.replaced = True
        self.worker.stop()  # or it would go on working unseen
        self._tell_followers()

    def _tell_followers(self) -> None:
        for follower in self.followers:
            follower()

    def _ipython_display_(self) -> None:
        with LOCK:
            show_still(self.box, self.still())
            show_live(self.box)
            self.displayed = True
        if on_colab() and not self.worker.connected:  # there, a pong may never come
            with suppress(KeyboardInterrupt):
                self.worker.finish()
