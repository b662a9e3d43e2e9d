import bz2
import gzip
import os
import zipfile
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.test.utils import datapath
from hypothesis import given
from hypothesis import strategies as st

from helpers import load_vectors
from helpers.vectors.search import WordVectors

GLOVE = "the 1 2\n. . . 3 4\ncafé 5 6\nthe 7 8\n"


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("test_glove.txt", {"no_header": True}),
        ("word2vec_pre_kv_c", {}),
        ("lee_fasttext.vec", {}),
        ("euclidean_vectors.bin", {"binary": True}),
        ("pang_lee_polarity_fasttext.vec", {"unicode_errors": "backslashreplace"}),
    ],
)
def test_real_files_equal_gensims_reading(name, options):
    ours, theirs = (
        load_vectors(datapath(name)),
        KeyedVectors.load_word2vec_format(datapath(name), **options),
    )
    assert ours.index_to_key == theirs.index_to_key
    assert np.array_equal(ours.vectors, theirs.vectors)


def test_a_fasttext_binary_knows_unseen_words():
    vectors = load_vectors(datapath("lee_fasttext.bin"))
    assert "governmment" not in vectors.key_to_index
    assert vectors.similarity("governmment", "government") > 0.9


@pytest.mark.parametrize("name", ["lee_fasttext_new.bin", "euclidean_vectors.bin"])
def test_a_packed_binary_gives_the_same_vectors(tmp_path, name):
    content, expected = Path(datapath(name)).read_bytes(), load_vectors(datapath(name))
    (tmp_path / "a.bin.gz").write_bytes(gzip.compress(content))
    (tmp_path / "a.BIN.BZ2").write_bytes(bz2.compress(content))
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("model/a.bin", content)
    for path in tmp_path.iterdir():
        assert np.array_equal(load_vectors(path).vectors, expected.vectors)


@pytest.mark.parametrize(
    ("name", "second"),
    [
        ("vectors_cut_letter.vec", "плох\\xd0"),
        ("vectors_in_folder.zip", "bad"),
        ("vectors_tab_after_word.txt", "bad"),
        ("vectors_text_named.bin", "bad"),
    ],
)
def test_awkward_files(name, second):
    vectors = load_vectors(Path(__file__).parent.parent / "fixtures" / "files" / name)
    assert vectors.index_to_key == ["good", second, "fine"]
    assert vectors.vectors == pytest.approx(np.arange(1, 10).reshape(3, 3) / 10)


def test_glove_with_spaces_however_it_is_saved(tmp_path, monkeypatch):
    (tmp_path / "plain.txt").write_bytes(GLOVE.encode())
    (tmp_path / "windows.txt").write_bytes((GLOVE + "\n").replace("\n", "\r\n").encode("utf-8-sig"))
    (tmp_path / "packed.txt.gz").write_bytes(gzip.compress(GLOVE.encode()))
    with zipfile.ZipFile(tmp_path / "glove.6B.zip", "w") as archive:
        archive.writestr("glove.6B.50d.txt", "other 0 0\n")
        archive.writestr("glove.6B.100d.txt", GLOVE)
    monkeypatch.setenv("EMBEDDING_LAB_DATA", str(tmp_path))
    for source in [*tmp_path.iterdir(), "glove"]:
        vectors = load_vectors(source)
        assert vectors.index_to_key == ["the", ". . .", "café"]
        assert vectors.vectors.tolist() == [[1, 2], [3, 4], [5, 6]]


@pytest.mark.parametrize(
    "content",
    [
        "",
        "just some prose\n",
        "3 2\na 1 2\n",
        "a 1 2\nb 1\n",
        "a 1 nan\n",
        "1 2\na 0.1 0.2 0.3\n",
        "0.1\t0.2\n0.3\t0.4\n",
        "2 2\na 0,123 0,256\nb 0,312 0,467\n",
    ],
)
@pytest.mark.parametrize("name", ["file.txt", "file.bin"])
def test_other_files_are_refused(tmp_path, content, name):
    (tmp_path / name).write_text(content)
    with pytest.raises(ValueError, match="not a GloVe, word2vec or fastText file"):
        load_vectors(tmp_path / name)


@given(st.binary() | st.text("a12. \n").map(str.encode))
def test_any_bytes_give_a_table_or_our_error(tmp_path_factory, content):
    path = tmp_path_factory.mktemp("fuzz") / "file.vec"
    path.write_bytes(content)
    try:
        vectors = load_vectors(path)
    except ValueError as error:
        assert "is not a GloVe" in str(error)
    else:
        assert len(vectors) == len(vectors.vectors) > 0


def test_our_search_agrees_with_gensim():
    keyed = load_vectors(datapath("euclidean_vectors.bin"))
    table = WordVectors(keyed.index_to_key, keyed.vectors)
    assert table.neighbours("police", 5) == pytest.approx(
        dict(keyed.most_similar("police", topn=5))
    )
    assert table.spelling(" POLICE ") == "police" and "police" in table.suggestions("polise")


@pytest.mark.slow
def test_minilm():
    vectors = load_vectors()
    assert vectors.vector_size == 384 and "##ing" not in vectors
    assert vectors.most_similar(["paris", "japan"], ["france"])[0][0] == "tokyo"


@pytest.mark.slow
@pytest.mark.skipif(
    not (find_spec("en_core_web_lg") or os.environ.get("CI")), reason="spaCy's model is absent"
)
def test_spacy():
    vectors = load_vectors("spacy")
    assert vectors.similarity("dog", "fox") == pytest.approx(0.48585, abs=1e-5)
    assert vectors.similarity("dog", "the") == pytest.approx(0.29353, abs=1e-5)
