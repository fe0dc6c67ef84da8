"""From the words that the network marks to the words that name a thing."""

from typing import Final

from spacy_appraisal.appraisal.wording import NOMINAL
from spacy_appraisal.targets.collocations import Pair
from spacy_appraisal.targets.leanings import CERTAIN, Leanings
from spacy_appraisal.targets.names import Mention
from spacy_appraisal.targets.post import AppraisedPost, Extent, listed
from spacy_appraisal.text.words import HASHTAG, MENTION, NUMBER, WORD

_NAMING_KINDS: Final = frozenset({WORD, NUMBER, HASHTAG, MENTION})
_FUNCTION_WORDS: Final = frozenset({"DET", "ADP", "CCONJ", "SCONJ", "PART", "AUX", "PRON"})
_BREAKS: Final = frozenset([",", ".", ";", ":", "!", "?", "...", "-", "—", "(", ")"])
_FILLERS: Final = listed("filler")
_REFERRING: Final = listed("referring")
_LIKELY_PART: Final = CERTAIN // 4


def is_pronoun(post: AppraisedPost, extent: Extent) -> bool:
    """Whether the words are one pronoun."""
    start, end = extent
    return end - start == 1 and post.tags.coarse[start] in ("PRON", "DET")


def separated(post: AppraisedPost, extents: list[Extent]) -> list[Extent]:
    """The extents, cut at each comma, stop, dash or line break, and after a named owner."""
    parts = []
    for start, end in extents:
        for word in range(start + 1, end - 1):
            if _divides(post, word):
                if start < word:
                    parts.append((start, word))
                start = word + 1
        parts.append((start, end))
    return parts


def _divides(post: AppraisedPost, word: int) -> bool:
    forms, starts, ends = post.words.forms, post.words.starts, post.words.ends
    if forms[word] == "'s":
        # "Zorvex's batteries" are two things, and "Ben's Pizza" is one.
        return post.tags.coarse[word - 1] == "PROPN" != post.tags.coarse[word + 1]
    return forms[word] == "\n" or (forms[word] in _BREAKS and starts[word + 1] > ends[word])


def trimmed(post: AppraisedPost, extent: Extent, attitudes: set[int]) -> Extent | None:
    """Without the edges that name nothing: "the lovely *view* of"; None if no word is left.

    attitudes: The words of the post's attitudes.
    """
    start, end = extent
    kinds, coarse = post.words.kinds, post.tags.coarse
    while end - start > 1 and _is_edge(post, start, attitudes):
        start += 1
    while end - start > 1 and _is_edge(post, end - 1, attitudes):
        end -= 1
    if kinds[start] not in _NAMING_KINDS or post.words.forms[end - 1] in _FILLERS:
        return None
    if kinds[start] == WORD and coarse[start] in _FUNCTION_WORDS:
        return (start, end) if post.words.forms[start] in _REFERRING else None
    return start, end


def _is_edge(post: AppraisedPost, word: int, attitudes: set[int]) -> bool:
    kind = post.words.kinds[word]
    if kind == WORD:
        return post.tags.coarse[word] in _FUNCTION_WORDS or word in attitudes
    return kind not in _NAMING_KINDS


class Compounds:
    """The words of a post that name one thing together.

    attitudes: The words of the post's attitudes.
    """

    def __init__(
        self,
        post: AppraisedPost,
        leanings: Leanings,
        collocations: frozenset[Pair],
        attitudes: set[int],
        aliases: list[Mention],
    ) -> None:
        self._words, self._tags = post.words, post.tags
        self._beliefs = leanings.target
        self._collocations = collocations
        self._attitudes = attitudes
        self._aliases = aliases

    def whole(self, extent: Extent) -> Extent:
        """With the rest of its hashtag, compound or alias: "#Mira*Vale*", "ice *cream*"."""
        start, end = extent
        while start and self._joins(start - 1, start - 1):
            start -= 1
        while end < len(self._words.forms) and self._joins(end - 1, end):
            end += 1
        for alias in self._aliases:
            if alias.start < end and start < alias.end:
                start, end = min(start, alias.start), max(end, alias.end)
        return start, end

    def _joins(self, first: int, added: int) -> bool:
        """Whether `added`, which is `first` or the word after it, belongs with the other."""
        kinds, coarse, second = self._words.kinds, self._tags.coarse, first + 1
        if kinds[added] != WORD:
            starts = self._words.starts
            return kinds[added] == HASHTAG and starts[first] == starts[second]
        if kinds[first] != kinds[second] or added in self._attitudes:
            return False
        if coarse[first] in NOMINAL and coarse[second] in NOMINAL:
            is_name = coarse[first] == coarse[second] == "PROPN"
            if is_name or self._beliefs[added] > _LIKELY_PART:
                return True
        return (self._words.forms[first], self._tags.lemmas[second]) in self._collocations
