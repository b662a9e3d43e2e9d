# %% [markdown]
# # 04 · The Embedding layer
#
# **What does `keras.layers.Embedding` actually do, and how does it learn?**
#
# About 50 minutes. By the end you will be able to:
#
# - follow a sentence through a whole model, from its words to a probability;
# - say what a loss and a gradient are, and take one training step by hand;
# - build and train a small Keras model of your own.

# %%
import keras
import numpy as np
from keras import layers

from helpers import check, load_imdb
from helpers.panels.replay import replay_panel
from helpers.panels.table import table_panel
from helpers.panels.whole_model import whole_model_panel

keras.utils.set_random_seed(0)  # the same random numbers every time
np.set_printoptions(precision=3, suppress=True)

# %% [markdown]
# ## It is a table
#
# A **model** is a function with numbers inside it that can be adjusted. Keras builds one from
# **layers**, each of which takes an array and returns another. The Embedding layer holds a table
# with one row for each id. `input_dim` is the number of rows, which is the vocabulary size.
# `output_dim` is the length of each row, the **embedding dimension**.

# %%
embedding = layers.Embedding(input_dim=5, output_dim=3)
embedding.build()  # make the table now, instead of at the first use
table = embedding.embeddings.numpy()
table

# %% [markdown]
# Give it ids, and it hands back their rows. This **lookup** is all that it does.

# %%
ids = np.array([2, 4, 2])
embedding(ids).numpy()

# %% [markdown]
# Lesson 02's one-hot vectors are still here, in disguise. In Python, `@` is the **matrix
# product**: `row @ table` multiplies each row of the table by the matching number in `row`, and
# adds up the results. If `row` is one-hot, only one row of the table survives.

# %% [markdown] tags=["slide"]
# ![A one-hot row with its 1 at place 2, times a table of five rows, equals row 2 of the
# table](drawings/04_one_hot_times_table.png)

# %%
keras.ops.one_hot(ids, 5).numpy() @ table

# %% [markdown]
# Those are the same three rows. A lookup gets there without ever making the zeros.
#
# ## Shapes
#
# Each id is replaced by a row, so the output has one more axis than the input: (texts, tokens)
# becomes (texts, tokens, dimension). The layer itself accepts texts of any length.

# %%
for length in [4, 7]:
    batch = np.ones((2, length), dtype="int32")
    print(batch.shape, "->", embedding(batch).shape)

# %% [markdown] tags=["slide"]
# The numbers in the table are the layer's **weights**, also called **parameters**: the numbers that
# training may change.
#
# **Predict:** of the vocabulary size, the dimension and the max length, which change the number of
# weights?

# %% tags=["slide"]
table_panel()

# %% [markdown] tags=["answer", "on-slide"]
# Only the vocabulary size and the dimension: the number of weights is their product. A longer text
# looks up more rows, so the output grows, but the table does not.

# %% [markdown]
# Things to try:
#
# - Set 30,000 words and 300 dimensions, a size that real systems use. How much memory is that?
# - Look at the numbers themselves. How large do they get?
#
# They are small and random, although tutorials often print a new layer's vectors as if they meant
# something. Pretend that ids 2, 3 and 4 are "good", "great" and "awful", and make 200 new layers.
# `np.linalg.norm(a - b)` is the distance between two vectors.

# %%
nearer = 0
for _ in range(200):
    good, great, awful = layers.Embedding(5, 3)(np.array([2, 3, 4])).numpy()
    nearer += np.linalg.norm(good - great) < np.linalg.norm(good - awful)
print(f'"good" is nearer to "great" than to "awful" in {nearer} of 200 new layers')

# %% tags=["claim"]
assert np.allclose(keras.ops.one_hot(ids, 5).numpy() @ table, embedding(ids))
large = layers.Embedding(30_000, 300)
for length in (5, 500):
    assert large(np.zeros((3, length), "int32")).shape == (3, length, 300)
    assert large.count_params() == 30_000 * 300
assert np.abs(large.embeddings).max() <= 0.05001 and 70 < nearer < 130

