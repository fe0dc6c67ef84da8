"""Finds the lexicon's terms in a text: from left to right, the longest first."""

from operator import itemgetter
from typing import Final

from spacy_appraisal.appraisal.analysis import Clause
from spacy_appraisal.appraisal.entries import Entry
from spacy_appraisal.appraisal.lexicon import ANY_WORD, FirstWord, Lexicon, Node
from spacy_appraisal.appraisal.names import is_name
from spacy_appraisal.appraisal.parts_of_speech import DOUBTFUL_TAGS, likeliest_pos, takes_object
from spacy_appraisal.appraisal.reports import has_other_voice
from spacy_appraisal.appraisal.senses import choose_sense, recategorise
from spacy_appraisal.appraisal.wording import Hit, TaggedWording
from spacy_appraisal.text.words import HASHTAG, MENTION, TITLE, WORD

_WILD: Final = frozenset({WORD, MENTION, HASHTAG})
_END: Final = itemgetter(0)


def find_hits(wording: TaggedWording, lexicon: Lexicon) -> list[Hit]:
    """The terms in a text, each in the sense that it has there. No two overlap."""
    wording.attitude_words = lexicon.attitude_words
    forms, lemmas, clauses = wording.forms, wording.lemmas, wording.clauses
    first_words = lexicon.first_words
    hits: list[Hit] = []
    position = clause_end = end = 0
    for start in range(wording.length):
        form, lemma = forms[start], lemmas[start]
        if form != lemma and lemma in first_words:
            word = lexicon.inflected(form, lemma)
        elif form in first_words:
            word = first_words[form]
        else:
            continue
        second = start + 1
        may_go_on = forms[second] in word.seconds or lemmas[second] in word.seconds
        if not (may_go_on or word.is_open) or start < end:
            continue
        while start >= clause_end:
            clause_end = clauses[position].end
            position += 1
        clause = clauses[position - 1]
        entry = None
        if word.seconds and _may_open_phrase(wording, second, word, may_go_on):
            entry, end = _longest_phrase(wording, start, word, clause)
        if entry is None and word.has_meaning:
            entry, end = _sense(wording, start, word, clause), second
        if entry is None or (category := entry.category) == "none":
            continue
        if wording.styles[start] & TITLE and is_name(wording, start, end, clause, entry):
            continue
        if entry.otherwise or entry.pos == "ADJ":
            entry = recategorise(entry, wording, start, end, clause)
        is_reporting = category == "attribute" and entry.pos == "VERB"
        if not is_reporting or has_other_voice(wording, start, clause):
            hits.append(Hit(start, end, clause, entry))
    return hits


def _sense(wording: TaggedWording, index: int, word: FirstWord, clause: Clause) -> Entry | None:
    """The entry of a single word."""
    pos = wording.pos[index]
    if wording.fine[index] in DOUBTFUL_TAGS or word.is_adjective or pos == "PUNCT":
        pos = likeliest_pos(wording, index, word, clause)
    senses = word.senses(pos)
    if not senses:
        return None
    entry = senses[0]
    if pos == "VERB" and entry.pos == "ADJ" and takes_object(wording, index):
        return None
    return choose_sense(senses, wording, index, index + 1, clause) if entry.when else entry


def _may_open_phrase(wording: TaggedWording, second: int, word: FirstWord, fits: bool) -> bool:
    """ "in the" and "going to" open phrases, but the third word seldom fits.

    fits: Whether the second word is one of `word.seconds`.
    """
    forms, lemmas = wording.forms, wording.lemmas
    if fits:
        if forms[second] in word.deciding or lemmas[second] in word.deciding:
            return True
    elif ANY_WORD not in word.seconds:
        return False
    third = second + 1
    return forms[third] in word.thirds or lemmas[third] in word.thirds or ANY_WORD in word.deciding


def _longest_phrase(
    wording: TaggedWording, start: int, word: FirstWord, clause: Clause
) -> tuple[Entry | None, int]:
    phrases: list[tuple[int, Node]] = []
    for node in word.phrases:
        _extend(wording, node, start + 1, phrases)
    if len(phrases) > 1:
        phrases.sort(key=_END, reverse=True)
    for end, last in phrases:
        if entry := choose_sense(last.entries, wording, start, end, clause):
            return entry, end
    return None, start


def _extend(
    wording: TaggedWording, node: Node, index: int, phrases: list[tuple[int, Node]]
) -> None:
    """Collect the end and the node of each phrase that goes on from `node` at this word."""
    following, form = node.following, wording.forms[index]
    is_skipped = form in node.skipped and form not in following
    if is_skipped and (form != "-" or wording.is_joining_hyphen(index)):
        index += 1
        form = wording.forms[index]
    if form in following:
        _arrive(wording, following[form], index + 1, phrases)
    lemma = wording.lemmas[index]
    if lemma != form and lemma in following:
        _arrive(wording, following[lemma], index + 1, phrases)
    if ANY_WORD in following and wording.kinds[index] in _WILD:
        _arrive(wording, following[ANY_WORD], index + 1, phrases)


def _arrive(wording: TaggedWording, node: Node, end: int, phrases: list[tuple[int, Node]]) -> None:
    if node.entries:
        phrases.append((end, node))
    if node.following:
        _extend(wording, node, end, phrases)
