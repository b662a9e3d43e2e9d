# %% [markdown]
# # 09 · word2vec
#
# **Can vectors be learned from plain text, with no labels at all?**
#
# About 55 minutes. By the end you will be able to:
#
# - turn plain text into pairs of words to train on;
# - explain negative sampling, and write one of its steps yourself;
# - build word2vec from two Embedding layers, and see what its vectors know;
# - say how CBOW, fastText and counting differ from it.

# %%
import keras
import numpy as np
import pandas as pd
from gensim.models import FastText, KeyedVectors, Word2Vec
from gensim.test.utils import datapath
from keras import layers
from scipy import sparse
from sklearn.decomposition import TruncatedSVD

from helpers import check, load_imdb, train_classifier
from helpers.panels.neighbours import neighbours_panel
from helpers.panels.window import window_panel
from helpers.panels.word_map import map_panel
from helpers.text import make_corpus
from helpers.vectors.search import SubwordVectors, WordVectors
from helpers.waiting import Passes

keras.utils.set_random_seed(0)
random = np.random.default_rng(0)
training, _ = load_imdb()

# %% [markdown]
# ## The text is its own label
#
# Lesson 07's vectors knew only praise from complaint, because that was all that we asked of them.
# Vectors that know more need a richer task, and plain text has one built in.
#
# "The young ___ forgot his lines." You know a lot about the missing word from the words around it,
# its **context**. Words that turn up in the same contexts tend to have related meanings. This idea
# is called the **distributional hypothesis**.
#
# **word2vec** (Mikolov and colleagues, 2013) is a pair of models built on it. We will make the one
# called **skip-gram**. It slides a **window** along the text, and pairs the word at the **centre**
# with each other word in the window. Nobody has to label anything, so this kind of learning is
# called **self-supervised**.
#
# **Predict:** with a window of 2 words on each side, how many pairs does the first word of a
# sentence make? Move the centre there to see.

# %%
window = window_panel("The young actor forgot his lines in the final scene")
window

# %% [markdown] tags=["answer"]
# Two, since it has nothing to its left. A word in the middle of the sentence makes four.

# %% [markdown]
# Things to try:
#
# - Find the pair (actor, forgot). Then move the centre one word on, and find it the other way
#   round.
# - Put the centre back on "actor", and widen the window until it is paired with "lines". A wider
#   window catches more words that share a topic, but makes more pairs to train on.

# %% tags=["claim"]
from helpers.exercises.catalogue import find_exercise

# tests/panels/test_order_panels.py holds the panel's pairs equal to this function's.
pairs_of = find_exercise("window_pairs").right
sentence = window.values["text"].split()
assert [[a for a, _ in pairs_of(sentence, 2)].count(word) for word in ("The", "his")] == [2, 4]
assert {("actor", "forgot"), ("forgot", "actor")} <= set(pairs_of(sentence, 2))
assert ("actor", "lines") in set(pairs_of(sentence, 3)) - set(pairs_of(sentence, 2))

# %% [markdown]
# ## Pairs from the reviews
#
# `make_corpus` is lesson 01 in one call. It gives the words from the commonest down, their counts,
# and the ids of all the reviews, end to end. We keep the first 10,000 words, and work out each
# one's share of the text.

# %%
SIZE = 10_000
corpus = make_corpus(training.text)
words, share = corpus.words[:SIZE], corpus.counts[:SIZE] / corpus.counts.sum()
all_ids = corpus.sequences.ids[corpus.sequences.ids < SIZE]

# %% [markdown]
# "The" stands next to nearly everything, so its pairs teach little. word2vec therefore drops common
# words at random, which is called **subsampling**. A word is kept with probability √(0.0001 / its
# share). So one that makes up a hundredth of the text is kept one time in ten, and one with a share
# below 0.0001 is always kept.

# %%
keep_chance = np.sqrt(0.0001 / share[all_ids])
ids = all_ids[random.random(len(all_ids)) < keep_chance]  # a random number from 0 to 1 for each
print(f"{len(all_ids):,} before:", *(words[i] for i in all_ids[:14]), "...")
print(f"{len(ids):,} after: ", *(words[i] for i in ids[:5]), "...")

# %% [markdown]
# A Python loop over millions of windows would be slow, so we use a trick. Lay the text beside a
# copy of itself that is shifted by one place, and each word faces its neighbour. A shift of two
# gives the neighbour after that.

# %%
tokens = ["young", "actor", "forgot", "lines"]
for gap in [1, 2]:
    print(f"gap {gap}:", list(zip(tokens[:-gap], tokens[gap:], strict=True)))

# %% [markdown]
# Now the same on all the ids. `np.column_stack` puts arrays side by side as columns, so each row is
# one pair. We take every pair both ways round, and shuffle the rows. A few pairs straddle two
# reviews, which does no harm.

