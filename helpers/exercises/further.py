"""The inputs, answers and usual mistakes for lessons 08 to 12. Reading on spoils them."""

from itertools import pairwise, permutations
from statistics import mode

import numpy as np

from helpers.exercises.exercise import Exercise

A = np.array
VECTORS = {"cat": [1.0, 2.0], "dog": [3.0, 4.0], "emu": [5.0, 6.0]}


def _pairs(tokens: list[str], low: int, high: int) -> list[tuple[str, str]]:
    places = permutations(range(len(tokens)), 2)
    return [(tokens[i], tokens[j]) for i, j in places if low <= j - i <= high]


def _pieces(text: str, n: int) -> list[str]:
    return [text[i : i + n] for i in range(len(text) - n + 1)]


EXERCISES = {
    "bigrams": Exercise(
        [(["not", "very", "good"],), (["a", "b", "a", "b"],), (["alone"],)],
        lambda tokens: [f"{a} {b}" for a, b in pairwise(tokens)],
        {
            "Bigrams overlap: move on by one word, not two.":
                lambda tokens: [f"{a} {b}" for a, b in pairwise(tokens)][::2],
            "The last word has no partner, so stop one place earlier.":
                lambda tokens: [" ".join(tokens[i : i + 2]) for i in range(len(tokens))],
        },
    ),
    "log_count_ratio": Exercise(
        [(A([8, 1, 3]), A([1, 5, 2])), (A([4, 0]), A([0, 9]))],
        lambda p, q: np.log((p + 1) / (p + 1).sum() / ((q + 1) / (q + 1).sum())),
        {
            "Add 1 to every count first, or a count of 0 gives an infinite ratio.":
                lambda p, q: np.log(p / p.sum() / (q / q.sum())),
            "Divide each side by its own total, so that the larger class gets no head start.":
                lambda p, q: np.log((p + 1) / (q + 1)),
        },
    ),
    "window_pairs": Exercise(
        [(["a", "b", "c"], 1), (["w", "x", "y", "z"], 2), (["alone"], 3)],
        lambda tokens, window: _pairs(tokens, -window, window),
        {
            "The window reaches to the left as well as to the right.":
                lambda tokens, window: _pairs(tokens, 1, window),
            "Your window stops one word short on the right: range leaves out its end.":
                lambda tokens, window: _pairs(tokens, -window, window - 1),
        },
    ),
    "subwords": Exercise(
        [("film", 3), ("go", 3), ("plot", 4)],
        lambda word, n: _pieces(f"<{word}>", n),
        {
            "Put < and > around the word first, to mark its start and end.": _pieces,
            "The last piece is missing. A text of length L has L - n + 1 of them.":
                lambda word, n: _pieces(f"<{word}>", n)[:-1],
        },
    ),
    "embedding_matrix": Exercise(
        [(["dog", "cat"], VECTORS, 2), (["", "[UNK]", "emu", "yak", "cat"], VECTORS, 2)],
        lambda words, known, dim: [known.get(word, [0] * dim) for word in words],
        {
            "Skipping a missing word shifts every later row. Give it a row of zeros.":
                lambda words, known, dim: [known[word] for word in words if word in known],
            "The rows must follow your vocabulary's order, not the pretrained table's.":
                lambda words, known, dim: list(known.values()),
        },
    ),
    "analogy_target": Exercise(
        [(A([1.0, 0]), A([1.0, 3]), A([2.0, 0])), (A([0.0, 1, 2]), A([4.0, 1, 0]), A([1.0, 1, 1]))],
        lambda a, b, c: b - a + c,
        {
            "The step goes from a to b, so it is b - a.": lambda a, b, c: a - b + c,
            "That is the step itself. Now take it, starting from c.": lambda a, b, c: b - a,
        },
    ),
    "majority_accuracy": Exercise(
        [(["ham", "ham", "spam"], ["ham", "spam", "ham", "ham"]), ([2, 2, 1], [1, 1, 1, 2])],
        lambda training, validation: validation.count(mode(training)) / len(validation),
        {
            "Choose the commonest label from the training labels: the others are held out.":
                lambda training, validation: validation.count(mode(validation)) / len(validation),
            "Choose on the training labels, but score on the validation labels.":
                lambda training, validation: training.count(mode(training)) / len(training),
        },
    ),
    "recall": Exercise(
        [(A([1, 1, 1, 0, 0]), A([1, 0, 0, 0, 0]), 1), (A([0, 1, 2, 2]), A([2, 2, 2, 0]), 2)],
        lambda truth, guesses, label: np.mean(guesses[truth == label] == label),
        {
            "That is precision. Recall starts from the rows that truly have the label.":
                lambda truth, guesses, label: np.mean(truth[guesses == label] == label),
            "That is the accuracy over all rows. Keep only those that truly have the label.":
                lambda truth, guesses, label: np.mean(truth == guesses),
        },
    ),
    "predict_rating": Exercise(
        [(A([1.0, 0.5]), A([0.4, -0.2]), 0.1, 0.3, 3.5), (A([0.0, 1]), A([2.0, -1]), -0.5, 0, 3)],
        lambda user, film, b, c, mean: user @ film + b + c + mean,
        {
            "Start from the mean rating: the rest only corrects it.":
                lambda user, film, b, c, mean: user @ film + b + c,
            "* multiplies place by place. The dot product, @, also adds up the results.":
                lambda user, film, b, c, mean: user * film + b + c + mean,
        },
    ),
    "rmse": Exercise(
        [(A([4.0, 2, 5]), A([3.0, 2, 2])), (A([1.0, 5]), A([3.0, 3]))],
        lambda truth, guesses: np.sqrt(np.mean((truth - guesses) ** 2)),
        {
            "Take the square root at the end, to get back to stars.":
                lambda truth, guesses: np.mean((truth - guesses) ** 2),
            "That is the mean absolute error. Square first, average, then take the root.":
                lambda truth, guesses: np.mean(np.abs(truth - guesses)),
        },
    ),
}  # fmt: skip
