# %% [markdown]
# # 15 · Semantic search
#
# **How do you find the text that means what you asked, even if it uses other words?**
#
# About 60 minutes. The first run downloads 1 MB of questions, and MiniLM (90 MB) if you do not
# have it yet. If it cannot, the lesson stops in its first section, and says there what to do. By
# the end you will be able to:
#
# - build a search engine from an encoder and a matrix product, and measure how good it is;
# - train an Embedding table for search with a contrastive loss, in a second or two;
# - trade a vector's memory against its accuracy, and say when you need an index;
# - search your own documents, and hand what you find to a language model.

# %%
import re
import time
from functools import cache, partial

import keras
import numpy as np
import pandas as pd
from keras import layers, ops
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import cosine_similarity

from helpers import check, load_encoder
from helpers.data.extras import load_banking77
from helpers.panels.compression import compression_panel
from helpers.panels.contrastive import contrastive_panel
from helpers.panels.documents import DocumentsPanel, passages_panel
from helpers.panels.search import search_panel

# %% [markdown]
# ## Search is finding the nearest vector
#
# A bank has answered ten thousand questions from its customers. When a new one comes in, it would
# like to find an old one that asks the same thing, and reuse the answer.
#
# We will call the old questions the **library**, the new one the **query**, and the texts that a
# search returns its **hits**. An **encoder** is any function that turns a text into a vector. To
# search, encode the library once, encode the query in the same way, and return the texts whose
# vectors have the highest cosine with the query's. When the vectors stand for meaning and not for
# spelling, this is called **semantic search**.

# %% [markdown]
# ![Three library texts and a query go through the same encoder, and the text with the highest
# cosine to the query is the top hit](drawings/15_search.png)

# %% [markdown]
# Here is the drawing as a loop. Its vectors are made up, and each has length 1, so a cosine is
# just a dot product, as in lesson 07.

# %%
tiny_library = {
    "Where is my new card?": [0.8, 0.0, 0.6, 0.0],
    "I was charged twice": [0.0, 0.8, 0.0, 0.6],
    "Why is there a fee?": [0.0, 0.0, 0.6, 0.8],
}
tiny_query = [0.1, 0.7, 0.1, 0.7]  # "I got billed two times"

for text, vector in tiny_library.items():
    cosine = 0
    for a, b in zip(tiny_query, vector, strict=True):
        cosine += a * b
    print(f"{cosine:.2f}  {text}")

# %% [markdown]
# Now for real questions. **Banking77** (Casanueva and colleagues, PolyAI, 2020; CC BY 4.0) labels
# each with one of 77 **intents**, which say what the customer wants. Its training file will be our
# library, and its test file our queries. A search never looks at a label. We need the labels
# to judge it, and later to train an encoder.

# %%
library, queries = load_banking77()
encoder = load_encoder()
print(f"{len(library):,} texts in the library, and {len(queries):,} queries")
library.sample(4, random_state=1)

# %% [markdown]
# ## Three encoders
#
# The course has given you three ways to turn a text into a vector.
#
# | Encoder | A text becomes | It knows |
# |---|---|---|
# | tf-idf (lesson 02) | a weighted count of each word | which words are rare |
# | averaged rows | the mean of its pieces' rows in MiniLM's table | which words are alike |
# | MiniLM (lesson 14) | that mean, taken after six blocks of attention | words in context |
#
# For the second, remember that looking up a row is multiplying the table by a one-hot row. So a
# bag of counts times the table adds up all of a text's rows at once. We need not divide by their
# number, because a cosine ignores length. `CountVectorizer` makes the bags, and its `analyzer` is
# the function that splits a text. `@cache` remembers each word's pieces, to split it only once.


# %%
@cache
def pieces_of_word(word):
    return encoder.pieces(word)


def pieces(text):
    return [piece for word in text.split() for piece in pieces_of_word(word)]


def averaged(table, vocabulary):
    """An encoder from a table that has a row for each piece in `vocabulary`."""
    bags = CountVectorizer(analyzer=pieces, vocabulary=vocabulary, dtype=np.float32)
    return lambda texts: bags.transform(texts) @ table


tfidf = TfidfVectorizer(dtype=np.float32).fit(library.text)
encoders = {
    "tf-idf": tfidf.transform,
    "averaged rows": averaged(encoder.table, encoder.words),
    "MiniLM": encoder.encode,
}

# %% [markdown]
# Encoding is the slow part, and it is done once, ahead of any search. This cell takes about 20
# seconds on a laptop, nearly all of it MiniLM's.

# %%
library_vectors = {name: encode(library.text) for name, encode in encoders.items()}
query_vectors = {name: encode(queries.text) for name, encode in encoders.items()}
{name: vectors.shape for name, vectors in library_vectors.items()}

# %% [markdown]
# Tf-idf has a column for each word of the library. The other two have 384 columns.
#
# The search itself is three lines. `cosine_similarity` scales the vectors to length 1 and takes
# one matrix product, which does our loop for the whole library. `ops.top_k` returns the `k`
# largest values, best first, and their positions. A search engine is `search` with an encoder and
# its vectors filled in, which is what `partial` does.


# %%
def search(query, encode, vectors, k=3):
    cosines = cosine_similarity(encode([query]), vectors)[0]
    best, rows = ops.top_k(cosines, k)
    return library.iloc[rows.numpy()].assign(cosine=best.numpy())


engines = {
    name: partial(search, encode=encode, vectors=library_vectors[name])
    for name, encode in encoders.items()
}

# %% [markdown]
# **Predict:** the bank has an intent for a lost or stolen phone. Which of the three will put it
# first for "A thief ran off with my handset"?

# %%
search_panel(engines, pieces, "A thief ran off with my handset")

