# %% [markdown]
# # Assignment 1 · From raw text to a verdict
#
# **Build a sentiment model with nothing but Python, NumPy and Keras, and then test an idea on it.**
#
# About two hours, after lessons 01 to 07. It needs no network.
#
# | Part | Points | For full points |
# |---|---|---|
# | `to_tokens` | 2 | `check` says "Correct" |
# | `to_arrays` | 4 | the same |
# | `train_sentiment` | 5 | the same |
# | `worst_mistakes` | 2 | the same |
# | Question 1 | 4 | the figures (1), a verdict that allows for noise (2), a cause (1) |
# | Question 2 | 3 | three reviews quoted (1), a cause for each (1), a remedy (1) |
#
# Each part is checked alone, so one that defeats you does not cost you the others. Keep the
# functions' names, and do not use `helpers` in your answers. Before you hand in this file, restart
# the kernel, run all the cells, and save.

# %%
import re
from collections import Counter

import keras
import numpy as np
import pandas as pd
from keras import layers

from helpers import check, load_imdb

# %% [markdown]
# Here is your material. A review's `label` is 1 for praise and 0 for a complaint. Notice the
# capitals, the punctuation, and the `<br />` that marks a new line on a web page.

# %%
training, validation = load_imdb()
example = next(text for text in training.text if "<br />" in text and len(text) < 400)
print(example)

# %% [markdown]
# ## Part 1. Tokens
#
# A token is a run of the letters a to z, the digits and the apostrophe, in lower case. Everything
# else separates tokens, and so does `<br />`. So `"Don't GO.<br />2/10"` gives
# `["don't", "go", "2", "10"]`.


# %% tags=["exercise"]
def to_tokens(text):
    """The tokens of a string, as a list."""
    # Hint: Deal with the capitals and the line breaks first. What should a line break become?
    # Hint: `re.findall("[abc]+", text)` lists every run of the letters a, b and c.
    text = text.lower()
    text = text.replace("<br />", " ")
    return re.findall("[a-z0-9']+", text)


check(to_tokens)

# %% [markdown]
# ## Part 2. Ids and padding
#
# The first two arguments are lists of texts, and each text is a list of tokens. The held-out
# texts are those that are kept back from training, to score the model on. Return two arrays of
# whole numbers, one for each list, with a row of `length` ids for each text.
#
# - Id 0 is padding, and id 1 is an unknown word. The commonest words get the ids from 2 to
#   `vocab_size - 1`, in any order.
# - Choose the vocabulary without looking at the held-out texts.
# - Pad at the front. A review's verdict tends to come last, so cut at the front too.


# %% tags=["exercise"]
def to_arrays(training_texts, held_out_texts, vocab_size, length):
    """The training texts and the held-out texts, as two padded arrays of ids."""
    # Hint: A word must have the same id in both arrays. How many vocabularies do you need?
    # Hint: Lesson 01 builds a vocabulary with `Counter`, and lesson 03 pads with Keras.
    counts = Counter(token for text in training_texts for token in text)
    commonest = counts.most_common(vocab_size - 2)
    ids = {word: id_ for id_, (word, _) in enumerate(commonest, start=2)}

    def padded(texts):
        rows = [[ids.get(token, 1) for token in text] for text in texts]
        return keras.utils.pad_sequences(rows, maxlen=length)

    return padded(training_texts), padded(held_out_texts)


check(to_arrays)

# %% [markdown]
# ## Part 3. The model
#
# `x` is an array of padded ids from 5,000 real reviews, and `y` holds their labels. Return a
# trained Keras model with an Embedding layer, which gives one probability for each review. It must
# ignore the padding, and it must be small: at most 25,000 weights when `vocab_size` is 5,000. On
# other reviews it must get at least 80% right, with a mean loss below 0.4. A few seconds of
# training are enough. Do not set a random seed here, because the experiment below does that.