# %% [markdown] tags=["slide"]
# It is a coin toss. The layer never sees the words, only their ids. Any sense in the vectors has
# to come from training.
#
# ## The whole model
#
# Before we train a table, let us see a trained one at work. The picture below is a real Keras
# model, which has learned from the last few words of 20,000 reviews. Read it from left to right.
#
# 1. The sentence is split into **tokens**, and padded or cut to a fixed length.
# 2. Each token becomes an **id**. Padding is 0, and a word outside the vocabulary is 1.
# 3. Each id picks a row of the **table**. The rows that this sentence does not use are dimmed.
# 4. The rows are stacked, which gives one **vector** for each place in the text.
# 5. The **mask** is 1 for a real token and 0 for padding.
# 6. The **head** turns the stack into one vector for the whole text. *Average* takes the mean of
#    each column. *Flatten* lays the rows end to end.
# 7. A **Dense layer** multiplies each of those numbers by a weight of its own, and adds them up.
#    It then adds one more weight, the **bias**, which is the same for every text. The total is
#    called the **logit**. Above zero it means praise, and below zero a complaint.
# 8. The **sigmoid** function squashes the logit into a probability between 0 and 1.
#
# **Predict:** a review of six words is padded to eight. If you turn masking off, will the model
# become more sure of its answer, or less?

# %% tags=["slide"]
training, _ = load_imdb()
whole_model_panel(training)

# %% [markdown] tags=["answer", "on-slide"]
# Less sure. The padding's row is close to zero, so it adds almost nothing to the sum. But the sum
# is now divided by 8 instead of 6, so the logit shrinks by about a quarter.

# %% [markdown]
# Each move of a slider or a menu trains a new model. A new sentence goes through the same one.
# Things to try, with a **Reset** after each:
#
# - Change "wonderful" to "terrible". Only one vector changes: what happens to its signs?
# - Follow the two lines from "a". Does a word's vector depend on where it stands?
# - Cut the vocabulary to 100. Why does the model lose its confidence?
# - Move the padding to the end. Does the logit change? Now try the same with the Flatten head,
#   which has separate weights for each place, and ignores the mask.

# %% tags=["claim"]
from helpers import Settings, train_classifier
from helpers.panels.whole_model import SEED, trace

start = whole_model_panel(training).values


def traced(**moves):
    values = start | moves
    text = values.pop("text")
    return trace(train_classifier(training, settings=Settings(seed=SEED, **values)), text)


first, harsh = traced(), traced(text=start["text"].replace("wonderful", "terrible"))
assert first.mask.sum() == 6 and len(first.ids) == 8 and np.abs(first.vectors[0]).max() < 0.06
assert first.logit > 1 and 0.68 < traced(mask=False).logit / first.logit < 0.82
(changed,) = np.flatnonzero((first.vectors != harsh.vectors).any(axis=1))
assert (first.vectors[changed] * harsh.vectors[changed] < 0).all() and harsh.logit < 0
assert len({first.vectors[n].tobytes() for n, t in enumerate(first.tokens) if t == "a"}) == 1
small = traced(vocab_size=100)
assert small.ids[small.tokens.index("wonderful")] == 1 and abs(small.logit) < first.logit / 3
assert abs(traced(padding="post").logit - first.logit) < 1e-4
assert abs(traced(head="flatten", padding="post").logit - traced(head="flatten").logit) > 0.02

# %% [markdown]
# ## How wrong is the model?
#
# That table started as noise too. To see how it learned, we take the smallest model that can: a
# table of three words with two numbers each, and one review, "good film". It has no padding and no
# unknown word, so here ids 0 and 1 are ordinary words. The review has a **label**, the answer that
# we want: 1 for praise, and 0 for a complaint.

# %%
table = np.array([[0.1, 0.3], [-0.2, 0.4], [0.5, -0.1]])  # the rows of "film", "good" and "dull"
weights, bias = np.array([1.0, -2.0]), 0.0  # the Dense layer
ids, label = [1, 0], 1  # "good film" is praise


def probability(table):
    average = table[ids].mean(axis=0)
    logit = average @ weights + bias  # between two vectors, @ multiplies pairs and adds them up
    return 1 / (1 + np.exp(-logit))  # the sigmoid


print(f"probability of praise: {probability(table):.2f}")

