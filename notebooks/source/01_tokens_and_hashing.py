# %% [markdown]
# # 01 · Tokens and hashing
#
# **A model can only do arithmetic. How does text become numbers?**
#
# About 40 minutes. By the end you will be able to:
#
# - cut a text into tokens, and say what was thrown away;
# - build a vocabulary, turn tokens into ids with it, and choose its size;
# - get ids by hashing instead, and estimate how many words will collide.

# %%
import zlib
from collections import Counter

import keras
import nltk

from helpers import check, load_imdb, tokenize
from helpers.panels.collisions import collisions_panel
from helpers.panels.coverage import coverage_panel
from helpers.panels.tokens import tokens_panel

training, _ = load_imdb()

# %% [markdown]
# The work has two stages. First we cut the text into **tokens**: pieces that we treat as units,
# usually words. Then we replace each token with a whole number, its **id**. This lesson takes the
# stages in turn.

# %% [markdown] tags=["slide"]
# ![The text "The music was GOOD!" is cut into four tokens, which a vocabulary of six entries turns
# into the ids 2, 1, 3 and 5](drawings/01_text_to_ids.png)

# %% [markdown]
# ## Cut the text into tokens
#
# A rule for finding tokens is a **tokenizer**. The obvious one splits at spaces. This review has a
# `<br />` in it, the HTML code for a line break, as many real ones do.

# %%
review = "Didn't love it.<br />A well-made film, but NOT a good film!"
print(review.split())

# %% [markdown]
# That makes `film,` and `film!` two different tokens, and it glues half of the line break to `it`.
# Libraries do more, but they disagree on what. Here is NLTK, a toolkit for language.
# `preserve_line=True` tells it not to look for sentences first, which would need a download.

# %%
print(nltk.word_tokenize(review, preserve_line=True))

# %% [markdown]
# NLTK makes tokens of most punctuation, and splits off `n't`. The course's own `tokenize` removes
# line breaks, makes everything lower case, and keeps the words, numbers and emoji.

# %%
print(tokenize(review))

# %% [markdown]
# Neither is the one true way, but **a model must always get text cut by the rule that it was
# trained with**. To a model that has only met `not`, the token `NOT` is a stranger.
#
# Cleaning matters, too. `training` is a pandas DataFrame of 20,000 film reviews, and
# `training.text` is its column of texts. Let us count the tokens of 2,000 reviews, with each `<`
# blanked out so that `tokenize` overlooks the line breaks. A `Counter` is a dict that counts.

# %%
counts = Counter()
for text in training.text[:2000]:
    counts.update(tokenize(text.replace("<", " ")))
print(counts.most_common(10))

# %% tags=["claim"]
assert {"film,", "film!", "it.<br"} <= set(review.split())
assert {"n't", ",", "!"} <= set(nltk.word_tokenize(review, preserve_line=True))
assert tokenize("Top<br />10, 😀!") == ["top", "10", "😀"]
assert "br" in dict(counts.most_common(10)) and len(training) == 20_000
assert training.text.str.contains("<br />").mean() > 0.4

# %% [markdown]
# Among the ten commonest is `br`, a "word" that nobody wrote. Always look at your tokens.

# %% [markdown] tags=["aside"]
# ## Characters, n-grams, sentences and stop words
#
# Tokens need not be words. They can be single **characters**, or **n-grams**: runs of n
# neighbouring tokens. Runs of two are **bigrams**, which lesson 08 uses to keep "not good"
# together. A text can also be cut into sentences, which NLTK's Punkt tokenizer does.
#
# Many tutorials drop **stop words**, very common words that seem to say little. But typical lists
# include "not", so the complaint "Not a good film" turns into `['good', 'film']`. We keep every
# word, and let the model decide what matters.
#
# To try all four, copy this code into a new cell.

# %% tags=["aside"]
tokens = tokenize("Not a good film")
punkt = nltk.PunktSentenceTokenizer()
stop_words = {"a", "an", "and", "but", "is", "it", "no", "not", "of", "the", "was"}