# %% [markdown] tags=["answer"]
# Only MiniLM. Tf-idf's top hit merely shares "off" and "with", and no text in the library says
# "handset". The averaged rows know that a thief has to do with stealing, but put a stolen wallet
# first. MiniLM finds a stolen phone, in a sentence that shares only "my" with the query.

# %% [markdown]
# - Try "I got billed two times". Which word leads tf-idf astray?
# - Try "I do not want to close my account". All three find people who do want to. A text and its
#   opposite are about the same thing, so their vectors are close.
# - Try "What is the capital of Peru?". Something is always nearest, so a search answers even when
#   the library has no answer. MiniLM's low cosine is a warning, but compare cosines only within
#   one column: each encoder has a scale of its own.


# %% tags=["claim"]
def top(name, query):
    return engines[name](query).iloc[0]


thief = "A thief ran off with my handset"
assert (len(library), library.label.nunique()) == (10_003, 77)
assert np.allclose(np.linalg.norm([*tiny_library.values(), tiny_query], axis=1), 1)
assert [top(name, thief).label == "lost_or_stolen_phone" for name in engines] == [0, 0, 1]
assert "handset" not in tfidf.vocabulary_
assert {"off", "with"} <= set(pieces(top("tf-idf", thief).text))
assert "wallet was stolen" in top("averaged rows", thief).text
assert set(pieces(top("MiniLM", thief).text)) & set(pieces(thief)) == {"my"}
astray = top("tf-idf", "I got billed two times")
assert "billed" in astray.text and astray.label != "transaction_charged_twice"
assert {top(n, "I do not want to close my account").label for n in engines} == {"terminate_account"}
assert top("MiniLM", "What is the capital of Peru?").cosine < 0.35
assert top("averaged rows", "What is the capital of Peru?").cosine > 0.6
mean_row = encoder.table[encoder.ids(thief)[1:-1]].mean(axis=0)
assert cosine_similarity([mean_row], encoders["averaged rows"]([thief])) > 0.9999

# %% [markdown]
# ## Measure it
#
# A few chosen examples prove nothing, so we search for every query, and call a hit *right* if it
# has the query's intent. **Top-hit accuracy** is the share of queries whose first hit is right.
# If a person will read several hits, it is enough that one of them is right. **Recall at k** is
# the share of queries with a right hit among their first k, so recall at 1 is top-hit accuracy.
#
# (Some authors call this the *hit rate*, and keep "recall" for the share of *all* the right texts
# that were found, as in lesson 11. We need only one right text, so the first sense suits us.)

# %% [markdown]
# ![Five hits for each of four queries, marked right or wrong, with recall counted at 1, 3 and
# 5](drawings/15_recall.png)

# %% [markdown]
# `judge` makes the drawing's grid, with a row for each query and `True` for each right hit. It
# takes 500 queries at a time, to save memory. `[:, None]` stands the queries' labels in a column,
# so that each is compared with its own row of hits.


# %%
def judge(asked, stored, k=1):
    """From the queries' vectors and the library's, a (queries, k) array: is that hit right?"""
    hits = []
    for start in range(0, len(queries), 500):
        cosines = cosine_similarity(asked[start : start + 500], stored)
        hits.append(ops.top_k(cosines, k)[1])
    return library.label.to_numpy()[np.vstack(hits)] == queries.label.to_numpy()[:, None]


# %% [markdown]
# **Predict:** MiniLM will lead when only the top hit counts. Will its lead grow or shrink when
# any of ten hits may be right?

# %%
right = {name: judge(query_vectors[name], library_vectors[name], k=10) for name in encoders}
recalls = pd.DataFrame(
    {
        f"recall at {k}": {name: grid[:, :k].any(axis=1).mean() for name, grid in right.items()}
        for k in (1, 3, 10)
    }
)
recalls.map("{:.1%}".format)

# %% [markdown] tags=["answer"]
# It shrinks, from about 13 points over tf-idf to about 2. A cheap method usually has a right text
# somewhere near the top. Large systems make use of that: a fast search picks a few dozen
# candidates, and a slow, careful model puts them in order. That second stage is called
# **reranking**.

# %% [markdown]
# ### Where tf-idf wins
#
# People also search for order numbers, error codes and names, where *nearly* the same is simply
# wrong. Here is a library of 200 notes that differ only in a number, and a query for each.
#
# **Predict:** will MiniLM find every one?

# %%
numbers = np.arange(48200, 48400)
notes = [f"Transfer {number} was sent on Monday." for number in numbers]
asks = [f"What happened to transfer {number}?" for number in numbers]

contest = {"tf-idf": TfidfVectorizer().fit(notes).transform, "MiniLM": encoder.encode}
found = {}
for name, encode in contest.items():
    found[name] = numbers[cosine_similarity(encode(asks), encode(notes)).argmax(axis=1)]
    print(f"{name} finds {(found[name] == numbers).sum()} of {len(numbers)}")
for asked, got in zip(numbers[50:53], found["MiniLM"][50:53], strict=True):
    print(f"asked for {pieces(str(asked))}, MiniLM found {pieces(str(got))}")

# %% [markdown] tags=["answer"]
# No: it misses about one in ten, and tf-idf misses none. To tf-idf, each number is a rare word
# with a column of its own. To MiniLM it is a few pieces, and similar pieces have similar rows.
# What helps with "thief" and "stolen" does harm here. Many real systems therefore run both kinds
# of search and merge the hits, which is called **hybrid search**.