# %% tags=["exercise"]
def train_sentiment(x, y, vocab_size):
    """A trained Keras model. The ids in `x` are all below `vocab_size`."""
    # Hint: Where are nearly all of a model's weights? What did lesson 06 say of the dimension?
    # Hint: Hold back some of `x` to watch the loss. A small table needs a high learning rate.
    model = keras.Sequential(
        [
            layers.Embedding(vocab_size, 4, mask_zero=True),
            layers.GlobalAveragePooling1D(),
            layers.Dense(1, activation="sigmoid"),
        ]
    )
    model.compile(keras.optimizers.Adam(learning_rate=0.03), "binary_crossentropy")
    model.fit(x, y, batch_size=250, epochs=5, verbose=0)
    return model


check(train_sentiment)

# %% [markdown]
# ## Part 4. Where it fails
#
# `probabilities` and `labels` are arrays of shape (reviews,). A mistake is a review whose
# probability is on the wrong side of 0.5. The further it is from its label, the worse.


# %% tags=["exercise"]
def worst_mistakes(probabilities, labels, count):
    """The positions of the `count` worst mistakes, worst first, or of all if there are fewer."""
    # Hint: Find one number for each review that says how far off the model was.
    # Hint: `np.argsort` gives positions from the smallest value to the largest.
    errors = np.abs(probabilities - labels)
    return [place for place in np.argsort(-errors) if errors[place] > 0.5][:count]


check(worst_mistakes)

# %% [markdown]
# ## Your experiment
#
# `run` joins your parts together. It trains on 5,000 reviews, and returns a probability for each
# of 2,000 validation reviews. `compare` tries several values of one setting, with three seeds each.

# %%
few, held_out = training.head(5000), validation.head(2000)


def run(vocab_size=5000, length=200, seed=0):
    keras.utils.set_random_seed(seed)
    tokens = [[to_tokens(text) for text in frame.text] for frame in (few, held_out)]
    x, x_held_out = to_arrays(*tokens, vocab_size, length)
    model = train_sentiment(x, few.label.to_numpy(), vocab_size)
    return np.asarray(model(x_held_out)).ravel()


def compare(setting, values):
    accuracies = pd.DataFrame(index=pd.Index(values, name=setting))
    for seed in range(3):
        runs = [run(seed=seed, **{setting: value}) for value in values]
        accuracies[f"seed {seed}"] = [np.mean((p > 0.5) == held_out.label) for p in runs]
    return accuracies


# %% [markdown]
# **Question 1.** Someone says, "a larger vocabulary always gives a better model". Write down what
# you expect. Then remove the `#` below, and test it. In at most 150 words, give your figures, say
# which differences you believe and why, and explain the shape of the result.

# %%
# compare("vocab_size", [100, 5000, 20_000])

# %% [markdown] tags=["model-answer"]
# These figures are for Part 3's solution, and another model's will differ.
#
# With 100 ids the model gets about 71%, and with 5,000 or 20,000 about 85%. The seeds of one
# setting differ by under a point, so I believe the first gain, which is far larger. The second is
# about a point at most. Even where it shows for every seed, it is some twenty of the 2,000 reviews,
# and another validation set could shrink it.
#
# The first hundred words are mostly ones such as "the" and "of", which say little about a verdict.
# The first 5,000 cover about nine tokens in ten. Most of the words after that occur fewer than ten
# times in these reviews, which is too seldom to learn a reliable row. So the gain fades as the new
# words become rare.

# %% [markdown]
# **Question 2.** Remove the `#` marks below, and read the model's worst mistakes. Choose three. For
# each, quote a few words, and say why *this* model was misled. It reads only a review's last 200
# tokens, so quote from those. Then name one change to the model that could help, and one mistake
# that it would not mend. Use at most 200 words.

# %%
# for place in worst_mistakes(run(), held_out.label.to_numpy(), 8):
#     print(f"Label {held_out.label.iloc[place]}:", held_out.text.iloc[place], end="\n\n")

