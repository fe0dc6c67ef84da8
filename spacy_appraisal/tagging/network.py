"""The tagger's network: summed feature vectors, then residual layers over a window of words."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from thinc.api import Linear, Model, chain, glorot_uniform_init
from thinc.types import Floats2d, Ints2d

from spacy_appraisal.model.thinc_models import get_parameters, set_parameters, use_numpy_blas

DEPTH = 2
"""The number of window layers, and so how many words the tagger sees on either side."""


def build_network(rows: int, width: int, labels: int) -> Model[Ints2d, Floats2d]:
    """A network from each word's feature rows to its score for each label."""
    embed: Model = Model("summed_embed", _embed, dims={"nO": width}, params={"E": None})
    embed.set_param("E", embed.ops.alloc2f(rows, width))
    windows: list[Model] = [
        Model("window", _window, init=_init_window, dims={"nO": width}, params=dict.fromkeys("Wb"))
        for _ in range(DEPTH)
    ]
    network: Model = chain(embed, *windows, Linear(labels, width))
    use_numpy_blas(network)
    return network


def _init_window(model: Model, X: Any = None, Y: Any = None) -> None:
    width = model.get_dim("nO")
    model.set_param("W", glorot_uniform_init(model.ops, (3 * width, width)))
    model.set_param("b", model.ops.alloc1f(width))


def _window(model: Model, vectors: Any, is_train: bool) -> tuple[Floats2d, Callable]:
    """Thinc's `residual(chain(expand_window(1), Relu()))`, without its copies of the input."""
    weights: Any = model.get_param("W")
    zeros = np.zeros(vectors.shape, vectors.dtype)
    hidden: Any = zeros.copy()
    # The windows of every third word lie side by side in memory already.
    for first in range(3):
        count = (len(vectors) - first) // 3
        windows = vectors[first : first + 3 * count].reshape(count, len(weights))
        np.matmul(windows, weights, out=hidden[first + 1 :: 3][:count])
    hidden += model.get_param("b")
    np.maximum(hidden, zeros, out=hidden)  # Six times faster than with the number 0.
    active = hidden > 0 if is_train else None
    hidden += vectors

    def backprop(d_output: Any) -> Floats2d:
        d_hidden = d_output * active
        model.inc_grad("b", d_hidden.sum(axis=0))
        model.inc_grad("W", model.ops.seq2col(vectors, 1).T @ d_hidden)
        return d_output + model.ops.backprop_seq2col(d_hidden @ weights.T, 1)

    return hidden, backprop


def _embed(model: Model, rows: Any, is_train: bool) -> tuple[Floats2d, Callable]:
    table: Any = model.get_param("E")

    def backprop(d_vectors: Floats2d) -> None:
        d_table = model.ops.alloc2f(*table.shape)
        for column in rows.T:
            model.ops.scatter_add(d_table, model.ops.asarray1i(column), d_vectors)
        model.inc_grad("E", d_table)

    # Thinc's `gather_add` takes three times as long.
    return np.add.reduce(table.take(rows.T, axis=0)), backprop


def get_weights(network: Model) -> list[Any]:
    """The network's arrays, in half precision."""
    return [array.astype("float16") for array in get_parameters(network)]


def network_from(weights: Sequence[Any]) -> Model[Ints2d, Floats2d]:
    """The network whose arrays `get_weights` gave."""
    rows, width = weights[0].shape
    network = build_network(rows, width, len(weights[-1]))
    set_parameters(network, weights)
    return network
