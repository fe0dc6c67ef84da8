"""Korenek and Šimko's classifier: a support vector machine."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_appraisal.classifier.sklearn_learner import Arrays

_CALIBRATION_FOLDS = 3


@dataclass(frozen=True)
class SupportVectorMachine:
    """An RBF kernel over standardised features, with a vote between each pair of classes.

    cost: scikit-learn's `C`.
    gamma: The kernel's coefficient; None is one over the number of features.
    balanced: Whether each class weighs the same however many rows it has.
    """

    cost: float
    gamma: float | None
    balanced: bool

    def build(self, width: int) -> Any:
        """The scikit-learn estimator for rows of this many features."""
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler
        from sklearn.svm import SVC

        gamma = 1 / width if self.gamma is None else self.gamma
        weights = "balanced" if self.balanced else None
        svc = SVC(C=self.cost, gamma=gamma, class_weight=weights, break_ties=True)
        return make_pipeline(StandardScaler(), svc)

    def fit(self, features: NDArray[np.float32], classes: NDArray[np.intp]) -> Arrays:
        """Fit the machine, and the temperature that makes probabilities of its decisions."""
        from sklearn.model_selection import StratifiedKFold

        model = self._fit(features, classes)
        decisions = _decisions(model, features)
        if np.bincount(classes).min() >= _CALIBRATION_FOLDS:
            folds = StratifiedKFold(_CALIBRATION_FOLDS, shuffle=True, random_state=0)
            for rest, held in folds.split(features, classes):
                unseen = self._fit(features[rest], classes[rest])
                decisions[held] = _decisions(unseen, features[held])
        return {**model, "temperature": np.array([_temperature(decisions, classes)])}

    def probabilities(self, model: Arrays, features: NDArray[np.float32]) -> NDArray[np.float64]:
        """A softmax of the decisions, so the most probable class is the machine's choice."""
        return _softmax(_decisions(model, features) / model["temperature"])

    def _fit(self, features: NDArray[np.float32], classes: NDArray[np.intp]) -> Arrays:
        scaler, svc = self.build(features.shape[1]).fit(features.astype(np.float64), classes)
        # libsvm packs the pairs' coefficients into one row fewer than there are classes.
        owner = np.repeat(svc.classes_, svc.n_support_)
        pairs = list(combinations(svc.classes_, 2))
        packed = svc.dual_coef_
        coefficients = [packed[j - 1] * (owner == i) + packed[i] * (owner == j) for i, j in pairs]
        # scikit-learn turns the signs round when there are two classes.
        sign = -1 if len(pairs) == 1 else 1
        return {
            "mean": scaler.mean_,
            "scale": scaler.scale_,
            "gamma": np.array([svc.gamma]),
            "vectors": svc.support_vectors_,
            "coefficients": sign * np.array(coefficients),
            "intercepts": sign * svc.intercept_,
            "pairs": np.array(pairs),
        }


def _decisions(model: Arrays, features: NDArray[np.float32]) -> NDArray[np.float64]:
    """Rows x classes: each class's votes, plus less than a third for its margins, as in SVC."""
    rows, vectors = (features - model["mean"]) / model["scale"], model["vectors"]
    lengths = np.square(vectors).sum(axis=1)
    margins = np.empty((len(rows), len(model["pairs"])))
    # Row by row, so that memory does not grow with the batch and rounding does not depend on it.
    for index, row in enumerate(rows):
        distances = lengths - 2 * (vectors @ row) + row @ row
        margins[index] = model["coefficients"] @ np.exp(-model["gamma"] * distances)
    margins += model["intercepts"]
    votes, totals = np.zeros((2, len(rows), model["pairs"].max() + 1))
    for (first, second), margin in zip(model["pairs"], margins.T, strict=True):
        votes[:, first] += margin >= 0
        votes[:, second] += margin < 0
        totals[:, first] += margin
        totals[:, second] -= margin
    return votes + totals / (3 * (np.abs(totals) + 1))


def _temperature(decisions: NDArray[np.float64], classes: NDArray[np.intp]) -> float:
    from scipy.optimize import minimize_scalar

    def loss(temperature: float) -> float:
        return -np.log(_softmax(decisions / temperature)[np.arange(len(classes)), classes]).sum()

    return float(minimize_scalar(loss, bounds=(0.25, 20), method="bounded").x)


def _softmax(logits: NDArray[np.float64]) -> NDArray[np.float64]:
    powers = np.exp(logits - logits.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)
