import pytest


@pytest.fixture
def lab():
    """Imported late, because the quick tests run without Playwright."""
    from tools import browser

    return browser
