# %% [markdown]
# # 06 · The playground
#
# **Which settings matter, and which do nothing?**
#
# About 45 minutes. By the end you will be able to:
#
# - say what the vocabulary size, the dimension, the length and the padding each do to accuracy;
# - explain why an average needs its mask;
# - tell a real difference between two models from noise;
# - find the faults in an unfair experiment.

# %%
from dataclasses import replace

import numpy as np
import pandas as pd

from helpers import Settings, check, load_imdb, train_classifier
from helpers.drawing import palette
from helpers.drawing.charts import new_axes, picture
from helpers.models.training import Run
from helpers.panels.code import code_panel
from helpers.panels.playground import Playground
from helpers.panels.sweep import sweep_panel

training, validation = load_imdb()

# %% [markdown]
# ## The controls
#
# Training chooses a model's weights, but someone has to choose its settings, such as the size of
# the table. Their standard name is **hyperparameters**. The playground has a control for each.
# Whenever you move one, a new model trains on all 20,000 reviews.

# %% [markdown] tags=["slide"]
# ![The five stages from a review to its verdict, with the playground's controls listed under the
# stage that each one changes](drawings/06_where_the_controls_act.png)

# %% [markdown] tags=["slide"]
# Three things here are new.
#
# - The **seed** is a number that fixes the random choices: the starting weights, and which reviews
#   go into which batch. The same settings with the same seed give the same result.
# - The **convolution** head looks for telling runs of three words.
# - The **GRU** head reads the vectors one at a time, in order, and keeps a small running memory. It
#   takes a few seconds to train, and **Stop** ends a run early.
#
# Lesson 08 opens up both of these heads. For now, treat them as two more ways to combine vectors.
#
# **Predict:** which hurts more, cutting the vocabulary size from 10,000 to 100, or the embedding
# dimension from 16 to 1? Try each, and press **Reset** in between.

# %% tags=["slide"]
playground = Playground(training, validation)
playground

# %% [markdown] tags=["answer", "on-slide"]
# The vocabulary, by far. With 100 words the model loses about 15 points, because most of the
# telling words become unknown. With one dimension it loses only a few.

# %% [markdown]
# The top of the panel shows one review as the model gets it, and the shape after each layer. Below
# are the two curves, and the common words that the model finds most telling. If a digit is among
# them, think of "7/10".
#
# The training curve jumps as the second epoch begins, when the model starts to meet reviews that it
# has already learned from. The validation curve has no such jump.

# %% tags=["claim"]
from functools import cache

from helpers.text import UNKNOWN


@cache
def score(**changes):
    return train_classifier(training, settings=Settings(**changes)).evaluate(validation)


assert playground.classifier.evaluate(validation) == score()
assert 0.13 < score() - score(vocab_size=100) < 0.19
assert 0.01 < score() - score(embedding_dim=1) < 0.045
ranked, strengths = playground.classifier.words, playground.classifier.word_scores()[:, 1]
assert np.mean(np.argsort(-np.abs(strengths[:2000]))[:50] >= 100) > 0.9
assert {"the", "of"} <= set(ranked[UNKNOWN + 1 : 8])
batches, checks = (np.array(line)[:, 1] for line in playground.content.history.values())
assert batches[80:90].mean() - batches[70:80].mean() > 0.025 > checks[2] - checks[1]

# %% [markdown] tags=["slide"]
# ## How much is noise?
#
# Before you compare two settings, find out how much the score moves when no setting does.
#
# **Predict:** five models differ only in their seed. How far apart are the best and the worst?

# %% tags=["slide"]
accuracies = []
for seed in range(5):
    seeded = train_classifier(training, settings=Settings(seed=seed))
    accuracies.append(seeded.evaluate(validation))
    print(f"seed {seed}: {accuracies[-1]:.1%}")
print(f"best minus worst: {100 * (max(accuracies) - min(accuracies)):.1f} points")

