# %% [markdown]
# # 14 · Words in context
#
# **A table has one row for "bank". How does a model tell a river's bank from a bank with money?**
#
# About 50 minutes. The first run downloads MiniLM (90 MB), unless lesson 10 or 13 has done so. If
# it cannot, the lesson stops at its first cell, and says there what to do.
#
# By the end you will be able to:
#
# - work out attention by hand, as a weighted average;
# - say why a transformer needs a second table, for positions;
# - assemble a real transformer from Keras layers, and load its weights;
# - measure how far context moves a word's vector, and say what it fails to capture.

# %%
import keras
import numpy as np
import pandas as pd
from keras import layers, ops

from helpers import check, load_encoder
from helpers.data.downloads import fetch_minilm
from helpers.drawing.charts import new_axes, picture
from helpers.drawing.markup import heat_map
from helpers.drawing.palette import GREEN, INK
from helpers.panels.context import context_panel
from helpers.vectors.minilm import copy_weights

keras.utils.set_random_seed(0)
np.set_printoptions(precision=2, suppress=True)  # print arrays with two decimals
encoder = load_encoder()

# %% [markdown]
# ## One row, two meanings
#
# An **encoder** is a model that reads a text and gives back vectors. `encoder` holds MiniLM, whose
# table you borrowed in lesson 10, and whose tokenizer you wrote in lesson 13. Here are two
# sentences as it receives them: a list of pieces, each with its id. The markers `[CLS]` and
# `[SEP]` are put at the start and the end of every text.

# %%
by_river = "we sat on the grassy bank of the river"
with_money = "she paid money into her bank account"
for text in (by_river, with_money):
    print(*(f"{encoder.words[number]}:{number}" for number in encoder.ids(text)))

# %% tags=["claim"]
for text in (by_river, with_money):
    assert encoder.ids(text)[6] == 2924 and encoder.words[2924] == "bank"

# %% [markdown]
# "bank" is id 2924 both times, so it gets the same row both times. That row has to stand for both
# meanings at once. All the embeddings in this course so far have been **static** in this way.
#
# You knew which bank was meant because you looked at the other words. A model can do the same: it
# starts from the rows of the table, and then lets each word's vector take something from the
# vectors around it. The result is a **contextual embedding**, a vector for this word in this
# sentence.
#
# ## Attention is a weighted average
#
# In a plain average of four vectors, each has a share of 25%. In a **weighted average** the shares
# may differ, so long as they add up to 100%. **Attention** gives each word a weighted average of
# all the words in its text, with the larger shares going to the words that matter more to it.

# %% [markdown]
# ![Four word vectors are each scored against the vector for bank. Softmax turns the scores into
# shares, and the vectors times their shares add up to a new vector for
# bank.](drawings/14_weighted_average.png)

# %% [markdown]
# Let us do that with loops. These vectors are made up, so that their three dimensions can have
# names: water, money and filler. "bank" is as much water as money.
#
# 1. **Score** each word by its dot product with "bank": multiply the two vectors place by place,
#    and add up. Vectors that point the same way score high.
# 2. Turn the scores into shares with **softmax**: raise *e* to each score, which makes them all
#    positive, and divide by the total. The shares are also called **attention weights**, though
#    they are worked out afresh for each text, and are not among the model's weights.
# 3. Multiply each vector by its share, and add up.

# %%
toy = {"the": [0, 0, 1], "muddy": [1, 0, 0], "river": [2, 0, 0], "bank": [1, 1, 0]}
words, vectors = list(toy), np.array(list(toy.values()), dtype="float32")
bank = vectors[3]

scores = [vector @ bank for vector in vectors]
total = sum(np.exp(score) for score in scores)
new_bank = np.zeros(3)
for word, vector, score in zip(words, vectors, scores, strict=True):
    share = np.exp(score) / total
    new_bank += share * vector
    print(f"{word:6} score {score:.0f}   share {share:.0%}")
print("water, money, filler:", bank, "became", new_bank)

# %% [markdown]
# Every word does the same, each with scores of its own. `vectors @ vectors.T` gives all sixteen dot
# products at once (`.T` swaps a matrix's rows and columns). In `softmax`, `axis=1` adds along each
# row, and `keepdims=True` keeps the totals as a column, so that each row is divided by its own.


# %%
def softmax(scores):
    return np.exp(scores) / np.exp(scores).sum(axis=1, keepdims=True)


def attend(vectors):
    return softmax(vectors @ vectors.T) @ vectors


