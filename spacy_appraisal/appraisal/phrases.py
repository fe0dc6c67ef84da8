"""Noun phrases: the noun that a word describes, a verb's subject, and how far a phrase runs."""

from typing import Final

from spacy_appraisal.appraisal.analysis import Clause
from spacy_appraisal.appraisal.wording import (
    FINITE,
    GRAMMAR,
    NOMINAL,
    NOUNS,
    REACH,
    VERBAL,
    TaggedWording,
)
from spacy_appraisal.text.words import CAPITALS, MENTION

WordRange = tuple[int, int]
"""The index of a phrase's first word, and the index after its last."""

_NOUN_MODIFIERS: Final = NOMINAL | {"ADJ", "NUM"}
_BEFORE_TIME: Final = NOMINAL | {"ADP", "PRON", "PUNCT"}
_BEFORE_PARTICIPLE: Final = frozenset({"ADP", "SCONJ", "PUNCT"})
_ADVERBIAL_NOUNS: Final = GRAMMAR.time_noun | GRAMMAR.adverbial_noun
_POSSESSIVE: Final = frozenset({"PRP$", "POS"})


def modified_noun(wording: TaggedWording, end: int, clause: Clause) -> int:
    """The noun that the words before `end` describe ("a rude young bus driver"), or -1."""
    pos, lemmas = wording.pos, wording.lemmas
    limit = min(clause.end, end + 6)
    index = end
    while index < limit and (
        pos[index] == "ADJ"
        or (pos[index + 1] == "ADJ" and wording.forms[index] in GRAMMAR.adjective_joint)
    ):
        index += 1
    if index >= limit or pos[index] not in NOMINAL or wording.kinds[index] == MENTION:
        return index - 1 if index > end and lemmas[index - 1] in NOUNS.group else -1
    if lemmas[index] in GRAMMAR.time_adverbial:
        return -1
    while (
        index + 1 < limit
        and pos[index + 1] == "NOUN"
        and lemmas[index + 1] not in GRAMMAR.time_adverbial
    ):
        index += 1
    return index


def subject_of(wording: TaggedWording, predicate: int, clause: Clause) -> int:
    """The head of the subject of a verb or a predicate, or -1.

    It walks back over the verb group and any aside. A verb with no subject of its own ("rose and
    spoke", "left, saying") shares that of the finite verb before it.
    """
    forms, pos = wording.forms, wording.pos
    floor = max(wording.bounds[clause.sentence], predicate - 3 * REACH)
    index = predicate - 1
    while index >= floor:
        tag, form = pos[index], forms[index]
        if form in GRAMMAR.relative and index > floor and _is_antecedent(wording, index - 1):
            return index - 1 - (forms[index - 1] == ",")
        if tag in ("ADV", "AUX", "VERB", "PART") or form in GRAMMAR.inside_verb_group:
            index -= 1
        elif form in GRAMMAR.time_noun and (pos[index - 1] in _BEFORE_TIME):
            index -= 1 + (pos[index - 1] == "ADP")
        elif forms[index + 1] == "to" and _is_mere_object(wording, index):
            index = _finite_before(wording, index, floor)
        elif _is_head(wording, index):
            return _phrase_head(wording, index, floor)
        elif _is_in_predicate(wording, index, predicate):
            index -= 1
        elif tag == "CCONJ" or (tag in _BEFORE_PARTICIPLE and _opens_participle(wording, index)):
            verb = _finite_before(wording, index, floor)
            index = index - 1 if verb < 0 and form == "," else verb
        elif form in GRAMMAR.aside_close:
            opening = "(" if form == ")" else form
            index = next((i for i in range(index - 2, floor, -1) if forms[i] == opening), 0) - 1
        else:
            break
    return -1


def subject_after(wording: TaggedWording, start: int, end: int) -> int:
    """The head of a subject that follows its predicate ("how wrong you were"), or -1."""
    if wording.forms[start - 1] != "how":
        return -1
    phrase = phrase_after(wording, end)
    return phrase[1] - 1 if phrase else -1


def phrase_around(wording: TaggedWording, head: int) -> WordRange:
    """The noun phrase with this head: "some of the new minister's critics", for "critics"."""
    forms, pos, fine = wording.forms, wording.pos, wording.fine
    start = head
    floor = max(0, head - REACH)
    while start > floor and pos[head] != "PRON" and wording.kinds[start] != MENTION:
        before = start - 1
        if wording.lemmas[before] in _ADVERBIAL_NOUNS:
            break
        if pos[before] in _NOUN_MODIFIERS and wording.kinds[before] != MENTION:
            start -= 1
        elif fine[before] == "POS" or wording.is_joining_hyphen(before):
            start = max(floor, start - 2)
        else:
            start -= pos[before] == "DET" or fine[before] == "PRP$"
            break
    if start > 1 and forms[start - 1] == "of" and forms[start - 2] in GRAMMAR.partitive:
        start -= 2
    end = head + 1
    if forms[end] == "of" and pos[head] in NOMINAL and (inner := phrase_after(wording, end + 1)):
        end = inner[1]
    return start, end


