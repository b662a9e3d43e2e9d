# %% [markdown]
# # 08 · Word order
#
# **An average cannot see "not good". What can?**
#
# About 45 minutes. By the end you will be able to:
#
# - work out by hand what a convolution and a GRU do with a text;
# - say when the padding side matters, and why;
# - train a quick, strong classifier on hashed pairs of words;
# - build a Keras model that tells word orders apart.

# %%
import zlib

import keras
import nltk
import numpy as np
from keras import layers

from helpers import Settings, check, load_imdb, tokenize, train_classifier, train_ngram_classifier
from helpers.panels.buckets import buckets_panel

keras.utils.set_random_seed(0)
training, validation = load_imdb()
y, y_valid = training.label.to_numpy(), validation.label.to_numpy()

# %% [markdown]
# ## The problem
#
# These two reviews say opposite things with the same words. Lesson 05's model averages a review's
# vectors, and an average is the same in any order. So however long we train it, the two reviews
# must get the same answer.
#
# `predict` gives a column of probabilities for each label. We print column 1, which is "positive".

# %%
pair = ["the film is not good, it is very bad", "the film is not bad, it is very good"]
average = train_classifier(training)
for text, chance in zip(pair, average.predict(pair)[1], strict=True):
    print(f"{chance:.1%} positive: {text}")

# %% tags=["claim"]
assert sorted(tokenize(pair[0])) == sorted(tokenize(pair[1]))
assert np.ptp(average.predict(pair)[1].to_numpy()) < 1e-6

# %% [markdown]
# The Embedding layer is not to blame, for it hands over the vectors in order. The order is lost in
# the **head**, which turns them into one vector for the whole text. We will try two other heads.
#
# ## A convolution looks through a sliding window
#
# To follow the arithmetic, we invent some tiny vectors. Their three numbers say whether a word is a
# negation, whether it is praise, and whether it is a complaint. A real model learns its vectors,
# and their numbers have no such names.

# %%
vector = {
    "not": np.array([1, 0, 0]),
    "good": np.array([0, 1, 0]),
    "bad": np.array([0, 0, 1]),
    "but": np.array([0, 0, 0]),
    "very": np.array([0, 0, 0]),
}
complaint, praise = ["not", "good", "but", "very", "bad"], ["not", "bad", "but", "very", "good"]

# %% [markdown]
# A **convolution** looks at a few neighbouring tokens at a time. They are its **window**, and ours
# is two tokens wide. It compares the window with a **filter**, a small grid of weights with a row
# for each token in the window. Our filter stands for "a negation, and then praise".
#
# At each place in the text, the convolution does three things:
#
# 1. It multiplies the window by the filter, number by number, and adds up the results.
# 2. It adds a bias: one more weight, as in a Dense layer. Ours is -1, so that half of the pattern
#    is not enough.
# 3. It turns a result below zero into zero. This rule is called **ReLU**, as in lesson 05.
#
# That gives one **response** for each place. **Max pooling** then keeps only the largest, which
# says whether the pattern occurs anywhere in the text.

# %% [markdown]
# ![A filter of two rows meets four windows of the text "not good but very bad". Only the first
# window responds, and max pooling keeps that response.](drawings/08_sliding_window.png)

# %% [markdown]
# Here is the drawing as a loop, on both orders of the words.

# %%
not_then_praise, bias = np.array([[1, 0, 0], [0, 1, 0]]), -1


def responses(tokens):
    found = []
    for place in range(len(tokens) - 1):
        window = np.array([vector[tokens[place]], vector[tokens[place + 1]]])
        total = (window * not_then_praise).sum() + bias
        found.append(int(max(total, 0)))
    return found


for tokens in [complaint, praise]:
    print(*tokens, "->", responses(tokens), "-> largest:", max(responses(tokens)))

