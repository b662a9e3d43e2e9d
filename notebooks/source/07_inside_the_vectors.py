# %% [markdown]
# # 07 · Inside the vectors
#
# **Did the model learn what words mean?**
#
# About 45 minutes. By the end you will be able to:
#
# - measure how alike two vectors are, and find a word's nearest neighbours;
# - draw a map of a table, and know how far to trust it;
# - say what these vectors have learned, and how the task and the head each shaped them;
# - take a table out of a Keras model, with every row beside its own word.

# %%
import numpy as np
from keras import layers
from sklearn.decomposition import PCA

from helpers import Settings, check, export_projector, load_imdb, train_classifier
from helpers.models.training import Run
from helpers.panels.download import download_panel
from helpers.panels.neighbours import neighbours_panel
from helpers.panels.score import score_panel
from helpers.panels.word_map import map_panel
from helpers.vectors.search import WordVectors

# %% [markdown]
# We train lesson 05's averaging model again. As in lesson 06, `Run` takes one step at a time, so we
# can keep two early copies of the table to look at later.

# %% tags=["off-slide"]
training, validation = load_imdb()
run = Run(training, validation=None, settings=Settings())
early_tables = {}
for step in run.steps():
    if step in (0, 5):
        early_tables[step] = run.weights()[0].numpy()

classifier = run.classifier
words, vectors = classifier.words, classifier.vectors  # row i of vectors belongs to words[i]
print("The table has shape", vectors.shape)
print("wonderful:", vectors[words.index("wonderful")].round(1))

# %% [markdown]
# ## How alike are two vectors?
#
# Those 16 numbers are oddly alike in size, but they tell us little on their own. What we can do is
# compare one word's vector with another's.
#
# Think of a vector as an arrow that starts at zero: (4, 3) goes 4 across and 3 up. Two
# arrows are alike if they point the same way. The usual measure of that is the
# **cosine similarity**, the cosine of the angle between them.

# %% [markdown] tags=["slide"]
# ![Four pairs of arrows: the cosine is 1 when they point the same way, 0.96 at 16 degrees, 0 at
# right angles and minus 1 when opposite](drawings/07_cosine_as_an_angle.png)

# %% [markdown]
# You do not need the angle to work it out. First take the **dot product**: multiply the two vectors
# place by place, and add up the results. Then divide by the length of each arrow. A vector's
# **length**, also called its **norm**, is the square root of the sum of its squares. Here is the
# second pair from the drawing.

# %%
a, b = [4, 3], [3, 4]
dot, a_squares, b_squares = 0, 0, 0
for i in range(len(a)):
    dot += a[i] * b[i]
    a_squares += a[i] ** 2
    b_squares += b[i] ** 2

a_length, b_length = a_squares**0.5, b_squares**0.5
print(f"{dot} / ({a_length} x {b_length}) = {dot / (a_length * b_length)}")

# %% [markdown]
# The same arithmetic works in any number of dimensions. In NumPy, `a @ b` is the dot product, and
# `np.linalg.norm(a)` is the length. If we first divide each vector by its length, we get a **unit
# vector**, whose length is 1. The cosine of two unit vectors is then just their dot product.

# %%
wonderful, superb = vectors[words.index("wonderful")], vectors[words.index("superb")]
wonderful = wonderful / np.linalg.norm(wonderful)
superb = superb / np.linalg.norm(superb)
print(f"{wonderful @ superb:.3f}")

# %% [markdown] tags=["slide"]
# That looks promising. A word's **nearest neighbours** are the words with the highest cosine to it.
# `WordVectors` keeps the words and their vectors together, and can search them.
#
# **Predict:** what will the neighbours of "awful" be? And those of "actor"? Type it in to see.

# %% tags=["slide"]
trained = WordVectors(words, vectors)
neighbours_panel({"Trained on sentiment": trained}, "awful")

