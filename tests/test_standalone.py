"""The one-file lessons. tests/platforms runs them on replicas of Colab and Kaggle."""

import os
import subprocess
import sys

import nbformat
import pytest

from tools.lessons import NAMES, NOTEBOOKS, SOURCES, lesson
from tools.standalone import FOLDER, needs, standalone


def test_the_committed_files_are_what_a_new_process_builds(tmp_path):
    build = "import sys, pathlib, tools.standalone as s; s.main(pathlib.Path(sys.argv[1]))"
    subprocess.run([sys.executable, "-c", build, tmp_path], cwd=NOTEBOOKS.parent, check=True)
    assert sorted(path.stem for path in FOLDER.glob("*_*.ipynb")) == SOURCES
    stale = [p.name for p in tmp_path.iterdir() if p.read_bytes() != (FOLDER / p.name).read_bytes()]
    assert not stale, "Run: python -m tools.standalone"


@pytest.mark.parametrize("name", SOURCES)
def test_a_file_is_the_lesson_and_one_collapsed_cell(name):
    notebook = standalone(name)
    nbformat.validate(notebook)
    assert len(nbformat.writes(notebook).encode()) < 1_000_000  # Kaggle's limit
    setup, *code = (cell for cell in notebook.cells if cell.cell_type == "code")
    assert setup.metadata.jupyter.source_hidden and setup.metadata.cellView == "form"
    assert code == [cell for cell in lesson(name, guard=False).cells if cell.cell_type == "code"]
    prose = "".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert ".ipynb)" not in prose and ".md)" not in prose


def test_the_set_up_cell_unpacks_helpers_whatever_the_locale(tmp_path):
    setup = next(cell for cell in standalone(NAMES[0]).cells if cell.cell_type == "code")
    script = tmp_path / "cell.py"
    script.write_text(f"{setup.source}\nprint(sys.modules['helpers'].__path__[0])", "utf-8")
    variables = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    variables |= {"TMPDIR": str(tmp_path), "PIP_NO_INDEX": "1"}
    said = subprocess.check_output([sys.executable, script], env=variables, text=True)
    (unpacked,) = tmp_path.glob("*/helpers")
    assert said == f"{unpacked}\n"
    for name in ("panels/files.py", "text/tokens.py", "data/imdb.py"):
        original = NOTEBOOKS.parent / "helpers" / name
        assert (unpacked / name).read_text("utf-8") == original.read_text("utf-8")


@pytest.mark.parametrize(
    ("cell", "needed", "not_needed"),
    [
        ("from helpers import tokenize", "regex", "tensorflow"),
        ("from helpers import load_vectors", "gensim", "movie_reviews"),
        ("from helpers import load_imdb", "movie_reviews", "gensim"),
        ("from helpers.data.extras import load_movielens", "pooch", "movie_reviews"),
        ("from helpers.panels import playground", "tensorflow", "gensim"),
        ("from helpers import read_labelled", "python_calamine", "gensim"),
        ("from helpers.panels import documents", "chardet", "python_calamine"),
        ("from helpers import split_labelled", "pandas", "chardet"),
        ("import sklearn.decomposition", "sklearn", "pandas"),
    ],
)
def test_needs_follow_the_imports(cell, needed, not_needed):
    assert needed in needs([cell]) and not_needed not in needs([cell])