# %% [markdown]
# The same five words now give 1 in one order and 0 in the other. A real convolution has many
# filters, and nobody writes them: they start as random numbers, and are learned along with the
# table.
#
# ## A GRU carries a memory
#
# A convolution cannot connect words that are further apart than its window. A **recurrent** layer
# has no window. It reads one token at a time, and carries a few numbers from each token to the
# next. We will call them its **memory**; the standard name is the **hidden state**.
#
# The **GRU** (gated recurrent unit) is one such layer. At each token it works out two things:
#
# - a **proposal** for the new memory. This is a weighted sum passed through **tanh**, a curve like
#   the sigmoid that runs from -1 to 1.
# - what share of the old memory to **keep**. This is another weighted sum, passed through the
#   sigmoid. Such a share is called a **gate**.
#
# The new memory is a blend of the old one and the proposal. The drawing shows the GRU **unrolled**:
# the five grey boxes are one and the same layer, drawn once for each token.

# %% [markdown]
# ![A GRU reads "not good but very bad" from left to right. Its memory rises at "good", fades a
# little over two neutral words, and turns negative at "bad".](drawings/08_unrolled_gru.png)

# %% [markdown]
# Our memory is a single number. We chose weights that make praise propose nearly +1 and a complaint
# nearly -1, and that make either of them replace most of the old memory.


# %%
def memories(tokens):
    memory, found = 0, []
    for token in tokens:
        proposal = np.tanh(vector[token] @ [0, 2, -2])
        keep = 1 / (1 + np.exp(-(vector[token] @ [0, -3, -3] + 2)))  # the sigmoid
        memory = keep * memory + (1 - keep) * proposal
        found.append(memory)
    return np.array(found)


for tokens in [complaint, praise]:
    print(*tokens, "->", memories(tokens).round(2))

# %% tags=["claim"]
assert (max(responses(complaint)), max(responses(praise))) == (1, 0)
assert list(memories(complaint).round(2)) == [0, 0.7, 0.62, 0.55, -0.56]
assert memories(praise)[-1] > 0.5 and memories(["not", "good"])[-1] == memories(["good"])[-1]
# Given these weights, Keras's own layers agree with the loops.
stacked = np.array([[vector[token] for token in text] for text in (complaint, praise)], "float32")
convolution, gru = layers.Conv1D(1, 2, activation="relu"), layers.GRU(1, return_sequences=True)
convolution(stacked), gru(stacked)
convolution.set_weights([not_then_praise[:, :, None], np.array([bias])])
from_token = np.array([[0, -3, -3], [0, 0, 0], [0, 2, -2]]).T
gru.set_weights([from_token, np.zeros((1, 3)), np.array([[2, 0, 0], [0, 0, 0]])])
for layer, loop in [(convolution, responses), (gru, memories)]:
    assert np.allclose(layer(stacked)[:, :, 0], [loop(complaint), loop(praise)], atol=1e-5)

# %% [markdown]
# The last memory is the layer's output, and again the two orders come apart. This little GRU is
# right for a poor reason: it ignores "not", and believes whichever opinion came last. In a full
# GRU, both weighted sums also take in the old memory. So it can learn to remember a "not", and to
# treat the next word differently. (A second gate decides how much of the memory the proposal sees.)
#
# ## Both heads in Keras
#
# Either one takes the place of the averaging layer, between `Embedding` and `Dense(1)`. `Conv1D(16,
# 3)` has 16 filters and a window of three, and "1D" means that it slides in one direction.
# `GRU(16)` has a memory of 16 numbers. We send two texts of 200 ids through each.

# %%
vectors = layers.Embedding(10_000, 8)(np.ones((2, 200), dtype="int32"))
filtered = layers.Conv1D(16, 3, activation="relu")(vectors)
print("vectors:    ", vectors.shape)
print("convolution:", filtered.shape, "then", layers.GlobalMaxPooling1D()(filtered).shape)
print("GRU:        ", layers.GRU(16)(vectors).shape)

# %% [markdown]
# A window of three fits in 198 places. Both heads end with 16 numbers for each text.
#
# `Settings(head=...)` builds models from exactly those layers. To make the contest fair, all three
# models below read the same last 200 tokens of each review, for the same two epochs.
#
# **Predict:** how many points of accuracy will reading in order gain over the average? And will the
# ordered heads tell our two reviews apart?

