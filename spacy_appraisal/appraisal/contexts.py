"""The contexts that the lexicon's `when` column names, each a test of where a term stands."""

from collections.abc import Callable
from typing import Final

from spacy_appraisal.appraisal.analysis import Clause
from spacy_appraisal.appraisal.evaluated import (
    PERSON,
    THING,
    THING_OR_DEED,
    UNKNOWN,
    evaluated_kind,
    is_felt,
)
from spacy_appraisal.appraisal.phrases import is_first_person, is_passive, modified_noun, subject_of
from spacy_appraisal.appraisal.questions import is_request
from spacy_appraisal.appraisal.reports import takes_clause, takes_verdict
from spacy_appraisal.appraisal.wording import (
    ENDS_SUBJECT,
    FINITE,
    GRAMMAR,
    NOMINAL,
    NOUNS,
    REACH,
    TaggedWording,
)
from spacy_appraisal.text.words import HASHTAG, NUMBER, WORD

_DETERMINERS: Final = GRAMMAR.definite - {"'s"} | GRAMMAR.question_word
_OBJECT_OPENERS: Final = NOMINAL | {"DET", "PRON", "NUM"}
_HEDGING: Final = GRAMMAR.degree_noun | {"not", "of"}
_BEFORE_MODIFIED: Final = GRAMMAR.graduation_filler | {"not"}
_IN_PREDICATE: Final = frozenset({"ADV", "ADJ", "DET", "CCONJ"})
_BEFORE_PREDICATE: Final = NOMINAL | {"PRON", "PUNCT"}
_GOVERNED_REACH: Final = 7