# %% [markdown] tags=["model-answer"]
# The reviews depend on the model, so any three will do if the quotations bear out the causes. An
# average adds up its words' scores, whatever their order or their subject. That explains the first
# three of the usual causes:
#
# - **Negation and contrast.** "I expected a masterpiece" counts as praise.
# - **Words about something else.** A fan describes a "horrible" villain, or a critic praises the
#   book that the film spoiled.
# - **So bad that it is good,** and sarcasm: the words and the verdict really are opposed.
# - **A doubtful label.** The writer's stars do not match the text.
#
# A head that reads order, or pairs of words as tokens, could help with negation. No model can mend
# a wrong label.

# %% tags=["claim"]
from helpers.exercises.catalogue import find_exercise

to_tokens, to_arrays, train_sentiment = (
    find_exercise(name).right for name in ("to_tokens", "to_arrays", "train_sentiment")
)
assert run.__defaults__ == (5000, 200, 0)
assert to_tokens("Don't GO.<br />2/10") == ["don't", "go", "2", "10"]
found = compare("vocab_size", [100, 5000, 20_000])
small, middle, large = found.mean(axis=1)
assert abs(small - 0.71) < 0.02 and abs(middle - 0.85) < 0.015 and abs(large - middle) < 0.013
assert (found.max(axis=1) - found.min(axis=1)).max() < 0.01
counts = np.sort(list(Counter(t for text in few.text for t in to_tokens(text)).values()))[::-1]
assert 0.87 < counts[:4998].sum() / counts.sum() < 0.93 and np.median(counts[4998:19_998]) < 10

# %% tags=["judge"]
from functools import cache

from helpers.exercises.exercise import Dice, Exercise
from helpers.text import make_corpus


def judge_tokens(to_tokens):
    dice, gaps = Dice(0), [" ", ". ", ",", "<br />", "!<br /><br />", "--", "\n", "/", "_", ' "']
    for size in sorted(list(range(6)) * 20):
        tokens = dice.choices(["film", "isn't", "10", "a", "br", "3d", "zzz", "1990s"], k=size)
        spelt = [dice.choice([token, token.upper(), token.title()]) for token in tokens]
        text = "".join(token + dice.choice(gaps) for token in spelt)
        if (yours := to_tokens(text)) != tokens:
            return f"{text!r} should give {tokens}, and not {yours!r}."
    return None


def judge_arrays(to_arrays):
    dice = Dice(0)
    for size in sorted(list(range(3, 9)) * 8):
        ranked = dice.sample(["the", "film", "was", "not", "very", "good", "plot"], 7)
        pool = dice.sample([w for n, w in enumerate(ranked) for _ in range(7 - n)], 28)
        texts = [pool[:1], pool[1:4], pool[4:12], pool[12:]]
        held_out = [ranked[::-1], [], ["new"] * 30, dice.sample(ranked, 3)]
        length, seen = dice.randint(2, 9), {}
        arrays = to_arrays([list(t) for t in texts], [list(t) for t in held_out], size, length)
        if [np.shape(array) for array in arrays] != [(4, length)] * 2:
            return f"Four texts of each kind, at length {length}, need two arrays of (4, {length})."
        for text, row in zip(texts + held_out, np.vstack(arrays).tolist(), strict=True):
            said, kept = f"At vocab_size {size}, {text[-12:]} became {row}.", text[-length:]
            if [id_ != 0 for id_ in row] != [False] * (length - len(kept)) + [True] * len(kept):
                return f"{said} The zeros belong at the front, and every token needs an id."
            for word, id_ in zip(kept, row[length - len(kept) :], strict=True):
                known = word in ranked[: size - 2]
                if id_ not in (range(2, size) if known else [1]):
                    kind = "one" if known else "not one"
                    return (
                        f"{said} That row should end with the ids of {kept}. There {word!r} has id "
                        f"{id_}, but it is {kind} of the commonest training words. Check which "
                        "texts you count, how many words you keep, and which end you cut."
                    )
                if known and (seen.setdefault(word, id_), seen.setdefault(id_, word)) != (
                    id_,
                    word,
                ):
                    return f"{said} Each known word needs one id of its own, in both arrays."
    return None


