# %% [markdown]
# # 02 · One-hot and bags of words
#
# **Why not give each word its own column?**
#
# About 30 minutes. By the end you will be able to:
#
# - turn ids into one-hot vectors, and a text into a bag of words;
# - weight a bag with tf-idf, so that common words count for less;
# - name the two problems with one-hot vectors that embeddings solve.

# %%
import keras
import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer

from helpers import check, load_imdb
from helpers.panels.bags import bags_panel

# %% [markdown]
# ## One word, one column
#
# Lesson 01 gave each word an id. But a model multiplies and adds whatever it is given, so it would
# treat word 40 as twice word 20, and word 30 as halfway between them. Ids are only names, and that
# arithmetic means nothing.
#
# A **one-hot vector** names a word without giving it a size. It is a row of numbers as long as the
# vocabulary, with a 1 at the word's id and 0 everywhere else. To keep the examples small, this
# vocabulary has no reserved ids.

# %%
words = ["the", "film", "plot", "was", "very", "good", "dull"]

vector = np.zeros(len(words))
vector[words.index("plot")] = 1
vector

# %% [markdown]
# A text becomes a **matrix**, an array with rows and columns: one row for each token. Keras makes
# it with `one_hot`, where `num_classes` is the length of a row. We wrap the result in a pandas
# DataFrame only to label its rows and columns.

# %%
tokens = ["the", "plot", "was", "very", "very", "dull"]
ids = [words.index(token) for token in tokens]

one_hot = keras.ops.one_hot(ids, num_classes=len(words), dtype="int32").numpy()
pd.DataFrame(one_hot, index=tokens, columns=words)

# %% [markdown]
# ## One text, one row
#
# Add up those rows, and you have a count of each word. This is a **bag of words**: as if the words
# had been shaken up in a bag, it knows what is in the text but not in what order. A long text and a
# short one get rows of the same length, which suits a model well.

# %% [markdown] tags=["slide"]
# ![Six one-hot rows, for the text "the plot was very very dull", add up to one row of counts, with
# a 2 for very](drawings/02_bag.png)

# %%
bag = np.zeros(len(words), dtype=int)
for row in one_hot:
    bag += row
print("with a loop:", bag)
print("with NumPy: ", one_hot.sum(axis=0))  # axis=0 adds down each column

# %% [markdown]
# With `output_mode="count"`, lesson 01's `TextVectorization` layer goes straight from texts to
# their bags. It puts the commonest words first, after a column for unknown words.

# %%
texts = ["the film was good", "the plot was very very dull", "the cast saved the film"]


def bags(mode):
    vectorizer = keras.layers.TextVectorization(output_mode=mode)
    vectorizer.adapt(texts)
    matrix = vectorizer(texts).numpy()
    return pd.DataFrame(matrix, index=texts, columns=vectorizer.get_vocabulary())


bags("count")

# %% [markdown]
# ## Turn down the common words
#
# The column with the largest total belongs to "the", which tells us least. A word that is in every
# text cannot help to tell texts apart. **Tf-idf** corrects for that by multiplying two numbers:
#
# - the **term frequency**, tf, which is the word's count in this text;
# - the **inverse document frequency**, idf, a weight that falls as more texts hold the word.
#
# There are several formulas for the weight. This is Keras's:
#
# `weight = log(1 + number of texts / (1 + number of texts with the word))`
#
# Here `log` is the natural logarithm, `np.log`. It grows slowly, which stops a very rare word from
# getting an enormous weight. Let us work the formula out for three words.

# %%
for word in ["the", "film", "good"]:
    holding = sum(word in text.split() for text in texts)  # each True counts as 1
    weight = np.log(1 + len(texts) / (1 + holding))
    print(f"{word:>4} is in {holding} of the {len(texts)} texts, so its weight is {weight:.2f}")

# %% [markdown]
# Each of those words occurs once in the first text, so you can find the same three numbers in the
# first row below. "Good" now outweighs "the".

# %%
bags("tf_idf").astype(float).round(2)

# %% tags=["claim"]
assert bag.tolist() == one_hot.sum(axis=0).tolist() == [tokens.count(word) for word in words]
totals, first = bags("count").sum(), bags("tf_idf").iloc[0]
assert totals.idxmax() == "the" and totals.index[0] == "[UNK]"
assert totals.iloc[1:].is_monotonic_decreasing
assert np.allclose(first[["the", "film", "good"]], np.log(1 + 3 / (1 + np.array([3, 2, 1]))))
assert first["good"] > first["the"]