# %% [markdown]
# We wanted 1, so the model is wrong. Training needs one number that says *how* wrong, and that is
# called the **loss**. For yes-or-no labels, the usual loss is the **binary cross-entropy**. Take
# the probability that the model gave to the right answer, and then minus its natural logarithm. If
# $p$ is the probability of praise, that of a complaint is $1 - p$, so:
#
# $$\text{loss} = -\ln(p) \text{ if the label is 1,} \qquad
# \text{loss} = -\ln(1 - p) \text{ if the label is 0.}$$

# %% [markdown] tags=["slide"]
# ![On the left, the S-shaped sigmoid curve. On the right, the loss for label 1 falls from 2.30 at
# probability 0.1 to 0.11 at 0.9, and the loss for label 0 is its mirror
# image](drawings/04_sigmoid_and_loss.png)


# %%
def loss(table):
    p = probability(table)
    return -np.log(p if label == 1 else 1 - p)


print(f"loss: {loss(table):.2f}")

# %% [markdown]
# A model that always says 0.5 has a loss of 0.69, so ours is worse than a shrug.
#
# ## One step by hand
#
# Which way should each number in the table move? We can simply try. Raise one number a tiny bit,
# and see how much the loss changes. That change, divided by the tiny bit, is the **slope** of the
# loss for that number. The slopes for all the numbers are together called the **gradient**.

# %% [markdown] tags=["slide"]
# ![A curve of the loss against one weight. At the present weight the curve rises to the right, so
# one step moves the weight to the left, where the loss is lower](drawings/04_slope.png)

# %% [markdown]
# **Predict:** what will the slopes be in the last row, which belongs to "dull"?

# %%
gradient = np.zeros((3, 2))
for row in range(3):
    for column in range(2):
        nudged = table.copy()
        nudged[row, column] += 0.000001
        gradient[row, column] = (loss(nudged) - loss(table)) / 0.000001
gradient

# %% [markdown] tags=["answer"]
# They are exactly zero. "Dull" is not in the review, so its row is never looked up, and cannot
# affect the loss. A word learns only from the texts that it appears in.

# %% [markdown]
# Now move each number a little way *against* its slope. That is one **step** of **gradient
# descent**. The **learning rate** sets the size of the step.

# %%
learning_rate = 0.5
new_table = table - learning_rate * gradient
print(f"loss before: {loss(table):.2f}, and after: {loss(new_table):.2f}")

# %% [markdown] tags=["slide"]
# ![The table minus 0.5 times its gradient gives the new table. The rows of film and good change,
# the row of dull does not, and the loss falls](drawings/04_one_step.png)

# %% [markdown]
# Nudging a million numbers one at a time would be far too slow. Calculus gives all the slopes at
# once, by a method called **backpropagation**. For this model, its answer is short. The slopes of
# a row that was looked up are the error, `p - label`, times the Dense weights, divided by the
# number of tokens.

# %%
(probability(table) - label) * weights / len(ids)

# %% [markdown]
# Keras does that calculus for any model that you build. Here is our model in Keras.
#
# - `Sequential` runs its layers in order. `Input` gives the shape of one text: here, two ids.
# - `GlobalAveragePooling1D` is Keras's name for the average.
# - `Dense(1, activation="sigmoid")` makes one logit, and applies the sigmoid to it.
# - `compile` chooses the loss and the **optimizer**, which is the rule for taking a step. `SGD`,
#   short for stochastic gradient descent, is the rule that we have just used.
# - `train_on_batch` takes one step, on a batch of texts and their labels.

# %%
tiny = keras.Sequential(
    [
        keras.Input(shape=(2,), dtype="int32"),
        layers.Embedding(3, 2),
        layers.GlobalAveragePooling1D(),
        layers.Dense(1, activation="sigmoid"),
    ]
)
tiny.set_weights([table, weights.reshape(2, 1), np.array([bias])])  # start from our numbers
tiny.compile(keras.optimizers.SGD(learning_rate), "binary_crossentropy")
tiny.train_on_batch(np.array([ids]), np.array([label]))  # a batch of one review

print("Keras:", tiny.get_weights()[0], "By hand:", new_table, sep="\n")

