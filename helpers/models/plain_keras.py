"""The playground's settings, written out as a script that uses Keras and none of `helpers`."""

from helpers.models.settings import GRU_UNITS, Settings, schedule

HEADS = {"average": "GlobalAveragePooling1D()", "flatten": "Flatten()", "gru": f"GRU({GRU_UNITS})"}


def plain_keras(settings: Settings, texts: int) -> str:
    """Code for two labels, 0 and 1. It expects the DataFrames `training` and `validation`."""
    plan = schedule(settings, texts)
    return rf'''import keras
import tensorflow as tf

def clean(text):
    text = tf.strings.lower(text, encoding="utf-8")
    return tf.strings.regex_replace(text, r"<br\s*/?>|\B'|'\B|[^\pL\pM\pN']", " ")

vectorize = keras.layers.TextVectorization({settings.vocab_size}, standardize=clean, ragged=True)
vectorize.adapt(training.text.tolist(), batch_size=5000)

def encode(frame):
    ids = vectorize(tf.constant(frame.text.tolist())).numpy()
    return keras.utils.pad_sequences(
        ids, {settings.max_length}, padding="{settings.padding}", truncating="{settings.truncating}"
    )

keras.utils.set_random_seed({settings.seed})
model = keras.Sequential([
    keras.Input(({settings.max_length},), dtype="int32"),
    keras.layers.Embedding({settings.vocab_size}, {settings.embedding_dim}, mask_zero={settings.masked}),
    keras.layers.{HEADS[settings.head]},
    keras.layers.Dense(1, activation="sigmoid"),
])
rate = keras.optimizers.schedules.PolynomialDecay({plan.rate:.3g}, {plan.steps}, end_learning_rate=0)
model.compile(keras.optimizers.Adam(rate), "binary_crossentropy", metrics=["accuracy"])
history = model.fit(
    encode(training), training.label.to_numpy(), batch_size={plan.batch_size}, epochs={settings.epochs},
    validation_data=(encode(validation), validation.label.to_numpy()), shuffle=False, verbose=2,
)'''  # noqa: E501
