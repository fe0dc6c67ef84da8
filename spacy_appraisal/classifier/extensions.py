"""`sentiment`, `emotion` and their scores, on the Doc and on its sentences."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span

from spacy_appraisal.classifier.learner import Scores, best
from spacy_appraisal.classifier.verdicts import COMPONENT, verdict_of
from spacy_appraisal.core.storage import stored
from spacy_appraisal.model.readings import LABELS, Outlook
from spacy_appraisal.tagging.tags import tags_of
from spacy_appraisal.text.words import words_of


def scores_of(doc: Doc) -> Scores:
    """The scores of every task; empty if the classifier has not run."""
    record = stored(doc, COMPONENT)
    return record[0] if record else {}


def span_scores(span: Span) -> Scores:
    """A sentence's scores. Any other span has those of the sentences that hold its words."""
    verdict = verdict_of(span.doc)
    if not verdict.scores:
        return {}
    words = words_of(span.doc)
    start, end = bisect_right(words.ends, span.start_char), bisect_left(words.starts, span.end_char)
    if end - start == len(words.forms):
        return verdict.scores
    if not verdict.sentences:
        return {}
    starts = tags_of(span.doc).sentence_starts
    # Only white space has no word, and it goes with the word before it.
    start = min(start, max(end - 1, 0))
    owners = [bisect_right(starts, word) - 1 for word in range(start, max(end, 1))]
    scores = Outlook(np.mean(verdict.sentence_readings[owners], 0).tolist()).scores()
    # A task that has a user's own labels is answered for whole posts only.
    return {
        task: found for task, found in scores.items() if found.keys() == verdict.scores[task].keys()
    }


def _label(scores_for: Callable[[Any], Scores], task: str, text: Doc | Span) -> str | None:
    scores = scores_for(text).get(task)
    return best(scores) if scores else None


def _scores(
    scores_for: Callable[[Any], Scores], task: str, text: Doc | Span
) -> dict[str, float] | None:
    scores = scores_for(text).get(task)
    return dict(scores) if scores else None


def register() -> None:
    """Set the extensions. Each is None where the model has no such task or has not run."""
    for owner, scores_for in ((Doc, scores_of), (Span, span_scores)):
        for task in LABELS:
            owner.set_extension(task, getter=partial(_label, scores_for, task), force=True)
            getter = partial(_scores, scores_for, task)
            owner.set_extension(f"{task}_scores", getter=getter, force=True)