# %% tags=["claim"]
assert probability(table) < 0.5 and loss(new_table) < loss(table) > -np.log(0.5) > 0.69
assert not gradient[2].any()
assert np.allclose(gradient[:2], (probability(table) - label) * weights / len(ids), atol=1e-5)
assert np.allclose(tiny.get_weights()[0], new_table, atol=1e-5)
assert np.isclose(tiny.get_weights()[2], bias - learning_rate * (probability(table) - label))

# %% [markdown]
# The two agree. Keras also moved the Dense layer's weights and bias, by the same rule. Training is
# nothing more than this step, taken many times.
#
# ## Watch it learn
#
# Here are ten tiny reviews with their labels. By custom, a model's inputs are called `x`, and the
# labels are called `y`.

# %% tags=["off-slide"]
examples = {
    "a lovely film": 1,
    "the cast was superb": 1,
    "a superb and clever plot": 1,
    "the film was funny": 1,
    "clever and lovely": 1,
    "a dull film": 0,
    "the cast was awful": 0,
    "a silly and awful plot": 0,
    "the film was slow": 0,
    "dull and silly": 0,
}
vectorizer = layers.TextVectorization(output_sequence_length=5)
vectorizer.adapt(list(examples))
tiny_words = [str(word) for word in vectorizer.get_vocabulary()]
x, y = vectorizer(list(examples)).numpy(), np.array(list(examples.values()))
x[:3]

# %% [markdown]
# These texts are padded, so the layer gets `mask_zero=True`, which makes the mask and hands it on
# to the average. `summary` lists each layer's output shape and its number of weights. `None` stands
# for the number of texts, which can be anything.

# %% tags=["off-slide"]
embedding = layers.Embedding(len(tiny_words), 2, mask_zero=True, name="table")
model = keras.Sequential(
    [
        keras.Input(shape=(5,), dtype="int32"),
        embedding,
        layers.GlobalAveragePooling1D(name="average"),
        layers.Dense(1, activation="sigmoid", name="verdict"),
    ],
    name="ten_reviews",
)
model.summary()

# %% [markdown]
# Each step now uses all ten reviews, and lowers their mean loss. The optimizer is **Adam**, the
# usual choice: gradient descent that adapts the size of the step to each weight. We keep a copy
# of the table after every step.

# %% tags=["off-slide"]
model.compile(keras.optimizers.Adam(learning_rate=0.03), "binary_crossentropy")
tables = [embedding.embeddings.numpy()]
for _ in range(40):
    model.train_on_batch(x, y)
    tables.append(embedding.embeddings.numpy())
print("probability of praise:", model(x).numpy().ravel().round(2))

# %% [markdown] tags=["slide"]
# The first five are now high, and the last five low. With two dimensions, each word is a point
# that we can draw.
#
# **Predict:** in our ten tiny reviews, the word "film" is in both praise and complaints. Where will
# its point end up?

# %% tags=["slide"]
replay_panel(tiny_words, tables, examples)

# %% [markdown] tags=["answer", "on-slide"]
# Near the middle. Praise pulls it one way, and complaints pull it back by about as much. Only the
# words that tell the labels apart travel far.

# %% [markdown]
# Things to try:
#
# - Drag back to step 0, then forward. When do the praise and the complaints first part?
# - "Lovely" and "funny" never share a sentence, yet they travel together. Explain that with the
#   short formula for the slopes. Does anything in it depend on which word the row belongs to?

# %% tags=["claim"]
assert ((model(x).numpy().ravel() > 0.5) == y).all()
ends = dict(zip(tiny_words, tables[-1], strict=True))
praise, complaints = ("lovely", "superb", "clever", "funny"), ("dull", "awful", "silly", "slow")
assert np.linalg.norm(ends["film"]) < min(np.linalg.norm(ends[w]) for w in praise + complaints) / 3
assert not any("lovely" in text and "funny" in text for text in examples)
assert np.linalg.norm(ends["lovely"] - ends["funny"]) < np.linalg.norm(ends["lovely"]) / 4
assert all(ends[a] @ ends[b] < 0 for a in praise for b in complaints)

