"""The part of speech under which a word is looked up, where the tagger's would mislead."""

from spacy_appraisal.appraisal.analysis import Clause
from spacy_appraisal.appraisal.lexicon import Node
from spacy_appraisal.appraisal.post import NOMINAL, REACH, VERBAL, Post
from spacy_appraisal.appraisal.word_lists import word_list

_ARTICLES = word_list("grammar.article")
_COPULAS = word_list("grammar.copula")
_POSSESSIVES = word_list("grammar.possessive")
_OBJECT_OPENERS = word_list("grammar.object_pronoun") | word_list("grammar.definite") | _ARTICLES


def word_class(post: Post, index: int, node: Node | None, clause: Clause) -> str:
    """A word's part of speech. `node` holds the entries of its form."""
    pos, fine = post.pos[index], post.fine[index]
    if fine in ("VBN", "VBG", "VBD", "RB"):
        if node and "ADJ" in node.classes and _is_adjective(post, index, node):
            return "ADJ"
    elif fine == "MD":
        if post.forms[index - 1] in _ARTICLES or post.forms[index - 1] in _POSSESSIVES:
            return "NOUN"
    elif fine == "NNS" or post.forms[index] == "like":
        if _is_missing_verb(post, index, clause):
            return "VERB"
    elif pos == "PROPN":
        return "ADJ" if node and "ADJ" in node.classes and _describes(post, index) else "NOUN"
    return pos


def _is_adjective(post: Post, index: int, node: Node) -> bool:
    """ "I am annoyed" and "she was kind", unlike "it annoyed me" and "it is pretty old"."""
    follows_copula = post.lemmas[post.before_adverbs(index)] in _COPULAS
    if post.fine[index] == "RB":
        return follows_copula and post.pos[index + 1] not in ("ADJ", "ADV", "VERB", "DET", "NOUN")
    if "VERB" in node.classes or post.forms[index + 1] in _OBJECT_OPENERS:
        return False
    return follows_copula or post.fine[index] != "VBD"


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