def phrase_after(wording: TaggedWording, start: int) -> WordRange | None:
    """The noun phrase that starts at a word, if one does."""
    pos, fine = wording.pos, wording.fine
    if pos[start] == "PRON" and fine[start] != "PRP$":
        return start, start + 1
    end = 0
    for index in range(start, min(wording.length, start + REACH)):
        if pos[index] in NOMINAL or wording.lemmas[index] in NOUNS.group:
            end = index + 1
        elif not (
            fine[index] in _POSSESSIVE
            or wording.is_joining_hyphen(index)
            or (not end and pos[index + 1] == "NUM")
            or (pos[index] in ("DET", "ADJ", "NUM") and (not end or fine[index - 1] == "POS"))
        ):
            break
    return (start, end) if end else None


def possessor_of(wording: TaggedWording, noun: int) -> int:
    """The head of "his" in "his deep anger", or of "the city's"; -1 if there is none."""
    index = noun - 1
    while index > noun - 5 and wording.pos[index] in ("ADJ", "ADV"):
        index -= 1
    if wording.fine[index] == "PRP$" or wording.forms[index] in GRAMMAR.possessive:
        return index
    return index - 1 if wording.fine[index] == "POS" and index > 0 else -1


def is_first_person(wording: TaggedWording, index: int) -> bool:
    """ "I", "our" and "us", unlike "the US"."""
    if wording.forms[index] not in GRAMMAR.first_person:
        return False
    is_capitals = wording.styles[index] & CAPITALS and not wording.styles[index - 1] & CAPITALS
    return wording.forms[index] != "us" or not is_capitals


def is_passive(wording: TaggedWording, verb: int) -> bool:
    """ "was widely praised" and "praised by all", unlike "has praised"."""
    if wording.fine[verb] not in ("VBN", "VBD"):
        return False
    auxiliary = wording.before_adverbs(verb)
    if wording.lemmas[auxiliary] in GRAMMAR.passive_auxiliary:
        return True
    return wording.forms[verb + 1] == "by"


def _finite_before(wording: TaggedWording, index: int, floor: int) -> int:
    return next((i for i in range(index - 1, floor - 1, -1) if wording.fine[i] in FINITE), -1)


def _is_mere_object(wording: TaggedWording, index: int) -> bool:
    """In "we booked a room to celebrate" the room does nothing, unlike "asked fans to cheer"."""
    lemma = wording.lemmas[index]
    return wording.pos[index] == "NOUN" and not (
        lemma in NOUNS.person or lemma in NOUNS.agent or lemma in NOUNS.group
    )


def _opens_participle(wording: TaggedWording, index: int) -> bool:
    return wording.fine[index + 1 + (wording.pos[index + 1] == "ADV")] == "VBG"


def _is_in_predicate(wording: TaggedWording, index: int, predicate: int) -> bool:
    """The middle words of "was quick to blame", "lined up to praise" and "was tired and sad"."""
    pos = wording.pos
    if pos[index] == "ADP" and pos[index - 1] == "VERB":
        return wording.fine[index] == "RP" or wording.forms[index + 1] == "to"
    if pos[index] == "ADJ":
        return wording.forms[index + 1] in GRAMMAR.after_predicate
    return pos[index] == "CCONJ" and pos[index - 1] == "ADJ" and pos[predicate] != "VERB"


def _is_head(wording: TaggedWording, index: int) -> bool:
    pos, form = wording.pos[index], wording.forms[index]
    return (
        pos in NOMINAL
        or (pos == "PRON" and wording.fine[index] != "PRP$")
        or form in GRAMMAR.partitive
        or form in GRAMMAR.demonstrative
        or form in NOUNS.group
    )


def _is_antecedent(wording: TaggedWording, index: int) -> bool:
    return _is_head(wording, index - (wording.forms[index] == ","))


def _phrase_head(wording: TaggedWording, noun: int, floor: int) -> int:
    """From a subject's last noun to its head: "the man at the desk", but "none of the staff"."""
    pos, forms = wording.pos, wording.forms
    while forms[noun] not in GRAMMAR.nominative:
        index = noun - 1
        while index >= floor and (
            pos[index] in _NOUN_MODIFIERS
            or pos[index] == "DET"
            or wording.fine[index] in _POSSESSIVE
        ):
            index -= 1
        if index <= floor or pos[index] != "ADP" or forms[index - 1] in GRAMMAR.partitive:
            break
        if _is_head(wording, index - 1) and forms[index - 1] not in GRAMMAR.object_pronoun:
            noun = index - 1
        elif pos[index - 1] in VERBAL and index - 3 >= floor and pos[index - 3] in NOMINAL:
            # "the jacket I bought for my brother" has a clause before the preposition.
            noun = index - 3
        else:
            break
    return noun
