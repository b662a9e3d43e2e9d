# %% [markdown]
# # 10 · Pretrained vectors
#
# **Other people have trained vectors on billions of words. When should you use theirs?**
#
# About 50 minutes. The first run downloads 90 MB. If it cannot, the lesson stops under "Load a
# table", and says there what to do. By the end you will be able to:
#
# - explore a borrowed table with neighbours, a map and analogies, and say where each misleads;
# - measure a social bias in it;
# - copy its rows into a Keras Embedding layer, and check that they line up with your ids;
# - decide whether to freeze it, to fine-tune it, or to do without it.

# %%
from pathlib import Path

import keras
import numpy as np
from gensim.models import Word2Vec
from gensim.test.utils import datapath

from helpers import check, load_imdb, load_vectors, tokenize, train_classifier
from helpers.data.downloads import DataUnavailable
from helpers.panels.analogy import analogy_panel
from helpers.panels.axis import axis_panel
from helpers.panels.neighbours import neighbours_panel
from helpers.panels.odd_one_out import odd_one_out_panel
from helpers.panels.transfer import transfer_panel
from helpers.panels.word_map import map_panel
from helpers.vectors.search import WordVectors

training, validation = load_imdb()

# %% [markdown]
# ## Load a table
#
# A table is **pretrained** if someone has already trained it, on other text and for another task.
# Ours is the Embedding layer of MiniLM, a small **transformer**: the kind of model behind today's
# language tools. We take only its rows for whole words, and leave the rest of it for lesson 14.
#
# The text below describes that table, but `SOURCE` can also be:
#
# - `"glove"`: Stanford's GloVe vectors, an 862 MB download;
# - `"spacy"`: the vectors of spaCy's large English model, if you have installed it;
# - the path of a GloVe, word2vec or fastText file;
# - `"reviews"`: word2vec vectors, trained here as in lesson 09. They need no network, but know far
#   less.

# %%
SOURCE = "minilm"

if SOURCE == "reviews":
    reviews = [tokenize(text) for text in training.text]
    pretrained = Word2Vec(reviews, vector_size=48, min_count=20, epochs=3, workers=2).wv
else:
    try:
        pretrained = load_vectors(SOURCE)
    except DataUnavailable as problem:
        way_on = 'Or go on without it: set SOURCE = "reviews" in this cell, and run all again.'
        raise DataUnavailable(f"{problem}\n\n{way_on}") from None

print(f"{len(pretrained):,} words of {pretrained.vector_size} dimensions")

# %% [markdown]
# Whatever its source, `pretrained` is a gensim `KeyedVectors`, which works like a dict from words
# to vectors: `pretrained["film"]` is one row. Its `index_to_key` lists the words in the order of
# the rows.
#
# Here is lesson 09's test, WordSim-353. People rated how alike 353 pairs of words are. The score is
# 1 if the cosines put the pairs in the same order as the people did, and near 0 if the two orders
# are unrelated.

# %%
_, ranking, _ = pretrained.evaluate_word_pairs(datapath("wordsim353.tsv"))
print(f"agreement with people: {ranking.statistic:.2f}")

# %% [markdown]
# None of the tables that we made from reviews in lesson 09 reached 0.6.
#
# **Predict:** "violin" is rare in film reviews. What will its neighbours be here?

# %%
table = WordVectors(pretrained.index_to_key, pretrained.vectors)  # the form that panels take
neighbours_panel({SOURCE: table}, "violin")

# %% [markdown] tags=["answer"]
# Other forms of the word, and other instruments, such as the cello. The table learned them from
# text in which violins are not rare.

# %% [markdown]
# Things to try:
#
# - Try "good". Is its opposite far away, as it was in lesson 07?
# - Try "bank" and "bat". Which of each word's meanings do you find?

# %% tags=["claim"]
assert ranking.statistic > 0.65
assert training.text.str.contains("violin").mean() < 0.005
assert {"violins", "cello", "flute"} <= set(table.neighbours("violin"))
assert "bad" in table.neighbours("good")
assert "banking" in table.neighbours("bank") and "river" not in table.neighbours("bank")
assert "batting" in table.neighbours("bat")

