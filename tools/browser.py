"""Real JupyterLab in real Chromium, for the browser tests, the benchmark and the animation."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from nbformat import v4
from playwright.sync_api import Locator, Page, expect, sync_playwright

from tools.lessons import lesson

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Fail every name but loopback inside the browser, so that no page can reach out.
QUIET += ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false"},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
}


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command: Sequence[str], port: int, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """Start a server, wait until it listens on loopback, and end it afterwards."""
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, **options)
        try:
            deadline = time.monotonic() + 120
            while not _listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"{command} did not start:\n{log.read().decode()}")
                time.sleep(0.1)
            yield process
        finally:
            process.terminate()
            process.wait(60)


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def chromium(width: int = 1280, height: int = 720) -> Iterator[Page]:
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if path is None:
        raise RuntimeError("Install Chromium, or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        page = browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(90_000)
        expect.set_options(timeout=60_000)
        yield page
        browser.close()


@contextmanager
def jupyterlab(
    notebook: Path, settings: Mapping[str, Mapping[str, Any]] | None = None, height: int = 720
) -> Iterator[Page]:
    """A page with `notebook` open and its kernel idle. `settings` are by plugin path."""
    port, token = free_port(), secrets.token_hex()
    with tempfile.TemporaryDirectory() as home:
        for plugin, values in {**SETTINGS, **(settings or {})}.items():
            path = Path(home, "lab", "user-settings", f"{plugin}.jupyterlab-settings")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))
        command = [
            *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
            *(f"--port={port}", "--expose-app-in-browser", "--LabApp.extension_manager=readonly"),
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]
        folders = {"JUPYTER_CONFIG_DIR": home, "JUPYTER_DATA_DIR": home, "JUPYTER_TOKEN": token}
        with (
            serving(command, port, cwd=notebook.parent, env=os.environ | folders),
            chromium(height=height) as page,
        ):
            page.goto(f"http://127.0.0.1:{port}/lab/tree/{notebook.name}?token={token}")
            wait_for_kernel(page)
            yield page


def wait_for_kernel(page: Page) -> None:
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(f"{kernel}?.status === 'idle'")


def run_all(page: Page) -> None:
    page.evaluate("() => jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")
    wait_for_kernel(page)


def run_cell(page: Page, index: int) -> None:
    page.evaluate(f"() => {{ jupyterapp.shell.currentWidget.content.activeCellIndex = {index} }}")
    page.evaluate("() => jupyterapp.commands.execute('notebook:run-cell').then(() => null)")


def obey(advice: Locator) -> None:
    """Find "choose Run > ..." in what this element shows, and click through that menu."""
    pattern = re.compile(r"[Cc]hoose (\w+) > (\w[\w ]*)")
    expect(advice).to_be_visible()
    expect(advice).to_contain_text(pattern)
    menu, entry = pattern.findall(advice.inner_text())[0]
    advice.page.locator(".lm-MenuBar").get_by_text(menu, exact=True).click()
    advice.page.locator(".lm-Menu").get_by_text(re.compile(f"^{entry}…?$")).click()


def control(panel: Locator, name: str) -> Locator:
    """The slider handle, menu or text box with this label."""
    label = panel.page.locator(f"label:text-is('{name}')")
    box = panel.locator(".widget-inline-hbox").filter(has=label)
    return box.locator(".noUi-handle, .ui-slider-handle, select, input, textarea")


def picture(panel: Locator) -> Locator:
    return panel.locator(".tex2jax_ignore").first


def code_of(name: str) -> list[str]:
    """A lesson's code cells, as a learner gets them."""
    return [cell.source for cell in lesson(name).cells if cell.cell_type == "code"]


def write_notebook(path: Path, cells: Sequence[str]) -> Path:
    """Code cells, except that one which starts with "# " is text."""
    notebook = lesson("00_start_here")
    notebook.cells = [
        (v4.new_markdown_cell if source.startswith("# ") else v4.new_code_cell)(source)
        for source in cells
    ]
    nbformat.write(notebook, path)
    return path


@contextmanager
def notebook_page(*cells: str, **options: Any) -> Iterator[Page]:
    """A new notebook of these cells, after Run All. `options` are those of `jupyterlab`."""
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyterlab(write_notebook(Path(folder, "lesson.ipynb"), cells), **options) as page,
    ):
        run_all(page)
        yield page


@contextmanager
def playground_page(
    *cells: str, settings: Mapping[str, Mapping[str, Any]] | None = None
) -> Iterator[tuple[Page, Locator]]:
    """Lesson 06's set-up and playground, then any other `cells`, all run. Yields the playground."""
    with notebook_page(*code_of("06_playground")[:2], *cells, settings=settings) as page:
        panel = page.locator(".live-panel").first
        expect(picture(panel)).to_contain_text("on validation")
        panel.evaluate("panel => panel.scrollIntoView()")
        yield page, panel
