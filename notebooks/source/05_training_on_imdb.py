# %% [markdown]
# # 05 · Training on IMDB
#
# **Is the model learning about language, or only memorising its examples?**
#
# About 50 minutes. By the end you will be able to:
#
# - train a Keras model on real reviews, and read what it prints;
# - say what the training, validation and test sets are each for;
# - recognise a model that is memorising, from its two curves;
# - judge a score against a simple baseline.

# %%
import keras
import numpy as np
from keras import layers
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from helpers import Settings, check, load_imdb, tokenize, train_classifier
from helpers.drawing.charts import fit_curves
from helpers.panels.grade import grade_panel
from helpers.panels.mistakes import mistakes_panel
from helpers.panels.score import score_panel
from helpers.panels.whole_model import whole_model_panel
from helpers.waiting import progress

keras.utils.set_random_seed(0)

# %% [markdown]
# ## Three sets of reviews
#
# Lesson 04's model got its few sentences right, but it had been shown their answers. What we want
# to know is how a model does on reviews that it has never seen. So we hold some back.
#
# Our reviews come from the film site IMDB, and were collected by Maas and colleagues in 2011. They
# are split into a **training set**, a **validation set** and a **test set**.

# %% [markdown] tags=["slide"]
# ![The model learns from 20,000 training reviews, you compare models on 5,000 validation reviews,
# and 25,000 test reviews give the score that you report](drawings/05_three_sets.png)

# %% [markdown]
# Why hold back two sets? If you try many models and keep the one that scores best on validation,
# you have partly picked the one that was lucky on those reviews. Its score flatters it. The test
# set had no part in that choice, so its score is fair.
#
# `load_imdb` gives the first two sets as pandas DataFrames, with a row for each review. Label 1 is
# positive and label 0 is negative.

# %%
training, validation = load_imdb()
print(len(training), "training and", len(validation), "validation reviews")
training.head(3)

# %% [markdown]
# ## First, a score to beat
#
# **Accuracy** is the share of reviews that a model gets right. Here it is for a crude rule: call a
# review negative if it holds the word "bad", and positive otherwise.

# %%
right = 0
for text, label in zip(validation.text, validation.label, strict=True):
    guess = 0 if "bad" in tokenize(text) else 1
    if guess == label:
        right += 1
print(f"{right} right out of {len(validation)}: an accuracy of {right / len(validation):.1%}")

# %% [markdown]
# Half of the reviews are positive, so tossing a coin scores about 50%, and one word already does
# better. A simple method that a model has to beat is called a **baseline**.
#
# A serious baseline is lesson 02's tf-idf bag, followed by **logistic regression**. That is the
# standard name for a `Dense(1)` layer and a sigmoid, here with one weight for each word. In
# scikit-learn, `make_pipeline` chains the two, `fit` trains them, and `score` gives the accuracy.
# (`progress` only shows a bar while the reviews are read.)

# %% tags=["on-slide"]
baseline = make_pipeline(TfidfVectorizer(), LogisticRegression())
baseline.fit(progress(training.text), training.label)
scores = {"tf-idf baseline": baseline.score(validation.text, validation.label)}
print(f"The tf-idf baseline, with no embedding: {scores['tf-idf baseline']:.1%}")

# %% tags=["claim"]
assert (len(training), len(validation)) == (20_000, 5_000)
assert training.label.mean() == validation.label.mean() == 0.5
assert 0.55 < right / len(validation) < 0.7 < 0.85 < scores["tf-idf baseline"]

# %% [markdown]
# ## From text to ids
#
# This is lesson 01 again. We cut each review with our own `tokenize`, and join the tokens with
# spaces. `TextVectorization` then gives an id to each token, from a vocabulary of 10,000.
#
# - `standardize=None` tells it that there is nothing left to clean.
# - `ragged=True` lets each review keep its own length, so that we can pad it later.
# - `adapt` counts the words, 5,000 reviews at a time. It sees the training set alone, as does
#   everything that learns.

# %% tags=["off-slide"]
train_texts = [" ".join(tokenize(text)) for text in progress(training.text)]
valid_texts = [" ".join(tokenize(text)) for text in validation.text]