# %% [markdown]
# The panel has two more ways to fill the cells. **Binary** writes 1 if the word is there at all
# (Keras calls this `multi_hot`). **Frequency** divides each count by the length of its text.
#
# **Predict:** when you switch the panel to frequency, which text's row will have the largest total?

# %%
bags_panel(texts)

# %% [markdown] tags=["answer"]
# None of them: every row adds up to 1. A row's counts add up to the length of its text, and that is
# just what we divide by. So frequencies let you compare a long text with a short one.

# %% [markdown]
# Things to try:
#
# - Type `dog bites man` and `man bites dog` on two lines. Does any mode tell them apart?
# - Type `good film` on one line and `good film good film` on the next. Which two modes give them
#   the same row?

# %% tags=["claim"]
from helpers.panels.bags import MODES, weighted


def matrix_of(lines, mode):
    counter = CountVectorizer(analyzer=str.split)
    matrix = weighted(counter.fit_transform(lines).toarray(), mode)
    return pd.DataFrame(matrix, columns=counter.get_feature_names_out())


def modes_that_confuse(*pair):
    return {mode for mode in MODES if np.allclose(*matrix_of(pair, mode).to_numpy())}


assert np.allclose(matrix_of(texts, "frequency").sum(axis=1), 1)
assert (bags("multi_hot") == (bags("count") > 0)).all(axis=None)
assert modes_that_confuse("dog bites man", "man bites dog") == set(MODES)
assert modes_that_confuse("good film", "good film good film") == {"binary", "frequency"}

# %% [markdown] tags=["aside"]
# ## The names in older tutorials
#
# Older tutorials get these four matrices from `Tokenizer.texts_to_matrix`. Its column 0 is never
# used, and its tf-idf softens repeats by using `1 + log(count)` in place of the count.

# %% tags=["aside"]
import tensorflow as tf

tokenizer = tf.keras.preprocessing.text.Tokenizer()
tokenizer.fit_on_texts(texts)
for mode in ["binary", "count", "freq", "tfidf"]:
    print(mode, tokenizer.texts_to_matrix(texts, mode).round(2), sep="\n")

# %% tags=["claim"]
older = tokenizer.texts_to_matrix(texts, "tfidf")
assert not older[:, 0].any()
assert np.isclose(older[1, tokenizer.word_index["very"]], (1 + np.log(2)) * np.log(1 + 3 / 2))

# %% [markdown]
# ## The first problem: size
#
# Now take the 20,000 real reviews. `CountVectorizer`, from the library scikit-learn, also makes
# bags. `max_features` is its name for the vocabulary size, and `fit_transform` builds the
# vocabulary and counts in one go. A `float32` is a number that takes 4 bytes.
#
# **Predict:** with a column for each of 10,000 words, what share of the cells will be zero?

# %%
training, _ = load_imdb()
counter = CountVectorizer(max_features=10_000, dtype=np.float32)
counts = counter.fit_transform(training.text)

cells = counts.shape[0] * counts.shape[1]
print(f"shape {counts.shape}, of which {1 - counts.count_nonzero() / cells:.1%} is zero")

# %% [markdown] tags=["answer"]
# Nearly 99%. An average review uses only about 125 of the 10,000 words.

# %% [markdown]
# A vector or matrix that is mostly zeros is called **sparse**, and one with few zeros is **dense**.
# A sparse matrix can be stored as just its other cells, each with a note of its column, and
# scikit-learn does so. Compare that with storing every cell, as an ordinary array does.

# %%
sizes = {
    "bags, without the zeros": counts.count_nonzero() * (4 + 4),  # a count and a column number
    "bags, every cell": cells * 4,
    "a one-hot row for each token, every cell": counts.sum() * 10_000 * 4,
}
for name, size in sizes.items():
    print(f"{size / 1e6:>8,.0f} MB  {name}")

# %% tags=["claim"]
assert 0.985 < 1 - counts.nnz / cells < 0.99 and 115 < counts.nnz / len(training) < 135
without_zeros, _, in_order = sizes.values()
assert without_zeros == counts.data.nbytes + counts.indices.nbytes and in_order > 100e9

# %% [markdown] tags=["slide"]
# Bags are cheap if you leave out the zeros, and lesson 05 builds a model on them. But they lose the
# order of the words. Keeping it takes a row for every token, and as an ordinary array of one-hot
# rows, that is over a hundred gigabytes.
#
# ## The second problem: distance
#
# You can think of a vector as a point, with its numbers as the coordinates. The **distance**
# between two points comes from Pythagoras's rule: subtract them place by place, square the
# differences, add those up, and take the square root. It works for vectors of any length.
#
# **Predict:** as one-hot vectors, is "good" nearer to "great" or to "awful"?