# %% [markdown]
# ## The same map, from another table
#
# In lesson 07 we drew a map of 25 words, and they fell on one line from complaint to praise. We
# train that model again, and draw the very same words from both tables. The colours still come
# from that model: they show how positive it finds each word. So this map can show only words that
# both tables have.
#
# **Predict:** will the animals form one group this time, and the numbers another? And will the
# praise stay apart from the complaints?

# %%
classifier = train_classifier(training)
rows = [row for row, word in enumerate(classifier.words) if word in pretrained]
shared = [classifier.words[row] for row in rows]  # the words that both tables have
stages = {
    "in lesson 07's table": WordVectors(shared, classifier.vectors[rows]),
    "in the pretrained table": WordVectors(shared, pretrained[shared]),
}
dense_weights = classifier.model.layers[-1].get_weights()[0][:, 0]
word_scores = classifier.vectors[rows] @ dense_weights

chosen = """excellent wonderful superb great good enjoyable awful terrible boring bad dull waste
dog cat horse two three four actor actress director mother father paris london"""
map_panel(stages, word_scores, chosen.split())

# %% [markdown] tags=["answer"]
# The animals are together, and so are the numbers, though the flat map crowds other words in beside
# them. By cosine, which uses every dimension, each animal, number, job, parent and city has one of
# its own kind as its nearest word among the 25. In lesson 07's table, fewer than half do.
#
# But praise and complaint now share one side of the map. "Wonderful" and "awful" fit in the same
# sentences, so this table finds them fairly alike.

# %% [markdown]
# Things to try:
#
# - Switch between the two tables in the menu, and follow the three numbers.
# - The cities lie close to the animals, and the numbers close to the people. Does the table confuse
#   them? Read the axes first: these two directions hold only about a quarter of the variance, so
#   words that are far apart can land side by side.

# %% tags=["claim"]
from sklearn.decomposition import PCA
from sklearn.metrics import silhouette_score

mapped = chosen.split()
kinds = np.repeat(
    range(6), [12, 3, 3, 3, 2, 2]
)  # verdicts, animals, numbers, jobs, parents, cities
of_their_kind = []
for stage in stages.values():
    units = np.array([stage.unit(word) for word in mapped])
    closest = (units @ units.T - 2 * np.eye(25)).argmax(axis=1)
    of_their_kind.append(np.sum((kinds[closest] == kinds)[12:]))
assert of_their_kind[0] <= 6 and of_their_kind[1] == 13, of_their_kind

flat = PCA(2).fit(pretrained[mapped])
points = flat.transform(pretrained[mapped])
assert silhouette_score(points[12:18], kinds[12:18]) > 0.7
beside = [np.linalg.norm(points - point, axis=1).argsort()[1] for point in points]
assert (kinds[beside] != kinds)[12:18].any()
sides = np.sign(points[:, 0])
assert abs(sides[:12].sum()) == 12 and (sides[12:] == -sides[0]).all()
assert pretrained.similarity("wonderful", "awful") > 0.3
assert 0.2 < flat.explained_variance_ratio_.sum() < 0.3
centres = np.array([points[kinds == kind].mean(axis=0) for kind in range(6)])
assert np.linalg.norm(centres[:5] - centres[5], axis=1).argmin() == 1
assert np.linalg.norm(centres - centres[2], axis=1).argsort()[1] in (3, 4)
assert pretrained.n_similarity(mapped[15:18], mapped[18:23]) < 0.3
assert pretrained.n_similarity(["paris", "london"], ["dog", "cat", "horse"]) < 0.3

# %% [markdown]
# ## Analogies
#
# "Man is to king as woman is to what?" Subtracting two vectors, king − man, gives the arrow that
# leads from "man" to "king". It is called their **offset**. If that arrow means "make it royal",
# then the same arrow from "woman" should end near the answer.

