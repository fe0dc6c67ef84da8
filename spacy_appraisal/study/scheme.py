"""The labels, categories and types by the names that people type, and a choice among them."""

from collections.abc import Collection, Iterable, Sequence

from spacy_appraisal.appraisal import entries
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.study.annotations import (
    INSCRIBED,
    INVOKED,
    NEGATIVE,
    OTHER,
    POSITIVE,
    WRITER,
    Annotation,
)
from spacy_appraisal.tables.columns import fold

LABEL_OF = {category: label for category, label in entries.LABELS.items() if label}
CATEGORIES_OF = {
    label: [category for category in LABEL_OF if LABEL_OF[category] == label]
    for label in LABEL_OF.values()
}
ALL = "all"
UNSPECIFIED = "unspecified"
"""In a table of counts, the category of spans that a person gave only a label."""

_SPELLINGS = {
    "judgment": "judgement",
    "realization": "realisation",
    "evoked": INVOKED,
    "pos": POSITIVE,
    "neg": NEGATIVE,
}
_RANKS = {
    name: rank
    for rank, name in enumerate(
        (
            *(ALL, *CATEGORIES_OF, *LABEL_OF),
            *(name for names in entries.TYPES.values() for name in names),
            *(POSITIVE, NEGATIVE, WRITER, OTHER, INSCRIBED, INVOKED, UNSPECIFIED, ""),
        )
    )
}


def standard_name(name: str) -> str:
    """A name as it is typed, in lower case and our spelling, with no spaces or punctuation."""
    return _SPELLINGS.get(fold(name), fold(name))


def named(kind: str, name: str, known: Collection[str]) -> str:
    """The known name that this one is, in any letter case."""
    typed = standard_name(name)
    for candidate in known:
        if candidate.lower() == typed:
            return candidate
    raise AppraisalError(f'There is no {kind} "{name.strip()}". Choose from {", ".join(known)}.')


def all_named(kind: str, values: Sequence[str], known: Collection[str]) -> list[str]:
    """The names in an option's values, which can have commas between them."""
    names = (named(kind, name, known) for value in values for name in value.split(","))
    return list(dict.fromkeys(names))


def in_scheme_order(kinds: Iterable[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Combinations of labels, categories and the like, in the order that the theory lists them."""
    return sorted(kinds, key=lambda kind: [_RANKS[name] for name in kind])


class Selection:
    """The categories that pass a filter of labels and one of categories.

    is_stated: Whether either filter was given.
    categories: Those that pass.
    labels: The label of each, with its categories that pass.
    """

    def __init__(self, labels: Sequence[str] = (), categories: Sequence[str] = ()) -> None:
        self.is_stated = bool(labels or categories)
        labels = all_named("label", labels, CATEGORIES_OF) or list(CATEGORIES_OF)
        categories = all_named("category", categories, LABEL_OF) or list(LABEL_OF)
        self.categories = [
            c for c, label in LABEL_OF.items() if label in labels and c in categories
        ]
        if not self.categories:
            raise AppraisalError(f"{', '.join(labels)} has no category {' or '.join(categories)}.")
        self.labels: dict[str, list[str]] = {}
        for category in self.categories:
            self.labels.setdefault(LABEL_OF[category], []).append(category)

    def __contains__(self, span: Annotation) -> bool:
        if span.category:
            return span.category in self.categories
        return self.labels.get(span.label) == CATEGORIES_OF[span.label]
