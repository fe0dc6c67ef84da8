"""The thinc layers that the network is made of.

They multiply with NumPy's BLAS, which is up to three times as fast as thinc's own BLIS, and work
in place where thinc's `Relu` and `residual` would copy. thinc's array types do not admit NumPy's,
hence `Any`.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model, NumpyOps

from spacy_appraisal.model.batches import Floats, Ints

OPS: Any = NumpyOps()

# Damps a row's first steps, so that one post does not redefine a rare word.
_ROW_DAMPING = 1e-4
_MAX_ATTENTION = 15.0


def _layer(name: str, forward: Callable, shapes: dict[str, tuple[int, ...]], **attrs: Any) -> Model:
    attrs["shapes"] = shapes
    return Model(name, forward, params=dict.fromkeys(shapes), attrs=attrs, ops=OPS)


def randomise(model: Model) -> None:
    """Give every layer small random weights and no biases."""
    for node in model.walk():
        for name, shape in node.attrs.get("shapes", {}).items():
            scale = {"b": 0.0, "W": 0.7 * np.prod(shape[:-1]) ** -0.5}.get(name, 0.1)
            node.set_param(name, np.random.normal(0, scale, shape).astype(np.float32))


def dense(inputs: int, outputs: int, *, relu: bool = False) -> Model:
    """A linear layer, or a rectified one."""
    return _layer("dense", _dense, {"W": (inputs, outputs), "b": (outputs,)}, relu=relu)


def _dense(model: Any, vectors: Any, is_train: bool) -> tuple[Floats, Callable]:
    weights = model.get_param("W")
    output = vectors @ weights
    output += model.get_param("b")
    active = _rectify(output, is_train) if model.attrs["relu"] else None

    def backprop(d_output: Any) -> Floats:
        d_output = d_output if active is None else d_output * active
        model.inc_grad("b", d_output.sum(0))
        model.inc_grad("W", vectors.T @ d_output)
        return d_output @ weights.T

    return output, backprop


def _rectify(values: Any, is_train: bool) -> Any:
    """Apply ReLU in place, and in training say which values were above 0."""
    # Several times as fast as with the number 0, for which NumPy has no vectorised loop.
    np.maximum(values, np.zeros(values.shape, np.float32), out=values)
    return values > 0 if is_train else None


def codes(count: int, width: int) -> Model:
    """A vector for each of a few codes."""
    return _layer("codes", _codes, {"E": (count, width)})


def _codes(model: Any, found: Any, is_train: bool) -> tuple[Floats, Callable]:
    table = model.get_param("E")

    def backprop(d_output: Any) -> None:
        vectors = d_output.reshape(-1, table.shape[1])
        model.inc_grad("E", _summed(vectors, found.ravel(), len(table)))

    return table.take(found, 0), backprop


def _summed(vectors: Any, groups: Any, count: int) -> Any:
    sums = np.zeros((count, vectors.shape[1]), np.float32)
    OPS.scatter_add(sums, groups.astype(np.int32), np.ascontiguousarray(vectors))
    return sums


def word_table(count: int, width: int) -> Model:
    """A vector for each of many words. `update_rows` applies its gradients."""
    return _layer("word_table", _word_table, {"table": (count, width)}, gradients=[], history=None)


def _word_table(model: Any, rows: Any, is_train: bool) -> tuple[Floats, Callable]:
    def backprop(d_output: Any) -> None:
        used, places = np.unique(rows, return_inverse=True)
        model.attrs["gradients"].append((used, _summed(d_output, places, len(used))))

    return model.get_param("table").take(rows, 0), backprop


def update_rows(layer: Model, learn_rate: float) -> None:
    """Move the rows of a `word_table` that have a gradient, by Adagrad.

    thinc's optimizers would pass over the whole table at each step, which takes several times
    as long as all the rest of the step.
    """
    table = layer.get_param("table")
    if layer.attrs["history"] is None:
        layer.attrs["history"] = np.full((len(table), 1), _ROW_DAMPING, np.float32)
    history = layer.attrs["history"]
    while layer.attrs["gradients"]:
        rows, gradient = layer.attrs["gradients"].pop()
        history[rows] += np.square(gradient).mean(1, keepdims=True)
        table[rows] -= learn_rate * gradient / np.sqrt(history[rows])


class Runs:
    """Stretches of rows, such as the words of each post, that must not see each other."""

    def __init__(self, lengths: Ints) -> None:
        self._starts = lengths.cumsum()[:-1] if len(lengths) > 1 else None
        self._severed: dict[int, Ints] = {}
        self._rows = int(lengths.sum()) if len(lengths) > 1 else 0

    def severed(self, reach: int) -> Ints | None:
        """Each row that is in another run than the row `reach` after it; None for one run."""
        if self._starts is None:
            return None
        if reach not in self._severed:
            rows = (self._starts[:, None] - np.arange(1, reach + 1)).ravel()
            self._severed[reach] = rows[(rows >= 0) & (rows < self._rows - reach)]
        return self._severed[reach]


def window(inputs: int, outputs: int, reach: int) -> Model:
    """A rectified layer over each row and those `reach` before and after it in its `Runs`.

    It is residual if it keeps the width.
    """
    return _layer("window", _window, {"W": (3, inputs, outputs), "b": (outputs,)}, reach=reach)


def _window(model: Any, given: tuple[Any, Runs], is_train: bool) -> tuple[Floats, Callable]:
    vectors, runs = given
    reach = model.attrs["reach"]
    before, own, after = model.get_param("W")
    severed = runs.severed(reach)
    output = vectors @ own
    from_before, from_after = vectors[:-reach] @ before, vectors[reach:] @ after
    if severed is not None:
        from_before[severed] = from_after[severed] = 0
    output[reach:] += from_before
    output[:-reach] += from_after
    output += model.get_param("b")
    active = _rectify(output, is_train)
    residual = output.shape == vectors.shape
    if residual:
        output += vectors

    def backprop(d_output: Any) -> Floats:
        d_hidden = d_output * active
        d_before, d_after = d_hidden[reach:].copy(), d_hidden[:-reach].copy()
        if severed is not None:
            d_before[severed] = d_after[severed] = 0
        model.inc_grad("b", d_hidden.sum(0))
        parts = vectors[:-reach].T @ d_before, vectors.T @ d_hidden, vectors[reach:].T @ d_after
        model.inc_grad("W", np.stack(parts))
        d_vectors = d_hidden @ own.T
        d_vectors[:-reach] += d_before @ before.T
        d_vectors[reach:] += d_after @ after.T
        return d_vectors + d_output if residual else d_vectors

    return output, backprop


def highest(vectors: Any, lengths: Any) -> tuple[Floats, Callable]:
    """The maximum of each column in each group of rows."""
    maxima, places = OPS.reduce_max(vectors, lengths)
    return maxima, lambda d: OPS.backprop_reduce_max(np.ascontiguousarray(d), places, lengths)


def pooling(width: int) -> Model:
    """For each group of rows: their mean by attention, their maxima, and how many they are."""
    return _layer("pooling", _pooling, {"query": (width,)})


def _pooling(model: Any, given: tuple[Any, Any], is_train: bool) -> tuple[Floats, Callable]:
    vectors, lengths = given
    query = model.get_param("query")
    weights = np.exp(np.minimum(vectors @ query, _MAX_ATTENTION)) + 1e-6
    weights /= np.add.reduceat(weights, lengths.cumsum() - lengths).repeat(lengths)
    means = OPS.reduce_sum(vectors * weights[:, None], lengths)
    maxima, backprop_maxima = highest(vectors, lengths)
    # A book's count would lie far outside anything seen in training.
    sizes = np.minimum(np.log(lengths, dtype=np.float32), 4)[:, None]

    def backprop(d_output: Any) -> Floats:
        width = len(query)
        d_means = d_output[:, :width].repeat(lengths, 0)
        d_scores = weights * (d_means * (vectors - means.repeat(lengths, 0))).sum(1)
        model.inc_grad("query", d_scores @ vectors)
        d_vectors = weights[:, None] * d_means + d_scores[:, None] * query
        return d_vectors + backprop_maxima(d_output[:, width:-1])

    return np.concatenate([means, maxima, sizes], 1), backprop
