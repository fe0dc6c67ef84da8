"""`span._.appraisal` and `doc._.appraisal_score`."""

from dataclasses import dataclass

from spacy.tokens import Doc, Span

from spacy_appraisal.appraisal.analysis import Mark
from spacy_appraisal.normalization.words import Words, words_of
from spacy_appraisal.spans import Place, record_index, span_at
from spacy_appraisal.storage import stored

SPANS_KEY = "appraisal"


@dataclass(frozen=True)
class Appraisal:
    """What a span of `doc.spans["appraisal"]` means.

    category: Martin and White's category, such as `happiness`, `deny` or `force`.
    type: Their finer type, such as `misery`, or empty.
    value: The lexicon's value.
    score: The signed score in context; 0 for engagement, graduation and what is not asserted.
    negated: Whether negation turned the score round.
    modifiers: The spans that changed the score, in text order.
    """

    category: str
    type: str
    value: float
    score: float
    negated: bool
    modifiers: tuple[Span, ...]


def place_of(mark: Mark, words: Words) -> Place:
    """A mark's characters and label."""
    return words.starts[mark.start], words.ends[mark.end - 1], mark.label


def get_appraisal(span: Span) -> Appraisal | None:
    """The span's appraisal, or None if it is not an appraisal span."""
    doc = span.doc
    record = stored(doc, "appraisal_tagger")
    index = None if record is None else record_index(span, SPANS_KEY)
    if index is None or index >= len(record[0]):
        return None
    mark = Mark._make(record[0][index])
    # The spans of other groups are numbered too.
    if span.label_ not in ("", mark.label):
        return None
    words = words_of(doc)
    modifiers = tuple(
        span_at(doc, place_of(Mark._make(record[0][i]), words), i) for i in mark.modifiers
    )
    return Appraisal(mark.category, mark.type, mark.value, mark.score, mark.negated, modifiers)


def get_appraisal_score(doc: Doc) -> float | None:
    """The post's signed score, or None if `appraisal_tagger` has not seen it."""
    record = stored(doc, "appraisal_tagger")
    return None if record is None else record[2]


def register() -> None:
    """Set the extension attributes."""
    Span.set_extension("appraisal", getter=get_appraisal, force=True)
    Doc.set_extension("appraisal_score", getter=get_appraisal_score, force=True)
