# %% [markdown]
# # 03 · Padding
#
# **Texts come in all lengths. How do they fit into one array?**
#
# About 35 minutes. By the end you will be able to:
#
# - pad and cut texts into a batch, at the front or at the end;
# - use a mask to keep the padding out of an average;
# - choose a length, knowing what it loses and what it wastes;
# - find and repair a padding bug that raises no error.

# %%
import keras
import numpy as np
import seaborn as sns

from helpers import Settings, check, load_imdb, tokenize, train_classifier
from helpers.drawing import palette
from helpers.drawing.charts import new_axes, picture
from helpers.panels.lengths import lengths_panel
from helpers.panels.padding import padding_panel

# %% [markdown]
# ## A batch is a rectangle
#
# A bag of words loses the order of a text. To keep the order, we keep the text's list of ids, which
# is called a **sequence**.
#
# Models are fast because they work on many texts at once. Such a group is a **batch**: one array,
# with a row for each text. But the rows of an array must all have the same length.

# %%
sequences = [[5, 8], [2, 9, 4, 7], [3, 6, 2, 8, 4, 9, 5]]
try:
    np.array(sequences)
except ValueError:
    print("NumPy refuses: the rows have different lengths.")

# %% [markdown]
# So we choose one length, the **max length**, for every row. **Padding** fills the short rows with
# id 0, which lesson 01 reserved for this. **Truncating** cuts the long rows. Each can happen at the
# front, which Keras calls `"pre"`, or at the end, which it calls `"post"`.

# %% [markdown] tags=["slide"]
# ![Rows of two, four and seven ids become rows of five, with zeros added and ids cut off either at
# the front or at the end](drawings/03_pad_and_cut.png)

# %% [markdown]
# Here is `"post"` as a loop.

# %%
for ids in sequences:
    row = ids[:5]
    while len(row) < 5:
        row.append(0)
    print(row)

# %% [markdown]
# Keras's `pad_sequences` does the same, and returns an array. `maxlen` is the max length.

# %%
keras.utils.pad_sequences(sequences, maxlen=5, padding="post", truncating="post")

# %% [markdown]
# If you do not name the sides, it uses `"pre"` for both.

# %%
keras.utils.pad_sequences(sequences, maxlen=5)

# %% [markdown] tags=["slide"]
# The panel does this to your own texts. It shows words in place of their ids. Below each is a 1
# for a real token or a 0 for padding, which the next section puts to use.
#
# **Predict:** "It starts well but the rest is a dreadful mess" is cut to six words. Which
# truncation side keeps the writer's verdict?

# %% tags=["slide"]
padding_panel(
    ["Loved it", "A slow and muddled film", "It starts well but the rest is a dreadful mess"]
)

# %% [markdown] tags=["answer", "on-slide"]
# `"pre"`, which keeps "the rest is a dreadful mess". The name says which side is **removed**, so
# cutting at the front keeps the end.

# %% [markdown]
# Things to try:
#
# - Cut at the end instead. Would you still call that review negative?
# - Find the shortest length that cuts nothing. How many cells of padding does it cost?

# %% tags=["claim"]
pad_sequences = keras.utils.pad_sequences
at_end = pad_sequences(sequences, maxlen=5, padding="post", truncating="post")
assert at_end.tolist() == [(ids + [0] * 5)[:5] for ids in sequences]
assert pad_sequences(sequences, maxlen=5).tolist() == [([0] * 5 + ids)[-5:] for ids in sequences]
verdict = tokenize("It starts well but the rest is a dreadful mess")
for side, left in {
    "pre": "the rest is a dreadful mess",
    "post": "it starts well but the rest",
}.items():
    (places,) = pad_sequences([range(len(verdict))], maxlen=6, truncating=side)
    assert [verdict[place] for place in places] == left.split()

# %% [markdown]
# ## A mask marks the real tokens
#
# The zeros are not words, but arithmetic does not know that. Suppose that each id has a score for
# how positive its word is, and that we judge a text by its average score. Say that "great" is id 2
# and scores 0.9, and "fun" is id 3 and scores 0.7.
#
# Indexing an array with an array of ids, as in `score_of_id[ids]`, looks up all of them at once.

