"""The model to beat: tf-idf and logistic regression, with no embedding at all."""

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from helpers.models.labels import label_numbers, labels_to_learn
from helpers.text import RESERVED, make_corpus


def tfidf_accuracy(
    training: pd.DataFrame, validation: pd.DataFrame, tokens: str = "words"
) -> float:
    """Its validation accuracy, from the same tokens that the course's models read."""
    labels, words = labels_to_learn(training), make_corpus(training.text, tokens).words

    def counts(frame: pd.DataFrame) -> sparse.csr_array:
        found = make_corpus(frame.text, tokens).encoded_with(words).counts(len(words))
        found.sum_duplicates()
        return found[:, len(RESERVED) :]

    baseline = make_pipeline(TfidfTransformer(), LogisticRegression(max_iter=1000))
    # Counting each row ten times weakens the pull of the weights towards zero, which by default
    # is too strong for small files and for many labels.
    tenfold = np.full(len(training), 10.0)
    truth = label_numbers(training, labels)
    baseline.fit(counts(training), truth, logisticregression__sample_weight=tenfold)
    return baseline.score(counts(validation), label_numbers(validation, labels))
