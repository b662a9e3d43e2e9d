"""The file panel in JupyterLab in Chromium, on a server with Jupyter's default settings."""

import nbformat
import pytest

pytestmark = pytest.mark.slow
CELL = """\
import pandas as pd
from helpers.panels.files import LabelledFilePanel
LabelledFilePanel(pd.DataFrame({"text": ["fine", "poor"], "label": [1, 0]}))"""


def test_uploads_large_repeated_and_unclear(tmp_path):
    from tools import browser as lab

    notebook = lab.lesson("00_start_here")
    notebook.cells = [nbformat.v4.new_code_cell(CELL)]
    nbformat.write(notebook, tmp_path / "try.ipynb")
    rows = "".join(f"note number {n},{'ab'[n % 2]}\n" for n in range(12))
    unclear = "".join(f"it was day {n},{'xy'[n % 2]},{'pqr'[n % 3]}\n" for n in range(12))
    files = {
        "small.csv": f"text,label\n{rows}",
        "large.csv": "text,label\n" + rows.replace("note", "long " * 200_000),
        "unclear.csv": f"Answer,When,Mood\n{unclear}",
        "untidy.csv": f"Survey\ntext,label\n{rows}text,label\n,a\nno label,\na,b,c\nodd one,z\n",
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content)

    with lab.jupyterlab(tmp_path / "try.ipynb", height=900) as page:
        lab.run_all(page)
        panel = page.locator(".live-panel")

        def shows(text):
            lab.expect(lab.picture(panel)).to_contain_text(text)
            assert lab.picture(panel).evaluate("card => card.scrollHeight <= card.clientHeight")

        def upload(name):
            with page.expect_file_chooser() as chooser:
                panel.get_by_role("button", name="Upload").click()
            chooser.value.set_files(tmp_path / name)

        for _ in range(2):
            upload("small.csv")
            shows("12 rows from small.csv")
            panel.get_by_role("button", name="Reset").click()
            shows("2 rows from the example")
        for _ in range(2):
            upload("large.csv")
            shows("large.csv is over 10 MB")
            upload("small.csv")
            shows("12 rows from small.csv")
        lab.control(panel, "File or folder").fill("large.csv")
        lab.control(panel, "File or folder").press("Enter")
        shows("12 rows from large.csv")
        upload("unclear.csv")
        shows("Several columns could be the label")
        shows("it was day 4")
        lab.control(panel, "Label column").select_option(label="Mood")
        shows("labels from 'Mood'")
        upload("untidy.csv")
        shows("13 rows from untidy.csv")


def test_a_long_list_of_documents_scrolls(tmp_path):
    from tools import browser as lab

    (folder := tmp_path / "notes").mkdir()
    for number in range(500):
        (folder / f"note {number}.txt").write_text("A note.")
    cell = "from helpers.panels.documents import DocumentsPanel\nDocumentsPanel({'a.txt': 'A.'})"
    with lab.notebook_page(cell) as page:
        panel = page.locator(".live-panel")
        lab.control(panel, "File or folder").fill(str(folder))
        lab.control(panel, "File or folder").press("Enter")
        lab.expect(panel).to_contain_text("note 499.txt")
        assert panel.bounding_box()["height"] < 400