vectorizer = layers.TextVectorization(max_tokens=10_000, standardize=None, ragged=True)
vectorizer.adapt(train_texts, batch_size=5000)
train_ids = vectorizer(train_texts).numpy()
valid_ids = vectorizer(valid_texts).numpy()

print("The first review begins:", train_texts[0].split()[:8])
print("The ids of those tokens:", train_ids[0][:8])

# %% [markdown]
# ## Steps and epochs
#
# One training step on all 20,000 reviews would be slow, and a model needs many steps. So each step
# uses one batch of reviews. A pass through all the batches is an **epoch**.

# %% [markdown]
# ![With batches of 250 reviews, an epoch takes 80 steps, and the validation set is scored after
# each epoch](drawings/05_epochs_and_steps.png)

# %% [markdown]
# Keras does this in two calls. `compile` names the optimizer, the loss, and the **metrics**, which
# are scores to report but not to learn from. `fit` then runs the epochs. We shall train two models,
# so we put both calls in a function.


# %% tags=["off-slide"]
def fit(model, length, optimizer, epochs, batch_size):
    """Train on reviews that are cut or padded to `length` ids. Return each epoch's scores."""
    x = keras.utils.pad_sequences(train_ids, length)  # cuts and pads at the front
    x_valid = keras.utils.pad_sequences(valid_ids, length)
    model.compile(
        optimizer=optimizer,
        loss="binary_crossentropy",
        metrics=["accuracy"],
        steps_per_execution=20,  # only saves time: 20 steps between returns to Python
    )
    record = model.fit(
        x,
        training.label.to_numpy(),
        validation_data=(x_valid, validation.label.to_numpy()),
        epochs=epochs,
        batch_size=batch_size,
        shuffle=False,  # load_imdb has already shuffled the reviews
        verbose=2,  # print one line of scores for each epoch
    )
    return record.history


# %% [markdown] tags=["slide"]
# ## The classic recipe
#
# Many tutorials keep 120 tokens of each review, and use lesson 04's Flatten head with one more
# small layer. `Dense(6)` makes six weighted sums in place of one. Its **activation**, the function
# that is applied to each sum, is **ReLU**: it turns a negative number into 0, and leaves a positive
# one alone. Without an activation between them, two Dense layers could do no more than one.
#
# `fit` prints a line for each epoch, which starts with its steps: 20,000 reviews in batches of 32
# make 625. `accuracy` and `loss` are measured on those training batches. They are averages over the
# whole epoch, so in epoch 1 they include the time when the model knew nothing. `val_accuracy` and
# `val_loss` are measured on the validation set, as the epoch ends.
#
# **Predict:** the Flatten model does not average, but has weights for each of its 120 positions.
# After five epochs, how accurate will it be on the training set? And on the validation set?

# %% tags=["off-slide"]
classic = keras.Sequential(
    [
        keras.Input((120,), dtype="int32"),
        layers.Embedding(10_000, 16),
        layers.Flatten(),
        layers.Dense(6, activation="relu"),
        layers.Dense(1, activation="sigmoid"),
    ]
)
classic_history = fit(classic, length=120, optimizer="adam", epochs=5, batch_size=32)
scores["classic recipe"] = classic_history["val_accuracy"][-1]

# %% tags=["slide"]
fit_curves(classic_history, "The model improves on reviews it has seen, but not on new ones")

# %% [markdown] tags=["answer", "on-slide"]
# Training accuracy reaches almost 100%. Validation accuracy is at its best within the first three
# epochs, and ends below the tf-idf baseline.

# %% [markdown]
# A gap that opens between these two curves is the sign of **overfitting**. The model is learning
# details that identify its training reviews, and that say nothing about new ones. Look at
# `val_loss` too. It rises, because the model grows surer of its answers, including the wrong ones.
#
# Flatten makes memorising easy, because it gives each position weights of its own. To this model,
# "awful" as token 17 and "awful" as token 18 are different pieces of evidence.

# %% [markdown] tags=["slide"]
# ![The same three words in two orders: Flatten sends awful to different Dense weights each time,
# while the average is the same for both](drawings/05_flatten_against_average.png)

