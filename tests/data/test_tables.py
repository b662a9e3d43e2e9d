import csv
import gzip
import io
import json
import random
import tracemalloc

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import read_labelled
from helpers.data import files, tables
from helpers.data.tables import read_table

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
EXPECTED = {"text": TEXTS, "label": [0, 1] * 6}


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
    table = read_table(save(content)).cells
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
        json.dumps([{"text": text, "label": n} for text, n in ROWS], indent=2),
        CLEAN.encode("utf-16-le"),
        (written([HEADER, *ROWS[:6]]) + "\ufeff" + written([["Text", "LABEL"], *ROWS[6:]])),
    ],
    ids=range(14),
)
def test_files_as_people_save_them(save, content):
    assert read_labelled(save(content)).to_dict("list") == EXPECTED


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Отличный фильм, всем советую", "cp1251"),
        ("とても面白い映画でした。ストーリーも音楽も、俳優の演技も素晴らしいと思います。", "cp932"),
        ("这部电影非常好看，演员的表演很精彩", "gb18030"),
        ("Zoë and François, naïve café", "utf-8"),
        ("Çok güzel bir ürün, teşekkürler", "cp1254"),
        ("Très bon café, déjà vu à Noël", "mac-roman"),
        ('<meta charset="iso-8859-1"> café +AGE- ~{<:Ky~}', "utf-8"),
    ],
)
def test_encodings_and_the_note_that_names_them(save, text, encoding):
    table = read_table(save(written([HEADER, *[[text, n] for n in "01" * 6]]).encode(encoding)))
    assert set(table.cells.text) == {text}
    named = table.notes[-1].removeprefix("Read as ").removesuffix(".")
    assert text.encode(named) == text.encode(encoding)


@given(st.text(st.characters(exclude_categories=["C", "Z"]), min_size=1), st.integers(0, 1))
def test_valid_utf_8_is_never_taken_for_anything_else(save, text, late):
    content = "plain words, 1\n" * 20_000 * late + f"so {text} then"
    assert files.read_text(save(content))[0] == content


def test_a_chosen_encoding(save, monkeypatch):
    path = save(written([HEADER, *[["größer als", n] for n in "01" * 6]]).encode("cp850"))
    assert set(read_labelled(path, encoding="cp850").text) == {"größer als"}
    with pytest.raises(ValueError, match="data.csv cannot be read: unknown encoding: latin-99"):
        read_labelled(path, encoding="latin-99")
    monkeypatch.setenv("EMBEDDING_LAB_ENCODING", "utf-8")
    with pytest.raises(ValueError, match="data.csv cannot be read: 'utf-8' codec"):
        read_labelled(path)
    assert set(read_labelled(path, encoding="cp850").text) == {"größer als"}


def test_a_chosen_header(save):
    path = save("Made by,me\n" + written([["2025", "2026"], *ROWS]))
    frame = read_labelled(path, header=2)
    assert frame.to_dict("list") == EXPECTED and frame.attrs["dropped"] == {
        "above the header": (1,)
    }
    assert "Row 2 is the header" in frame.attrs["notes"][0]
    assert len(read_labelled(path, header=False)) == 14
    assert len(read_labelled(save(written(ROWS)), header=True)) == 11
    for wrong in (0, 99, "yes"):
        with pytest.raises(ValueError, match="Count from 1, or use header=False"):
            read_labelled(path, header=wrong)


@pytest.mark.parametrize("last", ["Stars", "Did you like it?", "Sentiment"])
def test_a_long_question_is_a_header_and_a_long_text_is_not(save, last):
    long = "Please tell us in your own words what you thought of the film that you saw"
    rows = ROWS if last == "Stars" else [[text, ["no", "yes"][int(n)]] for text, n in ROWS]
    assert read_labelled(save(written([[long, last], *rows]))).text.tolist() == TEXTS
    rows = [[long, "maybe"], *([text, ["no", "yes"][int(n)]] for text, n in ROWS)]
    assert read_labelled(save(written(rows))).text.tolist() == [long, *TEXTS]


def test_unnamed_and_repeated_column_names(save):
    rows = [["", "text", "label", "label"], *([n, *row, "x"] for n, row in enumerate(ROWS))]
    assert list(read_table(save(written(rows))).cells) == ["column 1", "text", "label", "label (4)"]