# %%
parts = []
for gap in [1, 2]:
    left, right = ids[:-gap], ids[gap:]
    parts += [np.column_stack([left, right]), np.column_stack([right, left])]
pairs = np.concatenate(parts)
pairs = pairs.take(random.permutation(len(pairs)), axis=0)  # the rows in a random order
centres, contexts = pairs[:, 0], pairs[:, 1]
of_actor = pairs[centres == words.index("actor")]
print(f"{len(pairs):,} pairs, such as", [(words[a], words[b]) for a, b in of_actor[:3]])

# %% [markdown]
# ## Negative sampling
#
# What should a model do with these pairs? It could be given the centre, and predict the context
# word. But then it would have to score all 10,000 words for every pair, which is slow. So we ask a
# cheaper question, with a yes or no answer: *is this pair real?*
#
# With only real pairs, a model could always say yes. So for each real pair, such as (actor,
# forgot), we make three fake ones by drawing words at random: (actor, river), (actor, soup) and
# (actor, seven). The random words are the **negative samples**. "Negative" here means "the answer
# is no", and has nothing to do with sentiment.
#
# The model is two embedding tables: one for words as centres, and one for words as context. A
# pair's logit is the dot product of its two vectors, and the sigmoid turns that into a probability.
# There is no other layer, so whatever is learned has to go into the tables.

# %% [markdown]
# ![The row for "actor" in the centre table meets four rows of the context table. Each dot product
# goes through the sigmoid, and is compared with the answer real or
# fake.](drawings/09_two_tables.png)

# %% [markdown]
# Here are those four pairs by hand. The loss is lesson 04's binary cross-entropy: minus the
# logarithm of the probability that was given to the right answer. The **error** is the probability
# minus the right answer.

# %%
actor = np.array([1.0, 0.5])
examples = [  # a word, its row of the context table, and the right answer
    ("forgot", np.array([-0.7, 1.0]), 1),
    ("river", np.array([1.3, -0.4]), 0),
    ("soup", np.array([-0.8, -1.0]), 0),
    ("seven", np.array([0.5, -1.2]), 0),
]
for word, row, answer in examples:
    logit = actor @ row
    chance = 1 / (1 + np.exp(-logit))
    loss = -np.log(chance if answer == 1 else 1 - chance)
    error = chance - answer
    print(f"{word:>6}: logit {logit:+.1f}, {chance:.0%} real, loss {loss:.2f}, error {error:+.2f}")

# %% [markdown]
# A step of gradient descent lowers the sum of the four losses. The gradients turn out to be simple,
# because in a dot product each vector acts as the other's weights:
#
# - A context row's gradient is **its error × the centre's vector**.
# - The centre's gradient is **error × context row, added up over the four pairs**.
#
# As always, the step subtracts the learning rate × the gradient. "Forgot" has an error of -0.55. So
# at a rate of 0.5 it *gains* 0.5 × 0.55 × [1.0, 0.5], and moves in the direction in which "actor"
# points. A fake word's error is above zero, so it moves the opposite way.

# %% [markdown]
# ![Five vectors before and after one step. Actor and forgot move towards each other, the three fake
# words move against the direction of actor, and all four probabilities
# improve.](drawings/09_pull_and_push.png)

# %% tags=["claim"]
import tensorflow as tf

start = np.array([row for _, row, _ in examples])
truth = np.array([answer for *_, answer in examples], float)
one, four = tf.Variable(actor), tf.Variable(start)
with tf.GradientTape() as tape:
    losses = tf.nn.sigmoid_cross_entropy_with_logits(truth, tf.linalg.matvec(four, one))
to_centre, to_rows = (gradient.numpy() for gradient in tape.gradient(losses, [one, four]))
errors = 1 / (1 + np.exp(-start @ actor)) - truth
assert np.allclose(to_centre, errors @ start) and np.allclose(to_rows, np.outer(errors, actor))
assert round(errors[0], 2) == -0.55 and np.abs(errors).argmin() == 2
solution = find_exercise("skip_gram_step").right
(new_actor,), new_rows = solution(actor[None], start, 0, [0, 1, 2, 3], 0.5)
assert np.allclose(new_actor, actor - 0.5 * to_centre)
assert np.allclose(new_rows, start - 0.5 * to_rows)
assert list(new_rows @ new_actor > start @ actor) == [True, False, False, False]

# %% [markdown]
# That is all there is to it: **pull together what belongs together, and push apart what was paired
# at random.** Learning by such comparisons is called **contrastive learning**, and lesson 15 uses
# it again on whole sentences.
#
# Why should it make similar words alike? "Actor" and "actress" need never meet. Both are pulled
# towards the context vectors of "role", "supporting" and "talented", so they end up in much the
# same place.
#
# ## Skip-gram in Keras
#
# First we draw the fakes. If every word had an equal chance, nearly all the fakes would be rare
# words, and the model could spot them by rarity alone. If we drew by share, rare words would hardly
# ever be pushed. word2vec takes a middle way, and raises each share to the power 0.75. Compared
# with "the", our rarest word then gets about ten times the chance that its share would give it.
#
# Now and then a fake happens to be a real neighbour. That is rare enough to ignore.