@cache
def real_reviews():
    reviews = load_imdb()[0].tail(8000)
    ids = make_corpus(reviews.text).sequences.truncated(200, "pre").padded(200, "pre")
    return np.where(ids < 5000, ids, 1), reviews.label.to_numpy()


def judge_sentiment(train_sentiment):
    x, y = real_reviews()
    model = train_sentiment(x[:5000].copy(), y[:5000].copy(), 5000)
    tables = [n for n in getattr(model, "layers", []) if isinstance(n, layers.Embedding)]
    if not tables:
        return "Return a Keras model that has an Embedding layer."
    if model.built and model.count_params() > 25_000:
        return f"It has {model.count_params():,} weights, and may have only 25,000."
    answers = np.asarray(model(x[5000:]))
    if answers.shape != (3000, 1) or not ((answers >= 0) & (answers <= 1)).all():
        return "The model must give one probability, from 0 to 1, for each review."
    tables[0].embeddings[0].assign(np.full(tables[0].output_dim, 5.0))
    if not np.allclose(model(x[5000:]), answers, atol=1e-5):
        return "The padding's row affects the answers."
    right = np.mean((answers.ravel() > 0.5) == y[5000:])
    loss = np.mean(keras.losses.binary_crossentropy(y[5000:, None], answers))
    if right < 0.8 or loss >= 0.4:
        return f"It gets {right:.1%} right with a loss of {loss:.3f}, and needs 80% and under 0.4."
    return None


def judge_mistakes(worst_mistakes):
    dice = Dice(0)
    for size in sorted(list(range(1, 9)) * 10):
        wrong, count = dice.randint(0, size), dice.randint(1, 4)
        order, labels = dice.sample(range(size), size), np.array(dice.ids(size, 0, 1))
        errors = np.empty(size)
        errors[order] = [(0.95 if n < wrong else 0.45) - 0.05 * n for n in range(size)]
        chances, expected = np.abs(labels - errors).round(2), order[: min(wrong, count)]
        yours = np.asarray(worst_mistakes(chances.copy(), labels.copy(), count)).tolist()
        if yours != expected:
            given = f"With probabilities {chances}, labels {labels} and count {count}"
            return f"{given}, the positions should be {expected}, and not {yours}."
    return None


def untrained(mask, dimension=2):
    head = [layers.GlobalAveragePooling1D(), layers.Dense(1, activation="sigmoid")]
    return keras.Sequential(
        [keras.Input((200,)), layers.Embedding(5000, dimension, mask_zero=mask), *head]
    )


EXERCISES = [
    Exercise(
        to_tokens,
        judge=judge_tokens,
        points=2,
        mistakes={"should give": str.split, "'br'": lambda t: re.findall("[a-z0-9']+", t.lower())},
    ),
    Exercise(
        to_arrays,
        judge=judge_arrays,
        points=4,
        mistakes={
            "need two arrays": lambda a, b, size, length: np.zeros((4, length)),
            "The zeros belong at the front": lambda a, b, size, length: np.ones((2, 4, length)),
        },
    ),
    Exercise(
        train_sentiment,
        judge=judge_sentiment,
        points=5,
        mistakes={
            "The padding's row": lambda x, y, size: untrained(mask=False),
            "may have only": lambda x, y, size: untrained(mask=True, dimension=16),
            "needs 80%": lambda x, y, size: untrained(mask=True),
        },
    ),
    Exercise(
        worst_mistakes,
        judge=judge_mistakes,
        points=2,
        mistakes={
            "should be []": lambda p, labels, count: np.argsort(-abs(p - labels))[:count],
            "and not []": lambda p, labels, count: [],
        },
    ),
]