heat_map(softmax(vectors @ vectors.T), [f"“{word}” looks at" for word in words], words, ".0%")

# %% [markdown]
# The last row holds the shares that the loop found. Since a text attends to itself here, this is
# called **self-attention**.
#
# **Predict:** the next cell changes the phrase to "the rich savings bank", where "rich" and
# "savings" are all money. The row for "bank" stays the same. What will its new vector be?

# %%
the, rich, savings = [0, 0, 1], [0, 1, 0], [0, 2, 0]
print("the muddy river bank: ", attend(vectors)[3])
print("the rich savings bank:", attend(np.array([the, rich, savings, bank]))[3])

# %% [markdown] tags=["answer"]
# The mirror image: 0.40 water and 1.35 money. One row has become two different vectors, and nobody
# had to list the meanings of "bank".

# %% tags=["claim"]
assert np.allclose(attend(vectors)[3], new_bank) and new_bank[0] > 1 > new_bank[1]
assert np.allclose(attend(np.array([the, rich, savings, bank]))[3], [0.40, 1.35, 0.05], atol=0.005)
assert np.allclose(new_bank, [1.35, 0.40, 0.05], atol=0.005)

# %% [markdown]
# ## Queries, keys and values
#
# Our attention has nothing to learn, and a word can only seek out words like itself. But a verb may
# need its subject, and "it" needs a noun. So real attention first multiplies each vector by three
# matrices of weights, which training adjusts like any others.

# %% [markdown]
# ![The vector for bank is multiplied by a matrix to make a query. The vector for river makes a key
# and a value. Query and key give a score, softmax makes it a share, and the share multiplies the
# value.](drawings/14_query_key_value.png)

# %% [markdown]
# A score is now the dot product of one word's **query** with another's **key**, and it is the
# **values** that are averaged. Two details complete it. The scores are divided by the square root
# of the keys' dimension, or long keys would give scores so far apart that one word took it all.
# And a fourth matrix brings the average back to the dimension of the input.
#
# One set of these four matrices is an **attention head**, which has nothing to do with the head of
# a classifier.
#
# Keras has all this as one layer. `key_dim=2` asks for queries, keys and values of two numbers. The
# layer takes its input twice: the words that look, and the words that are looked at. It works on
# batches, so `[None]` adds an axis in front, to make a batch of one text. We then take its four
# matrices, which are still random, and get the same result by hand.

# %%
attention = layers.MultiHeadAttention(num_heads=1, key_dim=2, use_bias=False)
from_keras = attention(vectors[None], vectors[None])[0]

# squeeze() drops an axis of length 1, which is there to count the heads.
to_query, to_key, to_value, to_output = (matrix.squeeze() for matrix in attention.get_weights())
queries, keys, values = vectors @ to_query, vectors @ to_key, vectors @ to_value
by_hand = softmax(queries @ keys.T / np.sqrt(2)) @ values @ to_output

print("Keras:  ", from_keras[3].numpy())
print("by hand:", by_hand[3])

# %% tags=["claim"]
assert np.allclose(from_keras, by_hand, atol=1e-5) and np.abs(by_hand).max() > 0.01

# %% [markdown]
# With `num_heads=12`, twelve heads run side by side and their results are added up, so a word can
# look for twelve different things at once.
#
# ## Turn the words round
#
# **Predict:** we turn the phrase round, to "bank river muddy the". Does "bank" get another vector?

# %%
backwards = vectors[::-1]
print("last in the phrase: ", attend(vectors)[3])
print("first in the phrase:", attend(backwards)[0])

# %% [markdown] tags=["answer"]
# No. Each score depends only on two vectors, and a sum is the same in any order. Attention sees a
# bag of words, just as the average of lesson 04 did. Queries and keys do not change that.

# %% tags=["claim"]
assert np.allclose(attend(backwards)[0], attend(vectors)[3])
assert np.allclose(attention(backwards[None], backwards[None])[0, 0], from_keras[3], atol=1e-5)

# %% [markdown]
# ## A second table, for positions
#
# To give attention the order of the words, we use another Embedding layer. Its ids are the
# positions 0, 1, 2 and so on, and its rows are called **position embeddings**. Each is added to the
# row of the word that stands there. They start random, and are learned with everything else.

# %% [markdown]
# ![The token rows of dog bites man and of man bites dog are each added to the same three position
# rows. The word dog ends up with a different vector in each.](drawings/14_positions.png)

# %%
position_table = layers.Embedding(4, 3)
position_rows = 10 * position_table(np.arange(4)).numpy()  # new rows are tiny, so enlarge them
print("last in the phrase: ", attend(vectors + position_rows)[3])
print("first in the phrase:", attend(backwards + position_rows)[0])

