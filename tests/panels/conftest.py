from types import SimpleNamespace

import pytest

from helpers.panels import worker


@pytest.fixture
def one_step_a_slice(monkeypatch):
    monkeypatch.setattr(worker, "SLICE", 0)


@pytest.fixture
def pong(one_step_a_slice):
    """What the browser does."""

    def answer(panel, times=1):
        for _ in range(times):
            pair = panel.worker.turn % 2
            panel.worker.pongs[pair].value = panel.worker.pings[pair].value

    return answer


@pytest.fixture
def watched(monkeypatch):
    """As if a person were running a cell."""
    running = SimpleNamespace(cell="a cell")
    monkeypatch.setattr(worker, "watched_cell", lambda: running.cell)
    return running
