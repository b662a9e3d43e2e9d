"""The lessons as a learner uses them, in JupyterLab in Chromium."""

import re
import shutil

import nbformat
import pytest

pytestmark = pytest.mark.slow
SUBSHELLS = "@jupyterlab/apputils-extension/kernels-settings"


@pytest.fixture
def lab():
    """Imported late, because the quick tests run without Playwright."""
    from tools import browser

    return browser


def result(lab, panel, showing):
    """The accuracy on screen, once the run for the settings that show `showing` has ended."""
    pattern = re.compile(f"{re.escape(showing)}.*on validation", re.DOTALL)
    lab.expect(lab.picture(panel)).to_contain_text(pattern)
    return float(re.search(r"([\d.]+)% on validation", lab.picture(panel).inner_text())[1])


def press(panel, name):
    panel.get_by_role("button", name=name).click()


def start_a_long_run(lab, panel):
    lab.control(panel, "Head").select_option(label="GRU (slow)")
    lab.expect(lab.picture(panel)).to_contain_text("steps done")


@pytest.mark.parametrize("subshells", ["disabled", "perCommTarget"])
def test_the_playground(lab, subshells):
    with lab.playground_page(settings={SUBSHELLS: {"commsOverSubshells": subshells}}) as (
        page,
        panel,
    ):
        lab.expect(page.locator(".still-panel")).to_be_hidden()
        box = panel.bounding_box()
        assert box["y"] + box["height"] < 695 and box["x"] + box["width"] < 1280
        assert lab.picture(panel).evaluate("card => card.scrollHeight <= card.clientHeight")
        default = result(lab, panel, "160,017 parameters")
        press(panel, "Pin this run")
        lab.expect(panel).to_contain_text("the default settings")

        for _ in range(9):
            lab.control(panel, "Vocabulary size").press("ArrowLeft")
        assert result(lab, panel, ": 817 parameters") < default - 15
        press(panel, "Reset")
        assert result(lab, panel, "160,017 parameters") == default
        for _ in range(4):
            lab.control(panel, "Embedding dimension").press("ArrowLeft")
        assert result(lab, panel, "10,002 parameters") < default

        lab.control(panel, "Preset").select_option(label="Flatten memorises")
        front = result(lab, panel, "Flatten (1600,)")
        lab.control(panel, "Max length").press("ArrowRight")
        longer = result(lab, panel, "Flatten (3200,)")
        lab.control(panel, "Padding side").select_option(label="post (at the end)")
        assert len({front, longer, result(lab, panel, "000Ids (200,)")}) == 3

        start_a_long_run(lab, panel)
        press(panel, "Stop")
        lab.expect(panel).to_contain_text("Stopped before the end")
        lab.expect(lab.picture(panel)).to_contain_text("No result yet")


def test_two_playgrounds_survive_interrupt_reload_and_restart(lab):
    second = "other = Playground(training, validation)\nother"
    with lab.playground_page(second) as (page, panel):
        other = page.locator(".live-panel").nth(1)
        default = result(lab, other, "160,017 parameters")
        start_a_long_run(lab, panel)
        lab.control(other, "Vocabulary size").press("ArrowLeft")
        result(lab, other, "80,017 parameters")

        page.evaluate("jupyterapp.commands.execute('notebook:interrupt-kernel')")
        # An interrupt that lands between two slices of work is ignored, and the run finishes.
        lab.expect(lab.picture(panel)).to_contain_text(re.compile("Interrupted|on validation"))
        press(panel, "Reset")
        assert result(lab, panel, "160,017 parameters") == default

        lab.control(panel, "Preset").select_option(label="Unmasked GRU")
        lab.expect(lab.picture(panel)).to_contain_text("steps done")
        page.evaluate("() => jupyterapp.commands.execute('docmanager:save').then(() => null)")
        page.reload()
        assert result(lab, panel, "GRU (16,)") < 60

        press(panel, "Reset")
        assert result(lab, panel, "160,017 parameters") == default
        start_a_long_run(lab, panel)
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        lab.wait_for_kernel(page)
        lab.run_all(page)
        lab.control(panel, "Vocabulary size").press("ArrowLeft")
        result(lab, panel, "80,017 parameters")


def test_a_cell_run_fifty_times(lab):
    with lab.playground_page() as (page, panel):
        for _ in range(50):
            page.evaluate(
                """async () => {
                    jupyterapp.shell.currentWidget.content.activeCellIndex = 1;
                    await jupyterapp.commands.execute('notebook:run-cell');
                }"""
            )
        lab.expect(page.locator(".live-panel")).to_have_count(1)
        lab.control(panel, "Vocabulary size").press("ArrowLeft")
        result(lab, panel, "80,017 parameters")


def test_typing_uploading_and_an_exercise(lab, tmp_path):
    cells = [
        "from helpers import check, load_imdb, train_classifier\n"
        "from helpers.panels.score import score_panel\n"
        "training, _ = load_imdb()\nscore_panel(train_classifier(training))",
        "from helpers.panels.files import LabelledFilePanel\nLabelledFilePanel(training)",
        "def pad(ids, n):\n    return ids[-n:] + [0] * (n - len(ids))\ncheck(pad)",
    ]
    notebook = lab.lesson("00_start_here")
    notebook.cells = [nbformat.v4.new_code_cell(source) for source in cells]
    nbformat.write(notebook, tmp_path / "try.ipynb")
    rows = "".join(f"<img src=x> note number {n};{'ab'[n % 2]}\n" for n in range(12))
    (tmp_path / "mine.csv").write_text(f"text;label\n{rows}")

    with lab.jupyterlab(tmp_path / "try.ipynb", height=1600) as page:
        lab.run_all(page)
        score, files = (page.locator(".live-panel").nth(n) for n in (0, 1))
        lab.control(score, "Your review").fill("Dull and boring")
        lab.expect(lab.picture(score)).to_contain_text("likely to be negative")
        lab.control(score, "Your review").fill("wonderful " * 100_000)
        lab.expect(lab.picture(score)).to_contain_text("over 99% likely to be positive")
        lab.expect(score).to_contain_text("Only the first 5,000 characters")

        with page.expect_file_chooser() as chooser:
            press(files, "Upload")
        chooser.value.set_files(tmp_path / "mine.csv")
        lab.expect(lab.picture(files)).to_contain_text("12 rows from mine.csv")
        lab.expect(lab.picture(files)).to_contain_text("<img src=x> note number 0")
        lab.expect(page.locator(".jp-OutputArea").last).to_contain_text("Your zeros are at the end")


def test_a_committed_lesson_reads_without_running(lab, tmp_path):
    from tools.lessons import NOTEBOOKS

    path = shutil.copy(NOTEBOOKS / "06_playground.ipynb", tmp_path / "read.ipynb")
    with lab.jupyterlab(path, height=4000) as page:
        still = page.locator(".still-panel").first
        lab.expect(still).to_contain_text("on validation")
        lab.expect(still.locator("img")).to_be_visible()
        lab.expect(page.locator("body")).not_to_contain_text("model not found")