# %%
results = {}
for head in ["average", "convolution", "gru"]:
    reader = train_classifier(training, settings=Settings(head=head, max_length=200))
    score, (first, second) = reader.evaluate(validation), reader.predict(pair)[1]
    results[head] = score, first, second
    print(f"{head:>11}: {score:.1%} right; our two are {first:.1%} and {second:.1%} positive")

# %% [markdown] tags=["answer"]
# They gain a point at most, and may even lose. Most reviews give themselves away by their choice of
# words, so the average is hard to beat.
#
# The ordered heads do give our two reviews different scores, which the average never can. That does
# not mean that they get both right. Being able to see order is one thing, and learning what "not"
# does from 20,000 labels is another.

# %% tags=["claim"]
assert filtered.shape == (2, 198, 16)
assert results["average"][0] > 0.85
assert max(row[0] for row in results.values()) - results["average"][0] < 0.01
assert abs(results["average"][1] - results["average"][2]) < 1e-6
assert all(abs(results[head][1] - results[head][2]) > 1e-4 for head in ("convolution", "gru"))

# %% [markdown]
# ## Now the padding side matters
#
# So far a mask has told the GRU to skip the padding. Let us take the mask away, and pad to 300
# tokens, so that most reviews get a long run of zeros. We put them at the front ("pre"), and then
# at the end ("post").
#
# **Predict:** will the GRU mind the zeros more at the front, or at the end? Look at its drawing.

# %%
sides = {}
for side in ["pre", "post"]:
    settings = Settings(head="gru", padding=side, mask=False, max_length=300, epochs=1)
    sides[side] = train_classifier(training, settings=settings).evaluate(validation)
    print(f"padding {side:>4}: {sides[side]:.0%} right")

# %% [markdown] tags=["answer"]
# At the end. The GRU's output is its memory after the last token, and every zero wears that memory
# down a little. After a hundred zeros it has forgotten the review, and does little better than a
# guess. So pad at the front, or use `mask_zero=True`.

# %% [markdown]
# Our hand-made layers show why. The word "very" means nothing to them, so it can stand in for the
# padding.

# %%
padding = ["very"] * 100
for side, tokens in {"pre": padding + complaint, "post": complaint + padding}.items():
    print(f"{side:>4}: convolution {max(responses(tokens))}, GRU {memories(tokens)[-1]:+z.2f}")

# %% [markdown]
# Max pooling asks only whether a pattern occurs, and not where, so a convolution hardly cares about
# the side. To see that on the reviews, change "gru" to "convolution" in the cell that trains.

# %% tags=["claim"]
import warnings

assert np.median([len(tokenize(text)) for text in training.text[:1000]]) < 200
assert sides["post"] < 0.62 and sides["pre"] > sides["post"] + 0.15
either = [Settings(head="convolution", padding=side, max_length=300, epochs=1) for side in sides]
assert np.ptp([train_classifier(training, settings=s).evaluate(validation) for s in either]) < 0.03
assert memories(padding + complaint)[-1] < -0.5 and abs(memories(complaint + padding)[-1]) < 0.005
assert max(responses(padding + complaint)) == max(responses(complaint + padding)) == 1
masked = keras.Sequential([layers.Embedding(9, 8, mask_zero=True), layers.GRU(16)])
with warnings.catch_warnings(action="ignore"):  # Keras warns that the mask ends at the GRU
    front, end = masked(np.array([[0] * 20 + [5, 6, 7], [5, 6, 7] + [0] * 20])).numpy()
assert front.any() and np.allclose(front, end, atol=1e-6)

# %% [markdown]
# ## A cheaper idea: make "not good" a token
#
# A filter has to discover "not good" for itself. We could simply hand it over. Lesson 01 called a
# run of n tokens an **n-gram**, and a run of two a **bigram**. If each bigram has a row of its own
# in the table, then even a model that only adds up rows can see a little of the order.
#
# These reviews hold over a million different bigrams, too many to list comfortably. That is what
# lesson 01's hashing trick is for: a hash function, here the quick `crc32`, sends each n-gram to
# one of a fixed number of **buckets**. We keep bucket 0 for padding.

# %%
BUCKETS = 2**18