print("characters:", list("good"))
print("bigrams:", list(nltk.ngrams(tokens, 2)))
print("sentences:", punkt.tokenize("I went in tired. I left awake!"))
print("no stop words:", [token for token in tokens if token not in stop_words])

# %% tags=["claim"]
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

assert stop_words <= ENGLISH_STOP_WORDS and ("not", "good") in nltk.ngrams(["not", "good"], 2)
assert len(punkt.tokenize("I went in tired. I left awake!")) == 2
assert [token for token in tokens if token not in stop_words] == ["good", "film"]

# %% [markdown]
# ## Number the tokens: a vocabulary
#
# A **vocabulary** is a list of tokens, commonest first. A token's id is its place in the list. So
# we begin by counting, here in four tiny texts.

# %%
texts = ["the film was good", "the plot was good", "the film was long", "the film was the best"]
counts = Counter()
for text in texts:
    counts.update(tokenize(text))
print(counts.most_common())

# %% [markdown]
# Keras, the machine learning library that this course uses, does the tokenizing, counting and
# numbering in one **layer**. A layer is an object that you call like a function, and models are
# built from them. This one is `TextVectorization`. Its `adapt` method reads some texts and builds
# the vocabulary, and `max_tokens` limits the vocabulary's size.

# %%
vectorizer = keras.layers.TextVectorization(max_tokens=6)
vectorizer.adapt(texts)
words = [str(word) for word in vectorizer.get_vocabulary()]
print(list(enumerate(words)))

# %% [markdown]
# Two ids are **reserved**. Id 0 is for padding, which lesson 03 explains. Id 1, `[UNK]`, stands for
# every **unknown** word: any word that is not in the list. So a size of 6 holds only four words,
# and the three that occur only once are left out.
#
# Turning tokens into ids is **encoding**, and going back is **decoding**. The layer takes a list of
# texts, and returns a row of ids for each. They come as a **tensor**, the kind of array that Keras
# works with, and `.numpy()` turns that into a NumPy array.

# %%
ids = vectorizer(["The music was GOOD!"]).numpy()[0]
print("encoded:", ids)
print("decoded:", [words[id_] for id_ in ids])

# %% tags=["claim"]
assert words == ["", "[UNK]", "the", "was", "film", "good"] and ids.tolist() == [2, 1, 3, 5]
assert [count for word, count in counts.items() if word not in words] == [1, 1, 1]
other = keras.layers.TextVectorization()
other.adapt([review])
assert "itbr" in other.get_vocabulary()

# %% [markdown] tags=["slide"]
# Decoding cannot recover "music": once a word has become id 1, it is gone. Note that the layer has
# a tokenizer of its own, which makes letters lower case and simply deletes punctuation. It would
# turn our review's `it.<br` into `itbr`.
#
# The panel below uses `tokenize` instead, and a vocabulary built from all 20,000 reviews.
#
# **Predict:** which words of "The plot is threadbare, but Whitaker's performance is wonderful!"
# will be missing from a vocabulary of 3,000?

# %% tags=["slide"]
tokens_panel(training)

# %% [markdown] tags=["answer", "on-slide"]
# "Threadbare" and "Whitaker's". Names and rare words are the first to go, even when, like
# "threadbare", they carry the writer's opinion.

# %% [markdown]
# Things to try:
#
# - Shrink the vocabulary to 300. Can you still tell from the decoded text that it ends in praise?
# - Switch to characters, and shrink the vocabulary to 30. It still knows every letter of the
#   sentence, but there are over five times as many tokens.

# %% tags=["claim"]
from helpers.panels.tokens import EXAMPLE
from helpers.text import make_corpus

corpus = make_corpus(training.text)
assert set(tokenize(EXAMPLE)) - set(corpus.words[:3000]) == {"threadbare", "whitaker's"}
assert "wonderful" not in corpus.words[:300]
letters = tokenize(EXAMPLE, "characters")
assert set(letters) <= set(make_corpus(training.text[:1000], "characters").words[:30])
assert len(letters) > 5 * len(tokenize(EXAMPLE))