# %% tags=["slide"]
def distance(a, b):
    total = 0
    for place in range(len(a)):
        total += (a[place] - b[place]) ** 2
    return total**0.5


good, great, awful = [1, 0, 0], [0, 1, 0], [0, 0, 1]
print(f"good to great: {distance(good, great):.2f}")
print(f"good to awful: {distance(good, awful):.2f}")

# %% [markdown] tags=["answer", "on-slide"]
# Neither. Any two one-hot vectors differ by 1 in exactly two places, so their distance is always
# √2, or 1.41, however large the vocabulary is.

# %% tags=["claim"]
from scipy.spatial.distance import pdist

assert distance(good, great) == distance(good, awful) == 2**0.5
assert np.allclose(pdist(np.eye(50)), 2**0.5)
assert np.isclose(distance([1, 5], [4, 1]), np.linalg.norm(np.subtract([1, 5], [4, 1])))

# %% [markdown]
# In NumPy, the distance between two arrays is `np.linalg.norm(a - b)`.
#
# One-hot vectors say which word is which, and nothing else. We would like vectors that are short
# and dense, and that can be near each other, so that a model treats "great" much as it treats
# "good". Those are the rows of an embedding, and lesson 04 shows how a model learns them.

# %% [markdown] tags=["slide"]
# ![As one-hot vectors, good, great and awful are the corners of a triangle with equal sides. In an
# embedding, good and great are close, and awful is far away](drawings/02_distances.png)

# %% [markdown]
# ## Exercises
#
# **1. One-hot by hand.** `ids` is a list of one or more whole numbers, each from 0 to `size - 1`.


# %% tags=["exercise"]
def one_hot_rows(ids, size):
    """An array of shape (len(ids), size). Each row is the one-hot vector of one id."""
    # Hint: Nearly every cell is 0. Start with all of them 0, and change the few that are not.
    # Hint: `np.zeros` takes a shape as a tuple, and `enumerate(ids)` numbers the rows for you.
    rows = np.zeros((len(ids), size))
    for row, id_ in enumerate(ids):
        rows[row, id_] = 1
    return rows


check(one_hot_rows)

# %% [markdown]
# **2. A bag by hand.** The arguments are as before. Try it without making the one-hot rows, which
# would be huge for a real text.


# %% tags=["exercise"]
def count_vector(ids, size):
    """An array of length `size` that says how often each id occurs."""
    # Hint: When you add one one-hot row to the bag, how many of the bag's cells change?
    # Hint: Start from `np.zeros(size)`, and take the ids one at a time.
    vector = np.zeros(size)
    for id_ in ids:
        vector[id_] += 1
    return vector


check(count_vector)

# %% [markdown]
# **3. Tf-idf for a whole matrix.** `counts` is a NumPy array of whole numbers, with a row for each
# text and a column for each word. Use Keras's formula for the weights, as above, and do not round.


# %% tags=["exercise"]
def tf_idf_rows(counts):
    """An array of the same shape, in which each count is multiplied by its word's weight."""
    # Hint: A whole column shares one weight. What must you know about a column to work it out?
    # Hint: `counts > 0` says which texts hold which words. Add that up down each column.
    # Hint: If `weights` has one number for each column, `counts * weights` scales every column.
    holding = (counts > 0).sum(axis=0)
    weights = np.log(1 + len(counts) / (1 + holding))
    return counts * weights


check(tf_idf_rows)

# %% tags=["judge"]
from helpers.exercises.exercise import Exercise


