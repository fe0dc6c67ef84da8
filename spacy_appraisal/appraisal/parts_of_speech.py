"""The part of speech under which a word is looked up, where the tagger's would mislead."""

from typing import Final

from spacy_appraisal.appraisal.analysis import Clause
from spacy_appraisal.appraisal.lexicon import FirstWord
from spacy_appraisal.appraisal.wording import (
    ENDS_SUBJECT,
    FINITE,
    GRAMMAR,
    NOMINAL,
    REACH,
    VERBAL,
    TaggedWording,
)
from spacy_appraisal.text.words import WORD

DOUBTFUL_TAGS: Final = frozenset({"VB", "MD", "NNS", "NNP", "NNPS", "IN", "UH"})
"""Under other tags `likeliest_pos` only finds adjectives, and words taken for punctuation."""

_NOUN_OPENERS: Final = GRAMMAR.article | GRAMMAR.possessive
_ONLY_NOUN_OPENERS: Final = _NOUN_OPENERS - GRAMMAR.object_pronoun
_BEFORE_REPORTING: Final = NOMINAL | {"PUNCT"}
_PRONOUNS: Final = GRAMMAR.object_pronoun | GRAMMAR.demonstrative
_OBJECT_OPENERS: Final = GRAMMAR.object_pronoun | GRAMMAR.definite | GRAMMAR.article


def likeliest_pos(wording: TaggedWording, index: int, word: FirstWord, clause: Clause) -> str:
    """A word's part of speech, given those that the lexicon has for it."""
    pos, fine = wording.pos[index], wording.fine[index]
    if wording.forms[index] == "like":
        if _follows_subject(wording, index) or _is_missing_verb(wording, index, clause):
            return "VERB"
    elif fine in ("VBN", "VBG", "VBD", "VB", "RB"):
        if word.is_adjective and _is_adjective(wording, index, word):
            return "ADJ"
        if fine == "VB" and wording.forms[index - 1] in _ONLY_NOUN_OPENERS:
            return "NOUN"
    elif fine == "MD":
        if wording.forms[index - 1] in _NOUN_OPENERS or wording.fine[index + 1] == "VBZ":
            return "NOUN"
    elif fine == "NN":
        if word.is_adjective and _stands_as_adjective(wording, index):
            return "ADJ"
    elif fine == "NNS":
        if _is_verb_in_s(wording, index, word) or _is_missing_verb(wording, index, clause):
            return "VERB"
    elif pos == "PROPN":
        return "ADJ" if word.is_adjective and _describes(wording, index) else "NOUN"
    elif pos == "PUNCT" and wording.kinds[index] == WORD:
        return "X"
    return pos


def takes_object(wording: TaggedWording, verb: int) -> bool:
    """Whether a participle is surely no adjective: "stressed that", "is pressing the council"."""
    following = wording.forms[verb + 1]
    is_object = following in _OBJECT_OPENERS or wording.pos[verb + 1] == "PROPN"
    if wording.fine[verb] == "VBG":
        return is_object and following not in _PRONOUNS
    is_active = wording.lemmas[wording.before_adverbs(verb)] not in GRAMMAR.copula
    return is_object and is_active and wording.pos[verb - 1] in ENDS_SUBJECT


def _follows_subject(wording: TaggedWording, index: int) -> bool:
    """Where only a verb fits: "I really like", "don't like", "would anyone like"."""
    before = wording.before_adverbs(index)
    if wording.forms[before] in GRAMMAR.nominative:
        return wording.lemmas[before - 1] != "be"
    if wording.forms[before] == "to":
        return True
    auxiliary = before - 1 if wording.pos[before] == "PRON" else before
    return wording.pos[auxiliary] == "AUX" and wording.lemmas[auxiliary] not in ("be", "have")


def _is_adjective(wording: TaggedWording, index: int, word: FirstWord) -> bool:
    """ "I am annoyed" and "she was kind", unlike "it annoyed me" and "it is pretty old"."""
    fine, following = wording.fine[index], wording.forms[index + 1]
    follows_copula = wording.lemmas[wording.before_adverbs(index)] in GRAMMAR.copula
    if fine == "RB":
        is_degree = wording.pos[index + 1] in ("ADJ", "ADV", "VERB", "DET", "NOUN", "ADP", "NUM")
        is_attributive = wording.pos[index - 1] == "DET" and wording.pos[index + 1] == "NOUN"
        return is_attributive or (follows_copula and (following == "to" or not is_degree))
    if fine == "VB":
        is_complement = wording.pos[index - 1] == "VERB" and wording.kinds[index + 1] != WORD
        return is_complement or (follows_copula and following not in _OBJECT_OPENERS)
    if word.is_verb or following in _OBJECT_OPENERS:
        return False
    return follows_copula or fine != "VBD"


def _stands_as_adjective(wording: TaggedWording, index: int) -> bool:
    """ "it is grave", "an awfully grave matter", "shrewd, patient and kind"."""
    pos = wording.pos
    is_listed = wording.forms[index - 1] in GRAMMAR.list_joint and pos[index - 2] == "ADJ"
    is_bare = wording.lemmas[index - 1] == "be" and wording.kinds[index + 1] != WORD
    return (
        is_listed
        or is_bare
        or (pos[index - 1] == "ADV" and wording.forms[index - 1].endswith("ly"))
    )


def _is_verb_in_s(wording: TaggedWording, index: int, word: FirstWord) -> bool:
    """A verb after its subject looks like a plural: "the report suggests that ..."."""
    if not word.lemma_is_verb or wording.pos[index - 1] not in _BEFORE_REPORTING:
        return False
    return wording.forms[index + 1] == "that" and wording.fine[index + 2] not in FINITE


def _is_missing_verb(wording: TaggedWording, index: int, clause: Clause) -> bool:
    """A clause with a subject and no other verb: "this track slaps", "my kids like the park"."""
    if wording.pos[index - 1] not in NOMINAL or clause.end - clause.start > REACH:
        return False
    if not VERBAL.isdisjoint(wording.pos[clause.start : clause.end]):
        return False
    subject = wording.forms[max(clause.start, index - 4) : index]
    if wording.forms[index] == "like":
        is_determined = not GRAMMAR.opens_plural_subject.isdisjoint(subject)
        return is_determined and wording.fine[index - 1] == "NNS"
    return not GRAMMAR.opens_singular_subject.isdisjoint(subject)


def _describes(wording: TaggedWording, index: int) -> bool:
    """A capital makes the tagger take "Great" in "Great Xbox game" for a name."""
    return wording.pos[index + 1] in NOMINAL or wording.lemmas[index - 1] in GRAMMAR.copula
