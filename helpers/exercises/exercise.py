"""What the checker knows about one exercise."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

import numpy as np

type Case = tuple[Any, ...]  # the arguments of one call
WORDS = ["a", "the", "film", "plot", "was", "not", "very", "good", "dull", "café"]
LARGEST_SIZE = 8


class Dice(Random):
    """Random values that are short enough to read in a message."""

    def ids(self, count: int, low: int = 1, high: int = 9) -> list[int]:
        return [self.randint(low, high) for _ in range(count)]

    def words(self, count: int) -> list[str]:
        return self.choices(WORDS, k=count)

    def array(self, *shape: int) -> np.ndarray:
        """Tenths from -3 to 3."""
        return np.reshape(self.ids(int(np.prod(shape)), -30, 30), shape) / 10


@dataclass(frozen=True)
class Exercise:
    """A learner's function must agree with `right` on `cases`, and on `trials` made by `random`.

    Where many answers are right, `judge` takes the function and returns a complaint, or None.
    `mistakes` maps advice to a wrong function that should be given it.
    """

    right: Callable[..., Any]
    cases: Sequence[Case] = ()
    random: Callable[[Dice, int], Case] | None = None  # the int is a size, from 1 upwards
    judge: Callable[[Callable[..., Any]], str | None] | None = None
    mistakes: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    trials: int = 200
    points: int = 1  # what embedding-lab mark gives for passing

    def inputs(self) -> list[Case]:
        """The same every time, and the smallest first."""
        dice, cases = Dice(0), list(self.cases)
        if self.random:
            cases += [self.random(dice, 1 + n % LARGEST_SIZE) for n in range(self.trials)]
        return sorted(cases, key=lambda case: len(repr(case)))
