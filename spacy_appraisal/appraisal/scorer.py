"""The figures that `spacy evaluate` shows for appraisal spans."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from spacy.tokens import Span
from spacy.training import Example

from spacy_appraisal.appraisal.extensions import SPANS_KEY
from spacy_appraisal.core.overlap import Extent, Matches

CATEGORIES = "categories"
"""The attribute of a gold span group that lists the categories looked for, if not all were."""


def score_spans(
    examples: Iterable[Example], *, spans_key: str = SPANS_KEY, exact: bool = False
) -> dict[str, Any]:
    """Precision, recall and F1 over the Docs that have gold spans, under spaCy's usual names.

    spans_key: The span group, in both Docs.
    exact: Whether a span must have a gold one's offsets, and not just overlap it.
    """
    matches: dict[str, Matches] = defaultdict(Matches)
    for example in examples:
        if spans_key not in example.reference.spans:
            continue
        gold = example.reference.spans[spans_key]
        predicted = list(example.predicted.spans.get(spans_key, ()))
        if categories := gold.attrs.get(CATEGORIES):
            predicted = [span for span in predicted if span._.appraisal.category in categories]
        for label in dict.fromkeys(span.label_ for span in (*gold, *predicted)):
            matches[label].add(_extents(gold, label), _extents(predicted, label))
    if not matches:
        return {}

    def figures(found: Matches) -> dict[str, float]:
        return {name: x or 0.0 for name, x in zip("prf", found.scores(exact=exact), strict=True)}

    prefix = f"spans_{spans_key}"
    total = figures(sum(matches.values(), Matches()))
    return {f"{prefix}_{name}": figure for name, figure in total.items()} | {
        f"{prefix}_per_type": {label: figures(matches[label]) for label in sorted(matches)}
    }


def _extents(spans: Iterable[Span], label: str) -> list[Extent]:
    return [(span.start_char, span.end_char) for span in spans if span.label_ == label]
