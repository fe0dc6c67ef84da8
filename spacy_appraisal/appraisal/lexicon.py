"""The lexicon: entries indexed by their words, and how one file's entries change another's."""

from collections.abc import Iterable, Sequence
from functools import cache
from sys import intern
from typing import Final

from spacy_appraisal.appraisal.analysis import ATTITUDES
from spacy_appraisal.appraisal.entries import CONTEXTS, LABELS, Entry, term_words
from spacy_appraisal.appraisal.lexicon_files import read_entries
from spacy_appraisal.appraisal.wording import GRAMMAR
from spacy_appraisal.core.storage import DATA

# The tagger confuses these with one another, but seldom with a preposition or a pronoun.
_OPEN_CLASSES: Final = frozenset({"ADJ", "ADV", "NOUN", "VERB", "INTJ", "X"})
_NOTHING: Final[frozenset[str]] = frozenset()
_HYPHEN: Final = frozenset({"-"})
_AFTER_NOT: Final = _HYPHEN | GRAMMAR.phrase_adverb

ANY_WORD: Final = "*"


class Node:
    """The entries of the words read so far, and the words that can continue them.

    skipped: The words that a phrase passes over here: a hyphen, and adverbs after "not".
    """

    __slots__ = ("entries", "following", "skipped")

    def __init__(self, word: str) -> None:
        self.entries: list[Entry] = []
        self.following: dict[str, Node] = {}
        self.skipped = _AFTER_NOT if word == "not" else _HYPHEN


_NO_WORD: Final = Node("")


class FirstWord:
    """All that can be known beforehand about a form and lemma at which a term may start.

    is_adjective, is_verb: Whether the form is listed as one.
    lemma_is_verb: Whether the word is an inflection of a listed verb.
    has_meaning: Whether it may be a term alone.
    phrases: The nodes from which phrases go on.
    seconds: The words that may follow it in a phrase.
    is_open: Whether a term may start here whatever word comes next.
    deciding: The second words that need no third, or after which any third may come.
    thirds: The words that may follow the other second words.
    """

    __slots__ = (
        *("seconds", "is_open", "has_meaning", "phrases", "deciding", "thirds", "is_adjective"),
        *("is_verb", "lemma_is_verb", "_senses", "_of_form", "_of_lemma"),
    )

    def __init__(self, form: Node, lemma: Node) -> None:
        self._of_form = form.entries
        self._of_lemma = lemma.entries
        self._senses: dict[str, list[Entry]] = {}
        self.is_adjective = any(entry.pos == "ADJ" for entry in form.entries)
        self.is_verb = any(entry.pos == "VERB" for entry in form.entries)
        self.lemma_is_verb = any(entry.pos == "VERB" for entry in lemma.entries)
        self.has_meaning = any(entry.category != "none" for entry in form.entries + lemma.entries)
        self.phrases: tuple[Node, ...] = tuple([node for node in (form, lemma) if node.following])
        self.seconds = self.deciding = self.thirds = _NOTHING
        for node in self.phrases:
            self._add_phrases(node)
        self.is_open = self.has_meaning or ANY_WORD in self.seconds

    def _add_phrases(self, node: Node) -> None:
        deciding = set(node.skipped)
        thirds: set[str] = set()
        for word, second in node.following.items():
            if second.entries or ANY_WORD in second.following:
                deciding.add(word)
            else:
                thirds.update(second.following, second.skipped)
        self.seconds = self.seconds.union(node.following, node.skipped)
        self.deciding = self.deciding.union(deciding)
        self.thirds = self.thirds.union(thirds)

    def senses(self, pos: str) -> list[Entry]:
        """The entries that the word may have under a tag, the likeliest first."""
        senses = self._senses.get(pos)
        if senses is None:
            senses = self._senses[pos] = _rank_senses(self._of_form, self._of_lemma, pos)
        return senses


class Lexicon:
    """Entries in a tree of their words. Its entries do not change once it is built.

    first_words: The words that start a term, for a text's word that is its own lemma.
    attitude_words: The words that can carry attitude wherever they stand.
    """

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = tuple(map(_with_shared_names, entries))
        root = Node("")
        for entry in sorted(self.entries, key=_precedence):
            node = root
            for word in term_words(entry.term):
                node = node.following.get(word) or _add_word(node, word)
            node.entries.append(entry)
        self._nodes = root.following
        self.first_words = {word: FirstWord(node, _NO_WORD) for word, node in self._nodes.items()}
        self._inflected: dict[tuple[Node, Node], FirstWord] = {}
        self.attitude_words = frozenset(
            entry.term
            for entry in self.entries
            if _is_attitude(entry) and entry.when in ("", "predicate", "head")
        )

    def inflected(self, form: str, lemma: str) -> FirstWord:
        """What starts at a word whose lemma is in `first_words`, and is not its form."""
        # The keys are the lexicon's own nodes, so the cache is bounded.
        key = self._nodes.get(form, _NO_WORD), self._nodes[lemma]
        word = self._inflected.get(key)
        if word is None:
            word = self._inflected[key] = FirstWord(key[0], key[1])
        return word

    def __reduce__(self) -> tuple[type["Lexicon"], tuple[tuple[Entry, ...]]]:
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


def _with_shared_names(entry: Entry) -> Entry:
    """Shared strings stay in the processor's cache, where 10,000 copies of "ADJ" would not."""
    term, pos, category, finer, value, otherwise, when, evaluates, invoked = entry
    pos, category, finer = intern(pos), intern(category), intern(finer)
    otherwise, when, evaluates = intern(otherwise), intern(when), intern(evaluates)
    return Entry(intern(term), pos, category, finer, value, otherwise, when, evaluates, invoked)


def _add_word(node: Node, word: str) -> Node:
    child = node.following[intern(word)] = Node(word)
    return child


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


def _is_attitude(entry: Entry) -> bool:
    return LABELS[entry.category] in ATTITUDES