# %% [markdown]
# Here is lesson 04's small model again, this time with Flatten. Move "wonderful" to the end of the
# sentence, and watch the logit. Then choose the average as the head, and move it back.

# %%
whole_model_panel(training, head="flatten")

# %% tags=["claim"]
from helpers.panels.whole_model import SEED, trace

chosen = whole_model_panel(training).values
orders = [chosen.pop("text"), "A film, a mesmerizing cast wonderful"]
assert sorted(tokenize(orders[0])) == sorted(tokenize(orders[1]))
for head in ("flatten", "average"):
    small = train_classifier(training, settings=Settings(seed=SEED, **chosen | {"head": head}))
    first, moved = (trace(small, text).logit for text in orders)
    assert abs(first - moved) > 0.02 if head == "flatten" else abs(first - moved) < 1e-4

# %% [markdown]
# ## Average instead
#
# An average is the same wherever a word stands, so let us make that the head. In Keras it is
# `GlobalAveragePooling1D`, and `mask_zero=True` keeps the padding out of it. The Dense layer now
# has only 16 weights and its bias, however long the review, so we read 500 tokens.
#
# Two more changes make training quick. Batches of 250 mean that two epochs take only 160 steps.
# And the learning rate follows a **schedule**: it starts high, to make fast progress, and falls to
# zero, so that the weights settle. Despite its name, `PolynomialDecay` falls in a straight line
# unless you ask for a curve.

# %%
averaging = keras.Sequential(
    [
        keras.Input((500,), dtype="int32"),
        layers.Embedding(10_000, 16, mask_zero=True),
        layers.GlobalAveragePooling1D(),
        layers.Dense(1, activation="sigmoid"),
    ]
)
rate = keras.optimizers.schedules.PolynomialDecay(0.05, decay_steps=160, end_learning_rate=0)
adam = keras.optimizers.Adam(learning_rate=rate)
history = fit(averaging, length=500, optimizer=adam, epochs=2, batch_size=250)
scores["masked average"] = history["val_accuracy"][-1]

for name, score in scores.items():
    print(f"{name:>16}: {score:.1%}")

# %% [markdown]
# That is a few points better than the classic recipe. (From 50% to 51% is one **point**.) It is
# also about level with tf-idf, so on this task an embedding buys little accuracy. Its value is that
# bigger models can be built on top of it.
#
# From here on we use `train_classifier`. It trains this same Keras model by the same arithmetic,
# but sooner, because it skips the padding and other repeated work. `Settings()` holds the choices
# that we have just made. The random starting weights differ, so the score differs a little too.

# %%
classifier = train_classifier(training, settings=Settings())
print(f"{classifier.evaluate(validation):.1%}")

# %% tags=["claim"]
assert classic_history["accuracy"][-1] > 0.99 and classic.optimizer.iterations == 5 * 625
assert np.argmax(classic_history["val_accuracy"]) < 3
assert classic_history["val_loss"][-1] > 1.2 * classic_history["val_loss"][0]
assert scores["classic recipe"] < scores["tf-idf baseline"] - 0.01
assert scores["masked average"] - scores["classic recipe"] > 0.015
assert abs(scores["masked average"] - scores["tf-idf baseline"]) < 0.02
assert abs(scores["masked average"] - classifier.evaluate(validation)) < 0.01
assert averaging.layers[-1].count_params() == 17 and averaging.optimizer.iterations == 160
assert np.allclose([rate(step) for step in (0, 40, 80, 160)], [0.05, 0.0375, 0.025, 0])
assert [w.shape for w in averaging.weights] == [w.shape for w in classifier.model.weights]

# %% [markdown]
# ## Which change helped?
#
# It is tempting to credit the new head, but we changed the length and the training too. To find
# out, change one thing at a time. Each model below trains for the same two epochs, and has a
# single Dense layer.
#
# **Predict:** when both read 120 tokens, how far ahead of Flatten will the average be?

# %%
trials = {}
for head, length in [("flatten", 120), ("average", 120), ("average", 500)]:
    trial = train_classifier(training, settings=Settings(head=head, max_length=length))
    trials[head, length] = trial.evaluate(validation)
    print(f"{head}, {length} tokens: {trials[head, length]:.1%}")

