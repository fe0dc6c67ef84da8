"""What a word of attitude is said of: a person, a thing, or something else."""

from typing import Final

from spacy_appraisal.appraisal.analysis import Clause
from spacy_appraisal.appraisal.post import FINITE, NOMINAL, REACH, VERBAL, Post
from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.text.words import MENTION, WORD

PERSON: Final = "person"
THING: Final = "thing"
THING_OR_DEED: Final = "thing or deed"
UNKNOWN: Final = ""

_PEOPLE = word_list("nouns.person") | word_list("nouns.person_pronoun")
_THING_PRONOUNS = word_list("nouns.thing_pronoun")
_PERSON_ENDINGS = tuple(word_list("nouns.person_ending"))
_FALSE_PEOPLE = word_list("nouns.false_person")
_EITHER = word_list("nouns.person_or_thing")
_AGENTS = word_list("nouns.agent")
_NAME_CUES = word_list("nouns.given_name") | word_list("nouns.title")
_PARTITIVES = word_list("grammar.partitive")
_DEGREE_NOUNS = word_list("grammar.degree_noun")
_TIME_ADVERBIALS = word_list("grammar.time_adverbial")
_RELATIVE_OPENERS = word_list("grammar.subject_pronoun") | {"who", "that", "which"}
_NOUN_MODIFIERS = NOMINAL | {"DET", "ADJ", "NUM"}
_NOUN_OR_PRONOUN = NOMINAL | {"PRON"}


def evaluated_kind(post: Post, start: int, end: int, clause: Clause) -> str:
    """`PERSON` for "a brilliant pianist", `THING` for "the design is brilliant"."""
    head = modified_noun(post, end, clause) if post.pos[end - 1] != "VERB" else -1
    if head < 0:
        head = _subject(post, _after_verb(post, start, clause), clause)
    if head < 0:
        return UNKNOWN
    if post.forms[head] not in _THING_PRONOUNS:
        return _kind(post, head)
    # "it was clever of him" judges him.
    return PERSON if post.forms[end] == "of" and post.forms[end + 1] in _PEOPLE else THING_OR_DEED


def modified_noun(post: Post, end: int, clause: Clause) -> int:
    """The noun that the words before `end` describe ("a rude young bus driver"), or -1."""
    pos = post.pos
    limit = min(clause.end, end + 6)
    index = end
    while index < limit and (
        pos[index] == "ADJ" or (post.forms[index] in (",", "and", "-") and pos[index + 1] == "ADJ")
    ):
        index += 1
    if index >= limit or pos[index] not in NOMINAL or post.kinds[index] == MENTION:
        return -1
    if post.lemmas[index] in _TIME_ADVERBIALS:
        return -1
    while (
        index + 1 < limit
        and pos[index + 1] == "NOUN"
        and post.lemmas[index + 1] not in _TIME_ADVERBIALS
    ):
        index += 1
    return index


def _after_verb(post: Post, start: int, clause: Clause) -> int:
    """An adverb is said of the doer, not of the object: "she handled the complaint well"."""
    if post.pos[start] == "ADV":
        for index in range(start - 1, max(clause.start, start - 5) - 1, -1):
            if post.pos[index] == "VERB":
                return index + 1
    return start


def _subject(post: Post, start: int, clause: Clause) -> int:
    """The head of the nearest noun phrase before a word, or -1.

    A clause with no subject of its own ("slow but friendly") shares that of the one before.
    """
    floor = max(post.sentence_starts[clause.sentence], start - REACH)
    if (antecedent := _antecedent(post, start, max(floor, clause.start))) >= 0:
        return antecedent
    crossed_verb = False
    for index in range(start - 1, floor - 1, -1):
        pos = post.pos[index]
        if post.forms[index] in _DEGREE_NOUNS and not crossed_verb:
            continue
        if pos in _NOUN_OR_PRONOUN and post.fine[index] not in ("PRP$", "WP", "WDT"):
            if index < clause.start and post.pos[clause.start] != "CCONJ" and not crossed_verb:
                return -1
            return _phrase_head(post, index, floor) if crossed_verb else index
        if post.forms[index] in _THING_PRONOUNS and crossed_verb and post.fine[index] != "WDT":
            return index
        crossed_verb = crossed_verb or pos in VERBAL
    return -1


def _antecedent(post: Post, start: int, floor: int) -> int:
    """A subject that a relative clause parts from its verb: "the teacher I had last year was"."""
    verbs = [i for i in range(floor, start) if post.fine[i] in FINITE]
    if len(verbs) != 2:
        return -1
    for index in range(floor, verbs[0] - 1):
        if post.pos[index] in NOMINAL and post.forms[index + 1] in _RELATIVE_OPENERS:
            has_own_subject = post.forms[verbs[1] - 1] in ("i", "he", "she", "we", "they")
            return -1 if has_own_subject else index
    return -1


def _phrase_head(post: Post, noun: int, floor: int) -> int:
    """From a subject's last noun to its head: "the man at the desk", but "none of the staff"."""
    while True:
        index = noun - 1
        while index >= floor and (post.pos[index] in _NOUN_MODIFIERS or post.fine[index] == "PRP$"):
            index -= 1
        if index <= floor or post.pos[index] != "ADP" or post.forms[index - 1] in _PARTITIVES:
            return noun
        # "the jacket I bought for my brother" has a clause between the head and the preposition.
        earlier = (i for i in range(index - 1, floor - 1, -1) if post.pos[i] in NOMINAL)
        head = next(earlier, -1)
        if head < 0:
            return noun
        noun = head


def _kind(post: Post, head: int) -> str:
    form, lemma = post.forms[head], post.lemmas[head]
    if lemma in _AGENTS:
        return UNKNOWN
    if lemma in _EITHER:
        return PERSON if "our" in post.forms[max(0, head - 3) : head] else UNKNOWN
    if lemma in _PEOPLE or form in _PEOPLE:
        return PERSON
    if post.pos[head] == "PROPN" or post.kinds[head] != WORD:
        named = form in _NAME_CUES or post.forms[head - 1] in _NAME_CUES
        return PERSON if named else UNKNOWN
    if post.pos[head] != "NOUN":
        return UNKNOWN
    return PERSON if lemma.endswith(_PERSON_ENDINGS) and lemma not in _FALSE_PEOPLE else THING