# %% tags=["claim"]
gap = attend(vectors + position_rows)[3] - attend(backwards + position_rows)[0]
assert np.abs(gap).max() > 0.02

# %% [markdown]
# Now "bank" gets a different vector in each place. A learned table is the simplest way to supply
# order, and is MiniLM's. Many newer models turn each query and key through an angle that depends on
# its position, which is called **rotary position embedding**, or RoPE.
#
# ## Assemble MiniLM
#
# A **transformer** is a model made of these parts: a token table, positions, and a stack of
# **blocks** that each hold attention. You now know enough to build a real one. We will call the
# vectors that leave the tables "layer 0", and those that leave block 3 "layer 3".

# %% [markdown]
# ![On the left, ids pass through three tables, six blocks and an average. On the right, one block
# is opened: attention, then two Dense layers, each followed by adding its input back and by
# normalisation.](drawings/14_minilm.png)

# %% [markdown]
# First come three tables, of which you know two: tokens and positions. `ops` is Keras's version of
# NumPy, for use inside a model. Its `cumsum` numbers the positions: it keeps a running total, so it
# turns 1, 1, 1 into 1, 2, 3. The third table has two rows, which say whether a piece is in the
# first or the second **segment** of a pair of texts. Our texts come singly, so we always take
# row 0.
#
# **Layer normalisation** shifts and scales each vector so that its 384 numbers have mean 0 and
# standard deviation 1 (that is their typical distance from the mean). It then applies a learned
# scale and shift to each dimension. It keeps the numbers from growing or fading on their way
# through many blocks. `epsilon` is a tiny number that prevents a division by zero. The annotation
# `KerasTensor` means an array that is yet to flow through the model.

# %% tags=["spelled-out"]
from helpers.vectors.minilm import embed

ids = np.array([encoder.ids(by_river)])
embedded = embed(ids)
print(ids.shape, "becomes", embedded.shape)

# %% [markdown]
# A block has two halves. In the first, the pieces look at one another. The mask of lesson 03 is
# true for real pieces, and gives padding a share of zero. Attention wants it with three axes,
# (texts, pieces that look, pieces that are looked at), and `[:, None, :]` adds the middle one, so
# that every piece gets the same mask.
#
# The second half is the **feed-forward** part: two Dense layers that work on each piece alone.
# Between them is **GELU**, a function that lets large positive numbers through and turns negative
# ones almost to zero. Without some such bend, two Dense layers could do no more than one.
#
# Both halves have the form `x = x + something`, a **residual connection**. A block adds a
# correction to each vector, and does not have to rebuild it.

# %% tags=["spelled-out"]
from helpers.vectors.minilm import block

print(embedded.shape, "becomes", block(embedded, ids != 0, 1).shape)

# %% [markdown]
# Now we join the parts. `keras.Input` stands for the arrays to come, each layer is called
# on the result of the last, and `keras.Model` wraps up everything between the inputs and the
# output. The masked average gives one vector for the whole text, a **sentence embedding**. It is
# scaled to length 1, so that the dot product of two of them is their cosine.

# %% tags=["spelled-out"]
from helpers.vectors.minilm import build_minilm

# %% [markdown]
# That is the whole model, but its weights are random. The published ones are in a file of named
# arrays, and `copy_weights` puts each array into the layer where it belongs.
#
# **Predict:** which holds more weights, the token table or all six blocks together?

# %%
minilm = build_minilm()
copy_weights(minilm, fetch_minilm() / "model.safetensors")

in_table = minilm.get_layer("tokens").count_params()
print(f"{minilm.count_params():,} weights, of which {in_table:,} are in the token table")

# %% [markdown] tags=["answer"]
# The table. Its 30,522 rows of 384 numbers are 52% of the model.

# %% tags=["claim"]
assert in_table == 30_522 * 384 and round(100 * in_table / minilm.count_params()) == 52

# %% [markdown]
# `encoder.encode(texts)` runs the same model, and sees to the ids, the padding and the batches for
# you. Ours gives the same 384 numbers.


# %%
def as_batch(text):
    """One text as the model's two inputs. It has no padding, so its mask is true throughout."""
    ids = np.array([encoder.ids(text)])
    return [ids, np.ones(ids.shape, dtype=bool)]


def sentence_vector(text):
    return minilm(as_batch(text))[0].numpy()


print("ours:   ", sentence_vector(by_river)[:8])
print("encoder:", encoder.encode([by_river])[0, :8])

