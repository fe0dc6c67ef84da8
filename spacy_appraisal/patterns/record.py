"""The pattern stage's record on a Doc, and its readers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc

from spacy_appraisal.core.storage import require, stored
from spacy_appraisal.errors import AppraisalError

COMPONENT = "pattern_resemblance"


class Resemblance(NamedTuple):
    """What `pattern_resemblance` found in a post.

    labels: The classes, in the order of the features' rows.
    min_length: The length of the patterns in the features' first column.
    features: Classes x lengths, as the bytes of little-endian float32.
    cross_fitted: For a post that the patterns were just mined from, the features by patterns
        mined without it; else None.
    matches: The best exact matches: first word, number of words, class, pattern and weight.
    """

    labels: Sequence[str]
    min_length: int
    features: bytes
    cross_fitted: bytes | None
    matches: Sequence[tuple[int, int, str, str, float]]


def resemblance_of(doc: Doc) -> Resemblance | None:
    """A Doc's record, or None if the component has not run on it."""
    record = stored(doc, COMPONENT)
    return None if record is None else Resemblance._make(record)


def pattern_matrix(docs: Sequence[Doc], *, training: bool = False) -> NDArray[np.float32]:
    """The pattern features of Docs, a row each: the first class's lengths, then the next one's.

    training: Set it for the rows that a model learns from. Posts that the patterns were mined
        from then get their cross-fitted features, which do not give their labels away.
    """
    records = [_required(doc) for doc in docs]
    rows = [(training and record.cross_fitted) or record.features for record in records]
    if len({len(row) for row in rows}) > 1:
        raise AppraisalError("The Docs were annotated with different sets of patterns.")
    values = np.frombuffer(b"".join(rows), dtype="<f4").astype(np.float32)
    return values.reshape(len(rows), -1 if rows else 0)


def pattern_names(doc: Doc) -> list[str]:
    """The names of the columns of `pattern_matrix`, such as `pattern_anger_3`."""
    record = _required(doc)
    count = pattern_matrix([doc]).size // len(record.labels)
    lengths = range(record.min_length, record.min_length + count)
    return [f"pattern_{label}_{length}" for label in record.labels for length in lengths]


def _required(doc: Doc) -> Resemblance:
    record = resemblance_of(doc)
    if record is None:
        require(doc, "Reading pattern features", COMPONENT)
    assert record is not None
    return record