# %% [markdown] tags=["aside"]
# ### Do only the rows that were looked up move?
#
# Only they have a gradient, so it is often said that only they move. This code takes one step on
# ids 1 and 2, and then a second on ids 3 and 4, with three optimizers. Paste it into a new cell.

# %% tags=["aside"]
moved = {}
for name in ["SGD", "Adam", "AdamW"]:
    alone = keras.Sequential([layers.Embedding(7, 3)])
    alone.compile(name, "mean_squared_error")
    alone.train_on_batch(np.array([[1, 2]]), np.ones((1, 2, 3)))
    before = alone.get_weights()[0]
    alone.train_on_batch(np.array([[3, 4]]), np.ones((1, 2, 3)))
    changed = (alone.get_weights()[0] != before).any(axis=1)
    moved[name] = np.flatnonzero(changed).tolist()
    print(f"{name:>5}: the second step moved rows {moved[name]}")

# %% [markdown] tags=["aside"]
# With SGD, only rows 3 and 4 move. Adam has **momentum**: it remembers earlier gradients, so rows 1
# and 2 keep rolling. AdamW also shrinks every weight a little at every step, so all seven rows
# move. Under all three, a word that is never seen learns nothing.

# %% tags=["claim"]
assert moved == {"SGD": [3, 4], "Adam": [1, 2, 3, 4], "AdamW": list(range(7))}

# %% [markdown] tags=["aside"]
# ### Another way to write a model
#
# You will also meet Keras's **functional** style, which calls each layer on the output of the one
# before. It can describe models with several inputs, which lessons 09 and 12 need. Here it builds a
# model that many tutorials use, with Flatten as its head.

# %% tags=["aside"]
inputs = keras.Input(shape=(5,), dtype="int32")
vectors = layers.Embedding(len(tiny_words), 2)(inputs)
outputs = layers.Dense(1, activation="sigmoid")(layers.Flatten()(vectors))
classic = keras.Model(inputs, outputs)
classic.summary()

# %% [markdown] tags=["aside"]
# Older code gives the length as `Embedding(..., input_length=5)`. Keras 3 ignores that argument,
# so use `keras.Input`. If you come from PyTorch, the project's `docs/pytorch.md` shows the same
# layer there.

# %% [markdown]
# ## Exercises
#
# **1. The lookup as a product.** Use one-hot rows and `@`, not `table[ids]`. Both arguments are
# NumPy arrays.


# %% tags=["exercise"]
def lookup_by_product(table, ids):
    """The rows of `table` for these ids, as an array of shape (len(ids), dimension)."""
    # Hint: Look at this lesson's first drawing. How long must each one-hot row be?
    # Hint: Row i of `np.eye(n)` is the one-hot vector of length n for id i.
    return np.eye(len(table))[ids] @ table


check(lookup_by_product)

# %% [markdown]
# **2. Count the parameters** of a model with the Flatten head. The arguments are whole numbers.


# %% tags=["exercise"]
def count_parameters(vocab_size, dimension, length):
    """The number of weights in Embedding, then Flatten, then Dense(1)."""
    # Hint: Choose Flatten in the picture of the whole model. Which parts hold learned numbers?
    # Hint: Flatten has no weights, but it decides how many numbers go into Dense.
    return vocab_size * dimension + length * dimension + 1


check(count_parameters)

# %% [markdown]
# **3. Build and train a model.** The checker invents a language, and gives you a few hundred of
# its reviews. `x` is an array of ids of shape (texts, tokens), padded with zeros, and `y` holds
# their labels. Return a trained Keras model that gives one probability for each text. It must have
# an Embedding layer, ignore the padding, and get at least 90% of new reviews right, with a mean
# loss below 0.3.


# %% tags=["exercise"]
def build_and_train(x, y, vocab_size):
    """A trained Keras model. The ids in `x` are all below `vocab_size`."""
    # Hint: There are three jobs: build, compile, and take steps. "Watch it learn" does each.
    # Hint: Take the sizes from the arguments: a text has `x.shape[1]` tokens.
    # Hint: If the score is low, take more steps, or raise the learning rate.
    model = keras.Sequential(
        [
            keras.Input(shape=(x.shape[1],), dtype="int32"),
            layers.Embedding(vocab_size, 4, mask_zero=True),
            layers.GlobalAveragePooling1D(),
            layers.Dense(1, activation="sigmoid"),
        ]
    )
    model.compile(keras.optimizers.Adam(learning_rate=0.05), "binary_crossentropy")
    for _ in range(60):
        model.train_on_batch(x, y)
    return model


