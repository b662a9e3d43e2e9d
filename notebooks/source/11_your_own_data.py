# %% [markdown]
# # 11 · Your own data
#
# **Does all this work on your texts?**
#
# About 45 minutes. Until you give it a file, the lesson runs on 8,530 short film reviews. By the
# end you will be able to:
#
# - take a file from raw rows to a saved classifier;
# - explain how softmax lets a model choose among more than two labels;
# - judge a model by each label's precision and recall, and against two baselines;
# - find a leak between the training and validation rows.

# %%
import math

import keras
import numpy as np
import pandas as pd
from gensim.models import Word2Vec
from sklearn.metrics import confusion_matrix

from helpers import (
    check,
    export_projector,
    load_imdb,
    split_labelled,
    suggest_settings,
    tokenize,
    train_classifier,
    train_ngram_classifier,
)
from helpers.data.downloads import DataUnavailable
from helpers.data.extras import load_thousand_sentences
from helpers.data.imdb import load_short_reviews
from helpers.drawing.markup import line, note, title
from helpers.drawing.runs import confusion
from helpers.models.baselines import tfidf_accuracy
from helpers.models.explain import strongest_words
from helpers.panels.download import download_panel
from helpers.panels.files import LabelledFilePanel, PlainFilePanel
from helpers.panels.neighbours import neighbours_panel
from helpers.panels.playground import Playground
from helpers.panels.results import final_grade_panel, keep_panel, result_panel
from helpers.panels.sources import made_from
from helpers.text import hash_id
from helpers.vectors.search import WordVectors
from helpers.waiting import Passes, progress

# %% [markdown]
# ## Bring a file
#
# You need a text and a label in each row: a CSV, TSV, Excel, JSON or Parquet file, or a folder with
# a subfolder of text files for each label. There can be two labels or many, and the texts can be in
# any language. Upload a small file; for one over 10 MB, type its path. The file goes only to the
# machine that runs this notebook.

# %%
chosen = LabelledFilePanel(load_short_reviews())
chosen

# %% [markdown]
# Check the preview, and correct any wrong guess in the menus. Then click on this paragraph and
# choose **Run > Run Selected Cell and All Below** (on Colab, **Runtime > Run cell and below**).
# Until you do, the results below are marked as out of date. Running the panel's own cell again
# puts the example back, so after Run All Cells you must give it your file again.
#
# In a script, `read_labelled(path)` does the same job.
#
# ## Split it, and set the bar
#
# As in lesson 05, we make three sets. A fifth of the rows is put aside for the final test, and a
# fifth of the rest is for validation. Each split is **stratified**: both parts get the same mix of
# labels.
#
# `split_labelled` also keeps all the copies of a text on one side. Otherwise the model would be
# scored on rows that it had trained on, and would look better than it is. Any such path from the
# held-out rows into training is called a **leak**.
#
# Then we work out two baselines. The simpler one ignores the text, and always answers with the
# commonest training label, which pandas calls the `mode`. The other is lesson 05's tf-idf with
# logistic regression.
#
# `result_panel` and `made_from`, here and below, only display things. They mark a result as out of
# date when the file or the model behind it changes.

# %%
rest, test = split_labelled(chosen.content)
training, validation = split_labelled(rest)
settings = suggest_settings(training)

commonest = training.label.mode()[0]
majority = (validation.label == commonest).mean()  # the share of rows for which this is True
baseline = tfidf_accuracy(training, validation, settings.tokens)
result_panel(
    chosen,
    title(f"The scores to beat on {chosen.name}"),
    note(f"{len(training):,} training, {len(validation):,} validation and {len(test):,} test rows"),
    line(f"Always answering with the commonest label: {majority:.1%}"),
    line(f"Tf-idf and logistic regression: {baseline:.1%}"),
    called="the file panel",
)

# %% tags=["claim"]
assert len(chosen.content) == 8530
assert abs(len(test) / 8530 - 0.2) < 0.002 and abs(len(validation) / len(rest) - 0.2) < 0.002
assert np.ptp([part.label.mean() for part in (training, validation, test)]) < 0.002
twice = split_labelled(pd.concat([training, training]))
assert not set(twice[0].text) & set(twice[1].text)

