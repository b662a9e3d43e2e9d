import io
import zipfile

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import read_labelled, split_labelled
from helpers.data.labelled import labelled_rows
from helpers.data.tables import Table

TEXTS = [f"This is opinion number {number}" for number in range(12)]
BITS = ["0", "1"] * 6
IDS = [f"r{number}" for number in range(12)]


def table(**columns):
    return pd.DataFrame(columns, index=range(2, 14))


def pick_columns(cells, *choices, **named):
    return labelled_rows(Table(cells), *choices, **named)


def test_the_thousand_sentences(optional_data, tmp_path, capsys):
    path = optional_data("sentences")
    if path.suffix == ".zip":  # as it is published
        member = "sentiment labelled sentences/imdb_labelled.txt"
        with zipfile.ZipFile(path) as archive:
            path = archive.extract(member, tmp_path)
    frame = read_labelled(path)
    assert frame.label.value_counts().to_dict() == {0: 500, 1: 500}
    assert frame.text[196] == "\"You'll love it!"
    assert capsys.readouterr().out == (
        "Text from 'column 1' and labels from 'column 2'. No header: every row is data. "
        "Read as utf-8.\n"
    )


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["1", "1.0", " 1 ", "-1", "0,0", "1e+00"], [1, 1, 1, -1, 0, 1]),
        (["Good", " GOOD", "ｇｏｏｄ", "none", "NA", "na"], ["good"] * 3 + ["none", "na", "na"]),
        (["1", "1.0", "1.5", "1.5", "2", "2"], ["1", "1", "1.5", "1.5", "2", "2"]),
    ],
)
def test_labels_get_one_spelling(labels, expected):
    frame = pick_columns(table(a=labels * 2, b=TEXTS))
    assert frame.to_dict("list") == {"text": TEXTS, "label": expected * 2}
    assert pd.api.types.is_integer_dtype(frame.label) == isinstance(expected[0], int)
    assert isinstance(frame.index, pd.RangeIndex)


def test_dropped_rows_are_reported_and_duplicates_kept(tmp_path, capsys):
    rows = ["label\ttext", *(f"{n % 2}\tthe same, again" for n in range(10))]
    rows += ["", "1\t", "\tno label", "N/A\tunsure", "#REF!\tlost", "11\ta slip", "60\tTotal"]
    (tmp_path / "a.txt").write_text("\n".join(rows), encoding="utf-8")
    frame = read_labelled(tmp_path / "a.txt")
    assert frame.label.tolist() == [0, 1] * 5 + [11]
    assert frame.attrs["dropped"] == {
        "no text": (13,),
        "no label": (14, 15, 16),
        "a row of totals": (18,),
    }
    assert set(frame.attrs) == {"dropped", "notes"}
    varied = frame.assign(text=[f"text {number}" for number in frame.index])
    assert not any("dropped" in part.attrs for part in split_labelled(varied))
    assert "dropped" in varied.attrs
    assert capsys.readouterr().out.splitlines() == [
        "Text from 'text' and labels from 'label'. Row 1 is the header. Read as ascii.",
        "Check these labels, which have only one row each: 11",
        "Dropped 1 row (no text): 13",
        "Dropped 3 rows (no label): 14, 15, 16",
        "Dropped 1 row (a row of totals): 18",
    ]


def test_the_report_survives_an_ascii_console(tmp_path, monkeypatch):
    (tmp_path / "a.csv").write_text("so good,yes\nso bad,no\n" * 6 + "so so,égal", encoding="utf-8")
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), encoding="ascii"))
    assert read_labelled(tmp_path / "a.csv").label.tolist() == ["yes", "no"] * 6 + ["égal"]


@pytest.mark.parametrize(
    "columns",
    [
        {"id": IDS, "a": BITS, "b": TEXTS},
        {"title": TEXTS[::-1], "Review Text": TEXTS, "paid": BITS[::-1], "my_sentiment": BITS},
        {"text": TEXTS, "rating": BITS[::-1], "label": BITS, "label_text": ["no", "yes"] * 6},
        {"a": TEXTS, "b": BITS, "empty": [""] * 12},
        {"When": [f"3/{n}/2026 9:00:00 AM" for n in range(12)], "Why?": TEXTS, "Stars": BITS},
        {"said": TEXTS, "label": BITS, "label_text": [f"kind {n // 2}" for n in range(12)]},
        {"said": TEXTS, "class": BITS, "Our comment": ["Sent a reply", "Rang back"] * 6},
        {"day": ["2026-03-01"] * 6 + ["2026-03-02"] * 6, "a": TEXTS, "b": BITS},
        {"a": TEXTS, "b": BITS, "sent": ["1.3.2026 00:00"] * 6 + ["2.3.2026 00:00"] * 6},
        {"source": ["web"] * 12, "a": TEXTS, "b": BITS},
    ],
)
def test_clear_columns_are_guessed(columns):
    assert pick_columns(table(**columns)).to_dict("list") == {"text": TEXTS, "label": [0, 1] * 6}


