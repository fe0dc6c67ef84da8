"""Finds the lexicon's terms in a post: from left to right, the longest first."""

from spacy_appraisal.appraisal.analysis import Clause
from spacy_appraisal.appraisal.entries import Entry
from spacy_appraisal.appraisal.lexicon import Lexicon, Node
from spacy_appraisal.appraisal.names import is_name
from spacy_appraisal.appraisal.post import Hit, Post
from spacy_appraisal.appraisal.senses import Site, choose_sense, recategorise
from spacy_appraisal.appraisal.word_class import word_class
from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.text.words import HASHTAG, MENTION, TITLE, WORD

_PHRASE_ADVERBS = word_list("grammar.phrase_adverb")


def find_hits(post: Post, lexicon: Lexicon) -> list[Hit]:
    """The terms in a post, each in the sense that it has there. No two overlap."""
    forms, lemmas = post.forms, post.lemmas
    node_of = lexicon.first_words.get
    hits: list[Hit] = []
    clauses = iter(post.clauses)
    clause_end = end = 0
    for start in range(post.length):
        form, lemma = forms[start], lemmas[start]
        by_form = node_of(form)
        by_lemma = None if lemma == form else node_of(lemma)
        if start < end or not (by_form or by_lemma):
            continue
        phrases: list[tuple[int, Node]] = []
        is_term = False
        for node in (by_form, by_lemma):
            if node:
                is_term = is_term or bool(node.entries)
                following = node.following
                if following and (
                    forms[start + 1] in following
                    or lemmas[start + 1] in following
                    or "*" in following
                    or forms[start + 1] == "-"
                    or lemma == "not"
                ):
                    _extend(post, node, start + 1, phrases)
        if not (is_term or phrases):
            continue
        while start >= clause_end:
            clause = next(clauses)
            clause_end = clause.end
        entry = None
        if phrases:
            entry, end = _longest_phrase(post, phrases, start, clause, lexicon)
        if entry is None:
            end = start + 1
            senses = lexicon.senses(
                by_form, by_lemma, word_class(post, start, by_form, by_lemma, clause)
            )
            if not senses:
                continue
            entry = senses[0]
            if entry.when:
                entry = choose_sense(senses, Site(post, start, end, clause, lexicon.attitude_words))
        if entry is None or entry.category == "none":
            continue
        if post.styles[start] & TITLE and is_name(post, start, end, clause, entry):
            continue
        if entry.otherwise:
            entry = recategorise(entry, post, start, end, clause)
        hits.append(Hit(start, end, clause, entry))
    return hits


def _extend(post: Post, node: Node, index: int, phrases: list[tuple[int, Node]]) -> None:
    """Collect the end and the node of each phrase that goes on from `node` at this word."""
    following = node.following
    form = post.forms[index]
    if form not in following and (
        (form == "-" and post.is_joining_hyphen(index))
        or (form in _PHRASE_ADVERBS and post.lemmas[index - 1] == "not")
    ):
        index += 1
        form = post.forms[index]
    lemma = post.lemmas[index]
    any_word = "*" if post.kinds[index] in (WORD, MENTION, HASHTAG) else None
    for word in (form, None if lemma == form else lemma, any_word):
        if word in following:
            child = following[word]
            if child.entries:
                phrases.append((index + 1, child))
            if child.following:
                _extend(post, child, index + 1, phrases)


def _longest_phrase(
    post: Post, phrases: list[tuple[int, Node]], start: int, clause: Clause, lexicon: Lexicon
) -> tuple[Entry | None, int]:
    for end, node in sorted(phrases, key=lambda phrase: -phrase[0]):
        entry = choose_sense(node.entries, Site(post, start, end, clause, lexicon.attitude_words))
        if entry:
            return entry, end
    return None, start