# %% tags=["claim"]
assert np.allclose(sentence_vector(by_river), encoder.encode([by_river])[0], atol=1e-5)
assert not np.allclose(sentence_vector(by_river), sentence_vector(with_money), atol=1e-2)

# %% [markdown]
# ## Take the positions away
#
# Since the model is ours, we can experiment on it. The next cell compares two sentences, fills the
# position table with zeros, compares them again, and puts the table back.
#
# **Predict:** what is the cosine between "the dog bit the man" and "the man bit the dog" with the
# position table, and without it?

# %%
dog_bites, man_bites = "the dog bit the man", "the man bit the dog"
position_layer = minilm.get_layer("positions")
learned = position_layer.get_weights()[0]

with_positions = sentence_vector(dog_bites) @ sentence_vector(man_bites)
position_layer.set_weights([np.zeros_like(learned)])
without_positions = sentence_vector(dog_bites) @ sentence_vector(man_bites)
position_layer.set_weights([learned])
print(f"with positions {with_positions:.4f}, without {without_positions:.4f}")

# %% [markdown] tags=["answer"]
# Without positions it is exactly 1: six blocks of attention cannot tell who bit whom. With them it
# is 0.98. The model can now see the order, yet its sentence vector makes little of it. We will come
# back to that.

# %% tags=["claim"]
assert abs(without_positions - 1) < 1e-5 and abs(with_positions - 0.98) < 0.005

# %% [markdown]
# ## Watch the two meanings move apart
#
# To look inside, we make a second model from the same layers, whose output is the vectors at all
# seven stages. `ops.stack` joins them along a new axis, and `predict_on_batch` is a faster way to
# call a model many times.

# %%
stages = [minilm.get_layer(f"layer_{n}").output for n in range(7)]
inside = keras.Model(minilm.inputs, ops.stack(stages, axis=1))


def read(text):
    """The text's vectors, with shape (layers, pieces, 384)."""
    return inside.predict_on_batch(as_batch(text))[0]


read(by_river).shape

# %% [markdown]
# The panel takes one word's vector from each of two sentences, and draws the angle between the two
# at every layer. Below that are the word's shares of attention in the block that you choose.
# `[CLS]` and `[SEP]` have their shares written, but get no bar.
#
# **Predict:** what is the cosine between the two "bank"s at layer 0? Will it be near zero by
# layer 6?

# %%
context_panel(encoder, read, [by_river, with_money], "bank")

# %% [markdown] tags=["answer"]
# At layer 0 it is 1: the same row was added to the same position. One block takes it down to 0.82,
# and it ends at 0.66, far from zero. Context moves a word's vector, and does not replace it.

# %% [markdown]
# Things to try:
#
# - At layer 1, choose head 5. In the first sentence "bank" gives more than half of its attention to
#   "river". Now choose head 3, and try sentences and words of your own. This head has learned to
#   look at the piece before, which it could not do without positions.
# - Press Reset, and slide through layers 2 to 5. Most of the attention goes to
#   `[CLS]`. The shares must add up to 100%, and this seems to be where a head puts them when it
#   has nothing to fetch. So take attention as a hint of what a model uses, and not as proof.
# - Follow "it" in "the dog barked because it was hungry" and "the glass broke because it was
#   thin". The two vectors end much further apart than the two "bank"s did. In block 6, leaving the
#   markers aside, does "it" look hardest at the thing that it stands for? It does in only one of
#   the sentences.


# %% tags=["claim"]
def through_layers(word, *texts):
    a, b = (read(text)[:, 1 + encoder.pieces(text).index(word)] for text in texts)
    return (a * b).sum(axis=1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)


def shares_in(text, n):
    x = read(text)[None, n - 1]
    return minilm.get_layer(f"attention_{n}")(x, x, return_attention_scores=True)[1][0].numpy()


found = through_layers("bank", by_river, with_money)
assert np.allclose(found[[0, 1, 6]], [1, 0.82, 0.66], atol=0.005)
assert shares_in(by_river, 1)[4, 6, 1 + encoder.pieces(by_river).index("river")] > 0.55
barked, broke = "the dog barked because it was hungry", "the glass broke because it was thin"
for text in (by_river, with_money, barked, dog_bites):
    assert np.diag(shares_in(text, 1)[2], -1)[1:-1].min() > 0.9
for text in (by_river, with_money):
    assert all(shares_in(text, n)[:, 6, 0].mean() > 0.5 for n in range(2, 6))
