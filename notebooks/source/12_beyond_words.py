# %% [markdown]
# # 12 · Beyond words
#
# **The Embedding layer only ever saw ids. What else could they stand for?**
#
# About 35 minutes. The first run downloads 1 MB. If it cannot, the lesson stops under "Ratings",
# and says there what to do. By the end you will be able to:
#
# - give ids and embeddings to things that are not words;
# - build a Keras model with two inputs, which predicts a rating from two tables;
# - say what a regularizer is for, and what the vectors of films come to mean.

# %%
import keras
import numpy as np
import pandas as pd
from keras import layers

from helpers import check
from helpers.data.extras import load_movielens
from helpers.panels.films import films_panel

# %% [markdown]
# ## Ratings
#
# MovieLens (Harper and Konstan, GroupLens; for non-commercial use) has about 100,000 ratings, from
# half a star to five. A row says only who rated what, and how highly. A second DataFrame has the
# films' titles. We `merge` them in to read a few rows, but the model will never see them.

# %%
ratings, films = load_movielens()
ratings.merge(films)[["userId", "movieId", "title", "rating"]].sample(4, random_state=0)

# %% [markdown]
# MovieLens's own numbers have large gaps, and a table would need a row for every number in them. So
# we make ids of our own, from 0 up. `pd.factorize` does for any values what a vocabulary does for
# words. It returns an id for each value, and the different values in the order of their ids.

# %%
pd.factorize(np.array([780, 12, 780, 5000, 12]))

# %% [markdown]
# We shuffle the ratings and number the users and the films in this way. Then we hold out 10,000
# ratings for validation, and another 10,000 for a final test.

# %%
ratings = ratings.sample(frac=1, random_state=0)
ratings["user"], user_ids = pd.factorize(ratings.userId)
ratings["film"], film_ids = pd.factorize(ratings.movieId)
test, validation, training = ratings[:10_000], ratings[10_000:20_000], ratings[20_000:]

known = len(ratings) / (len(user_ids) * len(film_ids))
print(f"{len(user_ids)} users and {len(film_ids):,} films; {known:.1%} of the pairs are rated")

# %% [markdown]
# A recommender's job is to guess the ratings of all the other pairs, and to suggest the highest.
#
# ## One guess
#
# Start from the mean of all the ratings. Add a number for the user, since some people are generous,
# and a number for the film, since some films are better. These two are called **biases**. Like a
# Dense layer's bias, each is a weight that is simply added; but here every user and every film has
# its own.
#
# With biases alone, everyone gets the same favourite film. For taste, we also give each user and
# each film a vector, and add their dot product, just as skip-gram did for two words. Imagine that
# the first place in a film's vector says how much action it has, and the first place in a user's
# says how much they like action. The product is positive when the two have the same sign.

# %% [markdown]
# ![A row from the users' table and a row from the films' table are multiplied place by place. Their
# sum is added to the mean rating and two biases.](drawings/12_user_times_film.png)

# %%
taste, traits = [0.8, -0.5, 0.1], [0.5, -0.6, -0.2]  # the user's row, and the film's
guess = 3.5 - 0.2 + 0.3  # the mean, the user's bias and the film's bias
for place in range(3):
    guess += taste[place] * traits[place]
print(f"{guess:.2f} stars")

# %% [markdown]
# Nobody tells the model what the places mean. Both tables start random, and training moves their
# rows until the guesses fit the ratings. Predicting one person's ratings from everyone else's is
# called **collaborative filtering**, and this way of doing it is **matrix factorization**.
#
# ## The model in Keras
#
# There is one danger. Half of the films have three ratings or fewer, and a row of 16 numbers can
# easily memorise three ratings. So we give each table a **regularizer**. The kind called L2 adds
# the square of every weight to the loss, times a small `penalty`. A row then stays near zero unless
# enough ratings pull it away. A penalty is a setting, to be chosen by the validation error.


# %%
def new_table(rows, columns, penalty, name=None):
    regularizer = keras.regularizers.L2(penalty)
    return layers.Embedding(rows, columns, embeddings_regularizer=regularizer, name=name)


