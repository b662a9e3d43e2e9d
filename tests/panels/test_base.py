import pytest

from helpers.drawing.markup import Html
from helpers.panels import base
from helpers.panels.base import Panel
from helpers.panels.controls import slider, text_box


@pytest.fixture(autouse=True)
def one_frame_a_slice(monkeypatch):
    monkeypatch.setattr(base, "SLICE", 0)


def pong(panel, times=1):
    """What the browser does."""
    for _ in range(times):
        panel._pong.value = panel._ping.value


def counting():
    def draw(n):
        for step in range(5):
            if n == 9 and step == 1:
                raise ValueError("<nine>")
            if n == 8 and step == 1:
                raise KeyboardInterrupt
            yield Html(f"{n}:{step}")

    return Panel(draw, {"n": slider("N", range(10), 0)}, 50)


def test_without_a_browser_work_finishes_at_once_and_errors_raise():
    panel = counting()
    panel.set(n=2)
    assert (panel.picture, panel.busy) == ("2:4", False)
    with pytest.raises(ValueError, match="nine"):
        panel.set(n=9)


def test_a_newer_change_supersedes_and_stale_pongs_do_nothing():
    panel = counting()
    pong(panel)
    panel.set(n=1)
    stale = panel._ping.value
    panel.set(n=2)
    panel._pong.value = stale
    assert (panel.picture, panel.busy) == ("2:0", True)
    pong(panel, 9)
    assert (panel.picture, panel.busy) == ("2:4", False)


def test_stop_and_reset():
    panel = counting()
    pong(panel)
    panel.set(n=3)
    panel.stop_button.click()
    pong(panel, 9)
    assert panel.picture == "3:0" and "Stopped" in panel.status.value
    panel.reset()
    pong(panel, 9)
    assert (panel.picture, panel.status.value) == ("0:4", "")


@pytest.mark.parametrize(("n", "shown"), [(9, "ValueError: &lt;nine&gt;"), (8, "Interrupted")])
def test_with_a_browser_errors_appear_in_the_panel(n, shown):
    panel = counting()
    pong(panel)
    panel.set(n=n)
    pong(panel, 9)
    assert shown in panel.view.value and not panel.busy
    panel.set(n=1)
    pong(panel, 9)
    assert panel.picture == "1:4"


def test_long_text_is_cut_and_says_so():
    panel = Panel(lambda text: Html(len(text)), {"text": text_box("Text", "x" * 10**6)}, 50)
    assert panel.picture == "5000" and "5,000" in panel.status.value


def test_colab_gets_no_still_picture(monkeypatch):
    shown = []
    monkeypatch.setattr(base, "display", lambda bundle, raw: shown.append(bundle))
    counting()._ipython_display_()
    assert "0:4" in shown[0]["text/html"] and len(shown) == 2
    monkeypatch.setenv("COLAB_RELEASE_TAG", "any")
    counting()._ipython_display_()
    assert len(shown) == 3 and "text/html" not in shown[2]
