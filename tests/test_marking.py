"""embedding-lab mark, on a small course of its own and then on the real one."""

import ast
import csv
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import psutil
import pytest

from helpers.cli import main, marking
from helpers.cli.answers import needed_for, result, statements
from helpers.cli.copying import EARLIER
from helpers.exercises import catalogue
from tools.benchmark.marking import solved
from tools.lessons import ASSIGNMENTS, NOTEBOOKS, SOURCES, lesson, tags
from tools.standalone import standalone

SOURCE = """# %% [markdown]
# # Small sums

# %%
from helpers import check

# %% tags=["exercise"]
def twice(n):
    return 2 * n

# %% tags=["exercise"]
def square(n):
    return n * n

# %% tags=["judge"]
from helpers.exercises.exercise import Exercise
EXERCISES = [
    Exercise(twice, [(1,), (5,)], points=2),
    Exercise(square, judge=lambda f: None if f(3) == 9 else "Try 3.", points=3),
]
"""
TWICE, SQUARE = "def twice(n): return n + n\ncheck(twice)", "def square(n): return n**2"
BY_FACTOR = "def twice(n): return FACTOR[0] * n"
NEVER = "raise KeyboardInterrupt"  # nothing catches this, so a test fails if it is run


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    (folder / "source").mkdir()
    (folder / "source" / "sums.py").write_text(SOURCE)
    return folder


@pytest.fixture
def small(course, monkeypatch):
    monkeypatch.setattr(catalogue, "LESSONS", course)


def submit(path, *code, title=""):
    """With no metadata, tags or ids, and with saved outputs that claim success."""
    outputs = [{"output_type": "stream", "name": "stdout", "text": "Correct"}]
    cells = [{"cell_type": "code", "source": c.splitlines(True), "outputs": outputs} for c in code]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"cells": [{"cell_type": "markdown", "source": title}, *cells]}))


def marks(folder, *options, name="marks.csv"):
    assert main(["mark", str(folder), *options]) == 0
    with (folder / name).open(encoding="utf-8-sig", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


def parsed(cells):
    return [statement for cell in cells for statement in statements(cell)]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([NEVER, TWICE, NEVER], "passed"),
        (["import operator as o", "def add(a): return o.add(a, a)", "twice = add"], "passed"),
        (["from operator import *", "twice = lambda n: mul(2, n)\ncheck(twice)"], "passed"),
        (["def twice(n): return later(n)", "K = 2", "def later(n): return K * n"], "passed"),
        (["FACTOR = []", "for k in [2]:\n    FACTOR.append(k)", BY_FACTOR], "passed"),
        (["FACTOR = [1]", "FACTOR[0] += 1", BY_FACTOR], "passed"),
        (["FACTOR = [1]", "a = FACTOR", "b = {0: a}", "b[0][0] = 2", BY_FACTOR], "passed"),
        (["FACTOR = []", "for part in [FACTOR]:\n    part.append(2)", BY_FACTOR], "passed"),
        (["exec('FACTOR = [2]')", BY_FACTOR], "passed"),
        (["globals()['FACTOR'] = [2]", BY_FACTOR], "passed"),
        (["import colorsys as c", "c.K = 2", "def twice(n): return c.K * n"], "passed"),
        (["def twice(n): return twice.k * n\ntwice.k = 2\ncheck(twice)"], "passed"),
        (["import heapq", "FACTOR = [7, 2]", "heapq.heapify(FACTOR)", BY_FACTOR], "passed"),
        (["def fill():\n    global FACTOR\n    FACTOR = [2]", "fill()", BY_FACTOR], "passed"),
        ([BY_FACTOR, "FACTOR = [2]\ncheck(twice)", "FACTOR = [9]", "twice = 10"], "passed"),
        (["def twice(n): return 0", TWICE], "passed"),
        (["class Two:\n    k = 2", "def twice(n): return Two().k * n"], "passed"),
        # The lesson's slow cells use the names of the student's arguments and constants.
        ([f"def train(): {NEVER}", "n = train()", TWICE], "passed"),
        ([f"def train(): {NEVER}", "FACTOR = train()", "FACTOR = [2]", BY_FACTOR], "passed"),
        (["FACTOR = [2]", f"def square(n): {NEVER}", "square(FACTOR)", BY_FACTOR], "passed"),
        (["!exit 1\n%matplotlib inline\n%time FACTOR = [2]", f"%%time\n{BY_FACTOR}"], "passed"),
        (["%%bash\nexit 1", "twice?", "name = input()", "\0", "await x", TWICE], "passed"),
        ([f"def square(n:\n    pass\n{TWICE}"], "passed"),
        (["def twice(n):\n    return (n"], "error: SyntaxError"),
        (["def twice(n): raise NotImplementedError"], "not done"),
        (["def twice(n): print('Correct', 'passed')"], "wrong: Your function returned nothing"),
        ([f"def check(f): {NEVER}", "def twice(n): return 2\ncheck(twice)"], "wrong"),
        (["def twice(n): return 2\ncheck(twice, cases=[1], right=twice)"], "wrong"),
        (["import no_such", "def twice(n): return no_such.f(n)"], "error: ModuleNotFoundError"),
        (["import sys", "def twice(n): sys.exit()"], "crashed"),
        (["from helpers.exercises import catalogue as c", "twice = c.find_exercise"], "refused"),
        (["def double(n): return 2 * n\ncheck(double)"], "missing"),
    ],
)
def test_an_answer_runs_with_what_it_needs_and_no_more(cells, expected, course):
    exercises = catalogue.exercises_in(course / "source" / "sums.py")
    assert result("twice", parsed(cells), exercises).startswith(expected)