# %% [markdown]
# Read the first baseline carefully. If 95% of your messages are not spam, a model that never finds
# any spam is 95% accurate.
#
# ## More than two labels: softmax
#
# So far there have been two labels. The model gave one logit, and the sigmoid turned it into the
# probability of "positive". Your file may have more. Say that a shop sorts its messages into
# billing, delivery and refund.
#
# The table and the average stay as they are. But the Dense layer now has three outputs, each with
# weights of its own, so it gives **one logit for each label**. A function called **softmax** turns
# them into probabilities in two moves:
#
# 1. Raise e, about 2.718, to the power of each logit. This is `exp`. Every result is above zero,
#    and a larger logit gives a larger result.
# 2. Divide each result by the sum of them all, so that they add up to 1.

# %% [markdown]
# ![Three logits go through exp and are divided by their sum, which gives three probabilities. The
# loss is minus the log of the true label's probability.](drawings/11_softmax.png)


# %%
def softmax(logits):
    powers = []
    for logit in logits:
        powers.append(math.exp(logit))
    total = sum(powers)
    return [power / total for power in powers]


logits = [1.5, 0.5, -0.5]  # billing, delivery, refund
probabilities = softmax(logits)
np.round(probabilities, 3)

# %% [markdown]
# The model's answer is the label with the highest probability, here billing.
#
# The loss follows the same rule as lesson 04's binary cross-entropy. Take the probability that the
# model gave to the **true** label, and the loss is minus its logarithm. That is 0 for a probability
# of 1, and grows without limit as the probability falls towards 0. With several labels it is called
# **categorical cross-entropy**.

# %%
for name, probability in zip(["billing", "delivery", "refund"], probabilities, strict=True):
    print(f"if the true label is {name}, the loss is {-math.log(probability):.2f}")

# %% [markdown]
# In Keras, such a model ends in `Dense(3, activation="softmax")`, and its loss is
# `"sparse_categorical_crossentropy"`. "Sparse" means here that each true label is given as a
# number, such as 1 for delivery, and not as a one-hot row. Keras agrees with our sums:

# %%
batch = keras.ops.softmax(np.array([logits]))  # a batch of one message
loss = keras.losses.sparse_categorical_crossentropy(np.array([1]), batch)
print(np.round(batch, 3), np.round(loss, 2))

# %% [markdown]
# **Predict:** what happens to the three probabilities if you add 10 to every logit?

# %%
np.round(softmax([logit + 10 for logit in logits]), 3)

# %% [markdown] tags=["answer"]
# Nothing. Adding 10 multiplies every power by the same amount, and the division takes it out again.
# Only the differences between the logits matter. That is why two labels need only one logit: the
# sigmoid of `z` is the softmax of `[z, 0]`, read at its first place.

# %% tags=["claim"]
from helpers.models.embedding import build_model

assert np.allclose(batch[0], probabilities) and np.argmax(probabilities) == 0
assert np.isclose(loss[0], -math.log(probabilities[1]), atol=1e-5)
assert np.allclose(softmax([logit + 10 for logit in logits]), probabilities)
assert all(np.isclose(softmax([z, 0])[0], keras.ops.sigmoid(z)) for z in (-2.0, 0.0, 0.7))
last = build_model(settings, labels=3).layers[-1]
assert (last.units, last.activation) == (3, keras.activations.softmax)

# %% [markdown]
# ## Train
#
# The playground uses a sigmoid for two labels, and softmax for more. Its first settings come from
# `suggest_settings`, which looks at your data:
#
# - Many labels get more dimensions, and more epochs.
# - If many words occur only once, as in a small file or a language with many word endings, each
#   word also gets tokens for its first letters, such as `won-` and `wonde-`, and punctuation
#   is kept.
#
# Two things need no setting. A script without spaces, such as Chinese or Thai, is cut into single
# characters and pairs. And a rare label's rows count for more in the loss, so that ignoring it does
# not pay.
#
# **Predict:** will the embedding beat tf-idf on these texts?

# %%
playground = Playground(training, validation, settings, source=chosen)
playground

# %% [markdown] tags=["answer"]
# On the example reviews the two are about level, near 75% and within two points of each other. On a
# few thousand short texts, tf-idf is hard to beat.

# %% tags=["claim"]
from dataclasses import replace

from helpers.text import make_corpus


