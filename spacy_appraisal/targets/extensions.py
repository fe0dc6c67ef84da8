"""`span._.target` and `doc._.sentiment_towards`."""

from collections.abc import Iterable, Sequence
from typing import Any

from spacy.strings import StringStore
from spacy.tokens import Doc, Span

from spacy_appraisal.core.spans import Place, record_index, span_at
from spacy_appraisal.core.storage import require, stored
from spacy_appraisal.targets.found import (
    COMPONENT,
    LABEL,
    SPANS_KEY,
    mentions_of,
    targets_of,
)
from spacy_appraisal.targets.post import post_of
from spacy_appraisal.targets.stance import decide, gather, sentiment_of
from spacy_appraisal.text.words import words_of

_LABEL_IDS = (0, StringStore().add(LABEL))


class Target:
    """What a post says of one thing.

    sentiment: `positive`, `negative` or `neutral`, by the sign of the score.
    score: The sum of its attitudes' and cues' signed scores.
    pattern: The rule that found it.
    name: Its canonical name: an alias's name, else its words in lower case and singular.
    is_pronoun: Whether it is a pronoun that could not be resolved.
    """

    __slots__ = ("_cues", "_doc", "_marks", "is_pronoun", "name", "pattern", "score", "sentiment")

    def __init__(self, doc: Doc, found: Sequence[Any]) -> None:
        self._doc = doc
        _, _, self.score, self.pattern, self._marks, self.name, self.is_pronoun, self._cues = found
        self.sentiment = sentiment_of(self.score)

    @property
    def appraisals(self) -> tuple[Span, ...]:
        """Its attitude spans."""
        marks = stored(self._doc, "appraisal_tagger")[0]
        return tuple(span_at(self._doc, self._place(*marks[i][:3]), i) for i in self._marks)

    @property
    def cues(self) -> tuple[Span, ...]:
        """Words that imply an opinion of it without being attitudes: "the room was *old*"."""
        return tuple(span_at(self._doc, self._place(start, end)) for start, end in self._cues)

    def _place(self, start: int, end: int, label: str = "") -> Place:
        words = words_of(self._doc)
        return words.starts[start], words.ends[end - 1], label

    def __repr__(self) -> str:
        return f"Target({self.name!r}, {self.sentiment}, score={self.score:g}, {self.pattern})"


def get_target(span: Span) -> Target | None:
    """The target at a span of `doc.spans["targets"]`; None for any other span."""
    doc = span.doc
    record = stored(doc, COMPONENT)
    if record is None or span.label not in _LABEL_IDS:
        return None
    index = record_index(span, SPANS_KEY)
    return None if index is None or index >= len(record[0]) else Target(doc, record[0][index])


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