# %% [markdown]
# `Sequential` is a single chain of layers, but this model has two inputs. So we use Keras's
# **functional** style. Each `keras.Input` stands for data that will come later, and its shape,
# `()`, says that one example is a single id. We call layers on the inputs and do arithmetic with
# the results, and `keras.Model` records the path from the inputs to the answer.
#
# A bias for each user is just a table with one column. `build(0)` leaves out the vectors, and gives
# the model with biases only.


# %%
def build(dimension, penalty=0.00015):
    user = keras.Input((), dtype="int32")
    film = keras.Input((), dtype="int32")

    user_bias = new_table(len(user_ids), 1, 0.00004)(user)  # shape (batch, 1)
    film_bias = new_table(len(film_ids), 1, 0.00004)(film)
    stars = user_bias + film_bias + float(training.rating.mean())

    if dimension > 0:
        taste = new_table(len(user_ids), dimension, penalty)(user)  # shape (batch, dimension)
        traits = new_table(len(film_ids), dimension, penalty, name="films")(film)
        # One dot product for each rating. keepdims makes the shape (batch, 1), like the biases'.
        stars = stars + keras.ops.sum(taste * traits, axis=1, keepdims=True)

    return keras.Model([user, film], stars)


# %% [markdown]
# ## Train it
#
# The answer is now a number of stars, not a label, so there is no sigmoid and no cross-entropy. The
# loss is the **mean squared error**: take each guess minus the true rating, square it, and average.
# We report its square root, the **RMSE**, which is the size of a typical miss, in stars. Misses of
# 1, 0 and 2 stars give √((1 + 0 + 4) / 3), or 1.29. Lower is better.


# %%
def inputs(rows):
    return [rows.user.to_numpy(), rows.film.to_numpy()]


def error(model, rows):
    guesses = model(inputs(rows)).numpy()[:, 0]
    return float(np.sqrt(np.mean((guesses - rows.rating) ** 2)))


# %% [markdown]
# We write out the loop that `fit` would run, because the panel below needs to pause it.
# `train_on_batch` takes one training step, here on 4,096 ratings. That makes 20 steps in an epoch,
# and 400 in 20 epochs. Over those 400 steps, `PolynomialDecay` lowers the learning rate in a
# straight line from 0.03 to 0, so that the rows settle.


# %%
def ready_to_train(model):
    rate = keras.optimizers.schedules.PolynomialDecay(0.03, decay_steps=400, end_learning_rate=0)
    model.compile(keras.optimizers.Adam(rate), "mean_squared_error")
    return model


def one_epoch(model):
    for start in range(0, len(training), 4096):
        batch = training[start : start + 4096]
        model.train_on_batch(inputs(batch), batch.rating.to_numpy())


# %% [markdown]
# **Predict:** which is the bigger gain: from always guessing the mean to adding the biases, or from
# the biases to adding the vectors?

# %%
keras.utils.set_random_seed(0)
with_taste = ready_to_train(build(16))
biases_only = ready_to_train(build(0))
for _ in range(20):
    one_epoch(with_taste)
    one_epoch(biases_only)

mean_error = np.sqrt(np.mean((training.rating.mean() - validation.rating) ** 2))
print(f"always the mean:    {mean_error:.3f}")
print(f"biases only:        {error(biases_only, validation):.3f}")
print(f"biases and vectors: {error(with_taste, validation):.3f}")

# %% [markdown] tags=["answer"]
# The biases do most of the work. The vectors add about a tenth as much again, but they are the part
# that makes a recommendation personal.

# %% [markdown]
# - Switch the vectors' regularizer off, with `build(16, penalty=0)`, and print
#   `error(with_taste, training)` too. Which error falls, and which rises? Then put it back.

# %% tags=["claim"]
assert round(guess, 2) == 4.28 and round(np.sqrt(5 / 3), 2) == 1.29
assert 100_000 < len(ratings) < 101_000 and (ratings.rating.min(), ratings.rating.max()) == (0.5, 5)
assert ratings.film.value_counts().median() == 3 and len(range(0, len(training), 4096)) == 20
biases_error, taste_error = error(biases_only, validation), error(with_taste, validation)
assert 0.07 < (biases_error - taste_error) / (mean_error - biases_error) < 0.13