def is_predicate(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """ "the patch is trash" and "what a joke", unlike "take out the trash"."""
    if _is_attributive(wording, start, end, clause):
        return False
    forms, lemmas, pos = wording.forms, wording.lemmas, wording.pos
    for index in range(start - 1, max(clause.start, start - 6) - 1, -1):
        if forms[index] in GRAMMAR.predicating:
            return True
        if lemmas[index] in GRAMMAR.copula:
            is_owned = lemmas[index] in GRAMMAR.obtaining and pos[start] in NOMINAL
            return not is_owned and forms[index - 1] not in GRAMMAR.presenting
        if pos[index] not in _IN_PREDICATE and lemmas[index] not in _HEDGING:
            is_bare = index == start - 1 or pos[start - 1] == "ADV"
            return is_bare and pos[start] == "ADJ" and pos[index] in _BEFORE_PREDICATE
    return pos[start] == "ADJ" or (start == clause.start and _is_alone(wording, start, end, clause))


def _is_attributive(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """ "a killer app"."""
    return modified_noun(wording, end, clause) >= 0


def _is_abstract(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """Before an abstract noun: "a high purpose", unlike "a high wall"."""
    noun = modified_noun(wording, end, clause)
    lemma = wording.lemmas[noun]
    return noun >= 0 and (lemma in NOUNS.conduct or lemma in NOUNS.abstract)


def _is_head(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """A noun that describes no other: "their security", unlike "security forces"."""
    return wording.pos[end] not in NOMINAL and wording.pos[start - 1] not in NOMINAL


def _is_owned(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """A noun after a possessive: "our resolve", "the nation's firm will"."""
    before = start - 1 - (wording.pos[start - 1] == "ADJ")
    return wording.fine[before] in ("PRP$", "POS") and wording.pos[end] not in NOMINAL


def _is_feeling(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """ "she felt so alone"."""
    return is_felt(wording, start, clause)


def _is_of_person(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """ "he is so cold"."""
    return _described_kind(wording, start, end, clause) == PERSON


def _is_of_thing(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """ "that solo was sick", unlike "spent the day sick" and "this morning feeling sick"."""
    if wording.pos[start] == "ADJ" and not _is_attributive(wording, start, end, clause):
        linking = wording.before_adverbs(start)
        lemma = wording.lemmas[linking]
        is_linked = lemma in GRAMMAR.copula and (wording.fine[linking] in FINITE or lemma == "be")
        if wording.pos[linking] != "CCONJ" and not is_linked:
            return False
    return _described_kind(wording, start, end, clause) in (THING, THING_OR_DEED)


def _described_kind(wording: TaggedWording, start: int, end: int, clause: Clause) -> str:
    """A noun describes only as a predicate: "she is a star", unlike "she saw a star"."""
    if wording.pos[end - 1] in NOMINAL and not is_predicate(wording, start, end, clause):
        return UNKNOWN
    return evaluated_kind(wording, start, end, clause)


def _is_intransitive(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """ "this track slaps", unlike "he slaps the table" and "the rules"."""
    subject = wording.before_adverbs(start)
    if subject < clause.start or wording.fine[subject] == "PRP$":
        return False
    if wording.pos[subject] not in ENDS_SUBJECT and wording.forms[subject] != "this":
        return False
    if wording.fine[start] == "VBN" or wording.forms[end] in GRAMMAR.verb_particle:
        return False
    return (
        end >= clause.end or wording.pos[end] not in _OBJECT_OPENERS or wording.kinds[end] != WORD
    )


def _is_alone(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """ "Sweet!"."""
    if clause.end - clause.start >= REACH:
        return False
    for index in range(clause.start, clause.end):
        is_other = not start <= index < end and wording.kinds[index] in (WORD, NUMBER)
        if is_other and wording.pos[index] not in ("INTJ", "ADV", "CCONJ"):
            return False
    return True


def _is_finite(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """After a subject or an auxiliary: "people like it", unlike "like and share"."""
    before = wording.before_adverbs(start)
    if before < clause.start:
        return wording.fine[start] == "VBD"
    return wording.pos[before] != "CCONJ" and wording.forms[before] not in GRAMMAR.requesting


def _has_speaker_as_subject(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """ "I really don't think" and "we have always believed", unlike "they think"."""
    if wording.forms[start - 1] in GRAMMAR.speaker:
        return True
    subject = subject_of(wording, start, clause)
    return is_first_person(wording, subject) and not is_passive(wording, start)


def _is_verdict(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """ "called him a liar", unlike "called him at noon"."""
    return takes_verdict(wording, end, clause)


def _is_cited(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """With an author or a study as its subject: "Lee (2004) finds", "the report describes"."""
    before = wording.before_adverbs(start)
    before -= wording.lemmas[before] == "have"
    before -= wording.forms[before] == ","
    if wording.forms[before] == ")":
        return wording.kinds[before - 1] == NUMBER and wording.pos[start - 1] != "DET"
    if wording.lemmas[before] in NOUNS.authority:
        return True
    is_author = wording.pos[before] == "PROPN" and wording.kinds[before] == WORD
    return (
        is_author and wording.fine[start] == "VBZ" and wording.lemmas[start] in GRAMMAR.expounding
    )


def _is_manner(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """How something is done: "they played well", unlike "well I left" and "well over ten"."""
    pos = wording.pos
    if wording.forms[end] in GRAMMAR.measured or pos[end] == "NUM" or start == clause.start:
        return False
    has_verb = "VERB" in pos[max(clause.start, start - 4) : start]
    return (has_verb and pos[start - 1] != "DET") or wording.fine[end] == "VBN"


def _is_initial(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """At the start of a clause: "Still, we went"."""
    return start <= wording.opening(clause.start, min(clause.end, clause.start + 4))


def _is_hedge(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """Not a noun: "it is kind of blue", unlike "what kind of tea" and "how kind of you"."""
    forms = wording.forms
    if wording.starts[start] == wording.starts[end - 1]:
        return True
    is_noun = wording.pos[start - 1] in ("DET", "ADJ", "NUM") or forms[start - 1] in _DETERMINERS
    is_plural = forms[start] != wording.lemmas[start]
    return not (is_noun or is_plural or forms[end] in GRAMMAR.object_pronoun)


def _is_tag(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """A comment on all that went before: "#sarcasm", "/s"."""
    is_whole_hashtag = wording.kinds[start] == HASHTAG and start == clause.start
    if not (is_whole_hashtag or wording.forms[start].startswith("/")):
        return False
    is_last = end == wording.length or (
        wording.kinds[end] != WORD and wording.starts[end] > wording.starts[start]
    )
    return is_last and start > 0 and wording.ends[start - 1] < wording.starts[start]


def _is_modal(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """A modal that weighs a claim: "it could rain", unlike "could you call" and "I can't"."""
    is_unable = wording.lemmas[start] in GRAMMAR.ability and wording.lemmas[end] == "not"
    is_own_ability = wording.lemmas[start] == "can" and wording.pos[start - 1] == "PRON"
    if is_unable or (is_own_ability and wording.forms[start - 1] in NOUNS.person_pronoun):
        return False
    return not is_request(wording, start)


def _is_predicting(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """A future that is inferred: "if it rains it will flood", unlike "it will open at six"."""
    if wording.forms[start - 1] in GRAMMAR.speaker or is_request(wording, start):
        return False
    if wording.lemmas[end + (wording.pos[end] in ("ADV", "PART"))] in GRAMMAR.effecting:
        return True
    first = max(wording.bounds[clause.sentence], start - REACH)
    return clause.mood == "consequence" or not GRAMMAR.inferring.isdisjoint(
        wording.forms[first : min(clause.end + 1, end + REACH)]
    )


def _is_emphatic(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """An auxiliary that only insists: "prices did rise", unlike "did prices rise"."""
    has_subject = start > clause.start and wording.pos[start - 1] in ENDS_SUBJECT
    return has_subject and wording.fine[end] == "VB" and not wording.fine[start - 1].startswith("W")


def _is_inverting(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """Before an auxiliary and its subject: "never again will I go"."""
    return wording.pos[end] == "AUX" and wording.pos[end + 1] in _OBJECT_OPENERS


def _is_generic(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """An adjective that names a group of people: "help the poor", unlike "the poor soup"."""
    return wording.forms[start - 1] == "the" and not _is_attributive(wording, start, end, clause)


def _is_quantifying(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """Before a noun phrase: "all nations" and "most of us", unlike "at all" and "the most"."""
    if wording.forms[start - 1] in GRAMMAR.before_idle_quantity:
        return False
    return end < clause.end and (
        wording.pos[end] in ("NOUN", "ADJ", "DET")
        or wording.forms[end] == "of"
        or wording.fine[end] == "PRP$"
    )


def _is_scant(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """ "few voters" and "has little charm", unlike "a few voters" and "little boys"."""
    before = start - 1
    if wording.forms[before] in GRAMMAR.before_some_few or wording.fine[before] in ("PRP$", "POS"):
        return False
    if wording.pos[before] in ("DET", "ADJ", "NUM"):
        return False
    if wording.forms[end - 1] not in GRAMMAR.also_a_size or wording.forms[end] == "of":
        return True
    if start == clause.start and wording.pos[end] == "ADP":
        return wording.forms[end + 1] != wording.forms[start]
    noun = modified_noun(wording, end, clause)
    return wording.pos[before] in ("VERB", "AUX", "ADP") and wording.fine[noun] != "NNS"


def _is_degree(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """Before an adjective or adverb: "so slow", unlike "so we left"."""
    is_gradable = wording.pos[end] in ("ADJ", "ADV") or (
        wording.fine[end] == "VBN" and wording.forms[end - 1] == "too"
    )
    return end < clause.end and (is_gradable or _is_attitude(wording, end))


def _is_modifying(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """Before a word of attitude: "fucking delicious", "a total mess"."""
    index = end
    while index < clause.end and index < end + 3:
        if _is_attitude(wording, index):
            return True
        if wording.lemmas[index] not in _BEFORE_MODIFIED:
            break
        index += 1
    return False


def _is_governing(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """Before a phrase that holds a word of attitude: "fails to be even slightly funny"."""
    for index in range(end, min(clause.end, end + _GOVERNED_REACH)):
        if _is_attitude(wording, index):
            return True
        if wording.pos[index] in ("ADP", "CCONJ", "SCONJ") and wording.forms[index] != "like":
            return False
    return False


def _is_ceasing(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """ "has stopped feeling fun", unlike "stopped to enjoy it" and "stop lying"."""
    is_realised = wording.forms[start] != wording.lemmas[start] or (
        wording.fine[start] in ("VBD", "VBN", "VBP") and start > clause.start
    )
    return (
        is_realised
        and wording.forms[end].endswith("ing")
        and _is_governing(wording, start, end, clause)
    )


def _is_postposed(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """After what it scales: "fun as hell" and "want it so bad", unlike "it is so bad"."""
    pos = wording.pos
    if end < clause.end and wording.kinds[end] == WORD and pos[end] in ("NOUN", "ADJ"):
        return False
    if start == clause.start or wording.lemmas[wording.before_adverbs(start)] in GRAMMAR.copula:
        return False
    for index in range(max(clause.start, start - 6), start):
        if _is_attitude(wording, index):
            return True
    return pos[start - 1] == "ADJ"


def _is_attitude(wording: TaggedWording, index: int) -> bool:
    attitudes = wording.attitude_words
    return (
        (wording.forms[index] in attitudes or wording.lemmas[index] in attitudes)
        and wording.pos[index] not in ("ADP", "SCONJ", "INTJ", "PROPN")
        and wording.kinds[index] in (WORD, HASHTAG)
    )


CONTEXT_TESTS: Final[dict[str, Callable[[TaggedWording, int, int, Clause], bool]]] = {
    "tag": _is_tag,
    "hedge": _is_hedge,
    "speaker": _has_speaker_as_subject,
    "scant": _is_scant,
    "emphatic": _is_emphatic,
    "inverting": _is_inverting,
    "generic": _is_generic,
    "clausal": takes_clause,
    "verdict": _is_verdict,
    "cited": _is_cited,
    "initial": _is_initial,
    "modal": _is_modal,
    "predicting": _is_predicting,
    "quantifying": _is_quantifying,
    "manner": _is_manner,
    "alone": _is_alone,
    "felt": _is_feeling,
    "person": _is_of_person,
    "abstract": _is_abstract,
    "thing": _is_of_thing,
    "intransitive": _is_intransitive,
    "finite": _is_finite,
    "attributive": _is_attributive,
    "predicate": is_predicate,
    "owned": _is_owned,
    "head": _is_head,
    "modifying": _is_modifying,
    "degree": _is_degree,
    "postposed": _is_postposed,
    "ceasing": _is_ceasing,
    "governing": _is_governing,
}
