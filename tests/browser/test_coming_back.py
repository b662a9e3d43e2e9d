"""Whatever has happened, the screen says what to do, and doing that works."""

import re

import pytest

pytestmark = pytest.mark.slow
SESSION = "jupyterapp.shell.currentWidget.sessionContext"
LONG_RUN = """\
from helpers import Settings
playground = Playground(training, validation, Settings(head="gru", epochs=500))
playground"""


def press_what_it_says(lab, panel, saying):
    lab.expect(panel).to_contain_text(saying)
    name = re.search(r"[Pp]ress (Run \w+)", panel.inner_text())[1]
    panel.get_by_role("button", name=name).click()


def assert_it_retrains(lab, page):
    panel = page.locator(".live-panel:visible").first
    lab.expect(lab.picture(panel)).to_contain_text("on validation")
    lab.control(panel, "Vocabulary size").press("ArrowLeft")
    lab.expect(lab.picture(panel)).to_contain_text(re.compile("80,017 param.*on validation"))
    lab.expect(page.locator(".still-panel").first).to_be_hidden()


def save(page):
    page.evaluate("() => jupyterapp.commands.execute('docmanager:save').then(() => null)")


def test_a_saved_lesson_is_opened_again(lab, tmp_path):
    cells = lab.code_of("06_playground")
    exercise = next(cell for cell in cells if "check(" in cell)
    path = lab.write_notebook(tmp_path / "mine.ipynb", [*cells[:2], exercise])
    with lab.jupyterlab(path, height=1600) as page:
        lab.run_all(page)
        still = page.locator(".still-panel")
        lab.expect(still).to_contain_text("on validation")
        save(page)
        page.evaluate(f"{SESSION}.shutdown()")
        page.reload()  # the same server, which trusts the notebook
        lab.wait_for_kernel(page)
        lab.expect(still).to_contain_text("on validation")
        lab.expect(page.get_by_text("model not found")).to_be_hidden()
        lab.obey(still)
        assert_it_retrains(lab, page)
        lab.expect(still).to_contain_text("80,017 parameters")
        save(page)

    with lab.jupyterlab(path, height=1600) as page:  # another, which does not
        still, feedback = page.locator(".still-panel"), page.locator(".jp-OutputArea").last
        lab.expect(still).to_contain_text(re.compile("80,017 param.*on validation"))
        assert still.locator("img").evaluate("image => image.decode().then(() => true)")
        lab.obey(feedback)
        assert_it_retrains(lab, page)


def test_an_exercise_is_run_in_a_new_kernel(lab, tmp_path):
    cells = lab.code_of("03_padding")
    exercise = next(cell for cell in cells if "check(" in cell)
    with lab.jupyterlab(lab.write_notebook(tmp_path / "mine.ipynb", [cells[0], exercise])) as page:
        lab.run_cell(page, 1)
        output = page.locator(".jp-OutputArea").last
        lab.expect(output).to_contain_text("NameError")
        lab.obey(output)
        lab.expect(output).to_contain_text("Not done yet")


@pytest.mark.parametrize("ending", ["restartKernel", "shutdown"])
def test_the_kernel_ends_during_a_run(lab, ending):
    with lab.playground_page() as (page, panel):
        lab.control(panel, "Epochs").press("End")
        lab.expect(lab.picture(panel)).to_contain_text("No result yet")
        page.evaluate(f"{SESSION}.{ending}()")
        lab.expect(panel).to_be_hidden()
        if ending == "restartKernel":  # until it is back, the advice is that for no kernel
            lab.wait_for_kernel(page)
            lab.expect(page.locator(".still-panel .run-all")).to_be_visible()
        lab.obey(page.locator(".still-panel"))
        assert_it_retrains(lab, page)


