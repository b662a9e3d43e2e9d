"""The course installed outside its checkout, from a wheel and from a git URL."""

import os
import secrets
import subprocess
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from tools.lessons import CORE, NAMES, lesson

pytestmark = pytest.mark.slow
NOT_UTF_8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.fixture(scope="module")
def wheel(workspace, repository):
    subprocess.run(["uv", "build", "-q", "-o", workspace / "dist", repository], check=True)
    (path,) = workspace.glob("dist/*.whl")
    return path


@pytest.fixture(scope="module")
def programs(workspace, wheel, bare_python):
    """The programs of an environment with the newest of everything that the ranges allow."""
    folder = workspace / "from wheel"
    subprocess.run(["uv", "venv", "-q", "-p", bare_python("3.13"), folder], check=True)
    subprocess.run(
        ["uv", "pip", "install", "-q", "-U", "-p", folder, wheel], cwd=folder, check=True
    )
    return folder / "bin"


@pytest.mark.course
def test_the_core_lessons_run_on_the_newest_versions(programs, run_all):
    notebooks = {name: lesson(name, claims=True) for name in CORE}
    run_all(programs / "python", notebooks, lambda _: NOT_UTF_8)


def test_a_teacher_hands_out_and_marks_with_no_checkout(programs, tmp_path):
    def command(*arguments):
        variables = os.environ | NOT_UTF_8 | {"PYTHONPATH": ""}
        run = [programs / "embedding-lab", *arguments]
        subprocess.run(run, cwd=tmp_path, env=variables, check=True)

    command("copy", "out", "--standalone", "--no-solutions", "--no-hints")
    text = (tmp_path / "out" / "03_padding.ipynb").read_text("utf-8")
    assert "_set_up(" in text and "<summary>Hint" not in text and "<summary>Sol" not in text
    answer = "return ([0] * length + ids)[-length:]"
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "Zoë").write_text(text.replace("raise NotImplementedError", answer), "utf-8")
    command("mark", "in")
    assert "\nZoë,03_padding,1," in (tmp_path / "in" / "marks.csv").read_text("utf-8")


def test_a_git_address_installs_the_same_files_as_the_wheel(wheel, repository, tmp_path):
    def installed(source, folder):
        install = ["uv", "pip", "install", "-q", "--no-deps", "--target", folder, source]
        subprocess.run([*install, "-p", sys.executable], cwd=tmp_path, check=True)
        files = filter(Path.is_file, folder.glob("helpers/**/*"))
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}

    from_git = installed(f"git+{repository.as_uri()}", tmp_path / "git")
    assert from_git == installed(wheel, tmp_path / "wheel")
    assert {f"helpers/lessons/{NAMES[0]}.ipynb", "helpers/cli/originals_0_1_0.json"} < set(from_git)


def test_the_command_opens_lessons_that_run(
    programs, offline, try_first_lesson, type_in_terminal, tmp_path
):
    import psutil

    from tools.browser import chromium, free_port, serving

    folder, port, token = tmp_path / "mes leçons", free_port(), secrets.token_hex()
    own = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"], str(tmp_path / "jupyter"))
    variables = os.environ | offline | NOT_UTF_8 | own | {"JUPYTER_TOKEN": token}
    command = [programs / "embedding-lab", folder.name, "--no-browser", f"--port={port}"]
    with serving(command, port, cwd=tmp_path, env=variables) as server, chromium() as page:
        sockets = psutil.Process(server.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
        with pytest.raises(HTTPError, match="403"):
            build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/api/contents")

        page.goto(f"http://127.0.0.1:{port}/?token={token}")
        try_first_lesson(page)
        # The server's output is redirected, and its environment was never activated.
        assert "0 added, 0 updated" in type_in_terminal(page, "embedding-lab update")
