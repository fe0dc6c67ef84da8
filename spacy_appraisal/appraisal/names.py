"""Names carry no attitude, whatever words they are made of."""

from typing import Final

from spacy_appraisal.appraisal.analysis import Clause
from spacy_appraisal.appraisal.entries import Entry
from spacy_appraisal.appraisal.wording import FINITE, GRAMMAR, NOMINAL, NOUNS, REACH, TaggedWording
from spacy_appraisal.text.words import CAPITALS, NUMBER, TITLE, WORD

_IDEAS: Final = NOUNS.conduct | NOUNS.abstract
_FEELINGS: Final = ("happiness", "satisfaction", "inclination")


def is_name(wording: TaggedWording, start: int, end: int, clause: Clause, entry: Entry) -> bool:
    """Whether a capitalised term is part of a name: "Pleasant Street", "we saw Breaking Bad"."""
    forms = wording.forms
    if wording.kinds[start] != WORD or forms[start] == "i" or entry.pos == "INTJ":
        return False
    if forms[start] in NOUNS.wishing and not NOUNS.greeted.isdisjoint(forms[end : end + 3]):
        return False
    is_first = start == clause.start or wording.kinds[start - 1] not in (WORD, NUMBER)
    if forms[start - 1] in NOUNS.title or (
        end == start + 1 and forms[start] in NOUNS.name_word and _is_person(wording, start, clause)
    ):
        return True
    if wording.lemmas[end] in NOUNS.name_head and _is_capitalised(wording, end):
        is_named = True
    elif is_first:
        is_named = _opens_named_subject(wording, start, end)
    elif entry.pos == "AUX":
        is_named = True
    elif end - start > 1:
        is_named = _is_named_phrase(wording, end, entry)
    else:
        is_named = _is_named_word(wording, start, clause)
    return is_named and _is_prose(wording, clause)


def _is_person(wording: TaggedWording, index: int, clause: Clause) -> bool:
    """Whether a given name that is also a word names someone: "Thanks, Joy", "Grace called"."""
    forms, pos, after = wording.forms, wording.pos, index + 1
    if index > wording.opening(wording.bounds[clause.sentence], index + 1):
        is_described = pos[index - 1] in ("DET", "ADV") or forms[after] in NOUNS.greeted
        is_address = wording.kinds[after] != WORD and not is_described
        return is_address or (_is_prose(wording, clause) and pos[index - 1] != "ADV")
    if forms[index - 1] in GRAMMAR.greeting or forms[after] == "'s" or forms[after] == ",":
        return True
    if _is_capitalised(wording, after):
        return forms[after] not in NOUNS.greeted and pos[after] == "PROPN"
    if forms[after] == "and":
        return forms[after + 1] in GRAMMAR.first_person or _is_capitalised(wording, after + 1)
    verb = after + (pos[after] == "ADV")
    if wording.fine[verb] not in FINITE and wording.fine[verb] != "VBN":
        return False
    # "Hope is a good thing" speaks of hope, and "Hope is our new nurse" of someone.
    ahead = wording.lemmas[verb : min(clause.end, verb + 6)]
    is_personal = not (NOUNS.personal_deed.isdisjoint(ahead) and NOUNS.person.isdisjoint(ahead))
    return is_personal or forms[index] not in NOUNS.mostly_a_word


def _opens_named_subject(wording: TaggedWording, start: int, end: int) -> bool:
    """Any first word has a capital, so more is needed: "Breaking Bad is on", "Will Smith is"."""
    if wording.pos[start] != "PROPN":
        return False
    after = end
    while _is_capitalised(wording, after) and after < end + 3:
        after += 1
    if after == start + 1 and wording.forms[start] in _IDEAS:
        return False
    return wording.fine[after] in FINITE or (after > end and wording.forms[after] == "'s")


def _is_named_phrase(wording: TaggedWording, end: int, entry: Entry) -> bool:
    """ "we watched Train Wreck", unlike the greeting in "and a Happy Birthday"."""
    is_feeling = entry.category in _FEELINGS
    return not is_feeling and wording.pos[end - 1] == "PROPN" and _is_capitalised(wording, end - 1)


def _is_named_word(wording: TaggedWording, index: int, clause: Clause) -> bool:
    """ "a flight to Nice" and "the Golden Globes", unlike "it was Amazing"."""
    pos = wording.pos
    follows_capital = index - 1 > clause.start and _is_capitalised(wording, index - 1)
    if pos[index] == "PROPN":
        is_said_of = wording.lemmas[index - 1] in GRAMMAR.copula or pos[index - 1] == "ADV"
        return follows_capital or _is_capitalised(wording, index + 1) or not is_said_of
    if _is_capitalised(wording, index + 1):
        return pos[index + 1] == "PROPN"
    is_place = wording.forms[index - 1] in GRAMMAR.before_place
    return is_place or (pos[index - 1] == "ADP" and pos[index + 1] not in NOMINAL)


def _is_capitalised(wording: TaggedWording, index: int) -> bool:
    """Words for groups of people have their capital without being names."""
    form = wording.forms[index]
    return (
        wording.kinds[index] == WORD
        and wording.styles[index] & (TITLE | CAPITALS) == TITLE
        and form != "i"
        and form not in NOUNS.group
        and form.removesuffix("s") not in NOUNS.group
    )


def _is_prose(wording: TaggedWording, clause: Clause) -> bool:
    """Whether capitals mean anything here, as they do not in "This Is A Great Phone"."""
    start = max(wording.bounds[clause.sentence], clause.start - REACH)
    return any(
        wording.kinds[i] == WORD
        and not wording.styles[i] & (TITLE | CAPITALS)
        and wording.starts[i] > wording.ends[i - 1]
        for i in range(max(start, 1), min(clause.end, clause.start + 2 * REACH))
    )
