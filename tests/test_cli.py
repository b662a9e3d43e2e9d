"""The embedding-lab command. test_update, test_downloads and tests/platforms have the rest."""

import errno
import json
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import nbformat
import psutil
import pytest
from traitlets.config import Config

import helpers
from helpers import cli
from helpers.cli import copying, main, readiness
from tools.lessons import NAMES, NOTEBOOKS, SOURCES, tags

FIRST = f"{NAMES[0]}.ipynb"


def cells(folder):
    paths = sorted(folder.glob("*.ipynb"))
    return [cell for path in paths for cell in nbformat.read(path, 4).cells]


def test_a_copy_has_every_cell_and_no_output(tmp_path):
    folder = tmp_path / "new" / "mes leçons"
    assert main(["copy", str(folder)]) == 0
    assert sorted(path.stem for path in folder.iterdir()) == [*SOURCES, "lecture"]
    assert [cell.source for cell in cells(folder)] == [cell.source for cell in cells(NOTEBOOKS)]
    assert any(cell.get("outputs") for cell in cells(NOTEBOOKS))
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells(folder))
    for path in folder.iterdir():
        nbformat.validate(json.loads(path.read_bytes()))


def test_no_solutions_leaves_out_only_the_solutions(tmp_path):
    main(["copy", "--no-solutions", str(tmp_path)])
    kept = [cell.source for cell in cells(NOTEBOOKS) if "solution" not in tags(cell)]
    assert [cell.source for cell in cells(tmp_path)] == kept
    assert len(kept) < len(cells(NOTEBOOKS))
    assert "<summary>Solution" not in "".join(kept) and "<summary>Hint" in "".join(kept)


def test_a_copy_cut_short_leaves_no_half_notebook(tmp_path, monkeypatch, capsys):
    def fail(_):
        assert not (tmp_path / FIRST).exists()  # so a kill at this moment would do no harm
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    assert main(["copy", str(tmp_path)]) == 1
    assert "No space left" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_a_folder_name_that_the_terminal_cannot_show(tmp_path):
    command = [sys.executable, "-c", "import helpers.cli; helpers.cli.main()", "copy"]
    variables = os.environ | {"PYTHONIOENCODING": "cp1252"}
    subprocess.run([*command, tmp_path / "课程"], env=variables, check=True, capture_output=True)
    assert (tmp_path / "课程" / FIRST).exists()


def test_an_install_with_no_lessons_says_so(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(copying, "LESSONS", tmp_path / "notebooks")
    assert main(["copy", str(tmp_path)]) == 1
    assert "no lessons" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "folder"),
    [
        ([], "my-lessons"),
        (["here"], "here"),
        (["--no-browser"], "my-lessons"),
        (["start", "check"], "check"),
        (["start", "chek"], "chek"),
        (["./chek"], "chek"),
        (["class"], "class"),
        (["copy2"], "copy2"),
    ],
)
def test_start_is_the_default(arguments, folder, monkeypatch):
    opened = []
    monkeypatch.setattr(cli, "start", lambda **options: opened.append(options["folder"]))
    main(arguments)
    assert opened == [Path(folder)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("chek", "check"), ("Check", "check"), ("udpate", "update")]
    + [
        ("fecth", "fetch"),
        ("marks", "mark"),
        ("cpoy", "copy"),
        ("strat", "start"),
        ("upgrade", "update"),
        ("help", "--help"),
    ],
)
def test_a_mistyped_command_starts_nothing(typed, meant, tmp_path, monkeypatch, capsys):
    opened = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli, "start", lambda **options: opened.append(options["folder"]))
    with pytest.raises(SystemExit, match="2"):
        main([typed])
    assert f"Did you mean '{meant}'?" in capsys.readouterr().err and opened == []
    (tmp_path / typed).mkdir()
    main([typed])
    assert opened == [Path(typed)]


def test_another_exported_backend_does_not_reach_the_course():
    code = "import helpers, keras; print(keras.backend.backend())"
    variables = os.environ | {"KERAS_BACKEND": "jax"}
    said = subprocess.check_output([sys.executable, "-c", code], env=variables, text=True)
    assert said == "tensorflow\n"


def test_fetch_lists_the_names_it_knows(capsys):
    with pytest.raises(SystemExit):
        main(["fetch", "golve"])
    assert "movielens, banking77, minilm, glove" in capsys.readouterr().err


def report(capsys):
    code = main(["check"])
    *lines, verdict = capsys.readouterr().out.splitlines()
    return code, {line.split()[1]: line for line in lines}, verdict


def test_check_passes_here_without_the_optional_data(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("EMBEDDING_LAB_DATA", str(tmp_path))
    code, lines, verdict = report(capsys)
    assert (code, verdict) == (0, "Ready for class.")
    assert re.match(r"ok +training +8\d\.\d%", lines["training"])
    assert "embedding-lab fetch movielens" in lines["movielens"]
    assert list(tmp_path.iterdir()) == []


def test_check_reports_every_fault_at_once(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("EMBEDDING_LAB_DATA", str(tmp_path))
    (tmp_path / "ml-latest-small.zip").write_text("<html>Please log in to the wifi</html>")
    version, train = readiness.version, helpers.train_classifier
    monkeypatch.setattr(readiness, "version", lambda n: "2.15" if n == "keras" else version(n))
    monkeypatch.setattr(readiness, "jupyter_path", lambda *_: [tmp_path / "nowhere"])
    monkeypatch.setitem(vars(helpers), "train_classifier", lambda texts: train(texts.head(40)))
    code, lines, verdict = report(capsys)
    assert (code, verdict) == (1, "Not ready. Fix: versions, widgets, training, movielens.")
    assert '%pip install "keras>=' in lines["versions"] and "damaged" in lines["movielens"]


@pytest.mark.parametrize(
    ("gibibytes", "stated", "servers"), [(2, "", 1), (24, "", 11), (128, "", 67), (512, "122", 60)]
)
def test_the_hub_admits_as_many_as_its_memory_holds(gibibytes, stated, servers, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=gibibytes * 2**30))
    monkeypatch.setenv("EMBEDDING_LAB_MEMORY_GB", stated)
    path = NOTEBOOKS.parent / "deploy" / "jupyterhub_config.py"
    config = runpy.run_path(str(path), {"get_config": Config})["c"]
    assert config.JupyterHub.active_server_limit == servers
