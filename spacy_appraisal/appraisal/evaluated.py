"""What a word of attitude is said of: a person, a thing, or something else."""

from typing import Final

from spacy_appraisal.appraisal.analysis import Clause
from spacy_appraisal.appraisal.phrases import modified_noun, subject_after, subject_of
from spacy_appraisal.appraisal.wording import (
    FINITE,
    GRAMMAR,
    NOMINAL,
    NOUN_OR_PRONOUN,
    NOUNS,
    REACH,
    VERBAL,
    TaggedWording,
)
from spacy_appraisal.text.words import WORD

PERSON: Final = "person"
BODY: Final = "body"
CONDUCT: Final = "conduct"
PROCESS: Final = "process"
THING: Final = "thing"
THING_OR_DEED: Final = "thing or deed"
UNKNOWN: Final = ""

_PEOPLE: Final = NOUNS.person | NOUNS.person_pronoun | NOUNS.group
_PERSON_ENDINGS: Final = tuple(NOUNS.person_ending)
_DEED_ENDINGS: Final = tuple(NOUNS.deed_ending)
_RELATIVE_OPENERS: Final = GRAMMAR.subject_pronoun | GRAMMAR.relative


def evaluated_kind(wording: TaggedWording, start: int, end: int, clause: Clause) -> str:
    """`PERSON` for "a brilliant pianist", `THING` for "the design is brilliant"."""
    head = modified_noun(wording, end, clause) if wording.pos[end - 1] != "VERB" else -1
    if head < 0:
        head = subject_after(wording, start, end)
    if head < 0:
        head = _carrier(wording, _after_verb(wording, start, clause), clause)
    if head < 0:
        return UNKNOWN
    if wording.forms[head] not in NOUNS.thing_pronoun:
        return kind_of(wording, head)
    # "it was clever of him" judges him.
    if wording.forms[end] == "of" and wording.forms[end + 1] in _PEOPLE:
        return PERSON
    # In "it is naive to expect it", the deed follows.
    return UNKNOWN if wording.forms[end] == "to" else THING_OR_DEED


def is_felt(wording: TaggedWording, start: int, clause: Clause) -> bool:
    """Whether someone feels so: "I feel awful", unlike "the fabric feels awful"."""
    verb = wording.before_adverbs(start)
    if wording.lemmas[verb] not in GRAMMAR.feeling:
        return False
    return evaluated_kind(wording, verb, verb + 1, clause) in (PERSON, UNKNOWN)


def kind_of(wording: TaggedWording, head: int) -> str:
    """What a noun or pronoun stands for. All names are alike: only a title shows a person."""
    forms, lemma = wording.forms, wording.lemmas[head]
    is_name = wording.pos[head] == "PROPN" or wording.kinds[head] != WORD
    if lemma in NOUNS.agent:
        return BODY
    if lemma in NOUNS.deed:
        return UNKNOWN
    if lemma in NOUNS.thing_or_deed:
        return THING_OR_DEED
    if lemma == "one" and forms[head - 1] == "no":
        return PERSON
    if lemma in NOUNS.person_or_thing:
        return PERSON if "our" in forms[max(0, head - 3) : head] else UNKNOWN
    if lemma in _PEOPLE or forms[head] in _PEOPLE or lemma.removesuffix("s") in NOUNS.group:
        return PERSON
    if is_name:
        return UNKNOWN if NOUNS.title.isdisjoint(forms[max(0, head - 2) : head]) else PERSON
    if wording.pos[head] != "NOUN":
        return UNKNOWN
    if lemma in NOUNS.conduct:
        return CONDUCT
    if lemma.endswith(_DEED_ENDINGS) and lemma not in NOUNS.false_deed:
        return PROCESS
    return PERSON if lemma.endswith(_PERSON_ENDINGS) and lemma not in NOUNS.false_person else THING


def _after_verb(wording: TaggedWording, start: int, clause: Clause) -> int:
    """An adverb is said of the doer, not of the object: "she handled the complaint well"."""
    if wording.pos[start] == "ADV":
        for index in range(start - 1, max(clause.start, start - 5) - 1, -1):
            if wording.pos[index] == "VERB":
                return index + 1
    return start


def _carrier(wording: TaggedWording, start: int, clause: Clause) -> int:
    """The noun just before a word ("found the host rude"), or else its verb's subject; or -1."""
    floor = max(wording.bounds[clause.sentence], start - REACH)
    for index in range(start - 1, floor - 1, -1):
        pos = wording.pos[index]
        if pos in VERBAL:
            antecedent = _antecedent(wording, start, max(floor, clause.start))
            return antecedent if antecedent >= 0 else subject_of(wording, index, clause)
        is_noun = pos in NOUN_OR_PRONOUN and wording.fine[index] not in ("PRP$", "WP", "WDT")
        if is_noun and wording.forms[index] not in GRAMMAR.degree_noun:
            is_linked = index >= clause.start or wording.pos[clause.start] == "CCONJ"
            return index if is_linked else -1
    return -1


def _antecedent(wording: TaggedWording, start: int, floor: int) -> int:
    """A subject that a relative clause parts from its verb: "the teacher I had last year was"."""
    verbs = [i for i in range(floor, start) if wording.fine[i] in FINITE]
    if len(verbs) != 2:
        return -1
    for index in range(floor, verbs[0] - 1):
        if wording.pos[index] in NOMINAL and wording.forms[index + 1] in _RELATIVE_OPENERS:
            return -1 if wording.forms[verbs[1] - 1] in GRAMMAR.nominative else index
    return -1
