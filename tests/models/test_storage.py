import datetime
import json
import os
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from helpers import Settings, load_classifier, train_classifier, train_ngram_classifier
from helpers.models import storage

FIXTURES = Path(__file__).parent.parent / "fixtures"
ROWS = [("crème brûlée and tea", "café"), ("雨 and wind", "天气"), ("goal and match", "sport")] * 8
FRAME = pd.DataFrame(ROWS, columns=["text", "label"])
TEXTS = ["Crème and wind", "雨", "a late goal and tea", ""]


@pytest.fixture(scope="module")
def small():
    return train_classifier(FRAME, settings=Settings(vocab_size=12, embedding_dim=3))


def test_a_new_process_predicts_the_same(small, tmp_path):
    gru = Settings(head="gru", max_length=9, tokens="characters", vocab_size=np.int64(30))
    models = [
        small,
        train_classifier(FRAME, settings=gru),
        train_ngram_classifier(FRAME, buckets=99),
    ]
    for number, model in enumerate(models):
        model.save(tmp_path / f"model {number}")
    code = (
        "import json; from helpers import load_classifier as load;"
        "models = [load(f'model {n}') for n in range(3)];"
        f"print(json.dumps([model.predict({TEXTS!a}).to_dict('list') for model in models]))"
    )
    foreign = {"PYTHONHASHSEED": "7", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    found = subprocess.check_output(
        [sys.executable, "-c", code], cwd=tmp_path, env=os.environ | foreign
    )
    assert json.loads(found) == [model.predict(TEXTS).to_dict("list") for model in models]


@pytest.mark.parametrize("kind", ["embedding", "ngrams"])
@pytest.mark.parametrize("name", ["format_1", "format_1_scripts", "format_2"])
def test_files_of_every_format_still_open_and_save_again(name, kind, tmp_path):
    """Never regenerate these fixtures: they stand for the files that learners have saved."""
    expected = json.loads((FIXTURES / f"{name}.json").read_text(encoding="utf-8"))
    load_classifier(FIXTURES / f"{name}_{kind}.npz").save(tmp_path / "again")
    for path in (FIXTURES / f"{name}_{kind}.npz", tmp_path / "again"):
        found = load_classifier(path).predict(expected["texts"]).rename(columns=str)
        pd.testing.assert_frame_equal(found, pd.DataFrame(expected[kind]), atol=1e-6)


@pytest.mark.parametrize(
    "labels",
    [
        pd.cut([1, 5, 9], 3),
        pd.cut(pd.date_range("2020", periods=3), 3),
        pd.date_range("2020-03-28", periods=3, tz="Europe/Paris"),
        pd.period_range("2020", periods=3, freq="M"),
        pd.to_timedelta([1, 2, 30], unit="h"),
        [datetime.date(2020, 1, day) for day in (1, 2, 3)],
        [datetime.time(hour) for hour in (1, 2, 3)],
        pd.array([np.int64(1), np.int32(2), "two"], dtype=object),
        pd.array([np.float32(0.1), np.bool_(True), 7], dtype=object),
        [Decimal("0.1"), Decimal("0.10001"), Decimal(3)],
        [("a", 1), ("a", 2), ("b", 1)],
        [b"a", b"\xff", b"c"],
    ],
)
@pytest.mark.parametrize("train", [train_classifier, train_ngram_classifier])
def test_labels_that_train_come_back_as_they_were(train, labels, tmp_path):
    frame = FRAME.assign(label=pd.concat([pd.Series(labels)] * 8, ignore_index=True))
    (model := train(frame)).save(tmp_path / "model")
    loaded = load_classifier(tmp_path / "model")
    assert loaded.labels == model.labels and loaded.evaluate(frame) == 1


def test_saving_over_a_file_keeps_its_permissions_and_its_links(small, tmp_path):
    (tmp_path / "private").touch(0o600)
    (tmp_path / "link").symlink_to("private")
    small.save(tmp_path / "link")
    assert (tmp_path / "private").stat().st_mode & 0o777 == 0o600
    assert load_classifier(tmp_path / "private").labels == small.labels


def test_a_damaged_file_is_refused_or_unharmed(small, tmp_path):
    path = tmp_path / "model"
    small.save(path)
    whole, random, refused = path.read_bytes(), np.random.default_rng(0), 0
    for place in random.integers(len(whole), size=60):
        flipped = whole[:place] + bytes([whole[place] ^ 255]) + whole[place + 1 :]
        for damaged in (whole[:place], flipped):
            path.write_bytes(damaged)
            try:
                assert load_classifier(path).predict(TEXTS).equals(small.predict(TEXTS))
            except ValueError as error:
                assert "damaged" in str(error)
                refused += 1
    assert refused > 90


def test_a_newer_file_says_to_upgrade(small, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(storage, "VERSION", 3)
        small.save(tmp_path / "model")
    with pytest.raises(ValueError, match=r"version 3.*Upgrade"):
        load_classifier(tmp_path / "model")


def test_a_failed_save_keeps_the_old_file(small, tmp_path, monkeypatch):
    def fill_the_disk(file, *arrays, **named):
        file.write(b"half")
        raise OSError("No space left on device")

    (tmp_path / "model").write_text("old")
    monkeypatch.setattr(np, "savez", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        small.save(tmp_path / "model")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
