"""The model to beat: tf-idf and logistic regression, with no embedding at all."""

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline


def tfidf_accuracy(
    training: pd.DataFrame, validation: pd.DataFrame, tokens: str = "words"
) -> float:
    """Validation accuracy of lesson 05's baseline."""
    vectorizer = TfidfVectorizer(analyzer="word" if tokens == "words" else "char")
    baseline = make_pipeline(vectorizer, LogisticRegression(C=10, max_iter=1000))
    return baseline.fit(training.text, training.label).score(validation.text, validation.label)