# %% [markdown] tags=["slide"]
# ## How big should a vocabulary be?
#
# Every word in the vocabulary will cost the model memory, and a word that occurs once or twice
# gives it little to learn from. So we keep only the commonest, and measure what that loses.
# **Coverage** is the share of all tokens, counting repeats, that are in the vocabulary. Our four
# tiny texts have 17 tokens, of which 3 are unknown, so their coverage is 14 / 17, or 82%.
#
# **Predict:** the reviews use over 70,000 different words. What share of their tokens does a
# vocabulary of just 100 cover?

# %% tags=["slide"]
coverage_panel(training)

# %% [markdown] tags=["answer", "on-slide"]
# About half. A few words, such as "the" and "and", occur all the time, while more than a third of
# the different words occur only once. This pattern is known as **Zipf's law**.

# %% [markdown]
# The chart's horizontal axis is **logarithmic**: 10 to 100 takes as much room as 100 to 1,000, so
# that small and large sizes can both be seen. Things to try:
#
# - Find the size that covers 90%. Then double it. How much more does that cover?
# - Go to 10,000, the size that lesson 00's model used. About one token in 18 is still unknown.

# %% tags=["claim"]
from helpers.models.settings import Settings

assert counts.total() == 17 and (vectorizer(texts).numpy() == 1).sum() == 3
assert len(corpus.words) > 70_000 and (corpus.counts == 1).mean() > 1 / 3
assert 0.48 < corpus.coverage(100) < 0.53 and corpus.words[2:4] == ("the", "and")
assert 0.895 < corpus.coverage(5000) < 0.905
assert Settings().vocab_size == 10_000 and 17 < 1 / (1 - corpus.coverage(10_000)) < 19

# %% [markdown]
# ## Number the tokens without a list: hashing
#
# A vocabulary has to be built in advance, and kept with the model. There is a way to do without
# one. A **hash function** turns any text into a large number, and always the same number for the
# same text. Here is a simple one. `ord` gives a character's code, such as 97 for "a". Multiplying
# by 31 each time makes the order of the letters matter.


# %%
def simple_hash(word):
    number = 0
    for character in word:
        number = number * 31 + ord(character)
    return number


for word in ["good", "bad", "the", "film"]:
    number = simple_hash(word)
    print(f"{word:>4}: hash {number:>9,}  id {number % 5 + 1}")

# %% [markdown]
# Hashes are too large to use as ids. So we decide how many ids we want, here five, and call them
# **buckets**. The remainder `number % 5` runs from 0 to 4, and adding 1 keeps id 0 free for
# padding. This is the **hashing trick**. It gives an id to any word at all, so no word is unknown.

# %% [markdown] tags=["slide"]
# ![Four words are hashed to large numbers, whose remainders choose among five buckets. Good and bad
# land in the same bucket](drawings/01_hashing.png)

# %% [markdown]
# The price is that two words can get the same id. That is a **collision**. A model sees only ids,
# so with these five buckets it could never tell "good" from "bad".
#
# More buckets make collisions rarer. Keras has a layer for the trick, with a better hash function.
# `num_bins` is the number of ids, and `mask_value=""` sets id 0 aside for padding.

# %%
tokens = tokenize("Her quiet little film about two old sailors made me laugh and then cry")
ids = keras.layers.Hashing(num_bins=30, mask_value="")(tokens).numpy()

for id_ in sorted(set(ids)):
    inside = [token for token, its_id in zip(tokens, ids, strict=True) if its_id == id_]
    print(f"{id_:>2}", inside)

# %% [markdown]
# There are about twice as many buckets as words, yet some words still share one.
#
# **Predict:** hash 1,000 words into 1,000 buckets. What share of the words will collide?

# %%
collisions_panel(training)

# %% [markdown] tags=["answer"]
# Nearly two thirds. A hash does not look for an empty bucket, so it is as if each word chose one at
# random. One other word misses your bucket with chance 0.999. All 999 others miss it with chance
# `0.999 ** 999`, which is 37%. The other 63% of the time, you have company. The panel's curve comes
# from this calculation.

# %% [markdown]
# Things to try:
#
# - How many buckets bring collisions down to about 1%? Does the same number of buckets per word
#   work for 10,000 words?
# - Try 30 words in 300 buckets. About one word in ten is still expected to collide. It is the same
#   surprise as two classmates sharing a birthday.

