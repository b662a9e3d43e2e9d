# %% [markdown]
# # 11 · Your own data
#
# **Does all this work on your texts?**
#
# About 30 minutes. You will take a file from raw rows to a saved classifier. Until you give it
# one, the lesson runs on 8,530 short film reviews.

# %%
import time

import keras
import nltk
import numpy as np
import pandas as pd
from gensim.models import Word2Vec
from sklearn.metrics import confusion_matrix

from helpers import (
    Settings,
    check,
    export_projector,
    load_classifier,
    load_imdb,
    split_labelled,
    tokenize,
    train_classifier,
    train_ngram_classifier,
)
from helpers.data.downloads import DataUnavailable
from helpers.data.extras import load_thousand_sentences
from helpers.data.imdb import load_short_reviews
from helpers.drawing.runs import confusion
from helpers.models.baselines import tfidf_accuracy
from helpers.models.explain import strongest_words
from helpers.panels.download import download_panel
from helpers.panels.files import LabelledFilePanel, PlainFilePanel
from helpers.panels.neighbours import neighbours_panel
from helpers.panels.playground import Playground
from helpers.text import hash_id
from helpers.vectors.search import WordVectors

# %% [markdown]
# ## Bring a file
#
# You need a text and a label in each row: a CSV, TSV, Excel or JSON Lines file, or a folder with a
# subfolder of text files for each label. There can be two labels or many. Upload a small file; for
# one over 10 MB, type its path. The file goes only to the machine that runs this notebook.

# %%
chosen = LabelledFilePanel(load_short_reviews())
chosen

# %% [markdown]
# Check the preview, and correct the columns if the guess is wrong. Then click on this paragraph and
# choose **Run > Run Selected Cell and All Below** (on Colab, **Runtime > Run cell and below**).
# Running the panel's own cell again would empty it.
#
# In a script, `read_labelled(path)` does the same job.
#
# ## Split it, and set the bar
#
# The split is **stratified**: both parts get the same mix of labels. Copies of a text stay on one
# side, or the model would be scored on rows that it had trained on.
#
# For a language written without spaces, such as Chinese or Thai, set `TOKENS = "characters"`.

# %%
TOKENS = "words"

training, validation = split_labelled(chosen.content)
majority = (validation.label == training.label.mode()[0]).mean()
print(f"{len(training):,} training and {len(validation):,} validation rows")
print(f"always the commonest label: {majority:.1%}")
print(f"tf-idf baseline:            {tfidf_accuracy(training, validation, TOKENS):.1%}")

# %% [markdown]
# Read the first baseline carefully. If 95% of your messages are not spam, a model that never finds
# any spam is 95% accurate.
#
# ## Train
#
# The batch size follows the size of your data, so that a small file still gets enough steps.
#
# **Predict:** will the embedding beat tf-idf on these texts?

# %%
playground = Playground(training, validation, Settings(tokens=TOKENS))
playground

# %% [markdown]
# Things to try:
#
# - Move the seed first. With a small validation set, the noise can be several points.
# - Lower the max length until the accuracy drops. How much of each text is needed?
#
# When you are happy, run the cells below again. They use the model now in the playground.
#
# ## Which labels does it miss?
#
# A **confusion matrix** counts the rows by their true label and by the model's answer. A label's
# **recall** is the share of its rows that the model finds.

# %%
classifier = playground.classifier
guesses = classifier.predict(validation.text).idxmax(axis=1)
counts = confusion_matrix(validation.label, guesses, labels=classifier.labels)
confusion(counts, classifier.label_names)

# %% [markdown]
# A rare label often has poor recall behind a good accuracy. More examples of it help most.
#
# ## Look inside
#
# **Predict:** will these neighbours share a meaning, or only a label?

# %%
telling = strongest_words(classifier, 1)[classifier.label_names[-1]][0]
neighbours_panel({"Your model": WordVectors(classifier.words, classifier.vectors)}, telling)

# %% [markdown]
# - Look up a word that should not matter, such as a name. If it sits among the telling words, the
#   model has found a shortcut in your data.
# - With three labels or more, open the export in the projector. Is it still one line?

# %%
download_panel(export_projector(classifier.words, classifier.vectors, "my_projector"))

# %% [markdown]
# ## Keep it
#
# Weights are useless without the tokenizer's settings, the vocabulary and the labels. `save` puts
# them all in one file. The time in the name keeps this cell from replacing an earlier model.

# %%
path = time.strftime("my_classifier_%Y-%m-%d_%H%M%S.npz")
classifier.save(path)
load_classifier(path).predict(validation.text[:3]).round(2)

# %% [markdown]
# Lesson 08's model has the same methods, `save` included. It is always worth a try.

# %%
print(f"{train_ngram_classifier(training, tokens=TOKENS).evaluate(validation):.1%}")

# %% [markdown]
# ## Text with no labels
#
# A book or a pile of notes can go to word2vec instead. Give this panel a plain text file, and run
# the two cells after it. The example is 4,000 IMDB reviews.