# %% [markdown] tags=["answer", "on-slide"]
# The neighbours of "awful" are other words from bad reviews, as you might hope. Those of "actor"
# are a jumble, and "actress" is not among them.

# %% [markdown]
# Things to try:
#
# - Look up "dog" and "three". Do you find "cat" or "two"?
# - Look at the numbers. Why might so many words have a cosine of almost 1? A map will tell us.


# %% tags=["claim"]
def finds_a_partner(table):
    pairs = [("actor", "actress"), ("dog", "cat"), ("three", "two")]
    return any(partner in table.neighbours(word) for word, partner in pairs)


assert np.abs(wonderful).std() < 0.25 * np.abs(wonderful).mean()
assert dot / (a_length * b_length) == 0.96 and wonderful @ superb > 0.95
assert min(trained.neighbours("awful").values()) > 0.99 and not finds_a_partner(trained)
ids_read = classifier.padded(training.text)
for word in trained.neighbours("awful"):
    assert training.label[(ids_read == words.index(word)).any(axis=1)].mean() < 0.45, word

# %% [markdown]
# ## A map
#
# We cannot draw 16 dimensions, so a map has to squeeze them into two. **Principal component
# analysis**, or **PCA**, finds the direction along which the points are most spread out. Then it
# finds the best direction at right angles to that one, and so on. These directions are the
# **principal components**, and the spread along each is measured by its **variance**: the mean
# squared distance from the middle.

# %% [markdown]
# ![A slanting cloud of points with its two principal directions, and the same cloud turned so that
# the first direction runs across the page](drawings/07_principal_components.png)

# %% [markdown] tags=["slide"]
# To colour the map we give each word a **score**: the dot product of its vector with the Dense
# layer's weights. That is how hard the word pushes a review towards positive, or towards negative
# if the score is below zero. Words that push only gently are grey.
#
# **Predict:** on a map of the table, will the animals form one group, and the numbers another?

# %% tags=["slide"]
weights, bias = classifier.model.layers[-1].get_weights()  # the Dense layer's
weights, bias = weights[:, 0], bias[0]  # it has only one output
word_scores = vectors @ weights

stages = {
    "before training": WordVectors(words, early_tables[0]),
    "after 5 steps": WordVectors(words, early_tables[5]),
    "after training": trained,
}
some_words = """excellent wonderful superb great good enjoyable awful terrible boring bad dull waste
dog cat horse two three four actor actress director mother father paris london"""
chosen = some_words.split()
map_panel(stages, word_scores, chosen)

# %% [markdown] tags=["answer", "on-slide"]
# No. The words lie along one line, from complaint to praise. The animals, the numbers and the
# people are mixed together near its middle, since none of them says much about a film's quality.

# %% [markdown]
# Things to try:
#
# - Go through the three stages, and read the axes. Five steps are enough to turn the random cloud
#   into a line. The rest of the training stretches it, and sorts the words along it.
# - Switch the method to **t-SNE**, another popular way to make a map. It tries only to keep each
#   point beside its nearest points. So "boring" and "waste" stay with the other complaints, but the
#   axes mean nothing, and neither do the sizes of the gaps between groups.

# %% tags=["claim"]
from scipy.spatial.distance import cdist

from helpers.panels.word_map import MILD, tsne_points

rows = [words.index(word) for word in chosen]
first = [PCA(2).fit(stage.vectors[rows]) for stage in stages.values()]
assert first[0].explained_variance_ratio_[0] < 0.3 and first[1].explained_variance_ratio_[0] > 0.9
assert np.all(np.diff([pca.explained_variance_[0] for pca in first]) > 0)
assert abs(np.corrcoef(first[-1].transform(vectors[rows])[:, 0], word_scores[rows])[0, 1]) > 0.99
assert np.abs(word_scores[rows[12:]]).max() < MILD * np.abs(word_scores).max()  # so all are grey
kinds = np.repeat(range(5), [3, 3, 3, 2, 2])  # animals, numbers, film people, parents, cities
along = kinds[np.argsort(word_scores[rows[12:]])]
assert np.count_nonzero(np.diff(along)) > 6  # five groups would meet in four places
points = tsne_points(vectors[rows])
for word in ("boring", "waste"):
    nearest_two = cdist(points, points)[chosen.index(word)].argsort()[1:3]
    assert {chosen[place] for place in nearest_two} <= set(chosen[6:12])

