"""What a question does: ask, tell, challenge or request."""

from typing import Final

from spacy_appraisal.appraisal.analysis import Clause
from spacy_appraisal.appraisal.wording import (
    GRAMMAR,
    NOMINAL,
    NOUN_OR_PRONOUN,
    REACH,
    TaggedWording,
)
from spacy_appraisal.core.word_lists import lists_in

_QUESTIONS: Final = lists_in("questions")
_LONGEST_OPENING: Final = 4
_INVERTING: Final = GRAMMAR.question_word | GRAMMAR.negative_word


def question_mood(wording: TaggedWording, first: int, stop: int, exclaimed: bool) -> str:
    """ "Is it good?" asks. "Why is it so slow?" and "How cute is this?" tell."""
    forms = wording.forms[first : min(stop, first + 2 * REACH)]
    is_rhetorical = (
        exclaimed
        or _after_opening(wording, first, _QUESTIONS.telling_opening) > 0
        or "not" in wording.lemmas[first + 1 : first + 3]
        or not _QUESTIONS.rhetorical_cue.isdisjoint(forms[1:])
        or _is_exclamative(wording, first)
        or _asks_for_the_extreme(wording, first, stop)
        or _is_statement_with_query(wording, first, stop)
        or challenged_from(wording, first, stop) > 0
    )
    return "rhetorical" if is_rhetorical else "question"


def challenged_from(wording: TaggedWording, first: int, stop: int) -> int:
    """Where a question starts to deny what it asks about, or 0 if it is no such challenge.

    "Why would anyone like this?" says that nobody should.
    """
    forms = wording.forms
    stop = min(stop, first + 2 * REACH)
    if after := _after_opening(wording, first, _QUESTIONS.challenging_opening):
        return after
    if forms[first] in _QUESTIONS.asks_for_grounds:
        return _after_doubted_subject(wording, first, stop)
    if forms[first] in _QUESTIONS.asks_for_one:
        return _after_doubt_of_any(wording, first, stop)
    return _after_doubted_sincerity(wording, first, stop)


def is_challenge(wording: TaggedWording, clause: Clause) -> bool:
    """Whether a clause is a question that denies what it asks about."""
    if clause.mood != "rhetorical":
        return False
    return challenged_from(wording, wording.opening(clause.start, clause.end), clause.end) > 0


def is_request(wording: TaggedWording, modal: int) -> bool:
    """Whether a modal asks or offers: "could you call", "may I sit", "if you would"."""
    forms = wording.forms
    if forms[modal + 1] in _QUESTIONS.party and wording.pos[modal - 1] not in NOUN_OR_PRONOUN:
        return forms[modal - 1] not in _INVERTING
    is_polite = not GRAMMAR.requesting.isdisjoint(forms[modal + 1 : modal + 4])
    return is_polite or (forms[modal - 2] == "if" and forms[modal - 1] == "you")


def _after_opening(wording: TaggedWording, first: int, openings: frozenset[str]) -> int:
    """The word after one of these set openings, such as `since_when`, or 0."""
    opening = ""
    for index in range(first, first + _LONGEST_OPENING):
        opening += wording.forms[index]
        if opening in openings:
            return index + 1
        opening += "_"
    return 0


def _after_doubted_subject(wording: TaggedWording, first: int, stop: int) -> int:
    """ "How could anyone ...", "Why on earth would you ...", "How is this ..."."""
    forms = wording.forms
    verb = next((i for i in range(first + 1, min(stop, first + 5)) if wording.pos[i] == "AUX"), 0)
    if not verb or not _QUESTIONS.expletive.issuperset(forms[first + 1 : verb]):
        return 0
    subject = forms[verb + 1]
    if wording.lemmas[verb + 1] == "not":
        return 0
    if subject in _QUESTIONS.anybody:
        return verb + 1
    if wording.lemmas[verb] in _QUESTIONS.doubting_modal:
        # "How can I enjoy it?" asks for a way.
        asks_for_a_way = forms[first] == "how" and subject in GRAMMAR.speaker
        is_pressed = not _QUESTIONS.sincerity.isdisjoint(forms[verb:stop])
        return verb + 1 if is_pressed or not asks_for_a_way else 0
    is_linked = forms[first] == "how" and wording.lemmas[verb] == "be"
    return verb + 1 if is_linked and subject in GRAMMAR.demonstrative else 0