# %% tags=["claim"]
lead = recalls.loc["MiniLM"] - recalls.loc["tf-idf"]
assert 0.12 < lead["recall at 1"] < 0.14 and 0.015 < lead["recall at 10"] < 0.025
assert recalls["recall at 1"].idxmax() == "MiniLM" and recalls["recall at 10"].min() > 0.95
assert (found["tf-idf"] == numbers).all() and 0.07 < (found["MiniLM"] != numbers).mean() < 0.13
assert (found["MiniLM"][50:53] != numbers[50:53]).all()

# %% [markdown]
# ## Train your own
#
# MiniLM has 22 million weights, and was trained on a billion pairs of texts. How near can we get
# with one new Embedding table and an average?
#
# Search needs texts that mean the same to have close vectors, so we train for exactly that. A
# **pair** is two library texts with the same intent, which we call its left and its right text. A
# batch holds one pair for each intent, and each left text must pick out its own partner from all
# the right texts. In the drawing, the left texts are the rows, and the right texts the columns.

# %% [markdown]
# ![A grid of cosines between three left texts and three right texts becomes probabilities, and the
# loss rewards the diagonal](drawings/15_contrastive.png)

# %% [markdown]
# Each row is a small classification problem, with the cosines as its logits. **Softmax** turns
# logits into probabilities: take `exp` of each, and divide by their sum. The loss is the
# cross-entropy, which is minus the logarithm of the probability of the right answer.
#
# Cosines lie between −1 and 1, which is too narrow a range for softmax ever to be confident, so
# we multiply them by 10 first. (Papers divide by a **temperature** instead, here 0.1.)

# %%
cosines = [[0.8, 0.3, 0.1], [0.2, 0.7, 0.6], [0.1, 0.5, 0.4]]
losses = []
for partner, row in enumerate(cosines):  # row 0's partner is in column 0, and so on
    weights = [np.exp(10 * cosine) for cosine in row]
    probability = weights[partner] / sum(weights)
    losses.append(-np.log(probability))
    print(f"row {partner}: its partner gets {probability:.2f}, and its loss is {losses[-1]:.2f}")

# %% [markdown]
# The last row prefers a stranger to its partner, so it has most of the loss. To lower the loss,
# training pulls partners together and pushes strangers apart. That makes it a **contrastive
# loss**, and you have met the idea before. In lesson 09's negative sampling, a word had to score
# its real neighbour above a few random words. Here the negative samples cost nothing, because
# they are the other pairs' texts. They are called **in-batch negatives**.
#
# Our table needs a row only for the pieces that occur in the library, after row 0 for padding.
# To keep the batches small, training reads the first 40 pieces of a text, which for 97 texts in
# 100 is all of it.

# %%
vocabulary = sorted({piece for text in library.text for piece in pieces(text)})
id_of = {piece: number for number, piece in enumerate(vocabulary, start=1)}
id_lists = [[id_of[piece] for piece in pieces(text)] for text in library.text]
ids = keras.utils.pad_sequences(id_lists, 40, padding="post", truncating="post")
groups = list(library.groupby("label").indices.values())  # each intent's row numbers
print(f"{len(vocabulary):,} pieces; ids has shape {ids.shape}")

# %% [markdown]
# The encoder is lesson 04's masked average, then `UnitNormalization`, which scales a vector to
# length 1. The model sends both sides through that *same* encoder, so that there is one table,
# and multiplies the results to get the 77 × 77 grid. Such a model is called a **bi-encoder**, or
# a *two-tower* model.


# %%
def build(dimension, seed):
    start = keras.initializers.RandomUniform(seed=seed)
    tower = keras.Sequential(
        [
            layers.Embedding(len(vocabulary) + 1, dimension, start, mask_zero=True),
            layers.GlobalAveragePooling1D(),
            layers.UnitNormalization(),
        ]
    )
    left, right = keras.Input((40,), dtype="int32"), keras.Input((40,), dtype="int32")
    cosines = ops.matmul(tower(left), ops.transpose(tower(right)))
    return keras.Model([left, right], 10 * cosines)


# %% [markdown]
# Training is an ordinary `fit`. In every batch the right answers are 0, 1, 2 … 76, which is the
# grid's diagonal. `shuffle=False` keeps our batches as we made them: two pairs of one intent in a
# batch would be pushed apart as strangers.
#
# `SparseCategoricalCrossentropy` is the loop above: "sparse" says that an answer is a column's
# number, and `from_logits` that the loss should apply softmax itself. `PolynomialDecay` lowers
# the learning rate steadily from 0.02 to 0. `steps_per_execution` only saves time, by taking ten
# steps before coming back to Python.


# %%
def train(dimension, pairs, callbacks=(), seed=0):
    """The trained table, without its padding row."""
    random, steps = np.random.default_rng(seed), pairs // 77
    # Each has shape (steps, 77): for every step, a random text of every intent.
    left = np.column_stack([random.choice(group, steps) for group in groups])
    right = np.column_stack([random.choice(group, steps) for group in groups])
    answers = np.tile(np.arange(77), steps)  # 0 to 76, over and over

    model = build(dimension, seed)
    rate = keras.optimizers.schedules.PolynomialDecay(0.02, steps, end_learning_rate=0)
    loss = keras.losses.SparseCategoricalCrossentropy(from_logits=True)
    model.compile(keras.optimizers.Adam(rate), loss, steps_per_execution=10)
    inputs = [ids[left.ravel()], ids[right.ravel()]]  # ravel puts the batches end to end
    model.fit(inputs, answers, batch_size=77, shuffle=False, verbose=0, callbacks=list(callbacks))
    return model.get_weights()[0][1:]


# %% [markdown]
# We use 30,800 pairs, which is 400 steps. The settings were chosen on a fifth of the library, held
# out for validation, so the queries are still a fair test. Once the table is trained, `averaged`
# makes an encoder of it. To compare, we also score the table as it starts, full of random numbers.
#
# **Predict:** tf-idf scored 79% and MiniLM 92%. Where will the random table be, and the trained
# one?