# %% [markdown]
# ## The vectors have learned one thing
#
# Was that just our choice of words? Here is PCA on all 10,000. `explained_variance_ratio_` holds
# each direction's share of the variance, largest first.

# %%
pca = PCA().fit(vectors)
for number, share in enumerate(pca.explained_variance_ratio_[:3], start=1):
    print(f"direction {number}: {share:.1%}")

# %% [markdown]
# We gave the model 16 dimensions, and it used one direction.
#
# **Predict:** "good" and "bad" are both everyday adjectives, and fit in the same sentences. What
# is their cosine? (`trained.unit` gives a word's unit vector.)

# %%
for one, other in [("good", "bad"), ("excellent", "perfect"), ("boring", "unfortunately")]:
    print(f"{one} and {other}: {trained.unit(one) @ trained.unit(other):+.2f}")

# %% [markdown] tags=["answer"]
# Almost -1: they could not be less alike. On a line there are only two ways to point, so nearly
# every cosine is close to 1 or to -1. To this model, "boring" and "unfortunately" are synonyms.

# %% tags=["claim"]
assert pca.explained_variance_ratio_[0] > 0.97
assert trained.unit("good") @ trained.unit("bad") < -0.9
assert trained.unit("boring") @ trained.unit("unfortunately") > 0.95
assert np.mean(np.abs(trained.units[2::10] @ trained.units[3::10].T) > 0.8) > 0.8

# %% [markdown]
# ## Why a line?
#
# Our model turns each word's vector into one number, its score, and uses nothing else about it. So
# the only useful way to move a row is the way that changes its score: along the Dense layer's
# weights. Lesson 04's gradient points exactly that way, for every word in every review.
#
# Flatten is different. It has weights for each position, so the push that a word gets depends on
# where it stands.

# %% [markdown] tags=["slide"]
# ![One gradient step on six words: under the average all six arrows are parallel to the Dense
# weights, and under Flatten each position has its own direction](drawings/07_why_a_line.png)

# %% [markdown]
# If that is the reason, then our line should run along the Dense layer's weights. `components_`
# holds PCA's directions as unit vectors, so we can take the cosine. Its sign does not matter, since
# a line runs both ways.

# %%
alignment = pca.components_[0] @ weights / np.linalg.norm(weights)
print(f"cosine between the line and the Dense layer's weights: {alignment:+.3f}")

# %% [markdown]
# It does. Why were the 16 numbers of "wonderful" so alike in size? They are all pushed at the same
# moments, and Adam moves a number about as far for a small gradient as for a large one.
#
# Now keep the reviews and the labels, and change only the head. To save time, each model reads 100
# tokens.
#
# **Predict:** under the other heads, how much of the variance will the first direction hold?

# %%
tables, shares, accuracies = {}, {}, {}
for head in ["average", "gru", "flatten", "convolution"]:
    other = train_classifier(training, settings=Settings(head=head, max_length=100))
    tables[head] = WordVectors(other.words, other.vectors)
    shares[head] = PCA().fit(other.vectors).explained_variance_ratio_[0]
    accuracies[head] = other.evaluate(validation)
    print(f"{head:>11}: first direction {shares[head]:.1%}, accuracy {accuracies[head]:.1%}")

# %% [markdown] tags=["answer"]
# It holds most of it under the GRU, about half under Flatten, and about a quarter under the
# convolution, though all four are about as accurate. So the single line is largely the doing of the
# averaging head. The task decides what lies along it.