# %% [markdown] tags=["answer"]
# Trained alike, the two heads are within a point of each other. A good part of the gain came from
# reading more of each review. The rest came from the other changes, such as the shorter training,
# and Flatten gains from those too.

# %% tags=["claim"]
assert abs(trials["flatten", 120] - trials["average", 120]) < 0.01
assert trials["average", 500] > trials["average", 120] + 0.01
assert trials["flatten", 120] > scores["classic recipe"] + 0.005

# %% [markdown]
# ## Read the mistakes
#
# A score tells you how often a model is wrong. To learn why, read the reviews that it was surest
# about and still got wrong.
#
# **Predict:** what kind of review would fool a model that only averages words?

# %%
mistakes_panel(classifier, validation)

# %% [markdown] tags=["answer"]
# One whose words point one way while its writer means the other, as when someone enjoys a film
# because it is so bad. Any model that only counts words has this weakness: the tf-idf baseline gets
# nearly all of the panel's 20 reviews wrong too. But not every mistake is the model's. A label
# comes from the stars that the reviewer gave, and now and then those contradict the text.

# %% tags=["claim"]
misses = np.abs(classifier.predict(validation.text)[1].to_numpy() - validation.label.to_numpy())
worst = validation.iloc[np.argsort(-misses)[:20]]
assert baseline.score(worst.text, worst.label) <= 0.15

# %% [markdown]
# Things to try:
#
# - Go through ten. Look for a writer who enjoys a bad film, or who judges some *other* film.
# - Are there any where you side with the model against the label?
#
# ## Score your own sentence
#
# **Predict:** will the model see that the review below is praise?

# %%
praise = "I expected a boring, stupid waste of time. It was nothing of the kind."
score_panel(classifier, praise)

# %% [markdown] tags=["answer"]
# The model is fooled. It sees "boring", "stupid" and "waste", and an average has no way for the
# second sentence to take them back.

# %% [markdown]
# Things to try:
#
# - Rewrite it as praise that the model does recognise.
# - Type "good, not bad", and then "bad, not good". Why can the score not move?
#
# One adjustment stands between the model and this panel. A real review is mostly mild words, such
# as "the", which keep its average small. A few strong words on their own have a far more extreme
# average, and the model would be absurdly sure about them. So for a short text, the classifier
# shrinks the logit before it takes the sigmoid. Adjusting a model so that its probabilities can be
# believed is called **calibration**.

# %% tags=["claim"]
chances = classifier.predict([praise, "A wonderful surprise.", "good, not bad", "bad, not good"])[1]
assert chances[0] < 0.1 and chances[1] > 0.5
assert np.isclose(chances[2], chances[3], rtol=1e-3) and 0.02 < chances[2] < 0.98
word_scores = dict(zip(classifier.words, classifier.word_scores()[:, 1], strict=True))
assert {"boring", "stupid", "waste"} <= set(sorted(tokenize(praise), key=word_scores.get)[:4])

# %% [markdown] tags=["aside"]
# ### The calibration, in numbers
#
# A probability should mean what it says: of the texts that get 80%, about 80% should be positive.
# If a text is shorter than nine in ten of the training reviews, `predict` multiplies its logit by
# a factor below 1. The shorter the text, the smaller the factor. The sign stays the same, and so
# does the verdict.
#
# Copy this into a new cell. For "not bad", the bare model gives less than one chance in a million
# that the text is positive. After calibration it still says negative, but is far less sure.

# %% tags=["aside"]
table, weights, bias = classifier.model.get_weights()
ids = [classifier.words.index("not"), classifier.words.index("bad")]
logit = (table[ids].mean(axis=0) @ weights + bias)[0]
factor = classifier.calibration(np.array([len(ids)]))[0]

print(f"logit {logit:.2f}, whose sigmoid is {1 / (1 + np.exp(-logit)):.2g}")
print(f"times {factor:.3f}, the sigmoid is {1 / (1 + np.exp(-logit * factor)):.2g}")
print(f"predict gives {classifier.predict(['not bad'])[1][0]:.2g}")