# %% tags=["claim"]
from helpers.panels.collisions import expected_share
from helpers.text import hash_id


def colliding(count, buckets):
    sizes = Counter(hash_id(word, buckets) for word in corpus.words[2 : 2 + count])
    return sum(size for size in sizes.values() if size > 1) / count


assert simple_hash("good") % 5 == simple_hash("bad") % 5 and simple_hash("a") == 97
assert simple_hash("ab") != simple_hash("ba")
assert len(set(tokens)) == 14 > len(set(ids)) and 0 not in ids
assert 0.59 < colliding(1000, 1000) < 0.67 and round(0.999**999, 2) == 0.37
assert round(expected_share(1000, 1000), 2) == 0.63 and 0.09 < expected_share(30, 300) < 0.11
assert 0.003 < colliding(1000, 100_000) < 0.02 and 0.003 < colliding(10_000, 1_000_000) < 0.02

# %% [markdown] tags=["aside"]
# ## The names in older tutorials
#
# Older tutorials use `keras.preprocessing.text`. Keras 3 has dropped it, but TensorFlow, the
# library that does Keras's arithmetic, keeps a copy. To run what you find on the web, import from
# `tensorflow.keras.preprocessing.text` instead.
#
# Beware of `one_hot`. Its name promises something else (see lesson 02), and tutorials often say
# that it gives each word a unique id. It does not: it is the hashing trick, and with a size of 50,
# about nine in ten sets of 16 words have a collision. Worse, it uses Python's own `hash`, which
# changes each time that Python starts. A model trained on those ids is useless the next day.

# %% tags=["aside"]
import tensorflow as tf

old = tf.keras.preprocessing.text
tokenizer = old.Tokenizer(oov_token="[UNK]")  # "oov" means "out of vocabulary"
tokenizer.fit_on_texts(["the film was the best"])  # like adapt

print(old.text_to_word_sequence("The film, the music"))  # tokens
print(tokenizer.texts_to_sequences(["The film, the music"]))  # their ids
print(old.hashing_trick("The film, the music", 50, "md5"))  # ids from a hash
print(old.one_hot("The film, the music", 50))  # also ids from a hash

# %% tags=["claim"]
import os
import subprocess
import sys

from tensorflow.keras.preprocessing.text import Tokenizer

assert Tokenizer is old.Tokenizer and not hasattr(keras.preprocessing, "text")
trials = [" ".join(f"w{trial}x{i}" for i in range(16)) for trial in range(2000)]
assert 0.88 < sum(len(set(old.one_hot(text, 50))) < 16 for text in trials) / 2000 < 0.96
assert old.one_hot("the film", 50) == [hash(word) % 49 + 1 for word in ("the", "film")]
assert old.hashing_trick("The film", 50, "md5") == [hash_id("the", 49), hash_id("film", 49)]
unseeded = {name: value for name, value in os.environ.items() if name != "PYTHONHASHSEED"}
command = [sys.executable, "-S", "-c", "print(hash('film'))"]
assert len({subprocess.check_output(command, env=unseeded) for _ in range(2)}) == 2

# %% [markdown]
# ## Exercises
#
# Replace the `raise` line with your code, and run the cell with Shift+Enter. `check` tries your
# function on many inputs, and shows the smallest one on which it goes wrong.
#
# **1. Build a vocabulary.** `tokens` is a list of strings, with repeats, and `size` is at least 2.
# If there are too few different tokens, your list will be shorter than `size`. You need not worry
# about ties.


# %% tags=["exercise"]
def make_vocabulary(tokens, size):
    """A list of at most `size` entries: "", "[UNK]", then the commonest tokens first."""
    # Hint: How many places are left for real tokens, once the reserved entries are in?
    # Hint: `Counter(tokens).most_common(n)` gives the n commonest, as (token, count) pairs.
    vocabulary = ["", "[UNK]"]
    for token, _ in Counter(tokens).most_common(size - 2):
        vocabulary.append(token)
    return vocabulary


check(make_vocabulary)

# %% [markdown]
# **2. Encode with it.** `tokens` is a list of strings, and `vocabulary` is a list like the one that
# you just made.


