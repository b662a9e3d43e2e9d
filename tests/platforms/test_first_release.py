"""Learners keep their copies of the lessons, so the names that those import must stay."""

import shutil
import sys
from pathlib import Path

import nbformat
import pytest

from helpers.cli.originals import read_copy
from tools.lessons import NOTEBOOKS

pytestmark = pytest.mark.slow


def code(notebook_path):
    return tuple(c.source for c in nbformat.read(notebook_path, 4).cells if c.cell_type == "code")


@pytest.mark.course
def test_released_lessons_run_on_todays_helpers(
    first_release, second_release, third_release, data, run_all
):
    notebooks, seen = {}, set(map(code, NOTEBOOKS.glob("[0-9]*.ipynb")))  # today's run elsewhere
    releases = {"0.1.0": first_release, "0.2.0": second_release, "0.3.0": third_release}
    for version, release in releases.items():
        paths = sorted(release.glob("notebooks/[0-9]*.ipynb"))
        assert len(paths) == (16 if version == "0.3.0" else 13)
        for path in paths:
            if code(path) not in seen:  # a lesson whose prose alone changed runs once
                seen.add(code(path))
                notebooks[f"{version} {path.stem}"] = nbformat.read(path, 4)
    variables = {"EMBEDDING_LAB_DATA": str(data), "PYTHONPATH": str(Path(__file__).parents[2])}
    # Their own calls of other libraries cannot be changed now, and may be deprecated.
    run_all(sys.executable, notebooks, lambda _: variables, may_warn=True)


def test_a_lesson_that_jupyterlab_ran_and_saved_is_still_unedited(first_release, tmp_path):
    from tools import browser

    path = tmp_path / "03_padding.ipynb"
    shutil.copy(first_release / "notebooks" / path.name, path)
    before = path.read_bytes()
    with browser.jupyterlab(path) as page:
        browser.run_all(page)
        for command in ("notebook:run-cell-and-select-next", "docmanager:save"):
            page.evaluate(f"() => jupyterapp.commands.execute('{command}').then(() => null)")
    assert path.read_bytes() != before and nbformat.read(path, 4).cells[-1].source == ""
    assert not read_copy(path).edited