def test_the_playground_is_made_again(lab):
    cells = ["# Text", "sweep_panel(playground)", "code_panel(playground)"]
    with lab.playground_page(*cells) as (page, panel):
        sweep, code = (page.locator(".live-panel").nth(n) for n in (1, 2))
        lab.control(panel, "Vocabulary size").press("ArrowLeft")
        lab.expect(code).to_contain_text("Embedding(5000")
        lab.expect(sweep).not_to_contain_text("Out of date")
        lab.run_cell(page, 1)
        lab.expect(sweep).to_contain_text("Out of date")
        lab.expect(code).to_contain_text("Click the text just below the playground")
        page.locator(".jp-MarkdownCell").click()
        lab.obey(code)
        lab.expect(code).not_to_contain_text("Out of date")
        lab.control(panel, "Embedding dimension").press("ArrowLeft")
        lab.expect(code).to_contain_text("Embedding(10000, 8")
        lab.expect(sweep).not_to_contain_text("Out of date")


def test_first_runs_can_be_stopped(lab):
    setup = lab.code_of("06_playground")[0]
    busy = "from helpers.panels.worker import BUSY\nprint(len(BUSY), 'busy')"
    with lab.notebook_page(setup, LONG_RUN, "sweep_panel(playground)", busy) as page:
        playground, sweep = (page.locator(".live-panel").nth(n) for n in (0, 1))
        lab.expect(lab.picture(playground)).to_contain_text("steps done")
        playground.get_by_role("button", name="Stop").click()
        lab.expect(playground).to_contain_text("Stopped")
        lab.expect(lab.picture(sweep)).to_contain_text("0 of 10 runs done")
        sweep.get_by_role("button", name="Stop").click()
        press_what_it_says(lab, sweep, "Stopped")
        lab.expect(sweep).not_to_contain_text("Stopped")
        page.evaluate("jupyterapp.commands.execute('notebook:interrupt-kernel')")
        press_what_it_says(lab, sweep, "Interrupted")
        lab.expect(sweep).not_to_contain_text("Interrupted")
        lab.expect(page.locator("body")).not_to_contain_text("KeyboardInterrupt")

        for cell in (2, 2, 3):  # a replaced sweep must not go on training unseen
            lab.run_cell(page, cell)
        lab.expect(page.locator(".jp-OutputArea").last).to_have_text("1 busy")


def test_a_front_end_that_never_answers_a_ping(lab):
    broken = "import ipywidgets\nipywidgets.jsdlink = lambda source, target: None"
    with lab.notebook_page(broken, *lab.code_of("06_playground")[:2]) as page:
        press_what_it_says(lab, page.locator(".live-panel"), "Waiting to start")
        assert_it_retrains(lab, page)


def test_a_second_file_is_given(lab, tmp_path):
    cells = [
        "from helpers import split_labelled\n"
        "from helpers.data.imdb import load_short_reviews\n"
        "from helpers.panels.files import LabelledFilePanel\n"
        "from helpers.panels.playground import Playground\n"
        "chosen = LabelledFilePanel(load_short_reviews())\nchosen",
        "# Text",
        "training, validation = split_labelled(chosen.content)",
        "playground = Playground(training, validation, source=chosen)\nplayground",
        "print('labels:', *playground.classifier.label_names)",
    ]
    rows = "".join(f"a note about {n} things,{('cat', 'dog')[n % 2]}\n" for n in range(50))
    (tmp_path / "pets.csv").write_text(f"text,label\n{rows}")
    with lab.notebook_page(*cells, height=2000) as page:
        files, playground = (page.locator(".live-panel").nth(n) for n in (0, 1))
        labels = page.locator(".jp-OutputArea").last
        lab.expect(labels).to_contain_text("labels: negative positive")
        lab.expect(playground).to_contain_text("on validation")
        lab.control(files, "File or folder").fill(str(tmp_path / "pets.csv"))
        lab.control(files, "File or folder").press("Enter")
        lab.expect(playground).to_contain_text("Click the text just below the file panel")
        lab.expect(lab.control(playground, "Head")).to_be_disabled()
        lab.run_cell(page, 4)
        lab.expect(labels).to_contain_text("The playground is out of date")
        page.locator(".jp-MarkdownCell").click()
        lab.obey(playground)
        lab.expect(labels).to_contain_text("labels: cat dog")
        lab.expect(playground).to_contain_text("Trained on 40 texts")
