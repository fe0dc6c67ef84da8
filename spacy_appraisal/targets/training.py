"""Gold targets in `doc.spans`: what the network learns from them, and how it is scored."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from spacy.scorer import PRFScore
from spacy.tokens import Span
from spacy.training import Example

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.model.batches import BEGINS, CONTINUES, OUTSIDE, SENTIMENTS, SPAN, TOWARDS
from spacy_appraisal.targets.extensions import get_target
from spacy_appraisal.targets.found import LABEL
from spacy_appraisal.targets.reading import Beliefs
from spacy_appraisal.text.words import words_of

_ONE_OF_THREE = np.eye(3, dtype=np.float32)


def gold_sentiment(span: Span) -> str | None:
    """A gold span's label; for a span that the matcher made, its result; None if it has neither."""
    label = span.label_.lower()
    if label in SENTIMENTS:
        return label
    if label not in ("", LABEL.lower()):
        raise AppraisalError(
            f"The gold target {span.text!r} has the label {span.label_!r}. Label a target "
            f"{', '.join(SENTIMENTS)}, or {LABEL} if its sentiment is unknown."
        )
    target = get_target(span)
    return target.sentiment if target else None


def wanted(examples: Sequence[Example], spans_key: str, before: Beliefs) -> Beliefs:
    """What the network should believe: the gold targets, and for the rest what it did before."""
    words = before.words.copy()
    words[:, SPAN] = _ONE_OF_THREE[OUTSIDE]
    first = 0
    for example in examples:
        post = words_of(example.predicted)
        for span in example.reference.spans[spans_key]:
            start = first + np.searchsorted(post.ends, span.start_char, "right")
            end = first + np.searchsorted(post.starts, span.end_char)
            words[start:end, SPAN] = _ONE_OF_THREE[CONTINUES]
            words[start:end][:1, SPAN] = _ONE_OF_THREE[BEGINS]
            if sentiment := gold_sentiment(span):
                words[start:end, TOWARDS] = _ONE_OF_THREE[SENTIMENTS.index(sentiment)]
        first += len(post.forms)
    return before._replace(words=words)


def score_targets(
    examples: Iterable[Example], *, spans_key: str, **settings: Any
) -> dict[str, Any]:
    """Precision, recall and F1 of praised and faulted targets, over the Docs with gold spans.

    A target is right if it overlaps a gold one of its sentiment, or one whose sentiment is unknown.
    """
    precision, recall = PRFScore(), PRFScore()
    scored = [example for example in examples if spans_key in example.reference.spans]
    for example in scored:
        found, gold = (
            [
                (span, label)
                for span in doc.spans[spans_key]
                if (label := gold_sentiment(span)) != "neutral"
            ]
            for doc in (example.predicted, example.reference)
        )
        right = sum(_is_among(*target, gold) for target in found)
        recalled = sum(_is_among(*target, found) for target in gold)
        precision += PRFScore(tp=right, fp=len(found) - right)
        recall += PRFScore(tp=recalled, fn=len(gold) - recalled)
    p, r = precision.precision, recall.recall
    figures = {"p": p, "r": r, "f": 2 * p * r / (p + r) if p + r else 0.0}
    return {f"spans_{spans_key}_{key}": value if scored else None for key, value in figures.items()}


def _is_among(span: Span, label: str | None, others: Iterable[tuple[Span, str | None]]) -> bool:
    return any(
        span.start_char < other.end_char
        and other.start_char < span.end_char
        and (label == theirs or None in (label, theirs))
        for other, theirs in others
    )
