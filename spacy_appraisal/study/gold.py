"""Corrected spans as spaCy's Docs, for `spacy evaluate` or for training a span categoriser."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from spacy.tokens import Doc, SpanGroup
from spacy.vocab import Vocab

from spacy_appraisal.analysis.parts import part_ends
from spacy_appraisal.appraisal.extensions import SPANS_KEY
from spacy_appraisal.appraisal.scorer import CATEGORIES
from spacy_appraisal.errors import MAX_LENGTH
from spacy_appraisal.study.annotations import AnnotatedText, Annotation
from spacy_appraisal.study.scheme import Selection


def gold_docs(vocab: Vocab, text: AnnotatedText, selection: Selection) -> Iterator[Doc]:
    """The text's Doc, or one for each part of a long text. A span's `kb_id` is its category."""
    ends = part_ends(text.text) if len(text.text) > MAX_LENGTH else None
    span_starts = [span.start for span in text.annotations]
    token_edges = sorted({*text.starts, *text.ends})
    for start, end in pairwise([0, *(ends or [len(text.text)])]):
        edges = token_edges[bisect_left(token_edges, start) : bisect_left(token_edges, end)]
        if not edges:
            continue
        part = text.text[start:end]
        last = start + len(part.rstrip())
        own = text.annotations[bisect_left(span_starts, start) : bisect_left(span_starts, end)]
        spans = [span._replace(end=min(span.end, last)).moved(-start) for span in own]
        doc = _doc(vocab, part, [edge - start for edge in edges], spans)
        if selection.is_stated:
            doc.spans[SPANS_KEY].attrs[CATEGORIES] = selection.categories
        yield doc


def _doc(vocab: Vocab, text: str, edges: Sequence[int], spans: Sequence[Annotation]) -> Doc:
    """A Doc with these token edges, and one more wherever a span ends inside a token."""
    cuts = sorted({0, len(text), *edges, *(edge for span in spans for edge in span.extent)})
    words: list[str] = []
    spaces: list[bool] = []
    for start, end in pairwise(cuts):
        piece = text[start:end]
        if words and piece.isspace() and piece[0] == " " and not spaces[-1]:
            spaces[-1], piece = True, piece[1:]
        if piece:
            words.append(piece)
            spaces.append(False)
    doc = Doc(vocab, words, spaces)
    group = SpanGroup(doc, name=SPANS_KEY)
    for span in spans:
        found = doc.char_span(*span.extent, span.label, span.category, alignment_mode="expand")
        assert found is not None
        group.append(found)
    doc.spans[SPANS_KEY] = group
    return doc
