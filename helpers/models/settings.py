"""What a learner can choose about a model, checked as soon as it is chosen."""

from dataclasses import dataclass, fields
from numbers import Integral

from helpers.models.heads import HEADS, Head
from helpers.text.plain import RULES

CHOICES = {
    "padding": ("pre", "post"),
    "truncating": ("pre", "post"),
    "mask": (True, False),
    "subwords": (True, False),
    "head": tuple(HEADS),
    "tokens": tuple(RULES),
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
MOST_WEIGHTS = 50_000_000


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
        head = HEADS[self.head]
        if self.vocab_size * self.embedding_dim > MOST_WEIGHTS:
            raise ValueError(f"vocab_size x embedding_dim must be at most {MOST_WEIGHTS:,}.")
        if head.reads_order and self.max_length * self.embedding_dim > 250_000:
            raise ValueError("With this head, max_length x embedding_dim must be at most 250,000.")
        if self.max_length < head.shortest:
            raise ValueError(f"With this head, max_length must be at least {head.shortest}.")

    @property
    def masked(self) -> bool:
        """Whether padding is skipped. Some heads cannot skip it, whatever `mask` says."""
        return self.mask and HEADS[self.head].can_mask

    @property
    def masked_average(self) -> bool:
        """Whether the logit is simply the mean of the words' own scores, plus the bias."""
        return self.masked and not HEADS[self.head].reads_order

    def make_head(self) -> Head:
        return HEADS[self.head](self.max_length, self.padding, self.masked)


@dataclass(frozen=True, kw_only=True)
class NgramSettings(BaseSettings):
    """Lesson 08's model: runs of up to `ngram_length` tokens, hashed into `buckets` rows.

    `subwords` adds the runs of two to four characters between spaces, much as fastText does.
    """

    buckets: int = 2**21
    ngram_length: int = 3
    subwords: bool = False