position_layer.set_weights([np.zeros_like(learned)])
assert np.diag(shares_in(by_river, 1)[2], -1).mean() < 0.3
position_layer.set_weights([learned])
for text, word in ((barked, "barked"), (broke, "glass")):
    pieces = encoder.pieces(text)
    assert pieces[shares_in(text, 6)[:, 1 + pieces.index("it"), 1:-1].mean(axis=0).argmax()] == word
assert through_layers("it", barked, broke)[6] < found[6] - 0.25

# %% [markdown]
# One pair proves little, since any change of context moves a vector somewhat. If the layers have
# found the *meaning*, two river banks should stay closer than a river bank and a money bank do.
# Here are six sentences of each kind, compared in every pair.

# %%
rivers = [
    by_river,
    "reeds grow along the muddy bank of the stream",
    "he pulled the canoe onto the bank",
    "the fisherman slipped down the steep bank into the water",
    "willows lean over the far bank of the lake",
    "the flood washed away part of the bank",
]
moneys = [
    with_money,
    "my salary goes into the bank every month",
    "the bank raised its interest rates",
    "we went to the nearest bank for a loan",
    "the bank charged me a fee for the transfer",
    "thieves stole a million dollars from the bank",
]

# %% [markdown]
# We take the vector for "bank" from each sentence, and sort the 66 pairs into two lists.


# %%
def bank_in(text):
    """The vector for "bank" at each layer, scaled to length 1: shape (7, 384)."""
    found = read(text)[:, encoder.ids(text).index(encoder.vocabulary["bank"])]
    return found / np.linalg.norm(found, axis=1, keepdims=True)


banks = [bank_in(text) for text in rivers + moneys]
same, different = [], []
for i in range(len(banks)):
    for j in range(i):
        cosines = (banks[i] * banks[j]).sum(axis=1)  # one for each layer
        if (i < len(rivers)) == (j < len(rivers)):  # both are rivers, or neither is
            same.append(cosines)
        else:
            different.append(cosines)

axes = new_axes("Two “bank”s stay closer when they mean the same", "Layer", "Mean cosine")
axes.plot(np.mean(same, axis=0), "o-", color=GREEN, label="the same meaning")
axes.plot(np.mean(different, axis=0), "s--", color=INK, label="different meanings")
axes.legend(frameon=False)
picture(axes)

# %% [markdown]
# At layer 0 the two kinds of pair are alike, and fall short of 1 only because "bank" stands in
# different positions. The first block opens a gap, and by layer 6 it is about 0.1. That is true on
# average, and not of every pair: the canoe's bank is closer to the salary's than to the reeds'.

# %% tags=["claim"]
gap = np.mean(same, axis=0) - np.mean(different, axis=0)
assert len(same + different) == 66
assert abs(gap[0]) < 0.005 and gap[1:].min() > 0.04 and 0.08 < gap[6] < 0.12
assert banks[2][6] @ banks[7][6] > banks[2][6] @ banks[1][6] + 0.1

# %% [markdown]
# ## Back to "not good, very bad"
#
# Lesson 08 began with two reviews that an average could not tell apart. MiniLM has positions and
# attention, so it can give them different vectors.
#
# **Predict:** which is closer to "the film is not good, it is very bad": its opposite in the same
# words, or "the film is terrible"?

# %%
review = "the film is not good, it is very bad"
others = [
    "the film is not bad, it is very good",
    "the film is terrible",
    "the film is excellent",
    "the train leaves at noon",
]
closeness = encoder.encode(others) @ encoder.encode([review])[0]
pd.DataFrame({"cosine": closeness}, index=others).round(2)

# %% [markdown] tags=["answer"]
# Its opposite, at 0.93 against 0.84. MiniLM does better than lesson 08's average, which would give
# the opposite exactly 1, and it puts "terrible" nearer than "excellent". But shared words and a
# shared topic count for more than the verdict.

# %% tags=["claim"]
assert np.allclose(closeness[:2], [0.93, 0.84], atol=0.005) and closeness[1] > closeness[2] + 0.1

# %% [markdown]
# Does it understand "not"? If so, "the film is not funny" should be closer to "the film is boring"
# than to "the film is funny". We try six such pairs.

# %%
opposites = {
    "good": "bad",
    "funny": "boring",
    "clever": "stupid",
    "exciting": "dull",
    "beautiful": "ugly",
    "original": "predictable",
}
rows = {}
for word, opposite in opposites.items():
    texts = [f"the film is {ending}" for ending in (f"not {word}", word, opposite)]
    negated, plain, contrary = encoder.encode(texts)
    rows[f"not {word}"] = {"to the word": negated @ plain, "to its opposite": negated @ contrary}
