"""From characters to a Span, and from a Span back to its row in a stage's record."""

from collections.abc import Sequence
from typing import Any

from spacy.tokens import Doc, Span

from spacy_appraisal.errors import AppraisalError

Place = tuple[int, int, str]
"""A span's first character, the character after its last, and its label."""

Anchor = tuple[int, int, str, str, str]
"""A `Place`, then the span's id and its id in a knowledge base."""


def span_at(doc: Doc, place: Place, index: int | None = None) -> Span:
    """The tokens that cover a place. `index` is the span's position in its record."""
    start, end, label = place
    return anchored_span(doc, (start, end, label, "" if index is None else str(index), ""))


def anchored_span(doc: Doc, anchor: Anchor) -> Span:
    """The tokens that cover an anchor's characters."""
    start, end, label, span_id, kb_id = anchor
    span = doc.char_span(start, end, label, kb_id or 0, None, "expand", span_id)
    assert span is not None
    return span


def anchor_of(span: Span) -> Anchor:
    """All that is needed to find a span again."""
    return span.start_char, span.end_char, span.label_, span.id_, span.kb_id_


def anchors_of_rows(
    starts: Sequence[int], ends: Sequence[int], rows: Sequence[Any], label: str
) -> list[Anchor]:
    """The anchors for the arguments of `spans.set_spans`."""
    return [
        (starts[row[0]], ends[row[1] - 1], label or row[2], str(index), "")
        for index, row in enumerate(rows)
    ]


def record_index(span: Span, key: str) -> int | None:
    """Where the span stands in the record behind `doc.spans[key]`; None if it is not there."""
    if _is_stale(span):
        raise AppraisalError(
            "The Doc was retokenised after this span was made, so it is on other words. Read it "
            "from doc.spans again or, for a Doc from storage or from n_process, run the "
            "component again first."
        )
    span_id: str = span.id_
    if span_id.isdigit():
        return int(span_id)
    for other in span.doc.spans.get(key, ()):
        if (other.start, other.end) == (span.start, span.end) and span.label in (0, other.label):
            return int(other.id_) if other.id_.isdigit() else None
    return None


def _is_stale(span: Span) -> bool:
    """Whether a span's tokens are no longer those of its characters, which it keeps."""
    doc, start, end = span.doc, span.start, span.end
    if start == end or end > len(doc):
        return start < end
    last = doc[end - 1]
    return doc[start].idx != span.start_char or last.idx + len(last) != span.end_char
