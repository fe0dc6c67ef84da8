"""Turns a post into the sequence of symbols that its writing patterns are made of."""

from collections.abc import Collection, Iterable
from typing import Final

from spacy_appraisal.appraisal.analysis import ATTITUDES, Mark
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tagging.tags import Tags
from spacy_appraisal.text import words as kinds
from spacy_appraisal.text.words import Words

Vector = tuple[str, ...]
"""One symbol for each word of a post, or of a pattern."""

_PUNCTUATION = "."
_OTHER: Final = "SYMBOL"

# Bouazizi and Ohtsuki's Table II.
_WORD_CLASSES = {
    tag: name
    for name, tags in {
        "ADJECTIVE": "JJ JJR JJS",
        "ADVERB": "RB RBR RBS",
        "CARDINAL": "CD",
        "FOREIGNWORD": "FW",
        "INTERJECTION": "UH",
        "LISTMARKER": "LS",
        "MODAL": "MD",
        "NOUN": "NN NNS NNP NNPS",
        "PRONOUN": "PRP PRP$",
        "SYMBOL": "SYM",
        "VERB": "VB VBD VBG VBN VBP VBZ",
        "WHDETERMINER": "WDT WP WP$ WRB",
    }.items()
    for tag in tags.split()
}

# Taggers disagree on these kinds of word, and no name or address should enter a pattern.
_KIND_TAGS: Final = {
    kinds.PUNCT: _PUNCTUATION,
    kinds.BREAK: _PUNCTUATION,
    kinds.MENTION: "NNP",
    kinds.URL: "SYM",
    kinds.EMAIL: "SYM",
    kinds.EMOJI: "SYM",
    kinds.EMOTICON: "SYM",
}


def _with_possessives(tags: Iterable[str]) -> set[str]:
    """PRP stands for PRP$ too, and WP for WP$, because a saved config doubles every `$`."""
    plain = {tag.rstrip("$") or "$" for tag in tags}
    return plain | {tag + "$" for tag in plain & {"PRP", "WP"}}


class TokenCategories:
    """The three ways in which a word enters a pattern, chosen by its Penn Treebank tag.

    content: The tags whose words become their lemma (the paper's CI).
    function: The tags whose words become their word class (GFI).
    emotional: The tags whose words become their word class with their polarity (EI).
    """

    def __init__(
        self, content: Collection[str], function: Collection[str], emotional: Collection[str]
    ) -> None:
        content, function, emotional = map(_with_possessives, (content, function, emotional))
        self._given = content, function, emotional
        listed = [*content, *function, *emotional]
        if repeated := sorted({tag for tag in listed if listed.count(tag) > 1}):
            raise AppraisalError(f"A tag can be in one token category only: {', '.join(repeated)}.")
        self._emotional = frozenset(emotional)
        self._symbols = {
            _PUNCTUATION: _PUNCTUATION,
            **dict.fromkeys(content, ""),
            **{tag: _WORD_CLASSES.get(tag, tag) for tag in (*function, *emotional)},
        }

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), self._given

    def vector(self, words: Words, tags: Tags, marks: list[Mark]) -> Vector:
        """A post's symbols: "I love it!!" gives PRONOUN POS-VERB PRONOUN and a dot."""
        fine, symbols = list(tags.fine), []
        for index, kind in enumerate(words.kinds):
            if kind != kinds.WORD:
                fine[index] = _KIND_TAGS.get(kind, fine[index])
            symbols.append(self._symbols.get(fine[index], _OTHER) or tags.lemmas[index])
        for mark in marks:
            if mark.label in ATTITUDES and mark.value:
                polarity = "POS-" if mark.value > 0 else "NEG-"
                for index in range(mark.start, mark.end):
                    if fine[index] in self._emotional:
                        symbols[index] = polarity + self._symbols[fine[index]]
        return tuple(symbols)