# %% [markdown]
# **Predict:** do the other heads use their extra directions for meaning? Will any of them put
# "actress" beside "actor"?

# %%
neighbours_panel({head: tables[head] for head in ["gru", "flatten", "convolution"]}, "actor")

# %% [markdown] tags=["answer"]
# None does, and none puts "cat" beside "dog" either. Knowing that two words are both animals would
# not help to tell a good review from a bad one, so nothing in training asks for it.

# %% tags=["claim"]
assert abs(alignment) > 0.98
assert shares["average"] > 0.97 and 0.6 < shares["gru"] < 0.93
assert 0.4 < shares["flatten"] < 0.6 and 0.18 < shares["convolution"] < 0.33
assert np.ptp(list(accuracies.values())) < 0.04
assert not any(finds_a_partner(table) for table in tables.values())

# %% [markdown]
# You will often read that an Embedding layer learns the meaning of words. It learns **whatever
# lowers the loss**, and our loss asked only whether a review is positive.
#
# Learning from labels like this is called **supervised** learning. Vectors that know more need a
# task that asks more. [Lesson 09](09_word2vec.ipynb) trains some without labels, and
# [lesson 10](10_pretrained_vectors.ipynb) borrows some that were trained on far more text.
#
# ## Every verdict is a sum
#
# The averaging model's simplicity has a reward: we can explain any of its answers exactly. It
# averages the vectors, then takes the dot product with the Dense layer's weights. We get the same
# logit by scoring each word first, and averaging afterwards. So each word makes its own
# **contribution** to the logit: its score, divided by the number of words.

# %%
text = "a dull story saved by a wonderful cast"
ids = [words.index(word) for word in text.split()]

total = 0
for id_ in ids:
    contribution = word_scores[id_] / len(ids)
    total += contribution
    print(f"{words[id_]:>10} {contribution:+6.2f}")

print(f"contributions, plus the Dense layer's bias: {total + bias:.3f}")
average = vectors[ids].mean(axis=0)
print(f"the logit, by averaging the vectors first:  {average @ weights + bias:.3f}")

# %% [markdown]
# The panel shows the same sum. Its last row goes on from the logit to the probability, by way of
# lesson 05's calibration, which shrinks the logit of a short text.
#
# **Predict:** if you type "not" before "dull", what happens to the contribution of "dull"?

# %%
score_panel(classifier, text, numbers=True)

# %% [markdown] tags=["answer"]
# It shrinks a little, since there is one more word to share the average, and it keeps its sign. In
# this model, no word can change what another word means.

# %% [markdown]
# Things to try:
#
# - Paste in a review of a hundred words or more. The calibration factor becomes 1.
# - Type "script minutes today". They sound neutral, yet each pushes hard. In what kind of review
#   might each one turn up?
# - Type "Seagal Stewart". The model has never seen a film. What has it learned about these actors?

# %% tags=["claim"]
from helpers.models.explain import contributions

chance = classifier.model(classifier.padded([text])).numpy()[0, 0]
assert abs(1 / (1 + np.exp(-total - bias)) - chance) < 1e-5
plain, negated = (
    contributions(classifier, typed).set_index("token").contribution["dull"]
    for typed in (text, text.replace("dull", "not dull"))
)
assert plain < negated < 0 and np.isclose(negated, plain * 8 / 9)
assert classifier.calibration(np.array([100]))[0] == 1
score_of = dict(zip(words, word_scores / np.abs(word_scores[2:]).std(), strict=True))
assert max(score_of["script"], score_of["minutes"]) < -1 and score_of["today"] > 1
assert score_of["seagal"] < 0 < score_of["stewart"]

# %% [markdown]
# ## The Embedding Projector
#
# TensorFlow's Embedding Projector shows a whole table as a cloud that you can turn and search. It
# reads two files: one of vectors, and one of their words. Nothing ties the two together except
# their order, so line 7 of one must belong to line 7 of the other.

# %%
folder = export_projector(words, vectors, "projector")
download_panel(folder)