unchecked = ready_to_train(build(16, penalty=0))
for _ in range(20):
    one_epoch(unchecked)
assert error(unchecked, training) < error(with_taste, training) - 0.1
assert error(unchecked, validation) > biases_error + 0.1

# %% [markdown]
# ## A loop that can pause
#
# The panel below trains a new model whenever you choose a dimension. While it does, it must show
# its progress and notice the Stop button, so it needs a training loop that can pause.
#
# Python has a tool for that. A function with `yield` in it is a **generator**. Calling it runs
# nothing yet. Each `next` runs it as far as the following `yield`, which hands out a value. There
# it waits, with all its variables kept.


# %%
def two_epochs():
    for epoch in [1, 2]:
        print("  working on epoch", epoch)
        yield epoch


paused = two_epochs()
print("Nothing has run yet.")
print("Got", next(paused))
print("We can do something else here.")
print("Got", next(paused))

# %% [markdown]
# Here is our training loop again, as a generator. The panel calls `next` on it, shows the error so
# far, and calls `next` again, until the epochs run out. To stop, it simply does not ask for more.


# %%
def train(dimension):
    keras.utils.set_random_seed(0)
    model = ready_to_train(build(dimension))
    for _ in range(20):
        one_epoch(model)
        yield model, error(model, validation)


# %% [markdown]
# ## What the film vectors know
#
# The model never saw a title, a genre or a year. We look only at the 450 films with 50 ratings or
# more, because the rest have too little evidence to place them. The panel lists a film's five
# nearest neighbours. Below them it draws a PCA map, with the eight most rated films as landmarks.
#
# **Predict:** what will be nearest to *The Empire Strikes Back*?

# %%
counts = ratings.film.value_counts()  # how many ratings each film has, the most rated first
often_rated = counts.index[counts >= 50]
title_of = dict(zip(films.movieId, films.title, strict=True))
titles = pd.Series({film: title_of[film_ids[film]] for film in often_rated})

films_panel(train, titles, baseline=error(biases_only, validation))

# %% [markdown] tags=["answer"]
# The other two films of the first Star Wars trilogy. The same people love all three, so the same
# users' rows pull on all three vectors.

# %% [markdown]
# - Try "The Godfather", "Aladdin" and "Ace Ventura". Do the neighbours share a genre, or only an
#   audience?
# - Lower the dimension to 2, then raise it to 64. The error moves by only about 0.01, but what
#   happens to the neighbours? Compare lesson 06, where one dimension was enough.
#
# We chose nothing on the test ratings, so they give a fair final comparison.

# %%
print(f"biases only:        {error(biases_only, test):.3f}")
print(f"biases and vectors: {error(with_taste, test):.3f}")

# %% tags=["claim"]
from helpers.text.titles import matching_titles
from helpers.vectors.search import WordVectors


def near(model, typed, count):
    table = WordVectors(list(titles), model.get_layer("films").get_weights()[0][often_rated])
    return " ".join(table.neighbours(matching_titles(typed, table.words)[0], count))


assert len(titles) == 450 and error(with_taste, test) < error(biases_only, test) - 0.01
assert all(f"Episode {n} " in near(with_taste, "Empire Strikes", 2) for n in ("IV", "VI"))
assert "Godfather: Part II" in near(with_taste, "The Godfather", 5)
assert "Toy Story" in near(with_taste, "Aladdin", 5)
assert "When Nature Calls" in near(with_taste, "Ace Ventura", 5)
(*_, (narrow, narrow_error)), (*_, (wide, wide_error)) = train(2), train(64)
assert 0.004 < narrow_error - wide_error < 0.015
assert near(narrow, "Empire Strikes", 2).count("Star Wars") < 2
assert near(wide, "Empire Strikes", 2).count("Star Wars") == 2

# %% [markdown]
# ## Exercises
#
# **1. One prediction.** `user` and `film` are NumPy vectors, and the rest are numbers.


