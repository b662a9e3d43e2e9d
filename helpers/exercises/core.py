"""The inputs, answers and usual mistakes for lessons 01 to 07. Reading on spoils them."""

from collections import Counter
from zlib import crc32

import numpy as np
from numpy.linalg import norm
from scipy.special import expit

from helpers.exercises.exercise import Exercise

A = np.array
TABLE = A([[0.5, -0.5], [1.0, 2.0], [3.0, -1.0], [-2.0, 0.5]])
WORDS = ["", "[UNK]", "the", "film", "good"]

EXERCISES = {
    "make_vocabulary": Exercise(
        [(["b", "a", "a", "c", "a", "c"], 4), (["so", "so", "good"], 10), (["x", "y", "y"], 3)],
        lambda tokens, size: ["", "[UNK]", *dict(Counter(tokens).most_common(size - 2))],
        {
            "The two reserved ids count towards the size, so keep two words fewer.":
                lambda tokens, size: ["", "[UNK]", *dict(Counter(tokens).most_common(size))],
            "Ids 0 and 1 are reserved: the list must start with '' and '[UNK]'.":
                lambda tokens, size: list(dict(Counter(tokens).most_common(size))),
            "Rank the words by how often they occur, not by where they first appear.":
                lambda tokens, size: ["", "[UNK]", *dict.fromkeys(tokens)][:size],
        },
    ),
    "encode": Exercise(
        [(["good", "film"], WORDS), (["the", "odd", "film", "the"], WORDS), ([], WORDS)],
        lambda tokens, words: [words.index(t) if t in words else 1 for t in tokens],
        {
            "An unknown word is id 1. Id 0 is kept for padding.":
                lambda tokens, words: [words.index(t) if t in words else 0 for t in tokens],
            "You drop unknown words. Give each one id 1 instead.":
                lambda tokens, words: [words.index(t) for t in tokens if t in words],
            "A word that is not in the vocabulary needs id 1, not an error.":
                lambda tokens, words: [words.index(t) for t in tokens],
        },
    ),
    "bucket": Exercise(
        [("film", 10), ("café", 1000), ("plot", 7), ("anything", 1)],
        lambda word, n: crc32(word.encode()) % n + 1,
        {
            "Your ids start at 0, which is kept for padding. Add 1.":
                lambda word, n: crc32(word.encode()) % n,
            "Python's hash() changes with every process. Use zlib.crc32.":
                lambda word, n: hash(word) % n + 1,
        },
    ),
    "one_hot_rows": Exercise(
        [([2, 0], 3), ([1, 1, 0], 4), ([3], 5)],
        lambda ids, size: np.eye(size)[ids],
        {
            "Rows and columns are swapped: there is one row for each token.":
                lambda ids, size: np.eye(size)[ids].T,
            "The width is the vocabulary size, even if the last ids are not used.":
                lambda ids, size: np.eye(max(ids) + 1)[ids],
        },
    ),
    "count_vector": Exercise(
        [([2, 0], 3), ([1, 3, 1, 1], 4), ([1], 5)],
        lambda ids, size: np.bincount(ids, minlength=size),
        {
            "A repeated id is counted only once. (In NumPy, v[ids] += 1 does that too.)":
                lambda ids, size: np.eye(size)[ids].max(axis=0),
            "The length is the vocabulary size, even if the last ids are not used.":
                lambda ids, size: np.bincount(ids),
        },
    ),
    "pad": Exercise(
        [([7, 8], 4), ([3, 4, 5, 6, 7], 3), ([5, 6], 2), ([], 2)],
        lambda ids, n: ([0] * n + ids)[-n:],
        {
            "Your zeros are at the end. This exercise pads at the front.":
                lambda ids, n: ids[-n:] + [0] * (n - len(ids)),
            "You keep the start of a long text. Cutting at the front keeps its end.":
                lambda ids, n: [0] * (n - len(ids)) + ids[:n],
            "A text that is too long must be cut as well.":
                lambda ids, n: [0] * (n - len(ids)) + ids,
        },
    ),
    "masked_mean": Exercise(
        [(A([9.0, 2, 4]), A([0, 5, 7])), (A([3.0, 0, 8, 8]), A([2, 1, 0, 0])), (A([5.0]), A([0]))],
        lambda values, ids: values[ids != 0].sum() / max(1, (ids != 0).sum()),
        {
            "Your mean includes the padding. Keep only the places where the id is not 0.":
                lambda values, ids: values.mean(),
            "Divide by the number of real tokens, not by the padded length.":
                lambda values, ids: (values * (ids != 0)).mean(),
            "Nearly. A row of nothing but padding divides 0 by 0: return 0 for it.":
                lambda values, ids: values[ids != 0].sum() / (ids != 0).sum(),
        },
    ),
    "lookup_by_product": Exercise(
        [(TABLE, [3, 1, 3]), (TABLE, [2]), (TABLE.T, [1, 0, 1])],
        lambda table, ids: table[ids],
        {
            "You add the rows together. Keep one row for each id.":
                lambda table, ids: table[ids].sum(axis=0),
            "Those are the one-hot rows. Now multiply them by the table, with @.":
                lambda table, ids: np.eye(len(table))[ids],
        },
    ),
    "count_parameters": Exercise(
        [(20, 8, 12), (1000, 4, 50), (7, 3, 2)],
        lambda size, dim, length: size * dim + length * dim + 1,
        {
            "Dense also has one bias.": lambda size, dim, length: size * dim + length * dim,
            "Flatten hands Dense length x dimension numbers, and each needs a weight.":
                lambda size, dim, length: size * dim + dim + 1,
        },
    ),
    "accuracy": Exercise(
        [(A([0.9, 0.2, 0.6, 0.1]), A([1, 0, 0, 0])), (A([[0.8], [0.3], [0.4]]), A([1, 0, 1]))],
        lambda chances, labels: np.mean((chances.ravel() > 0.5) == labels),
        {
            "Keras gives shape (n, 1). Compared with shape (n,) that makes an n x n table: "
            "flatten it first.": lambda chances, labels: np.mean((chances > 0.5) == labels),
            "That is the number of right answers. Divide by the number of texts.":
                lambda chances, labels: np.sum((chances.ravel() > 0.5) == labels),
        },
    ),
    "forward": Exercise(
        [([1, 2], TABLE, A([0.5, -1]), 0.25), ([0, 0, 3, 1, 1], TABLE, A([1.0, 0.2]), -0.5)],
        lambda ids, t, w, b: expit(t[[i for i in ids if i]].mean(axis=0) @ w + b),
        {
            "Padding (id 0) must stay out of the average.":
                lambda ids, t, w, b: expit(t[ids].mean(axis=0) @ w + b),
            "That is the logit. Put it through the sigmoid.":
                lambda ids, t, w, b: t[[i for i in ids if i]].mean(axis=0) @ w + b,
        },
    ),
    "shrink": Exercise(
        [([2, 9, 3], 5), ([0, 4, 5, 6], 5), ([2, 1, 70], 3)],
        lambda ids, size: [i if i < size else 1 for i in ids],
        {
            "A table of n rows has ids 0 to n - 1, so id n is already outside it.":
                lambda ids, size: [i if i <= size else 1 for i in ids],
            "A word that no longer fits becomes unknown (1), not padding (0).":
                lambda ids, size: [i if i < size else 0 for i in ids],
        },
    ),
    "clearly_better": Exercise(
        [([0.87, 0.88], [0.81, 0.82]), ([0.86, 0.89], [0.85, 0.87]), ([0.7, 0.71], [0.8, 0.82])],
        lambda a, b: min(a) > max(b),
        {
            "A better mean, or a better best run, can be luck. Compare a's worst with b's best.":
                lambda a, b: np.mean(a) > np.mean(b),
            "That tests whether they differ. The question is whether a is the better one.":
                lambda a, b: min(a) > max(b) or min(b) > max(a),
        },
    ),
    "cosine": Exercise(
        [(A([3.0, 4]), A([6.0, 8])), (A([1.0, 0, 2]), A([-2.0, 1, 0])), (A([1.0, 0]), A([0.0, 5]))],
        lambda a, b: a @ b / (norm(a) * norm(b)),
        {
            "That is the dot product. Divide it by both lengths.": lambda a, b: a @ b,
            "Without brackets, x / p * q multiplies by q.": lambda a, b: a @ b / norm(a) * norm(b),
        },
    ),
    "nearest": Exercise(
        [(A([[1.0, 0], [9, 9], [0.2, 0.01], [0.9, 0.5]]), 0), (TABLE, 2), (TABLE, 3)],
        lambda t, row: np.argsort(t @ t[row] / norm(t, axis=1))[-2],
        {
            "Every word is nearest to itself. Leave its own row out.": lambda t, row: row,
            "The dot product favours long vectors. Use the cosine.":
                lambda t, row: np.where(np.arange(len(t)) == row, -np.inf, t @ t[row]).argmax(),
        },
    ),
}  # fmt: skip
