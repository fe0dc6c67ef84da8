"""Finds the lexicon's terms in a text: from left to right, the longest first."""

from operator import itemgetter

from spacy_appraisal.appraisal.analysis import Clause
from spacy_appraisal.appraisal.entries import Entry
from spacy_appraisal.appraisal.lexicon import NO_WORD, Lexicon, Node
from spacy_appraisal.appraisal.names import is_name
from spacy_appraisal.appraisal.parts_of_speech import DOUBTFUL_TAGS, likeliest_pos, takes_object
from spacy_appraisal.appraisal.reports import has_other_voice
from spacy_appraisal.appraisal.senses import choose_sense, recategorise
from spacy_appraisal.appraisal.wording import Hit, TaggedWording
from spacy_appraisal.text.words import HASHTAG, MENTION, TITLE, WORD

_WILD = frozenset({WORD, MENTION, HASHTAG})
_END = itemgetter(0)


def find_hits(wording: TaggedWording, lexicon: Lexicon) -> list[Hit]:
    """The terms in a text, each in the sense that it has there. No two overlap."""
    wording.attitude_words = lexicon.attitude_words
    fine, senses_of = wording.fine, lexicon.senses
    hits: list[Hit] = []
    clauses = iter(wording.clauses)
    clause_end = end = 0
    for start, node, stem, goes_on in _openings(wording, lexicon):
        if start < end:
            continue
        while start >= clause_end:
            clause = next(clauses)
            clause_end = clause.end
        entry = None
        if goes_on:
            entry, end = _longest_phrase(wording, start, node, stem, clause)
        if entry is None and (node.starts_term or stem.starts_term):
            end, pos = start + 1, wording.pos[start]
            if fine[start] in DOUBTFUL_TAGS or "ADJ" in node.parts_of_speech or pos == "PUNCT":
                pos = likeliest_pos(wording, start, node, stem, clause)
            if not (senses := senses_of[node, stem, pos]):
                continue
            entry = senses[0]
            if pos == "VERB" and entry.pos == "ADJ" and takes_object(wording, start):
                continue
            if entry.when:
                entry = choose_sense(senses, wording, start, end, clause)
        if entry is None or (category := entry.category) == "none":
            continue
        if wording.styles[start] & TITLE and is_name(wording, start, end, clause, entry):
            continue
        if entry.otherwise:
            entry = recategorise(entry, wording, start, end, clause)
        is_reporting = category == "attribute" and entry.pos == "VERB"
        if not is_reporting or has_other_voice(wording, start, clause):
            hits.append(Hit(start, end, clause, entry))
    return hits


def _openings(wording: TaggedWording, lexicon: Lexicon) -> list[tuple[int, Node, Node, bool]]:
    """Each word at which a term may start, its form's and lemma's nodes, and if a phrase may.

    Only this loop sees every word, so it calls nothing.
    """
    forms, lemmas = wording.forms, wording.lemmas
    node_of = lexicon.first_words.get
    found = []
    for index in range(wording.length):
        form, lemma = forms[index], lemmas[index]
        node = node_of(form, NO_WORD)
        if lemma == form:
            if node is NO_WORD:
                continue
            stem, possible = NO_WORD, node.next
            goes_on = forms[index + 1] in possible or lemmas[index + 1] in possible
            if goes_on and forms[index + 1] == lemmas[index + 1]:
                # "in the" and "go to" open phrases, but the third word seldom fits.
                second = node.following.get(forms[index + 1])
                if second and second.is_unfinished:
                    goes_on = forms[index + 2] in second.next or lemmas[index + 2] in second.next
        else:
            stem = node_of(lemma, NO_WORD)
            following = forms[index + 1], lemmas[index + 1]
            goes_on = not (node.next.isdisjoint(following) and stem.next.isdisjoint(following))
        if goes_on or node.starts_term or stem.starts_term:
            found.append((index, node, stem, goes_on or "*" in node.next or "*" in stem.next))
    return found


def _longest_phrase(
    wording: TaggedWording, start: int, node: Node, stem: Node, clause: Clause
) -> tuple[Entry | None, int]:
    phrases: list[tuple[int, Node]] = []
    if node.next:
        _extend(wording, node, start + 1, phrases)
    if stem.next:
        _extend(wording, stem, start + 1, phrases)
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
    form, lemma, possible = wording.forms[index], wording.lemmas[index], node.next
    if form not in possible and lemma not in possible and "*" not in possible:
        return
    following = node.following
    is_skipped = form in possible and form not in following
    if is_skipped and (form != "-" or wording.is_joining_hyphen(index)):
        index += 1
        form, lemma = wording.forms[index], wording.lemmas[index]
    any_word = "*" if wording.kinds[index] in _WILD else None
    for word in (form, None if lemma == form else lemma, any_word):
        if word in following:
            child = following[word]
            if child.entries:
                phrases.append((index + 1, child))
            if child.next:
                _extend(wording, child, index + 1, phrases)
