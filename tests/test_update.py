"""Newer lessons, for copies that an earlier release's own command made."""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import asdict

import nbformat
import pytest
from nbformat import v4

from helpers.cli import copying, main, originals
from helpers.cli.copying import EARLIER
from helpers.cli.merging import DROPPED, EDITED
from tools.lessons import NOTEBOOKS, tags

FIRST, PADDING = "00_start_here.ipynb", "03_padding.ipynb"
ANSWER = "def zeros(n):\n    return [0] * n\n\ndef pad(ids, length):\n    return (zeros(length\n"
PICTURE = {"mine.png": {"image/png": "aGVsbG8="}}


def read(path):
    return nbformat.read(path, 4)


def sources(path):
    return [cell.source for cell in read(path).cells]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("[0-9]*.ipynb")}


def at(cells, text):
    return next(number for number, cell in enumerate(cells) if text in cell.source)


def change(path, *edits):
    """Saved as JupyterLab saves it."""
    notebook = read(path)
    for edit in edits:
        edit(notebook.cells)
    nbformat.write(notebook, path)


def run(cells):
    for cell in (cell for cell in cells if cell.cell_type == "code"):
        cell.update(execution_count=1, outputs=[v4.new_output("stream", text="ran")])
        cell.metadata.update(scrolled=True, editable=True)
    cells.append(v4.new_code_cell())


def retype(text, source):
    return lambda cells: cells[at(cells, text)].update(source=source)


def add(after, source, new=v4.new_code_cell, **more):
    return lambda cells: cells.insert(at(cells, after) + 1, new(source, **more))


def remove(text):
    return lambda cells: cells.pop(at(cells, text))


def move(text, before):
    def edit(cells):
        cell = cells.pop(at(cells, text))
        cells.insert(at(cells, before), cell)

    return edit