# %%
score_of_id = np.array([0.0, 0.0, 0.9, 0.7])
for length in [2, 5, 20]:
    ids = keras.utils.pad_sequences([[2, 3]], maxlen=length)[0]
    print(f"length {length:>2}: average {score_of_id[ids].mean():.2f}")

# %% [markdown]
# At length 20, the same two words get a tenth of the score, only because of padding. The cure is a
# **mask**: an array that is true for real tokens and false for padding.

# %% [markdown] tags=["slide"]
# ![The text "great fun" with three cells of padding. The average of all five scores is 0.32, and of
# the two that the mask marks as real, 0.80](drawings/03_mask.png)

# %%
ids = np.array([0, 0, 0, 2, 3])
scores = score_of_id[ids]
mask = ids != 0

total, real_tokens = 0, 0
for score, is_real in zip(scores, mask, strict=True):
    if is_real:
        total += score
        real_tokens += 1
print(f"masked average {total / real_tokens:.2f}")

# %% [markdown]
# Keras's layer for averaging over the tokens is `GlobalAveragePooling1D`. "Pooling" means merging
# many values into one, "global" means over the whole text, and "1D" means along one line of tokens.
#
# The layer expects a batch, of shape (texts, tokens, numbers per token). We have 1 text of 5 tokens
# with 1 number each, hence the `reshape`. The mask has shape (texts, tokens).

# %%
average = keras.layers.GlobalAveragePooling1D()
masked = average(scores.reshape(1, 5, 1), mask=mask.reshape(1, 5)).numpy()
print(f"masked average {masked[0, 0]:.2f}")

# %% tags=["claim"]
assert np.allclose([masked[0, 0], total / real_tokens], 0.8) and np.isclose(scores.mean(), 0.32)
assert np.isclose(score_of_id[pad_sequences([[2, 3]], maxlen=20)].mean(), 0.8 / 10)

# %% [markdown]
# In the next lesson, `mask_zero=True` makes Keras build the mask and pass it along for you.
#
# ## Which length?
#
# Here are the lengths of the real reviews, as a **histogram**: each bar counts the reviews whose
# lengths fall in one range, 20 tokens wide. The **median** is the middle length: half of the
# reviews are shorter, and half are longer.

# %%
training, validation = load_imdb()
lengths = np.array([len(tokenize(text)) for text in training.text])

heading = f"The median review has {np.median(lengths):.0f} tokens, but some are far longer"
axes = new_axes(heading, "Length of the review (tokens)", "Reviews")
sns.histplot(lengths, binwidth=20, color=palette.GREEN, ax=axes)
picture(axes)

# %% [markdown]
# A short max length loses words, and a long one wastes cells on padding. In the first drawing, 2 of
# the 13 ids were lost, and 4 of the 15 cells were wasted.
#
# **Predict:** is there a length for the reviews that loses under 10% of the words, and also wastes
# under 10% of the cells?

# %%
lengths_panel(training)

# %% [markdown] tags=["answer"]
# There is not. The lengths vary too much: where the lines cross, both costs are about a quarter.

# %% [markdown]
# The two costs differ in kind. A lost word is gone, while masked padding costs only time and
# memory. So we lean towards long. Things to try:
#
# - Go to 500, the length that lesson 00's model used. What does it lose, and what does it waste?
# - Go to 2,500, where every review fits. Only about a tenth of the batch is real text.

# %% tags=["claim"]
assert sum(map(len, sequences)) == 13 and ((at_end != 0).sum(), at_end.size) == (13 - 2, 11 + 4)
tried = np.arange(1, 2501)
kept = np.array([np.minimum(lengths, n).sum() for n in tried])
lost, wasted = 1 - kept / lengths.sum(), 1 - kept / (tried * len(lengths))
assert 0.2 < np.maximum(lost, wasted).min() < 0.3 and lengths.max() > 10 * np.median(lengths)
assert Settings().max_length == 500 and lost[-1] == 0 and 0.88 < wasted[-1] < 0.92