# %% [markdown]
# Open [projector.tensorflow.org](https://projector.tensorflow.org), press **Load**, and choose
# `vecs.tsv` and then `meta.tsv`. Then try both settings of **Spherize data**:
#
# - Off, you see a cloud, and not our line, because the Projector stretches each direction to fill
#   the picture. Open a **Component** menu: the first still holds nearly all the variance.
# - On, every vector becomes a unit vector. That gathers the line into two clumps, on opposite sides
#   of a ball.

# %% tags=["claim"]
stretched = pca.transform(vectors)[:, :3]
spreads = stretched.std(axis=0) / np.ptp(stretched, axis=0)  # as the Projector scales its axes
assert spreads.min() > spreads.max() / 3
centred = WordVectors(words, vectors - vectors.mean(axis=0))
places = centred.units @ pca.components_[0]
assert min(np.mean(places > 0.8), np.mean(places < -0.8)) > 0.35

# %% [markdown] tags=["aside"]
# ### The Projector with no network
#
# TensorBoard has the same Projector inside it. While you have a network, run
# `%pip install tensorboard` in a new cell. Then choose **File > New > Terminal**, run
# `tensorboard --logdir projector`, open the address that it prints, and pick Projector from its
# menu.

# %% [markdown]
# ## Exercises
#
# **1. Cosine similarity.** `a` and `b` are NumPy vectors with equally many numbers, and neither is
# all zeros. Return one number.


# %% tags=["exercise"]
def cosine(a, b):
    """The cosine similarity of two vectors."""
    # Hint: The loop near the top of this lesson works out three numbers. What are they?
    # Hint: NumPy has `@` for one of them, and `np.linalg.norm` for the other two.
    return a @ b / (np.linalg.norm(a) * np.linalg.norm(b))


check(cosine)

# %% [markdown]
# **2. The nearest neighbour.** `table` is an array of shape (words, dimension), with at least two
# rows and none that is all zeros. `row` is a row's number. Return another row's number.


# %% tags=["exercise"]
def nearest(table, row):
    """The number of the other row of `table` that has the highest cosine to `table[row]`."""
    # Hint: Start with a loop over the rows. Which row will always win, if you let it take part?
    # Hint: Keep the best cosine so far, and its row. Remember that every cosine might be negative.
    units = table / np.linalg.norm(table, axis=1, keepdims=True)  # each row over its length
    cosines = units @ units[row]
    cosines[row] = -np.inf  # so that the row itself cannot win
    return cosines.argmax()


check(nearest)

# %% [markdown]
# **3. Find the misaligned rows.** This function should get a table ready for the Projector. It
# raises no error, and it returns as many vectors as words, but the words get each other's vectors.
# Repair it.
#
# `vectorizer` is a `TextVectorization` layer, and `embedding` is the `Embedding` layer that reads
# its ids. The table may have spare rows at its end. Return a list of the words in alphabetical
# order, without the padding and the unknown token, and an array with each word's own vector.


# %% tags=["exercise"]
def words_and_vectors(vectorizer, embedding):
    """The vocabulary's real words in alphabetical order, and their vectors in the same order."""
    # Hint: Take the first word that is returned. What is its id, and which row does it get?
    # Hint: There are two faults. How many entries does each slice drop? What does `sorted` move?
    # Hint: A word's id is its place in the whole vocabulary, before anything is dropped or sorted.
    vocabulary = vectorizer.get_vocabulary()
    table = embedding.get_weights()[0]
    words = sorted(vocabulary[2:])
    # Faulty: vectors = table[1 : len(words) + 1]
    vectors = table[[vocabulary.index(word) for word in words]]
    return words, vectors


check(words_and_vectors)

# %% tags=["judge"]
from numpy.linalg import norm

from helpers.exercises.exercise import Exercise