@pytest.fixture(scope="module")
def old_copies(first_release, second_release, third_release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("copies")
    code = """import helpers.cli, sys
helpers.cli.main(["copy", sys.argv[1] + "whole"])
helpers.cli.main(["copy", sys.argv[1] + "bare", "--no-solutions"])"""
    releases = {"": first_release, "0.2.0-": second_release, "0.3.0-": third_release}
    for prefix, release in releases.items():
        subprocess.run([sys.executable, "-c", code, f"{folder}/{prefix}"], cwd=release, check=True)
    assert "kind" not in read(folder / "0.2.0-whole" / FIRST).metadata.embedding_lab
    assert "original" not in read(folder / "whole" / FIRST).metadata.embedding_lab
    return folder


@pytest.fixture
def folder(old_copies, tmp_path, request):
    return shutil.copytree(old_copies / getattr(request, "param", "whole"), tmp_path / "my-lessons")


@pytest.fixture
def release(first_release, tmp_path, monkeypatch):
    """Publish a new version of every lesson, with these edits to lesson 03."""
    new = tmp_path / "package" / "lessons"
    new.mkdir(parents=True)
    for path in first_release.glob("notebooks/*.ipynb"):
        shutil.copy(path, new)
    monkeypatch.setattr(copying, "LESSONS", new)

    def publish(*edits):
        change(new / PADDING, *edits)
        for path in new.iterdir():
            notebook = json.loads(path.read_bytes())
            notebook["cells"].insert(1, v4.new_markdown_cell("A new paragraph."))
            notebook["metadata"]["embedding_lab"]["version"] += "+"
            for number, cell in enumerate(notebook["cells"]):
                cell["id"] = f"cell-{number}"
            path.write_text(json.dumps(notebook))
        return new

    return publish


def update(folder):
    assert main(["update", str(folder)]) == 0
    notebook = json.loads((folder / PADDING).read_bytes())
    assert len({cell["id"] for cell in notebook["cells"]}) == len(notebook["cells"])
    nbformat.validate(notebook)
    return read(folder / PADDING).cells


def test_the_record_of_0_1_0_is_true(first_release):
    notebooks = [json.loads(path.read_bytes()) for path in first_release.glob("notebooks/*.ipynb")]
    assert json.loads(originals.RELEASE_0_1_0.read_bytes()) == {
        n["metadata"]["embedding_lab"]["version"]: asdict(originals.record(n)) for n in notebooks
    }


@pytest.mark.parametrize(
    "folder", ["whole", "bare", "0.2.0-whole", "0.2.0-bare", "0.3.0-whole"], indirect=True
)
def test_answers_and_notes_reach_todays_lessons(folder, request):
    """Whatever has become of each lesson and exercise since."""
    answers = {}
    for path in folder.iterdir():
        notebook = read(path)
        for cell in (cell for cell in notebook.cells if "exercise" in tags(cell)):
            cell.source = cell.source.replace("raise NotImplementedError", "return 'mine'")
            answers.setdefault(path.name, []).append(cell.source)
        notebook.cells.insert(3, v4.new_markdown_cell("My note"))
        stored = json.loads(originals.RELEASE_0_1_0.read_bytes())
        about = notebook.metadata.embedding_lab
        if about.version == read(NOTEBOOKS / path.name).metadata.embedding_lab.version:
            about.update(version="older", original=about.get("original") or stored[about.version])
        nbformat.write(notebook, path)
    names, bare = [path.name for path in folder.iterdir()], "bare" in request.node.name
    update(folder)
    assert sorted(path.name for path in folder.glob("*.ipynb")) == copying.handouts()
    for name in names:
        mine = ["My note", *answers.get(name, [])]
        todays = [c for c in read(NOTEBOOKS / name).cells if not (bare and "solution" in tags(c))]
        found = sources(folder / name)
        assert set(mine) <= set(found) <= {*mine, DROPPED, *(cell.source for cell in todays)}
        assert {cell.source for cell in todays if "exercise" not in tags(cell)} <= set(found)


@pytest.mark.parametrize("folder", ["whole", "bare", "0.2.0-bare"], indirect=True)
def test_starting_refreshes_lessons_that_were_only_run(folder, release, request, capsys):
    bare = "bare" in request.node.name
    for _ in range(2):  # from 0.1.0's copies, and then from today's
        for path in folder.glob("*.ipynb"):
            change(path, run)
        before = contents(folder)
        new = release()
        shutil.copy(new / PADDING, new / "99_new.ipynb")
        assert main(["copy", str(folder)]) == 0
        for path in new.iterdir():
            wanted = [c.source for c in read(path).cells if not (bare and "solution" in tags(c))]
            assert sources(folder / path.name) == wanted
        assert set(before.values()) == set(contents(folder / EARLIER).values())
        assert "You edited" not in capsys.readouterr().out


@pytest.mark.parametrize("folder", ["bare"], indirect=True)
def test_a_lessons_first_exercise_comes_without_its_solution_too(folder, release):
    new = release()
    change(new / FIRST, add("", "Solution", v4.new_markdown_cell, metadata={"tags": ["solution"]}))
    update(folder)
    assert sources(folder / FIRST) == [s for s in sources(new / FIRST) if s != "Solution"]


@pytest.mark.parametrize(
    "edit",
    [
        retype("def pad", ANSWER),
        retype("maxlen=5)", "print(1)"),
        add("maxlen=5)", "print(1)"),
        add("maxlen=5)", "lengths_panel(training)"),  # the same text as a cell of the lesson's
        add("maxlen=5)", "", v4.new_markdown_cell, attachments=PICTURE),
        lambda cells: cells[0].update(attachments=PICTURE),
        remove("maxlen=5)"),
        move("def pad", "maxlen=5)"),
    ],
)
def test_starting_names_an_edited_lesson_and_leaves_it(edit, folder, release, capsys):
    change(folder / PADDING, edit, run)
    before = (folder / PADDING).read_bytes()
    release()
    main(["copy", str(folder)])
    assert (folder / PADDING).read_bytes() == before
    named = capsys.readouterr().out.partition("embedding-lab update")[2]
    assert re.findall(r"\w+\.ipynb", named) == [PADDING]


def test_an_edited_lesson_with_no_newer_version_is_left_in_peace(tmp_path, capsys):
    main(["copy", str(tmp_path)])
    change(tmp_path / PADDING, add("", "print(1)"))
    before = contents(tmp_path)
    main(["copy", str(tmp_path)]), update(tmp_path)
    assert contents(tmp_path) == before and ".ipynb" not in capsys.readouterr().out


@pytest.mark.parametrize("command", ["copy", "update"])
@pytest.mark.parametrize(
    "work", [b"", b"[]", b"\xff text", b'{"metadata": {}}', b'{"metadata": {"embedding_lab": 1}}']
)
def test_any_other_file_is_named_and_left(command, work, folder, release, capsys):
    for name in (FIRST, "notes.txt"):
        (folder / name).write_bytes(work)
    release()
    assert main([command, str(folder)]) == 0
    assert (folder / FIRST).read_bytes() == (folder / "notes.txt").read_bytes() == work
    assert FIRST in capsys.readouterr().out.partition("damaged")[2]


def test_an_answer_follows_its_exercise_by_name(folder, release):
    change(folder / PADDING, retype("def pad", ANSWER), run)
    before = (folder / PADDING).read_bytes()
    zeros = add("maxlen=5)", "def zeros(n): ...", metadata={"tags": ["exercise"]})
    new = release(move("def masked_mean", "def pad"), zeros, remove("Mind the defaults"))
    cells = update(folder)
    wanted = sources(new / PADDING)
    wanted[at(read(new / PADDING).cells, "def pad")] = ANSWER
    assert [cell.source for cell in cells] == wanted  # so no old cell was taken for the learner's
    assert tags(cells[at(cells, ANSWER)]) == ["exercise"]
    assert [path.read_bytes() for path in folder.glob(f"{EARLIER}/03_padding*")] == [before]


def test_two_tries_and_an_answer_to_a_dropped_exercise_are_kept(folder, release):
    second = add(ANSWER, "def pad(): 'again'", metadata={"tags": ["exercise"]})
    dropped = "def masked_mean(values, ids): return 0"
    change(folder / PADDING, retype("def pad", ANSWER), second, retype("def masked_mean", dropped))
    release(remove("def masked_mean"), remove("def masked_mean"))  # the stub, and its solution
    cells = update(folder)
    assert at(cells, "'again'") == at(cells, ANSWER) + 1
    assert cells[at(cells, DROPPED) + 1].source == dropped
    assert [cell.source for cell in cells if "exercise" in tags(cell)] == [ANSWER]


def test_added_cells_stay_with_what_they_followed(folder, release):
    change(
        folder / PADDING,
        lambda cells: cells.insert(0, v4.new_raw_cell("My name")),
        add("import keras", "my_keras = keras"),
        add("Mind the defaults", "My note", v4.new_markdown_cell, attachments=PICTURE),
        add("lengths = np.array", "my_total = lengths.sum()"),
        add("Next: [04", "my_last = 1"),
    )
    release(
        retype("import keras", "import keras"),
        lambda cells: cells[at(cells, "Mind the")].update(
            source=cells[at(cells, "Mind the")].source.replace("Nothing warns you.", "Take care.")
        ),
        move("Mind the defaults", "## Remember"),
        retype("lengths = np.array", "training = load_imdb()[0]"),
        add("training = load_imdb", "lengths = training.text.str.len()"),
    )
    cells = update(folder)
    assert cells[0].source == "My name" and cells[-1].source == "my_last = 1"
    assert at(cells, "my_keras") == at(cells, "import keras") + 1
    assert at(cells, "My note") == at(cells, "Take care.") + 1
    assert cells[at(cells, "My note")].attachments == PICTURE
    assert at(cells, "my_total") == at(cells, "lengths = training") + 1


def test_the_learners_code_keeps_its_order(folder, release):
    change(
        folder / PADDING, add("maxlen=5)", "mine = 1"), add("lengths_panel(training)", "mine + 1")
    )
    release(move("lengths_panel(training)", "## A batch"))
    cells = update(folder)
    assert at(cells, "mine + 1") == at(cells, "mine = 1") + 1


def test_an_edit_to_the_lessons_own_cell_is_kept_where_it_cannot_run(folder, release):
    edited = "keras.utils.pad_sequences(sequences, maxlen=9)"
    change(
        folder / PADDING,
        retype("maxlen=5)", edited),
        lambda cells: cells[at(cells, "Mind the defaults")].update(attachments=PICTURE),
    )
    new = release()
    cells = update(folder)
    assert [c.source for c in cells if EDITED not in c.source] == sources(new / PADDING)
    assert cells[at(cells, edited)].cell_type == "markdown"
    assert abs(at(cells, edited) - at(cells, "maxlen=5)")) == 1
    assert [cell.attachments for cell in cells if "attachments" in cell] == [PICTURE]


def test_cells_that_lost_their_ids_are_known_by_their_text(folder, release):
    def cut_and_paste(cells):
        for number, cell in enumerate(cells):
            cell.id = f"pasted-{number}"

    stub = "def pad(ids, length): return ids"
    change(folder / PADDING, retype("def pad", stub), cut_and_paste)
    new = release(remove("Mind the defaults"))
    cells = update(folder)
    assert len(cells) == len(sources(new / PADDING)) and "exercise" in tags(cells[at(cells, stub)])


def test_work_survives_one_release_after_another(folder, release):
    change(folder / PADDING, retype("def pad", ANSWER), retype("maxlen=5)", "1"), add("", "mine"))
    release()
    first, before = [cell.source for cell in update(folder)], contents(folder)
    update(folder)
    assert contents(folder) == before
    change(folder / PADDING, run)
    release()
    assert sorted(cell.source for cell in update(folder)) == sorted([*first, "A new paragraph."])
    assert len(list(folder.glob(f"{EARLIER}/03_padding*"))) == 2


@pytest.mark.parametrize("step", range(4))
def test_a_kill_at_any_step_loses_nothing(step, folder, release):
    """The steps are just before and just after the old file is kept, and the new one put in."""
    change(folder / PADDING, retype("def pad", ANSWER), add("", "mine"))
    before, new = contents(folder), release()
    code = f"""import itertools, os, pathlib, helpers.cli
helpers.cli.copying.LESSONS = pathlib.Path({str(new)!r})
steps, replace = itertools.count(), os.replace
def die(path):
    if "03_padding" in str(path) and next(steps) == {step}:
        os._exit(9)
os.replace = lambda old, new: (die(new), replace(old, new), die(new))
helpers.cli.main(["update", {str(folder)!r}])"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 9
    assert set(before.values()) <= set(contents(folder).values())
    assert ANSWER in sources(folder / PADDING)
    found = [cell.source for cell in update(folder)]
    assert found.count(ANSWER) == found.count("mine") == found.count("A new paragraph.") == 1
    assert sorted(contents(folder / EARLIER).values()) == sorted(before.values())


def test_update_finds_the_folder_from_beside_or_inside_it(folder, release, monkeypatch, capsys):
    for place in (folder.parent, folder):
        release()
        monkeypatch.chdir(place)
        assert main(["update"]) == 0 and "0 added, 13 updated" in capsys.readouterr().out
    assert main(["update", "my-lesons"]) == 1
    assert "no copies" in capsys.readouterr().err and not (folder / "my-lesons").exists()
