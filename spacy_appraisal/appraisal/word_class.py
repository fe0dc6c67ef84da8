"""The part of speech under which a word is looked up, where the tagger's would mislead."""

from spacy_appraisal.appraisal.analysis import Clause
from spacy_appraisal.appraisal.lexicon import Node
from spacy_appraisal.appraisal.post import FINITE, NOMINAL, REACH, VERBAL, Post
from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.text.words import WORD

_ARTICLES = word_list("grammar.article")
_COPULAS = word_list("grammar.copula")
_POSSESSIVES = word_list("grammar.possessive")
_NOUN_OPENERS = _ARTICLES | _POSSESSIVES
_OBJECT_OPENERS = word_list("grammar.object_pronoun") | word_list("grammar.definite") | _ARTICLES


def word_class(post: Post, index: int, node: Node | None, stem: Node | None, clause: Clause) -> str:
    """A word's part of speech. `node` holds the entries of its form, and `stem` of its lemma."""
    pos, fine = post.pos[index], post.fine[index]
    if post.forms[index] == "like":
        if _follows_subject(post, index) or _is_missing_verb(post, index, clause):
            return "VERB"
    elif fine in ("VBN", "VBG", "VBD", "VB", "RB"):
        if node and "ADJ" in node.classes and _is_adjective(post, index, node):
            return "ADJ"
    elif fine == "MD":
        if post.forms[index - 1] in _NOUN_OPENERS or post.fine[index + 1] == "VBZ":
            return "NOUN"
    elif fine == "NNS":
        if (stem and _is_verb_in_s(post, index, stem)) or _is_missing_verb(post, index, clause):
            return "VERB"
    elif pos == "PROPN":
        return "ADJ" if node and "ADJ" in node.classes and _describes(post, index) else "NOUN"
    elif pos == "PUNCT" and post.kinds[index] == WORD:
        return "X"
    return pos


def _follows_subject(post: Post, index: int) -> bool:
    """Where only a verb fits: "I really like", "don't like", "would anyone like"."""
    before = post.before_adverbs(index)
    if post.forms[before] in ("i", "we", "they"):
        return post.lemmas[before - 1] != "be"
    auxiliary = before - 1 if post.pos[before] == "PRON" else before
    return post.pos[auxiliary] == "AUX" and post.lemmas[auxiliary] in ("do", "would")


def _is_adjective(post: Post, index: int, node: Node) -> bool:
    """ "I am annoyed" and "she was kind", unlike "it annoyed me" and "it is pretty old"."""
    follows_copula = post.lemmas[post.before_adverbs(index)] in _COPULAS
    if post.fine[index] == "RB":
        return follows_copula and post.pos[index + 1] not in ("ADJ", "ADV", "VERB", "DET", "NOUN")
    if post.fine[index] == "VB":
        return follows_copula and post.forms[index + 1] not in _OBJECT_OPENERS
    if "VERB" in node.classes or post.forms[index + 1] in _OBJECT_OPENERS:
        return False
    return follows_copula or post.fine[index] != "VBD"


def _is_verb_in_s(post: Post, index: int, stem: Node) -> bool:
    """A verb after its subject looks like a plural: "the report suggests that ..."."""
    if "VERB" not in stem.classes or post.pos[index - 1] not in (*NOMINAL, "PUNCT"):
        return False
    return post.forms[index + 1] == "that" and post.fine[index + 2] not in FINITE


def _is_missing_verb(post: Post, index: int, clause: Clause) -> bool:
    """A clause with a subject and no other verb: "this track slaps", "my kids like the park"."""
    if post.pos[index - 1] not in NOMINAL or clause.end - clause.start > REACH:
        return False
    if not VERBAL.isdisjoint(post.pos[clause.start : clause.end]):
        return False
    subject = post.forms[max(clause.start, index - 4) : index]
    if post.forms[index] == "like":
        is_owned = not _POSSESSIVES.isdisjoint(subject) or "the" in subject
        return is_owned and post.fine[index - 1] == "NNS"
    return "this" in subject or "that" in subject


def _describes(post: Post, index: int) -> bool:
    """A capital makes the tagger take "Great" in "Great Xbox game" for a name."""
    return post.pos[index + 1] in NOMINAL or post.lemmas[index - 1] in _COPULAS
