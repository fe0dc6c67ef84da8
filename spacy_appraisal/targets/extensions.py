"""`span._.target` and `doc._.sentiment_towards`."""

from collections.abc import Iterable
from typing import Any

from spacy.strings import StringStore
from spacy.tokens import Doc, Span

from spacy_appraisal.appraisal.analysis import mark_spans
from spacy_appraisal.core.places import record_index
from spacy_appraisal.core.storage import require, stored
from spacy_appraisal.targets.found import (
    COMPONENT,
    LABEL,
    Found,
    TargetRecord,
    mentions_of,
    targets_of,
)
from spacy_appraisal.targets.leanings import Towards
from spacy_appraisal.targets.post import sentiment_of
from spacy_appraisal.text.words import span_of_words

_LABEL_IDS = (0, StringStore().add(LABEL))


class Target:
    """What a post says of one thing.

    sentiment: `positive`, `negative` or `neutral`, which is also the sign of the score.
    score: The sum of its attitudes' scores, each with the target's sign; 1 or -1 without any.
    pattern: What found it.
    name: Its canonical name: an alias's name, else its words in lower case and singular.
    is_pronoun: Whether it is a pronoun that could not be resolved.
    """

    __slots__ = ("_doc", "_found", "is_pronoun", "name", "pattern", "score", "sentiment")

    def __init__(self, doc: Doc, found: Found) -> None:
        self._doc, self._found = doc, found
        _, _, self.score, self.pattern, _, self.name, self.is_pronoun, _ = found
        self.sentiment = sentiment_of(self.score)

    def __reduce__(self) -> tuple[Any, ...]:
        return Target, (self._doc, self._found)

    @property
    def appraisals(self) -> tuple[Span, ...]:
        """Its attitude spans."""
        return mark_spans(self._doc, self._found.marks)

    @property
    def cues(self) -> tuple[Span, ...]:
        """Words that imply an opinion of it without being attitudes: "the room was *old*"."""
        return tuple(span_of_words(self._doc, start, end) for start, end in self._found.cues)

    def __repr__(self) -> str:
        return f"Target({self.name!r}, {self.sentiment}, score={self.score:g}, {self.pattern})"


def get_target(span: Span) -> Target | None:
    """The target at a span of `doc.spans["targets"]`; None for any other span."""
    doc = span.doc
    row = stored(doc, COMPONENT)
    if row is None or span.label not in _LABEL_IDS:
        return None
    targets, _, _, _, spans_key = row
    index = record_index(span, spans_key)
    return (
        None
        if index is None or index >= len(targets)
        else Target(doc, tuple.__new__(Found, targets[index]))
    )


def sentiment_towards(doc: Doc, names: str | Iterable[str]) -> str | None:
    """`positive`, `negative` or `neutral` towards a name or its aliases; None if not mentioned.

    Where the name is a target, this is that target's sentiment.
    """
    require(doc, "sentiment_towards", COMPONENT)
    mentions = mentions_of(doc, names)
    if not mentions:
        return None
    beliefs = TargetRecord(*stored(doc, COMPONENT)).towards
    if beliefs is None:
        from spacy_appraisal.migrations.stance import stance_towards

        return stance_towards(doc, mentions)
    named = {word for start, end in mentions for word in range(start, end)}
    own = [t for t in targets_of(doc) if not named.isdisjoint(range(t.start, t.end))]
    is_mixed = any(t.score > 0 for t in own) and any(t.score < 0 for t in own)
    if not beliefs or (own and not is_mixed):
        return sentiment_of(sum(target.score for target in own))
    towards = Towards(*beliefs).at(mentions)
    if is_mixed:
        return "positive" if sum(towards.positive) > sum(towards.negative) else "negative"
    return sentiment_of(towards.sign((0, len(towards.positive))))


def register() -> None:
    """Set the extensions."""
    Span.set_extension("target", getter=get_target, force=True)
    Doc.set_extension("sentiment_towards", method=sentiment_towards, force=True)