# %% [markdown] tags=["answer", "on-slide"]
# A few tenths of a point. That wobble is **noise**: it tells you nothing about the settings. Some
# settings are much noisier than these, so do not trust a gap of under a point between single runs.

# %% tags=["claim"]
assert 0.001 < np.ptp(accuracies) < 0.008

# %% [markdown]
# ## Nine experiments
#
# Go back to the playground, and work through its **Preset** menu. For each preset:
#
# 1. Choose it, wait for the result, and press **Pin this run** to keep that result on screen.
# 2. The playground names one control to move. Decide what you expect, then move it.
# 3. Only then open the explanation here. **Clear pins** makes room for the next experiment.
#
# <details><summary>Few words</summary>
#
# > Accuracy climbs from under 70% to well over 80% by 1,000 words, and hardly moves past 10,000.
# > The commonest words are ones like "the" and "of". The telling ones come further down the list.
#
# </details>
# <details><summary>One number a word</summary>
#
# > Even one dimension loses only two or three points. One number is enough to say how positive a
# > word is, and that is all this task asks. It is only slower to learn: give it five epochs.
#
# </details>
# <details><summary>Ten tokens</summary>
#
# > More text helps a lot at first, then levels off once most reviews fit.
#
# </details>
# <details><summary>Openings only</summary>
#
# > The last 25 tokens beat the first 25 by several points. A likely reason is that reviewers open
# > with the plot, and end with their verdict.
#
# </details>
# <details><summary>Mostly padding</summary>
#
# > The mask lifts accuracy from under 70% to nearly 90%. Without it, seven of every ten vectors
# > in the average are the padding's. The next section shows why that is so harmful.
#
# </details>
# <details><summary>Masked average</summary>
#
# > Nothing changes at all, to the last digit. The padding is skipped wherever it is.
#
# </details>
# <details><summary>Unmasked GRU</summary>
#
# > Now the side matters enormously. With zeros at the end, the GRU reads a long stretch of nothing
# > after the review, and forgets it. With zeros at the front, the review is fresh in its memory.
#
# </details>
# <details><summary>Flatten memorises</summary>
#
# > Flatten soon reaches almost 100% on the training set. The average memorises more slowly, so the
# > gap between its two curves is smaller. Their validation scores are close, as in lesson 05.
#
# </details>
# <details><summary>Windows of three</summary>
#
# > The plain average is a point or two better. The convolution keeps only each pattern's strongest
# > match, where the average hears from every word.
#
# </details>

# %% tags=["claim"]
sides = [train_classifier(training, settings=Settings(padding=side)) for side in ("pre", "post")]
assert np.array_equal(sides[0].vectors, sides[1].vectors)
lengths = [score(max_length=length) for length in (10, 100, 300, 800)]
assert lengths[1] - lengths[0] > 0.1 and abs(lengths[3] - lengths[2]) < 0.01
assert np.mean(sides[0].encode(training.text).lengths <= 300) > 0.7

# %% [markdown]
# ## Why the unmasked average fails
#
# Padding is id 0, and row 0 of the table is trained like any other. With no mask, that row makes up
# most of the average. A review of 160 words, padded to 800, is one fifth words and four fifths
# row 0. Here is the same mixture in miniature.

# %% [markdown] tags=["slide"]
# ![Eight copies of the padding's row and two words: a change in row 0 flips the sign of the
# unmasked average, and leaves the masked average alone](drawings/06_padding_in_the_average.png)

# %% [markdown]
# So it matters how row 0 behaves during training. `Run` is `train_classifier` taken one step at a
# time, which lets us look at the table after every step. We follow the first of the 16 numbers in
# two of its rows.
#
# **Predict:** which moves further in a step: the row for "excellent", or the padding's?

# %%
run = Run(training, validation=None, settings=Settings(max_length=800, mask=False))
excellent = run.classifier.words.index("excellent")

padding_trail, word_trail = {}, {}
for step in run.steps():
    table = run.weights()[0].numpy()  # the table is the first of the model's weights
    padding_trail[step] = table[0, 0]
    word_trail[step] = table[excellent, 0]

