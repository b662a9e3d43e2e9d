"""The README's first command, in new clones and in one that release 0.1.0 left broken."""

import os
import re
import secrets
import shutil
import subprocess

import nbformat
import pytest

from helpers.cli.copying import handouts
from tools.lessons import CORE, NAMES, lesson

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def variables():
    """A learner's. Compiling every module ahead would add a minute to each install."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("VIRTUAL_ENV", "PYTHONPATH"))}
    return kept | {"UV_COMPILE_BYTECODE": "0"}


@pytest.fixture(scope="module")
def installed(workspace, repository, bare_python, variables):
    """A new clone, after its first start from the given Python."""

    def install(version):
        clone = workspace / f"le cours d'été {version}"
        if not clone.exists():
            subprocess.run(["git", "clone", "-q", repository, clone], check=True)
            command = [bare_python(version), "start.py", "copy"]
            found = on_path(bare_python("3.14"))
            subprocess.run(command, cwd=clone, env=variables | found, check=True)
        return clone

    return install


def on_path(python):
    """Where uv looks before it downloads a Python."""
    return {"PATH": f"{python.parent}:{os.defpath}"}


def in_environment(clone, code):
    return subprocess.check_output([clone / ".venv/bin/python", "-c", code], text=True).strip()


def versions(clone):
    freeze = ["uv", "pip", "freeze", "-q", "--exclude-editable", "-p", clone / ".venv"]
    return set(subprocess.check_output(freeze, text=True).split())


def the_tested_set(clone):
    return set((clone / "constraints.txt").read_text(encoding="utf-8").split())


@pytest.mark.parametrize(("version", "used"), [("3.12", "3.12"), ("3.15", "3.14")])
def test_the_playground_retrains_and_a_second_start_needs_no_network(
    version, used, installed, bare_python, variables, offline, run_all_cells, tmp_path
):
    from tools.browser import chromium, control, expect, free_port, picture, serving

    clone = installed(version)
    assert in_environment(clone, "import sys; print(sys.version)").startswith(f"{used}.")
    assert versions(clone) <= the_tested_set(clone)
    uv = subprocess.check_output([clone / ".uv/bin/uv", "--version"], text=True).split()[1]
    assert f"uv=={uv}" in the_tested_set(clone)
    assert sorted(path.name for path in (clone / "my-lessons").iterdir()) == handouts()

    notebook = nbformat.read(clone / "my-lessons" / "06_playground.ipynb", 4)
    notebook.cells = [cell for cell in notebook.cells if cell.cell_type == "code"][:2]
    nbformat.write(notebook, clone / "my-lessons" / "try.ipynb")
    (clone / "pyproject.toml").touch()  # as git does, which makes uv build the course again
    port, token = free_port(), secrets.token_hex()
    own = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "UV_CACHE_DIR"], str(tmp_path))
    own |= {"JUPYTER_TOKEN": token, "KERAS_BACKEND": "jax"}
    command = [bare_python(version), "start.py", "--no-browser", f"--port={port}"]
    with serving(command, port, cwd=clone, env=variables | offline | own), chromium() as page:
        page.goto(f"http://127.0.0.1:{port}/lab/tree/try.ipynb?token={token}")
        run_all_cells(page, "try.ipynb")
        panel = page.locator(".live-panel").first
        expect(picture(panel)).to_contain_text(re.compile("160,017.*on validation", re.DOTALL))
        control(panel, "Vocabulary size").press("ArrowLeft")
        expect(picture(panel)).to_contain_text(re.compile("80,017.*on validation", re.DOTALL))
        control(panel, "Head").press("ArrowDown")
        expect(picture(panel)).to_contain_text("Flatten")
        # Anywhere else in a notebook, these letters add, convert, cut and delete cells.
        control(panel, "Head").press("a")
        expect(picture(panel)).to_contain_text("Average")
        for letter in "mxdd":
            control(panel, "Head").press(letter)
        control(panel, "Vocabulary size").press("ArrowRight")
        expect(picture(panel)).to_contain_text("160,017")
    assert subprocess.check_output(["git", "status", "--porcelain"], cwd=clone) == b""


@pytest.mark.course
def test_the_core_lessons_run_on_the_oldest_python(installed, run_all):
    notebooks = {name: lesson(name, claims=True) for name in CORE}
    run_all(installed("3.12") / ".venv/bin/python", notebooks, lambda _: {})


@pytest.mark.parametrize(("version", "earlier"), [("3.14", None), ("3.13", "3.11")])
def test_with_no_compiler_or_too_old_an_environment_python_3_13_is_used(
    version, earlier, repository, bare_python, variables, tmp_path
):
    subprocess.run(["git", "clone", "-q", repository, tmp_path], check=True)
    if earlier:
        subprocess.run([bare_python(earlier), "-m", "venv", tmp_path / ".venv"], check=True)
    own = variables | on_path(bare_python("3.13")) | {"CC": "false", "CXX": "false"}
    said = subprocess.check_output(
        [bare_python(version), "start.py", "check"], cwd=tmp_path, env=own
    )
    assert b"Ready for class" in said and versions(tmp_path) <= the_tested_set(tmp_path)
    assert (b"C++ compiler" in said) == (version == "3.14")
    assert in_environment(tmp_path, "import sys; print(sys.version)").startswith("3.13.")


def test_what_pip_adds_survives_the_next_start(
    installed, bare_python, variables, offline, run_all_cells, tmp_path
):
    from tools.browser import chromium, expect, free_port, serving

    clone, port, token = installed("3.12"), free_port(), secrets.token_hex()
    code = ["%pip install -q tensorboard", "%pip install -q numpy==2.6.0", "print('ended', 6 * 7)"]
    notebook = lesson(NAMES[0])
    notebook.cells = [nbformat.v4.new_code_cell("\n".join(code))]
    nbformat.write(notebook, clone / "my-lessons" / "add.ipynb")
    start = [bare_python("3.12"), "start.py"]
    own = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"], str(tmp_path))
    command = [*start, "--no-browser", f"--port={port}"]
    with (
        serving(command, port, cwd=clone, env=variables | own | {"JUPYTER_TOKEN": token}),
        chromium() as page,
    ):
        page.goto(f"http://127.0.0.1:{port}/lab/tree/add.ipynb?token={token}")
        run_all_cells(page, "add.ipynb")
        expect(page.get_by_text("ended 42")).to_be_attached(timeout=300_000)
    assert versions(clone) <= the_tested_set(clone)
    subprocess.run([*start, "copy"], cwd=clone, env=variables | offline, check=True)
    subprocess.run([clone / ".venv/bin/tensorboard", "--version"], check=True)


def test_an_install_that_0_1_0_left_broken_heals(
    first_release, repository, bare_python, variables, offline, workspace
):
    clone, python = workspace / "pulled", bare_python("3.13")
    shutil.copytree(first_release, clone)

    def start(*arguments, **more):
        command = [python, "start.py", *arguments]
        return subprocess.check_output(command, cwd=clone, env=variables | more, text=True)

    start("copy", UV_PYTHON=str(python))
    subprocess.run(
        ["uv", "pip", "install", "-q", "-p", clone / ".venv", "numpy==2.6.0"], check=True
    )
    assert (clone / "uv.lock").exists()

    shutil.rmtree(clone / "helpers")
    shutil.copytree(repository, clone, dirs_exist_ok=True)  # as git pull would
    start("copy")
    assert versions(clone) <= the_tested_set(clone)
    assert "Ready for class" in start("check", **offline)
