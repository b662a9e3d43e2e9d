"""The course installed outside its checkout: from a wheel, from a git URL, and by start.py."""

import os
import secrets
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest

from tools.lessons import NAMES

pytestmark = pytest.mark.slow
NOT_UTF_8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.fixture(scope="module", params=["wheel", "git"])
def programs(request, workspace, repository):
    """The folder of programs of a new environment."""
    folder = workspace / f"from {request.param}"
    subprocess.run(["uv", "venv", "-q", "-p", sys.executable, folder], check=True)
    source = f"git+{repository.as_uri()}"
    if request.param == "wheel":
        subprocess.run(["uv", "build", "-q", "-o", folder / "dist", repository], check=True)
        (source,) = folder.glob("dist/*.whl")
    install = ["uv", "pip", "install", "-q", "-p", folder / "bin" / "python", source]
    subprocess.run(install, cwd=folder, check=True)
    return folder / "bin"


def test_the_command_opens_lessons_that_run(programs, offline, run_all, try_first_lesson, tmp_path):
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

    notebooks = {name: nbformat.read(folder / f"{name}.ipynb", 4) for name in (NAMES[1], NAMES[7])}
    run_all(programs / "python", notebooks, lambda _: NOT_UTF_8)


def test_start_py_installs_a_new_clone_which_then_needs_no_network(repository, offline, workspace):
    clone = workspace / "le cours d'été"
    subprocess.run(["git", "clone", "-q", repository, clone], check=True)
    start = [sys._base_executable, "start.py"]  # this environment's own Python has no pip
    variables = {k: v for k, v in os.environ.items() if not k.startswith(("UV", "VIRTUAL_ENV"))}
    subprocess.run([*start, "copy"], cwd=clone, env=variables, check=True)
    said = subprocess.check_output([*start, "check"], cwd=clone, env=variables | offline, text=True)
    assert "Ready for class" in said
    assert sorted(path.stem for path in (clone / "my-lessons").iterdir()) == NAMES
    assert subprocess.check_output(["git", "status", "--porcelain"], cwd=clone) == b""
