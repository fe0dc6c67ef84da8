"""A shallow parse: a post as a short string of phrases, in the letters of `symbols.py`."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterable, Sequence

from spacy_appraisal.appraisal.analysis import ATTITUDES, Mark
from spacy_appraisal.normalization.words import HASHTAG, Words
from spacy_appraisal.tagging.tags import Tags
from spacy_appraisal.targets.symbols import symbols_of

Extent = tuple[int, int]
"""The index of a first word, and the index after a last one."""

# Every repeat that can fail is bounded, which keeps the time linear.
_SKIPPED = r"(?:[Rnd]|[Dz9]{0,3}t(?![NPZB']))*"
_MODIFIER = (
    r"[JAR9]|(?<=[D$z'JA-])[GE]|(?<=[D$]R)[GE]|(?<=[JA9RGE])-(?![Dz$p])|[NP]-(?=[JAGE])"
    r"|(?<=[JA])[,&u]{1,2}(?=R?[JA])"
)
NOUNS = r"@|#\+*|[NPZt](?:[NPZt+]|(?<=P)9|-[NPZ]){0,5}"
# In "was great, friendly staff" the first adjective is not the staff's.
_PREDICATIVE = r"(?:(?<=[NPBCb])|(?<=[NPBCb][Rn])|(?<=[BC][Rn]R)|(?<=[BC][JA][,&]))[JA](?=[,&u])"
_PHRASE = re.compile(
    rf"{_SKIPPED}(?:(?P<J>{_PREDICATIVE})"
    rf"|(?P<N>[D$z]{{0,3}}(?:{_MODIFIER}){{0,9}}"
    rf"(?:(?P<owner>{NOUNS})(?:'(?:{_MODIFIER}){{0,6}}|(?<=[@#+])(?=[NZ])))?(?P<nouns>{NOUNS}))"
    r"|(?P<p>z(?![JA9])|p)|[D$z]{0,3}[Rn]{0,3}(?P<other>.))"
)
_COMPOUNDABLE = re.compile(r"[JGEV](?=[NPtd])|[NP](?=[dG])")


class Sketch:
    """A post's phrases. "The new screen is really great" has the outline `NBA.`.

    symbols: A letter for each word, and a closing full stop.
    outline: A letter for each phrase. A noun phrase is `N`; adverbs and times are left out.
    phrases: The match in `symbols` behind each letter of the outline.
    """

    __slots__ = ("_ends", "outline", "phrases", "symbols", "tags", "words")

    def __init__(self, words: Words, tags: Tags, symbols: str) -> None:
        self.words = words
        self.tags = tags
        self.symbols = symbols
        self.phrases = phrases = list(_PHRASE.finditer(symbols))
        self.outline = "".join([phrase["other"] or phrase.lastgroup or "" for phrase in phrases])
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
        last = self._ends[phrase] - 1
        if last == len(self.words.forms):
            return ""
        return (self.tags.lemmas if self.outline[phrase] == "N" else self.words.forms)[last]

    def has_attitude(self, phrase: int) -> bool:
        """Whether the phrase holds an attitude adjective: "a great view"."""
        return "A" in self.phrases[phrase][0]


def read_symbols(
    words: Words,
    tags: Tags,
    marks: Sequence[Mark],
    collocations: Container[tuple[str, str]],
    names: Iterable[Extent] = (),
) -> str:
    """The words' symbols, corrected by what is known of attitudes, compounds and names."""
    plain = symbols_of(words, tags) + "."
    symbols = list(plain)
    forms = words.forms
    for match in _COMPOUNDABLE.finditer(plain):
        first = match.start()
        if (forms[first], tags.lemmas[first + 1]) in collocations:
            symbols[first : first + 2] = "NN"
    if HASHTAG in words.kinds:
        _join_hashtags(symbols, words, marks)
    for mark in marks:
        start, end = mark.start, mark.end
        if mark.label in ATTITUDES:
            symbols[start:end] = "R" * (end - start - 1) + _attitude_symbol(plain, words, mark)
        elif _is_adverbial(plain, mark):
            symbols[start:end] = ("n" if mark.category == "deny" else "R") * (end - start)
    if "rt" in forms or "via" in forms:
        drop_sources(symbols, forms)
    for start, end in names:
        if symbols[start] not in "@#+.":
            symbols[start:end] = "P" + "+" * (end - start - 1)
    return "".join(symbols)


def _join_hashtags(symbols: list[str], words: Words, marks: Sequence[Mark]) -> None:
    """A hashtag is one name (#TaylorSwift), unless it is a remark (#lovemyphone)."""
    starts = words.starts
    remarks = {starts[mark.start] for mark in marks if mark.label in ATTITUDES}
    for index, kind in enumerate(words.kinds):
        if kind == HASHTAG and starts[index] not in remarks:
            symbols[index] = "+" if index and starts[index - 1] == starts[index] else "#"


def drop_sources(symbols: list[str], forms: Sequence[str]) -> None:
    """S2: who is retweeted or credited is not talked about: "RT @zorvex:", "via @zorvex"."""
    for index, form in enumerate(forms):
        if form in ("rt", "via") and symbols[index + 1] == "@":
            symbols[index + 1] = "."


def _is_adverbial(symbols: str, mark: Mark) -> bool:
    """Grading and denying phrases act as adverbs: "a bit slow", "far from clean"."""
    if mark.end - mark.start > 1:
        return mark.label == "GRADUATION" or mark.category == "deny"
    return mark.label == "GRADUATION" and symbols[mark.end] in "JR" and symbols[mark.start] != "D"


def _attitude_symbol(symbols: str, words: Words, mark: Mark) -> str:
    """The part that an attitude plays, whether it is one word or an idiom."""
    first, last = symbols[mark.start], symbols[mark.end - 1]
    before = symbols[max(mark.start - 4, 0) : mark.start].rstrip("Rn")[-1:] or "."
    if words.kinds[mark.start] == HASHTAG and before not in "BCbDp$z":
        return "e" if symbols[mark.end] in ".eU@" or first != "J" else "A"
    if mark.evaluates:
        if first in "GE":
            return first
        if before in "D$" and last in "NP":
            return "Z" if mark.end - mark.start == 1 else "V"
        return "A" if before in "Bb" else "V"
    if first == "e":
        return "A" if before in "BCb" and words.forms[mark.start].isalpha() else "e"
    if mark.end - mark.start == 1 and first == "R":
        return "A" if before in "BCb" and symbols[mark.end] not in "JEG" else "R"
    if last in "NPt" or before in "D$" and symbols[mark.end] not in "NPJt,&-":
        return "Z"
    return "V" if first in "VCKMH" and before not in "BbD" else "A"
