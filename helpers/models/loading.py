"""Turn a saved file back into a classifier of its kind."""

from pathlib import Path

from helpers.models import storage
from helpers.models.classifier import Classifier
from helpers.models.embedding import EmbeddingClassifier, build_model
from helpers.models.ngrams import NgramClassifier, build_ngram_model
from helpers.models.settings import NgramSettings, Settings


def load_classifier(path: str | Path) -> Classifier:
    """Read a file written by `Classifier.save`. No code in the file is ever run."""
    with Path(path).expanduser().open("rb") as file:
        try:
            facts, weights = storage.read(file)
            kind, chosen, labels = facts.pop("kind"), facts.pop("settings"), len(facts["labels"])
            classifier: Classifier
            if kind == NgramClassifier.kind:
                ngrams = NgramSettings(**chosen)
                model = build_ngram_model(ngrams, labels, facts["length_power"])
                classifier = NgramClassifier(ngrams, model=model, **facts)
            else:
                settings = Settings(**chosen)
                model = build_model(settings, labels)
                classifier = EmbeddingClassifier(settings, model=model, **facts)
            model.set_weights(weights)
        except storage.TooNew:
            raise
        except Exception as error:  # zip, NumPy, JSON and Keras each have errors of their own
            raise ValueError(f"{path} is damaged, or is not a saved classifier.") from error
    return classifier