def some_counts(dice, size):
    """Like real bags: no text is empty, and every word is in some text."""
    shape = (dice.randint(1, 4), 1 + size // 2)
    counts = np.reshape(dice.choices([0, 0, 1, 2, 3], k=shape[0] * shape[1]), shape)
    counts[counts.sum(axis=1) == 0, 0] = 1
    counts[0, counts.sum(axis=0) == 0] = 1
    return (counts,)


def idf(counts, holding):
    return np.log(1 + len(counts) / (1 + holding))


EXERCISES = [
    Exercise(
        one_hot_rows,
        random=lambda dice, size: (dice.ids(dice.randint(1, 5), 0, size - 1), size),
        mistakes={
            "Rows and columns are swapped: there is one row for each token.":
                lambda ids, size: np.eye(size)[ids].T,
            "The width is the vocabulary size, even if the last ids are not used.":
                lambda ids, size: np.eye(max(ids) + 1)[ids],
        },
    ),
    Exercise(
        count_vector,
        random=lambda dice, size: (dice.ids(dice.randint(1, 7), 0, size - 1), size),
        mistakes={
            "A repeated id is counted only once. (In NumPy, v[ids] += 1 does that too.)":
                lambda ids, size: np.eye(size)[ids].max(axis=0),
            "The length is the vocabulary size, even if the last ids are not used.":
                lambda ids, size: np.bincount(ids),
        },
    ),
    Exercise(
        tf_idf_rows,
        random=some_counts,
        mistakes={
            "Count the texts that hold a word, not how often the word occurs in all.":
                lambda counts: counts * idf(counts, counts.sum(axis=0)),
            "Use the natural logarithm, np.log, not the one to base 10.":
                lambda counts: tf_idf_rows(counts) / np.log(10),
            "Tf is the plain count here. Do not divide it by the length of the text.":
                lambda counts: tf_idf_rows(counts) / counts.sum(axis=1, keepdims=True),
            "The number of texts is the number of rows, not of columns.":
                lambda counts: counts * np.log(1 + counts.shape[1] / (1 + (counts > 0).sum(0))),
            "Those are the weights. Now multiply the counts by them.":
                lambda counts: idf(counts, (counts > 0).sum(axis=0)),
            "Your results were cut to whole numbers. Put them in a new array of floats.":
                lambda counts: (counts * idf(counts, (counts > 0).sum(axis=0))).astype(int),
            "The formula has two 1s in it, and you are missing the one below the division.":
                lambda counts: counts * idf(counts, (counts > 0).sum(axis=0) - 1),
        },
    ),
]  # fmt: skip

# %% [markdown] tags=["quiz"]
# ## Questions
#
# **You add a fourth text, "a dull cast". What happens to the tf-idf of "dull" in the second text?
# Decide, then reset the panel, choose tf-idf and try it.**
#
# - [ ] It stays the same :: That text did not change, but the weight depends on all the texts.
# - [x] It falls a little :: "Dull" is now in two texts of four, not one of three, so it is less
#   special. Its weight goes from 0.92 to 0.85.
# - [ ] It rises a little :: A word that a larger share of the texts hold gets a smaller weight.
# - [ ] It falls to zero :: Keras's weight never reaches zero, even for "the", which was in every
#   text.
#
# **The vocabulary of the reviews grows from 10,000 to 20,000. The bags can be stored in full, or
# without the zeros. Which way now takes twice the memory?**
#
# - [ ] Both ways :: Without the zeros, you pay only for words that a text contains.
# - [x] Only in full :: There are twice as many cells. But the new words are rare, so the
#   cells that are not zero grow by less than a tenth.
# - [ ] Only without the zeros :: Nearly all of the new cells are zero, so this way hardly grows.
#   It is the full array that must store them all.
# - [ ] Neither way :: The texts are the same, but every new word needs a column.

# %% tags=["claim"]
before, after = (matrix_of(t, "tf-idf")["dull"][1] for t in (texts, [*texts, "a dull cast"]))
assert (round(before, 2), round(after, 2)) == (0.92, 0.85) and first["the"] > 0.5
wider = CountVectorizer(max_features=20_000).fit_transform(training.text)
assert np.prod(wider.shape) == 2 * cells and 1 < wider.nnz / counts.nnz < 1.1

# %% [markdown]
# ## Remember
#
# - A one-hot vector gives a word its own column. A bag of words adds them up and loses the order.
# - Tf-idf turns down the words that are everywhere.
# - One-hot vectors are long, and all equally far apart. An embedding's vectors are short, and can
#   be near each other.
#
# ## Further reading
#
# - [Tf-idf weighting](https://nlp.stanford.edu/IR-book/html/htmledition/tf-idf-weighting-1.html),
#   in *Introduction to Information Retrieval*, shows how a search engine ranks texts with it.
# - [Feature extraction](https://scikit-learn.org/stable/modules/feature_extraction.html), in
#   scikit-learn's guide, covers `CountVectorizer`, sparse matrices and another tf-idf formula.
# - [Word Embeddings](https://lena-voita.github.io/nlp_course/word_embeddings.html), by Lena Voita,
#   starts from one-hot vectors and draws the road from there to lesson 09.
#
# Next: [03 · Padding](03_padding.ipynb)