def test_ambiguous_columns_are_listed_and_can_be_chosen():
    wide = table(id=IDS, Ask=TEXTS[::-1], Reply=TEXTS, paid=BITS[::-1], liked=BITS)
    with pytest.raises(ValueError, match="could be the text: 'Ask', 'Reply'"):
        pick_columns(wide)
    with pytest.raises(ValueError, match="could be the label: 'paid', 'liked'"):
        pick_columns(wide, text="Reply")
    for text, label in [("reply", "LIKED"), (2, 4)]:
        frame = pick_columns(wide, text, label)
        assert frame.to_dict("list") == {"text": TEXTS, "label": [0, 1] * 6}


@pytest.mark.parametrize(
    ("source", "choice", "message"),
    [
        (table(a=TEXTS, b=BITS).head(9), {}, "Too few rows: found 9"),
        (table(a=TEXTS, b=BITS[:9] + [""] * 3), {}, "both a text and a label: found 9"),
        (table(a=TEXTS), {}, "only one column"),
        (table(a=TEXTS, label=["Yes", "yes"] * 6, b=BITS), {}, "Every row has the label yes"),
        (table(a=TEXTS, b=["1"] * 12), {}, "at least two classes"),
        (table(a=BITS, b=BITS), {}, "No column looks like the text"),
        (table(a=TEXTS, b=IDS), {"label": "b"}, "12 different values in 12 rows"),
        (table(a=TEXTS, b=BITS), {"text": "c"}, "no column 'c'.*'a', 'b'"),
        (table(a=TEXTS, b=BITS), {"label": 2}, "from 0 to 1"),
        (table(a=TEXTS, b=BITS), {"text": 0, "label": "A"}, "cannot be both"),
    ],
)
def test_messages(source, choice, message):
    with pytest.raises(ValueError, match=message):
        pick_columns(source, **choice)


def test_split_is_stratified_shuffled_and_repeatable():
    labels = ["a"] * 800 + ["b"] * 190 + ["c"] * 10
    frame = pd.DataFrame({"text": [f"text {n}" for n in range(1000)], "label": labels})
    frame.attrs = {"name": "mine"}
    training, validation = split_labelled(frame)
    assert validation.label.value_counts().to_dict() == {"a": 160, "b": 38, "c": 2}
    assert not training.label.is_monotonic_increasing
    assert training.attrs == validation.attrs == {"name": "mine"}
    assert validation.equals(split_labelled(frame)[1])
    assert set(validation.text) != set(split_labelled(frame, seed=1)[1].text)


def test_split_messages():
    frame = pd.DataFrame({"text": ["yes", "no"] * 6, "label": [1, 0] * 6})
    with pytest.raises(ValueError, match="too few different texts"):
        split_labelled(frame)
    with pytest.raises(ValueError, match="between 0 and 1"):
        split_labelled(frame, 20)
    with pytest.raises(ValueError, match="needs a `text` and a `label`"):
        split_labelled(frame[["text"]])


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(
    st.lists(st.tuples(st.text("aAb ", max_size=3), st.sampled_from("xyz")), max_size=40),
    st.floats(0.05, 0.95),
    st.integers(0, 99),
)
def test_split_keeps_every_row_and_label_and_never_parts_copies(rows, share, seed):
    rows = rows + [(text, "w") for text in TEXTS]
    training, validation = split_labelled(
        pd.DataFrame(rows, columns=["text", "label"]), share, seed
    )
    parts = training, validation
    assert sorted(row for part in parts for row in part.itertuples(index=False)) == sorted(rows)
    assert set(training.label) == {label for _, label in rows}
    seen, held = ({tuple(text.lower().split()) for text in part.text} for part in parts)
    assert held and not seen & held