# %%
plain = PlainFilePanel(" ".join(load_imdb()[0].text[:4000]))
plain

# %% [markdown]
# Punkt first learns your text's abbreviations, so that "Dr." does not end a sentence. A short text
# gets more epochs, and keeps its rarer words.

# %%
splitter = nltk.PunktSentenceTokenizer(plain.content[:300_000])
sentences = [tokenize(sentence, TOKENS) for sentence in splitter.tokenize(plain.content)]
size = sum(map(len, sentences))
epochs, min_count = np.clip(5_000_000 // size, 3, 50), np.clip(size // 50_000, 1, 10)
own = Word2Vec(sentences, vector_size=48, epochs=epochs, min_count=min_count, workers=2).wv
print(f"{len(sentences):,} sentences, {size:,} tokens, {len(own):,} vectors")

# %%
common = "father" if "father" in own else own.index_to_key[0]
neighbours_panel({"Your text": WordVectors(own.index_to_key, own.vectors)}, common)

# %% [markdown]
# Expect good neighbours only for words that occur some dozens of times.
#
# ## A cautionary tale: 1,000 sentences
#
# A much-copied tutorial trains on 1,000 sentences from IMDB (Kotzias and colleagues, 2015). It
# hashes the words into 500 ids, and uses the Flatten head. The sentences are a small download.


# %%
def tutorial(seen, unseen):
    def encode(frame):
        ids = [[hash_id(token, 499) for token in tokenize(text)] for text in frame.text]
        return keras.utils.pad_sequences(ids, 25), frame.label.to_numpy()

    head = [keras.layers.Flatten(), keras.layers.Dense(1, activation="sigmoid")]
    model = keras.Sequential([keras.Input((25,)), keras.layers.Embedding(500, 8), *head])
    model.compile("adam", "binary_crossentropy", metrics=["accuracy"])
    model.fit(*encode(seen), epochs=20, batch_size=32, shuffle=False, verbose=0)
    return [model.evaluate(*encode(frame), verbose=0)[1] for frame in (seen, unseen)]


def compare(seen, unseen):
    on_training, held_out = tutorial(seen, unseen)
    return {
        "tutorial, on training": on_training,
        "tutorial, held out": held_out,
        "Settings(), held out": train_classifier(seen).evaluate(unseen),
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
    runs = pd.DataFrame(compare(*split_labelled(thousand, seed=seed)) for seed in range(3))
    print(runs.mean().round(2).to_string())
except DataUnavailable as problem:
    print(problem)

# %% tags=["claim"]
if "runs" in globals():
    scores = runs.mean()
    assert (
        0.93 < scores["tutorial, on training"] < 0.99 and 0.54 < scores["tutorial, held out"] < 0.68
    )
    assert scores["Settings(), held out"] > scores["tutorial, held out"] + 0.1
    assert 2900 < len({token for text in thousand.text for token in tokenize(text)}) < 3300
assert len(chosen.content) == 8530

# %% [markdown]
# Not much better than a coin, and you know why. About 3,000 words share 499 ids (lesson 01), and
# Flatten memorises (lesson 05). A real vocabulary and a masked average gain over ten points from
# the same sentences. With so few labels, pretrained vectors (lesson 10) are the next thing to try.
#
# ## Exercises
#
# **1. The lowest bar.** Both arguments are lists.


# %% tags=["exercise"]
def majority_accuracy(training_labels, validation_labels):
    """The validation accuracy of always answering with the commonest training label."""
    # Hint: `max(labels, key=labels.count)` is the commonest item of a list.
    # Hint: Count that label among the validation labels, and divide by their number.
    commonest = max(set(training_labels), key=training_labels.count)
    return validation_labels.count(commonest) / len(validation_labels)


check(majority_accuracy)

# %% [markdown]
# **2. Recall.** `truth` and `guesses` are NumPy arrays.


# %% tags=["exercise"]
def recall(truth, guesses, label):
    """Of the rows that truly have `label`, the share that were guessed to have it."""
    # Hint: `guesses[truth == label]` keeps the guesses for those rows.
    # Hint: Compare what is left with `label`, and take the mean.
    return np.mean(guesses[truth == label] == label)


check(recall)

# %% [markdown] tags=["quiz"]
# ## Questions
#
# **Your model is 94% accurate, and 93% of the rows have one label. What do you look at next?**
#
# - [ ] Nothing, since 94% is good :: It is one point better than ignoring the text.
# - [x] The rare label's recall :: It shows whether the model finds what you were looking for.
#
# **Every row is in your file twice, and you split it at random. What happens?**
#
# - [ ] Nothing, since it is the same data :: Most validation rows now have a twin in training.
# - [x] Validation accuracy comes out too high :: Memorising now pays, so overfitting is hidden.

# %% [markdown]
# ## Remember
#
# - Look at how the file was read before you train on it.
# - Compare with the commonest label and with tf-idf, and check each label's recall.
# - Save the tokenizer, the vocabulary and the labels together with the weights.
#
# Next: [12 · Beyond words](12_beyond_words.ipynb)
