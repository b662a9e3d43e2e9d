"""A replica of Kaggle with its internet off: its versions, and its layout of attached data."""

import re
import shutil
import tarfile
import zipfile

import pandas as pd
import pytest
from nbformat import v4

from helpers.data.imdb import KAGGLE_FILE
from tools.lessons import NAMES
from tools.standalone import needs, standalone

pytestmark = pytest.mark.slow
SAYS_SO = f"Using the attached {KAGGLE_FILE}"
SENTIMENTS = {"neg": "negative", "pos": "positive"}


@pytest.fixture(scope="module")
def python(replica):
    return replica("kaggle", "3.12")


@pytest.fixture(scope="module")
def attached(workspace, data):
    """The usual file is all 50,000 reviews with no split. Kaggle unpacks a zip that is attached."""
    folder = workspace / "input" / "datasets" / "someone"
    folder.mkdir(parents=True)
    for path in data.iterdir():
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                archive.extractall(folder / "unpacked")
        elif path.is_dir():
            shutil.copytree(path, folder / "folders" / path.name)
        elif path.suffix == ".txt":
            shutil.copy(path, folder)
    with tarfile.open(next(data.glob("aclImdb*.tar.gz"))) as archive:
        rows = [
            (archive.extractfile(member).read().decode(), SENTIMENTS[label[1]])
            for member in archive
            if (label := re.search(r"/(pos|neg)/\d+_\d+\.txt$", member.name))
        ]
    pd.DataFrame(rows, columns=["review", "sentiment"]).to_csv(folder / KAGGLE_FILE, index=False)
    return workspace / "input"


def kaggle(inputs):
    return {
        "KAGGLE_KERNEL_RUN_TYPE": "Interactive",
        "COLAB_RELEASE_TAG": "replica",  # Kaggle sets this too
        "EMBEDDING_LAB_KAGGLE_INPUT": str(inputs),
        "EMBEDDING_LAB_DATA": "",
        "PIP_NO_INDEX": "1",
    }


def needs_reviews(name):
    code = [cell.source for cell in standalone(name).cells if cell.cell_type == "code"]
    return "movie_reviews" in needs(code[1:])


@pytest.mark.course
def test_every_lesson_runs_and_its_prose_holds(python, attached, run_all, tmp_path):
    def variables(name):
        needs_nothing = name < "08" and not needs_reviews(name)
        return kaggle(tmp_path / "nothing" if needs_nothing else attached)

    printed = run_all(python, {name: standalone(name, claims=True) for name in NAMES}, variables)
    assert [n for n in NAMES if SAYS_SO in printed[n]] == list(filter(needs_reviews, NAMES))


def test_with_nothing_attached_a_lesson_names_the_data_set(python, run_all, tmp_path):
    with pytest.raises(RuntimeError, match=r"needs the reviews.*attach the data set 'IMDB Dataset"):
        run_all(python, {"03": standalone(NAMES[3])}, lambda _: kaggle(tmp_path / "nothing"))


@pytest.mark.parametrize("name", [NAMES[10], *NAMES[12:]])
def test_without_its_download_a_lesson_says_what_to_attach(
    name, python, attached, run_all, tmp_path
):
    (reviews := tmp_path / "reviews").mkdir()
    shutil.copy(next(attached.rglob(KAGGLE_FILE)), reviews)
    with pytest.raises(RuntimeError, match=r"Could not download.*Turn Internet on.*or attach"):
        run_all(python, {name: standalone(name)}, lambda _: kaggle(reviews))


READS = """
import pandas as pd
from helpers import read_labelled
table = pd.DataFrame({"text": ["The lid isn´t a joy"] * 12, "label": [0, 1] * 6})
table.to_csv("a.csv", index=False)
table.to_csv("old.csv", index=False, encoding="cp1252")
table.to_excel("a.xlsx", index=False)
for name, encoding in [("a.csv", None), ("a.xlsx", None), ("old.csv", "cp1252")]:
    assert read_labelled(name, encoding=encoding).equals(table)
try:
    read_labelled("old.csv")
except ValueError as problem:
    print(problem)
"""


def test_files_are_read_rightly_or_refused_with_kaggles_own_packages(python, run_all, tmp_path):
    notebook = standalone(NAMES[11])
    notebook.cells = [c for c in notebook.cells if c.id == "set-up"] + [v4.new_code_cell(READS)]
    printed = run_all(python, {"reads": notebook}, lambda _: kaggle(tmp_path))["reads"]
    assert "read as UTF-8" in printed and "old.csv cannot be read: 'utf-8'" in printed


SPLIT = """
import pandas as pd
from helpers import load_imdb, load_imdb_test
parts = [*load_imdb(), load_imdb_test()]
sizes = [(len(part), part.label.sum()) for part in parts]
assert sizes == [(20_000, 10_000), (5_000, 2_500), (25_000, 12_500)]
training, validation, test = (set(part.text) for part in parts)
assert not (training & validation or training & test or validation & test)
assert "official" not in parts[2].attrs["name"]
print([pd.util.hash_pandas_object(part).sum() for part in parts])
"""


def test_the_split_is_disjoint_and_ignores_the_order_of_rows(python, attached, run_all, tmp_path):
    table = pd.read_csv(next(attached.rglob(KAGGLE_FILE)))
    table.sample(frac=1, random_state=1).to_csv(tmp_path / KAGGLE_FILE, index=False)
    folders, notebooks = {"as given": attached, "shuffled": tmp_path}, {}
    for name in folders:
        notebook = notebooks[name] = standalone(NAMES[3])
        notebook.cells = [c for c in notebook.cells if c.id == "set-up"] + [v4.new_code_cell(SPLIT)]
    printed = run_all(python, notebooks, lambda name: kaggle(folders[name]))
    assert printed["as given"] == printed["shuffled"] and SAYS_SO in printed["shuffled"]
