"""The lexicon: entries indexed by their words, and how one file's entries change another's."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from spacy_appraisal.appraisal.analysis import ATTITUDES
from spacy_appraisal.appraisal.entries import CONTEXTS, LABELS, Entry, term_words
from spacy_appraisal.appraisal.lexicon_files import read_entries
from spacy_appraisal.appraisal.wording import GRAMMAR
from spacy_appraisal.core.storage import DATA

# The tagger confuses these with one another, but seldom with a preposition or a pronoun.
_OPEN_CLASSES = frozenset({"ADJ", "ADV", "NOUN", "VERB", "INTJ", "X"})
_NOTHING: frozenset[str] = frozenset()


class Node:
    """The entries of the words read so far, and the words that can continue them.

    next: The words worth following: those of `following`, those that a phrase skips, and `*`
        if any word can come next.
    starts_term: For a first word, whether a term may start there whatever word comes next.
    is_unfinished: Whether one of the words of `next` must follow.
    """

    __slots__ = ("entries", "parts_of_speech", "following", "next", "starts_term", "is_unfinished")

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.parts_of_speech: tuple[str, ...] = ()
        self.following: dict[str, Node] = {}
        self.next = _NOTHING
        self.starts_term = self.is_unfinished = False


NO_WORD = Node()
"""The node of a word that starts no term."""


class _Senses(dict[tuple[Node, Node, str], list[Entry]]):
    """The entries that a word may have, the likeliest first, by its form, lemma and tag.

    Its keys are the lexicon's own words and tags, so it is bounded.
    """

    def __missing__(self, key: tuple[Node, Node, str]) -> list[Entry]:
        form, lemma, pos = key
        senses = self[key] = _rank_senses(form.entries, lemma.entries, pos)
        return senses


class Lexicon:
    """Entries in a tree of their words. It does not change once it is built."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = tuple(entries)
        root = Node()
        inner: dict[Node, str] = {}
        for entry in sorted(self.entries, key=_precedence):
            node, last = root, ""
            for word in term_words(entry.term):
                inner[node] = last
                node = node.following.get(word) or node.following.setdefault(word, Node())
                last = word
            node.entries.append(entry)
            node.parts_of_speech += (entry.pos,)
        for node, word in inner.items():
            skipped = GRAMMAR.phrase_adverb if word == "not" else _NOTHING
            node.next = frozenset({*node.following, "-", *skipped})
            node.is_unfinished = not node.entries and "*" not in node.following
        self.first_words = root.following
        for node in self.first_words.values():
            node.starts_term = "*" in node.following or _has_meaning(node)
        self.attitude_words = frozenset(
            entry.term
            for entry in self.entries
            if _is_attitude(entry) and entry.when in ("", "predicate", "head")
        )
        self.senses = _Senses()

    def __reduce__(self) -> tuple[Any, ...]:
        return Lexicon, (self.entries,)


@cache
def packaged_lexicon() -> Lexicon:
    """The lexicon that comes with the library."""
    paths = sorted((DATA / "lexicon").glob("*.csv"))
    return Lexicon(entry for path in paths for entry in read_entries(path))


def revise(entries: Iterable[Entry], changes: Sequence[Entry]) -> list[Entry]:
    """The entries after a user's changes.

    A change replaces all of its term's rows, or only those with its `pos` and `when` where it
    gives them. `remove` leaves a `none` row for a single word, which would otherwise be read
    as its lemma or as another part of speech.
    """
    replaced = {(term_words(change.term), change.pos, change.when) for change in changes}
    terms = {words for words, _, _ in replaced}

    def stays(entry: Entry) -> bool:
        words = term_words(entry.term)
        return words not in terms or replaced.isdisjoint(
            (words, pos, when) for pos in ("", entry.pos) for when in ("", entry.when)
        )

    added = [
        change._replace(category="none") if change.category == "remove" else change
        for change in changes
        if change.category != "remove" or len(term_words(change.term)) == 1
    ]
    return added + list(filter(stays, entries))


def _precedence(entry: Entry) -> tuple[int, bool, bool]:
    """A narrower context beats a wider one, and `none` blocks only what is less specific."""
    return (*CONTEXTS, "").index(entry.when), not entry.pos, entry.category == "none"


def _rank_senses(of_form: list[Entry], of_lemma: list[Entry], pos: str) -> list[Entry]:
    """Rows for the word's part of speech or, where it has none, attitudes for another."""
    fitting = [entry for entry in of_form + of_lemma if entry.pos in ("", pos)]
    if pos not in _OPEN_CLASSES:
        return fitting
    if any(entry.pos and _is_attitude(entry) for entry in fitting):
        # After "is", a noun looks like an adjective: "it's rubbish".
        nouns = (entry for entry in of_form if pos == "ADJ" and entry.pos == "NOUN")
        return fitting + [entry._replace(when=entry.when or "predicate") for entry in nouns]
    # An inflection rules some out: "fines" is no adjective, and "wondering" no noun.
    inflected = [entry for entry in of_lemma if entry.pos == "VERB" or pos in ("ADJ", "ADV")]
    return fitting + list(filter(_is_attitude, of_form + inflected))


def _has_meaning(node: Node) -> bool:
    return any(entry.category != "none" for entry in node.entries)


def _is_attitude(entry: Entry) -> bool:
    return LABELS[entry.category] in ATTITUDES
