"""The appraisal tagger's record: an `Analysis` as plain tuples, and then its spans' key."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from spacy_appraisal.core.storage import stored
from spacy_appraisal.text.words import span_of_words

ATTITUDES = frozenset({"AFFECT", "JUDGEMENT", "APPRECIATION"})


class Mark(NamedTuple):
    """One appraisal span.

    start: The index of its first word.
    end: The index after its last word.
    label: `AFFECT`, `JUDGEMENT`, `APPRECIATION`, `ENGAGEMENT` or `GRADUATION`.
    category: Martin and White's category, such as `happiness`, `deny` or `force`.
    type: Their finer type, such as `misery`, or empty.
    value: The lexicon's value.
    score: The signed score in context; 0 where it is not asserted.
    negated: Whether negation turned the score round.
    modifiers: The indices of the marks that changed the score.
    evaluates: For a verb or verb phrase, `subject` or `object`; else empty.
    source: For another's attitude, the index of the holder's first word and the index after
        the last; None for the writer's.
    invoked: Whether the words only imply the attitude, as "dropped call" does.
    """

    start: int
    end: int
    label: str
    category: str
    type: str
    value: float
    score: float
    negated: bool
    modifiers: Sequence[int]
    evaluates: str
    source: Sequence[int] | None = None
    invoked: bool = False


class Clause(NamedTuple):
    """A stretch of words between punctuation marks or conjunctions.

    start: The index of its first word.
    end: The index after its last word.
    sentence: The index of its sentence.
    mood: `statement`, `question` (a plain one), `rhetorical`, `condition`, `consequence` or
        `wish`.
    quoted: Whether it is in a Markdown or HTML quotation, or in a retweeted post that follows
        the writer's own comment.
    """

    start: int
    end: int
    sentence: int
    mood: str
    quoted: bool


# These skip the Python frame that the classes' own constructors and `_make` would cost.
as_mark: Callable[[Sequence[Any]], Mark] = partial(tuple.__new__, Mark)
as_clause: Callable[[Sequence[Any]], Clause] = partial(tuple.__new__, Clause)


class Analysis(NamedTuple):
    """A post's marks and clauses, both in text order, and the writer's signed score."""

    marks: list[Mark]
    clauses: list[Clause]
    score: float


def analysis_of(doc: Doc) -> Analysis:
    """The analysis of a Doc that `appraisal_tagger` has seen."""
    marks, clauses, score, _ = stored(doc, "appraisal_tagger")
    return Analysis(list(map(as_mark, marks)), list(map(as_clause, clauses)), score)


def marks_of(doc: Doc) -> list[Mark]:
    """The marks alone, for a stage that needs no clauses."""
    return list(map(as_mark, stored(doc, "appraisal_tagger")[0]))


def mark_spans(doc: Doc, indices: Sequence[int]) -> tuple[Span, ...]:
    """The spans of some of a Doc's marks."""
    rows = stored(doc, "appraisal_tagger")[0]
    marks = [(index, as_mark(rows[index])) for index in indices]
    return tuple([span_of_words(doc, m.start, m.end, m.label, index) for index, m in marks])