def ngrams(text):
    """The set of a text's words and bigrams."""
    tokens = tokenize(text)
    return set(tokens) | {" ".join(bigram) for bigram in nltk.bigrams(tokens)}


def bucket(ngram):
    return zlib.crc32(ngram.encode()) % (BUCKETS - 1) + 1


{ngram: bucket(ngram) for ngram in sorted(ngrams("Not very good"))}

# %% [markdown]
# A review becomes a list of buckets, padded or cut to 1,000. Since we use sets, it says which
# n-grams are present, and not how often. To be quick, we take only 4,000 reviews for training.


# %%
def hashed(texts):
    rows = [sorted({bucket(ngram) for ngram in ngrams(text)}) for text in texts]
    return keras.utils.pad_sequences(rows, 1000)


ids, labels, ids_valid = hashed(training.text[:4000]), y[:4000], hashed(validation.text)
ids.shape

# %% [markdown]
# Before any training, plain counting already says a lot. Suppose that an n-gram makes up 6 in a
# million of the positive reviews' n-grams, and 2 in a million of the negative reviews'. It is three
# times as common in praise. The natural logarithm of that, ln 3 = +1.1, is its **log-count ratio**.
# The other way round it would be ln(1/3) = -1.1, and an n-gram that favours neither side gets
# ln 1 = 0. In NumPy, ln is `np.log`.
#
# `np.bincount` counts how often each bucket occurs. We add 1 to every count, so that an n-gram
# which one side never uses does not make us divide by zero. This is called **smoothing**.

# %%
positive = np.bincount(ids[labels == 1].flatten(), minlength=BUCKETS) + 1
negative = np.bincount(ids[labels == 0].flatten(), minlength=BUCKETS) + 1
positive[0] = negative[0] = 1  # do not count the padding
ratios = np.log((positive / positive.sum()) / (negative / negative.sum()))
ratios[0] = 0

for phrase in ["worth", "not worth", "well worth", "disappointed", "be disappointed"]:
    print(f"{phrase:>16} {ratios[bucket(phrase)]:+z.1f}")

# %% tags=["claim"]
from helpers.text import make_corpus

assert ratios[bucket("not worth")] < -0.7 and ratios[bucket("well worth")] > 0.7
assert abs(ratios[bucket("worth")]) < 0.4
assert ratios[bucket("disappointed")] < 0 < ratios[bucket("be disappointed")]
in_order = make_corpus(training.text).sequences.flat().astype("int64")
straddling = len(training)  # pairs that run from one review into the next
assert 1e6 < len(np.unique(in_order[:-1] * 10**6 + in_order[1:])) - straddling < 2e6

# %% [markdown]
# "Worth" alone says little, but "not worth" and "well worth" say a lot. "Be disappointed" leans to
# praise, as in "you won't be disappointed".
#
# ## An embedding with one column
#
# In lesson 07, the averaging model used only one direction of its table. So we give each bucket
# just one learned number, which starts at zero. A second table holds the ratios, and is **frozen**:
# `trainable=False` means that training never changes it. A review's logit is
#
# > the sum, over its n-grams, of learned number × ratio.
#
# Why multiply? A learned number's gradient is then multiplied by its ratio too, so the n-grams that
# the counts found telling learn fastest. The padding's ratio is 0, so it adds nothing and needs no
# mask. The idea comes from Wang and Manning's paper, which is listed at the end.
#
# Two tables side by side are not a simple stack of layers, so `Sequential` will not do. We use
# Keras's **functional** style instead. We call each layer on a placeholder, `keras.Input`, and then
# tell `keras.Model` where the calculation starts and ends. `keras.ops` holds NumPy-like functions
# that Keras can take gradients through.

# %%
learned = layers.Embedding(BUCKETS, 1, embeddings_initializer="zeros")
frozen = layers.Embedding(BUCKETS, 1, weights=[ratios.reshape(BUCKETS, 1)], trainable=False)

inputs = keras.Input((1000,), dtype="int32")
products = learned(inputs) * frozen(inputs)  # shape (reviews, 1000, 1)
logit = keras.ops.sum(products, axis=1)  # shape (reviews, 1)
model = keras.Model(inputs, keras.ops.sigmoid(logit))

