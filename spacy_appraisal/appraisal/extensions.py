"""`span._.appraisal` and `doc._.appraisal_score`."""

from collections.abc import Sequence
from itertools import repeat
from operator import attrgetter
from typing import Any

from spacy.tokens import Doc, Span

from spacy_appraisal.appraisal.analysis import Mark, as_mark
from spacy_appraisal.core.spans import Place, record_index, span_at
from spacy_appraisal.core.storage import stored
from spacy_appraisal.text.language import is_english
from spacy_appraisal.text.words import Words, words_of

SPANS_KEY = "appraisal"
"""The default key in `doc.spans`."""

_FIELDS = ("category", "type", "value", "score", "source", "invoked", "negated", "modifiers")


class Appraisal:
    """What a span of `doc.spans["appraisal"]` means: a read-only view of one of the Doc's marks."""

    __slots__ = ("_doc", "_marks", "_mark")

    def __init__(self, doc: Doc, marks: Sequence[Sequence[Any]], mark: Mark) -> None:
        self._doc = doc
        self._marks = marks
        self._mark = mark

    @property
    def category(self) -> str:
        """Martin and White's category, such as `happiness`, `deny` or `force`."""
        return self._mark.category

    @property
    def type(self) -> str:
        """Their finer type, such as `misery`, or empty."""
        return self._mark.type

    @property
    def value(self) -> float:
        """The lexicon's value."""
        return self._mark.value

    @property
    def score(self) -> float:
        """The signed score in context; 0 for engagement, graduation and what is not asserted."""
        return self._mark.score

    @property
    def negated(self) -> bool:
        """Whether negation turned the score round."""
        return self._mark.negated

    @property
    def modifiers(self) -> tuple[Span, ...]:
        """The spans that changed the score, in text order."""
        indices = self._mark.modifiers
        if not indices:
            return ()
        places = places_of([self._marks[index] for index in indices], words_of(self._doc))
        return tuple(map(span_at, repeat(self._doc), places, indices))

    @property
    def source(self) -> Span | None:
        """Whoever holds a reported attitude; None for the writer."""
        if self._mark.source is None:
            return None
        start, end = self._mark.source
        words = words_of(self._doc)
        return span_at(self._doc, (words.starts[start], words.ends[end - 1], ""))

    @property
    def invoked(self) -> bool:
        """Whether the words only imply the attitude ("dropped call"), and do not inscribe it."""
        return self._mark.invoked

    def _values(self) -> tuple[Any, ...]:
        return attrgetter(*_FIELDS)(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Appraisal) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        return f"Appraisal({', '.join(f'{name}={getattr(self, name)!r}' for name in _FIELDS)})"


def places_of(marks: Sequence[Sequence[Any]], words: Words) -> list[Place]:
    """The characters and label of each mark."""
    starts, ends = words.starts, words.ends
    return [(starts[mark[0]], ends[mark[1] - 1], mark[2]) for mark in marks]


def get_appraisal(span: Span) -> Appraisal | None:
    """The span's appraisal, or None if it is not an appraisal span."""
    doc = span.doc
    record = stored(doc, "appraisal_tagger")
    index = None if record is None else record_index(span, record[3])
    if index is None or index >= len(record[0]):
        return None
    mark = as_mark(record[0][index])
    # The spans of other groups are numbered too.
    if span.label_ not in ("", mark.label):
        return None
    return Appraisal(doc, record[0], mark)


def get_appraisal_score(doc: Doc) -> float | None:
    """The writer's signed score, or None if `appraisal_tagger` has not seen it or it is foreign."""
    record = stored(doc, "appraisal_tagger")
    return None if record is None or not is_english(doc) else record[2]


def register() -> None:
    """Set the extension attributes."""
    Span.set_extension("appraisal", getter=get_appraisal, force=True)
    Doc.set_extension("appraisal_score", getter=get_appraisal_score, force=True)
