"""What panels need from Jupyter's kernel: which cell is running, and word of interrupts."""

import signal
from collections.abc import Callable
from functools import cache
from typing import Any

from IPython import get_ipython


def _kernel() -> Any:
    return getattr(get_ipython(), "kernel", None)


def watched_cell() -> str | None:
    """A name for the cell that a person is running. None in a headless run or a callback."""
    request = _kernel().get_parent() if _kernel() else {}
    if not request.get("content", {}).get("allow_stdin"):  # nobody is there to answer input()
        return None
    return request["metadata"].get("cellId") or request["content"]["code"]


def on_rerun(action: Callable[[], None]) -> None:
    """Call `action` when a person runs the present cell again."""

    def before_each_cell(_info: object) -> None:
        if watched_cell() == cell:
            _kernel().shell.events.unregister("pre_run_cell", before_each_cell)
            action()

    if cell := watched_cell():
        _kernel().shell.events.register("pre_run_cell", before_each_cell)


@cache
def on_interrupt(action: Callable[[], None]) -> None:
    """Call `action` after every interrupt. By itself, a kernel ignores those between messages."""

    def between_messages(*_: object) -> None:
        kernel.io_loop.asyncio_loop.call_soon_threadsafe(action)

    def during_a_message(*_: object) -> None:
        between_messages()
        raise KeyboardInterrupt

    if kernel := _kernel():
        kernel.pre_handler_hook = lambda: signal.signal(signal.SIGINT, during_a_message)
        kernel.post_handler_hook = lambda: signal.signal(signal.SIGINT, between_messages)
