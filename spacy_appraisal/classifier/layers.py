"""The thinc layers of the network."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from thinc.api import (
    Dropout,
    Linear,
    Model,
    ParametricAttention,
    Ragged,
    Relu,
    chain,
    concatenate,
    reduce_max,
    reduce_sum,
    with_array,
)

from spacy_appraisal.classifier.encoding import COLUMNS, Batch
from spacy_appraisal.classifier.readings import Floats
from spacy_appraisal.model.thinc_models import use_numpy_blas

# Damps a row's first steps, so that one post does not redefine a rare word.
_ROW_DAMPING = 1e-4


def build_encoder(
    table: Any, *, width: int, reaches: Sequence[int], post_width: int, hidden: int
) -> Model:
    """Posts to vectors: word rows, residual windows, attention and max pooling, a dense layer.

    table: The word rows.
    width: The width of a word in context.
    reaches: For each window, how far its neighbours stand from the word.
    post_width: The number of features that describe the whole post.
    hidden: The width of the result.
    """
    embed: Model = Model("embed", _embed, params={"table": table})
    embed.attrs.update(gradients=[], history=None)
    windows: list[Model] = [
        Model("window", _window, layers=[Linear(width, 3 * width)], attrs={"reach": reach})
        for reach in reaches
    ]
    pooled: Model = chain(
        embed,
        Dropout(),
        with_array(Linear(width, table.shape[1] + len(COLUMNS))),
        *windows,
        concatenate(chain(ParametricAttention(width), reduce_sum()), reduce_max()),
    )
    inputs: Model = concatenate(pooled, Model("post", _post_features))
    encoder: Model = chain(inputs, Dropout(), Relu(hidden, 2 * width + post_width))
    encoder.set_ref("embed", embed)
    return encoder


def start(model: Model) -> Model:
    """Give the layers that have no weights their first ones."""
    use_numpy_blas(model)
    for node in model.walk():
        if not all(map(node.has_param, node.param_names)):
            node.initialize()
    return model


def update_rows(embed: Model, learn_rate: float) -> None:
    """Move the word rows that have a gradient, by Adagrad.

    thinc's optimizers would pass over the whole table at each step, which takes several times
    as long as all the rest of the step.
    """
    table = embed.get_param("table")
    if embed.attrs["history"] is None:
        embed.attrs["history"] = np.full((len(table), 1), _ROW_DAMPING, np.float32)
    history = embed.attrs["history"]
    while embed.attrs["gradients"]:
        rows, gradient = embed.attrs["gradients"].pop()
        history[rows] += np.square(gradient).mean(1, keepdims=True)
        table[rows] -= learn_rate * gradient / np.sqrt(history[rows])


# thinc's array types do not admit NumPy's, hence `Any` in the layers below.
def _embed(model: Any, batch: Any, is_train: bool) -> tuple[Ragged, Callable]:
    table = model.get_param("table")

    def backprop(d_words: Any) -> Any:
        rows, places = np.unique(batch.rows, return_inverse=True)
        gradient = np.zeros((len(rows), table.shape[1]), np.float32)
        d_rows = np.ascontiguousarray(d_words.data[:, : table.shape[1]])
        model.ops.scatter_add(gradient, places.astype(np.int32), d_rows)
        model.attrs["gradients"].append((rows, gradient))
        return []

    words: Any = np.hstack([table.take(batch.rows, 0), batch.words])
    return Ragged(words, batch.lengths), backprop


def _post_features(model: Model, batch: Batch, is_train: bool) -> tuple[Floats, Callable]:
    return batch.posts, lambda _: []


def _neighbours(lengths: NDArray[np.int32], reach: int) -> NDArray[np.intp]:
    """For each word: the word `reach` before it, itself, and the word `reach` after it.

    Outside its own post a word's neighbour is -1, where the caller puts a row of zeros.
    """
    post = np.repeat(np.arange(len(lengths)), lengths)
    index = np.arange(len(post))[:, None] + (-reach, 0, reach)
    apart = post[reach:] != post[:-reach]
    index[:reach, 0] = index[-reach:, 2] = -1
    index[reach:, 0][apart] = index[:-reach, 2][apart] = -1
    return index


def _padded(array: Any) -> Floats:
    return np.concatenate([array, np.zeros((1, *array.shape[1:]), np.float32)])


def _window(model: Model, words: Any, is_train: bool) -> tuple[Ragged, Callable]:
    """A residual layer over each word and its two neighbours."""
    index = _neighbours(words.lengths, model.attrs["reach"])
    windows = _padded(words.data).take(index, 0).reshape(len(index), -1)
    output, backprop_linear = model.layers[0](windows, is_train)
    # In place, because thinc's Relu and residual would each make a copy.
    active = output > 0 if is_train else None
    np.maximum(output, 0, out=output)
    output += words.data

    def backprop(d_output: Any) -> Ragged:
        d_windows = _padded(backprop_linear(d_output.data * active).reshape(len(index), 3, -1))
        d_words = d_output.data + d_windows[:-1, 1]
        d_words += d_windows[index[:, 2], 0]
        d_words += d_windows[index[:, 0], 2]
        return Ragged(d_words, words.lengths)

    return Ragged(output, words.lengths), backprop