# %% [markdown]
# We train with `SGD`, which is lesson 04's plain gradient descent, at a learning rate of 0.5. Adam
# would undo the help that the ratios give, since it moves a weight about as far for a small
# gradient as for a large one.

# %%
model.compile(keras.optimizers.SGD(0.5), "binary_crossentropy", metrics=["accuracy"])
model.fit(ids, labels, batch_size=100, epochs=3, shuffle=False, verbose=2)
_, small_score = model.evaluate(ids_valid, y_valid, batch_size=500, verbose=0)
print(f"On validation: {small_score:.1%}, against the average's {average.evaluate(validation):.1%}")

# %% tags=["claim"]
assert abs(small_score - average.evaluate(validation)) < 0.025
assert np.allclose(frozen.get_weights()[0][:, 0], ratios, atol=1e-5)
moved = np.abs(learned.get_weights()[0][:, 0])
common = positive + negative > 50
telling, bland = common & (np.abs(ratios) > 1), common & (np.abs(ratios) < 0.2)
assert moved[telling].mean() > 3 * moved[bland].mean() and moved[0] == 0
two = keras.Variable([0.0, 0.0])
keras.optimizers.Adam(0.1).apply([keras.ops.convert_to_tensor([0.01, 1.0])], [two])
assert np.allclose(two.numpy(), -0.1, rtol=0.01)

# %% [markdown]
# With a fifth of the reviews, it is already close to lesson 05's model.
#
# ## How many buckets?
#
# The panel trains a refined version on all 20,000 reviews. It adds a bias to the logit, lets rare
# n-grams learn faster, and scales down the sum of a long review. Each run adds a point to the
# chart.
#
# **Predict:** with only 4,096 buckets, will adding bigrams to the words help or hurt?

# %%
panel = buckets_panel(training, validation)
for buckets in [2**12, 2**20]:  # start the chart off with a few runs
    panel.set(buckets=buckets, ngram_length=1)
    panel.set(ngram_length=2)
panel

# %% [markdown] tags=["answer"]
# It hurts. Over a million bigrams in 4,096 buckets means that each useful word shares its one
# number with hundreds of them. With a million buckets it shares with only one or two, and bigrams
# help.

# %% [markdown]
# Things to try:
#
# - Fill in the curves for words only, and for words and bigrams. They cross somewhere between 4,096
#   and 262,144 buckets. Where?
# - Add **trigrams**, which are runs of three. Compare them with bigrams at 16,384 buckets and at
#   2,097,152. Do they ever add as much as bigrams did?

# %% tags=["claim"]
from functools import cache

from helpers.models.ngram_training import NgramRun
from helpers.models.settings import NgramSettings


@cache
def point(bits, length):
    """tests/panels/test_order_panels.py holds the panel's points equal to this."""
    settings = NgramSettings(buckets=2**bits, ngram_length=length)
    return NgramRun(training, None, settings).finish().evaluate(validation)


assert point(12, 1) > point(12, 2) + 0.01 and point(20, 2) > point(20, 1) + 0.015
assert point(18, 2) > point(18, 1) + 0.01
assert point(14, 3) < point(14, 2)
assert point(21, 3) - point(21, 2) < (point(21, 2) - point(21, 1)) / 2

# %% [markdown]
# `train_ngram_classifier` trains the panel's model in one call. On these reviews it chooses
# trigrams and two million buckets.

# %%
best = train_ngram_classifier(training)
print(f"n-grams {best.evaluate(validation):.1%}, average {average.evaluate(validation):.1%}")
for text, chance in zip(pair, best.predict(pair)[1], strict=True):
    print(f"{chance:.1%} positive: {text}")

# %% tags=["claim"]
assert (best.settings.buckets, best.settings.ngram_length) == (2**21, 3)
rivals = [average.evaluate(validation), *(row[0] for row in results.values())]
assert best.evaluate(validation) > max(rivals) + 0.015
low, high = best.predict(pair)[1]
assert low < 0.15 and 0.3 < high < 0.7

