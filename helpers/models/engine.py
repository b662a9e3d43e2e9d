"""What `model.fit` does in one step, arranged so that a new model need not be compiled again.

Keras turns each new model into a TensorFlow graph, which takes longer than our whole training.
Here the weights are arguments whose sizes are left open, so one graph serves every size.
tests/models/test_engine.py holds the result equal to `model.fit` with textbook Adam, weight for
weight.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from helpers.models.networks import build_model
from helpers.models.settings import NgramSettings, Settings
from helpers.text import Sequences

Tensors = Sequence[Any]
Forward = Callable[[Tensors, Tensors], tf.Tensor]  # (weights, inputs) -> logits (texts, outputs)


def pooled(weights: Tensors, inputs: Tensors) -> tf.Tensor:
    """Embedding, average (or sum), Dense, without visiting the padding.

    Averaging and Dense are both linear, so their order can be swapped: score each word of the
    vocabulary once, then average the scores. Lesson 07 shows this by hand.
    """
    (table, kernel, bias), (ids, text_of_id, paddings, divisors) = weights, inputs
    scores = tf.matmul(table, kernel)
    totals = tf.math.segment_sum(tf.gather(scores, ids), text_of_id) + paddings * scores[0]
    return totals / divisors + bias


def scaled_sum(weights: Tensors, inputs: Tensors) -> tf.Tensor:
    """Lesson 08's model in training: each row is a learned weight times a fixed ratio."""
    (table, bias), (ids, text_of_id, _, _, ratios) = weights, inputs
    return tf.math.segment_sum(tf.gather(table, ids) * tf.gather(ratios, ids), text_of_id) + bias


@cache
def _through_keras(head: str, mask: bool) -> Forward:
    template = build_model(Settings(vocab_size=3, max_length=1, head=head, mask=mask))
    embedding, middle, _ = template.layers

    def forward(weights: Tensors, inputs: Tensors) -> tf.Tensor:
        with keras.StatelessScope() as scope:  # the template's layers, with the caller's weights
            for variable, weight in zip(template.weights, weights, strict=True):
                scope.add_update((variable, tf.convert_to_tensor(weight)))
            vectors = tf.gather(weights[0], inputs[0])
            masking = {"mask": embedding.compute_mask(inputs[0])} if head == "gru" else {}
            return tf.matmul(middle.call(vectors, **masking), weights[-2]) + weights[-1]

    return forward


def forward_for(settings: Settings | NgramSettings) -> Forward:
    if isinstance(settings, NgramSettings) or settings.head == "average":
        return pooled
    return _through_keras(settings.head, settings.masked)


def inputs_for(settings: Settings | NgramSettings, batch: Sequences) -> list[np.ndarray]:
    """The arrays that `forward_for(settings)` needs for one batch."""
    lengths = batch.lengths[:, None].astype(np.float32)
    if isinstance(settings, NgramSettings):
        paddings, divisors = 0 * lengths, np.ones_like(lengths)
    elif settings.head == "average":
        paddings = 0 * lengths if settings.mask else settings.max_length - lengths
        divisors = lengths + paddings
    else:
        return [batch.padded(settings.max_length, settings.padding)]
    text_of_id = np.repeat(np.arange(len(batch), dtype=np.int32), batch.lengths)
    return [batch.flat(), text_of_id, paddings, divisors]


def class_logits(forward: Forward, weights: Tensors, inputs: Tensors) -> tf.Tensor:
    """(texts, classes). A sigmoid of z is a softmax of [0, z], so two classes need no own code."""
    logits = forward(weights, inputs)
    return tf.pad(logits, [[0, 0], [tf.maximum(2 - tf.shape(logits)[1], 0), 0]])


def adam_step(
    forward: Forward, state: Tensors, inputs: Tensors, labels: tf.Tensor, numbers: tf.Tensor
) -> tf.Tensor:
    """Move the weights once, and return the batch's logits from before the move."""
    (weights, means, squares), (table_rate, rate, epsilon, step) = state, tf.unstack(numbers, 4)
    with tf.GradientTape() as tape:
        logits = class_logits(forward, weights, inputs)
        loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(labels, logits))
    gradients = tape.gradient(loss, weights)
    for weight, mean, square, gradient in zip(weights, means, squares, gradients, strict=True):
        tf.raw_ops.ResourceApplyAdam(
            var=weight.handle, m=mean.handle, v=square.handle, grad=tf.convert_to_tensor(gradient),
            lr=table_rate if weight is weights[0] else rate, epsilon=epsilon,
            beta1=0.9, beta2=0.999, beta1_power=0.9**step, beta2_power=0.999**step,
        )  # fmt: skip
    return logits


def adam_state(weights: list[np.ndarray]) -> list[list[tf.Variable]]:
    """The weights and Adam's two running averages of their gradients, with open shapes."""
    zeros = [np.zeros_like(weight) for weight in weights]
    return [
        [tf.Variable(array, shape=[None] * array.ndim) for array in arrays]
        for arrays in (weights, zeros, zeros)
    ]


@cache
def _graphs(function: Callable[..., tf.Tensor], forward: Forward) -> Any:
    return tf.function(lambda *arguments: function(forward, *arguments), autograph=False)


def compiled(function: Callable[..., tf.Tensor], forward: Forward, *example: Any) -> Any:
    """`function` as a graph that takes arguments like `example`, but of any size."""

    def opened(value: Any) -> Any:
        if isinstance(value, tf.Variable):
            return value
        return tf.TensorSpec([None] * value.ndim, value.dtype)

    return _graphs(function, forward).get_concrete_function(*tf.nest.map_structure(opened, example))
