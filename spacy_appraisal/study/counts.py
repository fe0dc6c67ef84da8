"""Rates of spans in groups of texts, and how each group differs from the others."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from spacy_appraisal.analysis.results import DECIMALS
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.study import keyness
from spacy_appraisal.study.annotations import FACETS, Annotation
from spacy_appraisal.study.corpus import Document
from spacy_appraisal.study.keyness import Frequency
from spacy_appraisal.study.scheme import ALL, UNSPECIFIED, Selection, in_scheme_order
from spacy_appraisal.tables.table import Column, Row

_Cell = tuple[str, ...]
"""What one row counts: a label, a category or `all`, and a value of each facet."""

_RATE_COLUMNS = [
    *(Column(name, int) for name in ("spans", "posts", "words")),
    Column("per_1000_words", float),
    *(Column(name, int) for name in ("documents", "documents_with")),
    Column("dispersion", float),
]
_KEYNESS_COLUMNS = [
    *(Column(name, int) for name in ("reference_spans", "reference_words")),
    *(Column(name, float) for name in ("log_likelihood", "p", "log_ratio")),
]


@dataclass
class _GroupCounts:
    """A group's size, its spans in each cell, and how many documents have each frequency there."""

    posts: int = 0
    documents: int = 0
    words: int = 0
    spans: Counter[_Cell] = field(default_factory=Counter)
    frequencies: dict[_Cell, Counter[Frequency]] = field(
        default_factory=lambda: defaultdict(Counter)
    )


class GroupCounts:
    """Counts of spans in each group.

    facets: What to split each category by.
    compare: Whether to give each group's keyness.
    reference: The group to compare the others with; by default, each is compared with the rest.
    """

    def __init__(
        self,
        selection: Selection,
        facets: Sequence[str] = (),
        *,
        compare: bool = False,
        reference: str | None = None,
    ) -> None:
        self._selection = selection
        self._facets = [facet for facet in facets if facet != "category"]
        self._compare = compare
        self._reference = reference
        self._groups: dict[str, _GroupCounts] = defaultdict(_GroupCounts)
        self.columns = [
            *map(Column, ("group", "label", "category", *self._facets)),
            *_RATE_COLUMNS,
            *(_KEYNESS_COLUMNS if compare else ()),
        ]

    def add(self, document: Document) -> None:
        """Count one document."""
        text = document.content
        group = self._groups[ALL if document.group is None else document.group.strip()]
        group.posts += document.posts
        group.documents += 1
        group.words += text.words
        cells = Counter(cell for span in text.annotations for cell in self._cells(span))
        for cell, spans in cells.items():
            group.spans[cell] += spans
            group.frequencies[cell][Frequency(spans, text.words)] += 1

    def rows(self) -> Iterator[Row]:
        """For each group, largest first, and each label: its totals and then its categories."""
        whole = _GroupCounts()
        for group in self._groups.values():
            whole.words += group.words
            whole.spans.update(group.spans)
        cells = set(whole.spans)
        if not self._facets:
            for label, categories in self._selection.labels.items():
                cells.update((label, category) for category in (ALL, *categories))
        ordered = in_scheme_order(cells)
        reference = self._reference_group()
        names = [column.name for column in self.columns]
        for name, group in sorted(self._groups.items(), key=lambda item: -item[1].posts):
            for cell in ordered:
                ours = Frequency(group.spans[cell], group.words)
                values = [name, *cell, *_rates(group, cell)]
                if self._compare and group is not reference:
                    rest = Frequency(whole.spans[cell] - ours.spans, whole.words - ours.words)
                    theirs = (
                        Frequency(reference.spans[cell], reference.words) if reference else rest
                    )
                    values += _keyness(ours, theirs)
                yield dict.fromkeys(names) | dict(zip(names, values, strict=False))

    def _cells(self, span: Annotation) -> tuple[_Cell, _Cell]:
        values = [FACETS[facet](span) for facet in self._facets]
        # A type belongs to one category, so a label's total is over all types.
        totals = (
            ALL if f == "type" else value for f, value in zip(self._facets, values, strict=True)
        )
        return (span.label, ALL, *totals), (span.label, span.category or UNSPECIFIED, *values)

    def _reference_group(self) -> _GroupCounts | None:
        if self._reference is None:
            return None
        if self._reference not in self._groups:
            names = ", ".join(f'"{name}"' for name in sorted(self._groups)[:40])
            raise AppraisalError(f'There is no group "{self._reference}". Choose from {names}.')
        return self._groups[self._reference]


def _rates(group: _GroupCounts, cell: _Cell) -> list[float | None]:
    whole = Frequency(group.spans[cell], group.words)
    frequencies = group.frequencies.get(cell, Counter())
    is_spread = group.documents > 1 and whole.spans and whole.words
    return [
        whole.spans,
        group.posts,
        whole.words,
        round(1000 * whole.spans / whole.words, 2) if whole.words else None,
        group.documents,
        frequencies.total(),
        round(keyness.dispersion(frequencies, whole), DECIMALS) if is_spread else None,
    ]


def _keyness(ours: Frequency, theirs: Frequency) -> list[float | None]:
    if not (ours.words and theirs.words):
        return [*theirs]
    statistic = keyness.log_likelihood(ours, theirs)
    ratio = keyness.log_ratio(ours, theirs)
    return [
        *theirs,
        round(statistic, DECIMALS),
        float(f"{keyness.p_value(statistic):.3g}"),
        None if ratio is None else round(ratio, DECIMALS),
    ]