# %% tags=["exercise"]
def predict_rating(user, film, user_bias, film_bias, mean):
    """The model's guess, in stars."""
    # Hint: Read the bottom line of the drawing from left to right.
    # Hint: One of its four parts must turn two vectors into a single number.
    return mean + user_bias + film_bias + user @ film


check(predict_rating)

# %% [markdown]
# **2. The error.** Both arguments are NumPy arrays of ratings, of the same length.


# %% tags=["exercise"]
def rmse(truth, guesses):
    """The root of the mean of the squared errors."""
    # Hint: Work from the end of the name to its start: error, squared, mean, root.
    # Hint: You need `** 2`, `np.mean` and `np.sqrt`.
    return np.sqrt(np.mean((truth - guesses) ** 2))


check(rmse)

# %% [markdown]
# **3. Build a recommender.** A made-up music service has 40 listeners and 30 songs, with ids that
# start at 0. It gives you three NumPy arrays of 900 entries: a listener's id, a song's id, and
# whether they liked it (1) or skipped it (0). Everyone likes about half of the songs, and every
# song pleases about half of the listeners, so biases will not help.
#
# Build a model with two tables, train it, and return it. Called on `[listeners, songs]`, it must
# give one probability of a like for each pair. To pass, it must be right on 80% of the 300 pairs
# that it has not seen.


# %% tags=["exercise"]
def song_model(listeners, songs, liked):
    """A trained Keras model from [listener ids, song ids] to the probability of a like."""
    # Hint: Start from `build`. Which parts can go? What must change to predict a like, not stars?
    # Hint: Treat the dot product as a logit. `keras.ops.sigmoid` and lesson 04's loss do the rest.
    # Hint: Four columns are plenty. If it stays near 50%, give `fit` more epochs or a higher rate.
    listener = keras.Input((), dtype="int32")
    song = keras.Input((), dtype="int32")
    taste = layers.Embedding(40, 4)(listener)
    traits = layers.Embedding(30, 4)(song)
    logit = keras.ops.sum(taste * traits, axis=1, keepdims=True)
    model = keras.Model([listener, song], keras.ops.sigmoid(logit))
    model.compile(keras.optimizers.Adam(0.1), "binary_crossentropy")
    model.fit([listeners, songs], liked, batch_size=900, epochs=25, verbose=0)
    return model


check(song_model)

# %% tags=["judge"]
from helpers.exercises.exercise import Exercise


def recommends(make):
    """Each listener and each song is a direction in a plane. Alike directions make a like."""
    chance = np.random.default_rng(0)
    tastes, traits = (chance.permutation(n) * 2 * np.pi / n for n in (40, 30))
    listeners, songs = np.divmod(chance.permutation(1200), 30)
    liked = (np.cos(tastes[listeners] - traits[songs] + 0.01) > 0).astype(int)
    keras.utils.set_random_seed(0)
    model = make(listeners[:900].copy(), songs[:900].copy(), liked[:900].copy())
    if not isinstance(model, keras.Model):
        return "Return the trained model itself. `fit` returns only its history."
    said = np.asarray(model([listeners, songs]))
    if said.shape not in [(1200,), (1200, 1)]:
        return f"For 1,200 pairs it gives the shape {said.shape}, not one number for each pair."
    if not np.all((said >= 0) & (said <= 1)):
        return "Its answers are not all probabilities from 0 to 1. Does it end in a sigmoid?"
    right = (said.ravel() > 0.5) == liked
    seen, unseen = right[:900].mean(), right[900:].mean()
    if unseen >= 0.8:
        return None
    scores = f"It is right on {seen:.0%} of its training pairs, and {unseen:.0%} of the others."
    if seen > 0.95:
        return f"{scores} It has memorised them: try fewer columns, or a regularizer."
    return (
        f"{scores} Does it multiply two rows, each of several numbers? If so, train for longer or "
        "at a higher rate."
    )


def untrained(ending):
    def make(listeners, songs, liked):
        ids = [keras.Input((), dtype="int32") for _ in range(2)]
        products = layers.Embedding(40, 4)(ids[0]) * layers.Embedding(30, 4)(ids[1])
        return keras.Model(ids, ending(products))

    return make


