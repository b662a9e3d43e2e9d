import subprocess
import sys
from collections import Counter

import keras
import numpy as np
import pandas as pd
import pytest
import tensorflow as tf
from hypothesis import given
from hypothesis import strategies as st

from helpers.text import UNKNOWN, Sequences, hash_id, make_corpus, plain, tokenize

PIECES = [*"aBé'’ \n!猫Σ1İ😍\u00a0\u00ad\u200d", "e\u0301", "<br />", "<BR>", "ดี", "longer"]
texts = st.lists(st.text() | st.lists(st.sampled_from(PIECES)).map("".join), min_size=1)
sides = st.sampled_from(["pre", "post"])


def rows(sequences):
    return [sequences[i : i + 1].flat().tolist() for i in range(len(sequences))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don't stop.<br /><br />Well-made, 10/10 'ok'", "don't stop well made 10 10 ok"),
        ("CAFÉ cafe\u0301 it’s", "café café it's"),
        ("हिन्दी फ़िल्म Отлично", "हिन्दी फ़िल्म отлично"),
        ("?! 😍😡 ❤️ ❤ good👍🏽 🇹🇭", "😍 😡 ❤ ❤ good 👍 🇹🇭"),
        ("hy\u00adphen क्\u200dष a\u200bb", "hyphen क्ष a b"),
        ("İyi iyi İYİ", "iyi iyi iyi"),
        ("我用iPhone很好,好", "我 我用 用 iphone 很 很好 好 好"),
        ("ดีมาก カー 좋다", "ดี ดีม ม มา า าก ก カ カー ー 좋 좋다 다"),
    ],
)
def test_tokenize(text, expected):
    assert tokenize(text) == expected.split()


def test_characters_keep_their_marks():
    assert tokenize("好看! ดี", "characters") == ["好", "看", "ดี"]


def test_stems_add_prefixes_and_punctuation():
    expected = "the книгами кни- книга- ?! ok"
    assert tokenize("The книгами?!<br />ok", "stems") == expected.split()


@given(st.text(st.characters(max_codepoint=127)) | st.text("aB1'_ <br/>"))
def test_english_has_a_shortcut_but_the_same_rule(text):
    assert tokenize(text) == tokenize(f"{text} é")[:-1]


@given(texts, st.integers(3, 9), st.integers(1, 9), sides, sides)
def test_the_corpus_equals_the_plain_version(texts, size, length, padding, truncating):
    tokens, corpus = [tokenize(text) for text in texts], make_corpus(texts)
    words = plain.make_vocabulary(tokens, size)
    assert list(corpus.words[:size]) == words
    id_of = {word: id_ for id_, word in enumerate(words)}
    expected = [plain.pad(plain.encode(row, id_of), length, padding, truncating) for row in tokens]
    found = corpus.encoded_with(words).truncated(length, truncating).padded(length, padding)
    assert found.tolist() == expected


@given(texts, st.sampled_from(["words", "stems", "chunks", "characters"]))
def test_decoding_a_corpus_gives_the_tokens_back(texts, tokens):
    corpus = make_corpus(texts, tokens)
    expected = [tokenize(text, tokens) or ["[UNK]"] for text in texts]
    assert [[corpus.words[i] for i in row] for row in rows(corpus.sequences)] == expected
    counted = Counter(token for row in expected for token in row)
    assert [counted[word] for word in corpus.words] == corpus.counts.tolist()
    assert (np.diff(corpus.counts[2:]) <= 0).all()


@given(
    st.lists(st.lists(st.integers(1, 99), max_size=9), min_size=1), st.integers(1, 9), sides, sides
)
def test_padding_equals_keras(lists, length, padding, truncating):
    flat = np.array([id_ for row in lists for id_ in row], dtype=np.int32)
    ours = Sequences.packed(flat, np.array([len(row) for row in lists]))
    expected = keras.utils.pad_sequences(lists, length, padding=padding, truncating=truncating)
    assert np.array_equal(ours.truncated(length, truncating).padded(length, padding), expected)


def test_ids_and_hashes_equal_the_old_keras_tools():
    lines = ["one fish swam by", "the red fish and the old fish swam", "by the sea"]
    old = tf.keras.preprocessing.text
    tokenizer = old.Tokenizer(num_words=6, oov_token="[UNK]")
    tokenizer.fit_on_texts(lines)
    corpus = make_corpus(lines)
    assert list(corpus.words[1:]) == list(tokenizer.word_index)
    assert rows(corpus.encoded_with(corpus.words[:6])) == tokenizer.texts_to_sequences(lines)
    assert [hash_id(w, 49) for w in lines[1].split()] == old.hashing_trick(lines[1], 50, "md5")


def test_an_edited_frame_is_not_served_old_ids(imdb):
    frame = imdb[0].head(600).copy()
    assert make_corpus(frame.text) is make_corpus(frame.text.tolist())
    frame.loc[3, "text"] = "qwertyuiop"
    corpus = make_corpus(frame.text)
    assert [corpus.words[i] for i in rows(corpus.sequences)[3]] == ["qwertyuiop"]


def test_a_text_with_no_tokens_is_one_unknown():
    assert rows(make_corpus(["", "a", "!!"]).sequences) == [[UNKNOWN], [2], [UNKNOWN]]


@pytest.mark.parametrize(
    ("bad", "message"), [(["a", None], "position 1"), (pd.Series(["a", 3]), "must be a string")]
)
def test_bad_texts_are_named(bad, message):
    with pytest.raises(ValueError, match=message):
        make_corpus(bad)


def test_imports_stay_light():
    code = (
        "import sys; from helpers import load_imdb, read_labelled, Settings, check;"
        "assert 'tensorflow' not in sys.modules;"
        "from helpers import train_classifier;"
        "assert not {'gensim', 'ipywidgets'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