# %% tags=["claim"]
bare = classifier.model(classifier.padded(["not bad"])).numpy()[0, 0]
assert bare < 1e-6 and 0.02 < classifier.predict(["not bad"])[1][0] < 0.5
assert abs(classifier.predict(["not bad"])[1][0] - 1 / (1 + np.exp(-logit * factor))) < 1e-5
assert 0.89 < np.mean(classifier.calibration(np.array([len(row) for row in train_ids])) == 1) < 0.92

# %% [markdown]
# ## The final grade
#
# We have finished choosing, so now we may look at the test set. It is not installed with the
# course, and nothing below depends on it, so skip the button if you have no network.

# %%
grade_panel(classifier)

# %% [markdown]
# ## Exercises
#
# **1. Accuracy.** Both arguments are NumPy arrays. `labels` has shape (n,), and holds 0s and 1s.
# Keras returns `probabilities` with shape (n, 1), so accept that as well as (n,). Return one number
# from 0 to 1.


# %% tags=["exercise"]
def accuracy(probabilities, labels):
    """The share of texts for which (probability > 0.5) agrees with the label, 0 or 1."""
    # Hint: First turn each probability into a guess. What shape do your guesses have?
    # Hint: `.ravel()` turns shape (n, 1) into (n,). In a sum or a mean, True counts as 1.
    return np.mean((probabilities.ravel() > 0.5) == labels)


check(accuracy)

# %% [markdown]
# **2. The averaging model in NumPy,** for one text. `ids` is a list, in which 0 is padding and at
# least one id is not 0. `table` is an array with a row for each id. The Dense layer's `weights`
# are an array with one number for each dimension, and its `bias` is a number. Return one number.


# %% tags=["exercise"]
def forward(ids, table, weights, bias):
    """Look up, take the masked average, apply Dense(1), and return the probability."""
    # Hint: Follow the layers of `averaging` in order. Which of the ids should be looked up?
    # Hint: `.mean(axis=0)` averages rows into one vector. Lesson 04 has the logit and the sigmoid.
    average = table[[id_ for id_ in ids if id_ != 0]].mean(axis=0)
    return 1 / (1 + np.exp(-(average @ weights + bias)))


check(forward)

# %% [markdown]
# **3. Build and train a model of your own.** The checker passes in 3,000 real reviews. `x` is an
# array of shape (3000, 200), whose ids are below `vocab_size`, with 0 for padding. `y` is an array
# of their labels. Return a trained Keras model that:
#
# - looks the ids up in an Embedding layer, and ignores the padding;
# - gives one probability of "positive" for each review;
# - scores at least 78% on 1,000 other reviews, which the checker keeps back.
#
# The `fit` function above is tied to this lesson's data, so call `compile` and `model.fit`
# yourself. A few seconds of training are enough.


# %% tags=["exercise"]
def train_model(x, y, vocab_size):
    """A Keras model, trained on the padded ids `x` and their labels `y`."""
    # Hint: There are three jobs: make the layers, compile, and fit. Which head can skip padding?
    # Hint: Count your steps. With so few reviews, an epoch has far fewer than it had above.
    # Hint: Adam's usual learning rate, 0.001, is slow here. Try ten times that, for a few epochs.
    model = keras.Sequential(
        [
            layers.Embedding(vocab_size, 16, mask_zero=True),
            layers.GlobalAveragePooling1D(),
            layers.Dense(1, activation="sigmoid"),
        ]
    )
    model.compile(keras.optimizers.Adam(learning_rate=0.01), "binary_crossentropy")
    model.fit(x, y, batch_size=200, epochs=8)
    return model


check(train_model)

# %% tags=["judge"]
from functools import cache

from scipy.special import expit

from helpers.exercises.exercise import Exercise
from helpers.text.plain import encode, make_vocabulary, pad


