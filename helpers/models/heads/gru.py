"""Read one vector at a time, and keep a running memory."""

import numpy as np

from helpers.models.heads.base import Backward, Gradients, Head, Weights, by_row
from helpers.text import Sequences

UNITS = 16
# The four things computed at each token: how much memory to keep, how much of it to consult,
# and the two parts of a new memory, from the old one and from the token.
KEEP, CONSULT, RECALLED, READ = (slice(n * UNITS, (n + 1) * UNITS) for n in range(4))
GATES, FROM_MEMORY = slice(2 * UNITS), slice(3 * UNITS)
FROM_TOKEN = np.r_[KEEP, CONSULT, READ]


class GRU(Head):
    title = "GRU"
    layers = {"GRU": {"units": UNITS}}
    rate = 0.02
    can_mask = True

    def read(self, weights: Weights, texts: Sequences) -> tuple[np.ndarray, Backward]:
        table, kernel, recurrent, bias = weights
        # One matrix gives all four, from the memory, the token's vector and a 1, stacked.
        matrix = np.zeros((4 * UNITS, UNITS + table.shape[1] + 1), np.float32)
        matrix[FROM_MEMORY, :UNITS], matrix[FROM_MEMORY, -1] = recurrent.T, bias[1]
        matrix[FROM_TOKEN, UNITS:] += np.vstack([kernel, bias[0]]).T

        # With a mask, line the texts up at their ends, longest first. At each place, only the
        # first few have begun, and the others' padding costs nothing.
        lengths = texts.lengths if self.masked else np.full(len(texts), self.length)
        order, longest = np.argsort(-lengths, kind="stable"), lengths.max()
        ids = texts[order].padded(longest, "pre" if self.masked else self.padding).T
        begun = np.arange(longest)[:, None] >= longest - lengths[order]
        ids, edges = ids[begun], np.append(0, np.cumsum(begun.sum(axis=1))).tolist()
        vectors = np.split(table.take(ids, axis=0), edges[1:-1])
        memory, steps = _forwards(matrix, vectors)

        def backward(errors: np.ndarray) -> Gradients:
            found, uses = _backwards(matrix, steps, errors[order].T.copy())
            token, memory = found[FROM_TOKEN].T, found[FROM_MEMORY].T
            own = token[UNITS:-1], memory[:UNITS], np.array([token[-1], memory[-1]])
            return by_row(table, ids[-len(uses) :], uses, *own)

        return memory.T[np.argsort(order)], backward


type Step = tuple[np.ndarray, np.ndarray, np.ndarray]


def _forwards(matrix: np.ndarray, vectors: list[np.ndarray]) -> tuple[np.ndarray, list[Step]]:
    """The last memory (units, texts), and what `_backwards` needs of each step."""
    memory, steps, matrix = np.zeros((UNITS, 0), np.float32), [], matrix.copy()
    matrix[GATES] /= 2  # sigmoid(x) is (1 + tanh(x / 2)) / 2, and NumPy's tanh is quick
    for vector in vectors:
        stacked = np.zeros((matrix.shape[1], len(vector)), np.float32)
        stacked[:UNITS, : memory.shape[1]], stacked[UNITS:-1], stacked[-1] = memory, vector.T, 1
        parts = matrix.dot(stacked)
        gates, new = parts[GATES], parts[READ]
        np.tanh(gates, out=gates)
        gates += 1
        gates *= 0.5
        parts[RECALLED] *= parts[CONSULT]
        new += parts[RECALLED]
        np.tanh(new, out=new)
        kept = parts[KEEP] * (stacked[:UNITS] - new)
        memory = new + kept
        steps.append((stacked, parts, kept))
    return memory, steps


def _backwards(
    matrix: np.ndarray, steps: list[Step], error: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The gradients of the matrix, and of the vectors as far back as any gradient reaches."""
    found, uses, back = np.zeros_like(matrix), [], matrix.T[:-1].copy()
    for count, (stacked, parts, kept) in enumerate(reversed(steps), start=1):
        error = np.ascontiguousarray(error[:, : stacked.shape[1]])
        errors = np.empty_like(parts)
        passed_on = error * parts[KEEP]
        replaced = error - passed_on
        np.multiply(replaced, kept, out=errors[KEEP])
        np.multiply(replaced, 1 - np.square(parts[READ]), out=errors[READ])
        np.multiply(errors[READ], parts[CONSULT], out=errors[RECALLED])
        np.multiply(errors[READ] - errors[RECALLED], parts[RECALLED], out=errors[CONSULT])
        found += errors.dot(stacked.T)
        earlier = back.dot(errors)
        uses.append(earlier[UNITS:].T)
        error = passed_on + earlier[:UNITS]
        if count % 16 == 0:  # a gradient fades on its way back, until it can move no weight
            error[np.abs(error) < 1e-15] = 0
            if not error.any():
                break
    return found, np.concatenate(uses[::-1])
