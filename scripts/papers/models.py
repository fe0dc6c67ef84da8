"""The models that the experiments compare. Each learns from some posts and labels others."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import cast

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC
from spacy import util
from spacy.language import Language

from scripts.papers.outcome import Labels
from spacy_appraisal.classifier.component import EmotionClassifier
from spacy_appraisal.classifier.sklearn_learner import SklearnLearner

PROJECT = Path(__file__).resolve().parents[2]


def paper_pipeline(name: str) -> tuple[Language, SklearnLearner]:
    """The pipeline of a paper's config up to its classifier, and that classifier's model."""
    config = util.load_config(PROJECT / "configs" / f"{name}.cfg")
    nlp = util.load_model_from_config(config, auto_fill=True)
    _, classifier = nlp.remove_pipe("emotion_classifier")
    return nlp, cast(SklearnLearner, cast(EmotionClassifier, classifier).learner)


def paper_model(
    learner: SklearnLearner, train: NDArray[np.float32], labels: Labels, test: NDArray[np.float32]
) -> Labels:
    """The answers of a config's estimator, on features that were computed once."""
    classes, numbers = np.unique(labels, return_inverse=True)
    model = learner.estimator.fit(train, numbers)
    return classes[learner.estimator.probabilities(model, test).argmax(axis=1)]


def majority(labels: Labels, size: int) -> Labels:
    """Always the commonest training label."""
    return np.full(size, Counter(labels).most_common(1)[0][0])


def tfidf(train: Sequence[str], labels: Labels, test: Sequence[str]) -> Labels:
    """A linear SVM on word and character n-grams."""
    ngrams = make_union(
        TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), sublinear_tf=True, min_df=2),
    )
    return make_pipeline(ngrams, LinearSVC(C=0.5, random_state=0)).fit(train, labels).predict(test)
