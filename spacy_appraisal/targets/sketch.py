"""A shallow parse: a post as a short string of phrases, in the letters of `symbols.py`."""

import re
from bisect import bisect_right

from spacy_appraisal.tagging.tags import Tags
from spacy_appraisal.targets.symbols import word_class
from spacy_appraisal.text.words import Words

Extent = tuple[int, int]
"""The index of a first word, and the index after a last one."""

# Every repeat that can fail is bounded, which keeps the time linear.
_SKIPPED = r"(?:[Rnd]|[Dz9]{0,3}t(?![NPZB']))*"
_MODIFIER = (
    r"[JARn9]|[NP]-(?=[JAGE])|(?=[GE,&u-])(?:"
    r"(?<=[D$z'JA-])[GE]|(?<=[D$]R)[GE]|(?<![^.,&If])E(?=N)"
    r"|(?<=[JA9RGE])-(?![Dz$p])|(?<=[JA])[,&u]{1,2}(?=R?[JAE]))"
)
NOUNS = r"@|#\+*|[NPZt](?:[NZt+]|(?<!Z)P|(?<=P)9|-[NPZ]){0,5}"
# In "was great, friendly staff" the first adjective is not the staff's.
_PREDICATIVE = (
    r"(?=[JA][,&u#@])(?:(?<=[NPBCb])|(?<=[NPBCb][Rn])|(?<=[BC][Rn]R)|(?<=[BC][JA][,&]))[JA]"
)
# Most words are a phrase of their own, and trying them first saves time.
_ALONE = r"[.,:IfTVBbCHMK&uwsUep]"
_PHRASE = re.compile(
    rf"{_ALONE}|{_SKIPPED}(?:{_PREDICATIVE}"
    rf"|(?P<N>[D$z]{{0,3}}(?:{_MODIFIER}){{0,9}}"
    rf"(?:(?=[@#]|[^'.]{{1,11}}')(?P<owner>{NOUNS})(?:'(?:{_MODIFIER}){{0,6}}|(?<=[@#+])(?=N)))?(?P<nouns>{NOUNS})'?)"
    r"|(?P<p>z(?![JA9])|p)|[D$z]{0,3}[Rn]{0,3}.)"
)


class Sketch:
    """A post's phrases. "The new screen is really great" has the outline `NBA`.

    symbols: A letter for each word, and a closing full stop.
    outline: A letter for each phrase. A noun phrase is `N`; adverbs and times are left out.
        Full stops follow, so that a rule can look ahead.
    phrases: The match in `symbols` behind each letter of the outline.
    """

    __slots__ = ("_ends", "outline", "phrases", "symbols", "tags", "words")

    def __init__(self, words: Words, tags: Tags, symbols: str) -> None:
        self.words = words
        self.tags = tags
        self.symbols = symbols
        self.phrases = phrases = list(_PHRASE.finditer(symbols))
        self.outline = "".join([phrase.lastgroup or phrase[0][-1] for phrase in phrases]) + ".."
        self._ends = list(map(re.Match.end, phrases))

    def phrase_at(self, word: int) -> int:
        """The phrase that holds a word. A skipped word belongs to the phrase after it."""
        return bisect_right(self._ends, word)

    def core(self, phrase: int) -> Extent:
        """A noun phrase's nouns, without determiners and adjectives; else its last word."""
        end = self._ends[phrase]
        return self.phrases[phrase].span("nouns") if self.outline[phrase] == "N" else (end - 1, end)

    def head(self, phrase: int) -> str:
        """The lemma of a noun phrase's last word, or the form of another phrase's."""
        last = self.core(phrase)[1] - 1
        if last == len(self.words.forms):
            return ""
        return (self.tags.lemmas if self.outline[phrase] == "N" else self.words.forms)[last]

    def has_attitude(self, phrase: int) -> bool:
        """Whether the phrase holds an attitude adjective: "a great view"."""
        return "A" in self.phrases[phrase][0]

    def is_verdict(self, phrase: int) -> bool:
        """Whether a noun phrase stands for something still to be named: "the best thing"."""
        superlative = self.tags.fine[self.core(phrase)[1] - 1] in ("JJS", "RBS")
        return superlative or self.head(phrase) in word_class("verdict")

    def is_empty(self, phrase: int) -> bool:
        """Whether a noun phrase names nothing: "a good thing", "a total disaster"."""
        start, end = self.core(phrase)
        nouns = self.symbols[start:end]
        if nouns == "N":
            head = self.tags.lemmas[start]
            return head in word_class("light") or head in word_class("vague")
        return not nouns.strip("Z")
