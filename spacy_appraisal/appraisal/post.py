"""What the rules work on: a post's tagged words, and the lexicon's hits among them."""

from spacy_appraisal.appraisal.analysis import ATTITUDES, Clause
from spacy_appraisal.appraisal.entries import LABELS, Entry
from spacy_appraisal.tagging.tags import Tags
from spacy_appraisal.text.words import Words

REACH = 12
"""The most words that a rule looks back or ahead, which keeps time linear in a post's length."""

NOMINAL = frozenset({"NOUN", "PROPN"})
VERBAL = frozenset({"VERB", "AUX"})
FINITE = frozenset({"VBZ", "VBP", "VBD", "MD"})

_MARGIN = ("",) * 4


class Post:
    """A post's `Words` and `Tags` side by side.

    The lists of strings end in empty ones, so a rule may look a few words past either end.
    """

    __slots__ = (
        *("length", "forms", "kinds", "styles", "starts", "ends"),
        *("fine", "pos", "lemmas", "sentence_starts", "clauses"),
    )

    def __init__(self, words: Words, tags: Tags) -> None:
        self.length = len(words.forms)
        self.forms = [*words.forms, *_MARGIN]
        self.kinds = [*words.kinds, *_MARGIN]
        self.styles = [*words.styles, 0, 0]
        self.starts = words.starts
        self.ends = words.ends
        self.fine = [*tags.fine, *_MARGIN]
        self.pos = [*tags.coarse, *_MARGIN]
        self.lemmas = [*tags.lemmas, *_MARGIN]
        self.sentence_starts = tags.sentence_starts
        self.clauses: list[Clause] = []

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


class Hit:
    """An entry found in a post, whose score the rules then change.

    negator: The index of the word that negates it, or -1.
    """

    __slots__ = (
        *("start", "end", "clause", "entry", "label", "is_attitude"),
        *("score", "negator", "modifiers", "source"),
    )

    def __init__(self, start: int, end: int, clause: Clause, entry: Entry) -> None:
        self.start = start
        self.end = end
        self.clause = clause
        self.entry = entry
        self.label = label = LABELS[entry.category]
        self.is_attitude = label in ATTITUDES
        self.score = entry.value if self.is_attitude else 0.0
        self.negator = -1
        self.modifiers: list[Hit] = []
        self.source: tuple[int, int] | None = None

    def scale(self, factor: float, cause: "Hit | None" = None) -> None:
        """Multiply the score, and keep the hit that is the reason."""
        self.score *= factor
        if cause is not None and cause not in self.modifiers:
            self.modifiers.append(cause)