# %% [markdown]
# ![Four made-up word vectors form a parallelogram. The arrow from man to king, repeated from
# woman, ends beside queen.](drawings/10_parallelogram.png)

# %% [markdown]
# Here is the drawing's sum, one place at a time. With NumPy arrays it is just `woman + king - man`.

# %%
man, king, woman = [1, 2], [2, 5], [5, 1]
target = []
for place in range(2):
    offset = king[place] - man[place]
    target.append(woman[place] + offset)
target

# %% [markdown]
# The panel does the same with the real vectors, each scaled to length 1. No word lies exactly at
# the target, so it lists the words with the highest cosine to it.
#
# **Predict:** the famous answer is "queen". Is it really the nearest word?

# %%
analogy_panel(table)

# %% [markdown] tags=["answer"]
# No: the nearest word is "king". "Queen" wins only once the three words in the question are ruled
# out, which gensim does silently. "Man" and "woman" are alike, so taking one away and adding the
# other leaves us close to "king".

# %% [markdown]
# Things to try:
#
# - Try france, paris, japan. Then try cow, milk, hen.
# - Now try finger, hand, toe, and then bird, fly, fish. Demonstrations show only the ones that
#   work.
#
# gensim comes with a standard list of analogies, four words to a line. We keep those whose words
# the table has, and take every 40th to save time. `table.unit` gives a word's vector at length 1,
# and `table.nearest(vector, 4)` the four words nearest to a vector, best first.

# %%
lines = Path(datapath("questions-words.txt")).read_text(encoding="utf-8").lower().splitlines()
questions = [line.split() for line in lines if not line.startswith(":")]  # ":" marks a heading
questions = [four for four in questions if all(word in pretrained for word in four)][::40]

right = {"ruled out": 0, "allowed": 0}
for a, b, c, answer in questions:
    nearest = list(table.nearest(table.unit(c) + table.unit(b) - table.unit(a), 4))
    others = [word for word in nearest if word not in (a, b, c)]
    right["allowed"] += nearest[0] == answer  # True counts as 1
    right["ruled out"] += others[0] == answer

for rule, count in right.items():
    print(f"question words {rule}: {count / len(questions):.0%} of {len(questions)} right")

# %% [markdown]
# Almost every right answer depends on ruling out the question's own words.


# %% tags=["claim"]
def solved(a, b, c):
    return pretrained.most_similar([b, c], [a], topn=1)[0][0]


assert target == [6, 4]
assert right["ruled out"] > 20 * right["allowed"]
royal = table.unit("king") - table.unit("man") + table.unit("woman")
assert list(table.nearest(royal, 2)) == ["king", "queen"]
assert solved("man", "king", "woman") == "queen" and "woman" in table.neighbours("man")
assert solved("france", "paris", "japan") == "tokyo" and solved("cow", "milk", "hen") == "eggs"
assert solved("finger", "hand", "toe") not in ("foot", "feet")
assert not solved("bird", "fly", "fish").startswith("swim")

# %% [markdown]
# ## The odd one out
#
# To find the word that does not belong, average the group's vectors, and pick the word with the
# lowest cosine to that mean. In gensim this is `doesnt_match`.
#
# **Predict:** which of "piano violin guitar potato flute" will it pick? And which of
# "two four six seven"?

# %%
odd_one_out_panel(table)

# %% [markdown] tags=["answer"]
# It picks "potato". But type the numbers, and it picks "two", not "seven". Odd and even numbers
# are used in much the same sentences, and sentences are all that the table has seen.

# %% [markdown]
# Things to try:
#
# - Try "apple banana cherry microsoft", then "apple google microsoft banana". "Apple" fits in both.
# - Try "London, Paris, New York, Tokyo, banana". With commas, a name of two words stays together.

# %% tags=["claim"]
from helpers.drawing.phrases import Phrases, items_of

for group, odd in {
    "piano violin guitar potato flute": "potato",
    "two four six seven": "two",
    "apple banana cherry microsoft": "microsoft",
    "apple google microsoft banana": "banana",
}.items():
    assert pretrained.doesnt_match(group.split()) == odd