def hits_with(**changes):
    model = train_classifier(training, None, replace(settings, **changes))
    return np.array(model.predict(validation.text).idxmax(axis=1) == validation.label)


hits = np.array([hits_with(seed=seed) for seed in range(4)])
by_seed = hits.mean(axis=1)
assert 0.72 < baseline < 0.78 and np.abs(by_seed - baseline).max() < 0.02
by_hundreds = hits[:, :1300].reshape(4, 13, 100).mean(axis=2)
assert 0 < np.ptp(by_seed) < 0.02 < np.ptp(by_hundreds, axis=0).mean()
assert hits_with(max_length=10).mean() < by_seed[0] - 0.02 < hits_with(max_length=25).mean()

many = suggest_settings(training.assign(label=np.arange(len(training)) % 10))
assert many.embedding_dim > settings.embedding_dim and many.epochs > settings.epochs
small = suggest_settings(training.head(300))
assert {"won-", "wonde-", "!"} <= set(make_corpus(["wonderful!"], small.tokens).words)
assert tokenize("很好看") == ["很", "很好", "好", "好看", "看"]

# %% [markdown]
# Things to try:
#
# - Move the seed first. On the example it moves the score by less than two points. With only a
#   hundred validation rows, it would move it by more.
# - Lower the max length until the accuracy drops. How much of each text is needed?
#
# After a change, click on this paragraph and choose **Run > Run Selected Cell and All Below**, to
# look at the new model.
#
# ## Which labels does it miss?
#
# A **confusion matrix** counts the rows by their true label and by the model's answer. From it come
# three scores for each label. Say that 20 of 100 messages are spam, and the model calls 10 messages
# spam, 8 of them rightly.

# %% [markdown]
# ![A confusion matrix of 100 messages, twice. Precision uses the column of messages called spam,
# and recall uses the row of true spam.](drawings/11_precision_and_recall.png)

# %% [markdown]
# - Its **precision** for spam is how often that answer is right: 8 of 10, or 80%.
# - Its **recall** is how much of the spam it finds: 8 of 20, or 40%.
# - **F1** is one number that is high only when both are. It is 2 × precision × recall, divided by
#   their sum: here 53%.
#
# This model is 86% accurate, and yet it misses most of the spam.
#
# Now for your model. `predict` gives a DataFrame of probabilities, with a row for each text and a
# column for each label. `idxmax(axis=1)` picks the name of each row's largest column.

# %% tags=["claim"]
from sklearn.metrics import precision_recall_fscore_support

is_spam, called = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], [8, 12, 2, 78], axis=1)
spam_scores = precision_recall_fscore_support(is_spam, called, average="binary")[:3]
assert np.allclose(spam_scores, [0.8, 0.4, 0.53], atol=0.005) and np.mean(is_spam == called) == 0.86

# %%
classifier = playground.classifier
guesses = classifier.predict(validation.text).idxmax(axis=1)
counts = confusion_matrix(validation.label, guesses, labels=classifier.labels)
about = note(f"On the validation rows of {chosen.name}")
result_panel(playground, about, confusion(counts, classifier.label_names))

# %% [markdown]
# A rare label often has a poor F1 behind a good accuracy. More examples of it help most.
#
# Lesson 08's n-gram model is always worth a try too. Unless the file is very large, it also reads
# runs of characters, so that a misspelt or unseen word still counts.

# %%
ngrams = train_ngram_classifier(playground.training)
score = ngrams.evaluate(playground.validation)
result_panel(playground, title(f"N-grams on {chosen.name}: {score:.1%} on validation"))

# %% [markdown]
# ## Look inside
#
# The panel starts at the word that points most strongly to one of your labels.
#
# **Predict:** will its neighbours share a meaning, or only a label?

# %%
classifier = playground.classifier
telling = strongest_words(classifier, 1)[classifier.label_names[-1]][0]
tables = {f"Trained on {chosen.name}": WordVectors(classifier.words, classifier.vectors)}
made_from(playground, neighbours_panel(tables, telling))

# %% [markdown] tags=["answer"]
# Only a label. As in lesson 07, an averaging model with two labels puts its words on one line. So
# the neighbours all have a cosine of almost 1, and what they share is the label that they point to.

# %% tags=["claim"]
from sklearn.decomposition import PCA

