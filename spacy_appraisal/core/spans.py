"""Span groups that show a stage's record and stay right when tokens are merged or split."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span, SpanGroup

from spacy_appraisal.errors import AppraisalError

Place = tuple[int, int, str]
"""A span's first character, the character after its last, and its label."""


_Anchor = tuple[int, int, str, str, str]
"""A `Place`, then the span's id and its id in a knowledge base."""


def span_at(doc: Doc, place: Place, index: int | None = None) -> Span:
    """The tokens that cover a place. `index` is the span's position in its record."""
    return _span(doc, (*place, "" if index is None else str(index), ""))


def _span(doc: Doc, anchor: _Anchor) -> Span:
    start, end, label, span_id, kb_id = anchor
    span = doc.char_span(start, end, label, kb_id, None, "expand", span_id)
    assert span is not None
    return span


def set_spans(
    doc: Doc,
    key: str,
    starts: Sequence[int],
    ends: Sequence[int],
    rows: Sequence[Any],
    label: str = "",
) -> None:
    """Write `doc.spans[key]`. Each span's id is its index, since offsets need not be unique.

    starts, ends: The offsets of the post's words.
    rows: A record's row for each span, which starts with its first word and the word after its
        last and, unless `label` is given, then has its label.
    """
    group = _AnchoredSpans(doc, name=key)
    group.source = starts, ends, rows, label
    # `doc.spans[key] = group` would ask for the group's Doc, and so have its spans built.
    doc.spans.data[key] = group


def record_index(span: Span, key: str) -> int | None:
    """Where the span stands in the record behind `doc.spans[key]`; None if it is not there."""
    doc, start, end = span.doc, span.start, span.end
    if _is_stale(span):
        raise AppraisalError(
            "The Doc was retokenised after this span was made, so it is on other words. Read it "
            "from doc.spans again or, for a Doc from storage or from n_process, run the "
            "component again first."
        )
    if (span_id := span.id_).isdigit():
        return int(span_id)
    for other in doc.spans.get(key, ()):
        if (other.start, other.end) == (start, end) and span.label in (0, other.label):
            return int(other.id_) if other.id_.isdigit() else None
    return None


def _is_stale(span: Span) -> bool:
    """Whether a span's tokens are no longer those of its characters, which it keeps."""
    doc = span.doc
    if span.end > len(doc):
        return True
    fresh = Span(doc, span.start, span.end)
    return (fresh.start_char, fresh.end_char) != (span.start_char, span.end_char)


def _anchor(span: Span) -> _Anchor:
    return span.start_char, span.end_char, span.label_, span.id_, span.kb_id_


class _AnchoredSpans(SpanGroup):
    """A group that holds characters, and finds a span's tokens each time that it is read.

    spaCy leaves the token indices in `doc.spans` as they were, so after `merge_entities` a
    plain group would show other words. And a Span that nobody reads is never built.
    """

    __slots__ = ("_anchor_list", "source")

    source: tuple[Sequence[int], Sequence[int], Sequence[Any], str] | None
    _anchor_list: list[_Anchor]

    def _anchors(self) -> list[_Anchor]:
        if self.source is not None:
            starts, ends, rows, label = self.source
            self.source = None
            self._anchor_list = [
                (starts[row[0]], ends[row[1] - 1], label or row[2], str(index), "")
                for index, row in enumerate(rows)
            ]
        return self._anchor_list

    def _plain(self) -> SpanGroup:
        return SpanGroup(super().doc, name=self.name, attrs=self.attrs, spans=list(self))

    @property
    def doc(self) -> Doc:
        """The Doc. spaCy asks for it before another group takes in this one's spans directly."""
        super().from_bytes(self.to_bytes())
        return super().doc

    def __len__(self) -> int:
        return len(self._anchors())

    def __getitem__(self, index: int) -> Span:
        return _span(super().doc, self._anchors()[index])

    def __iter__(self) -> Iterator[Span]:
        return map(partial(_span, super().doc), self._anchors())

    def __setitem__(self, index: int, span: Span) -> None:
        self._anchors()[index] = _anchor(self._own([span])[0])

    def __delitem__(self, index: int) -> None:
        del self._anchors()[index]

    def append(self, span: Span) -> None:
        self.extend([span])

    def extend(self, spans: Iterable[Span]) -> None:
        self._anchors().extend(map(_anchor, self._own(spans)))
        if isinstance(spans, SpanGroup):
            self.attrs = {**spans.attrs, **self.attrs}

    def __iadd__(self, spans: Iterable[Span]) -> SpanGroup:
        self.extend(spans)
        return self

    def __add__(self, other: SpanGroup) -> SpanGroup:
        return self._plain() + other  # type: ignore[operator]  # spaCy's stub leaves it out.

    def _own(self, spans: Iterable[Span]) -> SpanGroup:
        """The spans in a plain group, which refuses those of another Doc."""
        return SpanGroup(super().doc, spans=list(spans))

    def to_bytes(self) -> bytes:
        return self._plain().to_bytes()

    def from_bytes(self, bytes_data: bytes) -> SpanGroup:
        plain = SpanGroup(super().doc).from_bytes(bytes_data)
        self.name, self.attrs = plain.name, plain.attrs
        self.source, self._anchor_list = None, list(map(_anchor, plain))
        return self

    def copy(self, doc: Doc | None = None) -> SpanGroup:
        doc = super().doc if doc is None else doc
        group = _AnchoredSpans(doc, name=self.name, attrs=deepcopy(self.attrs))
        group.source, group._anchor_list = None, self._anchors().copy()
        return group
