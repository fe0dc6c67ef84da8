"""What the rules work on: a text's tagged words, and the lexicon's hits among them."""

from typing import Final

from spacy_appraisal.appraisal.analysis import ATTITUDES, Clause
from spacy_appraisal.appraisal.entries import LABELS, Entry
from spacy_appraisal.core.word_lists import lists_in
from spacy_appraisal.tagging.tags import Tags
from spacy_appraisal.text.words import Words

REACH: Final = 12
"""How far most rules look back or ahead. Every rule has a limit, which keeps time linear."""

NOMINAL: Final = frozenset({"NOUN", "PROPN"})
NOUN_OR_PRONOUN: Final = NOMINAL | {"PRON"}
ENDS_SUBJECT: Final = NOUN_OR_PRONOUN | {"AUX"}
VERBAL: Final = frozenset({"VERB", "AUX"})
FINITE: Final = frozenset({"VBZ", "VBP", "VBD", "MD"})

GRAMMAR: Final = lists_in("grammar")
NOUNS: Final = lists_in("nouns")

_MARGIN: Final[tuple[str, ...]] = ("",) * 5
_NO_WORDS: Final[frozenset[str]] = frozenset()
_BEFORE_OPENING: Final = frozenset({"CCONJ", "INTJ", "PUNCT"})


class TaggedWording:
    """A text's `Words` and `Tags` side by side.

    The lists of strings end in empty ones, so a rule may look a few words past either end.

    bounds: The index of each sentence's first word, and then the number of words.
    asides: For the mark that opens an aside ("not, I think, good"), the word after its close.
    has_quotes: Whether any clause is quoted.
    attitude_words: The words that can carry attitude in the lexicon that is being matched.
    """

    __slots__ = (
        *("length", "forms", "kinds", "styles", "starts", "ends"),
        *("fine", "pos", "lemmas", "bounds", "clauses", "asides", "has_quotes", "attitude_words"),
    )

    def __init__(self, words: Words, tags: Tags) -> None:
        forms, kinds, self.styles, self.starts, self.ends = words
        fine, coarse, lemmas, sentence_starts = tags
        self.length = length = len(forms)
        self.forms = [*forms, *_MARGIN]
        self.kinds = [*kinds, *_MARGIN]
        self.fine = [*fine, *_MARGIN]
        self.pos = [*coarse, *_MARGIN]
        self.lemmas = [*lemmas, *_MARGIN]
        self.bounds = [*sentence_starts, length]
        self.clauses: list[Clause] = []
        self.asides: dict[int, int] = {}
        self.has_quotes = False
        self.attitude_words: frozenset[str] = _NO_WORDS

    def before_adverbs(self, index: int) -> int:
        """The word before any adverbs and negators that precede a word; -1 if there is none."""
        before = index - 1
        while before > index - 5 and (self.pos[before] == "ADV" or self.lemmas[before] == "not"):
            before -= 1
        return before

    def is_joining_hyphen(self, index: int) -> bool:
        """Whether the word is the hyphen of "well-made", as opposed to a dash."""
        return (
            self.forms[index] == "-"
            and 0 < index < self.length - 1
            and self.ends[index - 1] >= self.starts[index]
            and self.ends[index] >= self.starts[index + 1]
        )

    def opening(self, start: int, end: int) -> int:
        """A clause's first word after any addressee, conjunction, interjection or mark."""
        last = end - 1 if end <= start + REACH else start + REACH
        while start < last and (
            self.pos[start] in _BEFORE_OPENING
            or self.forms[start] in GRAMMAR.connective
            or self.forms[start][0] == "@"
        ):
            start += 1
        return start

    def has_finite_verb(self, start: int, end: int) -> bool:
        """Whether one of these words is a verb with tense, or a modal."""
        return not FINITE.isdisjoint(self.fine[start:end])


class Hit:
    """An entry found in a text, whose score the rules then change. It is stored as a `Mark`.

    negator: The index of the word that turned it round, or -1. Only `negation` decides that.
    source: The words of another person who holds the attitude.
    position: Its index among the stored marks, or -1 until it is known to be one.
    """

    __slots__ = (
        *("start", "end", "clause", "entry", "label", "is_attitude"),
        *("score", "negator", "modifiers", "source", "position"),
    )

    def __init__(self, start: int, end: int, clause: Clause, entry: Entry) -> None:
        self.start = start
        self.end = end
        self.clause = clause
        self.entry = entry
        self.label = LABELS[entry.category]
        self.is_attitude = self.label in ATTITUDES
        self.score = entry.value if self.is_attitude else 0.0
        self.negator = -1
        self.modifiers: tuple[Hit, ...] = ()
        self.source: tuple[int, int] | None = None
        self.position = -1

    def scale(self, factor: float, cause: "Hit | None" = None) -> None:
        """Multiply the score, and keep the hit that is the reason."""
        self.score *= factor
        if cause is not None and cause not in self.modifiers:
            self.modifiers += (cause,)
