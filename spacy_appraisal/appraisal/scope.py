"""How far a denial reaches."""

from collections.abc import Iterator
from typing import Final

from spacy_appraisal.appraisal.groups import is_outburst, is_presupposed
from spacy_appraisal.appraisal.wording import (
    FINITE,
    GRAMMAR,
    NOMINAL,
    REACH,
    VERBAL,
    Hit,
    TaggedWording,
)
from spacy_appraisal.core.word_lists import lists_in
from spacy_appraisal.text.words import HASHTAG, PUNCT

_NEGATION: Final = lists_in("negation")

_IN_ADVERBIAL: Final = frozenset({"ADV", "ADP", "DET", "NUM", "ADJ", "NOUN", "PRON", "PROPN"})
_OPENS_SUBJECT: Final = frozenset({"PRON", "DET", "NOUN", "PROPN", "ADJ"})


def is_negative_subject(wording: TaggedWording, denial: Hit) -> bool:
    """ "Nobody enjoys it" and "not one dish was hot", unlike "I met nobody" and "no I love it"."""
    forms, start = wording.forms, denial.start
    before = wording.before_adverbs(start)
    if forms[before - 1] == "there" and forms[denial.end] in GRAMMAR.nominative:
        # "There is nothing I like" reaches into its relative clause.
        return True
    is_governed = wording.pos[before] in ("VERB", "AUX", "ADP") and before >= denial.clause.start
    if is_governed and wording.lemmas[before] not in _NEGATION.takes_bare_clause:
        return False
    form, following = forms[start], forms[start + 1]
    if form == "no":
        return wording.pos[start + 1] not in ("PRON", "DET") or following == "one"
    if form == "not" or form in GRAMMAR.negative_adverb:
        return following in _NEGATION.denied_quantity
    return form in GRAMMAR.negative_subject or denial.entry.type == "quantification"


def inverted_auxiliary(wording: TaggedWording, denial: Hit) -> int:
    """The auxiliary that a fronted negative draws before the subject, or 0.

    "Rarely have I seen", "at no point was it", "not for a moment did we".
    """
    pos, clause = wording.pos, denial.clause
    first = wording.opening(clause.start, clause.end)
    is_in_phrase = denial.start == first + 1 and pos[first] == "ADP"
    if denial.start > first and not is_in_phrase:
        return 0
    index = wording.asides.get(denial.end, denial.end)
    if is_in_phrase or pos[index] in ("ADV", "ADP"):
        while pos[index] in _IN_ADVERBIAL and index < denial.end + 7:
            index += 1
    return index if pos[index] == "AUX" and pos[index + 1] in _OPENS_SUBJECT else 0


def in_scope(
    wording: TaggedWording, denial: Hit, start: int, is_subject: bool, later: list[Hit]
) -> Iterator[Hit]:
    """The first attitude in reach, and those joined to it: "not clean or comfortable".

    start: The first word that the denial reaches.
    is_subject: Whether the clause's verb is still to come.
    later: The hits from there on.
    """
    attitudes = [hit for hit in later if hit.is_attitude]
    if not attitudes or attitudes[0].clause is not later[0].clause:
        return
    if wording.is_joining_hyphen(start) and wording.forms[denial.start] == "no":
        # In "a no-frills, pleasant room" it denies only its own compound.
        attitudes = [hit for hit in attitudes[:1] if hit.start == start + 1]
    end = _scope_end(wording, denial, start, is_subject, later)
    previous = None
    for hit in attitudes:
        if hit.start >= end:
            return
        if wording.asides and _is_in_aside(wording, start, hit):
            continue
        if is_outburst(wording, hit) or is_presupposed(wording, hit):
            return
        if is_subject and hit is not attitudes[-1] and _restricts_subject(wording, start, hit):
            # "No sane person likes it" is about no one in particular.
            hit.scale(0.0)
            continue
        if previous and not _is_joined(wording, previous, hit):
            return
        previous = hit
        yield hit


def _is_in_aside(wording: TaggedWording, start: int, hit: Hit) -> bool:
    return any(wording.asides.get(mark, 0) > hit.start for mark in range(start, hit.start))


def _restricts_subject(wording: TaggedWording, start: int, hit: Hit) -> bool:
    return (
        hit.entry.pos == "ADJ"
        and hit.start <= start + 1
        and wording.pos[hit.end] in NOMINAL
        and wording.pos[hit.end + 1] in VERBAL
    )