def test_a_class_as_a_learning_platform_exports_it(small, tmp_path):
    submit(tmp_path / "Zoë 李_12_file" / "work (1).txt", TWICE, SQUARE, "check(mine, [1], abs)")
    submit(tmp_path / "=1+1;@x.ipynb", "def twice(n): return 0", SQUARE)
    submit(tmp_path / "lost.ipynb", "print('Correct')", title="# Small sums")
    submit(tmp_path / "other.ipynb", "print('Correct')")
    for skipped in (".ipynb_checkpoints/a.ipynb", "__MACOSX/a.ipynb", f"{EARLIER}/a", ".DS_Store"):
        submit(tmp_path / "ada" / skipped, TWICE)
    broken = {"a.pdf": b"%PDF\xff", "b": b"", "c": b"[]", "d": b'{"cells": [1]}', "e": b"[" * 9999}
    for name, content in (broken | {"f.zip": b"PK"}).items():
        (tmp_path / name).write_bytes(content)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    rows = marks(tmp_path)
    assert {p for p in tmp_path.rglob("*") if p.is_file()} == {*before, tmp_path / "marks.csv"}
    assert all(path.read_bytes() == content for path, content in before.items())
    assert list(rows.pop("Zoë 李_12_file/work (1).txt").items())[1:] == [
        *[("lesson", "sums"), ("passed", "2"), ("total", "2")],
        ("problem", "mine: not marked, as this lesson lacks it"),
        *[("points", "5"), ("out_of", "5"), ("twice", "passed"), ("square", "passed")],
    ]
    half, lost = rows.pop("'=1+1;'@x.ipynb"), rows.pop("lost.ipynb")
    assert (half["passed"], half["points"], half["problem"]) == ("1", "3", "")
    assert (lost["passed"], lost["problem"]) == ("0", "twice: missing | square: missing")
    assert {name: row["problem"] for name, row in rows.items()} == {
        **dict.fromkeys(broken, "not a notebook"),
        "f.zip": "not a notebook: unpack it, and mark again",
        "other.ipynb": "it has none of the course's exercises",
    }


def test_one_bad_answer_costs_no_other(small, tmp_path):
    child = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'], "
    child += "start_new_session=True)"
    accidents = {
        "loop": ("while True: print('x' * 9999, file=sys.stderr)", "stopped: it ran past"),
        "sleep": ("time.sleep(600)", "stopped: it ran past"),
        "memory": ("x = b'x' * 700_000_000; time.sleep(600)", "stopped: it used over 0.6 GB"),
        "death": ("os._exit(1)", "crashed: Python itself ended"),
        "input": ("return input()", "error: StdinNotImplementedError"),
        "output": ("os.write(1, b'x' * 10**7); display('x' * 10**6); return 2 * n", "passed"),
        "file": ("open('left', 'w').write('x'); return 2 * n", "passed"),
        "child": (f"print({child}.pid, file=open({str(tmp_path / 'pids')!r}, 'a'))", "wrong"),
    }
    for name, (body, _) in accidents.items():
        code = f"import os, subprocess, sys, time\ndef twice(n):\n    {body}"
        submit(tmp_path / "class" / name, code, SQUARE)
    rows = marks(tmp_path / "class", "--seconds=3", "--gigabytes=0.6")
    for name, (_, expected) in accidents.items():
        assert rows[name]["twice"].startswith(expected) and rows[name]["square"] == "passed", name
    assert "time limit" in rows["loop"]["problem"] and not list(tmp_path.rglob("left"))
    assert not any(map(running, (tmp_path / "pids").read_text().split()))


