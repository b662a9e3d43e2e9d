import os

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
    """The path of an optional download. Tests never fetch one, and CI must not skip."""

    def locate(name):
        path = downloads.find(*downloads.DOWNLOADS[name].names)
        if path is None:
            refuse = pytest.fail if os.environ.get("CI") else pytest.skip
            refuse(f"'{name}' is absent. Run embedding-lab fetch, or set EMBEDDING_LAB_DATA.")
        return path

    return locate