def _is_joined(wording: TaggedWording, first: Hit, second: Hit) -> bool:
    """ "no annoying bugs" and "not clean or quiet", unlike "don't like ugly shoes"."""
    if first.end == second.start:
        return wording.pos[first.start] in ("ADJ", "ADV") or wording.pos[second.start] == "ADV"
    if wording.forms[first.end] == "and":
        return first.end + 1 == second.start and first.score * second.score > 0
    return not _NEGATION.alternative.isdisjoint(wording.forms[first.end : second.end + 2])


def _scope_end(
    wording: TaggedWording, denial: Hit, start: int, is_subject: bool, later: list[Hit]
) -> int:
    """The first word that a denial does not reach.

    It reaches through its own verb phrase. It stops at a preposition ("no room in this lovely
    hotel") and at a new clause, unless a verb of thinking lets it in ("don't think it is good").
    A negative subject reaches its verb: "none of the staff at the desk were helpful".
    """
    forms, lemmas, pos, fine = wording.forms, wording.lemmas, wording.pos, wording.fine
    limit = min(denial.clause.end, start + 2 * REACH)
    in_terms = {i for hit in later if hit.start < limit for i in range(hit.start, hit.end)}
    awaits_verb = is_subject or denial.entry.when == "clausal" or forms[start] == "that"
    resumed = start
    for i in range(start, limit):
        if i in wording.asides:
            resumed = wording.asides[i]
        if i < resumed:
            continue
        if fine[i] in FINITE:
            if not awaits_verb and i > resumed and pos[i - 1] not in ("ADV", "PART", "AUX"):
                return i
            awaits_verb = False
        if forms[i] in _NEGATION.barrier and not _joins_likes(wording, i, awaits_verb):
            return i
        if i in in_terms and lemmas[i] not in GRAMMAR.raising:
            continue
        if _is_opaque(wording, denial, i):
            return i
        if lemmas[i] in GRAMMAR.raising:
            awaits_verb = True
        elif awaits_verb:
            continue
        elif pos[i] == "ADP":
            is_predicate = i == resumed or lemmas[i - 1] in GRAMMAR.copula
            if not (is_predicate or fine[i] == "RP" or forms[i] in _NEGATION.transparent):
                return i
        elif wording.kinds[i] == PUNCT and forms[i] not in _NEGATION.transparent:
            return i
        elif _ends_noun_phrase(wording, i):
            return i + 1
        elif forms[i] == "i" and i > resumed:
            return i
    return limit


def _joins_likes(wording: TaggedWording, index: int, in_subject: bool) -> bool:
    """ "not clean and quiet" is one predicate, and "no host and no guest" one subject."""
    pos = wording.pos
    return wording.forms[index] == "and" and (
        pos[index - 1] == pos[index + 1] == "ADJ" or (in_subject and pos[index + 1] in NOMINAL)
    )


def _is_opaque(wording: TaggedWording, denial: Hit, index: int) -> bool:
    """ "can't stop smiling" and "can't believe it is so good" deny neither smile nor good."""
    lemma, forms = wording.lemmas[index], wording.forms
    if lemma in _NEGATION.foreseeing:
        is_past = wording.lemmas[index - 1] == "have" or forms[index] != lemma
        if forms[denial.start] == "never" or (is_past and "would" in forms[index : index + 5]):
            return True
        if not _NEGATION.surprising_degree.isdisjoint(forms[index + 1 : index + 7]):
            return wording.forms[denial.start - 1] != "do" or lemma not in _NEGATION.opining
    if wording.pos[index] == "NOUN":
        return lemma in _NEGATION.opaque_noun
    if wording.lemmas[denial.start - 1] in GRAMMAR.ability:
        after_can = _NEGATION.opaque_after_can
        if lemma in after_can or f"{lemma}_{forms[index + 1]}" in after_can:
            return True
    return lemma in _NEGATION.opaque and wording.pos[index] in ("VERB", "ADJ")


def _ends_noun_phrase(wording: TaggedWording, index: int) -> bool:
    """ "no wifi terrible service" denies the wifi alone."""
    return (
        wording.pos[index] in NOMINAL
        and wording.kinds[index] != HASHTAG
        and wording.pos[index + 1] == "ADJ"
        and wording.pos[index + 2] in NOMINAL
    )