# %% [markdown]
# It beats every head that we tried. It is sure that our first review is a complaint, and it rates
# the second much higher, but it cannot make up its mind about that one. N-grams are stock phrases
# with scores, and not an understanding of "not". The questions below show where they give out.

# %% [markdown] tags=["aside"]
# ### Was that a fair contest?
#
# Not quite. The n-gram model read whole reviews, while the convolution and the GRU read only the
# last 200 tokens. Cut every review in the same way, and the n-grams still beat all three heads by
# more than a point. To see it, copy this into a new cell.


# %% tags=["aside"]
def last_200(reviews):
    endings = [" ".join(tokenize(text)[-200:]) for text in reviews.text]
    return reviews.assign(text=endings)


fair_score = train_ngram_classifier(last_200(training)).evaluate(last_200(validation))
print(f"{fair_score:.1%}")

# %% tags=["claim"]
assert fair_score > max(row[0] for row in results.values()) + 0.01

# %% [markdown]
# ## Exercises
#
# **1. Bigrams.** `tokens` is a list of strings, which may be empty. Return its bigrams in order,
# repeats included: `["not", "very", "good"]` gives `["not very", "very good"]`.


# %% tags=["exercise"]
def bigrams(tokens):
    """Each two neighbouring tokens, joined by a space, as a list."""
    # Hint: How many bigrams does a text of five tokens have? At which place does the last start?
    # Hint: Loop over the starting places, and take a slice of two tokens at each.
    return [" ".join(tokens[i : i + 2]) for i in range(len(tokens) - 1)]


check(bigrams)

# %% [markdown]
# **2. The log-count ratio.** Each argument is a NumPy array of raw counts, with one place for each
# n-gram. Return an array of their ratios. There is no padding here, so treat every place alike.


# %% tags=["exercise"]
def log_count_ratio(in_positive, in_negative):
    """Add 1 to each count, then give ln(share among positives / share among negatives)."""
    # Hint: NumPy needs no loop for this. Which comes first, the 1 or the sum?
    # Hint: An array divided by its own sum gives shares, and `np.log` is the natural logarithm.
    p, q = in_positive + 1, in_negative + 1
    return np.log((p / p.sum()) / (q / q.sum()))


check(log_count_ratio)

# %% [markdown]
# **3. A model that reads in order.** The checker has made 2,000 toy reviews of 12 tokens each.
# Every one holds "not", "very", "good" and "bad" exactly once, among filler words, so only their
# order gives the label away:
#
# | Review | Label |
# |---|---|
# | the plot **not good** so it is **very bad** and a film | 0 |
# | a **very good** cast and so **not bad** it is the film | 1 |
#
# `ids` is a NumPy array of shape (2000, 12), which holds ids from 1 to 19 and no padding. `labels`
# is an array of 2,000 zeros and ones. Build a Keras model, train it on them, and return it. For
# each review it must give one probability of being positive, and it must get 95% of 500 new reviews
# right. A few seconds of training are enough.


# %% tags=["exercise"]
def train_order_reader(ids, labels):
    """A trained Keras model that turns (reviews, 12) ids into (reviews, 1) probabilities."""
    # Hint: Start from lesson 05's three layers. Which of them throws the order away?
    # Hint: A convolution gives responses for every place. What reduces them to one row a review?
    # Hint: Compile, then fit. If it stays near 50%, try `keras.optimizers.Adam(0.02)` and 3 epochs.
    model = keras.Sequential(
        [
            layers.Embedding(20, 8),
            layers.Conv1D(16, 2, activation="relu"),
            layers.GlobalMaxPooling1D(),
            layers.Dense(1, activation="sigmoid"),
        ]
    )
    model.compile(keras.optimizers.Adam(0.02), "binary_crossentropy")
    model.fit(ids, labels, epochs=3, verbose=0)
    return model


check(train_order_reader)

# %% tags=["judge"]
from itertools import pairwise

from helpers.exercises.exercise import Dice, Exercise

_WORDS = ["", "not", "very", "good", "bad", "the", "a", "film", "plot", "cast", "is", "was", "it"]
_WORDS += ["so", "and", "but", "this", "story", "ending", "music"]