# %%
def accuracy(encode):
    return judge(encode(queries.text), encode(library.text)).mean()


untrained = averaged(build(64, seed=0).get_weights()[0][1:], vocabulary)
table = train(dimension=64, pairs=30_800)
trained = averaged(table, vocabulary)
print(f"random table:  {accuracy(untrained):.1%}")
print(f"trained table: {accuracy(trained):.1%}, with {table.size:,} weights")

# %% [markdown] tags=["answer"]
# The random table already gets about two in three, because texts that share pieces share rows.
# The trained one gets about 90%, within two points or so of MiniLM, with under a hundredth of the
# weights.

# %% [markdown]
# Now retrain it yourself. A **callback** is an object that `fit` calls as it goes. The panel
# passes one in, so that its Stop button can end the training.


# %%
def retrain(dimension, pairs, callbacks):
    encode = averaged(train(dimension, pairs, callbacks), vocabulary)
    vectors = encode(library.text)
    score = judge(encode(queries.text), vectors).mean()
    return score, partial(search, encode=encode, vectors=vectors)


contrastive_panel(retrain, dict(recalls["recall at 1"]), "I got billed two times")

# %% [markdown]
# - Lower the dimension to 16, then to 2. Sixteen loses little, but two is far too few. In lesson
#   06 one was enough, because that task had one thing to tell apart. This one has 77.
# - Go back to 64, and lower the pairs. Even 3,080 pairs, or 40 steps, beat tf-idf.
#
# The panel scores on the test queries, so use it to see trends. If you picked the best of many
# settings here, its score would flatter it.

# %% tags=["claim"]
score = accuracy(trained)
assert (round(recalls.iloc[0, 0], 2), round(recalls.iloc[2, 0], 2)) == (0.79, 0.92)
assert 0.9 <= score < recalls.iloc[2, 0] and 0.62 < accuracy(untrained) < 0.71
assert 0.895 < accuracy(averaged(train(64, 30_800, seed=1), vocabulary)) < 0.915
assert 22e6 < encoder.model.count_params() < 23e6 and table.size < 22e6 / 100
assert round(np.mean([len(row) <= 40 for row in id_lists]), 2) == 0.97
assert retrain(16, 30_800, [])[0] > score - 0.03 and retrain(2, 30_800, [])[0] < 0.4
assert retrain(64, 3080, [])[0] > recalls.iloc[0, 0] + 0.02
by_keras = keras.losses.sparse_categorical_crossentropy(np.arange(3), 10 * np.array(cosines), True)
assert np.allclose(by_keras, losses, atol=1e-5) and losses[2] > sum(losses) / 2
model, whole = build(64, seed=0), [n for n, row in enumerate(id_lists) if len(row) <= 40][::200]
plain = 10 * cosine_similarity(untrained(library.text.iloc[whole]))
assert np.allclose(model([ids[whole], ids[whole]]), plain, atol=1e-3)

# %% [markdown]
# ### What the small table buys, and what it does not
#
# It has no attention to compute, so it is fast.

# %%
for name, encode in {"trained table": trained, "MiniLM": encoder.encode}.items():
    started = time.perf_counter()
    encode(queries.text[:500])
    print(f"{name}: {500 / (time.perf_counter() - started):,.0f} texts a second")

# %% [markdown]
# But its accuracy flatters it. Our table studied this bank's labels, and MiniLM had to manage
# without them. So let us leave the bank. Each sentence on the left must find its partner among
# the twelve on the right. Guessing would get one right.
#
# **Predict:** how many will the trained table find?

# %%
elsewhere = {
    "The dog is asleep on the sofa": "A puppy naps on the couch",
    "It rained all day": "The weather was wet from morning to night",
    "How long should I boil an egg?": "What is the cooking time for eggs?",
    "My bicycle has a flat tyre": "I need to mend a puncture on my bike",
    "The film was very dull": "That movie bored me",
    "She plays the violin": "The woman is a musician",
    "I have a headache": "My head hurts",
    "Our team won the match": "We beat them at football",
    "When does the train leave?": "What is the railway timetable?",
    "The baby is crying": "An infant is in tears",
    "He planted roses": "The man grows flowers in his garden",
    "My laptop will not start": "The computer does not turn on",
}
partners = {}
for name, encode in {"random table": untrained, "trained table": trained, **encoders}.items():
    grid = cosine_similarity(encode(list(elsewhere)), encode(list(elsewhere.values())))
    partners[name] = (grid.argmax(axis=1) == np.arange(len(elsewhere))).sum()
    print(f"{name}: {partners[name]} of {len(elsewhere)}")

# %% [markdown] tags=["answer"]
# Only a few, hardly more than before it was trained, while MiniLM finds them all. Most of these
# nouns have no row in our table, and nothing in a bank's questions says that a sofa is a couch.
# Averaging is not to blame, since the average of MiniLM's rows finds most of the partners. **A
# table learns the task that you set, and no more.** MiniLM was trained with this same kind of
# loss, but on pairs about almost everything.

# %% tags=["claim"]
assert (
    partners["MiniLM"] == 12 and partners["trained table"] <= 4 and partners["averaged rows"] >= 9
)
assert abs(partners["trained table"] - partners["random table"]) <= 2
nouns = ["dog", "sofa", "puppy", "egg", "bicycle", "film", "violin", "baby", "roses", "laptop"]
assert np.mean([noun in id_of for noun in nouns]) < 0.3