EXERCISES = [
    Exercise(
        predict_rating,
        random=lambda dice, size: (
            dice.array(size + 1),
            dice.array(size + 1),
            *dice.array(2).tolist(),
            dice.randint(25, 40) / 10,
        ),
        mistakes={
            "Start from the mean rating: the rest only corrects it.":
                lambda user, film, b, c, mean: user @ film + b + c,
            "* multiplies place by place. The dot product, @, also adds up the results.":
                lambda user, film, b, c, mean: user * film + b + c + mean,
        },
    ),
    Exercise(
        rmse,
        random=lambda dice, size: (
            np.array(dice.ids(size, 1, 10)) / 2,
            np.array(dice.ids(size, 5, 50)) / 10,
        ),
        mistakes={
            "Take the square root at the end, to get back to stars.":
                lambda truth, guesses: np.mean((truth - guesses) ** 2),
            "That is the mean absolute error. Square first, average, then take the root.":
                lambda truth, guesses: np.mean(np.abs(truth - guesses)),
        },
    ),
    Exercise(
        song_model,
        judge=recommends,
        mistakes={
            "not one number for each pair": untrained(keras.ops.sigmoid),
            "Does it end in a sigmoid?": untrained(layers.Dense(1)),
            "train for longer": untrained(layers.Dense(1, activation="sigmoid")),
        },
    ),
]  # fmt: skip

# %% [markdown] tags=["quiz"]
# ## Questions
#
# **A film has no ratings in the training set. What does the model predict for it?**
#
# - [ ] About what similar films get :: It knows nothing of a film but its ratings, so it cannot
#   tell which films are similar.
# - [ ] About zero stars, from a row of zeros :: The film's rows do end at zero. But they are only
#   added to the mean and the user's bias.
# - [x] About the mean plus the user's bias :: The regularizer has pulled the film's rows to zero.
#   It is the unknown word again, and recommenders call it the **cold start** problem.
#
# **In the model with biases only, how do two users' lists of recommended films differ?**
#
# - [x] They are in the same order :: A user's bias raises or lowers all their guesses by the same
#   amount. Only the dot product can change the order.
# - [ ] Each favours that user's genres :: One number for each user cannot hold a liking for one
#   kind of film and a dislike of another.
# - [ ] A harsh user's list is reversed :: A bias is added, not multiplied, so a negative one only
#   lowers every guess.
#
# **Which of these suits an Embedding layer?**
#
# - [ ] A house's floor area :: That is already a number, and its size means something.
# - [x] A house's postcode :: There are many of them, each recurs, and their numbering means little.
# - [ ] A sale's receipt number :: Each occurs once, so its row could only memorise.

# %% tags=["claim"]
unrated = validation[~validation.film.isin(training.film)]
(user_biases,) = (w.numpy()[:, 0] for w in with_taste.weights if w.shape == (len(user_ids), 1))
expected = training.rating.mean() + user_biases[unrated.user]
assert len(unrated) > 100 and np.allclose(with_taste(inputs(unrated))[:, 0], expected, atol=0.01)

every_film = np.arange(len(film_ids))
harsh, generous = (
    biases_only([np.full_like(every_film, user), every_film]).numpy()
    for user in (user_biases.argmin(), user_biases.argmax())
)
assert np.ptp(generous - harsh) < 1e-4 and (generous - harsh).min() > 1

# %% [markdown]
# ## Remember
#
# - An Embedding layer suits anything that comes in many kinds, each seen many times.
# - A dot product of two embeddings scores a pair: word and context, or user and film.
# - A regularizer keeps the rows of rarely seen ids from memorising.
# - Here as everywhere in this course, the vectors learn the task that you set.
#
# ## Further reading
#
# - [Collaborative filtering for movie
#   recommendations](https://keras.io/examples/structured_data/collaborative_filtering_movielens/)
#   is Keras's own example on these ratings, and goes on to list a user's top films.
# - [Entity Embeddings of Categorical Variables](https://arxiv.org/abs/1604.06737), by Guo and
#   Berkhahn, embeds shops, weekdays and German states in order to forecast sales.
#
# The last three lessons return to text, and to the embeddings that are used today. Next:
# [13 · Subwords](13_subwords.ipynb)
