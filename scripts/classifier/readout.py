"""The teacher's answers in the student's terms: a distribution over the readings.

The teacher has a head for each task and saw only a share of each corpus. A linear correction on
its vectors, fitted to all the labels and our own posts, makes up for both.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import srsly
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import softmax
from sklearn.decomposition import PCA

from scripts.classifier.examples import HEAD
from scripts.classifier.supervision import SENTIMENTS, SINCERE_EMOTIONS
from spacy_appraisal.classifier.readings import PACKAGED, Floats, given

_PENALTY = 3e-2
_ITERATIONS = 60
_AXES = 256


class Teaching(NamedTuple):
    """The teacher's view of the texts that it labelled.

    rows: Each text's row in the arrays.
    logits: Its heads' outputs.
    axes: Its vectors on their main axes, half whitened.
    """

    rows: dict[str, int]
    logits: Floats
    axes: Floats


def read_teaching(folder: Path) -> Teaching:
    """Read the training shards that `scripts.classifier.transfer` wrote."""
    shards = [srsly.read_msgpack(path) for path in sorted(folder.glob("train-*.msgpack"))]
    texts = (text for shard in shards for text in shard["texts"])
    analysis = PCA(_AXES, svd_solver="covariance_eigh").fit(shards[0]["vectors"].astype(np.float32))
    axes = np.vstack([analysis.transform(shard["vectors"].astype(np.float32)) for shard in shards])
    return Teaching(
        {text: row for row, text in enumerate(texts)},
        np.vstack([shard["logits"] for shard in shards]),
        axes / analysis.explained_variance_**0.25,
    )


def combined(logits: Floats) -> Floats:
    """The teacher's three answers as one distribution.

    Sarcasm takes its share first, the sentiment splits the rest, and the emotions that fit a
    sentiment split that sentiment's share.
    """
    sentiment, emotion, sarcasm = np.split(logits, [3, 9], axis=1)
    sentiment = softmax(sentiment, axis=1)
    sarcasm = softmax(sarcasm, axis=1)
    readings = np.empty((len(logits), len(PACKAGED)), np.float32)
    readings[:, HEAD.allowed({"emotion": ["sarcasm"]})] = sarcasm[:, :1]
    for column, label in enumerate(SENTIMENTS):
        group = np.flatnonzero(HEAD.allowed({"sentiment": [label], "emotion": SINCERE_EMOTIONS}))
        fitting = [SINCERE_EMOTIONS.index(PACKAGED[i]["emotion"]) for i in group]
        share = sarcasm[:, 1:] * sentiment[:, [column]]
        readings[:, group] = share * softmax(emotion[:, fitting], axis=1)
    return readings


def corrected(logits: Floats, axes: Floats, allowed: NDArray[np.bool_], weights: Floats) -> Floats:
    """Every text's readings, corrected so that the allowed ones are as probable as can be.

    axes: The teacher's vectors, on their main axes.
    weights: How much each text's labels count; 0 for a text without any.
    """
    prior = np.log(combined(logits) + 1e-6)
    known = weights > 0
    known_prior, known_axes, known_allowed = prior[known], axes[known], allowed[known]
    shares = weights[known, None] / weights.sum()

    def readings(flat: NDArray[np.float64], offsets: Floats, rows: Floats) -> Floats:
        matrix = flat.reshape(-1, len(PACKAGED)).astype(np.float32)
        return softmax(offsets + rows @ matrix[1:] + matrix[0], axis=1)

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        found = readings(flat, known_prior, known_axes)
        errors = shares * (found - given(found, known_allowed))
        value = -(shares * np.log((found * known_allowed).sum(1, keepdims=True) + 1e-8)).sum(
            dtype=np.float64
        )
        gradient = np.vstack([errors.sum(0), known_axes.T @ errors]).ravel()
        return value + _PENALTY * flat @ flat / 2, gradient + _PENALTY * flat

    start = np.zeros((axes.shape[1] + 1) * len(PACKAGED))
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _ITERATIONS}).x
    return readings(best, prior, axes)
