"""Many texts' ids in one array, so that a batch can be picked, cut and padded with no loop."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from helpers.text.plain import PADDING


@dataclass(frozen=True, eq=False)
class Sequences:
    """Texts as ids, without padding: text i is `ids[starts[i] : starts[i] + lengths[i]]`."""

    ids: np.ndarray
    starts: np.ndarray
    lengths: np.ndarray

    @classmethod
    def packed(cls, ids: np.ndarray, lengths: np.ndarray) -> "Sequences":
        """From the ids of all texts end to end, and the length of each."""
        return cls(ids, np.cumsum(lengths) - lengths, lengths)

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, rows: np.ndarray | slice) -> "Sequences":
        return Sequences(self.ids, self.starts[rows], self.lengths[rows])

    def flat(self) -> np.ndarray:
        """The ids of these texts, end to end."""
        # Starts [5, 20] and lengths [2, 3] give the places [5, 6, 20, 21, 22].
        places = np.repeat(self.starts - (np.cumsum(self.lengths) - self.lengths), self.lengths)
        places += np.arange(len(places))
        return self.ids.take(places)

    def truncated(self, max_length: int, side: str) -> "Sequences":
        """Cut long texts at the front ("pre") or at the end ("post")."""
        lengths = np.minimum(self.lengths, max_length)
        starts = self.starts + (self.lengths - lengths) if side == "pre" else self.starts
        return Sequences(self.ids, starts, lengths)

    def padded(self, length: int, side: str) -> np.ndarray:
        """A (texts, length) batch with zeros in front ("pre") or behind ("post")."""
        batch = np.full((len(self), length), PADDING, dtype=np.int32)
        real = np.arange(length) < self.lengths[:, None]
        batch[real[:, ::-1] if side == "pre" else real] = self.flat()
        return batch

    def counts(self, rows: int) -> sparse.csr_array:
        """(texts, rows): how often each text holds each id. It is lesson 02's bag of words."""
        ids, edges = self.flat(), np.append(0, np.cumsum(self.lengths)).astype(np.int32)
        return sparse.csr_array((np.ones(len(ids), np.float32), ids, edges), (len(self), rows))