# %% [markdown]
# ## Smaller vectors
#
# A MiniLM vector is 384 numbers of 32 bits each, which is 1,536 bytes. For a million texts that
# is 1.5 GB, and a search reads all of it. There are two ways to shrink it.
#
# - **Keep fewer numbers.** PCA (lesson 07) finds the directions in which the library's vectors
#   differ most, and we keep the first few.
# - **Keep each number less exactly**, which is called **quantization**. Eight bits can hold a
#   whole number from −127 to 127. One bit can hold only the sign.

# %% [markdown]
# ![The same eight numbers stored with 32 bits, 8 bits and 1 bit each, and the memory that each
# takes](drawings/15_quantization.png)

# %% [markdown]
# We want to see what the rounding does to accuracy, so `quantize` rounds the numbers but leaves
# them as floats. A real system would pack them, with `astype("int8")` or `np.packbits`.


# %%
def quantize(vectors, bits):
    if bits == 1:
        return np.sign(vectors)
    if bits == 8:  # stretch each vector until its largest number is 127 or -127, and round
        return np.round(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True))
    return vectors


full = query_vectors["MiniLM"], library_vectors["MiniLM"]
pca = PCA(128, random_state=0).fit(library_vectors["MiniLM"])
reduced = [pca.transform(vectors) for vectors in full]


def small_accuracy(dimensions, bits):
    asked, stored = full if dimensions == 384 else [v[:, :dimensions] for v in reduced]
    return judge(quantize(asked, bits), quantize(stored, bits)).mean()


# %% [markdown]
# **Predict:** you can afford up to 64 bytes a text. Which is better: all 384 numbers at 1 bit
# each (48 bytes), or 16 numbers at the full 32 bits (64 bytes)?

# %%
compression_panel(small_accuracy)

# %% [markdown] tags=["answer"]
# The 384 signs, by about 91% to 86%. They take a thirty-second of the full memory, and lose just
# over a point. Many rough numbers say more than a few exact ones.

# %% [markdown]
# - Go from 32 bits to 8, at any dimension. Three quarters of the memory goes, and the accuracy
#   hardly moves.
# - Try 64 dimensions at 8 bits. So few are enough here because every text is about one bank.
#   Expect a library about many subjects to need more, and measure it.

# %% tags=["claim"]
signs, exact = small_accuracy(384, 1), small_accuracy(384, 32)
assert (round(signs, 2), round(small_accuracy(16, 32), 2)) == (0.91, 0.86)
assert 0.01 < exact - signs < 0.015 and exact - small_accuracy(64, 8) < 0.01
for size in (8, 16, 32, 64, 128, 384):
    assert abs(small_accuracy(size, 8) - small_accuracy(size, 32)) < 0.005
assert library_vectors["MiniLM"][0].nbytes == 1536 == 32 * np.packbits(full[1][0] > 0).nbytes

# %% [markdown]
# ### When a matrix product is not enough
#
# So far we have compared the query with every vector. That is called **exact** or *brute-force*
# search, and its time grows in step with the library. We time it on our ten thousand texts, and
# multiply up.

# %%
asked, stored = full
started = time.perf_counter()
for vector in asked[:100]:
    (stored @ vector).argmax()
each = (time.perf_counter() - started) / 100 / len(stored)  # seconds for one stored vector
for size in (10_000, 1_000_000, 100_000_000):
    print(f"{size:>11,} texts: {size * 1536 / 1e9:6.2f} GB, about {size * each:.4f} s a query")

# %% [markdown]
# Up to a hundred thousand texts or so, a matrix product is all that you need. Around a million,
# or sooner if many people search at once, it is worth having a **vector index**: a structure
# that lets a search skip most of the library. The simplest kind sorts the vectors into clusters
# beforehand, and looks only inside the clusters whose centres are nearest to the query.

# %% [markdown]
# ![Library vectors are sorted into clusters, and a query is compared only with those in its two
# nearest clusters](drawings/15_index.png)

# %% [markdown]
# `KMeans` finds the clusters: it puts each vector with its nearest centre, moves each centre to
# the mean of its vectors, and repeats. Its `transform` gives the distance to every centre.

# %%
clusters = KMeans(100, init="random", n_init=1, max_iter=10, random_state=0).fit(stored)
some = asked[::10]
nearest_clusters = clusters.transform(some).argsort(axis=1)
true_top = (some @ stored.T).argmax(axis=1)

outcomes = {}
for opened in (1, 3, 10):
    work, same = [], []
    for vector, order, truth in zip(some, nearest_clusters, true_top, strict=True):
        rows = np.flatnonzero(np.isin(clusters.labels_, order[:opened]))  # the texts inside them
        work.append(len(rows) / len(stored))
        same.append(rows[(stored[rows] @ vector).argmax()] == truth)
    outcomes[opened] = read, agreed = np.mean(work), np.mean(same)
    print(f"{opened:2} of 100 clusters: read {read:5.1%}, same top hit {agreed:.1%}")

# %% [markdown]
# Reading a few per cent of the library finds the same top hit more than nine times in ten. Since
# an index can miss the nearest vector, this is called **approximate nearest-neighbour search**.
# Packages such as Faiss offer this kind of index (*IVF*), and one that walks along links between
# neighbouring vectors (*HNSW*). A **vector database** adds storage, updates and filters to such
# an index.

# %% tags=["claim"]
assert outcomes[3][0] < 0.05 and outcomes[3][1] > 0.93
assert outcomes[1][1] < outcomes[3][1] <= outcomes[10][1]

# %% [markdown]
# ## A classifier from ten examples a label
#
# Lesson 11 needed many labelled texts, because its table started from nothing. MiniLM's vectors
# already put similar texts together, so a classifier on top of them has little left to learn.
# Learning from a handful of examples is called **few-shot** learning.
#
# We keep ten texts of each intent, and fit lesson 05's logistic regression to their vectors. It
# prefers small weights, so vectors of length 1 would leave it as timid as softmax was above. We
# multiply by 10 again.
#
# **Predict:** with 770 labelled texts and not 10,003, will MiniLM's vectors get over 80%?