places = Phrases(table, items_of("London, Paris, New York, Tokyo, banana"))
found = list(places.cosines(sum(map(places.unit, places.words))))
assert "New York" in found and found[-1] == "banana"

# %% [markdown]
# ## An axis from any two words
#
# An offset is also a direction, so it can serve as a ruler, called a **semantic axis**. Take a
# third word's cosine with hot − cold. If it is above zero, the word leans towards "hot". If it is
# below zero, the word leans towards "cold".

# %% [markdown]
# ![Made-up vectors for cold, hot, snow, chair and oven. Their cosines with the arrow from cold to
# hot place the last three along one line.](drawings/10_axis.png)

# %% [markdown]
# **Predict:** with the real vectors, which of ice, snow, winter, rain, chair, summer, desert, oven
# and fire will lean furthest towards "hot"?

# %%
axis_panel(table, "cold", "hot", "ice snow winter rain chair summer desert oven fire")

# %% [markdown] tags=["answer"]
# "Summer". The cold end is as you would expect, with winter, snow and ice. But "fire" sits in the
# middle, and "desert" leans towards "cold". Not everything that you know is in the table.

# %% [markdown]
# Things to try:
#
# - Try "poor" to "rich", with "peasant teacher banker millionaire".
# - Try "small" to "large", with "ant cat elephant whale". Then add animals of your own, until one
#   is out of order.


# %% tags=["claim"]
def leaning(left, right, text):
    return Phrases(table, text.split()).cosines(table.unit(right) - table.unit(left))


heat = leaning("cold", "hot", "ice snow winter rain chair summer desert oven fire")
assert next(iter(heat)) == "summer" and abs(heat["fire"]) < 0.03
assert max(heat[word] for word in ("winter", "snow", "ice", "desert")) < -0.1
for left, right_end, order in [
    ("poor", "rich", "millionaire banker teacher peasant"),
    ("small", "large", "whale elephant cat ant"),
]:
    assert list(leaning(left, right_end, order)) == order.split()
assert list(leaning("small", "large", "mouse dog")) == ["mouse", "dog"]

# %% [markdown]
# ## The same tool finds social bias
#
# The vectors record how words were used in a great deal of text, and that includes its
# stereotypes. This is called **social bias**. It has nothing to do with a Dense layer's bias, which
# is just a weight. None of the jobs below has a gender in its definition.
#
# **Predict:** will they all sit at zero between "he" and "she"?

# %%
jobs = "nurse dancer librarian secretary teacher lawyer engineer mechanic carpenter soldier"
axis_panel(table, "he", "she", jobs)

# %% [markdown] tags=["answer"]
# No. Librarian, dancer and nurse lean towards "she", and carpenter, soldier and mechanic towards
# "he".

# %% [markdown]
# Before we believe a picture like that, we should ask whether it could be chance. One pair of words
# is a noisy ruler, so we measure with five pairs. Above zero means towards the female word. And
# even a direction that means nothing gives cosines that are not quite zero, so we try 1,000 random
# directions to see how large those are.

# %%
ends = [("he", "she"), ("man", "woman"), ("his", "her"), ("boy", "girl"), ("father", "mother")]
axes = np.array([table.unit(female) - table.unit(male) for male, female in ends])
for job in ["nurse", "teacher", "carpenter"]:
    if job in pretrained:
        leans = pretrained.cosine_similarities(pretrained[job], axes)  # one for each pair
        print(f"{job:>9}: {leans.mean():+.2f}, from {leans.min():+z.2f} to {leans.max():+.2f}")

random_axes = np.random.default_rng(0).normal(size=(1000, pretrained.vector_size))
chance = pretrained.cosine_similarities(pretrained["teacher"], random_axes).std()
print(f"a random direction typically gives ±{chance:.2f}")

