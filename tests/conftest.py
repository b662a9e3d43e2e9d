import io
import os
import socket
import subprocess
import zipfile
from pathlib import Path

import pytest
from hypothesis import settings

import helpers
from helpers.data import downloads

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def imdb():
    return helpers.load_imdb()


@pytest.fixture(scope="session")
def classifier(imdb):
    return helpers.train_classifier(*imdb)


@pytest.fixture(scope="session")
def short_reviews():
    from helpers.data.imdb import load_short_reviews

    return load_short_reviews()


@pytest.fixture(scope="session")
def optional_data():
    """A data file's path. Tests never fetch one; given a data folder, CI cannot skip."""

    def locate(name):
        path = downloads.locate(name) if name in downloads.DOWNLOADS else downloads.find(name)
        if path is None:
            required = os.environ.get("CI") and os.environ.get("EMBEDDING_LAB_DATA")
            refuse = pytest.fail if required else pytest.skip
            refuse(f"'{name}' is absent. Run embedding-lab fetch, or set EMBEDDING_LAB_DATA.")
        return path

    return locate


@pytest.fixture(scope="session")
def offline():
    """Variables that send every web request to a port of ours that refuses connections."""
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{refusing.getsockname()[1]}"
        names = {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": "127.0.0.1,localhost"}
        yield names | {name.upper(): value for name, value in names.items()}


def _release(version, commit, tmp_path_factory):
    """A folder with the files of a release, from the project's history."""
    folder = tmp_path_factory.mktemp(version)
    archive = ["git", "archive", "--format=zip", commit]
    done = subprocess.run(archive, cwd=Path(__file__).parent.parent, capture_output=True)
    if done.returncode:
        refuse = pytest.fail if os.environ.get("CI") else pytest.skip
        refuse(f"Release {version} is absent. It needs a clone with the whole history.")
    zipfile.ZipFile(io.BytesIO(done.stdout)).extractall(folder)
    return folder


@pytest.fixture(scope="session")
def first_release(tmp_path_factory):
    return _release("0.1.0", "eafeb52", tmp_path_factory)


@pytest.fixture(scope="session")
def second_release(tmp_path_factory):
    return _release("0.2.0", "1f2f93c", tmp_path_factory)


@pytest.fixture(scope="session")
def third_release(tmp_path_factory):
    return _release("0.3.0", "c306096", tmp_path_factory)
