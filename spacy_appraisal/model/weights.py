"""A network's weights: stored compactly, and shared between components until one learns."""

from collections.abc import Iterator, Mapping
from functools import cache
from hashlib import blake2b
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
import srsly
from thinc.api import Model

from spacy_appraisal.core.storage import DATA, read_state
from spacy_appraisal.model.batches import Floats
from spacy_appraisal.model.network import Shape, build_network
from spacy_appraisal.model.word_rows import WordRows

PACKAGED = DATA / "network.msgpack"

_STEPS = 8


class Weights:
    """The arrays of a stored network, which must not change.

    A model whose `attrs["weights"]` is this object gives the same results as any other such
    model, so a component may take over what an earlier one computed.
    """

    def __init__(self, state: Mapping[str, Any]) -> None:
        width, reaches, clause_width = state["shape"]
        self.shape = Shape(width, list(reaches), clause_width)
        self.word_rows = WordRows.from_state(state["word_rows"])
        self.tags = state["tags"]
        self.arrays: list[Any] = [unpack_table(state["table"]), *state["dense"]]
        for array in self.arrays:
            array.flags.writeable = False

    def __deepcopy__(self, memo: object) -> None:
        """`Model.copy` copies the arrays too, so the copy shares nothing."""

    def network(self) -> Model:
        """A new model over these arrays."""
        model = build_network(self.shape, self.word_rows, self.tags)
        for (node, name), array in zip(_places(model), self.arrays, strict=True):
            node.set_param(name, array)
        model.attrs["weights"] = self
        return model


_IN_USE: WeakValueDictionary[str, Weights] = WeakValueDictionary()


def _shared(state: Mapping[str, Any]) -> Weights:
    weights = _IN_USE.get(state["digest"]) or Weights(state)
    _IN_USE[state["digest"]] = weights
    return weights


@cache
def packaged_weights() -> Weights:
    """The weights that come with the package."""
    return _shared(read_state(PACKAGED))


def from_state(state: Mapping[str, Any]) -> Model:
    """The network that gave `state`."""
    return _shared(state).network()


def get_state(model: Model) -> dict[str, Any]:
    """A network as msgpack values and arrays, with nothing lost."""
    table, *dense = (node.get_param(name) for node, name in _places(model))
    state = {
        "shape": tuple(model.attrs["shape"]),
        "word_rows": model.attrs["word_rows"].get_state(),
        "tags": model.attrs["tags"],
        "table": pack_table(np.asarray(table)),
        "dense": dense,
    }
    return state | {"digest": blake2b(srsly.msgpack_dumps(state), digest_size=16).hexdigest()}


def unshare(model: Model) -> None:
    """Give a model arrays of its own, so that it can learn."""
    if model.attrs["weights"] is not None:
        model.attrs["weights"] = None
        for node, name in _places(model):
            node.set_param(name, node.get_param(name).copy())


def _places(model: Model) -> Iterator[tuple[Model, str]]:
    """Every parameter, from the word table to the last layer."""
    return ((node, name) for node in model.walk(order="dfs_pre") for name in node.param_names)


def on_grid(table: Floats) -> Floats:
    """The nearest values that `pack_table` can keep in one byte each."""
    return np.clip(np.rint(table * _STEPS), -127, 127) / np.float32(_STEPS)


def pack_table(table: Floats) -> dict[str, Any]:
    """Word rows at a byte a value. Those that fine-tuning moved off the grid are kept whole."""
    grid = on_grid(table)
    moved = np.flatnonzero((grid != table).any(1))
    return {"steps": (grid * _STEPS).astype(np.int8), "moved": moved, "values": table[moved]}


def unpack_table(packed: Mapping[str, Any], steps: int = _STEPS) -> Floats:
    """The table that went into `pack_table`, whose grid had `steps` between whole numbers."""
    table = packed["steps"] * np.float32(1 / steps)
    table[packed["moved"]] = packed["values"]
    return table
