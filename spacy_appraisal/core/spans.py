"""Span groups that show a stage's record and stay right when tokens are merged or split."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span, SpanGroup

from spacy_appraisal.core.places import Anchor, anchor_of, anchored_span, anchors_of_rows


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


class _AnchoredSpans(SpanGroup):
    """A group that holds characters, and finds a span's tokens each time that it is read.

    spaCy leaves the token indices in `doc.spans` as they were, so after `merge_entities` a
    plain group would show other words. And a Span that nobody reads is never built.
    """

    __slots__ = ("_anchor_list", "source")

    source: tuple[Sequence[int], Sequence[int], Sequence[Any], str] | None
    _anchor_list: list[Anchor]

    def _anchors(self) -> list[Anchor]:
        if self.source is not None:
            self._anchor_list, self.source = anchors_of_rows(*self.source), None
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
        return anchored_span(super().doc, self._anchors()[index])

    def __iter__(self) -> Iterator[Span]:
        return map(partial(anchored_span, super().doc), self._anchors())

    def __setitem__(self, index: int, span: Span) -> None:
        self._anchors()[index] = anchor_of(self._own([span])[0])

    def __delitem__(self, index: int) -> None:
        del self._anchors()[index]

    def append(self, span: Span) -> None:
        self.extend([span])

    def extend(self, spans: Iterable[Span]) -> None:
        self._anchors().extend(map(anchor_of, self._own(spans)))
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
        self.source, self._anchor_list = None, list(map(anchor_of, plain))
        return self

    def copy(self, doc: Doc | None = None) -> SpanGroup:
        doc = super().doc if doc is None else doc
        group = _AnchoredSpans(doc, name=self.name, attrs=deepcopy(self.attrs))
        group.source, group._anchor_list = None, self._anchors().copy()
        return group
