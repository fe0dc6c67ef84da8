"""The papers' models behind `emotion_classifier`: scikit-learn fits them, and arrays predict.

Arrays need no unpickling and outlive scikit-learn's releases, and a pipeline that only
predicts never pays for importing it.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc

from spacy_appraisal.classifier.learner import Learner, Scores
from spacy_appraisal.core.examples import Gold
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.features.matrix import feature_matrix, required_components
from spacy_appraisal.features.word_lists import WordLists, packaged_word_lists

Arrays = Mapping[str, NDArray[Any]]
"""A fitted model."""


class Estimator(Protocol):
    """A kind of model, with its settings."""

    def fit(self, features: NDArray[np.float32], classes: NDArray[np.intp]) -> Arrays:
        """Learn from rows whose classes are numbered from 0."""

    def probabilities(self, model: Arrays, features: NDArray[np.float32]) -> NDArray[np.float64]:
        """Rows x classes."""


class SklearnLearner(Learner):
    """Fits one model for each task in the training data, over some feature families."""

    def __init__(self, estimator: Estimator, families: Sequence[str]) -> None:
        self.requires = required_components(families)
        self.estimator = estimator
        self.families = families
        self._state: dict[str, Any] | None = None

    @property
    def labels(self) -> Mapping[str, Sequence[str]]:
        tasks = self._state["tasks"] if self._state else {}
        return {task: labels for task, (labels, _) in tasks.items()}

    def initialize(self, docs: Sequence[Doc], golds: Sequence[Gold]) -> None:
        lists = packaged_word_lists()
        values, names = feature_matrix(docs, self.families, training=True, word_lists=lists)
        tasks = {}
        for task in sorted({task for gold in golds for task in gold}):
            rows = [row for row, gold in enumerate(golds) if task in gold]
            found, classes = np.unique([golds[row][task] for row in rows], return_inverse=True)
            labels = found.tolist()
            if len(labels) < 2:
                raise AppraisalError(
                    f"{task} needs at least two labels, and has only {labels[0]!r}."
                )
            tasks[task] = (labels, self.estimator.fit(values[rows], classes))
        self._state = {"names": names, "word_lists": tuple(lists), "tasks": tasks}

    def predict(self, docs: Sequence[Doc]) -> list[Scores]:
        if self._state is None:
            raise AppraisalError(
                "This model of emotion_classifier has no packaged weights. Train it with "
                "`spacy train`, or call nlp.initialize with labelled examples."
            )
        lists = WordLists(*self._state["word_lists"])
        values, names = feature_matrix(docs, self.families, word_lists=lists)
        if names != list(self._state["names"]):
            raise AppraisalError(
                "emotion_classifier was trained on other feature families, pattern classes or "
                "pattern lengths. Use the settings that it was trained with, or train it again."
            )
        results: list[Scores] = [{} for _ in docs]
        for task, (labels, model) in self._state["tasks"].items():
            rows = self.estimator.probabilities(model, values).tolist()
            for result, row in zip(results, rows, strict=True):
                result[task] = dict(zip(labels, row, strict=True))
        return results

    def get_state(self) -> Any:
        return self._state

    def set_state(self, state: Any) -> None:
        self._state = state
