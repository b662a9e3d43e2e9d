# %% [markdown]
# # 00 · Start here
#
# **Can a program learn which words mean "I liked it", without being told about any word?**
#
# About 8 minutes. Choose **Run > Run All Cells** now (on Colab, **Runtime > Run all**). It takes a
# few seconds. If the page jumps to the end, scroll back up to here.

# %%
from helpers import load_imdb, train_classifier
from helpers.panels.score import score_panel

# %% [markdown]
# ## A model, trained while you watch
#
# The next cell reads 20,000 film reviews, each marked only as positive or negative, and trains a
# small model on them. It then tries the model on 5,000 reviews that it has never seen.

# %%
training, validation = load_imdb()
classifier = train_classifier(training, validation)
print(f"Correct on {classifier.evaluate(validation):.0%} of the reviews that it has never seen.")

# %% [markdown]
# **Predict:** the review below has praise and complaint in it. Which will win? Then type over it.

# %%
score_panel(classifier)

# %% [markdown]
# Things to try:
#
# - Review the last film you saw. Which of your words count most?
# - Write a harsh review that the model takes for praise.
# - Compare `not bad, very good` with `not good, very bad`. The model cannot tell them apart.
#   Lesson 08 repairs that.
#
# If you see a still picture and no box to type in, choose **Run > Run All Cells**. Do that whenever
# you come back to a lesson: Jupyter keeps the pictures, but Python forgets everything, so a cell
# run alone gives a `NameError`. If the box still does not appear, choose **File > New > Terminal**
# and run `embedding-lab check`.
#
# ## What did it learn?
#
# Nobody gave the model a list of good and bad words. It has a table with one row of numbers for
# each word, and training adjusted those numbers until the reviews came out right. Here are the
# first five numbers of three rows.

# %%
for word in ["wonderful", "superb", "dull"]:
    row = classifier.vectors[classifier.words.index(word)]
    print(f"{word:>10}", *(f"{number:+.1f}" for number in row[:5]))

# %% tags=["claim"]
rows = [classifier.vectors[classifier.words.index(w)][:5] for w in ["wonderful", "superb", "dull"]]
assert (rows[0] * rows[1] > 0).all() and (rows[0] * rows[2] < 0).all()
pair = classifier.predict(["not bad, very good", "not good, very bad"])[1]
assert abs(pair[0] - pair[1]) < 1e-5
assert (len(training), len(validation)) == (20_000, 5_000)

# %% [markdown]
# "Wonderful" and "superb" ended up with similar rows, and "dull" with the opposite signs. A row
# like this is a **word vector**, and the table is a **word embedding**. This course builds that
# table from nothing, then shows what it knows and what it does not.
#
# ## The course
#
# You need some Python and NumPy, and nothing about language processing.
#
# | Lesson | The question | Minutes |
# |---|---|---|
# | [01 Tokens and hashing](01_tokens_and_hashing.ipynb) | How does text become numbers? | 35 |
# | [02 One-hot and bags](02_one_hot_and_bags.ipynb) | Why not a column for each word? | 20 |
# | [03 Padding](03_padding.ipynb) | How do texts of all lengths fit one array? | 20 |
# | [04 The Embedding layer](04_the_embedding_layer.ipynb) | What does the layer do? | 30 |
# | [05 Training on IMDB](05_training_on_imdb.ipynb) | Is it learning, or memorising? | 35 |
# | [06 The playground](06_playground.ipynb) | Which settings matter? | 30 |
# | [07 Inside the vectors](07_inside_the_vectors.ipynb) | Did it learn meaning? | 30 |
# | [08 Word order](08_word_order.ipynb) | How can a model see "not good"? | 30 |
# | [09 word2vec](09_word2vec.ipynb) | Can vectors be learned without labels? | 40 |
# | [10 Pretrained vectors](10_pretrained_vectors.ipynb) | When do others' vectors help? | 40 |
# | [11 Your own data](11_your_own_data.ipynb) | Does it work on my texts? | 30 |
# | [12 Beyond words](12_beyond_words.ipynb) | What else can be embedded? | 25 |
#
# **If you have 90 minutes,** use the panels and skip the exercises: 01 (12 minutes), 03 and 04
# (20), 05 (18), 06 (17) and 07 (10), then 07's questions (5).
#
# **If you are studying alone,** take 01 to 07 in order, and do the exercises. Each checks your
# answer, and has hints folded below it. Then take 08 to 10 in order, and 11 and 12 as you please.
#
# Wherever you see **Predict**, commit to a guess before you run the next cell (Shift+Enter). A
# wrong guess is the quickest way to learn.
#
# Next: [01 · Tokens and hashing](01_tokens_and_hashing.ipynb)