axes = new_axes("With no mask, the padding's row leaps about", "Training step", "Its first number")
axes.plot(list(padding_trail.values()), color=palette.MUTED, label="the padding's row")
axes.plot(list(word_trail.values()), color=palette.POSITIVE, label='the row for "excellent"')
axes.legend(frameon=False)
picture(axes)

# %% [markdown] tags=["answer"]
# The padding's, by more than ten times. Keras's Adam moves a row further when more places in a
# batch push it the same way, and each of these batches holds over a hundred thousand zeros.

# %% tags=["claim"]
import keras

zeros = run.classifier.padded(training.text) == 0
padding_move, word_move = (
    np.abs(np.diff(list(trail.values()))).mean() for trail in (padding_trail, word_trail)
)
assert padding_move > 10 * word_move and 0.68 < zeros.mean() < 0.74 and zeros[:250].sum() > 1e5
masked = Run(training, None, Settings(max_length=800))
assert np.array_equal(masked.weights()[0][0], masked.finish().vectors[0])
assert np.abs(run.weights()[1]).mean() < np.abs(masked.weights()[1]).mean() / 10
held = Run(training, None, Settings(max_length=800, mask=False))
for _ in held.steps():
    held._weights[0][0] = 0
worst, still, best = (r.classifier.evaluate(validation) for r in (run, held, masked))
assert still - worst > 0.8 * (best - worst)
unmasked = [score(max_length=800, mask=False, seed=seed) for seed in range(4)]
assert min(unmasked) > 0.49 and max(unmasked) < 0.75 and np.ptp(unmasked) > 3 * np.ptp(accuracies)

probe = keras.Sequential([keras.layers.Embedding(2, 1, embeddings_initializer="zeros")])
probe.compile("adam", "mean_squared_error")
probe.train_on_batch(np.array([[0] * 100 + [1]]), np.ones((1, 101, 1)))
often, once = probe.get_weights()[0][:, 0]
assert often > 5 * once > 0

# %% [markdown]
# Each swing of row 0 moves every answer at once. The quickest way for the model to lower its loss
# is to stop listening, so the Dense layer's weights shrink almost to zero. That quiets the padding,
# but it silences the words too, and the rest of the run is too short to recover. The result is a
# matter of luck, anywhere from 50% to about 70%.
#
# Keras's own `fit` does just the same with these settings. Holding row 0 at zero wins back most of
# the lost accuracy, but a mask is simpler: with one, row 0 is never used, and never moves.
#
# Things to try:
#
# - Choose **Mostly padding**, and move the seed. It is far noisier than the masked model.
# - Lower the max length to 100, still with no mask. Less text, but less padding: which wins?
# - Go back to 800, and give it ten epochs. It can recover, in five times as many steps.
#
# ## Sweep one control
#
# A **sweep** trains a model for each of several values of one control, and keeps the rest as they
# are in the playground. It repeats that with more than one seed, so that you can see the noise.
#
# The last experiments have moved those other controls, so press **Reset** in the playground first.
#
# **Predict:** will accuracy keep rising with the vocabulary size?

# %%
sweep_panel(playground)

# %% [markdown] tags=["answer"]
# It climbs steeply up to 1,000 words, then levels off: 30,000 score within a point of 10,000. Most
# of those extra words turn up about ten times or fewer, which is too seldom to learn a row from.

# %% [markdown]
# Things to try:
#
# - Sweep the epochs. Where does more training start to hurt?
# - Sweep the dimension with five seeds. Which differences are bigger than the noise?

# %% tags=["claim"]
from helpers.text import make_corpus

assert score(vocab_size=1000) - score(vocab_size=50) > 0.15
assert abs(score(vocab_size=30_000) - score()) < 0.01
assert np.median(make_corpus(training.text).counts[10_000:30_000]) < 12
assert score(epochs=10) < score(epochs=5) < score()
assert score(embedding_dim=1) < min(accuracies) - 0.01
assert abs(score(embedding_dim=64) - np.mean(accuracies)) < 0.005