# %%
def few_shot(name, seed=0):
    few = library.groupby("label").sample(10, random_state=seed)
    classifier = LogisticRegression(max_iter=1000)
    classifier.fit(10 * library_vectors[name][few.index], few.label)
    return classifier.score(10 * query_vectors[name], queries.label)


few_scores = {name: few_shot(name) for name in ("tf-idf", "MiniLM")}
for name, few_score in few_scores.items():
    print(f"{name}: {few_score:.1%}")

# %% [markdown] tags=["answer"]
# Yes: about 86%, where tf-idf gets about 73%. A different ten would move each by a few
# points, but MiniLM stays well ahead. If you have few labels and English text, try this first:
# logistic regression on `10 * encoder.encode(texts)`.

# %% tags=["claim"]
assert abs(few_scores["MiniLM"] - 0.86) < 0.01 and abs(few_scores["tf-idf"] - 0.73) < 0.01
assert few_shot("MiniLM", seed=2) > max(0.82, few_shot("tf-idf", seed=2) + 0.1)

# %% [markdown]
# ## Search your own documents
#
# A document is too long for one vector. MiniLM reads only 256 ids, and the average of many
# subjects is near to none of them. So we split each document into **passages** (also called
# *chunks*), and search those.
#
# A good cut falls where the writer paused. `split_passages` cuts a long text in two near its
# middle: between paragraphs if it can, or else between sentences, lines, words or anywhere. Then
# it does the same to each half, until every part fits. `yield` hands over one passage at a time,
# and `yield from` hands over all the passages of a half.
#
# A part fits if it has at most `limit` pieces. Counting the pieces of a whole book is slow, so a
# text of more than `20 * limit` characters is taken to be too long without counting.

# %%
GAPS = [
    r"\n\s*\n",  # a blank line
    r"[.!?]\s+|\u3002",  # the end of a sentence; the second is the Chinese full stop
    r"\n",  # the end of a line, as in a list
    r"\s+",  # a space
    r".",  # any character
]


def split_passages(text, limit):
    """Parts of at most `limit` pieces, which join up to make the text again."""
    if len(text) <= 20 * limit and len(encoder.pieces(text)) <= limit:
        yield text
        return
    for gap in GAPS:
        places = [match.end() for match in re.finditer(gap, text) if match.end() < len(text)]
        if places:
            cut = min(places, key=lambda place: abs(place - len(text) / 2))
            break
    else:  # nowhere to cut, so it is all blank lines
        cut = len(text) // 2
    yield from split_passages(text[:cut], limit)
    yield from split_passages(text[cut:], limit)


# %% [markdown]
# Here are three short documents to start with. To use your own, type the path of a file or a
# folder into the panel, or upload a file. It reads plain text, such as `.txt` and `.md`, so save a
# PDF or a Word file as text first. **The limit is 2 MB of text in 2,000 files**, which takes a few
# minutes to encode. MiniLM was trained on English, and runs where this notebook runs: your text is
# not sent to any service.

# %%
house = {
    "kitchen.txt": """The oven runs hot, so set it twenty degrees lower than the recipe says.
Its timer is broken. There is a wind-up one in the drawer with the spoons.

Rubbish is collected early on Tuesday. Put the black bin by the gate the night before.
Glass goes to the containers behind the school.""",
    "heating.txt": """The boiler is in the cupboard under the stairs.
If the radiators stay cold, look at its gauge. Below one bar, open the blue tap
until the needle is in the green, then hold the reset button for five seconds.

The fuse box is above the front door. Running the kettle and the toaster together
trips the third switch, and the ground floor goes dark.""",
    "cat.txt": """Pepper eats twice a day: half a tin in the morning, and biscuits at six.
She will tell you that she has not been fed. Do not believe her.

If she stops eating or hides for more than a day, take her to the vet on Mill Lane.
Her basket is in the shed, and her papers are inside it.""",
}
documents = DocumentsPanel(house)
documents

# %% [markdown]
# **Predict:** none of the three examples has the word "power" or "lights". What will this query
# find in them?

# %%
passages_panel(documents, split_passages, encoder, "The power is off and the lights are out")

# %% [markdown] tags=["answer"]
# The passage about the fuse box, in `heating.txt`. Each hit comes with its file and its line, so
# that you can read around it.

# %% [markdown]
# - Try "When is garbage day?" and "The pet seems ill".
# - Try "What is the wifi password?". No passage says, but you get three hits all the same.
# - On a long document of your own, change the size of a passage. Short ones match a detail
#   sharply, but may lose what "it" or "she" refers to.
#
# ### From search to a language model
#
# A language model has never read your documents, and a large collection will not fit into its
# **prompt**, the text that it is given to continue. So search first, and put only the best
# passages into the prompt, with the question. This is **retrieval-augmented generation**, or
# **RAG**. It is how a chat assistant usually answers questions about a collection of files.

# %% [markdown]
# ![Documents are split and encoded once; a question finds the nearest passages, which go into the
# prompt of a language model](drawings/15_retrieval.png)

# %% [markdown]
# This cell makes such a prompt from the documents that you chose above. Run it again if you choose
# others.

# %%
passages = [
    (name, part.strip())
    for name, text in documents.content.items()
    for part in split_passages(text, 60)
    if part.strip()
]
passage_vectors = encoder.encode([text for _, text in passages])


def prompt_for(question, k=2):
    _, rows = ops.top_k(passage_vectors @ encoder.encode([question])[0], min(k, len(passages)))
    lines = ["Answer from these passages, and name your source. If they do not say, say so."]
    for row in rows.numpy():
        name, text = passages[row]
        lines.append(f"[{name}] {text}")
    return "\n\n".join([*lines, f"Question: {question}"])


