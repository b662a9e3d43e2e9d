"""Scripts to take away. They use Keras and none of `helpers`, and give the same results."""

import inspect
from pathlib import Path

import pandas as pd

from helpers.models.classifier import Classifier
from helpers.models.labels import class_weights, label_numbers, labels_to_learn, outputs_for
from helpers.models.settings import Settings
from helpers.models.training import schedule
from helpers.text.plain import RULES

ENCODE = """\
def clean(text):
    return " ".join({rule}(text)) or "[UNK]"

vectorize = keras.layers.TextVectorization(vocabulary=vocabulary, standardize=None, ragged=True)

def encode(texts):
    ids = vectorize([clean(text) for text in texts]).to_list()
    return keras.utils.pad_sequences(ids, {s.max_length}, padding="{s.padding}", truncating="{s.truncating}")"""  # noqa: E501

MODEL = """\
model = keras.Sequential([
    keras.Input(({s.max_length},), dtype="int32"),
    keras.layers.Embedding({s.vocab_size}, {s.embedding_dim}, mask_zero={s.masked}),
    {head},
    keras.layers.Dense({outputs}, activation="{activation}"),
])"""

TRAINING = """\
{tokenizer}

# From tokens to ids
from collections import Counter
import keras
import numpy as np

counts = Counter(token for text in training.text for token in {rule}(text))
vocabulary = [token for token, _ in counts.most_common({s.vocab_size} - 2)]

{encode}

labels = sorted(set(training.label))
x, y = encode(training.text), training.label.map(labels.index).to_numpy(int)
held_out = encode(validation.text), validation.label.map(labels.index).to_numpy(int)

# The model, and its training
keras.utils.set_random_seed({s.seed})
{model}
rate = keras.optimizers.schedules.PolynomialDecay({plan.rate}, {plan.steps}, end_learning_rate=0)
model.compile(keras.optimizers.Adam(rate), "{loss}_crossentropy", metrics=["accuracy"])
order = np.random.default_rng({s.seed}).permutation(len(x))
history = model.fit(
    x[order], y[order], batch_size={plan.batch_size}, epochs={s.epochs}, shuffle=False,
    validation_data=held_out, verbose=2,{weights}
)"""

PREDICTING = """\
{tokenizer}

# From tokens to ids
import json
import keras
import numpy as np

saved = np.load({path!r})
header = json.loads(saved["header"].tobytes())
vocabulary, labels = header["words"][2:], header["label_names"]

{encode}

# The model, with its saved weights
{model}
model.set_weights([saved[f"arr_{{i}}"] for i in range(len(model.weights))])
model.layers[-1].activation = keras.activations.linear  # stop at the logits, to calibrate them

def predict(texts):
    \"\"\"Probabilities: a row for each text, and a column for each of `labels`.\"\"\"
    ids = encode(texts)
    logits = model.predict(ids, verbose=0)
    shares = np.count_nonzero(ids, axis=1, keepdims=True) / header["short_length"]
    logits = logits * np.minimum(1, shares) ** header["short_power"]
    if len(labels) == 2:
        logits = np.hstack([0 * logits, logits])
    return np.asarray(keras.ops.softmax(logits))
"""


def training_script(settings: Settings, training: pd.DataFrame) -> str:
    """Code that trains as `train_classifier` does. It expects `training` and `validation`."""
    labels = labels_to_learn(training)
    weights = dict(enumerate(class_weights(label_numbers(training, labels)).round(4).tolist()))
    return TRAINING.format(
        **_parts(settings, len(labels)),
        plan=schedule(settings, len(training)),
        loss="binary" if len(labels) == 2 else "sparse_categorical",
        weights=f" class_weight={weights}," if len(set(weights.values())) > 1 else "",
    )


def prediction_script(classifier: Classifier, path: str | Path) -> str:
    """Code that defines `predict` from the file at `path`, where `classifier` was saved."""
    if classifier.kind != "embedding":
        raise ValueError("There is a script only for a model from train_classifier.")
    return PREDICTING.format(**_parts(classifier.settings, len(classifier.labels)), path=str(path))


def _parts(settings: Settings, labels: int) -> dict[str, object]:
    rule, (outputs, activation) = RULES[settings.tokens], outputs_for(labels)
    head = ",\n    ".join(
        f"keras.layers.{name}({', '.join(f'{key}={value!r}' for key, value in given.items())})"
        for name, given in settings.make_head().layers.items()
    )
    _, *blocks = (
        Path(inspect.getfile(rule)).read_text("utf-8").replace("\n\n\n", "\n\n").split("\n\n")
    )
    needed = ("def tidy", "def words", f"def {rule.__name__}")
    source = [block for block in blocks if block.startswith(needed) or not block.startswith("def")]
    return {
        "s": settings,
        "rule": rule.__name__,
        "tokenizer": "# From text to tokens: the course's rule, for any language\n"
        + "\n\n".join(source).strip(),
        "encode": ENCODE.format(s=settings, rule=rule.__name__),
        "model": MODEL.format(s=settings, head=head, outputs=outputs, activation=activation),
    }
