from pathlib import Path

import pandas as pd
import pytest

from helpers.panels.files import LabelledFilePanel, PlainFilePanel

FILES = Path(__file__).parent.parent / "fixtures" / "files"
EXAMPLE = pd.DataFrame({"text": ["fine", "poor"], "label": [1, 0]})
EXAMPLE.attrs["name"] = "two reviews"
ROWS = "".join(f"<b>note</b> number {n},{'xy'[n % 2]},{'pqr'[n % 3]}\n" for n in range(12))


def upload(panel, content, name="my.csv", version=8):
    file = {"content": content}
    panel.uploader._receive({"new": {name: file} if version == 7 else [{"name": name, **file}]})


def assert_unusable(panel, reason):
    assert reason in panel.picture
    with pytest.raises(ValueError, match=f"no usable file.*{reason}"):
        _ = panel.content


@pytest.mark.parametrize("version", [7, 8])
def test_an_upload_with_ambiguous_columns(version):
    panel = LabelledFilePanel(EXAMPLE)
    upload(panel, f"text,colour,size\n{ROWS}".encode(), version=version)
    assert_unusable(panel, "Several columns")
    assert "menus above" in panel.picture and "label=" not in panel.picture
    assert "&lt;b&gt;note&lt;/b&gt; number 4" in panel.picture and "<b>note" not in panel.picture
    panel.controls["label"].value = "size"
    assert list(panel.content.label[:3]) == ["p", "q", "r"] and panel.name == "my.csv"
    assert "12 rows from my.csv" in panel.picture and "&lt;b&gt;note" in panel.picture
    panel.reset()
    assert panel.content is EXAMPLE and panel.name == "two reviews"


def test_header_sheet_and_encoding_can_be_chosen_and_do_not_outlast_the_file():
    panel = LabelledFilePanel(EXAMPLE)
    panel.set(path=str(FILES / "first_row_rare_label.csv"))
    assert len(panel.content) == 20 and "Row 1 is the header" in panel.picture
    panel.set(header="none")
    assert len(panel.content) == 21
    panel.set(path=str(FILES / "notes_sheet_first.xlsx"))
    assert len(panel.content) == 20
    panel.set(sheet="Read me")
    assert_unusable(panel, "only one column")
    panel.set(path=str(FILES / "polish_cp1250.csv"))
    panel.set(encoding="utf-8")
    assert_unusable(panel, "cannot be read")
    panel.set(encoding="cp1252")
    assert panel.content.text[0].startswith("Œwietny")


def test_an_upload_that_is_too_large_is_explained_and_used_if_it_arrives(monkeypatch):
    panel = PlainFilePanel("Some text.")
    first = panel.uploader.box.children[0]
    panel.uploader._expect({"new": [{"name": "book.txt", "size": 11_000_000}]})
    assert_unusable(panel, "book.txt is over 10 MB")
    assert "file browser" in panel.picture and panel.uploader.box.children[0] is not first
    upload(panel, "Déjà vu".encode("utf-16"), "book.txt")
    assert (panel.content, panel.name) == ("Déjà vu", "book.txt") and "UTF-16" in panel.picture
    assert "Files pane" not in panel.picture
    monkeypatch.setenv("COLAB_RELEASE_TAG", "replica")
    assert "Files pane" in PlainFilePanel("Some text.").picture


@pytest.mark.parametrize("make", [lambda: LabelledFilePanel(EXAMPLE), lambda: PlainFilePanel("Hi")])
def test_a_bad_file_leaves_nothing_of_the_one_before(make, tmp_path):
    panel = make()
    for content, reason in [(b" \n", "is empty"), (bytes(range(256)), "is binary")]:
        upload(panel, f"text,label,size\n{ROWS}".encode())
        assert len(panel.content) >= 12
        upload(panel, content)
        assert_unusable(panel, reason)
        assert "number 1" not in panel.picture
    panel.set(path=str(tmp_path / "absent.csv"))
    assert_unusable(panel, "no file or folder")