@cache
def small_sets():
    """The ids and labels of 3,000 training reviews, and of 1,000 validation reviews."""
    frames = [frame.head(count) for frame, count in zip(load_imdb(), (3000, 1000), strict=True)]
    texts = [[tokenize(text)[-200:] for text in frame.text] for frame in frames]
    id_of = {word: id_ for id_, word in enumerate(make_vocabulary(texts[0], 5000))}
    ids = [[pad(encode(text, id_of), 200, "pre", "pre") for text in part] for part in texts]
    return [(np.array(x), frame.label.to_numpy()) for x, frame in zip(ids, frames, strict=True)]


def answers_with(model, table, rows, x):
    """The model's answers while its table holds these rows."""
    learned = table.numpy()
    table.assign(rows)
    answers = np.asarray(model(x))
    table.assign(learned)
    return answers


def learns(train):
    (x, y), (new_x, new_y) = small_sets()
    model = train(x.copy(), y.copy(), 5000)
    if not isinstance(model, keras.Model):
        return f"Return the model itself. Yours returned a {type(model).__name__}."
    chances = np.asarray(model(new_x))
    if chances.shape not in [(1000,), (1000, 1)]:
        return (
            f"For 1,000 reviews your model gives shape {chances.shape}, not (1000, 1). Combine "
            "each review's vectors into one, and end with Dense(1)."
        )
    table = next((weight for weight in model.weights if weight.name == "embeddings"), None)
    if table is None:
        return "Your model has no Embedding layer."
    learned = table.numpy()
    extreme = answers_with(model, table, 1000 * learned, new_x)
    if not ((extreme >= 0) & (extreme <= 1)).all():
        return "Your model's outputs can fall outside 0 to 1. Does it end with a sigmoid?"
    moved = answers_with(model, table, np.vstack([learned[:1] + 1, learned[1:]]), new_x)
    if not np.allclose(moved, chances, atol=1e-5):
        return (
            "Your model reads the padding: its answers change when row 0 of the table does. It "
            "needs a mask, and a head that obeys one. Flatten does not."
        )
    score, seen = accuracy(chances, new_y), accuracy(np.asarray(model(x)), y)
    if score >= 0.78:
        return None
    advice = (
        "It has overfitted: try fewer epochs, or a lower learning rate."
        if seen > 0.97
        else "It has more to learn: check the loss, then try more steps or a higher learning rate."
    )
    return f"Your model scores {score:.1%} on new reviews ({seen:.1%} in training). {advice}"


def untrained(size, *head, mask=True):
    return keras.Sequential([layers.Embedding(size, 4, mask_zero=mask), *head])


