"""What every head has: its Keras layers, and the same arithmetic in NumPy, forwards and back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple

import numpy as np
from scipy import sparse

from helpers.text import Sequences

type Weights = Sequence[np.ndarray]  # in Keras's order: the table, the head's, Dense's two


class Gradients(NamedTuple):
    """One gradient for each weight. A batch may use a row of the table many times: its gradient
    is the sum over those uses, and `table_squares` is the sum of their squares."""

    weights: list[np.ndarray]
    table_squares: np.ndarray


type Backward = Callable[[np.ndarray], Gradients]  # takes the gradient of what went forward


@dataclass(frozen=True)
class Head:
    """A head for texts of `length` ids. Subclasses fill in the class's facts, and `read`."""

    title: ClassVar[str]
    layers: ClassVar[dict[str, dict[str, Any]]]  # each Keras layer's name and arguments
    rate: ClassVar[float]  # the learning rate to start from
    can_mask: ClassVar[bool] = False
    reads_order: ClassVar[bool] = True
    shortest: ClassVar[int] = 1  # the fewest ids that it can read

    length: int
    padding: str
    masked: bool

    def read(self, weights: Weights, texts: Sequences) -> tuple[np.ndarray, Backward]:
        """(texts, width) numbers, from the table and the head's own weights."""
        raise NotImplementedError

    def logits(self, weights: Weights, texts: Sequences) -> tuple[np.ndarray, Backward]:
        """The whole model, short of its sigmoid: (texts, outputs)."""
        *earlier, kernel, bias = weights
        features, back_through_head = self.read(earlier, texts)

        def backward(errors: np.ndarray) -> Gradients:
            found, squares = back_through_head(errors.dot(kernel.T))
            return Gradients([*found, features.T @ errors, errors.sum(axis=0)], squares)

        return features @ kernel + bias, backward

    def word_scores(self, weights: Weights, count: int) -> np.ndarray:
        """(count, outputs): what the model makes of each word alone, without its bias."""
        alone = Sequences.packed(np.arange(count, dtype=np.int32), np.ones(count, dtype=int))
        return replace(self, length=self.shortest).logits(weights, alone)[0] - weights[-1]


def by_row(table: np.ndarray, ids: np.ndarray, uses: np.ndarray, *own: np.ndarray) -> Gradients:
    """Gather `uses`, a gradient for each id looked up, into the table's rows. It is overwritten."""
    places = np.arange(ids.size + 1, dtype=np.int32)
    one_hot = sparse.csc_array(
        (np.ones(ids.size, np.float32), ids.ravel(), places), (len(table), ids.size)
    )
    uses = uses.reshape(ids.size, -1)
    sums = one_hot @ uses
    return Gradients([sums, *own], one_hot @ np.square(uses, out=uses))