# %%
chances = share**0.75 / (share**0.75).sum()
fakes = random.choice(SIZE, size=(len(pairs), 3), p=chances).astype("int32")
candidates = np.column_stack([contexts, fakes])  # the real word, then three fakes
answers = np.zeros(candidates.shape, dtype="int8")
answers[:, 0] = 1
for row in np.flatnonzero(centres == words.index("actor"))[:3]:  # the first rows with that centre
    print("actor ->", [words[i] for i in candidates[row]], answers[row])

# %% [markdown]
# The model has two inputs, and is written in the same style as lesson 08's. Multiplying two vectors
# number by number and adding up along the last axis is their dot product. The one centre vector is
# used for all four candidates, as it would be in NumPy.

# %%
DIMENSION = 24
centre_table, context_table = layers.Embedding(SIZE, DIMENSION), layers.Embedding(SIZE, DIMENSION)

centre, candidate = keras.Input((1,), dtype="int32"), keras.Input((4,), dtype="int32")
products = centre_table(centre) * context_table(candidate)  # (pairs, 1, 24) * (pairs, 4, 24)
logits = keras.ops.sum(products, axis=-1)  # (pairs, 4)
model = keras.Model([centre, candidate], keras.ops.sigmoid(logits))

# %% [markdown]
# We train for one epoch, which takes some seconds. `PolynomialDecay` lowers the learning rate from
# 0.04 to zero along the way, so that the vectors move fast at first and then settle.
#
# Afterwards we keep the centre table, and throw the rest away: the task was only a means of shaping
# the vectors. `WordVectors` ties each word to its row, so that we can search them.