check(build_and_train)

# %% tags=["judge"]
from helpers.exercises.exercise import Exercise


def multiplies(lookup):
    """Zero times NaN is NaN, so a product notices an unused row that a lookup never reads."""
    if np.isnan(lookup(np.array([[np.nan], [1.0]]), np.array([1]))).all():
        return None
    return "Those are the right rows, but you looked them up. Multiply one-hot rows by the table."


def invented_reviews(count):
    """Ids 2 to 11 praise, 12 to 21 complain, and the rest say nothing. No review is a draw."""
    chance = np.random.default_rng(0)
    x = chance.integers(2, 43, (3 * count, 9))
    x[np.arange(9) >= chance.integers(2, 10, (3 * count, 1))] = 0
    scores = np.array([0] * 2 + [1] * 10 + [-1] * 10 + [0] * 21)[x].sum(axis=1)
    return x[scores != 0][:count], (scores[scores != 0][:count] > 0).astype(int)


def judge_model(build_and_train):
    x, y = invented_reviews(900)
    model = build_and_train(x[:600].copy(), y[:600].copy(), 43)
    if not isinstance(model, keras.Model):
        return f"Return the Keras model itself. This is a {type(model).__name__}."
    tables = [layer for layer in model.layers if isinstance(layer, layers.Embedding)]
    if not tables or tables[0].input_dim < 43:
        return "The model needs an Embedding layer with a row for every id below vocab_size."
    answers = np.asarray(model(x[600:]))
    if answers.shape != (300, 1):
        return f"For 300 texts it gives shape {answers.shape}, and not one probability for each."
    if not ((answers >= 0) & (answers <= 1)).all():
        return "Its answers are not all between 0 and 1. Does it end with a sigmoid?"
    right = np.mean((answers.ravel() > 0.5) == y[600:])
    mean_loss = np.mean(keras.losses.binary_crossentropy(y[600:, None], answers))
    tables[0].embeddings[0].assign(np.full(tables[0].output_dim, 5.0))
    if not np.allclose(model(x[600:]), answers, atol=1e-5):
        return "The padding's row affects its answers. It needs a mask, and a head that uses one."
    if right < 0.9 or mean_loss >= 0.3:
        score = f"It gets {right:.0%} of new reviews right, with a loss of {mean_loss:.2f}."
        return f"{score} Train it for longer, or with a higher learning rate."
    return None


def untrained(mask=True, activation="sigmoid", average=True):
    head = [layers.GlobalAveragePooling1D()] * average
    table = layers.Embedding(43, 4, keras.initializers.RandomNormal(seed=0), mask_zero=mask)
    return keras.Sequential([table, *head, layers.Dense(1, activation)])


EXERCISES = [
    Exercise(
        lookup_by_product,
        random=lambda dice, size: (
            dice.array(size + 1, dice.randint(1, 4)),
            np.array(dice.ids(dice.randint(1, 5), 0, size)),
        ),
        judge=multiplies,
        mistakes={
            "You add the rows together. Keep one row for each id.":
                lambda table, ids: table[ids].sum(axis=0),
            "Those are the one-hot rows. Now multiply them by the table, with @.":
                lambda table, ids: np.eye(len(table))[ids],
            "you looked them up": lambda table, ids: table[ids],
        },
    ),
    Exercise(
        count_parameters,
        cases=[(30_000, 300, 500)],
        random=lambda dice, size: tuple(dice.ids(3, 2, 5 * size)),
        mistakes={
            "Dense also has one bias.": lambda size, dim, length: size * dim + length * dim,
            "That is the Embedding's table alone. The Dense layer has weights too.":
                lambda size, dim, length: size * dim,
            "Flatten hands Dense length x dimension numbers, and each needs a weight.":
                lambda size, dim, length: size * dim + dim + 1,
        },
    ),
    Exercise(
        build_and_train,
        judge=judge_model,
        mistakes={
            "Return the Keras model itself.": lambda x, y, size: y,
            "not one probability for each": lambda x, y, size: untrained(average=False),
            "Does it end with a sigmoid?": lambda x, y, size: untrained(activation=None),
            "It needs a mask": lambda x, y, size: untrained(mask=False),
            "Train it for longer": lambda x, y, size: untrained(),
        },
    ),
]  # fmt: skip

