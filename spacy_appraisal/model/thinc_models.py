"""What the tagger's and the classifier's thinc models share."""

from collections.abc import Container, Iterable
from typing import Any

from thinc.api import Model, NumpyOps


def use_numpy_blas(model: Model) -> None:
    """Multiply with NumPy's BLAS, which is up to three times as fast as thinc's own BLIS."""
    ops = NumpyOps(use_blis=False)
    for node in model.walk():
        node.ops = ops


def get_parameters(model: Model, without: Container[str] = ()) -> list[Any]:
    """A model's arrays from its first layer to its last, but for those named in `without`."""
    return [node.get_param(name) for node, name in _places(model, without)]


def set_parameters(model: Model, arrays: Iterable[Any], without: Container[str] = ()) -> None:
    """Give a model of the same shape single-precision copies of `get_parameters`' arrays."""
    for (node, name), array in zip(_places(model, without), arrays, strict=True):
        node.set_param(name, array.astype("float32", order="C"))


def _places(model: Model, without: Container[str]) -> list[tuple[Model, str]]:
    nodes = model.walk(order="dfs_pre")
    return [(node, name) for node in nodes for name in node.param_names if name not in without]
