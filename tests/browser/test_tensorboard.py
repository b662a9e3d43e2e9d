"""The export, in TensorBoard's real projector."""

import sys
from contextlib import contextmanager

import pytest

from helpers import export_projector

pytestmark = pytest.mark.slow


@contextmanager
def projector(folder):
    from tools import browser

    port = browser.free_port()
    command = [sys.executable, "-m", "tensorboard.main", f"--logdir={folder}", f"--port={port}"]
    command += ["--host=127.0.0.1", "--load_fast=false"]
    with browser.serving(command, port), browser.chromium() as page:
        page.goto(f"http://127.0.0.1:{port}/#projector")
        for _ in range(240):
            for frame in page.frames:
                if frame.locator("span.numDataPoints").count():
                    yield frame, browser.expect
                    return
            page.wait_for_timeout(250)
        pytest.fail("The projector did not appear.")


@pytest.mark.parametrize("dimension", [1, 16])
def test_the_projector_counts_and_finds_words(classifier, tmp_path, dimension):
    words = [*classifier.words[:500], "a\tb", "two\nlines", '"', " ", "crème", "crèmes"]
    export_projector(words, classifier.vectors[:, :dimension], tmp_path)
    with projector(tmp_path) as (frame, expect):
        expect(frame.locator("span.numDataPoints")).to_have_text("506")
        frame.locator("#search-box input").fill("crème")
        expect(frame.locator(".matches-list .label")).to_have_text(["crème", "crèmes"])


def test_a_blank_label_breaks_a_hand_made_export(classifier, tmp_path):
    """The mismatch that docs/errors.md describes."""
    export_projector(classifier.words[:50], classifier.vectors, tmp_path)
    (tmp_path / "meta.tsv").write_text("\n".join(["", "", *classifier.words[2:50]]) + "\n")
    with projector(tmp_path) as (frame, expect):
        expect(frame.get_by_text("do not match").first).to_be_attached()