@pytest.mark.parametrize("first", ['"Oh dear', '"Oh" dear', 'Oh "dear'])
@pytest.mark.parametrize("later", ["so it ends", 'so it ends"'])
def test_stray_quotes_and_commas_between_tabs_are_text(save, first, later):
    rows = [[f"well, {text}", label] for text, label in ROWS if "," not in text and '"' not in text]
    rows[1][0], rows[5][0] = first, later
    assert read_table(save("\n".join(map("\t".join, rows)))).cells.to_numpy().tolist() == rows


@pytest.mark.parametrize("separator", ",\t")
def test_long_texts_and_quoted_line_breaks(save, separator):
    rows = [["word " * 50_000 + "end", "1"], *[[f"{text}\nand\nmore", n] for text, n in ROWS * 30]]
    table = read_table(save(written(rows, delimiter=separator))).cells
    assert table.to_numpy().tolist() == rows
    assert list(table.index[:3]) == [1, 2, 5]


def test_rows_that_do_not_fit_are_reported(save):
    table = read_table(save("Made by,me\n" + CLEAN + "good, I think,1\ntext,label\n"))
    assert table.cells.to_numpy().tolist() == ROWS
    assert table.dropped == {
        "above the header": [1],
        "wrong number of cells": [15],
        "repeats the header": [16],
    }


@pytest.mark.parametrize("has_calamine", [True, False])
def test_workbook(save, monkeypatch, has_calamine):
    monkeypatch.setattr(tables, "find_spec", lambda name: has_calamine)
    rows = [["Survey"], [], [None, *HEADER], *([None, text, int(n)] for text, n in ROWS)]
    old = [*rows, [None, "one_x000D_\ntwo", 1], [None, "lost", "#REF!"]]
    path = save(workbook(About=[["Notes"]] * 20, Data=rows, Old=old), "DATA.XLSX")
    frame = read_labelled(path)
    assert frame.to_dict("list") == EXPECTED
    assert frame.attrs["dropped"] == {"above the header": (1,)}
    assert "sheet 'Data' (of 'Sheet', 'About', 'Data', 'Old')" in frame.attrs["notes"][0]
    for sheet in ("old", 3):
        frame = read_labelled(path, sheet=sheet)
        assert (frame.text[12], frame.attrs["dropped"]["no label"]) == ("one\ntwo", (17,))
    with pytest.raises(ValueError, match="no sheet 'New'.*'Data', 'Old'"):
        read_labelled(path, sheet="New")
    with pytest.raises(ValueError, match="(?s)only one column.*sheet 'About'"):
        read_labelled(path, sheet="About")


def test_empty_styled_cells_far_to_the_right_take_no_memory(tmp_path):
    book = openpyxl.Workbook()
    for number, row in enumerate(ROWS * 40, 1):
        book.active.append(row)
        book.active.cell(number, 16_384).font = openpyxl.styles.Font(bold=True)
    book.save(tmp_path / "a.xlsx")
    read_labelled(tmp_path / "a.xlsx")  # its imports are not counted
    tracemalloc.start()
    frame = read_labelled(tmp_path / "a.xlsx")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert frame.text.tolist() == TEXTS * 40 and peak < 5_000_000


def test_a_workbook_past_the_row_limit_is_refused_before_its_cells_are_read(save, monkeypatch):
    monkeypatch.setattr(files, "MAX_ROWS", 20)
    monkeypatch.delattr(tables, "_cell")
    with pytest.raises(ValueError, match="limit of 20 rows"):
        read_table(save(workbook(A=ROWS * 5), "a.xlsx"))


def test_json_nulls_missing_keys_and_half_an_emoji(save):
    table = read_table(save('{"text": "hi \\ud83d", "label": null}\n\n{"label": true}', "a.jsonl"))
    assert table.cells.to_dict("index") == {
        1: {"text": "hi ?", "label": ""},
        3: {"text": "", "label": "True"},
    }


