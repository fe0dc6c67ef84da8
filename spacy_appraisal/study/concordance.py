"""Tables of spans in their context."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from spacy_appraisal.study.agreement import differences, kind_of
from spacy_appraisal.study.annotations import Annotation
from spacy_appraisal.study.coding import original_cell
from spacy_appraisal.study.corpus import Corpus, Document
from spacy_appraisal.tables.table import Column, Row

_CONTEXT_COLUMNS = [
    *map(Column, ("left", "span", "right")),
    Column("start", int),
    Column("end", int),
]
_LINE_COLUMNS = [
    *map(Column, ("label", "category", "type")),
    Column("value", float),
    Column("score", float),
    Column("negated", bool),
    *map(Column, ("modifiers", "target", "polarity", "source", "realisation", "original")),
]
_DIFFERENCE_COLUMNS = [*map(Column, ("difference", "reference", "compared", "compared_span"))]


class Concordance:
    """Makes rows for a corpus's spans, each with `context` tokens on either side."""

    def __init__(self, corpus: Corpus, context: int) -> None:
        self._context = context
        self._unit = f"{corpus.unit.value}_number" if corpus.unit else None
        keys = [
            Column("row", int),
            *([Column("id")] if corpus.id_column else []),
            *([Column("group")] if corpus.group_column else []),
            *([Column(self._unit, int)] if self._unit else []),
        ]
        self.line_columns = [*keys, *_CONTEXT_COLUMNS, *_LINE_COLUMNS]
        self.difference_columns = [*keys, *_CONTEXT_COLUMNS, *_DIFFERENCE_COLUMNS]

    def lines(self, document: Document) -> Iterator[Row]:
        """A row for each span."""
        for span in document.content.annotations:
            cells = span._asdict() | {"original": original_cell(span)}
            coding = {column.name: cells[column.name] for column in _LINE_COLUMNS}
            yield self._in_context(document, span) | coding

    def differences(
        self, reference: Document, compared: Document, facets: Sequence[str]
    ) -> Iterator[Row]:
        """A row for each place where two annotations of one document differ."""
        pairs = differences(reference.content.annotations, compared.content.annotations, facets)
        for ours, theirs in pairs:
            kinds = [
                " ".join(filter(None, kind_of(s, facets))) if s else "" for s in (ours, theirs)
            ]
            if ours and theirs:
                difference = "bounds" if kinds[0] == kinds[1] else "coding"
            else:
                difference = "missing" if ours else "extra"
            shown = ours or theirs
            assert shown is not None
            yield self._in_context(reference, shown) | {
                "difference": difference,
                "reference": kinds[0],
                "compared": kinds[1],
                "compared_span": compared.content.text[slice(*theirs.extent)] if theirs else "",
            }

    def _in_context(self, document: Document, span: Annotation) -> Row:
        row: Row = {"row": document.row}
        if document.id is not None:
            row["id"] = document.id
        if document.group is not None:
            row["group"] = document.group
        if self._unit:
            row[self._unit] = bisect_right(document.unit_starts, span.start)
        left, right = document.content.context(span.extent, self._context)
        words = document.content.text[span.start : span.end]
        row.update(left=left, span=words, right=right, start=span.start, end=span.end)
        return row