# %% [markdown]
# ## Training on everything
#
# Noise is one way for an experiment to mislead you. Here is another. More data usually helps, so
# someone joins the two sets with `pd.concat`, and trains on all 25,000 reviews.
#
# **Predict:** what happens to the validation accuracy?

# %%
everything = pd.concat([training, validation])
model = train_classifier(everything, settings=Settings())
print(f"{model.evaluate(validation):.1%}")

# %% [markdown] tags=["answer"]
# It leaps by several points, far more than the noise. But the model has now been shown the
# answers to the very reviews that it is scored on, so this is really a training accuracy.

# %% tags=["claim"]
assert model.evaluate(validation) > max(accuracies) + 0.03
assert abs(model.evaluate(validation) - model.evaluate(training)) < 0.015

# %% [markdown]
# When anything about the held-back reviews finds its way into training, that is a **leak**. It
# raises no error, and it makes the score look better, so it is easy to miss. If a result surprises
# you by being good, look for a leak first.
#
# ## Take the code with you
#
# This script follows the playground's controls. Paste it into a new cell and run it. Its first part
# is the course's tokenizer, which you need not read; the rest is plain Keras. It starts from the
# same weights and takes the same steps, so it ends on the same accuracy, only more slowly. (Where a
# run is as unsteady as **Mostly padding**, the computer's rounding can move it by a point or more.)

# %%
code_panel(playground)

# %% [markdown]
# ## Exercises
#
# **1. The vocabulary slider's trick.** The playground tokenizes the reviews only once. Commoner
# words have lower ids, so a smaller vocabulary needs no second look at the text. `ids` is a list of
# whole numbers, in which 0 is padding and 1 is the unknown word. Return a list of the same length.


# %% tags=["exercise"]
def shrink(ids, vocab_size):
    """The same list of ids under a smaller vocabulary: ids that no longer fit become unknown."""
    # Hint: Which ids does a vocabulary of size 5 have? Remember that they start at 0.
    # Hint: Go through the ids one at a time. Each either stays as it is, or becomes the unknown id.
    return [id_ if id_ < vocab_size else 1 for id_ in ids]


check(shrink)

# %% [markdown]
# **2. Signal or noise?** `a` and `b` are lists of accuracies, one for each seed, and their lengths
# may differ. Return True or False. A tie does not count as a win.


# %% tags=["exercise"]
def clearly_better(a, b):
    """True if every run of `a` beats every run of `b`."""
    # Hint: Picture each list as dots on a line. When do the two groups of dots not overlap?
    # Hint: One number from each list settles it. Which run of `a` is the most likely to lose?
    return min(a) > max(b)


check(clearly_better)

# %% [markdown]
# **3. Repair an unfair experiment.** This function runs without an error, but it has three faults.
# It should choose the candidate with the best mean accuracy over the seeds 0, 1 and 2, and return
# that candidate with a fair figure for its accuracy on new reviews.
#
# `candidates` is a list of `Settings`, and the three sets are DataFrames. `train` is called like
# `train_classifier`. The checker passes a stand-in for it, whose models can only `evaluate`, and
# which notes what reviews each has seen. `replace(settings, seed=1)` makes a copy of some settings
# with another seed.


# %% tags=["exercise"]
def choose_and_grade(train, candidates, training, validation, test):
    """The best of the candidate settings, and a fair figure for its accuracy."""
    # Hint: For each line that uses a set of reviews, ask whether that is the set's job.
    # Hint: Will the three models of one candidate differ from each other?
    # Hint: Lesson 05 says why the winner's validation score flatters it. Which set is unused?
    means = []
    for settings in candidates:
        scores = []
        for seed in [0, 1, 2]:
            # Faulty: model = train(pd.concat([training, validation]), settings=settings)
            model = train(training, settings=replace(settings, seed=seed))
            scores.append(model.evaluate(validation))
        means.append(np.mean(scores))
    best = candidates[np.argmax(means)]
    # Faulty: return best, max(means)
    return best, train(training, settings=best).evaluate(test)