# %% [markdown]
# ## The wrong side
#
# Mind the defaults. `pad_sequences` works at the front, but lesson 01's `TextVectorization` layer
# pads at the end. Left alone, it pads to the longest text in the list. Given a max length, which it
# calls `output_sequence_length`, it cuts at the end too. Here we hand it a vocabulary instead of
# calling `adapt`, so after the two reserved ids, "not" is 2, "very" is 3 and "good" is 4.

# %%
vectorizer = keras.layers.TextVectorization(vocabulary=["not", "very", "good"])
vectorizer(["good", "not very good"]).numpy()

# %% [markdown]
# So it is easy to train a model with one side and use it with the other. Let us do that on purpose.
# Lesson 00's model takes a masked average, but many models instead learn something about each place
# in the row. `head="flatten"` trains one of those, and lesson 04 shows how it works.
#
# We train it with padding at the front, then encode the validation reviews as in lesson 01.

# %%
classifier = train_classifier(training, validation, Settings(head="flatten", padding="pre"))

id_of = {word: id_ for id_, word in enumerate(classifier.words)}
encoded = []
for text in validation.text:
    encoded.append([id_of.get(token, 1) for token in tokenize(text)])

# %% [markdown]
# `classifier.model` is a Keras model. It takes a batch, and returns one column: the probability
# that each review is positive. A review's label is 1 if it is positive and 0 if not, and the
# **accuracy** is the share of the labels that the model gets right.
#
# **Predict:** we give the model exactly the same words, with the zeros moved to the end. Will it
# raise an error, lose a little accuracy, or lose a lot?

# %%
accuracies = {}
for side in ["pre", "post"]:
    batch = keras.utils.pad_sequences(encoded, maxlen=500, padding=side)
    says_positive = classifier.model(batch).numpy()[:, 0] > 0.5
    accuracies[side] = np.mean(says_positive == validation.label)
    print(f"{side:>4} padding: accuracy {accuracies[side]:.0%}")

# %% [markdown] tags=["answer"]
# It loses a lot: the model is now little better than guessing, or even worse. In training, the
# words were always at the end of the row, and the first places nearly always held zeros. So most
# words now stand where the model has had little practice. The batch has the right shape, and so
# nothing raises an error.

# %% [markdown]
# Treat the max length and the two sides as part of the model, like its tokenizer and its
# vocabulary. Write one function that prepares texts, and use it both in training and afterwards.

# %% tags=["claim"]
assert vectorizer(["good", "not very good"]).numpy().tolist() == [[4, 0, 0], [2, 3, 4]]
cutter = keras.layers.TextVectorization(
    vocabulary=["not", "very", "good"], output_sequence_length=2
)
assert cutter(["good", "not very good"]).numpy().tolist() == [[4, 0], [2, 3]]
assert Settings().masked_average
assert accuracies["pre"] > 0.83 and accuracies["post"] < 0.65
seen = classifier.padded(training.text)
assert seen[:, -1].all() and (seen[:, 0] == 0).mean() > 0.9

# %% [markdown]
# ## Exercises
#
# **1. Pad by hand,** as `pad_sequences` does by default. `ids` is a list, which may be empty, and
# `length` is at least 1.


# %% tags=["exercise"]
def pad(ids, length):
    """A list of exactly `length` ids: padded at the front, or cut at the front."""
    # Hint: Cut first, and pad second. When you cut at the front, which ids survive?
    # Hint: A negative index in a slice counts from the end, and `[0] * n` is a list of n zeros.
    kept = ids[-length:]
    return [0] * (length - len(kept)) + kept


check(pad)

# %% [markdown]
# **2. A masked mean.** Both arguments are NumPy arrays of the same length, with one number for each
# token. The padding may be anywhere, and its values need not be 0.