negation = pd.DataFrame(rows).T
negation.round(2)

# %% [markdown]
# "not good" is clearly closer to "bad". Four of the others are clearly closer to the very word that
# they deny, and "not beautiful" is a tie. So a high cosine means that two texts are *about the same
# thing*, and does not mean that they agree. As always in this course, the vectors were shaped by a
# task, and the next section says which.

# %% tags=["claim"]
lead = negation["to the word"] - negation["to its opposite"]
assert lead["not good"] < -0.08 and (lead > 0.15).sum() == 4 and abs(lead["not beautiful"]) < 0.02

# %% [markdown]
# ## Where the weights came from, and where they lead
#
# **How MiniLM was trained.** First, a larger transformer learned to fill in pieces that had been
# hidden in ordinary text, which needs no labels. This is **masked language modelling**, made famous
# by the model BERT. Then a small model was trained to imitate the large one's attention, which is
# called **distillation**, and every second block of it was kept. Last, it was fine-tuned on about a
# billion pairs of texts that belong together, such as a question and its answer: given one text,
# it had to pick the partner out of a batch, by cosine. Knowing the topic is usually enough to win
# that game, which may be why order and "not" count for so little. You will train with this
# **contrastive loss** yourself in lesson 15.
#
# **A language model uses its table at both ends.** A **language model**, such as the one behind a
# chatbot, predicts the next piece of a text. It looks up rows and runs blocks as MiniLM does,
# except that a piece may attend only to itself and to earlier pieces. It then takes the vector of
# the last piece, and scores every piece in the vocabulary by a dot product with that piece's row.
# Softmax turns the scores into probabilities. One piece is drawn and added to the text, and it all
# starts again. GPT-2 uses the very same table for the lookup and for the scores, which is called
# **weight tying**. Many larger models keep a second table for the scores, as skip-gram did.
#
# **Multilingual models.** This MiniLM learned from English, and the cell below shows the result: a
# sentence is far closer to an English paraphrase than to its own translation. A **multilingual**
# encoder has one table for the pieces of many languages, and is trained to give a text and its
# translation the same vector. A question in one language then finds an answer in another. The price
# is a bigger table: `paraphrase-multilingual-MiniLM-L12-v2` has about 250,000 rows.

# %%
cat = "the cat is sleeping on the sofa"
versions = ["a kitten naps on the couch", "die Katze schläft auf dem Sofa", "кошка спит на диване"]
to_cat = encoder.encode(versions) @ encoder.encode([cat])[0]
pd.DataFrame({"cosine": to_cat}, index=versions).round(2)

# %% tags=["claim"]
assert to_cat[0] > to_cat[1:].max() + 0.4

# %% [markdown]
# ## Exercises
#
# **1. Attention for a language model.** In **causal** attention a word must not see the words that
# come after it. `vectors` is a NumPy array of shape (words, dimension). Return an array of the same
# shape, in which row `i` is the weighted average of rows 0 to `i`. As in our first example, the
# scores are plain dot products with row `i`, and the shares are their softmax.


# %% tags=["exercise"]
def look_back(vectors):
    """Self-attention in which each word sees only itself and the words before it."""
    # Hint: Start from the loop that made the new "bank". Which words may word `i` look at?
    # Hint: Leave out the later words *before* the softmax, or the shares will not add up to 1.
    # Hint: A slice stops short of its end, so the rows from 0 to `i` are `vectors[: i + 1]`.
    result = []
    for i, vector in enumerate(vectors):
        seen = vectors[: i + 1]
        powers = np.exp(seen @ vector)
        result.append(powers / powers.sum() @ seen)
    return np.array(result)


check(look_back)

# %% [markdown]
# **2. Repair a small transformer.** This model runs without an error, but three of its lines are
# wrong. A text's vector should depend on its words and their order, with positions that count from
# 0. It should not depend on the other texts in its batch, nor on how much padding follows it. As in
# MiniLM, each piece should look both ways. The function takes no arguments, and returns the
# model. Keep the layers, with their sizes and names.