print(prompt_for("When is garbage day?"))

# %% [markdown]
# You could paste that into any language model. No weights are trained, so a changed document
# needs only new vectors. The model sees nothing of your files but these passages: if the search
# misses the right one, the model can only give up or guess. When such a system answers badly,
# measure its recall at k first.


# %% tags=["claim"]
def best_passage(question):
    cosines = passage_vectors @ encoder.encode([question])[0]
    return passages[cosines.argmax()]


assert not re.search("power|lights|wifi|password", " ".join(house.values()).lower())
name, text = best_passage("The power is off and the lights are out")
assert name == "heating.txt" and text.startswith("The fuse box")
assert "Tuesday" in best_passage("When is garbage day?")[1]
assert "vet" in best_passage("The pet seems ill")[1]
assert "Tuesday" in prompt_for("When is garbage day?")
awkward = ["\n" * 3000, "好看" * 300, "한국어" * 200, "x" * 3000, "a." * 400, " " * 2000 + "a"]
for text in [*house.values(), *awkward]:
    parts = list(split_passages(text, 30))
    assert "".join(parts) == text and all(len(encoder.pieces(part)) <= 30 for part in parts)

# %% [markdown]
# ## Exercises
#
# **1. Another measure.** Recall at 10 does not care whether the right hit came first or tenth.
# The **mean reciprocal rank** does. A query scores 1 if its first right hit is in first place, 1/2
# if in second, 1/3 if in third, and so on, or 0 if no hit is right. `right` is a NumPy array of
# `True` and `False`, with a row for each query, as `judge` returns. Return the mean score.


# %% tags=["exercise"]
def mean_reciprocal_rank(right):
    """The mean, over the queries, of 1 / the place of the first right hit."""
    # Hint: Work out one row on paper. What does [False, True, True] score?
    # Hint: `row.argmax()` finds the first `True`, counting from 0. What if there is none?
    scores = [1 / (row.argmax() + 1) if row.any() else 0 for row in right]
    return np.mean(scores)


check(mean_reciprocal_rank)

# %% [markdown]
# **2. Passages that overlap.** A cut can part a question from its answer. A common remedy is to
# start each passage with the last few words of the one before. `words` is a list of at least one
# word, and `overlap` is less than `size`. Return a list of lists of `size` words. The last may be
# shorter, and is the first that reaches the end. This attempt has two faults: repair it.


# %% tags=["exercise"]
def overlapping_passages(words, size, overlap):
    """With size 3 and overlap 1, the words a b c d e f give a b c, then c d e, then e f."""
    # Hint: Follow the docstring's example by hand. Where does each passage start?
    # Hint: One fault is in how far the start moves. The other loses the end of some documents.
    passages = []
    # Faulty: starts = range(0, len(words), size)
    starts = range(0, len(words), size - overlap)
    for start in starts:
        passages.append(words[start : start + size])
        # Faulty: finished = start + 2 * size > len(words)
        finished = start + size >= len(words)
        if finished:
            break
    return passages


check(overlapping_passages)

# %% [markdown]
# **3. A loss that looks both ways.** In our loss, each left text picks among the right texts.
# CLIP, which learns to match pictures with their captions, also has each right item pick among
# the left ones, and takes the mean of the two losses. Build that loss.
#
# `left` and `right` are float32 tensors of shape (pairs, dimension), whose rows do *not* yet have
# length 1. Row i of one is the partner of row i of the other. The logits are the cosines times
# the number `scale`. Return one number: the cross-entropy, averaged over the pairs and the two
# directions. Use `ops` and `keras.losses`, and not NumPy, so that Keras can find its gradient.


# %% tags=["exercise"]
def two_way_loss(left, right, scale):
    """The contrastive loss from left to right and from right to left, averaged."""
    # Hint: Look at the drawing of the grid. What would it mean to read it by columns?
    # Hint: `ops.normalize` scales rows to length 1, and `ops.arange` can make the answers.
    # Hint: The object that `train` calls `loss` is a function: `loss(answers, logits)`.
    left, right = ops.normalize(left), ops.normalize(right)
    logits = scale * ops.matmul(left, ops.transpose(right))
    answers = ops.arange(ops.shape(logits)[0])
    loss = keras.losses.SparseCategoricalCrossentropy(from_logits=True)
    return (loss(answers, logits) + loss(answers, ops.transpose(logits))) / 2


check(two_way_loss)

# %% tags=["judge"]
import tensorflow as tf
from scipy.special import log_softmax

from helpers.exercises.exercise import Exercise


def _loss(left, right, scale, unit=True, axes=(0, 1), total=np.mean):
    left, right = np.asarray(left, float), np.asarray(right, float)
    logits = scale * (cosine_similarity(left, right) if unit else left @ right.T)
    return total([-log_softmax(logits, axis).diagonal().mean() for axis in axes])


_SLIPS = {
    "Scale each row to length 1 first, so that the products are cosines.":
        partial(_loss, unit=False),
    "That is only one direction. The other reads the same grid by columns.":
        partial(_loss, axes=[1]),
    "Only the right side picks a partner. Average that with the loss along the rows.":
        partial(_loss, axes=[0]),
    "That is the sum of the two directions. Take their mean.":
        partial(_loss, total=np.sum),
    "Multiply the cosines by scale to get the logits.":
        lambda left, right, scale: _loss(left, right, 1),
}  # fmt: skip