check(choose_and_grade)

# %% tags=["judge"]
from types import SimpleNamespace

from helpers.exercises.exercise import Exercise


def one_experiment(choose, dice):
    """Run it on models whose scores are drawn at random, and say what was unfair."""
    names = ("training", "validation", "test")
    sets = [pd.DataFrame({"text": [name] * 2, "label": [0, 1]}) for name in names]
    candidates = [Settings(embedding_dim=size) for size in (4, 8, 32)]
    drawn, scored = {}, []

    def train(training, validation=None, settings=None):
        settings = settings or Settings()

        def evaluate(rows):
            key = settings.embedding_dim, settings.seed, "+".join(rows.text.unique())
            scored.append((*key, set(training.text) & {*rows.text, "test"}))
            return drawn.setdefault(key, dice.uniform(0.8, 0.9))

        return SimpleNamespace(evaluate=evaluate, settings=settings)

    answer = choose(train, list(candidates), *sets)
    if not (isinstance(answer, tuple | list) and len(answer) == 2):
        return "Return two things: the best settings, and their grade."
    if any(seen for *_, seen in scored):
        return "There is a leak: a model trained on the reviews that score it, or on the test set."
    graded = {size for size, _, name, _ in scored if "test" in name}
    if len(graded) > 1:
        return "Several candidates were scored on the test set. Keep it for the winner alone."
    runs = {
        c: [drawn.get((c.embedding_dim, s, "validation")) for s in range(3)] for c in candidates
    }
    if any(None in scores for scores in runs.values()):
        return (
            "Each candidate needs a validation score with each of the seeds 0, 1 and 2. The seed "
            "is part of the settings, which train takes by name, as settings=..."
        )
    best = max(candidates, key=lambda settings: np.mean(runs[settings]))
    if not isinstance(answer[0], Settings) or replace(answer[0], seed=0) != best:
        return "The first thing that you return should be the Settings with the best mean score."
    grades = [value for (_, _, name), value in drawn.items() if name == "test"]
    if graded != {best.embedding_dim} or not np.isclose(answer[1], np.mean(grades)):
        return (
            "The winner is right, but its grade is not fair. Report its score on reviews that had "
            "no part in any choice."
        )
    return None


def is_fair(choose):
    dice = np.random.default_rng(0)
    return next(filter(None, (one_experiment(choose, dice) for _ in range(30))), None)