# %% tags=["exercise"]
def small_transformer():
    """A Keras model from (texts, length) ids, padded at the end with 0, to (texts, 8)."""
    # Hint: Build it, and call it on `np.array([[5, 6, 7], [5, 6, 7]])`. Should the two rows differ?
    # Hint: Then compare `[[5, 6, 7]]` with `[[5, 6, 7, 0, 0]]`. Padding can get in at two places.
    # Hint: Axis 0 counts the texts. The last axis of attention's mask is the pieces looked at.
    ids = keras.Input(shape=(None,), dtype="int32")
    mask = ops.not_equal(ids, 0)
    # Faulty: positions = ops.cumsum(ops.ones_like(ids), axis=0) - 1
    positions = ops.cumsum(ops.ones_like(ids), axis=1) - 1
    x = layers.Embedding(50, 8, name="tokens")(ids)
    x = x + layers.Embedding(20, 8, name="positions")(positions)
    attention = layers.MultiHeadAttention(num_heads=2, key_dim=4, name="attention")
    # Faulty: x = x + attention(x, x, attention_mask=mask[:, :, None])
    x = x + attention(x, x, attention_mask=mask[:, None, :])
    # Faulty: average = layers.GlobalAveragePooling1D()(x)
    average = layers.GlobalAveragePooling1D()(x, mask=mask)
    return keras.Model(ids, average)


check(small_transformer)

# %% tags=["judge"]
from helpers.exercises.exercise import Exercise


def with_shares(vectors, change):
    powers = change(np.exp(vectors @ vectors.T))
    return powers / powers.sum(axis=1, keepdims=True) @ vectors


def cut_after_softmax(vectors):
    powers = np.exp(vectors @ vectors.T)
    return np.tril(powers / powers.sum(axis=1, keepdims=True)) @ vectors


def totals_as_a_row(vectors):
    powers = np.tril(np.exp(vectors @ vectors.T))
    return powers / powers.sum(axis=1) @ vectors


def transformer_with(axis=1, first=0, hide_padding=True, skip_padding=True, causal=False):
    ids = keras.Input(shape=(None,), dtype="int32")
    mask = ops.not_equal(ids, 0)
    positions = ops.cumsum(ops.ones_like(ids), axis=axis) - 1 + first
    x = layers.Embedding(50, 8, name="tokens")(ids)
    x = x + layers.Embedding(20, 8, name="positions")(positions)
    attention = layers.MultiHeadAttention(num_heads=2, key_dim=4, name="attention")
    seen = mask[:, None, :] if hide_padding else None
    x = x + attention(x, x, attention_mask=seen, use_causal_mask=causal)
    average = layers.GlobalAveragePooling1D()(x, mask=mask if skip_padding else None)
    return keras.Model(ids, average)


def reads_rightly(build):
    """Give their model and a right one the same weights, large enough for any fault to show."""
    model, right, chance = build(), transformer_with(), np.random.default_rng(0)
    for name in ("tokens", "positions", "attention"):
        weights = [chance.normal(0, 0.5, w.shape) for w in right.get_layer(name).weights]
        theirs = [w.shape for layer in model.layers if layer.name == name for w in layer.weights]
        if theirs != [w.shape for w in weights]:
            return f"Keep the layer named {name}, with its sizes, and use its result."
        for each in (model, right):
            each.get_layer(name).set_weights(weights)

    def agree(a, b):
        return np.shape(a) == np.shape(b) and np.allclose(a, b, atol=1e-4)

    twice, padded = np.array([[5, 6, 1], [5, 6, 1]]), np.array([[5, 6, 1, 0, 0], [49, 2, 3, 2, 0]])
    plain = model(twice)
    if not agree(plain[0], plain[1]):
        return "One text, twice in a batch, gets two vectors. What do the positions count along?"
    plain_is_right = agree(plain, right(twice))
    if plain_is_right and agree(model(padded), right(padded)):
        return None
    # A fault that remains when attention is silenced lies in some other line.
    for each in (model, right):
        layer = each.get_layer("attention")
        layer.set_weights([0 * w for w in layer.get_weights()])
    if not agree(model(twice), right(twice)):
        return (
            "Even without padding, the result is not right. Positions should count from 0 along "
            "each text, and both they and attention's result should be added to x."
        )
    if not plain_is_right:
        return "Every piece should attend to its whole text. Add the result to x, once."
    if not agree(model(padded), right(padded)):
        return "Padding changes the result, because the average counts it."
    return "Padding changes the result, because the real pieces still attend to it."


