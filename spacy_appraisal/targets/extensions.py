"""`span._.target` and `doc._.sentiment_towards`."""

from collections.abc import Iterable
from dataclasses import dataclass

from spacy.tokens import Doc, Span

from spacy_appraisal.normalization.words import words_of
from spacy_appraisal.spans import Place, record_index, span_at
from spacy_appraisal.storage import require, stored
from spacy_appraisal.targets.found import (
    COMPONENT,
    LABEL,
    SPANS_KEY,
    Found,
    mentions_of,
    targets_of,
)
from spacy_appraisal.targets.post import post_of
from spacy_appraisal.targets.stance import decide, gather, sentiment_of


@dataclass(frozen=True, slots=True)
class Target:
    """What a post says of one thing.

    sentiment: `positive`, `negative` or `neutral`, by the sign of the score.
    score: The sum of its attitudes' signed scores.
    pattern: The rule that found it.
    appraisals: Its attitude spans.
    cues: Words that imply an opinion of it without being attitudes: "the room was *old*".
    name: Its canonical name: an alias's name, else its words in lower case and singular.
    is_pronoun: Whether it is a pronoun that could not be resolved.
    """

    sentiment: str
    score: float
    pattern: str
    appraisals: tuple[Span, ...]
    cues: tuple[Span, ...]
    name: str
    is_pronoun: bool


def get_target(span: Span) -> Target | None:
    """The target at a span of `doc.spans["targets"]`; None for any other span."""
    doc = span.doc
    record = stored(doc, COMPONENT)
    if record is None or span.label_ not in ("", LABEL):
        return None
    index = record_index(span, SPANS_KEY)
    if index is None or index >= len(record[0]):
        return None
    found = Found._make(record[0][index])
    appraisals: tuple[Span, ...] = ()
    cues: tuple[Span, ...] = ()
    if found.marks or found.cues:
        words = words_of(doc)
        marks = stored(doc, "appraisal_tagger")[0]

        def place(start: int, end: int, label: str = "") -> Place:
            return words.starts[start], words.ends[end - 1], label

        appraisals = tuple(span_at(doc, place(*marks[mark][:3]), mark) for mark in found.marks)
        cues = tuple(span_at(doc, place(start, end)) for start, end in found.cues)
    sentiment = sentiment_of(found.score)
    return Target(
        sentiment, found.score, found.pattern, appraisals, cues, found.name, found.is_pronoun
    )


def sentiment_towards(doc: Doc, names: str | Iterable[str]) -> str | None:
    """`positive`, `negative` or `neutral` towards a name or its aliases; None if not mentioned."""
    require(doc, "sentiment_towards", COMPONENT)
    mentions = mentions_of(doc, names)
    if not mentions:
        return None
    return decide(gather(post_of(doc), targets_of(doc), mentions, doc.cats))


def register() -> None:
    """Set the extensions."""
    Span.set_extension("target", getter=get_target, force=True)
    Doc.set_extension("sentiment_towards", method=sentiment_towards, force=True)
