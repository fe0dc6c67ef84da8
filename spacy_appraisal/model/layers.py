"""The thinc layers that the network is made of.

They multiply with NumPy's BLAS, which is up to three times as fast as thinc's own BLIS, and work
in place where thinc's `Relu` and `residual` would copy. thinc's array types do not admit NumPy's,
hence `Any`.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from thinc.api import Model, NumpyOps

from spacy_appraisal.model.batches import Floats, Ints
from spacy_appraisal.model.runs import Runs

OPS: Any = NumpyOps()

# Damps a row's first steps, so that one post does not redefine a rare word.
_ROW_DAMPING = 1e-4
_MAX_ATTENTION = 15.0
# Larger groups count as the last, since a book's count lies far outside anything seen in training.
_LOG_COUNTS = np.log(np.arange(56, dtype=np.float32).clip(1, np.exp(np.float32(4))))[:, None]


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
    output, relu = _affine(vectors, weights, model.get_param("b")), model.attrs["relu"]
    output = _rectified(output) if relu else output

    def backprop(d_output: Any) -> Floats:
        d_output = d_output * (output > 0) if relu else d_output
        model.inc_grad("b", d_output.sum(0))
        model.inc_grad("W", vectors.T @ d_output)
        return d_output @ weights.T

    return output, backprop


def _affine(vectors: Any, weights: Floats, biases: Floats) -> Any:
    output = vectors.dot(weights)
    output += biases
    return output


def _rectified(values: Any) -> Any:
    """ReLU, in place."""
    # Several times as fast as with the number 0, for which NumPy has no vectorised loop.
    return np.maximum(values, _zeros(values.shape[1]), out=values)


@cache
def _zeros(width: int) -> Floats:
    return np.zeros(width, np.float32)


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


def window(inputs: int, outputs: int, reach: int) -> Model:
    """A rectified layer over each row and those `reach` before and after it in its `Runs`.

    It is residual if it keeps the width.
    """
    return _layer("window", _window, {"W": (3, inputs, outputs), "b": (outputs,)}, reach=reach)


def _window(model: Any, given: tuple[Any, Runs], is_train: bool) -> tuple[Floats, Callable]:
    vectors, runs = given
    reach, weights = model.attrs["reach"], model.get_param("W")
    _, inputs, outputs = weights.shape
    weights = weights.reshape(-1, outputs)
    blocks = runs.windows(reach)
    biases = model.get_param("b")
    parts = [_rectified(_affine(_seen(vectors, *block), weights, biases)) for block in blocks]
    output = parts.pop() if len(parts) == 1 else np.concatenate(parts)
    active = output > 0 if is_train else None
    if inputs == outputs:
        output += vectors

    def backprop(d_output: Any) -> Floats:
        d_hidden = d_output * active
        model.inc_grad("b", d_hidden.sum(0))
        d_seen = (d_hidden @ weights.T).reshape(-1, inputs)
        first = 0
        for rows, outside in blocks:
            seen = _seen(vectors, rows, outside)
            d_weights = seen.T @ d_hidden[first : first + len(seen)]
            model.inc_grad("W", d_weights.reshape(3, inputs, outputs))
            d_seen[3 * first + outside] = 0
            first += len(seen)
        d_before, d_own, d_after = d_seen.reshape(-1, 3, inputs).swapaxes(0, 1)
        d_vectors = d_own + d_output if inputs == outputs else d_own.copy()
        d_vectors[:-reach] += d_before[reach:]
        d_vectors[reach:] += d_after[:-reach]
        return d_vectors

    return output, backprop


def _seen(vectors: Any, rows: Ints, outside: Ints) -> Any:
    """The three vectors of each window in a block, side by side."""
    seen = vectors.take(rows, 0, mode="clip")
    seen[outside] = 0
    return seen.reshape(-1, 3 * vectors.shape[1])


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
    weights = (np.exp(np.minimum(vectors.dot(query), _MAX_ATTENTION)) + 1e-6)[:, None]
    totals = OPS.reduce_sum(weights, lengths)
    means = OPS.reduce_sum(vectors * weights, lengths) / totals
    maxima, backprop_maxima = highest(vectors, lengths)
    sizes = _LOG_COUNTS.take(lengths, 0, mode="clip")

    def backprop(d_output: Any) -> Floats:
        width = len(query)
        d_means = d_output[:, :width].repeat(lengths, 0)
        d_means *= weights / totals.repeat(lengths, 0)
        d_scores = (d_means * (vectors - means.repeat(lengths, 0))).sum(1)
        model.inc_grad("query", d_scores @ vectors)
        d_vectors = d_means + d_scores[:, None] * query
        return d_vectors + backprop_maxima(d_output[:, width:-1])

    return np.concatenate([means, maxima, sizes], 1), backprop