def test_folder_per_label(tmp_path):
    texts = {"good/1.txt": "Très bon\n", "bad/2.TXT": "", "bad/a.png": "x", "bad/.DS_Store": "x"}
    for name, text in (texts | {"README.txt": "x", ".git/a/b": "x"}).items():
        (tmp_path / "set" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "set" / name).write_bytes(text.encode())
    table = read_table(tmp_path / "set")
    assert table.cells.to_numpy().tolist() == [["", "bad"], ["Très bon", "good"]]
    assert table.dropped == {"not a .txt file": ["bad/a.png"]}
    for wrong_level in (tmp_path, tmp_path / "set" / "good"):
        with pytest.raises(ValueError, match="one folder per label"):
            read_table(wrong_level)


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (CLEAN + '"never closed,1\nfine,0\n', "a.csv", "Row 14 has a stray quote"),
        (CLEAN + "one, two,1\n" * 3, "a.csv", "Row 14 has 3 cells, not 2"),
        (JSON_LINES + "[1]", "a.jsonl", "Row 13 is not a JSON object"),
        (JSON_LINES + "\n{oops}", "a.jsonl", "Line 14 is not valid JSON"),
        (CLEAN, "a.parquet", "a.parquet cannot be read"),
        (gzip.compress(CLEAN.encode())[:-9], "a.csv.gz", "a.csv.gz cannot be read"),
        (CLEAN, "a.xlsx", "not a workbook"),
        (workbook(), "a.xlsx", "Too few rows .* 'Sheet'"),
    ],
    ids=range(8),
)
def test_broken_files(save, content, name, message):
    with pytest.raises(ValueError, match=message):
        read_table(save(content, name))


def test_missing_empty_binary_and_oversized_files(save, monkeypatch, tmp_path):
    with pytest.raises(FileNotFoundError, match="no file or folder"):
        read_table(tmp_path / "absent.csv")
    for content in ("", " \n\n", "\ufeff"):
        with pytest.raises(ValueError, match="is empty"):
            read_table(save(content))
    with pytest.raises(ValueError, match="is binary"):
        read_table(save(bytes(range(256)) * 9))
    monkeypatch.setattr(files, "MAX_BYTES", 8000)
    large = [(CLEAN * 30, "a.csv"), (gzip.compress(CLEAN.encode() * 30), "a.csv.gz")]
    for content, name in [*large, (workbook(A=ROWS), "a.xlsx")]:
        with pytest.raises(ValueError, match="over the limit"):
            read_table(save(content, name))


def test_row_limit(save, monkeypatch):
    kinds = [(CLEAN, "a.csv"), (JSON_LINES, "a.jsonl"), (workbook(A=ROWS), "a.xlsx")]
    for content, name in [*kinds, (pd.DataFrame(EXPECTED).to_parquet(), "a.parquet")]:
        monkeypatch.setattr(files, "MAX_ROWS", 12)
        assert len(read_table(save(content, name)).cells) == 12
        monkeypatch.setattr(files, "MAX_ROWS", 11)
        with pytest.raises(ValueError, match="limit of 11 rows"):
            read_table(save(content, name))


def test_plain_text(save):
    assert files.read_text(save('Déjà, "vu\r\nencore'.encode("utf-16")))[0] == 'Déjà, "vu\nencore'


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(
    st.lists(st.text('ab ,;|\t"\n', max_size=12).map(str.strip), min_size=10, max_size=20),
    st.sampled_from(",;|\t"),
)
def test_whatever_a_csv_writer_writes_comes_back(save, texts, separator):
    rows = [[text, str(number % 2)] for number, text in enumerate(texts)]
    table = read_table(save(written([HEADER, *rows], delimiter=separator))).cells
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
            assert list(read_labelled(save(bytes(content), name))) == HEADER
        except ValueError as error:
            assert "helpers" in str(pytest.ExceptionInfo.from_exception(error).traceback[-1].path)


def test_a_librarys_own_value_error_names_the_file(save):
    named = pytest.raises(ValueError, match="a.csv cannot be read: negative seek")
    with named, files.existing(save(CLEAN, "a.csv")):
        io.BytesIO().seek(-1)


@pytest.mark.parametrize("form", ["{text},{label}\n", "{label},{text}\n"])
def test_two_stray_quotes_do_not_swallow_rows(tmp_path, form):
    texts = [f"note number {n}" for n in range(12)]
    texts[3], texts[5] = '"so it begins', 'a screen of 27"'
    path = tmp_path / "notes.csv"
    path.write_text("".join(form.format(text=t, label="ab"[n % 2]) for n, t in enumerate(texts)))
    with pytest.raises(ValueError, match="quote mark in row 4"):
        read_table(path)


def test_a_cell_that_looks_like_two_rows_is_trusted_among_other_quoted_texts(save):
    rows = [*ROWS * 2, ["I give it 9,1\nout of 10", "1"]]
    assert read_table(save(written([HEADER, *rows]))).cells.to_numpy().tolist() == rows
