"""environment.yml, and then a real JupyterHub in the same environment."""

import json
import os
import re
import subprocess
from urllib.error import HTTPError

import nbformat
import pytest

from tools.lessons import NAMES

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def environment(workspace, repository):
    folder = workspace / "conda"
    create = ["micromamba", "create", "-qy", "-p", folder, "-f", "environment.yml"]
    subprocess.run(create, cwd=repository, check=True)
    return folder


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
    from tools.hub_load import running_hub

    if os.geteuid() != 0 and not os.environ.get("CI"):
        pytest.skip("Only root can add the accounts that the Hub logs in.")
    install = ["micromamba", "install", "-qy", "-p", environment, "-c", "conda-forge"]
    subprocess.run([*install, "jupyterhub"], check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EMBEDDING_LAB_DATA", str(data))
        with running_hub(environment, 6) as hub:
            yield hub


@pytest.fixture(scope="module")
def learners(hub):
    from tools.hub_load import at_the_playground

    with at_the_playground(hub) as learners:
        yield learners


def test_the_hub_admits_only_the_class_with_their_own_passwords(hub):
    from tools.hub_load import Learner

    (first, _), (_, anothers), *_ = hub.passwords.items()
    for name, password in [(first, anothers), hub.outsider]:
        with pytest.raises(HTTPError, match="403"):
            Learner(hub, name).log_in(password)


def test_six_learners_at_once_all_get_the_same_results(learners):
    from tools.hub_load import play

    accuracies = [
        [float(re.search(r"([\d.]+)% on validation", move.picture)[1]) for move in moves]
        for moves in play(learners)
    ]
    assert accuracies == [accuracies[0]] * 6
    assert 80 < accuracies[0][0] < accuracies[0][-1]  # 1,000 words, and then 10,000 again


def test_a_learner_has_their_lessons_the_shared_data_and_limits(learners, data):
    learner = learners[0]
    listing = json.loads(learner.request(f"/user/{learner.name}/api/contents/my-lessons"))
    assert sorted(file["name"] for file in listing["content"]) == [f"{n}.ipynb" for n in NAMES]
    said = learner.run(
        "import getpass, os, resource\n"
        "from helpers.data.downloads import find_minilm\n"
        "from helpers.runtime import cpu_share\n"
        "print(getpass.getuser(), find_minilm().parent, os.access(find_minilm(), os.W_OK))\n"
        "print(cpu_share(), os.environ['TF_NUM_INTRAOP_THREADS'])\n"
        "print(resource.getrlimit(resource.RLIMIT_NPROC))"
    )
    assert said.splitlines() == [f"{learner.name} {data} False", "1 1", "(1024, 1024)"]
    with pytest.raises(RuntimeError, match="MemoryError"):
        learner.run("bytearray(5 * 2**30)")
    assert learner.run("print(panel.settings.epochs)") == "2\n"  # the kernel lives on


def test_a_browser_lands_on_the_first_lesson_and_its_panel_works(
    hub, try_first_lesson, type_in_terminal
):
    from tools.browser import chromium

    name, password = list(hub.passwords.items())[-1]
    with chromium() as page:
        page.goto(hub.address)
        page.get_by_label("Username").fill(name)
        page.get_by_label("Password").fill(password)
        page.locator("#login_submit").click()
        try_first_lesson(page)
        assert "0 added, 0 updated" in type_in_terminal(page, "embedding-lab update")
