"""Lesson 11 from top to bottom, on a learner's own files."""

import nbformat
import pytest

from helpers import load_classifier

pytestmark = pytest.mark.slow


def test_from_an_upload_to_a_downloaded_model(lab, tmp_path):
    notebook = lab.lesson("11_your_own_data")
    end = next(n for n, cell in enumerate(notebook.cells) if "cautionary tale" in cell.source)
    del notebook.cells[end:]
    nbformat.write(notebook, tmp_path / "lesson.ipynb")
    moods = {"很好": "good", "太差": "bad", "一般": "mixed"}
    rows = [f"第{n}个东西{word}啊,{mood}" for n in range(40) for word, mood in moods.items()]
    (tmp_path / "mine.csv").write_text("\n".join(["text,label", *rows]), encoding="utf-8")
    (tmp_path / "notes.txt").write_text("alpha beta gamma\n" * 5000 + "late word\n" * 50)

    with lab.jupyterlab(tmp_path / "lesson.ipynb", height=900) as page:
        panels = page.locator(".live-panel")

        def panel(text):
            return panels.filter(has_text=text).first

        def upload(into, name):
            with page.expect_file_chooser() as chooser:
                into.get_by_role("button", name="Upload").click()
            chooser.value.set_files(tmp_path / name)
            lab.expect(into).to_contain_text(f"from {name}")

        lab.run_all(page)
        lab.expect(panel("tokens of the example")).to_be_visible()
        upload(panels.first, "mine.csv")
        lab.expect(panel("Each label, weakest first")).to_contain_text("Out of date")
        lab.expect(page.get_by_role("button", name="Save the model")).to_be_disabled()
        page.locator(".jp-RenderedMarkdown", has_text="Check the preview").click()
        lab.obey(lab.picture(panel("Max length")))
        lab.expect(panel("validation rows of mine.csv")).to_contain_text("mixed")

        lab.control(panel("Max length"), "Embedding dimension").press("End")
        lab.expect(panel("validation rows of mine.csv")).to_contain_text("Out of date")
        page.get_by_role("button", name="Save the model").click()
        with page.expect_download() as download:
            panel("Saved as").get_by_role("link").first.click()
        saved = load_classifier(download.value.path())
        assert saved.settings.embedding_dim == 64
        assert saved.predict("这个太差了").idxmax(axis=1)[0] == "bad"

        upload(panel("characters from"), "notes.txt")
        page.locator(".jp-RenderedMarkdown", has_text="After you give it a file").click()
        lab.obey(lab.picture(panel("tokens of the example")))
        lab.control(panel("15,100 tokens of notes.txt"), "Word").fill("late")
        lab.expect(lab.picture(panel("tokens of notes.txt"))).to_contain_text("“late”, by cosine")
        lab.expect(page.locator(".jp-OutputArea-output[data-mime-type*=stderr]")).to_have_count(0)