# %% tags=["exercise"]
def masked_mean(values, ids):
    """The mean of `values` at the places where `ids` is not 0. With no such place, 0."""
    # Hint: Start from the lesson's loop. What would it do with a row of nothing but padding?
    # Hint: Indexing an array with a mask keeps only the places where the mask is true.
    real = values[ids != 0]
    return real.mean() if len(real) else 0


check(masked_mean)

# %% [markdown]
# **3. Repair the batch.** A model was trained on texts that were padded at the front and cut at the
# front. This function prepares new texts for it. It raises no error, but the model does badly on
# its batches. Find the **two** faults, and repair them.
#
# `texts` is a list of strings, and `length` is the max length. `vectorizer` is a
# `TextVectorization` layer that has its vocabulary and no max length, like the one above. So you
# can experiment with `prepare_batch(["good", "not very good"], vectorizer, 4)`.


# %% tags=["exercise"]
def prepare_batch(texts, vectorizer, length):
    """An array of ids, of shape (len(texts), length), padded and cut at the front."""
    # Hint: Print `sequences` for a short text and a long one together. Is it what you expected?
    # Hint: If a row already has zeros, `pad_sequences` treats them as tokens and leaves them there.
    # Hint: For the other fault, try a text longer than `length`. Which of its ends survives?
    # Faulty: sequences = vectorizer(texts).numpy()
    sequences = [row[row != 0] for row in vectorizer(texts).numpy()]
    # Faulty: return keras.utils.pad_sequences(sequences, maxlen=length, truncating="post")
    return keras.utils.pad_sequences(sequences, maxlen=length)


check(prepare_batch)

# %% tags=["judge"]
from helpers.exercises.exercise import Exercise


class SharedVectorizer(keras.layers.TextVectorization):
    """The checker copies and prints each argument. Copying a layer is slow."""

    def __deepcopy__(self, memo):
        return self

    def __repr__(self):
        return "vectorizer"


# The lesson's own vocabulary, so that a learner who runs a failing input gets the same ids.
SHARED = SharedVectorizer(vocabulary=["not", "very", "good"])


