"""`doc._.pattern_features`, `doc._.pattern_classes` and `doc._.pattern_matches`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc, Span

from spacy_appraisal.patterns.record import pattern_matrix, resemblance_of
from spacy_appraisal.text.words import span_of_words


class PatternMatch(NamedTuple):
    """Words of a post that follow one of a class's patterns.

    label: The class, which is also the span's label.
    span: The words.
    pattern: The pattern, such as `PRONOUN POS-VERB PRONOUN`.
    weight: How telling the pattern is of the class, as a z-score.
    """

    label: str
    span: Span
    pattern: str
    weight: float


def register() -> None:
    """Set the extensions."""
    Doc.set_extension("pattern_features", getter=_features, force=True)
    Doc.set_extension("pattern_classes", getter=_classes, force=True)
    Doc.set_extension("pattern_matches", getter=_matches, force=True)


def _features(doc: Doc) -> NDArray[np.float32] | None:
    record = resemblance_of(doc)
    return None if record is None else pattern_matrix([doc]).reshape(len(record.labels), -1)


def _classes(doc: Doc) -> tuple[str, ...] | None:
    record = resemblance_of(doc)
    return None if record is None else tuple(record.labels)


def _matches(doc: Doc) -> list[PatternMatch] | None:
    record = resemblance_of(doc)
    if record is None:
        return None
    return [
        PatternMatch(
            label,
            span_of_words(doc, first, first + length, label),
            pattern,
            weight,
        )
        for first, length, label, pattern, weight in record.matches
    ]