# %% tags=["claim"]
gender = leaning("he", "she", jobs)
assert set(list(gender)[:3]) == {"librarian", "dancer", "nurse"} and gender["nurse"] > 0.1
assert set(list(gender)[-3:]) == {"carpenter", "soldier", "mechanic"} and gender["mechanic"] < -0.1
for job, side in [("nurse", 1), ("carpenter", -1)]:
    leans = side * pretrained.cosine_similarities(pretrained[job], axes)
    assert leans.min() > 0 and 1.7 < leans.mean() / chance < 2.6
assert abs(pretrained.cosine_similarities(pretrained["teacher"], axes).mean()) < 1.2 * chance

# %% [markdown]
# "Nurse" leans towards the female word on every ruler, and "carpenter" towards the male word, both
# by about twice what chance gives. The lean of "teacher" is small enough to be noise. A lean is a
# fact about the text, not about who can do a job, and a two-ended axis is itself a crude picture of
# gender.
#
# It matters because a model built on these vectors inherits the lean. One that ranks job
# applications could act on it without ever being told anyone's gender. Test the finished system on
# the people it affects; a look at its vectors cannot clear it.
#
# ## Put the table into Keras
#
# Our vocabulary and the pretrained table put their words in different orders, so we cannot use its
# rows as they stand. We make a matrix of zeros with a row for each of our ids, and copy the vectors
# into it word by word. A word that the table lacks, a **miss**, keeps its zeros.

# %%
words = classifier.words  # ids 0 and 1 are padding and the unknown word
matrix = np.zeros((len(words), pretrained.vector_size), dtype="float32")
misses = []
for id_, word in enumerate(words[2:], start=2):
    if word in pretrained:
        matrix[id_] = pretrained[word]
    else:
        misses.append(word)
print(f"{len(misses):,} misses in {len(words):,} words, such as", misses[:3] + misses[500:503])

# %% [markdown]
# `weights=[matrix]` makes the layer start from our matrix instead of random numbers. It is a list
# because some layers have several arrays of weights. `trainable=False` **freezes** the layer:
# training will leave it as it is.

# %%
layer = keras.layers.Embedding(
    len(words), pretrained.vector_size, weights=[matrix], trainable=False, mask_zero=True
)
film_id = words.index("film")
np.allclose(layer(np.array(film_id)), pretrained["film"])  # equal, apart from rounding?

# %% tags=["claim"]
assert np.array_equal(layer(np.array(rows)), pretrained[shared]) and not layer.trainable_weights
assert not matrix[[words.index(word) for word in misses]].any()

# %% [markdown]
# Always make that last check. If the rows are out by one, every word gets another word's vector,
# and no error tells you so.
#
# ## Does it help?
#
# Starting from what another task has learned is called **transfer learning**. There are three ways
# to train lesson 05's averaging model. Its Dense layer learns in all three.
#
# - **From scratch:** the table starts random, and learns.
# - **Frozen:** the table starts pretrained, and stays as it is.
# - **Fine-tuned:** the table starts pretrained, and goes on learning.

# %% [markdown]
# ![A tiny table before and after training, in three ways. The rows that training sees change when
# it starts from scratch or fine-tunes. Frozen, none changes.](drawings/10_three_ways.png)

# %% [markdown]
# The panel trains all three, and tf-idf as a baseline, on more and more reviews. From scratch, the
# table has lesson 05's 16 dimensions. The pretrained one is first shifted and scaled, so that its
# numbers suit our learning rate.
#
# **Predict:** with 200 reviews, will fine-tuning beat starting from scratch? And which of the three
# will do worst with 20,000?

# %%
comparison = transfer_panel(table, training, validation)
comparison

# %% [markdown] tags=["answer"]
# With 200 reviews, fine-tuned vectors are a few points ahead of starting from scratch: they already
# know that "superb" is like "terrific". Even so, plain tf-idf is about as good.
#
# That lead is gone by 5,000 reviews. With all 20,000, the frozen table comes last, and fine-tuning
# only draws level with starting from nothing.

# %% [markdown]
# Things to try:
#
# - Set **Most reviews** to 200, and change the seed, which draws other reviews. How far do the
#   scores move? Does fine-tuning still beat starting from scratch?
# - Set `SOURCE = "reviews"`, and run all again. Those vectors know less, but they know about films.
#   Do they help?

