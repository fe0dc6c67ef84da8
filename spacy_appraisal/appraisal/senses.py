"""Chooses a word's sense, and its category by what it is said of."""

from typing import Final

from spacy_appraisal.appraisal.analysis import Clause
from spacy_appraisal.appraisal.contexts import CONTEXT_TESTS, is_predicate
from spacy_appraisal.appraisal.entries import Entry
from spacy_appraisal.appraisal.evaluated import (
    CONDUCT,
    PERSON,
    PROCESS,
    THING,
    THING_OR_DEED,
    evaluated_kind,
    is_felt,
)
from spacy_appraisal.appraisal.wording import TaggedWording

# What a word must be said of to take its other category. Ethics are of deeds, so "that was rude"
# judges, while "it is reliable" appreciates.
_SWITCHING: Final[dict[str, tuple[str, ...]]] = {
    "reaction": (PERSON, CONDUCT),
    "composition": (PERSON, CONDUCT),
    "valuation": (PERSON, CONDUCT),
    "normality": (THING, THING_OR_DEED, PROCESS),
    "capacity": (THING, THING_OR_DEED, PROCESS),
    "tenacity": (THING, THING_OR_DEED),
    "veracity": (THING,),
    "propriety": (THING,),
}
_CHEER: Final = ("happiness", "cheer", "misery")
_CONFIDENCE: Final = ("security", "confidence", "disquiet")
# The category, and the types for praise and blame, that an evaluation has as a feeling.
_FELT_AS: Final = {
    "reaction": _CHEER,
    "normality": _CHEER,
    "valuation": _CONFIDENCE,
    "capacity": _CONFIDENCE,
    "tenacity": _CONFIDENCE,
}


def choose_sense(
    senses: list[Entry], wording: TaggedWording, start: int, end: int, clause: Clause
) -> Entry | None:
    """The first sense whose context holds."""
    for entry in senses:
        if not entry.when or CONTEXT_TESTS[entry.when](wording, start, end, clause):
            return entry
    return None


def recategorise(
    entry: Entry, wording: TaggedWording, start: int, end: int, clause: Clause
) -> Entry:
    """A brilliant pianist is judged, a brilliant design appreciated, and "feel great" is affect."""
    category = entry.category
    if entry.pos == "ADJ" and category in _FELT_AS and is_felt(wording, start, clause):
        feeling, good, bad = _FELT_AS[category]
        return entry._replace(category=feeling, type=good if entry.value > 0 else bad)
    if not entry.otherwise:
        return entry
    if entry.pos == "NOUN" and not is_predicate(wording, start, end, clause):
        return entry
    if evaluated_kind(wording, start, end, clause) in _SWITCHING[category]:
        return entry._replace(category=entry.otherwise, type="")
    return entry
