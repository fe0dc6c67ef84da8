"""A text with all that is known of it, and respelling that keeps its marks in place."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scripts.corpora import Extent, Marked
from spacy_appraisal.model.batches import SENTIMENTS as SENTIMENTS

SINCERE_EMOTIONS = ("happiness", "love", "sadness", "anger", "hate", "neutral")
SARCASM = ("sarcasm", "plain")

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "`": "'", "``": '"', "''": '"'}
_TREEBANK_MARK = re.compile(r"-[LR]RB-|``?|''")
_TOKENISER_SPACE = re.compile(
    r"""[ ](?=[.,!?%)]|[:;][ ]|n't\b|'[ ]?(?:[smdt]|ll|re|ve)\b)
    | (?<=[($\#@])[ ] | (?<=[ ]')[ ](?=(?:[smdt]|ll|re|ve)\b)""",
    re.VERBOSE | re.IGNORECASE,
)


class Lesson(NamedTuple):
    """For each task on the whole text, the labels that it may have; none where that is unknown.

    source: The corpus, or the kind of our own text.
    all_marked: Whether a word outside `targets` is known to be no target.
    opinion_words: The words that carry an opinion; None where they are unknown.
    """

    text: str
    source: str
    sentiment: tuple[str, ...] = ()
    emotion: tuple[str, ...] = ()
    sarcasm: tuple[str, ...] = ()
    targets: tuple[Marked, ...] = ()
    all_marked: bool = False
    opinion_words: tuple[Extent, ...] | None = None


def substitute(
    pattern: re.Pattern[str], replace: Callable[[str], str], text: str
) -> tuple[str, list[int]]:
    """`pattern.sub`, and where each offset of the old text, its end included, is in the new."""
    result = ""
    offsets: list[int] = []
    for match in pattern.finditer(text):
        kept = text[len(offsets) : match.start()]
        offsets += range(len(result), len(result) + len(kept))
        result += kept
        offsets += [len(result)] * len(match[0])
        result += replace(match[0])
    rest = text[len(offsets) :]
    offsets += range(len(result), len(result) + len(rest) + 1)
    return result + rest, offsets


def respelt(lesson: Lesson, pattern: re.Pattern[str], replace: Callable[[str], str]) -> Lesson:
    """The lesson with each match replaced."""
    text, moved = substitute(pattern, replace, lesson.text)
    targets = tuple(Marked(moved[start], moved[end], label) for start, end, label in lesson.targets)
    words = lesson.opinion_words and tuple((moved[a], moved[b]) for a, b in lesson.opinion_words)
    return lesson._replace(text=text, targets=targets, opinion_words=words)


def as_typed(lesson: Lesson) -> Lesson:
    """A tokenised text as its writer would have typed it: `do n't go !` gives `don't go!`."""
    lesson = respelt(lesson, _TREEBANK_MARK, lambda mark: _BRACKETS[mark])
    return respelt(lesson, _TOKENISER_SPACE, lambda space: "")


def leaning(counts: NDArray[np.number]) -> NDArray[np.float32]:
    """Logits that stand for how often a source gives each sentiment, from counts on the last axis.

    Added in training and not afterwards, they spare a network from learning that hotels are
    always praised, or that nothing in a review is neutral.
    """
    shares = counts / np.maximum(counts.sum(-1, keepdims=True), 1)
    return (0.6 * np.log(shares + 0.03)).astype(np.float32)
