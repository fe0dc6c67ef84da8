"""The columns of the teacher's logits, and what a lesson says of each word or piece."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.lang.en import STOP_WORDS

from scripts.lessons.lesson import SENTIMENTS, Lesson
from spacy_appraisal.model.batches import BEGINS, CONTINUES, OUTSIDE

# The word heads come first, as in the student. These are for the whole text.
SENTIMENT, EMOTION, SARCASM = slice(8, 11), slice(11, 17), slice(17, 19)
WIDTH = SARCASM.stop

UNKNOWN = -1

_PRONOUNS = {"it", "this", "that", "these", "those", "they", "them", "he", "she", "you"}
_NEVER_TARGETS = STOP_WORDS - _PRONOUNS


class WordLabels(NamedTuple):
    """A label for each word, or `UNKNOWN`.

    share: The word's share of its target, so that a long target counts no more than a short one.
    """

    span: NDArray[np.int8]
    towards: NDArray[np.int8]
    opinion: NDArray[np.int8]
    share: NDArray[np.float32]


def word_labels(lesson: Lesson, extents: NDArray[np.int32]) -> WordLabels:
    """The labels of the words or pieces that stand at these places in the lesson's text."""
    starts, ends = extents.T
    span, towards, opinion = np.full((3, len(extents)), UNKNOWN, np.int8)
    share = np.zeros(len(extents), np.float32)
    if lesson.all_marked:
        span[starts < ends] = OUTSIDE
    elif lesson.targets:
        # With nothing outside, a corpus of names would teach that all of a tweet is a target.
        words = (lesson.text[start:end].lower() for start, end in extents.tolist())
        span[[word in _NEVER_TARGETS or word in tuple(".,!?:") for word in words]] = OUTSIDE
    for start, end, sentiment in lesson.targets:
        inside = np.flatnonzero((starts < end) & (ends > start))
        span[inside], span[inside[:1]] = CONTINUES, BEGINS
        if sentiment and len(inside):
            towards[inside], share[inside] = SENTIMENTS.index(sentiment), 1 / len(inside)
    if lesson.opinion_words is not None:
        opinion[starts < ends] = 0
        for start, end in lesson.opinion_words:
            opinion[(starts < end) & (ends > start)] = 1
    return WordLabels(span, towards, opinion, share)
