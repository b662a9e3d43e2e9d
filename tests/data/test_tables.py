import csv
import io
import json
import random

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers.data import tables
from helpers.data.labelled import candidates, pick_columns
from helpers.data.tables import read_plain_text, read_table

TEXTS = [
    "A warm, funny film",
    "The café scene was dull",
    'She said "never again" and left',
    "Naïve but charming; I liked it",
    "Two hours I won’t get back",
    "NA",
    "Superb acting, weak plot",
    "null",
    "Worth every penny of the £9",
    "A déjà vu of better films",
    "Lovely music throughout",
    "Too long and too loud",
]
ROWS = [[text, str(number % 2)] for number, text in enumerate(TEXTS)]
HEADER = ["text", "label"]


def written(rows, **options):
    stream = io.StringIO()
    csv.writer(stream, **options).writerows(rows)
    return stream.getvalue()


def workbook(**sheets):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


CLEAN = written([HEADER, *ROWS])
JSON_LINES = "".join(json.dumps({"text": text, "label": int(n)}) + "\n" for text, n in ROWS)


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")

    def save(content, name="data.csv"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder / name

    return save


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("header", [HEADER, ["Satz", "Urteil"], ["0", "1"], None])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_separators_headers_and_line_ends(save, separator, header, line_end):
    content = written([header or [], *ROWS], delimiter=separator, lineterminator=line_end)
    table = read_table(save(content))
    assert list(table) == (header or ["column 1", "column 2"])
    assert table.to_numpy().tolist() == ROWS
    assert list(table.index) == list(range(2, 14))


@pytest.mark.parametrize(
    "content",
    [
        "Film survey\n\n" + CLEAN,
        "Film survey,\n,\n" + CLEAN + ",\n\n  \n",
        "Film survey, spring term\n" + CLEAN,
        "sep=;\n" + written([HEADER, *ROWS], delimiter=";"),
        CLEAN.replace("\r\n", ",,\r\n"),
        CLEAN.replace("\r\n", "\r\r\n"),
        written([HEADER, *ROWS], quoting=csv.QUOTE_ALL).replace('","', '", "'),
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")),
        JSON_LINES + "\n",
    ],
    ids=range(11),
)
def test_files_as_people_save_them(save, content):
    assert read_table(save(content)).to_dict("list") == {"text": TEXTS, "label": ["0", "1"] * 6}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Отличный фильм, всем советую", "cp1251"),
        ("とても面白い映画でした。ストーリーも音楽も、俳優の演技も素晴らしいと思います。", "cp932"),
        ("这部电影非常好看，演员的表演很精彩", "gb18030"),
        ("Zoë and François, naïve café", "utf-8"),
    ],
)
def test_encodings_and_the_note_on_a_guessed_one(save, text, encoding):
    table = read_table(save(written([HEADER, *[[text, n] for n in "01" * 6]]).encode(encoding)))
    assert set(table.text) == {text}
    assert len(table.attrs["notes"]) == (encoding != "utf-8")


def test_unnamed_and_repeated_column_names(save):
    rows = [["", "text", "label", "label"], *([n, *row, "x"] for n, row in enumerate(ROWS))]
    assert list(read_table(save(written(rows)))) == ["column 1", "text", "label", "label (4)"]


@pytest.mark.parametrize("first", ['"Oh dear', '"Oh" dear', 'Oh "dear'])
@pytest.mark.parametrize("later", ["so it ends", 'so it ends"'])
def test_stray_quotes_and_commas_between_tabs_are_text(save, first, later):
    rows = [[f"well, {text}", label] for text, label in ROWS if "," not in text and '"' not in text]
    rows[1][0], rows[5][0] = first, later
    assert read_table(save("\n".join(map("\t".join, rows)))).to_numpy().tolist() == rows


@pytest.mark.parametrize("separator", ",\t")
def test_long_texts_and_quoted_line_breaks(save, separator):
    rows = [["word " * 50_000 + "end", "1"], *[[f"{text}\nand\nmore", n] for text, n in ROWS * 30]]
    table = read_table(save(written(rows, delimiter=separator)))
    assert table.to_numpy().tolist() == rows
    assert list(table.index[:3]) == [1, 2, 5]


def test_rows_that_do_not_fit_are_reported(save):
    table = read_table(save("Made by,me\n" + CLEAN + "good, I think,1\ntext,label\n"))
    assert table.to_numpy().tolist() == ROWS
    assert table.attrs["dropped"] == {
        "above the header": (1,),
        "wrong number of cells": (15,),
        "repeats the header": (16,),
    }


def test_workbook(save):
    rows = [["Survey"], [], [None, *HEADER], *([None, text, int(n)] for text, n in ROWS)]
    table = read_table(save(workbook(About=[["Notes"]], Data=rows, Old=rows), "DATA.XLSX"))
    assert (list(table), table.to_numpy().tolist(), table.index[0]) == (HEADER, ROWS, 4)
    assert "only the sheet 'Data'" in table.attrs["notes"][0]