def _toy_reviews(count):
    dice, rows, labels = Dice(0), [], np.arange(count) % 2
    for label in labels:
        phrases = [[1, 4], [2, 3]] if label else [[1, 3], [2, 4]]
        phrases += [[filler] for filler in dice.ids(8, 5, 19)]
        dice.shuffle(phrases)
        rows.append([i for phrase in phrases for i in phrase])
    return np.array(rows, "int32"), labels


def _judge_order_reader(function):
    ids, labels = _toy_reviews(2500)
    model = function(ids[:2000], labels[:2000])
    if not isinstance(model, keras.Model):
        return f"Return the model itself. Yours gave a {type(model).__name__}."
    ids, labels = ids[2000:], labels[2000:]
    chances = np.asarray(model(ids))
    if chances.shape not in [(500, 1), (500,)]:
        return (
            f"For 500 reviews your model gives shape {chances.shape}, not (500, 1). "
            "Reduce each review to one row, and end with one output."
        )
    chances = chances.flatten()
    if not 0 <= chances.min() <= chances.max() <= 1:
        return "Some outputs are not probabilities from 0 to 1. End with a sigmoid."
    wrong = np.flatnonzero((chances > 0.5) != labels)
    if len(wrong) <= 25:
        return None
    if getattr(model, "optimizer", None) is None or int(model.optimizer.iterations) == 0:
        return "The model has not been trained. Call compile and fit before you return it."
    score = f"It gets {1 - len(wrong) / 500:.1%} of the new reviews right, and needs 95%."
    if np.allclose(np.ravel(model(np.sort(ids))), chances, atol=1e-5):
        return f"{score} It gives the same answer in any word order, so it needs another head."
    text = " ".join(_WORDS[i] for i in ids[wrong[0]])
    score += f" It calls “{text}” {chances[wrong[0]]:.0%} positive."
    kinds = [type(layer).__name__ for layer in model.layers]
    if kinds[-3:] == ["Embedding", "Flatten", "Dense"]:
        return f"{score} Flatten scores each place alone. The head must see neighbours together."
    if "Conv1D" in kinds and "GlobalMaxPooling1D" not in kinds:
        return f"{score} A convolution picks out a pattern best with ReLU and max pooling."
    return f"{score} Try more epochs, a higher learning rate, or a head that reads in order."


def _reader(*head, activation="sigmoid", epochs=1):
    def train(ids, labels):
        last = layers.Dense(1, activation)
        model = keras.Sequential([layers.Embedding(20, 8), *(layer() for layer in head), last])
        model.compile("adam", "binary_crossentropy")
        if epochs:
            model.fit(ids, labels, batch_size=500, epochs=epochs, verbose=0)
        return model

    return train


EXERCISES = [
    Exercise(
        bigrams,
        cases=[([],)],
        random=lambda dice, size: (dice.words(size),),
        mistakes={
            "Bigrams overlap: move on by one word, not two.":
                lambda tokens: [f"{a} {b}" for a, b in pairwise(tokens)][::2],
            "The last word has no partner, so stop one place earlier.":
                lambda tokens: [" ".join(tokens[i:i + 2]) for i in range(len(tokens))],
        },
    ),
    Exercise(
        log_count_ratio,
        random=lambda dice, size: (
            np.array(dice.ids(size + 1, 0, 9)),
            np.array(dice.ids(size + 1, 0, 9)),
        ),
        mistakes={
            "Add 1 to every count first, or a count of 0 gives an infinite ratio.":
                lambda p, q: np.log(p / p.sum() / (q / q.sum())),
            "Divide each side by its own total, so that the larger class gets no head start.":
                lambda p, q: np.log((p + 1) / (q + 1)),
            "Take each total after adding the 1s, so that the shares add up to 1.":
                lambda p, q: np.log((p + 1) / p.sum() / ((q + 1) / q.sum())),
        },
    ),
    Exercise(
        train_order_reader,
        judge=_judge_order_reader,
        mistakes={
            "same answer in any word order": _reader(layers.GlobalAveragePooling1D),
            "Flatten scores each place alone": _reader(layers.Flatten),
            "ReLU and max pooling":
                _reader(lambda: layers.Conv1D(4, 2), layers.GlobalAveragePooling1D),
            "Reduce each review to one row": _reader(epochs=0),
            "End with a sigmoid": _reader(layers.Flatten, activation=None, epochs=0),
            "has not been trained": _reader(layers.Flatten, epochs=0),
        },
    ),
]  # fmt: skip

