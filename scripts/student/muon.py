"""The student's optimizer: Muon (Jordan et al. 2024) for hidden matrices, and Adam for the rest.

Muon gives all the directions of a matrix's step the same size, so that a narrow layer uses all of
its width.
"""

from collections.abc import Collection
from typing import Any

import numpy as np
from thinc.api import Adam

_MOMENTUM, _DECAY, _ADAM_DECAY = 0.95, 0.1, 0.02
# About the size of a value's step under Adam, so that both can have one learning rate.
_SIZE = 0.2
# The polynomial that Muon's authors chose to take every singular value near 1 in five rounds.
_POLYNOMIAL, _ROUNDS = (3.4445, -4.7750, 2.0315), 5


def orthogonalised(matrix: Any) -> Any:
    """A matrix with the same singular vectors, whose singular values are near 1."""
    if len(matrix) > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    first, third, fifth = _POLYNOMIAL
    matrix = matrix / (np.linalg.norm(matrix) + 1e-7)
    for _ in range(_ROUNDS):
        square = matrix @ matrix.T
        matrix = first * matrix + (third * square + fifth * (square @ square)) @ matrix
    return matrix


class Muon:
    """An optimizer for thinc's `finish_update`.

    heads: The ids of the layers that give logits, whose matrices are left to Adam.
    """

    def __init__(self, heads: Collection[int]) -> None:
        self.learn_rate = 0.0
        self._heads = heads
        self._adam = Adam(beta2=0.99, L2=_ADAM_DECAY, use_averages=False)
        self._momenta: dict[tuple[int, str], Any] = {}

    def __call__(self, key: tuple[int, str], weights: Any, gradient: Any) -> tuple[Any, Any]:
        layer, name = key
        if name != "W" or layer in self._heads:
            self._adam.learn_rate = self.learn_rate
            return self._adam(key, weights, gradient)
        self._momenta[key] = _MOMENTUM * self._momenta.get(key, 0.0) + gradient
        ahead = (gradient + _MOMENTUM * self._momenta[key]).reshape(-1, gradient.shape[-1])
        step = _SIZE * max(ahead.shape) ** 0.5 * orthogonalised(ahead).reshape(weights.shape)
        weights -= self.learn_rate * (step + _DECAY * weights)
        gradient.fill(0)
        return weights, gradient
