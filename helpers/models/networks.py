"""The Keras models. Each takes padded ids (texts, length) and returns probabilities."""

import keras
from keras import initializers, layers

from helpers.models.settings import GRU_UNITS, NgramSettings, Settings


def build_model(settings: Settings | NgramSettings, classes: int = 2) -> keras.Model:
    """A new, untrained model. Two classes share one sigmoid output; more get a softmax."""
    outputs, activation = (1, "sigmoid") if classes == 2 else (classes, "softmax")
    if isinstance(settings, NgramSettings):
        ids = keras.Input((None,), dtype="int32")
        scores = layers.Embedding(settings.buckets + 1, outputs, "zeros")(ids)
        # This Dense layer only adds a bias and squashes: its kernel stays the identity.
        finish = layers.Dense(outputs, activation, kernel_initializer="identity")
        return keras.Model(ids, finish(keras.ops.sum(scores, axis=1)))

    seed = settings.seed
    if settings.head == "gru":
        head = layers.GRU(
            GRU_UNITS,
            kernel_initializer=initializers.GlorotUniform(seed + 1),
            recurrent_initializer=initializers.Orthogonal(seed=seed + 2),
            use_cudnn=False,
        )
        head.supports_masking = True  # it does, but Keras 3.16 warns that it does not
    else:
        head = layers.Flatten() if settings.head == "flatten" else layers.GlobalAveragePooling1D()
    return keras.Sequential(
        [
            keras.Input((settings.max_length,), dtype="int32"),
            layers.Embedding(
                settings.vocab_size,
                settings.embedding_dim,
                initializers.RandomUniform(seed=seed),
                mask_zero=settings.masked,
            ),
            head,
            layers.Dense(outputs, activation, True, initializers.GlorotUniform(seed + 3)),
        ]
    )