def lines_up(export):
    """The first vocabulary is already in order, so that each fault is reported on its own."""
    for known, spare in [("bad film good", 0), ("the film was not dull", 0), ("plot a cast", 3)]:
        vocabulary = ["", "[UNK]", *known.split()]
        embedding = layers.Embedding(len(vocabulary) + spare, 4)
        embedding.build()
        table = embedding.get_weights()[0]
        answer = export(layers.TextVectorization(vocabulary=vocabulary), embedding)
        if not (isinstance(answer, tuple | list) and len(answer) == 2):
            return "Return two things: the words, and their vectors."
        words, vectors = [str(word) for word in answer[0]], np.asarray(answer[1])
        given, wanted = f"With the vocabulary {vocabulary},", sorted(known.split())
        if words != wanted:
            return f"{given} the words should be {wanted}, but yours are {words}."
        if vectors.shape != (len(words), 4):
            return (
                f"{given} and a table of shape {table.shape}, there should be one vector for each "
                f"word: shape {(len(words), 4)}. Yours have shape {vectors.shape}."
            )
        for word, vector in zip(words, vectors, strict=True):
            rows = np.flatnonzero(np.isclose(table, vector).all(axis=1)).tolist()
            if rows != [vocabulary.index(word)]:
                got = f"row {rows[0]}" if rows else "a vector that is not in the table"
                return f"{given} “{word}” has id {vocabulary.index(word)}, but you gave it {got}."
    return None


EXERCISES = [
    Exercise(
        cosine,
        cases=[(np.array([1.0, 0.0]), np.array([0.0, 5.0]))],
        random=lambda dice, size: (dice.array(size + 1) + 0.05, dice.array(size + 1) + 0.05),
        mistakes={
            "That is the dot product. Divide it by both lengths.": lambda a, b: a @ b,
            "Without brackets, x / p * q multiplies by q.": lambda a, b: a @ b / norm(a) * norm(b),
            "A length is the square root of the sum of squares.":
                lambda a, b: a @ b / (a @ a * (b @ b)),
        },
    ),
    Exercise(
        nearest,
        random=lambda dice, size: (dice.array(size + 1, 3) + 0.05, dice.randint(0, size)),
        mistakes={
            "Every word is nearest to itself. Leave its own row out.": lambda t, row: row,
            "The dot product favours long vectors. Use the cosine.":
                lambda t, row: np.where(np.arange(len(t)) == row, -np.inf, t @ t[row]).argmax(),
            "That is the row at the shortest distance. Compare directions, with the cosine.":
                lambda t, row: norm(t - t[row], axis=1).argsort()[1],
            "Taking a row out moves the later rows up. Return a number in the whole table.":
                lambda t, row: np.delete(t @ t[row] / norm(t, axis=1), row).argmax(),
        },
    ),
    Exercise(
        words_and_vectors,
        judge=lines_up,
        mistakes={
            "“bad” has id 2, but you gave it row 0":
                lambda v, e: (sorted(v.get_vocabulary()[2:]), e.get_weights()[0][:-2]),
            "“dull” has id 6, but you gave it row 2":
                lambda v, e: (sorted(v.get_vocabulary()[2:]), e.get_weights()[0][2:]),
            "the words should be": lambda v, e: (v.get_vocabulary()[2:], e.get_weights()[0][2:]),
        },
    ),
]  # fmt: skip