# %%
BATCH = 16_384
rate = keras.optimizers.schedules.PolynomialDecay(0.04, len(pairs) // BATCH, end_learning_rate=0)
model.compile(keras.optimizers.Adam(rate), "binary_crossentropy")
model.fit([centres.reshape(-1, 1), candidates], answers, batch_size=BATCH, shuffle=False)
skip_gram = WordVectors(words, centre_table.embeddings.numpy())

# %% [markdown]
# ## What did it learn?
#
# We train lesson 07's sentiment model again, to compare the two tables.
#
# **Predict:** in lesson 07, the neighbours of "actor" had nothing to do with acting. Will they now?
# And will "good" be near "bad", or far from it?

# %%
classifier = train_classifier(training)
sentiment = WordVectors(classifier.words, classifier.vectors)
neighbours_panel({"Skip-gram": skip_gram, "Sentiment (lesson 07)": sentiment}, "actor")

# %%
for name, table in {"Skip-gram": skip_gram, "Sentiment": sentiment}.items():
    print(f"{name}: the cosine of good and bad is {table.unit('good') @ table.unit('bad'):+.2f}")

# %% [markdown] tags=["answer"]
# "Actor" now finds words of its trade, and perhaps some actors' names. The training was brief, so
# the first eight change with the seed, but "role" and "actress" are among the nearest hundred of
# the 10,000 words. The reviews are the same as before, and so is the kind of layer. It is the task
# that changed.
#
# "Good" and "bad" now point much the same way, where in lesson 07 they were opposite. Opposites fit
# the same sentences, and sentences are all that this task sees.

# %% [markdown]
# Things to try:
#
# - Look up "terrible" and "three". Which table finds other numbers for "three"?
# - Look up "dog". It is rarer than "terrible", so it had fewer pairs to learn from, and its list is
#   rougher. Only a few of its neighbours, if any, are animals.

# %% tags=["claim"]
assert words[2] == "the" and 9 < (chances[-1] / chances[2]) / (share[-1] / share[2]) < 12
trade = {"role", "roles", "actress", "performance", "casting", "talented", "supporting", "lead"}
trade |= {"performer", "miscast", "actors", "talent", "gifted", "comedian", "oscar", "cast"}
assert trade & set(skip_gram.neighbours("actor"))
assert {"role", "actress"} <= set(skip_gram.neighbours("actor", 100))
assert not trade & set(sentiment.neighbours("actor"))
assert skip_gram.unit("good") @ skip_gram.unit("bad") > 0.6
assert sentiment.unit("good") @ sentiment.unit("bad") < -0.9
assert {"horrible", "awful"} & set(skip_gram.neighbours("terrible"))
numbers = {"two", "four", "five", "six", "seven", "eight", "nine", "ten"}
assert len(numbers & set(skip_gram.neighbours("three"))) >= 2
assert len(numbers & set(sentiment.neighbours("three"))) < 2
animals = {"cat", "horse", "rat", "wolf", "bat", "turtle", "monkey", "cow", "pig", "dogs", "cats"}
animals |= {"bird", "chicken", "rabbit", "puppy", "snake", "bear", "lion", "mouse", "shark", "fish"}
assert len(animals & set(skip_gram.neighbours("dog"))) <= 4
assert share[words.index("terrible")] > 1.5 * share[words.index("dog")]
for shared in ["role", "supporting", "talented"]:
    for word in ["actor", "actress"]:
        ours = contexts[centres == words.index(word)] == words.index(shared)
        assert ours.mean() > 2 * np.mean(contexts == words.index(shared))

# %% [markdown]
# Here is lesson 07's map again, with the very same words. There they lay along one line. The
# colours still show what the sentiment model thinks of each word; skip-gram knows nothing of them.
# We map skip-gram's `units`, its vectors scaled to length 1, so that only their directions count.
# The map opens on t-SNE, which tries to keep each word beside its nearest words.
#
# **Predict:** will the animals form one group this time, and the numbers another?

# %%
chosen = """excellent wonderful superb great good enjoyable awful terrible boring bad dull waste
dog cat horse two three four actor actress director mother father paris london"""
directions = WordVectors(words, skip_gram.units)
stages = {"learned from labels": sentiment, "learned by skip-gram": directions}
word_map = map_panel(stages, classifier.word_scores()[:, 1], chosen.split(), method="t-SNE")
word_map

# %% [markdown] tags=["answer"]
# They do. Nobody told the model what an animal or a number is. It found that "two", "three" and
# "four" keep the same company, and that "dog", "cat" and "horse" keep other company. The vectors
# are rough, so another word may stray into a group, but each of the six has one of its own kind
# close by.

# %% [markdown]
# Things to try:
#
# - Find "mother" and "father", and then "paris" and "london".
# - Switch the stage to "learned from labels". Are the animals and the numbers still two tight
#   groups, well apart?
# - Switch the method to PCA, and read the axes at both stages. One direction held nearly all of the
#   sentiment vectors' variance. Skip-gram uses many, so a flat map leaves much out.

# %% tags=["claim"]
from unittest.mock import patch

from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA
from sklearn.metrics import silhouette_score

from helpers.drawing import maps


def drawn(**controls):
    """The panel's own points, by word."""
    with patch("helpers.panels.word_map.word_map", wraps=maps.word_map) as drawing:
        word_map.set(**controls)
    points, names = drawing.call_args.args[:2]
    return dict(zip(names, points, strict=True))


def grouping(points):
    """Near 1 if the animals and the numbers are two tight groups, and near 0 if they mingle."""
    six = ["dog", "cat", "horse", "two", "three", "four"]
    return silhouette_score([points[word] for word in six], [0, 0, 0, 1, 1, 1])


def nearest_on(points, word, count):
    order = cdist([points[word]], list(points.values()))[0].argsort()
    return {list(points)[i] for i in order[1 : count + 1]}


before, bent = drawn(stage="learned from labels"), drawn(stage="learned by skip-gram")
assert list(bent) == chosen.split() and list(classifier.words) == list(words)
assert grouping(bent) > 0.6 and grouping(before) < 0.4
rows = [words.index(word) for word in chosen.split()]
assert PCA(2).fit(directions.vectors[rows]).explained_variance_ratio_.sum() < 0.6
assert PCA(2).fit(sentiment.vectors[rows]).explained_variance_ratio_[0] > 0.95
for group in [{"dog", "cat", "horse"}, {"two", "three", "four"}]:
    assert all(group & nearest_on(bent, word, 3) for word in group)
assert "father" in nearest_on(bent, "mother", 2) and "london" in nearest_on(bent, "paris", 2)

# %% [markdown]
# ## CBOW and fastText
#
# In practice you would use **gensim**, a library made for this. Its default is the other word2vec
# model, **CBOW** (continuous bag of words). CBOW turns skip-gram round: it averages the vectors of
# the context, and asks which centre word is the real one.
#
# gensim takes lists of words. We give it the words that subsampling kept, in pieces of 100.
# `Passes` only adds a progress bar: gensim reads the text once to count the words, and once more to
# train. The trained vectors are in `.wv`, for "word vectors".

# %%
kept = [words[i] for i in ids.tolist()]
pieces = [kept[start : start + 100] for start in range(0, len(kept), 100)]
options = {
    "vector_size": DIMENSION,
    "window": 2,
    "epochs": 1,
    "negative": 3,  # negative samples for each real word
    "alpha": 0.18,  # the learning rate at the start
    "sample": 0,  # no subsampling, since we have done it
    "workers": 1,  # one thread, so that every run gives the same result
}
cbow = Word2Vec(Passes(pieces, 2), **options).wv
[word for word, _ in cbow.most_similar("terrible", topn=5)]

# %% [markdown]
# Neither model has a vector for a word that it never saw. **fastText** also cuts each word into
# **subwords**, runs of a few characters. It first marks the word's ends, so that with runs of four,
# `<film>` gives `<fil`, `film` and `ilm>`. Each subword is hashed to a row of a table, as lesson
# 08's n-grams were, and a word's vector is an average of those rows.
#
# A misspelled word shares most of its subwords with the right one, so it gets a similar vector.
# Below, `min_n` and `max_n` set the length of the runs, and `bucket` is the number of rows.

# %%
fasttext = FastText(Passes(pieces, 2), min_n=4, max_n=4, bucket=100_000, **options).wv
for typo in ["terribble", "wonderfull", "hillarious"]:
    guesses = [word for word, _ in fasttext.most_similar(typo, topn=3)]
    print(f"{typo:>10}  known to CBOW: {typo in cbow}   fastText: {guesses}")

# %% tags=["claim"]
from gensim.models.fasttext import compute_ngrams

assert compute_ngrams("film", 4, 4) == ["<fil", "film", "ilm>"]
meant = {"terribble": "terrible", "wonderfull": "wonderful", "hillarious": "hilarious"}
for typo, word in meant.items():
    assert typo not in cbow and word in dict(fasttext.most_similar(typo, topn=3))

# %% [markdown]
# ## Count first, then squeeze
#
# Skip-gram meets the same pair again and again. We could instead count each pair once and for all,
# in a **co-occurrence matrix**. It has a row for each centre word, and a column for each context
# word.
#
# Most of its 100 million cells are zero, so we store it as a sparse matrix (lesson 02). SciPy's
# `coo_matrix` builds one from **co**ordinates: we list a 1 for each pair, with the row and the
# column where it belongs. `tocsr` adds up the 1s that fall in the same cell, and gives a form in
# which cells can be looked up.

# %%
ones = np.ones(len(pairs))
together = sparse.coo_matrix((ones, (centres, contexts)), shape=(SIZE, SIZE)).tocsr()


def count(centre, context):
    return int(together[words.index(centre), words.index(context)])


columns = ["the", "gore", "romantic", "slapstick"]
pd.DataFrame({b: {a: count(a, b) for a in ["horror", "comedy"]} for b in columns})

# %% [markdown]
# A row of this matrix already describes a word. But raw counts mislead. Even after subsampling,
# "horror" meets "the" again and again, only because "the" is everywhere. The useful question is
# whether two words meet *more often than chance would have it*.
#
# If "gore" were the context in one pair of every thousand, chance would put it in one of every
# thousand pairs of "horror" too. Divide the real count by that expected count, and take the
# logarithm. The result is called **pointwise mutual information**, or **PMI**. It is 0 for words
# that meet by chance alone, and above 0 for words that attract each other.

# %%
totals = np.bincount(centres, minlength=SIZE)  # each word's pairs, as a centre or as a context
pmi = {}
for word in ["the", "gore", "genre"]:
    by_chance = totals[words.index("horror")] * totals[words.index(word)] / len(pairs)
    real = count("horror", word)
    pmi[word] = np.log(real / by_chance)
    print(f"horror, {word:<5} {real:>4} times, by chance {by_chance:5.1f}, PMI {pmi[word]:+.1f}")

# %% tags=["claim"]
assert together.nnz < 0.1 * SIZE**2 and together.sum() == len(pairs)
assert count("horror", "the") > 10 and np.array_equal(totals, np.bincount(contexts, minlength=SIZE))
assert min(pmi["gore"], pmi["genre"]) > 0.8 and abs(pmi["the"]) < 0.7

# %% [markdown]
# "The" scores about zero, while "gore" and "genre" score well above it.
#
# Values below zero are unreliable, and a pair that never occurs has no logarithm at all. So we set
# all of those to zero. What is left is **positive PMI**, or **PPMI**. `tocoo` lists the cells that
# are not zero as three arrays, `row`, `col` and `data`, so we can treat them all at once.
#
# Each row is still 10,000 numbers long. **SVD** (singular value decomposition), a close relative of
# lesson 07's PCA, squeezes the rows to 24 numbers while losing as little as it can.

# %%
ppmi = together.tocoo()
by_chance = totals[ppmi.row] * totals[ppmi.col] / len(pairs)
ppmi.data = np.maximum(np.log(ppmi.data / by_chance), 0)
counted = WordVectors(words, TruncatedSVD(DIMENSION, random_state=0).fit_transform(ppmi))

# %% [markdown]
# **GloVe** (Pennington, Socher and Manning, 2014), whose vectors you will often meet, also starts
# from a co-occurrence matrix. In place of SVD, it trains two tables so that their dot products
# match the logarithms of the counts.
#
# The panel compares our three new sets of vectors. `SubwordVectors` is given fastText's own way of
# making a vector, so that it can answer for words that have no row.
#
# **Predict:** which of the three will offer words that merely look like "station"?

# %%
tables = {
    "CBOW": WordVectors(cbow.index_to_key, cbow.vectors),
    "fastText": SubwordVectors(fasttext.index_to_key, fasttext.vectors, fasttext.get_vector),
    "Counting": counted,
}
neighbours_panel(tables, "station")

# %% [markdown] tags=["answer"]
# fastText. "Station" shares subwords such as `<sta`, `stat` and `tion` with many unrelated words,
# and some of those come near the top. The other two never see a word's letters.

# %% [markdown]
# Things to try:
#
# - Look up "disappointing". Does fastText's eye for spelling help here?
# - Type "terribble", and then a misspelling of your own. Which tables have an answer?
# - Type nonsense, such as "qzxv". Any subword is hashed to some row, so fastText still answers.


# %% tags=["claim"]
def look_alikes(name, word):
    own = set(compute_ngrams(word, 4, 4))
    return sum(bool(own & set(compute_ngrams(w, 4, 4))) for w in tables[name].neighbours(word))


for sample in [["station"], words[1000:1200]]:
    alike = {name: np.mean([look_alikes(name, word) for word in sample]) for name in tables}
    assert alike["fastText"] > max(alike["CBOW"], alike["Counting"]) + 0.9
assert {"disappointed", "disappoint"} & set(tables["fastText"].neighbours("disappointing"))
assert [name for name, table in tables.items() if table.spelling("terribble")] == ["fastText"]
assert "terrible" in tables["fastText"].neighbours("terribble")
assert tables["fastText"].spelling("qzxv")

# %% [markdown]
# ## Which is best?
#
# Looking at neighbours is no way to choose, so we measure. WordSim-353 (Finkelstein and colleagues,
# 2002) is a list of 353 pairs of words, which people have rated for how related they are. We rank
# the pairs by those ratings, and again by cosine. The **rank correlation** (Spearman's) is 1 if the
# two rankings are the same, and 0 if they are unrelated.
#
# gensim comes with the list, and scores any table that is put into its `KeyedVectors`. It skips the
# pairs that hold a word with no row.

# %%
agreement = {}
for name, table in {"Sentiment": sentiment, "Skip-gram": skip_gram, **tables}.items():
    keyed = KeyedVectors(table.vectors.shape[1])
    keyed.add_vectors(list(table.words), table.vectors)
    _, ranks, missing = keyed.evaluate_word_pairs(datapath("wordsim353.tsv"))
    agreement[name] = ranks.statistic
    print(f"{name:>10}: {ranks.statistic:+.2f} on {100 - missing:.0f}% of the pairs")

# %% tags=["claim"]
assert abs(agreement["Sentiment"]) < 0.2 and max(agreement.values()) < 0.6
assert np.mean([agreement[name] for name in ["Skip-gram", *tables]]) > agreement["Sentiment"] + 0.05
assert agreement["Counting"] > max(agreement.values()) - 0.05
assert 170 < 3.53 * (100 - missing) < 230

# %% [markdown]
# The sentiment vectors know next to nothing about this, and the tables that learned from context do
# better on the whole. Plain counting is at or near the top. Do not read that as a verdict on the
# methods, since we trained the others for only seconds, and about 200 pairs make a rough test.
#
# None comes close to people. A few million words about films are a small view of the world, and
# lesson 10 borrows a larger one.
#
# ## Exercises
#
# **1. The window.** `tokens` is a list of strings, which may be empty, and `window` is the number
# of words on each side. Return a list of (centre, context) tuples. A word that occurs twice may be
# paired with its twin, but never with itself.


# %% tags=["exercise"]
def window_pairs(tokens, window):
    """All (centre, context) pairs, ordered by the centre's place and then the context's."""
    # Hint: Think of places in the list, and not of the words at those places.
    # Hint: Loop over the centre's place, and within that the context's. How far apart may they be?
    places = range(len(tokens))
    return [(tokens[i], tokens[j]) for i in places for j in places if 0 < abs(i - j) <= window]


check(window_pairs)

# %% [markdown]
# **2. fastText's subwords.** `word` is a string, and `n` is 1 or more. Return a list of strings,
# which is empty if the marked word is shorter than `n`.


# %% tags=["exercise"]
def subwords(word, n):
    """Every run of n characters in "<" + word + ">", in order."""
    # Hint: Build the marked word first. How many runs of four does `<film>` have, and why?
    # Hint: Take a slice at each starting place, and stop while a whole run still fits.
    marked = f"<{word}>"
    return [marked[i : i + n] for i in range(len(marked) - n + 1)]


check(subwords)

# %% [markdown]
# **3. One skip-gram step.** Write the step that pulled "actor" and "forgot" together, in NumPy.
# The two rules for its gradients are in the section on negative sampling.
#
# - `centre_table` and `context_table` are arrays of shape (words, dimension).
# - `centre` is the centre word's id.
# - `candidates` is a list of two or more different ids: the real context word, then the fakes.
# - `rate` is the learning rate.
#
# Work out every gradient from the tables as they were *before* the step. Return both whole tables
# as they are after it, the centre table first.


# %% tags=["exercise"]
def skip_gram_step(centre_table, context_table, centre, candidates, rate):
    """The two tables after one step of gradient descent on the sum of the pairs' losses."""
    # Hint: Start from the loop that printed each pair's error. Which rows does one pair change?
    # Hint: Read from the tables that you were given, and write into copies made with `.copy()`.
    # Hint: Each pair changes two rows, each by the rate, the error and the other row's old vector.
    new_centres, new_contexts = centre_table.copy(), context_table.copy()
    for place, word in enumerate(candidates):
        logit = centre_table[centre] @ context_table[word]
        answer = 1 if place == 0 else 0
        error = 1 / (1 + np.exp(-logit)) - answer
        new_centres[centre] -= rate * error * context_table[word]
        new_contexts[word] -= rate * error * centre_table[centre]
    return new_centres, new_contexts


check(skip_gram_step)

# %% tags=["judge"]
from itertools import permutations

from helpers.exercises.exercise import Exercise


def _pairs(tokens, low, high):
    places = permutations(range(len(tokens)), 2)
    return [(tokens[i], tokens[j]) for i, j in places if low <= j - i <= high]


def _pieces(text, n):
    return [text[i : i + n] for i in range(len(text) - n + 1)]


def _step_inputs(dice, size):
    count, dimension = 2 + size // 2, 3 if size in (1, 5, 8) else 2
    tables = dice.array(count + 1, dimension) / 2, dice.array(count + 1, dimension) / 2
    candidates = dice.sample(range(count + 1), dice.randint(2, count))
    return *tables, dice.randint(0, count), candidates, dice.choice([0.1, 0.3, 0.5])


def _stepper(fault):
    def step(centres, contexts, centre, candidates, rate):
        vector, rows = centres[centre].copy(), contexts[candidates]
        logits, answers = rows @ vector, np.eye(len(rows))[0]
        chances = logits if fault == "no sigmoid" else 1 / (1 + np.exp(-logits))
        errors = chances - (1 if fault == "all real" else answers)
        errors *= {"uphill": -rate, "mean": rate / len(rows)}.get(fault, rate)
        if fault == "in turn":
            for word, answer in zip(candidates, answers, strict=True):
                row = contexts[word].copy()
                error = rate * (1 / (1 + np.exp(-row @ centres[centre])) - answer)
                contexts[word] -= error * centres[centre]
                centres[centre] -= error * row
            return centres, contexts
        if fault != "centre still":
            moved_rows = rows - np.outer(errors, vector)
            centres[centre] -= errors @ (moved_rows if fault == "moved rows" else rows)
        if fault != "context still":
            contexts[candidates] -= np.outer(errors, centres[centre] if fault == "view" else vector)
        if fault == "rows only":
            return centres[centre], contexts[candidates]
        return (contexts, centres) if fault == "swapped" else (centres, contexts)

    return step


EXERCISES = [
    Exercise(
        window_pairs,
        cases=[([], 2)],
        random=lambda dice, size: (dice.words(size), dice.randint(1, 4)),
        mistakes={
            "The window reaches to the left as well as to the right.":
                lambda tokens, window: _pairs(tokens, 1, window),
            "Your window stops one word short on the right: range leaves out its end.":
                lambda tokens, window: _pairs(tokens, -window, window - 1),
            "A slice that starts below 0 counts from the end. Start at 0 at the earliest.":
                lambda t, window: [
                    (centre, context) for i, centre in enumerate(t)
                    for context in t[i - window : i] + t[i + 1 : i + window + 1]
                ],
        },
    ),
    Exercise(
        subwords,
        cases=[("unwatchable", 6)],
        random=lambda dice, size: (*dice.words(1), dice.randint(1, 6)),
        mistakes={
            "Put < and > around the word first, to mark its start and end.": _pieces,
            "The last piece is missing. A text of length L has L - n + 1 of them.":
                lambda word, n: _pieces(f"<{word}>", n)[:-1],
        },
    ),
    Exercise(
        skip_gram_step,
        random=_step_inputs,
        mistakes={
            "That step raises the loss. The error is the probability minus the answer, and the "
            "gradient is subtracted.": _stepper("uphill"),
            "Pass each dot product through the sigmoid first.": _stepper("no sigmoid"),
            "Only the first candidate is real. The others' answer is 0.": _stepper("all real"),
            "Add up the pairs' gradients, and do not average them.": _stepper("mean"),
            "The centre's row must move too.": _stepper("centre still"),
            "The candidates' rows must move too.": _stepper("context still"),
            "Return the centre table first.": _stepper("swapped"),
            "Those rows are right. Return the whole tables that hold them.": _stepper("rows only"),
            "You moved the centre, then used its new vector. `table[i]` is a view that changes "
            "with the table, so take a copy.": _stepper("view"),
            "You moved the context rows, then used their new values. Use the old ones.":
                _stepper("moved rows"),
            "The centre moves inside your loop, so later pairs see its new vector. Read from the "
            "old tables.": _stepper("in turn"),
        },
    ),
]  # fmt: skip

# %% [markdown] tags=["quiz"]
# ## Questions
#
# **What would skip-gram learn with no negative samples?**
#
# - [ ] The same vectors, but more slowly :: With only real pairs, "yes" is always right. The loss
#   falls almost to zero without the model telling any words apart.
# - [x] Vectors that all point the same way :: That makes every dot product large, and nothing
#   pushes back. It is called collapse.
# - [ ] Vectors that all shrink to zero :: A dot product of zero means a probability of 50%, and the
#   loss wants 100%. The vectors grow.
#
# **In the skip-gram table, what is the cosine of "best" and "worst"? Decide, then run this.**
#
# ```python
# skip_gram.unit("best") @ skip_gram.unit("worst")
# ```
#
# - [ ] Close to -1 :: That is so in the sentiment table. Skip-gram never saw a label.
# - [ ] Close to 0 :: That would suggest that they share no contexts, but both often come shortly
#   before "ever".
# - [x] Well above 0 :: Both fit "the ___ film I have ever seen".
#
# **Two words each make up 1% of the centres and 1% of the contexts, in a million pairs. They are
# paired with each other 100 times. What is their PMI?**
#
# - [x] Exactly zero :: Chance alone gives 1% of 1% of a million, which is 100, and ln(100 / 100)
#   is 0.
# - [ ] Above zero :: 100 sounds like many, but they are common words. Work out what chance gives.
# - [ ] Below zero :: That would need fewer meetings than chance gives. Work out that number.

# %% tags=["claim"]
assert skip_gram.unit("best") @ skip_gram.unit("worst") > 0.4
assert sentiment.unit("best") @ sentiment.unit("worst") < -0.9
for word in ["best", "worst"]:
    by_chance = totals[words.index(word)] * totals[words.index("ever")] / len(pairs)
    assert count(word, "ever") > 3 * by_chance
assert abs(np.log(100 / (0.01 * 0.01 * 1e6))) < 1e-9

first, second = layers.Embedding(SIZE, DIMENSION), layers.Embedding(SIZE, DIMENSION)
other = keras.Input((1,), dtype="int32")
always = keras.ops.sigmoid(keras.ops.sum(first(centre) * second(other), axis=-1))
no_fakes = keras.Model([centre, other], always)
no_fakes.compile(keras.optimizers.Adam(0.04), "binary_crossentropy")
small, some = np.abs(first.embeddings.numpy()).mean(), pairs[: 100 * BATCH]
no_fakes.fit([some[:, :1], some[:, 1:]], np.ones((len(some), 1)), BATCH, shuffle=False, verbose=0)
collapsed = WordVectors(words, first.embeddings.numpy()).units[2:2000]
assert (collapsed @ collapsed.T).mean() > 0.9
assert np.abs(first.embeddings.numpy()).mean() > 5 * small
assert np.asarray(no_fakes([pairs[-1000:, :1], pairs[-1000:, 1:]])).mean() > 0.99

# %% [markdown]
# ## Remember
#
# - Plain text supplies its own task: which words occur together?
# - Skip-gram is two embedding tables and a dot product. Negative sampling pulls real pairs together
#   and pushes random pairs apart.
# - CBOW averages the context, fastText adds subwords, and PPMI and GloVe start from counts.
# - "Near" now means "used in similar places", which includes opposites.
#
# ## Further reading
#
# - Jay Alammar, [The Illustrated Word2vec](https://jalammar.github.io/illustrated-word2vec/), tells
#   this lesson's story again, with a picture for every stage.
# - Mikolov and colleagues, [Distributed Representations of Words and Phrases and their
#   Compositionality](https://arxiv.org/abs/1310.4546) (2013), is the source of negative sampling,
#   subsampling and the power 0.75.
# - Levy, Goldberg and Dagan, [Improving Distributional Similarity with Lessons Learned from Word
#   Embeddings](https://aclanthology.org/Q15-1016/) (2015), compares counting with training, and
#   finds that the settings matter more than the method.
#
# Next: [10 · Pretrained vectors](10_pretrained_vectors.ipynb)