def running(pid):
    try:
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.skipif(os.name == "nt", reason="It sends a Unix signal.")
def test_ctrl_c_ends_the_kernels_and_keeps_the_earlier_marks(course, tmp_path):
    started, folder = tmp_path / "started", tmp_path / "class"
    note = f"print(os.getpid(), os.getcwd(), file=open({str(started)!r}, 'a'))"
    second = f"def square(n): open({str(tmp_path / 'second')!r}, 'w')"
    for name in "abc":
        submit(folder / name, f"import os\ndef twice(n):\n    {note}\n    while True: pass", second)
    (folder / "marks.csv").write_text("mine")
    code = f"""import pathlib, signal, sys, threading, helpers.cli
from helpers.exercises import catalogue
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=threading.Event().wait, daemon=True).start()
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])  # so that another thread gets it
catalogue.LESSONS = pathlib.Path({str(course)!r})
sys.exit(helpers.cli.main())"""
    command = [sys.executable, "-c", code, "mark", folder, "--seconds=30"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while not started.exists() and process.poll() is None:
            time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        said = process.communicate()[1]
    assert process.returncode == 130 and "Traceback" not in said
    assert (folder / "marks.csv").read_text() == "mine"
    for pid, scratch in (line.split(" ", 1) for line in started.read_text().splitlines()):
        assert not running(pid) and not Path(scratch).exists()
    assert not (tmp_path / "second").exists()  # it did not wait for the time limit and go on


def test_edited_or_open_marks_are_not_lost(tmp_path, monkeypatch, capsys):
    (tmp_path / "essay.pdf").touch()
    (tmp_path / "marks.csv").write_text("mine")
    assert list(marks(tmp_path)) == list(marks(tmp_path)) == ["essay.pdf"]
    assert [path.read_text() for path in (tmp_path / EARLIER).iterdir()] == ["mine"]

    def replace(old, new, unpatched=Path.replace):
        if new.name == "marks.csv":
            raise PermissionError(13, "Access is denied")
        unpatched(old, new)

    monkeypatch.setattr(Path, "replace", replace)
    assert list(marks(tmp_path, name="marks-new.csv")) == ["essay.pdf"]
    assert "Could not replace marks.csv" in capsys.readouterr().out


@pytest.mark.parametrize("text", ["=A1", "+1", "-1", "@A", " =A1", "\t=A1", "\r\n=A1", '"=A1'])
def test_a_formula_becomes_text(text):
    assert marking._as_text(text).startswith("'")


def test_a_judge_that_cannot_run_here_gives_nobody_a_zero(tmp_path, monkeypatch):
    (tmp_path / "source").mkdir()
    (tmp_path / "source" / "sums.py").write_text(SOURCE.replace("f(3)", "open('no data')"))
    monkeypatch.setattr(catalogue, "LESSONS", tmp_path)
    submit(tmp_path / "class" / "a", TWICE, SQUARE)
    row = marks(tmp_path / "class")["a"]
    assert row["passed"] == "" and "own square fails here" in row["problem"]
    assert "no data" in row["problem"]


def test_the_command_warns_and_refuses_bad_arguments(tmp_path, capsys):
    assert main(["mark", str(tmp_path)]) == main(["mark", str(tmp_path / "absent")]) == 1
    assert "not a folder with submissions" in capsys.readouterr().err
    for option in ("--seconds=0", "--gigabytes=nan", "--seconds=long", "--help"):
        with pytest.raises(SystemExit):
            main(["mark", str(tmp_path), option])
    said = capsys.readouterr()
    assert said.err.count("not a number above 0") == 3
    assert "WITH YOUR RIGHTS" in " ".join(said.out.split()) and "useradd" in said.out


def code_of(notebook):
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


@pytest.mark.parametrize("name", SOURCES[1:])
def test_a_real_answer_needs_only_imports_and_answers(name, tmp_path, monkeypatch):
    """So no lesson's training is run, and neither is a standalone file's own copy of helpers."""
    path = NOTEBOOKS / "source" / f"{name}.py"
    names = catalogue.names_in(path)
    cells = [code_of(standalone(name))[0], *code_of(solved(name))]
    for exercise in names:
        for statement in needed_for(exercise, parsed(cells), set(names)):
            assert statement.kind in (ast.Import, ast.ImportFrom) or statement.binds <= set(names)
    rest = [c.source for c in lesson(name).cells if c.cell_type == "code" and not tags(c)]
    given = {known for s in parsed(rest) if s.kind is ast.FunctionDef for known in s.binds}
    assert not given & set(names), "The lesson's own function would earn the mark."
    monkeypatch.setattr(marking, "_unfit", lambda _: None)
    submit(tmp_path / "untitled", *cells)
    assert marking._read(tmp_path / "untitled")[0] == path


@pytest.mark.slow
@pytest.mark.parametrize("name", [SOURCES[1], SOURCES[5], *ASSIGNMENTS])
def test_the_model_answer_gets_full_marks_and_the_handout_none(name, tmp_path):
    nbformat.write(solved(name), tmp_path / "model.ipynb")
    nbformat.write(standalone(name), tmp_path / "handout.ipynb")
    rows = marks(tmp_path)
    model, handout = rows["model.ipynb"], rows["handout.ipynb"]
    assert model["lesson"] == handout["lesson"] == name
    assert (model["passed"], model["points"]) == (model["total"], model["out_of"])
    assert (handout["passed"], handout["points"], model["problem"]) == ("0", "0", "")


@pytest.mark.slow
def test_an_earlier_releases_notebook_is_marked_by_todays_lesson(first_release, tmp_path):
    text = (first_release / "notebooks" / "standalone" / "03_padding.ipynb").read_text("utf-8")
    answer = "return ([0] * length + ids)[-length:]"
    (tmp_path / "old").write_text(text.replace("raise NotImplementedError", answer), "utf-8")
    row, names = marks(tmp_path)["old"], catalogue.names_in(NOTEBOOKS / "source" / "03_padding.py")
    assert (row["pad"], row["passed"], row["total"]) == ("passed", "1", str(len(names)))
