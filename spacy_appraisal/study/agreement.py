"""How far two sets of spans over the same texts agree: precision, recall and Cohen's kappa."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from spacy_appraisal.analysis.results import DECIMALS
from spacy_appraisal.core.overlap import Matches, pair_extents
from spacy_appraisal.study.annotations import FACETS, AnnotatedText, Annotation
from spacy_appraisal.study.scheme import ALL, in_scheme_order
from spacy_appraisal.tables.table import Column, Row

Kind = tuple[str, ...]
"""A span's label, and its value of each facet that is compared."""

Pair = tuple[Annotation | None, Annotation | None]
Verdict = TypeVar("Verdict")

_COUNTS = ("reference_spans", "compared_spans", "matched")
_FIGURES = ("precision", "recall", "f1", "exact_f1", "kappa")


def kappa(table: Mapping[tuple[Verdict, Verdict], int]) -> float | None:
    """Cohen's kappa of how often each pair of verdicts was given; None if all were the same."""
    total = sum(table.values())
    firsts: Counter[Verdict] = Counter()
    seconds: Counter[Verdict] = Counter()
    for (first, second), count in table.items():
        firsts[first] += count
        seconds[second] += count
    observed = total * sum(count for (first, second), count in table.items() if first == second)
    by_chance = sum(count * seconds[verdict] for verdict, count in firsts.items())
    return (observed - by_chance) / (total**2 - by_chance) if by_chance < total**2 else None


class Agreement:
    """The agreement of two sets of spans, text by text. Spans agree if they are of one kind.

    facets: What must be the same besides the label.
    """

    def __init__(self, facets: Sequence[str] = ()) -> None:
        self._facets = facets
        self._matches: dict[Kind, Matches] = defaultdict(Matches)
        self._tokens: Counter[tuple[frozenset[Kind], frozenset[Kind]]] = Counter()
        self.columns = [
            *map(Column, ("label", *facets)),
            *(Column(name, int) for name in _COUNTS),
            *(Column(name, float) for name in _FIGURES),
        ]

    def add(
        self, text: AnnotatedText, reference: Sequence[Annotation], compared: Sequence[Annotation]
    ) -> None:
        """Count one text."""
        for kind, sides in _by_kind(reference, compared, self._facets).items():
            self._matches[kind].add(*([span.extent for span in spans] for spans in sides))
        ours, theirs = text.by_token(reference), text.by_token(compared)
        marked = ours.keys() | theirs.keys()
        for index in marked:
            self._tokens[self._kinds(ours.get(index, ())), self._kinds(theirs.get(index, ()))] += 1
        self._tokens[frozenset(), frozenset()] += len(text.starts) - len(marked)

    def rows(self) -> Iterator[Row]:
        """A row for each kind that either side has, and one for all together."""
        for kind in in_scheme_order(self._matches):
            table: Counter[tuple[bool, bool]] = Counter()
            for (ours, theirs), count in self._tokens.items():
                table[kind in ours, kind in theirs] += count
            yield self._row(kind, self._matches[kind], kappa(table))
        everything = (ALL,) * (1 + len(self._facets))
        total = sum(self._matches.values(), Matches())
        yield self._row(everything, total, kappa(self._tokens))

    def _kinds(self, spans: Sequence[Annotation]) -> frozenset[Kind]:
        return frozenset(kind_of(span, self._facets) for span in spans)

    def _row(self, kind: Kind, matches: Matches, token_kappa: float | None) -> Row:
        figures = (*matches.scores(), matches.scores(exact=True)[2], token_kappa)
        rounded = (None if figure is None else round(figure, DECIMALS) for figure in figures)
        values = (*kind, matches.reference, matches.compared, matches.overlapping, *rounded)
        return {column.name: value for column, value in zip(self.columns, values, strict=True)}


def kind_of(span: Annotation, facets: Sequence[str]) -> Kind:
    """The span's label and its values of these facets."""
    return span.label, *(FACETS[facet](span) for facet in facets)


def differences(
    reference: Sequence[Annotation], compared: Sequence[Annotation], facets: Sequence[str]
) -> list[Pair]:
    """The spans that differ in kind or extent, in text order, each with any that it overlaps."""
    kinds = _by_kind(reference, compared, facets)
    pairs = [pair for sides in kinds.values() for pair in _paired(*sides)]
    found = [(one, other) for one, other in pairs if one and other and one.extent != other.extent]
    lone_reference = [one for one, other in pairs if one and not other]
    lone_compared = [other for one, other in pairs if other and not one]
    return sorted(
        [*found, *_paired(lone_reference, lone_compared)],
        key=lambda pair: min(span.extent for span in pair if span),
    )


def _by_kind(
    reference: Sequence[Annotation], compared: Sequence[Annotation], facets: Sequence[str]
) -> dict[Kind, tuple[list[Annotation], ...]]:
    kinds: dict[Kind, tuple[list[Annotation], ...]] = defaultdict(lambda: ([], []))
    for side, spans in enumerate((reference, compared)):
        for span in spans:
            kinds[kind_of(span, facets)][side].append(span)
    return kinds


def _paired(first: Sequence[Annotation], second: Sequence[Annotation]) -> list[Pair]:
    partners = dict(pair_extents([span.extent for span in first], [span.extent for span in second]))
    taken = set(partners.values())
    return [
        *((span, second[partners[i]] if i in partners else None) for i, span in enumerate(first)),
        *((None, span) for i, span in enumerate(second) if i not in taken),
    ]
