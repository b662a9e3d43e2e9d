import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import export_projector

awkward = st.sampled_from(
    ["", " ", "\t", "a\tb", "\n", "a\r\nb", '"', "\u2028", "\x85", "\ufeff", "\ud800"]
)


@given(st.lists(st.text() | awkward, min_size=1), st.integers(1, 4), st.integers(0, 3))
def test_labels_and_vectors_stay_aligned(tmp_path_factory, words, dimension, spare):
    vectors = (
        np.random.default_rng(0).normal(size=(len(words) + spare, dimension)).astype("float32")
    )
    folder = export_projector(words, vectors, tmp_path_factory.mktemp("export") / "é new")
    labels = (folder / "meta.tsv").read_bytes().decode().splitlines()
    assert len(labels) == len(words)
    assert all(label.strip() and "\t" not in label for label in labels)
    for word, label in zip(words, labels, strict=True):
        assert label == word or not (word.strip() and word.isprintable())
    found = np.loadtxt(folder / "vecs.tsv", dtype="float32", delimiter="\t", ndmin=2)
    assert found.shape == (len(words), max(dimension, 2))
    assert np.array_equal(found[:, :dimension], vectors[: len(words)])


@pytest.mark.parametrize(
    ("vectors", "cause"), [([[1, 2]], "2 words"), ([1, 2], "shape"), ([[1], [np.nan]], "NaN")]
)
def test_bad_vectors_are_refused_before_anything_is_written(tmp_path, vectors, cause):
    with pytest.raises(ValueError, match=cause):
        export_projector(["a", "b"], vectors, tmp_path)
    assert not list(tmp_path.iterdir())