# %% tags=["exercise"]
def encode(tokens, vocabulary):
    """The id of each token, as a list. Unknown tokens get id 1."""
    # Hint: Take the tokens one at a time. Each is either in the vocabulary, or it is not.
    # Hint: `vocabulary.index(word)` finds a word's place. A dict from words to places is faster.
    ids = {word: place for place, word in enumerate(vocabulary)}
    return [ids.get(token, 1) for token in tokens]


check(encode)

# %% [markdown]
# **3. Hash a word into a bucket.** `word` is a string in any alphabet, and `buckets` is at least 1.
# The id must be the same tomorrow, so Python's own `hash` will not do: it changes each time that
# Python starts. Use `zlib.crc32`, a standard hash function that takes bytes.


# %% tags=["exercise"]
def bucket(word, buckets):
    """An id from 1 to `buckets`, with words spread evenly over them."""
    # Hint: Follow the drawing: first a large number, then a small one. Which id must stay free?
    # Hint: `word.encode()` gives the word's bytes.
    number = zlib.crc32(word.encode())
    return number % buckets + 1


check(bucket)

# %% tags=["judge"]
import itertools
from unittest import mock

from helpers.exercises.exercise import Exercise


def unevenly(dice, kinds):
    """Tokens with no two counts alike, since the task does not say how to break a tie."""
    words = dice.sample(["the", "film", "was", "not", "good"], kinds)
    tokens = [word for count, word in enumerate(words, start=1) for _ in range(count)]
    return dice.sample(tokens, len(tokens))


def judge_bucket(bucket):
    words = [f"word{n}" for n in range(500)]
    words += ["".join(letters) for letters in itertools.product("бвгдк", "аеиоу", "лмнрс", "аеуы")]
    for buckets in (1, 2, 7, 10, 50):
        ids = [bucket(word, buckets) for word in words]
        for word, id_ in zip(words, ids, strict=True):
            if id_ not in range(1, buckets + 1):
                why = " Id 0 is kept for padding." if id_ == 0 else ""
                return (
                    f"bucket({word!r}, {buckets}) is {id_!r}, not an id from 1 to {buckets}.{why}"
                )
        copies = ["".join(word) for word in words]  # equal strings, at other addresses
        with mock.patch("builtins.hash", side_effect=itertools.count()):
            if ids != [bucket(word, buckets) for word in copies]:
                return (
                    "The same word must always get the same id, so use nothing but its letters. "
                    "Python's hash() changes with every process."
                )
        counts, fair = [ids.count(id_) for id_ in range(1, buckets + 1)], len(words) / buckets
        if min(counts) == 0 or max(counts) > fair + 5 * fair**0.5:  # far more than chance explains
            return (
                f"Spread the words evenly. With 1,000 English and Russian words in {buckets} "
                f"buckets, your fullest holds {max(counts):,} and your emptiest {min(counts)}."
            )
    return None


EXERCISES = [
    Exercise(
        make_vocabulary,
        cases=[([], 5), (["so", "so", "good"], 2)],
        random=lambda dice, size: (unevenly(dice, min(size, 5)), dice.randint(2, 8)),
        mistakes={
            "The two reserved ids count towards the size, so keep two words fewer.":
                lambda tokens, size: ["", "[UNK]", *dict(Counter(tokens).most_common(size))],
            "Ids 0 and 1 are reserved: the list must start with '' and '[UNK]'.":
                lambda tokens, size: list(dict(Counter(tokens).most_common(size))),
            "Rank the words by how often they occur, not by where they first appear.":
                lambda tokens, size: ["", "[UNK]", *dict.fromkeys(tokens)][:size],
            "most_common gives (token, count) pairs. Keep only the tokens.":
                lambda tokens, size: ["", "[UNK]", *Counter(tokens).most_common(size - 2)],
        },
    ),
    Exercise(
        encode,
        cases=[([], ["", "[UNK]", "the"])],
        random=lambda dice, size: (
            dice.words(size),
            ["", "[UNK]", *dict.fromkeys(dice.words(size))],
        ),
        mistakes={
            "An unknown word is id 1. Id 0 is kept for padding.":
                lambda tokens, words: [words.index(t) if t in words else 0 for t in tokens],
            "You drop unknown words. Give each one id 1 instead.":
                lambda tokens, words: [words.index(t) for t in tokens if t in words],
            "A word that is not in the vocabulary needs id 1, not an error.":
                lambda tokens, words: [words.index(t) for t in tokens],
        },
    ),
    Exercise(
        bucket,
        judge=judge_bucket,
        mistakes={
            "Id 0 is kept for padding.": lambda word, n: zlib.crc32(word.encode()) % n,
            "changes with every process": lambda word, n: hash(word) % n + 1,
            "Spread the words evenly.": lambda word, n: len(word) % n + 1,
            "English and Russian words":
                lambda word, n: zlib.crc32(word.encode("ascii", "ignore")) % n + 1,
            "your fullest holds": lambda word, n: max(1, zlib.crc32(word.encode()) % (n + 1)),
        },
    ),
]  # fmt: skip

