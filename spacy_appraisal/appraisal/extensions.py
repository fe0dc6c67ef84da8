"""`span._.appraisal` and `doc._.appraisal_score`."""

from operator import attrgetter
from typing import Any

from spacy.tokens import Doc, Span

from spacy_appraisal.appraisal.analysis import Mark, as_mark, mark_spans
from spacy_appraisal.core.places import record_index
from spacy_appraisal.core.storage import stored
from spacy_appraisal.text.language import is_english
from spacy_appraisal.text.words import span_of_words

SPANS_KEY = "appraisal"
"""The default key in `doc.spans`."""

_FIELDS = ("category", "type", "value", "score", "source", "invoked", "negated", "modifiers")


class Appraisal:
    """What a span of `doc.spans["appraisal"]` means: a read-only view of one of the Doc's marks."""

    __slots__ = ("_doc", "_mark")

    def __init__(self, doc: Doc, mark: Mark) -> None:
        self._doc = doc
        self._mark = mark

    def __reduce__(self) -> tuple[Any, ...]:
        return Appraisal, (self._doc, self._mark)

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
        return mark_spans(self._doc, self._mark.modifiers)

    @property
    def source(self) -> Span | None:
        """Whoever holds a reported attitude; None for the writer."""
        source = self._mark.source
        return None if source is None else span_of_words(self._doc, source[0], source[1])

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
    return Appraisal(doc, mark)


def get_appraisal_score(doc: Doc) -> float | None:
    """The writer's signed score, or None if `appraisal_tagger` has not seen it or it is foreign."""
    record = stored(doc, "appraisal_tagger")
    return None if record is None or not is_english(doc) else record[2]


def register() -> None:
    """Set the extension attributes."""
    Span.set_extension("appraisal", getter=get_appraisal, force=True)
    Doc.set_extension("appraisal_score", getter=get_appraisal_score, force=True)