# %% [markdown] tags=["quiz"]
# ## Questions
#
# **You train the averaging model to tell reviews of horror films from reviews of comedies. Where on
# its line do "excellent" and "awful" end up?**
#
# - [ ] At opposite ends, as before :: They were opposite only because our labels were.
# - [x] Both fairly near the middle :: Neither says much about the genre. Words such as "gore" and
#   "funny" take the ends.
# - [ ] Together, at one of the ends :: They are both strong opinions, but an end is for words that
#   point to one label.
#
# **You train again with another seed. What stays much the same? Decide, then try it.**
#
# ```python
# again = train_classifier(training, settings=Settings(seed=1))
# for model in [classifier, again]:
#     print("wonderful:", model.vectors[words.index("wonderful")].round(1))
#     print("near actor:", *WordVectors(words, model.vectors).neighbours("actor"))
#     scores = dict(zip(words, model.word_scores()[:, 1]))
#     print("along the line:", *sorted(chosen, key=scores.get), end="\n\n")
# ```
#
# - [ ] The numbers in each word's vector :: The line points in a new direction each time, so the
#   vectors of two models cannot be compared with each other.
# - [ ] The eight neighbours of "actor" :: Thousands of words point almost the same way, and noise
#   picks the nearest eight.
# - [x] The order of words along the line :: The reviews decide how positive a word is. The seed
#   decides which way the line is turned.
#
# **You keep the averaging head. What would make the table spread over more directions?**
#
# - [ ] An embedding dimension of 64 :: It would still use one direction, and leave 63 nearly empty.
# - [ ] Five epochs in place of two :: Every one of the extra steps pushes along the same line.
# - [x] Eight genres to tell apart :: The Dense layer then has eight outputs, each with weights of
#   its own, so the rows are pushed in several directions.


# %% tags=["claim"]
def first_share(model):
    return PCA().fit(model.vectors).explained_variance_ratio_[0]


def trained_on(genres):
    """A review that names just one of the genres is labelled with it, and loses that word."""
    pattern = rf"(?i)\b(?:{'|'.join(genres)})\b"
    named = training.text.str.lower().str.findall(pattern).map(set)
    kept = training.assign(label=named.map(lambda found: min(found, default="")))
    kept = kept[named.map(len) == 1]
    kept.attrs = {}
    kept = kept.assign(text=kept.text.str.replace(pattern, "", regex=True))
    return train_classifier(kept, settings=Settings())


genre = trained_on(["comedy", "horror"])
towards_horror = genre.word_scores()[:, 1] / np.abs(genre.word_scores()[:, 1]).max()
place_of = dict(zip(genre.words, towards_horror, strict=True))
assert max(abs(place_of["excellent"]), abs(place_of["awful"])) < 0.3
assert place_of["gore"] > 0.6 and place_of["funny"] < -0.6

again = train_classifier(training, settings=Settings(seed=1))
assert abs(PCA().fit(again.vectors).components_[0] @ pca.components_[0]) < 0.8
assert np.corrcoef(again.word_scores()[:, 1], word_scores)[0, 1] > 0.9
shared = WordVectors(words, again.vectors).neighbours("actor").keys() & trained.neighbours("actor")
assert len(shared) <= 2 and np.sum(trained.units @ trained.unit("actor") > 0.95) > 2000

for changed in (Settings(embedding_dim=64), Settings(epochs=5)):
    assert first_share(train_classifier(training, settings=changed)) > 0.95
eight = ["horror", "comedy", "western", "musical", "documentary", "war", "animation", "thriller"]
assert first_share(trained_on(eight)) < 0.5

# %% [markdown]
# ## Remember
#
# - Cosine similarity compares directions. A word's neighbours are the words with the highest cosine
#   to it.
# - Vectors learn what their task asks for. These learned how positive a word is, not what it means.
# - The head shapes the table too. An average with one output pushes every row along one line.
# - An averaging model's logit is its bias, plus one contribution from each word.
#
# ## Further reading
#
# - [Principal Component Analysis, explained visually](https://setosa.io/ev/principal-component-analysis/)
#   lets you drag the points, and watch the directions follow.
# - [How to Use t-SNE Effectively](https://distill.pub/2016/misread-tsne/), by Wattenberg, Viégas
#   and Johnson, shows the ways in which a t-SNE map can mislead.
# - [Embedding Projector](https://arxiv.org/abs/1611.05469), by Smilkov and colleagues, is a short
#   account of the tool, and of the questions that people use it to ask.
#
# That completes the core of the course. Next: [08 · Word order](08_word_order.ipynb)