def test_json_nulls_missing_keys_and_half_an_emoji(save):
    table = read_table(save('{"text": "hi \\ud83d", "label": null}\n\n{"label": true}', "a.jsonl"))
    assert table.to_dict("index") == {
        1: {"text": "hi ?", "label": ""},
        3: {"text": "", "label": "True"},
    }


def test_folder_per_label(tmp_path):
    files = {"good/1.txt": "Très bon\n", "bad/2.TXT": "", "bad/a.png": "x", "bad/.DS_Store": "x"}
    for name, text in (files | {"README.txt": "x", ".git/a/b": "x"}).items():
        (tmp_path / "set" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "set" / name).write_bytes(text.encode())
    table = read_table(tmp_path / "set")
    assert table.to_numpy().tolist() == [["", "bad"], ["Très bon", "good"]]
    assert table.attrs["dropped"] == {"not a .txt file": ("bad/a.png",)}
    for wrong_level in (tmp_path, tmp_path / "set" / "good"):
        with pytest.raises(ValueError, match="one folder per label"):
            read_table(wrong_level)


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (CLEAN + '"never closed,1\nfine,0\n', "a.csv", "Row 14 has a stray quote"),
        (CLEAN + "one, two,1\n" * 3, "a.csv", "Row 14 has 3 cells, not 2"),
        (JSON_LINES + "[1]", "a.jsonl", "Line 13 is not a JSON object"),
        (CLEAN, "a.xlsx", "not a workbook"),
        (workbook(), "a.xlsx", "is empty"),
    ],
    ids=range(5),
)
def test_broken_files(save, content, name, message):
    with pytest.raises(ValueError, match=message):
        read_table(save(content, name))


@pytest.mark.parametrize("read", [read_table, read_plain_text])
def test_missing_empty_binary_and_oversized_files(save, monkeypatch, tmp_path, read):
    with pytest.raises(FileNotFoundError, match="no file or folder"):
        read(tmp_path / "absent.csv")
    for content in ("", " \n\n", "\ufeff"):
        with pytest.raises(ValueError, match="is empty"):
            read(save(content))
    with pytest.raises(ValueError, match="is binary"):
        read(save(bytes(range(256)) * 9))
    monkeypatch.setattr(tables, "MAX_BYTES", 100)
    with pytest.raises(ValueError, match="over the limit"):
        read(save(CLEAN))


def test_row_limit(save, monkeypatch):
    for content, name in [(CLEAN, "a.csv"), (JSON_LINES, "a.jsonl"), (workbook(A=ROWS), "a.xlsx")]:
        monkeypatch.setattr(tables, "MAX_ROWS", 12)
        assert len(read_table(save(content, name))) == 12
        monkeypatch.setattr(tables, "MAX_ROWS", 11)
        with pytest.raises(ValueError, match="limit of 11 rows"):
            read_table(save(content, name))


def test_plain_text(save):
    assert read_plain_text(save('Déjà, "vu\r\nencore'.encode("utf-16"))) == 'Déjà, "vu\nencore'


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(
    st.lists(st.text('ab ,;|\t"\n', max_size=12).map(str.strip), min_size=10, max_size=20),
    st.sampled_from(",;|\t"),
)
def test_whatever_a_csv_writer_writes_comes_back(save, texts, separator):
    rows = [[text, str(number % 2)] for number, text in enumerate(texts)]
    table = read_table(save(written([HEADER, *rows], delimiter=separator)))
    assert table.to_numpy().tolist() == rows


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.jsonl", "a.xlsx"])
def test_fuzz_raises_only_our_own_value_errors(save, name):
    samples = [CLEAN, written(ROWS, delimiter="\t"), JSON_LINES]
    contents = [*map(str.encode, samples), workbook(A=ROWS)]
    original = dict(zip(["a.csv", "a.tsv", "a.jsonl", "a.xlsx"], contents, strict=True))[name]
    pieces = [b"", b'"', b",", b"\t", b";", b"\n", b"\r", b"\0", b"\xff", b"{", b"sep=", b"text"]
    chance = random.Random(0)
    for _ in range(100):
        content = bytearray(original)
        for _ in range(chance.randint(1, 6)):
            at = chance.randint(0, len(content))
            content[at : at + chance.choice([0, 0, 1, 5, 300])] = chance.choice(pieces)
        try:
            table = read_table(save(bytes(content), name))
            candidates(table)
            assert list(pick_columns(table)) == HEADER
        except ValueError as error:
            assert "helpers" in str(pytest.ExceptionInfo.from_exception(error).traceback[-1].path)


@pytest.mark.parametrize("form", ["{text},{label}\n", "{label},{text}\n"])
def test_two_stray_quotes_do_not_swallow_rows(tmp_path, form):
    texts = [f"note number {n}" for n in range(12)]
    texts[3], texts[5] = '"so it begins', 'a screen of 27"'
    path = tmp_path / "notes.csv"
    path.write_text("".join(form.format(text=t, label="ab"[n % 2]) for n, t in enumerate(texts)))
    with pytest.raises(ValueError, match="quote mark in row 4"):
        read_table(path)