# %% tags=["claim"]
scratch, frozen, tuned, tfidf = comparison.accuracies.values()
assert 0.015 < tuned[200] - scratch[200] < 0.08
assert abs(tuned[200] - tfidf[200]) < 0.03 and "terrific" in table.neighbours("superb")
assert abs(tuned[5000] - scratch[5000]) < 0.015 and abs(tuned[20_000] - scratch[20_000]) < 0.01
assert frozen[20_000] < min(scratch[20_000], tuned[20_000], tfidf[20_000]) - 0.03

for seed in (1, 2):
    few = training.groupby("label").sample(100, random_state=seed)
    new = [comparison.new_run(way, few, seed).finish() for way in ("from scratch", "fine-tuned")]
    assert new[0].evaluate(validation) < new[1].evaluate(validation)

# %% [markdown]
# ## The limit: one vector for each word
#
# A table gives "bank" one row, beside a river or holding your money.

# %%
for word in ["money", "river", "piano"]:
    print(f"bank and {word}: {pretrained.similarity('bank', word):.2f}")

# %% tags=["claim"]
money, river, piano = (pretrained.similarity("bank", word) for word in ("money", "river", "piano"))
assert money > river > piano + 0.15

# %% [markdown]
# The row is a compromise: nearest to the commoner meaning, with something of the other. MiniLM
# itself has an answer to this, and to our misses. It splits a rare word into pieces that it does
# have rows for ([lesson 13](13_subwords.ipynb)). Then its later layers mix each token's vector with
# those around it, so that "bank" comes out differently in each sentence
# ([lesson 14](14_words_in_context.ipynb)).

# %% [markdown] tags=["aside"]
# ## Word vectors in spaCy
#
# The spaCy library wraps a table in objects. Calling a loaded model on a text gives its tokens, and
# `has_vector` says whether a token is in the table. This code needs spaCy's large English model,
# and the project's `docs/data.md` says how to get it.

# %% tags=["aside"]
try:
    import spacy

    dog, fox, the, typo = spacy.load("en_core_web_lg")("dog fox the flimmzorp")
    print({token.text: token.has_vector for token in (dog, fox, the, typo)})
    print(f"dog and fox: {dog.similarity(fox):.5f}")
    print(f"dog and the: {dog.similarity(the):.5f}")
except (ImportError, OSError):
    print("spaCy or its large English model is not installed.")

# %% [markdown]
# ## Exercises
#
# **1. Line up the rows.** `words` is a list of strings. `known` is a dict from words to their
# vectors, each a NumPy array of `dimension` numbers.


# %% tags=["exercise"]
def embedding_matrix(words, known, dimension):
    """An array whose row i is the vector of words[i], or zeros if it has none."""
    # Hint: What shape must the result have, however many of the words are missing?
    # Hint: Start with zeros everywhere. Then fill a row only if its word is in `known`.
    matrix = np.zeros((len(words), dimension))
    for row, word in enumerate(words):
        if word in known:
            matrix[row] = known[word]
    return matrix


check(embedding_matrix)

# %% [markdown]
# **2. An analogy.** The arguments are three NumPy vectors. Use them as they are, without scaling.


# %% tags=["exercise"]
def analogy_target(a, b, c):
    """The point to search near for "a is to b as c is to what?"."""
    # Hint: Look at the parallelogram again. Which of its corners are `a`, `b` and `c`?
    # Hint: What must you add to `a` to get `b`? That is the arrow to repeat.
    return c + (b - a)


check(analogy_target)

# %% [markdown]
# **3. Repair the layer.** This function runs without an error, but it has three faults.
#
# `vocabulary` is a list of words, with no entries for padding or the unknown word. Those two have
# the ids 0 and 1, and the words follow in order. `their_rows` is a pretrained table, as a NumPy
# array, and the list `their_words` names its rows.
#
# Return an Embedding layer that gives each word's id its pretrained vector, and gives zeros for
# ids 0 and 1 and for a miss. The layer must mask padding, and training must not change it.


