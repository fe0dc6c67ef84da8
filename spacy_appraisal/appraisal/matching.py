"""Finds the lexicon's terms in a text: from left to right, the longest first."""

from operator import itemgetter

from spacy_appraisal.appraisal.analysis import Clause
from spacy_appraisal.appraisal.entries import Entry
from spacy_appraisal.appraisal.lexicon import NO_WORD, Lexicon, Node
from spacy_appraisal.appraisal.names import is_name
from spacy_appraisal.appraisal.parts_of_speech import DOUBTFUL_TAGS, likeliest_pos, takes_object
from spacy_appraisal.appraisal.reports import has_other_voice
from spacy_appraisal.appraisal.senses import choose_sense, recategorise
from spacy_appraisal.appraisal.wording import GRAMMAR, Hit, Wording
from spacy_appraisal.text.words import HASHTAG, MENTION, TITLE, WORD

_WILD = frozenset({WORD, MENTION, HASHTAG})
_END = itemgetter(0)


def find_hits(wording: Wording, lexicon: Lexicon) -> list[Hit]:
    """The terms in a text, each in the sense that it has there. No two overlap."""
    forms, lemmas = wording.forms, wording.lemmas
    node_of = lexicon.first_words.get
    hits: list[Hit] = []
    clauses = iter(wording.clauses)
    clause_end = end = 0
    for start in lexicon.openings(forms, lemmas):
        if start < end:
            continue
        form, lemma = forms[start], lemmas[start]
        node = node_of(form, NO_WORD)
        stem = NO_WORD if lemma == form else node_of(lemma, NO_WORD)
        while start >= clause_end:
            clause = next(clauses)
            clause_end = clause.end
        entry = None
        phrases: list[tuple[int, Node]] = []
        for root in (node, stem):
            if root.is_open or forms[start + 1] in root.next or lemmas[start + 1] in root.next:
                _extend(wording, root, start + 1, phrases)
        if phrases:
            entry, end = _longest_phrase(wording, phrases, start, clause, lexicon)
        if entry is None:
            if not (node.entries or stem.entries):
                continue
            end = start + 1
            pos = wording.pos[start]
            if wording.fine[start] in DOUBTFUL_TAGS or pos == "PUNCT":
                pos = likeliest_pos(wording, start, node, stem, clause)
            senses = lexicon.senses[node, stem, pos]
            if not senses:
                continue
            entry = senses[0]
            if pos == "VERB" and entry.pos == "ADJ" and takes_object(wording, start):
                continue
            if entry.when:
                entry = choose_sense(senses, wording, start, end, clause, lexicon.attitude_words)
        if entry is None or entry.category == "none":
            continue
        if wording.styles[start] & TITLE and is_name(wording, start, end, clause, entry):
            continue
        if entry.otherwise:
            entry = recategorise(entry, wording, start, end, clause)
        is_reporting = entry.category == "attribute" and entry.pos == "VERB"
        if not is_reporting or has_other_voice(wording, start, clause):
            hits.append(Hit(start, end, clause, entry))
    return hits


def _extend(wording: Wording, node: Node, index: int, phrases: list[tuple[int, Node]]) -> None:
    """Collect the end and the node of each phrase that goes on from `node` at this word."""
    following = node.following
    form = wording.forms[index]
    if form not in following and (
        (form == "-" and wording.is_joining_hyphen(index))
        or (form in GRAMMAR.phrase_adverb and wording.lemmas[index - 1] == "not")
    ):
        index += 1
        form = wording.forms[index]
    lemma = wording.lemmas[index]
    any_word = "*" if node.is_open and wording.kinds[index] in _WILD else None
    for word in (form, None if lemma == form else lemma, any_word):
        if word in following:
            child = following[word]
            if child.entries:
                phrases.append((index + 1, child))
            if child.following:
                _extend(wording, child, index + 1, phrases)


def _longest_phrase(
    wording: Wording, phrases: list[tuple[int, Node]], start: int, clause: Clause, lexicon: Lexicon
) -> tuple[Entry | None, int]:
    phrases.sort(key=_END, reverse=True)
    for end, node in phrases:
        entry = choose_sense(node.entries, wording, start, end, clause, lexicon.attitude_words)
        if entry:
            return entry, end
    return None, start
