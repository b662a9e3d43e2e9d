"""Judge one submission in a kernel and a folder of its own, within limits."""

import ast
import logging
import os
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import DEVNULL

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import v4

WAITING = 5  # an answer that only waits is stopped after this many times its processor time
ONE_CORE = dict.fromkeys(["CPU_LIMIT", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
LOAD = """
import gc, os, pathlib, sys
gc.disable()  # until Keras is imported, which this makes a quarter faster
from helpers.cli.answers import result, statements
from helpers.exercises.catalogue import exercises_in
get_ipython().display_pub.publish = lambda *_, **__: None
exercises = exercises_in(pathlib.Path({lesson!r}))
notebook = [statement for cell in {cells!r} for statement in statements(cell)]
gc.freeze(), gc.enable()
"loaded"
"""
# IPython keeps in memory whatever is written to the streams that a cell starts with.
JUDGE = """
sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")
result({name!r}, notebook, exercises)[:300]
"""


@dataclass(frozen=True)
class Limits:
    seconds: float  # of processor time, so that a busy machine costs nobody a mark
    gigabytes: float
    cancelled: threading.Event = field(default_factory=threading.Event)


def judge(cells: list[str], lesson: Path, names: list[str], limits: Limits) -> dict[str, str]:
    """A result for each name. After one that ends its kernel, the others get a new one."""
    results: dict[str, str] = {}
    while (left := names[len(results) :]) and not limits.cancelled.is_set():
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            results.update(_in_one_kernel(cells, lesson, left, limits, folder))
    return results


def _in_one_kernel(
    cells: list[str], lesson: Path, names: list[str], limits: Limits, folder: str
) -> Iterator[tuple[str, str]]:
    # With no folders to search, the kernel is this Python, whichever one the notebook names.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    manager.connection_file = str(Path(folder, ".kernel.json"))
    manager.transport = "tcp" if os.name == "nt" else "ipc"
    client = NotebookClient(v4.new_notebook(), manager, shutdown_kernel="immediate")
    client.startup_timeout, client.extra_arguments = 300, ["--IPKernelApp.capture_fd_output=False"]
    client.log = logging.Logger("unheard", logging.CRITICAL)  # the row says if a kernel dies
    variables = os.environ | ONE_CORE | dict.fromkeys(["IPYTHONDIR", "TMPDIR"], folder)
    quiet = {"stdout": DEVNULL, "stderr": DEVNULL}
    with client.setup_kernel(cwd=folder, env=variables, cleanup_kc=True, **quiet):
        family = [psutil.Process(manager.provisioner.pid)]  # type: ignore[union-attr]
        loading = Limits(max(limits.seconds, 120), limits.gigabytes, limits.cancelled)
        try:
            loaded = _run(client, LOAD.format(lesson=str(lesson), cells=cells), family, loading)
            for name in names:
                code = JUDGE.format(name=name)
                said = _run(client, code, family, limits) if loaded == "loaded" else loaded
                yield name, said
                if loaded == "loaded" and said.startswith(("stopped", "crashed")):
                    return
        finally:
            _end(family)


def _run(client: NotebookClient, code: str, family: list[psutil.Process], limits: Limits) -> str:
    """The value of the last line, or why there is none."""
    done = threading.Event()
    reasons: list[str] = []
    watcher = threading.Thread(target=_watch, args=(family, limits, done, reasons))
    client.nb.cells = [cell := v4.new_code_cell(code)]
    watcher.start()
    try:
        client.execute_cell(cell, 0, store_history=False)
        values = [o.data["text/plain"] for o in cell.outputs if o.output_type == "execute_result"]
        said = ast.literal_eval(values[-1]) if values else "crashed: it broke the kernel"
    except CellExecutionError as error:
        said = f"crashed: {error.ename}: {error.evalue[:300]}"
    except DeadKernelError:
        said = "crashed: Python itself ended"
    finally:
        done.set()
        watcher.join()
    return reasons[0] if reasons else said


def _watch(
    family: list[psutil.Process], limits: Limits, done: threading.Event, reasons: list[str]
) -> None:
    deadline, earlier = time.monotonic() + WAITING * limits.seconds, _usage(family)[0]
    while not done.wait(0.1):
        seconds, gigabytes = _usage(family)
        if gigabytes > limits.gigabytes:
            reasons.append(f"stopped: it used over {limits.gigabytes:g} GB of memory")
        elif seconds - earlier > limits.seconds or time.monotonic() > deadline:
            reasons.append(f"stopped: it ran past the time limit of {limits.seconds:g} s")
        elif not limits.cancelled.is_set():
            continue
        _end(family)
        return


def _usage(family: list[psutil.Process]) -> tuple[float, float]:
    """Processor seconds and gigabytes in all. The kernel's new descendants join `family`."""
    seconds = gigabytes = 0.0
    with suppress(psutil.Error):
        family += set(family[0].children(recursive=True)) - set(family)
    for process in family:
        with suppress(psutil.Error):
            seconds += sum(process.cpu_times()[:2])
            gigabytes += process.memory_info().rss / 1e9
    return seconds, gigabytes


def _end(family: list[psutil.Process]) -> None:
    _usage(family)
    for process in family:
        with suppress(psutil.Error):
            process.kill()
