"""What a learner can choose about a model, checked as soon as it is chosen."""

import math
from dataclasses import dataclass, fields
from numbers import Integral

CHOICES = {
    "padding": ("pre", "post"),
    "truncating": ("pre", "post"),
    "mask": (True, False),
    "head": ("average", "flatten", "gru"),
    "tokens": ("words", "characters"),
}
RANGES = {
    "vocab_size": (3, 1_000_000),
    "embedding_dim": (1, 1024),
    "max_length": (1, 10_000),
    "epochs": (1, 1000),
    "seed": (0, 2**31 - 10),
    "buckets": (2, 2**24),
    "ngram_length": (1, 5),
}
GRU_UNITS = 16


@dataclass(frozen=True, kw_only=True)
class BaseSettings:
    epochs: int = 2
    seed: int = 0
    tokens: str = "words"

    def __post_init__(self) -> None:
        for name in (field.name for field in fields(self)):
            value = getattr(self, name)
            if name in CHOICES:
                if value not in CHOICES[name]:
                    raise ValueError(f"{name} must be one of {CHOICES[name]}, not {value!r}.")
                value = CHOICES[name][CHOICES[name].index(value)]
            else:
                low, high = RANGES[name]
                whole = isinstance(value, Integral) and not isinstance(value, bool)
                if not (whole and low <= int(value) <= high):
                    raise ValueError(
                        f"{name} must be a whole number from {low:,} to {high:,}, not {value!r}."
                    )
                value = int(value)
            object.__setattr__(self, name, value)  # NumPy's scalars become Python's


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    """The playground's controls. `vocab_size` counts the two reserved ids, as Keras does."""

    vocab_size: int = 10_000
    embedding_dim: int = 16
    max_length: int = 500
    padding: str = "pre"
    truncating: str = "pre"
    mask: bool = True
    head: str = "average"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.vocab_size * self.embedding_dim > 50_000_000:
            raise ValueError("vocab_size x embedding_dim must be at most 50,000,000.")
        if self.head != "average" and self.max_length * self.embedding_dim > 250_000:
            raise ValueError("With this head, max_length x embedding_dim must be at most 250,000.")

    @property
    def masked(self) -> bool:
        """Whether the head skips padding. Flatten cannot, whatever `mask` says."""
        return self.mask and self.head != "flatten"

    def shapes(self, outputs: int = 1) -> list[tuple[str, tuple[int, ...], int]]:
        """Each layer's name, its output shape for one text, and its number of parameters."""
        length, dim = self.max_length, self.embedding_dim
        name, width, parameters = {
            "average": ("Average", dim, 0),
            "flatten": ("Flatten", length * dim, 0),
            "gru": ("GRU", GRU_UNITS, 3 * GRU_UNITS * (dim + GRU_UNITS + 2)),
        }[self.head]
        return [
            ("Embedding", (length, dim), self.vocab_size * dim),
            (name, (width,), parameters),
            ("Dense", (outputs,), (width + 1) * outputs),
        ]


@dataclass(frozen=True, kw_only=True)
class NgramSettings(BaseSettings):
    """Lesson 08's model: runs of up to `ngram_length` tokens, hashed into `buckets` rows."""

    buckets: int = 2**21
    ngram_length: int = 3


@dataclass(frozen=True)
class Schedule:
    """The batch size, and a learning rate that falls in a straight line to 0 over `steps`."""

    batch_size: int
    steps: int
    rate: float
    epsilon: float = 1e-7  # Adam's default


def schedule(settings: Settings | NgramSettings, texts: int) -> Schedule:
    """Small data gets small batches, so that it too gets enough steps to learn from."""
    # A large epsilon stops Adam from giving an n-gram seen once as big a step as a common one.
    wanted, rate, epsilon = {
        "average": (80, 0.05, 1e-7),
        "flatten": (80, 0.01, 1e-7),
        "gru": (80, 0.02, 1e-7),
        "ngrams": (40, 0.03, 1e-4),
    }[settings.head if isinstance(settings, Settings) else "ngrams"]
    batch_size = min(math.ceil(texts / wanted), 25_000 // wanted)
    per_epoch = math.ceil(texts / batch_size)
    gentler = min(1, math.sqrt(wanted / per_epoch))  # large data takes more steps, so smaller ones
    return Schedule(batch_size, per_epoch * settings.epochs, rate * gentler, epsilon)