EXERCISES = [
    Exercise(
        look_back,
        random=lambda dice, size: (dice.array(size, dice.randint(1, 4)) / 2,),
        mistakes={
            "Every word still sees the words that come after it.":
                lambda vectors: with_shares(vectors, lambda powers: powers),
            "Each word sees the later words. It should see the earlier ones.":
                lambda vectors: with_shares(vectors, np.triu),
            "Leave the scores as they are: this task does not divide by a square root.":
                lambda vectors: with_shares(vectors, lambda p: np.tril(p ** len(vectors.T) ** -.5)),
            "Your shares do not add up to 1. Leave the later words out before the softmax.":
                cut_after_softmax,
            "Each row needs dividing by its own total. Sum with keepdims=True.": totals_as_a_row,
            "A score of 0 still gets a share, since e to the 0 is 1. Leave those words out.":
                lambda vectors: with_shares(vectors, lambda powers: powers ** np.tri(len(powers))),
        },
    ),
    Exercise(
        small_transformer,
        judge=reads_rightly,
        mistakes={
            "What do the positions count along?": lambda: transformer_with(axis=0),
            "Positions should count from 0": lambda: transformer_with(first=1),
            "attend to its whole text": lambda: transformer_with(causal=True),
            "the average counts it": lambda: transformer_with(skip_padding=False),
            "still attend to it": lambda: transformer_with(hide_padding=False),
        },
    ),
]  # fmt: skip

# %% [markdown] tags=["quiz"]
# ## Questions
#
# **A text grows from 10 pieces to 100. How many scores does one attention head now work out?**
#
# - [ ] The same number :: The head has the same weights for any length, but it works out a score
#   for every pair of pieces.
# - [ ] 10 times as many :: There are 10 times as many pieces that look, and each of them also has
#   10 times as many to look at.
# - [x] 100 times as many :: 10 x 10 scores become 100 x 100. This is why long texts are costly.
#
# **In which part of a block can "river" change the vector of "bank"?**
#
# - [x] In the attention layer :: It is the only part that takes in other pieces' vectors.
# - [ ] In the two Dense layers :: They work on each piece alone, with the same weights for all.
# - [ ] In layer normalisation :: It takes its mean and standard deviation from the 384 numbers of
#   one piece, and never from other pieces.
#
# **Two long texts share only their first 300 words. What is their cosine? Decide, then try it.**
#
# ```python
# start = "very " * 300
# good, bad = encoder.encode([start + "good " * 100, start + "bad " * 100])
# print(good @ bad)
# ```
#
# - [ ] Clearly less than 1 :: It would be if the endings were read, as they are after 100 "very"s.
# - [x] 1, apart from rounding :: The encoder reads 256 ids, the two markers among them, and drops
#   the rest. Split a long document into passages, and encode each.
# - [ ] There is an error :: The position table has only 512 rows, but the encoder cuts every text
#   well before they run out.

# %% tags=["claim"]
short_text, long_text = (shares_in("very " * (n - 2), 1)[0] for n in (10, 100))
assert long_text.size == 100 * short_text.size

x = read(by_river)[None, 0]
changed = x.copy()
changed[0, 9] = x[0, 1]
for name in ("middle_1", "widen_1"):
    layer = minilm.get_layer(name)
    assert np.allclose(layer(x)[0, 6], layer(changed)[0, 6], atol=1e-5)
layer = minilm.get_layer("attention_1")
assert not np.allclose(layer(x, x)[0, 6], layer(changed, changed)[0, 6], atol=0.01)

for count, low, high in [(300, 0.99999, 1.00001), (100, 0, 0.9)]:
    good, bad = encoder.encode(["very " * count + end * 100 for end in ("good ", "bad ")])
    assert low < good @ bad < high
assert len(encoder.ids("very " * 300)) == 256 and len(learned) == 512

# %% [markdown]
# ## Remember
#
# - A transformer starts with the Embedding layer that you know. Its blocks then turn each static
#   row into a vector for that word in that sentence.
# - Attention is a weighted average. Its shares are the softmax of dot products of queries and keys.
# - Attention is blind to order. A second table, with a row for each position, supplies it.
# - MiniLM's sentence vectors say what a text is about. They make little of order and of "not".
#
# ## Further reading
#
# - [The Illustrated Transformer](https://jalammar.github.io/illustrated-transformer/), by Jay
#   Alammar, draws every matrix in a block, and shows how the heads are put together.
# - [What Does BERT Look At?](https://arxiv.org/abs/1906.04341), by Clark and colleagues, finds
#   heads that follow grammar, and others that rest on the markers, as you saw in the panel.
# - [Sentence-BERT](https://arxiv.org/abs/1908.10084), by Reimers and Gurevych, explains why a
#   transformer needs training on pairs before its average is a good sentence embedding.
#
# Next: [15 · Semantic search](15_semantic_search.ipynb)