def some_texts(dice, size):
    words = ["not", "very", "good", "film"]
    texts = [" ".join(dice.choices(words, k=dice.randint(1, 6))) for _ in range(1 + size // 3)]
    return texts, SHARED, dice.randint(2, 6)


def repadded(texts, vectorizer, length, lowest=0, **sides):
    rows = [row[row >= lowest] for row in vectorizer(texts).numpy()]
    return keras.utils.pad_sequences(rows, maxlen=length, **sides)


EXERCISES = [
    Exercise(
        pad,
        cases=[([], 2)],
        random=lambda dice, size: (dice.ids(size), dice.randint(1, 9)),
        mistakes={
            "Your zeros are at the end. This exercise pads at the front.":
                lambda ids, n: ids[-n:] + [0] * (n - len(ids)),
            "You keep the start of a long text. Cutting at the front keeps its end.":
                lambda ids, n: [0] * (n - len(ids)) + ids[:n],
            "A text that is too long must be cut as well.":
                lambda ids, n: [0] * (n - len(ids)) + ids,
            "For a short text, len(ids) - length is negative, so your slice counts from the end.":
                lambda ids, n: [0] * (n - len(ids[len(ids) - n :])) + ids[len(ids) - n :],
        },
    ),
    Exercise(
        masked_mean,
        random=lambda dice, size: (dice.array(size), np.array(dice.ids(size, 0, 3))),
        cases=[(np.array([0.0, 1.0]), np.array([2, 3]))],
        mistakes={
            "Your mean includes the padding. Keep only the places where the id is not 0.":
                lambda values, ids: values.mean(),
            "Divide by the number of real tokens, not by the padded length.":
                lambda values, ids: (values * (ids != 0)).mean(),
            "Nearly. A row of nothing but padding divides 0 by 0: return 0 for it.":
                lambda values, ids: values[ids != 0].sum() / (ids != 0).sum(),
        },
    ),
    Exercise(
        prepare_batch,
        cases=[(["good", "not very good"], SHARED, 3), (["not very good"], SHARED, 2)],
        random=some_texts,
        trials=30,
        mistakes={
            "Both faults are still there. Compare your ids with the expected ones.":
                lambda *given: repadded(*given, truncating="post"),
            "The cutting is right. But the vectorizer has already put zeros after short texts.":
                lambda *given: repadded(*given),
            "The padding is right. But the model was trained on the endings of long texts.":
                lambda *given: repadded(*given, lowest=1, truncating="post"),
            "Your zeros are at the end, and the model was trained with them at the front.":
                lambda *given: repadded(*given, lowest=1, padding="post"),
            "You drop unknown words. Id 1 is a real token, and only id 0 is padding.":
                lambda *given: repadded(*given, lowest=2),
        },
    ),
]  # fmt: skip

# %% [markdown] tags=["quiz"]
# ## Questions
#
# **What does this print? Decide, then run it.**
#
# ```python
# print(keras.utils.pad_sequences([[1, 2, 3, 4]], maxlen=2, padding="post"))
# ```
#
# - [ ] `[[1 2]]` :: `padding` says only where zeros go. This would need `truncating="post"`.
# - [x] `[[3 4]]` :: The row is too long, so it is cut, and `truncating` is still `"pre"`.
# - [ ] `[[1 2 3 4]]` :: Every row comes out with exactly `maxlen` ids, so a long one is cut.
# - [ ] `[[3 4 0 0]]` :: Ids that are cut off are removed. They are not replaced with zeros.
#
# **Lesson 00's model takes a masked average, and was trained with padding at the front. You give it
# the same words with the padding at the end. What happens to its answers?**
#
# - [x] They stay the same :: The mask skips the zeros wherever they are, and an average ignores the
#   places of the words.
# - [ ] They become guesses :: That happened to the model that learns about each place in the row.
#   An average treats all places alike.
# - [ ] They favour the first words :: An average weighs all real tokens equally, so even reversing
#   the row changes nothing.
#
# **You raise the max length for the reviews from 500 to 1,000, which doubles the cells in a batch.
# How many more words does the model get to read?**
#
# - [ ] About 100% more :: Only if every review had 1,000 tokens. Most of the new cells are padding.
# - [ ] About 50% more :: Fewer than one review in ten is longer than 500 tokens.
# - [x] Under 10% more :: A length of 500 already keeps over 90% of the words.

# %% tags=["claim"]
from helpers.exercises.catalogue import find_exercise

_, the_checkers, _ = find_exercise("prepare_batch").cases[0]
assert the_checkers.get_vocabulary() == vectorizer.get_vocabulary()
assert str(pad_sequences([[1, 2, 3, 4]], maxlen=2, padding="post")) == "[[3 4]]"
assert str(pad_sequences([[1, 2, 3, 4]], maxlen=2, truncating="post")) == "[[1 2]]"
averaging = train_classifier(training, validation).model
front, end = (pad_sequences(encoded[:500], maxlen=500, padding=side) for side in ("pre", "post"))
for changed in (end, front[:, ::-1].copy()):
    assert np.allclose(averaging(front), averaging(changed), atol=1e-4)
assert 1 < kept[999] / kept[499] < 1.1 and lost[499] < 0.1 and np.mean(lengths > 500) < 0.1

# %% [markdown]
# ## Remember
#
# - A batch is a rectangle, so short texts are padded with id 0 and long ones are cut.
# - A mask tells a layer which cells are real tokens.
# - Pad and cut in the same way in training and afterwards. Nothing warns you if you do not.
#
# ## Further reading
#
# - [Masking and padding](https://www.tensorflow.org/guide/keras/understanding_masking_and_padding),
#   in TensorFlow's guide, shows how Keras passes a mask from one layer to the next.
# - [Effects of padding on LSTMs and CNNs](https://arxiv.org/abs/1903.07288), by Dwarampudi and
#   Reddy, 2019. This short paper compares the two sides, on models like those of lesson 08.
#
# Next: [04 · The Embedding layer](04_the_embedding_layer.ipynb)
