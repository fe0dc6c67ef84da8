"""What themes read of a post. No other module of themes reads the earlier stages' records."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_appraisal.appraisal.analysis import ATTITUDES, marks_of
from spacy_appraisal.classifier.learner import best
from spacy_appraisal.classifier.verdicts import verdict_of
from spacy_appraisal.core.storage import require, stored
from spacy_appraisal.model import readings
from spacy_appraisal.tagging.tags import tags_of
from spacy_appraisal.targets.found import targets_of
from spacy_appraisal.text.normalizer import packaged_normalizer
from spacy_appraisal.text.words import words_of

SIDES = {"positive": 1, "neutral": 0, "negative": -1}

WordRange = tuple[int, int]
"""The index of a first word, and the one after the last."""
Judged = tuple[int, int, int]
"""A `WordRange`, and 1 for praise, -1 for blame or 0 for neither."""

# These find whom a post addresses and what it merely mentions.
_BYSTANDERS = frozenset({"addressee", "tag", "name", "topic"})


class Wording(NamedTuple):
    """A post's words and opinions, as plain values that a worker can return.

    forms: The words' standard forms.
    targets: The things that its opinions are about.
    starts, ends: Each word's character offsets.
    sentence_starts: The index of each sentence's first word.
    side: The post's sentiment as a value of `SIDES`; None if nothing has judged that.
    sentence_sides: The same for each sentence, if it has several and those have been judged.
    tags: The words' Universal Dependencies tags.
    attitudes: The attitude spans.
    """

    forms: Sequence[str]
    targets: Sequence[Judged] = ()
    starts: Sequence[int] = ()
    ends: Sequence[int] = ()
    sentence_starts: Sequence[int] = (0,)
    side: int | None = None
    sentence_sides: Sequence[int] = ()
    tags: Sequence[str] = ()
    attitudes: Sequence[Judged] = ()

    def sentence_of(self, word: int) -> int:
        """The index of the sentence that holds a word."""
        return max(bisect_right(self.sentence_starts, word) - 1, 0)

    def sentence(self, index: int) -> range:
        """A sentence's words."""
        start, end, *_ = *self.sentence_starts[index : index + 2], len(self.forms)
        return range(start, end)


def standard_forms(text: str) -> Sequence[str]:
    """The words of a keyword or label, in the forms that posts have."""
    return packaged_normalizer().words(text).forms


def opinions_of(docs: Sequence[Doc]) -> list[Wording]:
    """Each Doc's wording without tags and attitudes, which is all that it takes to match it."""
    wordings = []
    for doc in docs:
        verdict = verdict_of(doc)
        scores = verdict.scores
        words, firsts = words_of(doc), tags_of(doc).sentence_starts
        side = SIDES.get(best(scores["sentiment"])) if scores.get("sentiment") else None
        # One sentence is the post, and a user's own labels are for whole posts only.
        rows = verdict.sentence_readings.tolist() if len(firsts) > 1 and side is not None else []
        own = [SIDES[readings.Outlook(row).sentiment] for row in rows]
        wordings.append(
            Wording(words.forms, _targets(doc), words.starts, words.ends, firsts, side, own)
        )
    return wordings


def wording_of(doc: Doc) -> Wording:
    """The whole wording of a Doc that `post_tagger` or `appraisal_tagger` has seen."""
    require(doc, "Finding themes", "post_tagger")
    return opinions_of([doc])[0]._replace(tags=tags_of(doc).coarse, attitudes=_attitudes(doc))


def grammar_of(doc: Doc) -> Wording:
    """The words with their tags and attitudes, which is all that it takes to state a theme."""
    words, tags = words_of(doc), tags_of(doc).coarse
    return Wording(words.forms, (), words.starts, words.ends, tags=tags, attitudes=_attitudes(doc))


def offsets_of(doc: Doc) -> tuple[Sequence[int], Sequence[int]]:
    """Where each of a Doc's words starts and ends."""
    words = words_of(doc)
    return words.starts, words.ends


def _attitudes(doc: Doc) -> list[Judged]:
    marks = marks_of(doc) if stored(doc, "appraisal_tagger") else ()
    return [(mark.start, mark.end, sign(mark.score)) for mark in marks if mark.label in ATTITUDES]


def _targets(doc: Doc) -> Sequence[Judged]:
    if stored(doc, "hybrid_target_matcher") is None:
        return ()
    return [
        (target.start, target.end, sign(target.score))
        for target in targets_of(doc)
        if target.pattern not in _BYSTANDERS and not target.is_pronoun
    ]


def sign(score: float) -> int:
    """1, 0 or -1."""
    return (score > 0) - (score < 0)