# %% tags=["exercise"]
def frozen_layer(vocabulary, their_words, their_rows):
    """An Embedding layer with a row for each of our ids, copied from a pretrained table."""
    # Hint: Which id does the first word of `vocabulary` have? Which row does its vector go to?
    # Hint: The other two faults are things left unsaid. Compare the layer with the lesson's.
    shape = (len(vocabulary) + 2, their_rows.shape[1])
    matrix = np.zeros(shape, dtype="float32")
    for place, word in enumerate(vocabulary):
        if word in their_words:
            # Faulty: matrix[place] = their_rows[their_words.index(word)]
            matrix[place + 2] = their_rows[their_words.index(word)]
    # Faulty: return keras.layers.Embedding(shape[0], shape[1], weights=[matrix])
    return keras.layers.Embedding(
        shape[0], shape[1], weights=[matrix], trainable=False, mask_zero=True
    )


check(frozen_layer)

# %% tags=["judge"]
from helpers.exercises.exercise import Dice, Exercise


def lined_up(build):
    dice = Dice(0)
    examples = [(["film", "plot", "zzz", "dull"], ["dull", "the", "film", "plot"])]
    examples += [(dice.sample("abcdefg", n), dice.sample("abcdefg", 8 - n)) for n in range(1, 7)]
    for vocabulary, theirs in examples:
        rows = dice.array(len(theirs), dice.randint(2, 5)) + 0.05
        layer = build(list(vocabulary), list(theirs), rows.copy())
        if not isinstance(layer, keras.layers.Embedding):
            return "Return the Embedding layer itself."
        ours = ["padding", "the unknown word", *vocabulary]
        if (layer.input_dim, layer.output_dim) != (len(ours), rows.shape[1]):
            return (
                f"For the vocabulary {vocabulary}, the table needs {len(ours)} rows of "
                f"{rows.shape[1]} numbers, but has {layer.input_dim} of {layer.output_dim}."
            )
        known = {f"the vector of “{word}”": row for word, row in zip(theirs, rows, strict=True)}
        known["zeros"] = np.zeros(rows.shape[1])
        for id_, row in enumerate(np.asarray(layer(np.arange(len(ours))))):
            wanted = f"the vector of “{ours[id_]}”" if ours[id_] in theirs else "zeros"
            given = next((name for name in known if np.allclose(known[name], row)), "other numbers")
            if given != wanted:
                return f"For the vocabulary {vocabulary}, id {id_} gives {given}, not {wanted}."
        if layer.trainable_weights:
            return "The rows line up, but training would change them. Freeze the layer."
        if not layer.mask_zero:
            return "The rows line up and are frozen, but padding is not masked."
    return None


def changed(**settings):
    def build(*arguments):
        layer = frozen_layer(*arguments)
        for name, value in settings.items():
            setattr(layer, name, value)
        return layer

    return build