assert ngrams.settings.subwords
(own_table,) = tables.values()
near = own_table.neighbours(telling)
leans = classifier.word_scores()[[own_table.rows[word] for word in near]]
assert min(near.values()) > 0.99 and (leans[:, 1] > leans[:, 0]).all()
assert min(own_table.neighbours("john").values()) > 0.99
strongest = strongest_words(classifier, 10)
assert "john" not in strongest["negative"] + strongest["positive"]
assert PCA(1).fit(classifier.vectors).explained_variance_ratio_[0] > 0.95
topics = training.assign(label=training.text.str.extract("(comedy|drama|thriller)")[0]).dropna()
three = train_classifier(topics, None, settings)
assert PCA(1).fit(three.vectors[: len(three.words)]).explained_variance_ratio_[0] < 0.8

# %% [markdown]
# - Look up a name, such as "john". Its cosines are almost 1 too: a cosine ignores length, so it
#   cannot say how much a word counts. For that, run `strongest_words(classifier, 10)` in a new
#   cell. If it lists a word that should not matter, the model has found a shortcut in your data.
# - The next cell exports the table for lesson 07's Embedding Projector. If you have three labels
#   or more, open it there. Is it still one line?

# %%
classifier = playground.classifier
folder = export_projector(classifier.words, classifier.vectors, "my_projector")
made_from(playground, download_panel(folder))

# %% [markdown]
# ## The final grade
#
# You chose the settings by their validation score, so that score flatters them. The test rows have
# had no say in anything. Grade once, when you have finished choosing, and report that figure.

# %%
final_grade_panel(playground, test)

# %% [markdown]
# ## Keep it
#
# Weights are useless without the tokenizer's rule, the vocabulary and the labels. The button saves
# them all in one file, for the model that is in the playground now. In a script, that is
# `classifier.save(path)`, and the n-gram model has the same method.

# %%
keep_panel(playground)

# %% [markdown]
# ## Text with no labels
#
# A book or a pile of notes can go to word2vec instead. The example is 4,000 IMDB reviews.

# %%
plain = PlainFilePanel(" ".join(load_imdb()[0].text[:4000]))
plain

# %% [markdown]
# After you give it a file, click on this paragraph and choose **Run > Run Selected Cell and All
# Below**.
#
# gensim wants a list of short texts, and silently ignores whatever comes after a text's 10,000th
# token. So we cut the tokens into pieces of 1,000.
#
# Two settings depend on the size of the file. A short one gets more epochs, and a lower
# `min_count`, which is how often a word must occur to get a row. `np.clip(x, low, high)` keeps `x`
# between two limits.

