"""Span groups that show a stage's record and stay right when tokens are merged or split."""

import struct
from collections.abc import Iterable, Iterator
from typing import Any

import srsly
from spacy.tokens import Doc, Span, SpanGroup

from spacy_appraisal.errors import AppraisalError

Place = tuple[int, int, str]
"""A span's first character, the character after its last, and its label."""


def span_at(doc: Doc, place: Place, index: int | None = None) -> Span:
    """The tokens that cover a place. `index` is the span's position in its record."""
    start, end, label = place
    span_id = "" if index is None else str(index)
    span = doc.char_span(start, end, label, alignment_mode="expand", span_id=span_id)
    assert span is not None
    return span


def set_spans(doc: Doc, key: str, places: Iterable[Place]) -> None:
    """Write `doc.spans[key]`. Each span's id is its index, since offsets need not be unique."""
    spans = [span_at(doc, place, index) for index, place in enumerate(places)]
    group = _AnchoredSpans(doc, name=key, spans=spans)
    group.tokens = len(doc)
    doc.spans[key] = group


def record_index(span: Span, key: str) -> int | None:
    """Where the span stands in the record behind `doc.spans[key]`; None if it is not there."""
    doc, start, end = span.doc, span.start, span.end
    if end > len(doc) or (start < end and doc[start].idx != span.start_char):
        raise AppraisalError(
            "The Doc was retokenised after this span was made. Read it from doc.spans again or, "
            "for a Doc loaded from storage, run the component again."
        )
    if (span_id := span.id_).isdigit():
        return int(span_id)
    for other in doc.spans.get(key, ()):
        if (other.start, other.end) == (start, end) and span.label in (0, other.label):
            return int(other.id_) if other.id_.isdigit() else None
    return None


class _AnchoredSpans(SpanGroup):
    """A group that finds its spans again by their characters after retokenising.

    spaCy leaves the token indices in `doc.spans` as they were, so after `merge_entities` a
    plain group would show other words.
    """

    tokens: int

    def _realign(self) -> None:
        doc = self.doc
        if self.tokens != len(doc):
            self.tokens = len(doc)
            # spaCy refuses to build a Span past the Doc's new end, so read its stored form.
            for index, packed in enumerate(srsly.msgpack_loads(super().to_bytes())["spans"]):
                span_id, kb_id, label, _, _, start, end = struct.unpack(">QQQllll", packed)
                span = doc.char_span(
                    start, end, label, kb_id, alignment_mode="expand", span_id=span_id
                )
                self[index] = span  # type: ignore[index]  # spaCy's stub leaves this method out.

    def __getitem__(self, index: int) -> Span:
        self._realign()
        return super().__getitem__(index)

    def __iter__(self) -> Iterator[Span]:
        self._realign()
        return map(super().__getitem__, range(len(self)))

    def to_bytes(self) -> bytes:
        self._realign()
        return super().to_bytes()

    def copy(self, *args: Any, **kwargs: Any) -> SpanGroup:
        self._realign()
        return super().copy(*args, **kwargs)
