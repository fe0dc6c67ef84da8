"""Chooses a word's sense: the contexts of the lexicon's `when` column, names, and categories."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from spacy_appraisal.appraisal.analysis import Clause
from spacy_appraisal.appraisal.entries import LABELS, Entry
from spacy_appraisal.appraisal.evaluated import (
    PERSON,
    THING,
    THING_OR_DEED,
    UNKNOWN,
    evaluated_kind,
    modified_noun,
)
from spacy_appraisal.appraisal.post import FINITE, NOMINAL, REACH, Post
from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.text.words import HASHTAG, NUMBER, WORD

_COPULAS = word_list("grammar.copula")
_PREDICATING = word_list("grammar.predicating")
_SPEAKERS = word_list("grammar.speaker")
_DETERMINERS = word_list("grammar.definite") - {"'s"} | word_list("grammar.question_word")
_OBJECT_PRONOUNS = word_list("grammar.object_pronoun")
_FILLERS = word_list("grammar.graduation_filler")
_OBJECT_OPENERS = NOMINAL | {"DET", "PRON", "NUM"}
_MEASURED = word_list("grammar.measured")
_HEDGING = word_list("grammar.degree_noun") | {"not", "of"}
_IN_PREDICATE = frozenset({"ADV", "ADJ", "DET", "CCONJ"})
_BEFORE_PREDICATE = NOMINAL | {"PRON", "PUNCT"}


class Site(NamedTuple):
    """Where a term stands, and the words that can carry attitude around it."""

    post: Post
    start: int
    end: int
    clause: Clause
    attitude_words: frozenset[str]


def choose_sense(senses: Sequence[Entry], site: Site) -> Entry | None:
    """The first sense whose context holds."""
    for entry in senses:
        if not entry.when or _CONTEXTS[entry.when](site):
            return entry
    return None


def recategorise(entry: Entry, post: Post, start: int, end: int, clause: Clause) -> Entry:
    """A brilliant pianist is judged, a brilliant design appreciated, and "feel great" is affect."""
    if entry.category == "reaction" and entry.pos == "ADJ" and _is_feeling(post, start, clause):
        finer = "cheer" if entry.value > 0 else "misery"
        return entry._replace(category="happiness", type=finer)
    if entry.pos == "NOUN" and not _is_predicate(Site(post, start, end, clause, frozenset())):
        return entry
    kind = evaluated_kind(post, start, end, clause)
    if LABELS[entry.category] == "APPRECIATION":
        switches = kind == PERSON
    else:
        # Ethics are of deeds, so "that was rude" judges, while "it is reliable" appreciates.
        is_ethical = entry.category in ("propriety", "veracity")
        switches = kind == THING or (kind == THING_OR_DEED and not is_ethical)
    return entry._replace(category=entry.otherwise, type="") if switches else entry


def _is_feeling(post: Post, start: int, clause: Clause) -> bool:
    """ "I feel awful", unlike "the fabric feels awful"."""
    verb = post.before_adverbs(start)
    return post.lemmas[verb] == "feel" and evaluated_kind(post, verb, verb + 1, clause) in (
        PERSON,
        UNKNOWN,
    )


def _is_attributive(site: Site) -> bool:
    """ "a killer app"."""
    return modified_noun(site.post, site.end, site.clause) >= 0


def _is_predicate(site: Site) -> bool:
    """ "the patch is trash" and "what a joke", unlike "take out the trash"."""
    post, start, end, clause, _ = site
    if _is_attributive(site):
        return False
    for index in range(start - 1, max(clause.start, start - 6) - 1, -1):
        if post.forms[index] in _PREDICATING:
            return True
        if post.lemmas[index] in _COPULAS:
            is_owned = post.lemmas[index] == "get" and post.pos[start] in NOMINAL
            return not is_owned and post.forms[index - 1] not in ("there", "where", "here")
        if post.pos[index] not in _IN_PREDICATE and post.lemmas[index] not in _HEDGING:
            is_bare = index == start - 1 or post.pos[start - 1] == "ADV"
            return is_bare and post.pos[start] == "ADJ" and post.pos[index] in _BEFORE_PREDICATE
    return post.pos[start] == "ADJ" or (start == clause.start and _is_alone(site))


def _is_of_person(site: Site) -> bool:
    """ "he is so cold"."""
    return _describes(site) and evaluated_kind(*site[:4]) == PERSON


def _is_of_thing(site: Site) -> bool:
    """ "that solo was sick", unlike "spent the day sick" and "this morning feeling sick"."""
    post, start = site.post, site.start
    if post.pos[start] == "ADJ" and not _is_attributive(site):
        linking = post.before_adverbs(start)
        if (
            post.pos[linking] != "CCONJ"
            and not (post.lemmas[linking] in _COPULAS and post.fine[linking] in FINITE)
            and post.forms[linking] not in ("be", "been")
        ):
            return False
    return _describes(site) and evaluated_kind(*site[:4]) in (THING, THING_OR_DEED)


def _describes(site: Site) -> bool:
    """A noun describes only as a predicate: "she is a star", unlike "she saw a star"."""
    return site.post.pos[site.end - 1] not in NOMINAL or _is_predicate(site)


def _is_intransitive(site: Site) -> bool:
    """ "this track slaps", unlike "he slaps the table" and "the rules"."""
    post, start, end, clause, _ = site
    subject = post.before_adverbs(start)
    if subject < clause.start or post.fine[subject] == "PRP$":
        return False
    if post.pos[subject] not in (*NOMINAL, "PRON", "AUX") and post.forms[subject] != "this":
        return False
    if post.fine[start] == "VBN" or post.forms[end] in ("that", "out", "on", "in", "against"):
        return False
    return end >= clause.end or post.pos[end] not in _OBJECT_OPENERS or post.kinds[end] != WORD


def _is_alone(site: Site) -> bool:
    """ "Sweet!"."""
    post, start, end, clause, _ = site
    return clause.end - clause.start < REACH and not any(
        post.kinds[i] in (WORD, NUMBER) and post.pos[i] not in ("INTJ", "ADV")
        for i in (*range(clause.start, start), *range(end, clause.end))
    )


def _is_finite(site: Site) -> bool:
    """After a subject or an auxiliary: "people like it", unlike "like and share"."""
    post, start, _, clause, _ = site
    before = post.before_adverbs(start)
    if before < clause.start:
        return post.fine[start] == "VBD"
    return post.pos[before] != "CCONJ" and post.forms[before] != "please"


def _is_degree(site: Site) -> bool:
    """Before an adjective or adverb: "so slow", unlike "so we left"."""
    post, _, end, clause, _ = site
    return end < clause.end and (post.pos[end] in ("ADJ", "ADV") or _is_modifying(site, 1))


def _is_modifying(site: Site, reach: int = 3) -> bool:
    """Before a word of attitude: "fucking delicious", "fails to impress"."""
    post, _, end, clause, attitude_words = site
    for index in range(end, min(clause.end, end + reach)):
        if post.forms[index] in attitude_words or post.lemmas[index] in attitude_words:
            return post.pos[index] not in ("ADP", "SCONJ", "INTJ") and post.kinds[index] in (
                WORD,
                HASHTAG,
            )
        if post.lemmas[index] not in _FILLERS and post.lemmas[index] != "not":
            return False
    return False


def _is_postposed(site: Site) -> bool:
    """After what it scales: "fun as hell" and "want it so bad", unlike "it is so bad"."""
    post, start, end, clause, attitude_words = site
    if end < clause.end and post.kinds[end] == WORD and post.pos[end] in ("NOUN", "ADJ"):
        return False
    if start == clause.start or post.lemmas[post.before_adverbs(start)] in _COPULAS:
        return False
    earlier = slice(max(clause.start, start - 6), start)
    return post.pos[start - 1] == "ADJ" or not attitude_words.isdisjoint(
        post.forms[earlier] + post.lemmas[earlier]
    )


def _has_speaker_as_subject(site: Site) -> bool:
    """ "I really don't think", unlike "they think"."""
    post, start, _, _, _ = site
    index = post.before_adverbs(start)
    if post.pos[index] == "AUX" and post.lemmas[index] != "be":
        index = post.before_adverbs(index)
    return post.forms[index] in _SPEAKERS


def _is_clausal(site: Site) -> bool:
    """Before a reported clause: "shows that prices rose", unlike "shows a film"."""
    post, _, end, clause, _ = site
    if post.forms[end] in (":", ",") and post.forms[end + 1] == '"':
        return True
    if post.forms[end] == "that":
        return not FINITE.isdisjoint(post.fine[end + 1 : end + REACH])
    return (
        post.pos[end] in _OBJECT_OPENERS
        and post.pos[site.start] not in NOMINAL
        and not FINITE.isdisjoint(post.fine[end + 1 : min(clause.end, end + 5)])
    )


def _is_manner(site: Site) -> bool:
    """How something is done: "they played well", unlike "well I left" and "well over ten"."""
    post, start, end, clause, _ = site
    if post.forms[end] in _MEASURED or post.pos[end] == "NUM" or start == clause.start:
        return False
    has_verb = "VERB" in post.pos[max(clause.start, start - 4) : start]
    is_done = has_verb and post.pos[start - 1] != "DET"
    return is_done or post.fine[end] == "VBN"


def _is_initial(site: Site) -> bool:
    """At the start of a clause: "Still, we went"."""
    post, start, _, clause, _ = site
    return start == clause.start or (start == clause.start + 1 and post.pos[start - 1] == "CCONJ")


def _is_hedge(site: Site) -> bool:
    """Not a noun: "it is kind of blue", unlike "what kind of tea" and "how kind of you"."""
    post, start, end, _, _ = site
    if post.starts[start] == post.starts[end - 1]:
        return True
    is_noun = post.pos[start - 1] in ("DET", "ADJ", "NUM") or post.forms[start - 1] in _DETERMINERS
    return not is_noun and post.forms[start] != "kinds" and post.forms[end] not in _OBJECT_PRONOUNS


def _is_tag(site: Site) -> bool:
    """A comment on all that went before: "#sarcasm", "/s"."""
    post, start, end, clause, _ = site
    is_whole_hashtag = post.kinds[start] == HASHTAG and start == clause.start
    is_last = end == post.length or (
        post.kinds[end] != WORD and post.starts[end] > post.starts[start]
    )
    is_apart = start > 0 and post.ends[start - 1] < post.starts[start]
    return is_last and is_apart and (is_whole_hashtag or post.forms[start].startswith("/"))


_CONTEXTS: dict[str, Callable[[Site], bool]] = {
    "predicate": _is_predicate,
    "attributive": _is_attributive,
    "person": _is_of_person,
    "thing": _is_of_thing,
    "intransitive": _is_intransitive,
    "manner": _is_manner,
    "alone": _is_alone,
    "finite": _is_finite,
    "degree": _is_degree,
    "modifying": _is_modifying,
    "postposed": _is_postposed,
    "speaker": _has_speaker_as_subject,
    "clausal": _is_clausal,
    "initial": _is_initial,
    "hedge": _is_hedge,
    "tag": _is_tag,
}