def _after_doubt_of_any(wording: TaggedWording, first: int, stop: int) -> int:
    """ "Who could possibly ...", "What could be better?", "What is so good about it?"."""
    forms, lemmas = wording.forms[first:stop], wording.lemmas[first:stop]
    if lemmas[1:3] == ["be", "so"]:
        return first + 3 if "about" in forms else 0
    if wording.lemmas[first + 1] in GRAMMAR.making and not GRAMMAR.raising.isdisjoint(lemmas[3:4]):
        return first + 2
    modal = next((i for i, lemma in enumerate(lemmas[:7]) if lemma in _QUESTIONS.doubting_modal), 0)
    if not modal or not _QUESTIONS.foreseeing.isdisjoint(forms):
        return 0
    if not _QUESTIONS.sincerity.isdisjoint(forms):
        return first + modal + 1
    is_compared = "JJR" in wording.fine[first:stop] or "more" in forms
    is_pointed = forms[0] == "who" and not _QUESTIONS.pointed_at.isdisjoint(forms[modal:])
    is_open = lemmas[modal] == "can" or wording.forms[first + modal + 1] in _QUESTIONS.offering
    is_doubted = is_pointed or (is_compared and lemmas[modal] == "could")
    return first + modal + 1 if is_doubted and not is_open else 0


def _after_doubted_sincerity(wording: TaggedWording, first: int, stop: int) -> int:
    """ "Does anyone really like it?", "Do you honestly think ...", "Is it meant to be fun?"."""
    forms, lemmas = wording.forms, wording.lemmas
    subject = first + (wording.pos[first] == "AUX")
    if subject == first:
        return 0
    if forms[subject + 1] in _QUESTIONS.intended and forms[subject + 2] == "to":
        return subject + 2
    adverbs = range(subject + 1, min(stop, subject + 4))
    adverb = next((i for i in adverbs if forms[i] in _QUESTIONS.sincerity), 0)
    is_doubted = forms[subject] in _QUESTIONS.anybody or lemmas[adverb + 1] in GRAMMAR.raising
    return adverb + 1 if adverb and is_doubted else 0


def _is_exclamative(wording: TaggedWording, first: int) -> bool:
    """ "How cute is this?" and "How stupid can you be?", unlike "How long is this?"."""
    forms = wording.forms
    if forms[first] != "how" or wording.pos[first + 1] not in ("ADJ", "ADV"):
        return False
    is_pointed = forms[first + 3] in _QUESTIONS.exclaimed_at or forms[first + 2] == "can"
    return is_pointed and forms[first + 1] not in _QUESTIONS.measure


def _asks_for_the_extreme(wording: TaggedWording, first: int, stop: int) -> bool:
    """ "Could it be any worse?" and "Is there anything nicer than this?"."""
    forms = wording.forms
    stop = min(stop, first + REACH)
    seeks_a_rival = forms[first + 1] == "there" and "than" in forms[first:stop]
    if seeks_a_rival or forms[first] in GRAMMAR.ability:
        for index in range(first + 1, stop):
            if forms[index] in _QUESTIONS.any_at_all:
                return wording.fine[index + 1] in ("JJR", "RBR")
    return False


def _is_statement_with_query(wording: TaggedWording, first: int, stop: int) -> bool:
    """ "I hate this update can you undo it?" opens as a statement, and its verdict stands."""
    is_subject = wording.forms[first] in _QUESTIONS.opens_statement or wording.pos[first] in NOMINAL
    return is_subject and any(
        wording.pos[i] == "AUX"
        and wording.forms[i + 1] in GRAMMAR.subject_pronoun
        and wording.has_finite_verb(first, i)
        for i in range(first + 3, min(stop, first + 2 * REACH))
    )
