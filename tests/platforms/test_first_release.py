"""Learners keep their copies of the lessons, so the names that those import must stay."""

import shutil
import sys
from pathlib import Path

import nbformat
import pytest

from helpers.cli.originals import read_copy

pytestmark = pytest.mark.slow


def test_the_lessons_of_0_1_0_run_on_todays_helpers(first_release, data, run_all):
    paths = sorted(first_release.glob("notebooks/*.ipynb"))
    assert len(paths) == 13
    notebooks = {path.stem: nbformat.read(path, 4) for path in paths}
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
