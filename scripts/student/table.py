"""The word table while the student trains.

A row is a small network's view of the word's pretrained vectors, plus a correction of its own. So
what is learnt of common words carries over to rare ones, at no cost once the table is filled in.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from sklearn.decomposition import PCA
from thinc.api import Model, Optimizer, chain

from spacy_appraisal.model import layers
from spacy_appraisal.model.batches import Floats

_AXES, _HIDDEN = 128, 192
# A correction moves little until its word has been seen some twenty times.
_DAMPING, _CORRECTION_RATE = 0.03, 25.0


def _axes(vectors: Any) -> Floats:
    """The main axes, half whitened. A word without a vector stays at 0."""
    known = vectors.any(1)
    lengths = np.linalg.norm(vectors.astype(np.float32), axis=1, keepdims=True)
    units = vectors / np.maximum(lengths, 1e-6)
    analysis = PCA(_AXES, svd_solver="covariance_eigh").fit(units[known])
    axes = analysis.transform(units) / analysis.explained_variance_**0.25
    return (axes / axes[known].std() * known[:, None]).astype(np.float32)


class TrainedTable:
    """vectors: Sets of pretrained vectors, each with a row for each of the table's."""

    def __init__(self, vectors: Sequence[Any], width: int) -> None:
        self._pretrained = np.hstack(list(map(_axes, vectors)))
        rows, inputs = self._pretrained.shape
        self.view: Model = chain(
            layers.dense(inputs, _HIDDEN, relu=True), layers.dense(_HIDDEN, width)
        )
        layers.randomise(self.view)
        self.corrections = layers.word_table(rows, width)
        self.corrections.set_param("table", layers.OPS.alloc2f(rows, width))
        self.corrections.attrs["history"] = np.full((rows, 1), _DAMPING, np.float32)

    def begin_update(self, rows: Any) -> tuple[Floats, Callable[[Floats, Optimizer], None]]:
        """Some rows, and a function that learns from their gradients."""
        viewed, backprop_view = self.view.begin_update(self._pretrained[rows])
        corrections, backprop_corrections = self.corrections.begin_update(rows)

        def learn(gradients: Floats, optimizer: Optimizer) -> None:
            backprop_view(gradients)
            backprop_corrections(gradients)
            self.view.finish_update(optimizer)
            layers.update_rows(self.corrections, _CORRECTION_RATE * optimizer.learn_rate)

        return viewed + corrections, learn

    def filled(self) -> Floats:
        """Every row."""
        return self.view.predict(self._pretrained) + self.corrections.get_param("table")
