"""Fits the weights of `OwnLabels`. Only training imports this module, and so scikit-learn."""

import warnings

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import log_softmax
from sklearn.svm import LinearSVC

from spacy_appraisal.core.subject_vectors import Floats, Indices

_COST = 0.5
_FOLDS = 3
_TRIAL_ROWS = 3_000
# The extra values may be what a task is about, or only noise to it.
_EXTRA_WEIGHTS = (0.3, 0.8, 1.8)
_SHARPNESSES = np.geomspace(1, 6, 12)


def fit_weights(
    terms: tuple[Indices, Indices, Floats], dense: Floats, extra_width: int, classes: Indices
) -> tuple[Floats, Floats]:
    """The weights and biases whose softmax gives each class's probability.

    terms: The rows, columns and values of the sparse features, whose weights come first.
    dense: The other features, which end with `extra_width` extra values.
    classes: Each row's class. The first rows are one of each class, in order.
    """
    rows, columns, values = terms
    matrix = sparse.csr_matrix(
        (values, (rows, columns)), (len(classes), columns.max(initial=-1) + 1)
    )
    matrix = sparse.hstack([matrix, sparse.csr_matrix(dense)], "csr", np.float64)
    trials = []
    for extra_weight in _EXTRA_WEIGHTS if extra_width else (1,):
        scales = np.ones(matrix.shape[1])
        scales[len(scales) - extra_width :] = extra_weight
        trials.append((*_calibrate(matrix @ sparse.diags(scales), classes), scales))
    _, sharpness, scales = min(trials, key=lambda trial: trial[0])
    weights, biases = _fit(matrix @ sparse.diags(scales), classes)
    weights *= scales[:, None]
    return (sharpness * weights).astype(np.float32), (sharpness * biases).astype(np.float32)


def _calibrate(matrix: sparse.csr_matrix, classes: Indices) -> tuple[float, float]:
    """The least log loss on held-out rows, and the factor of the margins that gives it."""
    always = np.arange(classes.max() + 1)
    others = np.random.default_rng(0).permutation(np.arange(len(always), len(classes)))
    others = others[:_TRIAL_ROWS]
    losses = np.zeros(len(_SHARPNESSES))
    for fold in range(min(_FOLDS, len(others))):
        tested = others[fold::_FOLDS]
        learnt = np.concatenate([always, np.setdiff1d(others, tested)])
        weights, biases = _fit(matrix[learnt], classes[learnt])
        logits = np.multiply.outer(_SHARPNESSES, matrix[tested] @ weights + biases)
        losses -= log_softmax(logits, axis=2)[:, np.arange(len(tested)), classes[tested]].sum(
            axis=1
        )
    return losses.min(), _SHARPNESSES[losses.argmin()]


def _fit(matrix: sparse.csr_matrix, classes: Indices) -> tuple[NDArray[np.float64], ...]:
    """A column of weights and a bias for each class."""
    with warnings.catch_warnings():
        # A few rows of many labels are no regression problem, whatever scikit-learn suspects.
        warnings.filterwarnings("ignore", "The number of unique classes")
        model = LinearSVC(C=_COST, tol=0.01, dual=True, random_state=0).fit(matrix, classes)
    weights, biases = model.coef_.T, model.intercept_
    if len(model.classes_) == 2:
        return np.hstack([-weights, weights]), np.hstack([-biases, biases])
    return weights.copy(), biases
