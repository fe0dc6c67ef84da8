"""Chooses a word's sense, and its category by what it is said of."""

from typing import Final

from spacy_appraisal.appraisal.analysis import Clause
from spacy_appraisal.appraisal.contexts import CONTEXT_TESTS, is_predicate
from spacy_appraisal.appraisal.entries import LABELS, Entry
from spacy_appraisal.appraisal.evaluated import (
    CONDUCT,
    PERSON,
    THING,
    THING_OR_DEED,
    UNKNOWN,
    evaluated_kind,
)
from spacy_appraisal.appraisal.wording import TaggedWording

_ETHICAL: Final = ("propriety", "veracity")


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
    if entry.category == "reaction" and entry.pos == "ADJ" and _is_feeling(wording, start, clause):
        finer = "cheer" if entry.value > 0 else "misery"
        return entry._replace(category="happiness", type=finer)
    if entry.pos == "NOUN" and not is_predicate(wording, start, end, clause):
        return entry
    kind = evaluated_kind(wording, start, end, clause)
    if LABELS[entry.category] == "APPRECIATION":
        switches = kind in (PERSON, CONDUCT)
    else:
        # Ethics are of deeds, so "that was rude" judges, while "it is reliable" appreciates.
        switches = kind == THING or (kind == THING_OR_DEED and entry.category not in _ETHICAL)
    return entry._replace(category=entry.otherwise, type="") if switches else entry


def _is_feeling(wording: TaggedWording, start: int, clause: Clause) -> bool:
    """ "I feel awful", unlike "the fabric feels awful"."""
    verb = wording.before_adverbs(start)
    if wording.lemmas[verb] != "feel":
        return False
    return evaluated_kind(wording, verb, verb + 1, clause) in (PERSON, UNKNOWN)