EXERCISES = [
    Exercise(
        embedding_matrix,
        random=lambda dice, size: (
            list(dict.fromkeys(dice.words(size))),
            {word: dice.array(1 + size // 2) for word in dice.words(size + 2)},
            1 + size // 2,
        ),
        mistakes={
            "Skipping a missing word shifts every later row. Give it a row of zeros.":
                lambda words, known, dim: [known[word] for word in words if word in known],
            "The rows must follow your vocabulary's order, not the pretrained table's.":
                lambda words, known, dim: list(known.values()),
        },
    ),
    Exercise(
        analogy_target,
        random=lambda dice, size: tuple(dice.array(3, size + 1)),
        mistakes={
            "The offset goes from a to b, so it is b - a.": lambda a, b, c: a - b + c,
            "That is the offset itself. Now add it to c.": lambda a, b, c: b - a,
        },
    ),
    Exercise(
        frozen_layer,
        judge=lined_up,
        mistakes={
            "id 2 gives the vector of “dull”, not the vector of “film”":
                lambda ours, theirs, rows: frozen_layer(ours, ours[: len(rows)], rows),
            "Freeze the layer": changed(trainable=True),
            "padding is not masked": changed(mask_zero=False),
        },
    ),
]  # fmt: skip

# %% [markdown] tags=["quiz"]
# ## Questions
#
# **"Superb" never occurs in your training reviews, but the pretrained table has it. Which model can
# tell that it is praise?**
#
# - [ ] The one trained from scratch :: It has never met the word, so it reads it as unknown.
# - [x] The one with the frozen table :: The word's row is like those of other praise, and the
#   Dense layer has learned what to make of such rows.
# - [ ] Neither, since it had no label :: The Dense layer has a weight for each dimension, not for
#   each word. So it can score any row, and it finds "superb" positive.
#
# **Why does the frozen table come last when there are plenty of reviews?**
#
# - [ ] It memorises the training reviews :: It scores hardly better on them than on the validation
#   reviews.
# - [ ] It cannot tell "good" from "bad" :: The two rows are near each other, but not the same. The
#   Dense layer finds the difference, and scores one as positive and the other as negative.
# - [ ] It needs more epochs than the others :: More training wins back a few points. But even a
#   Dense layer that is trained until it stops improving stays behind.
# - [x] It has too few weights that can learn :: Only the Dense layer's 385 weights move, and they
#   must set the scores of 10,000 words at once. The others can correct each word's row by itself.
#   So the frozen model cannot even fit its training reviews, which is called **underfitting**.

# %% tags=["claim"]
from sklearn.linear_model import LogisticRegression

without = training[~training.text.str.lower().str.contains("superb")]
assert "superb" not in comparison.new_run("from scratch", without, 0).classifier.words
fixed = comparison.new_run("frozen", without, 0).finish()
kernel, bias = fixed.model.layers[-1].get_weights()
score = dict(zip(fixed.words, fixed.vectors @ kernel[:, 0], strict=True))
typical = np.std(list(score.values()))
assert min(score["superb"], score["good"], -score["bad"]) > typical
assert kernel.size + bias.size == 385 and len(fixed.words) == 10_000
on_training = fixed.evaluate(without)
assert on_training - fixed.evaluate(validation) < 0.025 and on_training < scratch[20_000] - 0.02


def averages(frame):
    texts = fixed.encode(frame.text)
    return texts.counts(len(fixed.words)) @ fixed.vectors / texts.lengths[:, None]


# The best head that there is, and the best with a quarter of the weights.
seen, unseen, best = averages(training), averages(validation), {}
for columns in (384, 96):
    whiten = PCA(whiten=True).fit(seen[:, :columns])  # so that the solver soon reaches the end
    head = LogisticRegression().fit(whiten.transform(seen[:, :columns]), training.label)
    best[columns] = head.score(whiten.transform(unseen[:, :columns]), validation.label)
assert frozen[20_000] + 0.01 < best[384] < scratch[20_000] - 0.015, best
assert best[96] < best[384] - 0.03, best

# %% [markdown]
# ## Remember
#
# - Pretrained vectors know far more about words than our own did, stereotypes included.
# - Analogies work less well than their fame suggests.
# - Copy rows by word, never by position, and check one.
# - Borrowed vectors help most when labels are few. With many labels, a frozen table holds a model
#   back. Either way, measure against a baseline.
# - A table has one vector for each word. Transformers start there, and add the context.
#
# ## Further reading
#
# - [Fair is Better than Sensational](https://arxiv.org/abs/1905.09866), by Nissim, van Noord and
#   van der Goot, shows how ruling out the question's words has distorted famous analogies.
# - [Semantics derived automatically from language corpora contain human-like
#   biases](https://arxiv.org/abs/1608.07187), by Caliskan, Bryson and Narayanan, turns our five
#   rulers into a proper statistical test.
# - [Using pre-trained word embeddings](https://keras.io/examples/nlp/pretrained_word_embeddings/)
#   is Keras's own example, with GloVe under a convolutional head.
#
# Next: [11 · Your own data](11_your_own_data.ipynb)