EXERCISES = [
    Exercise(
        shrink,
        cases=[([], 5)],
        random=lambda dice, size: (dice.ids(size, 0, 9), dice.randint(2, 9)),
        mistakes={
            "A table of n rows has ids 0 to n - 1, so id n is already outside it.":
                lambda ids, size: [i if i <= size else 1 for i in ids],
            "A word that no longer fits becomes unknown (1), not padding (0).":
                lambda ids, size: [i if i < size else 0 for i in ids],
        },
    ),
    Exercise(
        clearly_better,
        cases=[([0.85, 0.87], [0.84, 0.85])],
        random=lambda dice, size: (
            [n / 100 for n in dice.ids(1 + size // 2, 83, 89)],
            [n / 100 for n in dice.ids(dice.randint(1, 4), 80, 86)],
        ),
        mistakes={
            "A better mean, or a better best run, can be luck. Compare a's worst with b's best.":
                lambda a, b: np.mean(a) > np.mean(b),
            "A tie is not a win: a's worst run must be strictly higher than b's best.":
                lambda a, b: min(a) >= max(b),
            "That pairs the runs off. Each run of a must beat all of b's, not just its partner.":
                lambda a, b: all(x > y for x, y in zip(a, b, strict=False)),
            "That tests whether they differ. The question is whether a is the better one.":
                lambda a, b: min(a) > max(b) or min(b) > max(a),
        },
    ),
    Exercise(
        choose_and_grade,
        judge=is_fair,
        mistakes={
            "There is a leak": lambda train, options, a, b, c: choose_and_grade(
                train, options, pd.concat([a, b]), b, c
            ),
            "Keep it for the winner alone": lambda train, options, a, b, c: choose_and_grade(
                train, options, a, c, c
            ),
            "each of the seeds": lambda train, options, a, b, c: choose_and_grade(
                lambda rows, settings: train(rows, None, options[0]), options, a, b, c
            ),
            "its grade is not fair": lambda train, options, a, b, c: choose_and_grade(
                train, options, a, b, b
            ),
        },
    ),
]  # fmt: skip

# %% [markdown] tags=["quiz"]
# ## Questions
#
# **With the average head, you raise the max length from 100 to 200. What happens to the number of
# parameters? Decide, then look in the playground.**
#
# - [x] It stays the same :: The table's size is the vocabulary times the dimension, and the Dense
#   layer gets 16 numbers whatever the length.
# - [ ] It doubles :: Not even with Flatten. There the Dense layer's weights double, but the table,
#   which holds nearly all the parameters, does not.
# - [ ] It grows by 1,600 :: That is what happens with Flatten, which needs 16 more weights for each
#   of the 100 new positions.
#
# **One run with dimension 32 scores 0.2 points more than one run with 16. What have you learned?**
#
# - [ ] That 32 is a little better :: Changing only the seed can move the score that much.
# - [ ] That 32 overfits a little :: You cannot tell that without the training scores, and its
#   validation score is no worse.
# - [x] Nothing that you can trust :: The gap is within the noise. Run several seeds of each.
#
# **Your averaging model has a max length of 800, and scores 60%. What should you try first?**
#
# - [ ] A larger vocabulary :: If the padding is drowning the words, more words will drown too.
# - [x] Turning masking on :: Most of each average is padding. The mask alone takes it to nearly
#   90%.
# - [ ] Padding at the other end :: An average adds up the same vectors, whichever end they are at.

# %% tags=["claim"]
from helpers.models.embedding import build_model

sizes = {
    (head, length): build_model(Settings(head=head, max_length=length)).count_params()
    for head in ("average", "flatten")
    for length in (100, 200)
}
assert sizes["average", 200] == sizes["average", 100]
assert sizes["flatten", 200] - sizes["flatten", 100] == 1600 < 0.01 * sizes["flatten", 100]
assert np.ptp([*accuracies, *(score(seed=seed) for seed in range(5, 10))]) >= 0.002
assert score(max_length=800, mask=False, vocab_size=30_000) < 0.75
assert score(max_length=800, mask=False, padding="post") < 0.75 and score(max_length=800) > 0.87
real = [Settings(vocab_size=50, max_length=50), Settings(max_length=50)]
parts = training.head(2000), validation.head(2500), validation.tail(2500)
assert choose_and_grade(train_classifier, real, *parts)[0] == real[1]

# %% [markdown]
# ## Remember
#
# - What the model gets to read matters most: the vocabulary, the length, and which end is kept.
# - The dimension matters little for so simple a task.
# - An average needs its mask. Without one, the padding's row takes over.
# - The padding side is nothing to a masked average, and everything to an unmasked GRU.
# - Measure the noise before you believe a difference, and look for a leak before you believe a
#   leap.
#
# ## Further reading
#
# - [A Recipe for Training Neural Networks](https://karpathy.github.io/2019/04/25/recipe/), by
#   Andrej Karpathy, is a working method for experiments whose faults raise no errors.
# - [Common pitfalls](https://scikit-learn.org/stable/common_pitfalls.html), in scikit-learn's
#   guide, shows subtler leaks than ours, and how to control randomness.
# - [Fine-Tuning Pretrained Language Models](https://arxiv.org/abs/2002.06305), by Dodge and
#   colleagues, measures how much the seed alone moves the scores of much larger models.
#
# Next: [07 · Inside the vectors](07_inside_the_vectors.ipynb)
