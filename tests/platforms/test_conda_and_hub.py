"""environment.yml, and then a real JupyterHub in the same environment."""

import json
import os
import subprocess
from pathlib import Path

import nbformat
import pytest

from helpers.cli.copying import handouts
from tools.lessons import NAMES

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def environment(workspace, repository):
    folder = workspace / "conda"
    create = ["micromamba", "create", "-qy", "-p", folder, "-f", "environment.yml"]
    subprocess.run(create, cwd=repository, check=True)
    return folder


@pytest.mark.course
def test_every_lesson_runs_in_the_conda_environment(environment, data, run_all, tmp_path):
    command, folder = environment / "bin" / "embedding-lab", tmp_path / "lessons"
    variables = {"EMBEDDING_LAB_DATA": str(data)}
    said = subprocess.check_output([command, "check"], env=os.environ | variables, text=True)
    assert "Ready for class" in said and "absent" not in said
    subprocess.run([command, "copy", folder], check=True)
    notebooks = {name: nbformat.read(folder / f"{name}.ipynb", 4) for name in NAMES}
    run_all(environment / "bin" / "python", notebooks, lambda _: variables)


@pytest.fixture(scope="module")
def hub(environment, data):
    from tools.hub import running_hub

    if os.geteuid() != 0 and not os.environ.get("CI"):
        pytest.skip("Only root can add the accounts that the Hub logs in.")
    install = ["micromamba", "install", "-qy", "-p", environment, "-c", "conda-forge"]
    subprocess.run([*install, "jupyterhub"], check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EMBEDDING_LAB_DATA", str(data))
        with running_hub(environment, 2) as hub:
            yield hub


def log_in(page, hub, name, password):
    while not page.goto(f"{hub.address}/hub/login").ok:  # the proxy is up before its first route
        page.wait_for_timeout(500)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(password)
    page.locator("#login_submit").click()


def test_the_hub_admits_only_the_class_with_their_own_passwords(hub):
    from playwright.sync_api import expect

    from tools.browser import chromium

    (first, _), (_, anothers) = hub.passwords.items()
    with chromium() as page:
        for name, password in [(first, anothers), hub.outsider]:
            log_in(page, hub, name, password)
            expect(page.get_by_text("Invalid username or password")).to_be_visible()


def test_a_learner_has_lessons_data_limits_and_a_private_kernel(
    hub, data, try_first_lesson, type_in_terminal
):
    import psutil

    from tools.browser import chromium

    (name, password), (classmate, _) = hub.passwords.items()
    with chromium() as page:
        log_in(page, hub, name, password)
        try_first_lesson(page)
        limits = "echo $(ulimit -u) $(ulimit -d) $(test -w $EMBEDDING_LAB_DATA; echo $?)"
        said = type_in_terminal(page, f"embedding-lab update; {limits}")
        assert "0 added, 0 updated" in said and f"1024 {4 * 2**20} 1" in said

        theirs = [p for p in psutil.process_iter(["username"]) if p.info["username"] == name]
        (kernel,) = (p for p in theirs if "ipykernel_launcher" in p.cmdline())
        variables = kernel.environ()
        home = Path(variables["HOME"])
        assert sorted(path.name for path in home.glob("my-lessons/*.ipynb")) == handouts()
        assignments = [path.read_text() for path in home.glob("my-lessons/assignment*")]
        assert assignments and not any("Model answer" in text for text in assignments)
        assert (variables["EMBEDDING_LAB_DATA"], variables["CPU_LIMIT"]) == (str(data), "1.0")

        (connection,) = home.glob(".kernels/kernel-*.json")
        assert json.loads(connection.read_text())["transport"] == "ipc"
        sockets = [path for path in home.glob(".kernels/*") if path.is_socket()]
        assert len(sockets) == 5
        for account, refused in [(name, 0), (classmate, 1)]:
            assert (
                subprocess.call(["test", "-e", sockets[0]], user=account, extra_groups=[])
                == refused
            )