# %% [markdown] tags=["quiz"]
# ## Questions
#
# **A convolution has a window of three, and is followed by max pooling. You move the phrase "a
# waste of time" from the middle of a long run of padding to a later place in that run. What
# happens to the output?**
#
# - [x] It stays exactly the same :: The same windows occur, only at other places, and max pooling
#   does not record the place.
# - [ ] It grows, as later words count more :: That is how our hand-made GRU behaved. A filter has
#   the same weights at every place.
# - [ ] It changes, as other filters see it :: Every filter visits every place.
#
# **What does the trigram model make of "not very good"? Decide, then run this.**
#
# ```python
# best.predict(["very good", "not very good", "not good"])[1]
# ```
#
# - [ ] A clear complaint, like "not good" :: It has a row for the whole trigram, but that is only
#   one of the six rows that it adds up.
# - [ ] Clear praise, the same as "very good" :: The rows that hold "not" do pull the score down.
# - [x] Something between praise and complaint :: The rows that hold "not" pull the score down, but
#   the rows for "very", "good" and "very good" are still in the sum. An n-gram cannot switch off
#   its parts.
#
# **In which of these does the trigram model have no row that holds both "not" and the word that it
# negates?**
#
# - [ ] "this is not worth watching at all" :: "Not worth" is a bigram, and the model calls this a
#   complaint.
# - [ ] "this is not that good a film at all" :: "Not that good" is a trigram, so it has a row.
# - [x] "not what anyone would ever call great" :: No run of three reaches from "not" to "great".
#   Lesson 14's model lets every word look at every other.

# %% tags=["claim"]
pooled = keras.Sequential(
    [layers.Embedding(9, 8), layers.Conv1D(16, 3, activation="relu"), layers.GlobalMaxPooling1D()]
)
early, late = pooled(np.array([[0] * n + [5, 6, 7, 8] + [0] * (30 - n) for n in (15, 25)])).numpy()
assert early.any() and np.allclose(early, late, atol=1e-6)
very, not_very, plain_not = best.predict(["very good", "not very good", "not good"])[1]
assert plain_not + 0.15 < not_very < very - 0.15 and plain_not < 0.2 and very > 0.8
assert best.predict("this is not worth watching at all")[1][0] < 0.2


def rows(text):
    return set(best.encode([text]).flat())


def joins(text, word):
    """Whether some row of the text needs both "not" and `word` to be there."""
    return rows(text) - rows(text.replace("not", "xx")) - rows(text.replace(word, "xx"))


assert len(rows("not very good")) == 6 and rows("very good") < rows("not very good")
assert joins("this is not worth watching at all", "worth")
assert joins("this is not that good a film at all", "good")
assert not joins("not what anyone would ever call great", "great")

# %% [markdown]
# ## Remember
#
# - A convolution looks for short patterns anywhere in a text. A GRU reads the text from start to
#   end, and carries a memory.
# - Both can see order, but on these reviews that alone gains little over the average.
# - An unmasked GRU needs its padding at the front.
# - Hashed n-grams with one number each are quick, and very hard to beat on these reviews.
#
# ## Further reading
#
# - Lena Voita, [Convolutional Neural Networks for
#   Text](https://lena-voita.github.io/nlp_course/models/convolutional.html), draws filters and
#   pooling in more detail.
# - Christopher Olah, [Understanding LSTM
#   Networks](https://colah.github.io/posts/2015-08-Understanding-LSTMs/), walks through the gates
#   of the LSTM, the GRU's older relative, one at a time.
# - Sida Wang and Christopher Manning, [Baselines and Bigrams](https://aclanthology.org/P12-2018/)
#   (2012), is the short paper behind the log-count ratio recipe.
#
# Next: [09 · word2vec](09_word2vec.ipynb)