EXERCISES = [
    Exercise(
        accuracy,
        cases=[(np.array([0.5, 0.51]), np.array([0, 1]))],
        random=lambda dice, size: (
            np.reshape(dice.ids(size, 1, 99), dice.choice([(size,), (size, 1)])) / 100,
            np.array(dice.ids(size, 0, 1)),
        ),
        mistakes={
            "Keras gives shape (n, 1). Compared with shape (n,) that makes an n x n matrix: "
            "use ravel first.": lambda chances, labels: np.mean((chances > 0.5) == labels),
            "That is the number of right answers. Divide by the number of texts.":
                lambda chances, labels: np.sum((chances.ravel() > 0.5) == labels),
        },
    ),
    Exercise(
        forward,
        random=lambda dice, size: (
            dice.ids(size - 1, 0, 3) + dice.ids(1, 1, 3) + [0] * dice.randint(0, 2),
            dice.array(4, 1 + size // 3),
            dice.array(1 + size // 3),
            dice.randint(-9, 9) / 10,
        ),
        mistakes={
            "Padding (id 0) must stay out of the average.":
                lambda ids, t, w, b: expit(t[ids].mean(axis=0) @ w + b),
            "Divide by the number of real tokens. Yours counts the padding too.":
                lambda ids, t, w, b: expit(t[[i for i in ids if i]].sum(axis=0) / len(ids) @ w + b),
            "The minus sign belongs to the whole logit, bias included: np.exp(-logit).":
                lambda ids, t, w, b: expit(t[[i for i in ids if i]].mean(axis=0) @ w - b),
            "That is the logit. Put it through the sigmoid.":
                lambda ids, t, w, b: t[[i for i in ids if i]].mean(axis=0) @ w + b,
        },
    ),
    Exercise(
        train_model,
        judge=learns,
        mistakes={
            "Combine each review's vectors": lambda x, y, size: untrained(size, layers.Dense(1)),
            "end with a sigmoid": lambda x, y, size: untrained(
                size, layers.GlobalAveragePooling1D(), layers.Dense(1)
            ),
            "reads the padding": lambda x, y, size: untrained(
                size, layers.GlobalAveragePooling1D(), layers.Dense(1, "sigmoid"), mask=False
            ),
            "It has more to learn": lambda x, y, size: untrained(
                size, layers.GlobalAveragePooling1D(), layers.Dense(1, "sigmoid")
            ),
        },
    ),
]  # fmt: skip

# %% [markdown] tags=["quiz"]
# ## Questions
#
# **You train the classic model for five more epochs. What happens to its validation accuracy?
# Decide, then try it.**
#
# ```python
# more = fit(classic, length=120, optimizer="adam", epochs=5, batch_size=32)
# ```
#
# - [ ] It catches up with the baseline :: The model already gets the training set right, so those
#   reviews have little left to teach it.
# - [x] It stays put, or slips a little :: More epochs only make the model surer of what it has
#   memorised, which is why `val_loss` goes on rising.
# - [ ] It sinks towards a coin's 50% :: Overfitting adds useless detail. It does not erase what
#   was useful.
#
# **Fifty models are in truth equally good. You score each on the test set, and report the best
# score. How does it compare with that model's accuracy on new reviews?**
#
# - [ ] It is fair, as no model trained on the test set :: No model learned from it, but your choice
#   did.
# - [ ] It is too low, as the test set is hard :: The test reviews are no harder than new ones, and
#   you picked the model that was luckiest on them.
# - [x] It is too high, as you picked the luckiest :: That luck will not come again. Choose on the
#   validation set, and score only the winner on the test set.
#
# **With batches of 100 in place of 250, what does an epoch on our 20,000 reviews become?**
#
# - [x] 200 steps, which see every review once :: An epoch always sees each review once. Smaller
#   batches mean more steps.
# - [ ] 80 steps, which see fewer reviews :: The number of steps is not fixed. It is the number of
#   batches.
# - [ ] 100 steps, which see every review twice :: The batch size counts the reviews in one step,
#   not the steps.

# %% tags=["claim"]
x_valid = keras.utils.pad_sequences(valid_ids, 120)
later = classic.evaluate(x_valid, validation.label.to_numpy(), 1000, verbose=0, return_dict=True)
assert -0.04 < later["accuracy"] - np.mean(classic_history["val_accuracy"][-3:]) < 0.015
assert later["accuracy"] < scores["tf-idf baseline"] - 0.01
assert later["loss"] > classic_history["val_loss"][-1]
test_scores = np.random.default_rng(0).binomial(25_000, 0.88, size=(100, 50)) / 25_000
assert (test_scores.max(axis=1) > 0.88).all()
tiny = keras.Sequential([layers.Embedding(10_000, 1), layers.Flatten(), layers.Dense(1, "sigmoid")])
fit(tiny, length=2, optimizer="adam", epochs=1, batch_size=100)
assert tiny.optimizer.iterations == 200

# %% [markdown]
# ## Remember
#
# - Learn on the training set, choose on the validation set, and report on the test set once.
# - A growing gap between training and validation accuracy is overfitting.
# - Always run a simple baseline. Here, tf-idf is about as good as the embedding.
# - To learn which change helped, make one change at a time.
#
# ## Further reading
#
# - [Training and evaluation with the built-in methods](https://keras.io/guides/training_with_built_in_methods/),
#   Keras's guide to everything else that `compile` and `fit` can do.
# - [Learning Word Vectors for Sentiment Analysis](https://aclanthology.org/P11-1015/), by Maas and
#   colleagues, tells how these reviews were chosen and labelled.
# - [Bag of Tricks for Efficient Text Classification](https://arxiv.org/abs/1607.01759), by Joulin
#   and colleagues, shows how far a model that averages its embeddings can go.
#
# Next: [06 · The playground](06_playground.ipynb)