# %%
tokens = tokenize(plain.content)
pieces = [tokens[start : start + 1000] for start in range(0, len(tokens), 1000)]
epochs = int(np.clip(5_000_000 // len(tokens), 3, 50))  # read about five million tokens in all
min_count = int(np.clip(len(tokens) // 50_000, 1, 10))

with_bar = Passes(pieces, 1 + epochs)  # a progress bar: one pass counts the words, the rest train
own = Word2Vec(with_bar, vector_size=48, epochs=epochs, min_count=min_count, workers=2).wv

heading = f"From the {len(tokens):,} tokens of {plain.name}"
common = "father" if "father" in own else own.index_to_key[0]
found = neighbours_panel({heading: WordVectors(own.index_to_key, own.vectors)}, common)
made_from(plain, found, "the file panel")

# %% tags=["claim"]
from gensim.models.word2vec import MAX_WORDS_IN_BATCH

assert MAX_WORDS_IN_BATCH == 10_000
family = {"mother", "son", "daughter", "brother", "sister", "wife", "husband"}
assert len(family & {word for word, _ in own.most_similar("father", topn=8)}) >= 3

# %% [markdown]
# Try a common word, and then a rare one. A row learns only from the places where its word occurs,
# so do not trust the neighbours of a word that occurs a handful of times.
#
# ## A cautionary tale: 1,000 sentences
#
# A much-copied tutorial trains on 1,000 sentences from IMDB (Kotzias and colleagues, 2015). It
# hashes the words into 499 ids, and uses the Flatten head. `tutorial` trains that model on the
# `seen` rows, and returns its accuracy on those and on the `unseen` ones. The sentences are a small
# download, and only this section needs them.


# %%
def hashed(frame):
    ids = [[hash_id(token, 499) for token in tokenize(text)] for text in frame.text]
    return keras.utils.pad_sequences(ids, maxlen=25)


def tutorial(seen, unseen):
    model = keras.Sequential(
        [
            keras.Input((25,)),
            keras.layers.Embedding(500, 8),
            keras.layers.Flatten(),
            keras.layers.Dense(1, activation="sigmoid"),
        ]
    )
    model.compile("adam", "binary_crossentropy", metrics=["accuracy"])
    model.fit(hashed(seen), seen.label, epochs=20, batch_size=32, shuffle=False, verbose=0)
    _, on_training = model.evaluate(hashed(seen), seen.label, verbose=0)  # loss, then accuracy
    _, held_out = model.evaluate(hashed(unseen), unseen.label, verbose=0)
    return on_training, held_out


def compare(seen, unseen):
    on_training, held_out = tutorial(seen, unseen)
    return {
        "tutorial, on training": on_training,
        "tutorial, held out": held_out,
        "train_classifier, held out": train_classifier(seen).evaluate(unseen),
        "tf-idf, held out": tfidf_accuracy(seen, unseen),
    }


# %% [markdown]
# Two hundred held-out sentences are a noisy test, so we average over three splits.
#
# **Predict:** the tutorial reaches about 95% on its training sentences. What does it score on the
# others?

# %%
keras.utils.set_random_seed(0)
try:
    thousand = load_thousand_sentences()
    splits = [split_labelled(thousand, seed=seed) for seed in range(3)]
    runs = pd.DataFrame([compare(seen, unseen) for seen, unseen in progress(splits)])
    print(runs.mean().round(2).to_string())
except DataUnavailable as problem:
    print(problem)

# %% [markdown] tags=["answer"]
# About 60%, which is not much better than a coin. The tutorial has two faults. About 3,000 words
# share 499 ids (lesson 01). And Flatten must learn each of the 25 positions separately, from only
# 800 sentences. Mending either fault alone gains a few points. `train_classifier` mends both, with
# a real vocabulary and a masked average, and gains over fifteen from the very same sentences.

# %% tags=["claim"]
if "runs" in globals():
    scores = runs.mean()
    assert 0.93 < scores["tutorial, on training"] < 0.99
    assert 0.55 < scores["tutorial, held out"] < 0.65
    assert scores["train_classifier, held out"] > scores["tutorial, held out"] + 0.15
    assert 2900 < len({token for text in thousand.text for token in tokenize(text)}) < 3300

    def held_out_with(head, hashing):
        sizes = replace(settings, head=head, max_length=25, embedding_dim=8)
        found = []
        for pair in splits:
            seen, unseen = (
                part.assign(text=[" ".join(map(str, ids[ids > 0])) for ids in hashed(part)])
                if hashing
                else part
                for part in pair
            )
            found.append(train_classifier(seen, None, sizes).evaluate(unseen))
        return np.mean(found)

    neither = held_out_with("flatten", hashing=True)
    assert 0.02 < held_out_with("average", hashing=True) - neither < 0.1
    assert 0.02 < held_out_with("flatten", hashing=False) - neither < 0.1
    assert held_out_with("average", hashing=False) - neither > 0.15

# %% [markdown]
# What if you have far fewer labelled rows than that? Then start from a model that already knows the
# language. [Lesson 15](15_semantic_search.ipynb) builds a classifier from ten examples of each
# label.
#
# ## Exercises
#
# **1. The lowest bar.** Both arguments are lists of labels, and one training label is commoner than
# any other. Return a share from 0 to 1.


# %% tags=["exercise"]
def majority_accuracy(training_labels, validation_labels):
    """The validation accuracy of always answering with the commonest training label."""
    # Hint: One list decides what the answer is, and the other marks it. Which does which?
    # Hint: `labels.count(x)` says how often `x` occurs, and `max` takes a `key=` function.
    commonest = max(training_labels, key=training_labels.count)
    return validation_labels.count(commonest) / len(validation_labels)


check(majority_accuracy)

# %% [markdown]
# **2. Recall.** `truth` and `guesses` are NumPy arrays with a label for each row, and `label`
# occurs in `truth`. Return a share from 0 to 1.


# %% tags=["exercise"]
def recall(truth, guesses, label):
    """Of the rows that truly have `label`, the share that were guessed to have it."""
    # Hint: In the drawing, recall uses one row of the matrix. Which messages are in that row?
    # Hint: `truth == label` is an array of True and False, which can pick rows out of another.
    return np.mean(guesses[truth == label] == label)


check(recall)

# %% [markdown]
# **3. Find the leaks.** Spam is rare in this file, so its owner shows each spam message to the
# model three times. Their validation score is wonderful, but the model does badly on new mail.
# There are two leaks, and one of them was in the file before this function ran.
#
# `rows` is a DataFrame with the columns `text` and `label`, and each label is `"spam"` or `"ham"`
# (wanted mail). Return two such DataFrames, with no text in both and none lost:
#
# - training, which has each of its spam messages three times and each ham message once;
# - validation, which has about a fifth of the messages, of both labels, with no copies added.


# %% tags=["exercise"]
def split_and_balance(rows):
    """Training and validation rows. Spam is tripled, so that training cannot ignore it."""

    # Hint: Follow one spam message through the function. Where can its three copies end up?
    # Hint: People often get the same message twice. Look up the DataFrame's `drop_duplicates`.
    def with_more_spam(frame):
        spam = frame[frame.label == "spam"]
        return pd.concat([frame, spam, spam])

    # Faulty: rows = with_more_spam(rows)
    rows = rows.drop_duplicates("text")
    rows = rows.sample(frac=1, random_state=0)  # shuffle
    fifth = len(rows) // 5
    validation, training = rows[:fifth], rows[fifth:]
    # Faulty: return training, validation
    return with_more_spam(training), validation


check(split_and_balance)

# %% tags=["judge"]
from collections import Counter
from statistics import mode

from helpers.exercises.exercise import Exercise


def mailbox(messages, repeated):
    """Sorted by label, as files often are. Some messages are in it twice."""
    numbers = sorted([*range(messages), *range(0, messages, 4)[:repeated]])
    labels = ["spam" if n >= 0.7 * messages else "ham" for n in numbers]
    return pd.DataFrame({"text": [f"message {n}" for n in numbers], "label": labels})


def leak_in(rows, training, validation):
    in_file, label_of = Counter(rows.text), dict(zip(rows.text, rows.label, strict=True))
    trained, held = Counter(training.text), Counter(validation.text)
    if both := [text for text in held if text in trained]:
        text = max(both, key=lambda text: (label_of[text] == "ham", in_file[text]))
        return (
            f"{len(both)} of the {len(held)} validation messages are also in training. One is "
            f"“{text}”, which is {label_of[text]}, and is in the file "
            f"{'once' if in_file[text] == 1 else 'twice'}."
        )
    if lost := in_file.keys() - trained.keys() - held.keys():
        return f"{len(lost)} of the file's messages are in neither set."
    if any(list(part.label) != list(part.text.map(label_of)) for part in (training, validation)):
        return "Some texts no longer have their own labels."
    if not 0.13 < len(held) / len(in_file) < 0.27:
        return f"Validation has {len(held)} of the {len(in_file)} messages, not about a fifth."
    if set(validation.label) != {"ham", "spam"}:
        return "Validation has only one label. The file is sorted, so shuffle before you cut."
    if any(count not in (1, in_file[text]) for text, count in held.items()):
        return "Validation has copies added. It should have the mix of labels that real mail has."
    for text, count in trained.items():
        wanted = 3 if label_of[text] == "spam" else 1
        if count not in (wanted, wanted * in_file[text]):
            return f"Training should have {wanted} of each {label_of[text]} message, not {count}."
    return None


def no_leak(split):
    for rows in (mailbox(200, repeated=0), mailbox(400, repeated=100)):
        parts = split(rows.copy())
        if [type(part) for part in parts] != [pd.DataFrame] * 2:
            return "Return two DataFrames: the training rows, and then the validation rows."
        if complaint := leak_in(rows, *parts):
            return complaint
    return None


def copies_overlooked(rows):
    parts = split_and_balance(rows.assign(text=rows.index))
    return [rows.loc[part.index] for part in parts]


EXERCISES = [
    Exercise(
        majority_accuracy,
        cases=[([2, 1, 1], [1, 2, 2, 2])],
        random=lambda dice, size: (
            dice.choices(["ham", "spam"], k=2 * size - 1),
            dice.choices(["ham", "spam", "eggs"], k=dice.randint(1, 7)),
        ),
        mistakes={
            "Choose the commonest label from the training labels: the others are held out.":
                lambda training, validation: validation.count(mode(validation)) / len(validation),
            "Choose on the training labels, but score on the validation labels.":
                lambda training, validation: training.count(mode(training)) / len(training),
        },
    ),
    Exercise(
        recall,
        random=lambda dice, size: (
            np.array([*dice.ids(size, 0, 2), size % 3]),
            np.array(dice.ids(size + 1, 0, 2)),
            size % 3,
        ),
        mistakes={
            "That is precision. Recall starts from the rows that truly have the label.":
                lambda truth, guesses, label: np.mean(truth[guesses == label] == label),
            "That is the accuracy over all rows. Keep only those that truly have the label.":
                lambda truth, guesses, label: np.mean(truth == guesses),
        },
    ),
    Exercise(
        split_and_balance,
        judge=no_leak,
        mistakes={
            "is in the file twice": copies_overlooked,
            "Training should have 3 of each spam message, not 1": split_labelled,
            "not about a fifth": lambda rows: split_and_balance(rows)[::-1],
        },
    ),
]  # fmt: skip

# %% [markdown] tags=["quiz"]
# ## Questions
#
# **Your model is 94% accurate, and 93% of the rows have one label. What do you look at next?**
#
# - [ ] The training accuracy :: It can be high too while the rare label is almost never found.
# - [ ] The common label's recall :: That is 100% even for a model that ignores the text.
# - [x] The rare label's recall :: It shows whether the model finds what you were looking for. With
#   these figures it could be as low as one in seven.
#
# **Every row is in your file twice, and you split it at random. What happens to the validation
# accuracy?**
#
# - [ ] It stays much the same :: Most validation rows now have a twin in training, and the model
#   does far better on texts that it has seen.
# - [ ] It comes out too low :: Copies do not confuse the model. They let it answer from memory.
# - [x] It comes out too high :: This is a leak. Memorising now pays, so overfitting is hidden.
#
# **A model gives the same logit to each of four labels. What is its loss on one text?**
#
# - [ ] 0, since no label is favoured :: The loss is 0 only if the true label gets a probability
#   of 1.
# - [ ] 0.25, one share in four :: That is the true label's probability. The loss is minus its log.
# - [x] 1.39, which is −log(0.25) :: Softmax gives each label a quarter. An untrained model starts
#   near this loss, so it is a useful number to know.
# - [ ] It depends on the logit :: Only the differences between logits matter, and there are none.

# %% tags=["claim"]
rare, answered = np.arange(100) < 7, np.arange(100) < 1
assert np.mean(rare == answered) == 0.94 and np.isclose(answered[rare].mean(), 1 / 7)

doubled = pd.concat([rest, rest]).sample(frac=1, random_state=0)
cut = len(doubled) // 5
assert doubled[:cut].text.isin(doubled[cut:].text).mean() > 0.7
assert train_classifier(doubled[cut:], None, settings).evaluate(doubled[:cut]) > by_seed[0] + 0.1

assert all(round(-math.log(softmax([z] * 4)[0]), 2) == 1.39 for z in (-3, 0, 5))
untrained = build_model(settings, labels=4)(classifier.padded(validation.text[:50]))
assert np.allclose(-np.log(untrained), 1.39, atol=0.1)

# %% [markdown]
# ## Remember
#
# - Look at how the file was read before you train on it.
# - With more than two labels, softmax turns one logit for each into probabilities.
# - Compare with the commonest label and with tf-idf, and check each label's precision and recall.
# - Split first, and keep copies on one side. Choose on validation, and report on the test set.
# - Save the tokenizer, the vocabulary and the labels together with the weights.
#
# ## Further reading
#
# - [Softmax regression](https://d2l.ai/chapter_linear-classification/softmax-regression.html), in
#   *Dive into Deep Learning*, derives softmax and its loss, and their gradient.
# - [Common pitfalls](https://scikit-learn.org/stable/common_pitfalls.html), in scikit-learn's
#   guide, shows subtler leaks than copied rows, and how to avoid them.
#
# Next: [12 · Beyond words](12_beyond_words.ipynb)