def _judge_loss(function):
    random = np.random.default_rng(0)
    for pairs, dimension, scale in [
        (3, 4, 2.0),
        (2, 3, 10.0),
        (5, 2, 7.0),
        (4, 4, 20.0),
        (9, 6, 1.0),
    ]:
        sides = [
            tf.constant(side) for side in random.normal(size=(2, pairs, dimension)).astype("f")
        ]
        with tf.GradientTape() as tape:
            tape.watch(sides)
            yours = function(*sides, scale)
        if np.shape(yours) != ():
            return f"Your result has shape {np.shape(yours)}. Average it to get one number."
        expected = _loss(*sides, scale)
        if not np.isclose(yours, expected, rtol=1e-3):
            for advice, slip in _SLIPS.items():
                if np.isclose(yours, slip(*sides, scale), rtol=1e-3):
                    return advice
            return (
                f"For {pairs} pairs and scale {scale}, your loss is {float(yours):.3f}, and should "
                f"be {expected:.3f}. Is softmax applied once, with the answers on the diagonal?"
            )
        if not tf.is_tensor(yours) or any(slope is None for slope in tape.gradient(yours, sides)):
            return (
                "The number is right, but Keras cannot find its gradient. Use ops, and not NumPy."
            )
    return None


def _windows(words, size, stride):
    return [words[start : start + size] for start in range(0, len(words), stride)]


EXERCISES = [
    Exercise(
        mean_reciprocal_rank,
        random=lambda dice, size: (dice.array(1 + size // 2, dice.randint(1, 6)) > 1,),
        mistakes={
            "A query with no right hit scores 0. argmax gives 0 for it, as if it came first.":
                lambda right: np.mean(1 / (right.argmax(axis=1) + 1)),
            "Only the first right hit of each query counts.":
                lambda right: np.mean((right / np.arange(1, right.shape[1] + 1)).sum(axis=1)),
        },
    ),
    Exercise(
        overlapping_passages,
        random=lambda dice, size: (
            list("abcdefghijklmnopqrstuvwxyz"[: dice.randint(1, 3 * size)]),
            length := dice.randint(1, 5),
            dice.randrange(length),
        ),
        mistakes={
            "Stop after the first passage that reaches the end. Any more would only repeat it.":
                lambda words, size, overlap: _windows(words, size, size - overlap),
            "The passages do not overlap. Each should start size - overlap words after the last.":
                lambda words, size, overlap: _windows(words, size, size),
        },
    ),
    Exercise(two_way_loss, judge=_judge_loss, mistakes={**_SLIPS, "gradient": _loss}),
]  # fmt: skip

# %% [markdown] tags=["quiz"]
# ## Questions
#
# **The library was encoded by MiniLM. To save time, you encode the queries with a table that you
# trained yourself, also of 384 dimensions. What happens?**
#
# - [ ] It works about as well as MiniLM :: The shapes fit, but the columns of two models that were
#   trained apart have nothing to do with each other.
# - [ ] It works about as well as your table :: Your table does that well only against vectors that
#   it made itself.
# - [x] The hits are little better than guesses :: A vector has meaning only beside others from the
#   same encoder. If you change the encoder, encode the library again.
#
# **You train without the factor of 10, on plain cosines. How sure of its partner can a text be,
# among 77?**
#
# - [ ] Almost 100%, after enough training :: Training cannot take a cosine above 1 or below −1.
# - [x] Under 10%, however long you train :: At the very best, the partner has `exp(1)` and each of
#   76 strangers has `exp(-1)`, which gives the partner 9%.
# - [ ] Exactly 1 in 77, whatever the table :: That is so only when all the cosines are equal.
#
# **You give MiniLM a 3,000-word report as one text. What does a sentence on its last page do to
# the vector?**
#
# - [ ] It counts as much as any other sentence :: It would in an average of all the rows, but
#   MiniLM stops reading after 256 ids.
# - [ ] It counts most, since it was read last :: It was not read at all.
# - [x] It does nothing to the vector at all :: The text is cut long before it. That is why we split
#   documents into passages.

# %% tags=["claim"]
wide = averaged(train(384, 7700), vocabulary)
assert accuracy(wide) > 0.85 and judge(wide(queries.text), library_vectors["MiniLM"]).mean() < 0.05
assert round(float(ops.softmax(np.array([1.0] + [-1.0] * 76))[0]), 2) == 0.09
report = "The branch had a quiet year. " * 500
assert np.allclose(*encoder.encode([report, report + "Then it burned down."]), atol=1e-6)

# %% [markdown]
# ## Remember
#
# - Search is an encoder and a matrix product. Measure it on labelled queries, beside tf-idf,
#   which still wins on exact numbers.
# - A contrastive loss pulls pairs together and pushes the rest of the batch apart. It makes a
#   plain table very good at one subject, and at nothing else.
# - Vectors survive rough storage. An index saves time on a large library, and misses a few hits.
# - To search documents, split them into passages and keep each one's source. Put the hits into a
#   prompt, and you have retrieval for a language model.
#
# ## Further reading
#
# - [Sentence-BERT](https://arxiv.org/abs/1908.10084), by Reimers and Gurevych, explains why search
#   needs one vector for each text, and began the project that made MiniLM a sentence encoder.
# - [Guidelines to choose an index](https://github.com/facebookresearch/faiss/wiki/Guidelines-to-choose-an-index),
#   from Faiss, says which index suits which size of library.
# - [Retrieval-Augmented Generation](https://arxiv.org/abs/2005.11401), by Lewis and colleagues, is
#   the paper that gave RAG its name.
#
# That is the end of the course. Words, films, pieces and whole questions all came down to one
# idea: a table of rows, looked up by id, and shaped by a task. [Lesson 00](00_start_here.ipynb)
# has the map, and [lesson 11](11_your_own_data.ipynb) is the place to bring data of your own.