# %% [markdown] tags=["quiz"]
# ## Questions
#
# **A batch of shape (3, 12) goes into `layers.Embedding(50, 8)`. What shape comes out?**
#
# - [ ] (3, 8) :: That would be after averaging. The layer keeps one vector for each token.
# - [x] (3, 12, 8) :: Each of the 3 x 12 ids becomes 8 numbers.
# - [ ] (3, 12, 50) :: That is the one-hot shape, which the layer never builds.
# - [ ] (3, 96) :: That would be after Flatten, which lays the 12 vectors end to end.
#
# **What does this code do? Decide, then run it in a new cell.**
#
# ```python
# layers.Embedding(50, 8)(np.array([50]))
# ```
#
# - [ ] It gives the last row :: The last row is 49, because ids start at 0.
# - [ ] It gives the unknown word's row :: The layer knows nothing of unknown words. Turning them
#   into id 1 is the vocabulary's job.
# - [ ] It adds a row to the table :: The table's size is fixed when the layer is made.
# - [x] It raises an error :: The id is outside the table. `input_dim` must be at least the largest
#   id plus one.
#
# **A review is labelled 1. Which probability of praise from the model makes its words' rows take
# the largest step?**
#
# - [x] 0.1 :: The slopes are proportional to the error, `p - label`, which is -0.9 here. A model
#   learns most from its worst mistakes.
# - [ ] 0.5 :: The error is only -0.5. Being unsure is better than being confidently wrong.
# - [ ] 0.9 :: The error is only -0.1. The model is nearly right, so there is little to learn.
# - [ ] The step is the same on all three :: The learning rate is the same, but it multiplies the
#   gradient, and the gradient grows with the error.

# %% tags=["claim"]
layer = layers.Embedding(50, 8)
stack = layer(np.ones((3, 12), "int32"))
assert stack.shape == (3, 12, 8) and layers.GlobalAveragePooling1D()(stack).shape == (3, 8)
assert layers.Flatten()(stack).shape == (3, 96) and layer(np.array([49])).shape == (1, 8)
with np.testing.assert_raises(Exception):
    layer(np.array([50]))
assert layer.embeddings.shape == (50, 8)
assert classic.count_params() == len(tiny_words) * 2 + 5 * 2 + 1
sizes = []
for p in (0.1, 0.5, 0.9):
    tiny.set_weights([np.zeros((3, 2)), weights.reshape(2, 1), np.log([p / (1 - p)])])
    tiny.train_on_batch(np.array([ids]), np.array([1]))
    sizes.append(np.linalg.norm(tiny.get_weights()[0]))
assert np.allclose(np.array(sizes) / sizes[-1], [9, 5, 1], rtol=1e-3)

# %% [markdown]
# ## Remember
#
# - An Embedding layer is a table with a row for each id. A lookup equals one-hot times the table.
# - A head turns a text's vectors into one, Dense turns that into a logit, and the sigmoid turns
#   the logit into a probability.
# - The loss says how wrong the model is. A step moves each weight against its gradient.
# - The rows start random. Words that have the same effect on the loss move together.
#
# ## Further reading
#
# - [Gradient descent, how neural networks learn](https://www.3blue1brown.com/lessons/gradient-descent),
#   by Grant Sanderson, animates the step that you took by hand.
# - [The Embedding layer's reference page](https://keras.io/api/layers/core_layers/embedding/) lists
#   all its arguments.
# - [A Neural Probabilistic Language Model](https://www.jmlr.org/papers/v3/bengio03a.html) (Bengio
#   and colleagues, 2003) is the paper that made a learned table of word vectors famous.
#
# Next: [05 · Training on IMDB](05_training_on_imdb.ipynb)
