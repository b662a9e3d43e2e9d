"""The scripts that learners take away give what `helpers` gives, and need none of it."""

import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import Settings, tokenize, train_classifier
from helpers.models.plain_keras import prediction_script, training_script

pytestmark = pytest.mark.filterwarnings("ignore:Layer 'gru")
AWKWARD = ["Didn’t like the café's 😡", "我用iPhone很好", "हिन्दी İyi hy\u00adphen<br />", "", "?!"]
SMALL = {"vocab_size": 300, "embedding_dim": 4, "max_length": 30}


@pytest.fixture(scope="module")
def frame(short_reviews):
    """Three labels of unequal size."""
    texts = pd.Series([*short_reviews.text[:200], *AWKWARD * 4])
    return pd.DataFrame({"text": texts, "label": [*short_reviews.label[:200], *[7] * 20]})


def run(settings, frame):
    script = {"training": frame, "validation": frame}
    exec(training_script(settings, frame), script)
    return script


@pytest.mark.parametrize(
    "settings",
    [
        Settings(**SMALL, mask=False, tokens="characters", seed=3),
        Settings(**SMALL, head="flatten", truncating="post", tokens="stems"),
        Settings(**SMALL, head="convolution", epochs=1),
        Settings(**SMALL, head="gru", padding="post", epochs=1),
    ],
)
def test_the_training_script_ends_with_the_same_weights(frame, settings):
    script, ours = run(settings, frame), train_classifier(frame, settings=settings)
    assert np.array_equal(script["x"], ours.padded(frame.text))
    for found, theirs in zip(ours.model.get_weights(), script["model"].get_weights(), strict=True):
        np.testing.assert_allclose(found, theirs, atol=2e-3)


@pytest.fixture(scope="module")
def clean(frame):
    return run(Settings(**SMALL, epochs=1), frame)["clean"]


@given(st.text() | st.lists(st.sampled_from(AWKWARD)).map("".join))
def test_clean_cuts_text_as_tokenize_does(clean, text):
    assert clean(text).split(" ") == (tokenize(text) or ["[UNK]"])


def test_the_prediction_script_needs_no_helpers(frame, classifier, tmp_path):
    texts = [*AWKWARD, "worst awful", *frame.text[:5], "long " * 600 + "and dull"]
    models = [
        classifier,
        train_classifier(frame),
        train_classifier(frame, None, Settings(head="gru")),
    ]
    code = "import sys, json; sys.modules['helpers'] = None\n"
    for number, model in enumerate(models):
        model.save(tmp_path / f"it's {number}.npz")
        script = prediction_script(model, f"it's {number}.npz")
        (tmp_path / f"model_{number}.py").write_text(script, encoding="utf-8")
        code += f"from model_{number} import predict; print(predict({texts!a}).tolist())\n"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    for model, line in zip(models, printed.splitlines(), strict=True):
        np.testing.assert_allclose(json.loads(line), model.predict(texts), atol=1e-5)
