"""A model's parameters as compact arrays, with nothing lost."""

from typing import Any

import numpy as np
from thinc.api import Model

from spacy_appraisal.classifier.readings import Floats
from spacy_appraisal.model.thinc_models import get_parameters, set_parameters

_STEPS = 32


def on_grid(table: Floats) -> Floats:
    """The nearest values that `pack_table` can keep in one byte each."""
    return np.clip(np.rint(table * _STEPS), -127, 127) / np.float32(_STEPS)


def pack_table(table: Floats) -> dict[str, Any]:
    """Word rows at a byte a value. Those that fine-tuning moved off the grid are kept whole."""
    grid = on_grid(table)
    moved = np.flatnonzero((grid != table).any(1))
    return {"steps": (grid * _STEPS).astype(np.int8), "moved": moved, "values": table[moved]}


def unpack_table(packed: dict[str, Any]) -> Floats:
    """The table that went into `pack_table`."""
    table = packed["steps"] * np.float32(1 / _STEPS)
    table[packed["moved"]] = packed["values"]
    return table


def get_dense(model: Model) -> list[Floats]:
    """Every parameter but the word rows, from the first layer to the last."""
    return get_parameters(model, without=["table"])


def set_dense(model: Model, arrays: list[Any]) -> None:
    """Give a model of the same shape a copy of the result of `get_dense`."""
    set_parameters(model, arrays, without=["table"])
