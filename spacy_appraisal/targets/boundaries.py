"""From the words that the network marks to the words that name a thing."""

from collections.abc import Container, Iterable, Iterator, Sequence

from spacy_appraisal.appraisal.wording import NOMINAL
from spacy_appraisal.targets.collocations import Pair
from spacy_appraisal.targets.leanings import CERTAIN, Leanings
from spacy_appraisal.targets.names import Mention
from spacy_appraisal.targets.post import AppraisedPost, Extent, listed
from spacy_appraisal.text.words import HASHTAG, MENTION, NUMBER, WORD

_NAMING_KINDS = frozenset({WORD, NUMBER, HASHTAG, MENTION})
_FUNCTION_WORDS = frozenset({"DET", "ADP", "CCONJ", "SCONJ", "PART", "AUX", "PRON"})
_BREAKS = frozenset([",", ".", ";", ":", "!", "?", "...", "-", "—", "(", ")"])
_LIKELY_PART = 0.25 * CERTAIN


def is_pronoun(post: AppraisedPost, extent: Extent) -> bool:
    """Whether the words are one pronoun."""
    start, end = extent
    return end - start == 1 and post.tags.coarse[start] in ("PRON", "DET")


def separated(post: AppraisedPost, extents: Iterable[Extent]) -> Iterator[Extent]:
    """The extents, cut at each comma, stop, dash or line break, and after a named owner."""
    for start, end in extents:
        for word in range(start + 1, end - 1):
            if _divides(post, word):
                if start < word:
                    yield start, word
                start = word + 1
        yield start, end


def _divides(post: AppraisedPost, word: int) -> bool:
    forms, _, _, starts, ends = post.words
    if forms[word] == "'s":
        # "Zorvex's batteries" are two things, and "Ben's Pizza" is one.
        return post.tags.coarse[word - 1] == "PROPN" != post.tags.coarse[word + 1]
    return forms[word] == "\n" or (forms[word] in _BREAKS and starts[word + 1] > ends[word])


def trimmed(post: AppraisedPost, extent: Extent, attitudes: Container[int]) -> Extent | None:
    """Without the edges that name nothing: "the lovely *view* of"; None if no word is left.

    attitudes: The words of the post's attitudes.
    """
    start, end = extent
    kinds, coarse = post.words.kinds, post.tags.coarse

    def is_edge(word: int) -> bool:
        if kinds[word] == WORD:
            return coarse[word] in _FUNCTION_WORDS or word in attitudes
        return kinds[word] not in _NAMING_KINDS

    while end - start > 1 and is_edge(start):
        start += 1
    while end - start > 1 and is_edge(end - 1):
        end -= 1
    if kinds[start] not in _NAMING_KINDS or post.words.forms[end - 1] in listed("filler"):
        return None
    if kinds[start] == WORD and coarse[start] in _FUNCTION_WORDS:
        return (start, end) if post.words.forms[start] in listed("referring") else None
    return start, end


def widened(
    post: AppraisedPost,
    extent: Extent,
    leanings: Leanings,
    collocations: Container[Pair],
    attitudes: Container[int],
    aliases: Sequence[Mention],
) -> Extent:
    """With the rest of its hashtag, compound or alias: "#Mira*Vale*", "ice *cream*"."""
    start, end = extent
    forms, kinds, _, starts, _ = post.words
    _, coarse, lemmas, _ = post.tags

    def joins(first: int, second: int, added: int) -> bool:
        if kinds[added] != WORD:
            return kinds[added] == HASHTAG and starts[first] == starts[second]
        if kinds[first] != kinds[second] or added in attitudes:
            return False
        nouns = coarse[first] in NOMINAL and coarse[second] in NOMINAL
        if nouns and (
            leanings.target[added] > _LIKELY_PART or "NOUN" not in coarse[first : second + 1]
        ):
            return True
        return (forms[first], lemmas[second]) in collocations

    while start and joins(start - 1, start, start - 1):
        start -= 1
    while end < len(forms) and joins(end - 1, end, end):
        end += 1
    for alias in aliases:
        if alias.start < end and start < alias.end:
            start, end = min(start, alias.start), max(end, alias.end)
    return start, end