# %% [markdown] tags=["quiz"]
# ## Questions
#
# Decide first, then click your answer.
#
# **"zebra" and "kazoo" are both missing from the vocabulary. What ids does "zebra kazoo" get?**
#
# - [ ] Two new ids :: The vocabulary is fixed once it is built.
# - [x] Id 1, twice :: All unknown words share one id, so to the model they are the same word.
# - [ ] Id 0, twice :: Id 0 means "no word here". An unknown word is still a word.
# - [ ] No ids at all :: Unknown words keep their places. They lose only their identity.
#
# **You hash 1,000 words into 10,000 buckets. About how many of the words collide? Decide, then try
# it in the panel.**
#
# - [ ] About 0 :: There is plenty of room, but a hash does not look for an empty bucket.
# - [ ] About 10 :: That takes about 100,000 buckets, a hundred for each word.
# - [x] About 100 :: Nearly a tenth of the buckets are taken, so each word has about a 1 in 10
#   chance of landing on another.
# - [ ] About 600 :: That is what happens with only 1,000 buckets.
#
# **In a vocabulary of the reviews, "film" has an id near 20 and "good" has one near 50. What does
# that tell you?**
#
# - [ ] "good" is the more positive word :: The vocabulary only counts words, and never sees a
#   label. "Bad" has a higher id still.
# - [x] "film" is the commoner word :: The list is ranked by count, and that is all that an id says.
# - [ ] The two are close in meaning :: Nearby ids mean only similar counts. "Bad" and "great" have
#   closer ids than these two.

# %% tags=["claim"]
assert vectorizer(["zebra kazoo"]).numpy().tolist() == [[1, 1]]
assert vectorizer.vocabulary_size() == 6
assert 70 < 1000 * colliding(1000, 10_000) < 130
film, good, bad, great = map(corpus.words.index, ["film", "good", "bad", "great"])
assert abs(film - 20) < 4 and abs(good - 50) < 5 and corpus.counts[film] > corpus.counts[good]
assert bad > good and abs(bad - great) < good - film

# %% [markdown]
# ## Remember
#
# - A tokenizer is a set of choices. Use the same ones in training and afterwards.
# - A vocabulary ranks tokens by their counts. Id 0 is padding, and id 1 is any unknown word.
# - Hashing needs no vocabulary, at the price of collisions. Use a hash that never changes.
#
# ## Further reading
#
# - [Tokenization](https://nlp.stanford.edu/IR-book/html/htmledition/tokenization-1.html), in
#   Manning, Raghavan and Schütze's *Introduction to Information Retrieval*. It shows the hard
#   cases: apostrophes, hyphens, and languages that have no spaces.
# - [Keras's text preprocessing](https://keras.io/api/layers/preprocessing_layers/text/) leads to
#   every option of `TextVectorization`, including how to give it your own tokenizer.
# - [Feature Hashing for Large Scale Multitask Learning](https://arxiv.org/abs/0902.2206), by
#   Weinberger and colleagues, 2009. Skip the proofs, and see the hashing trick in a spam filter.
#
# Next: [02 · One-hot and bags of words](02_one_hot_and_bags.ipynb)
