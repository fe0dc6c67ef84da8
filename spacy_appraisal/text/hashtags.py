"""Splits a hashtag into words."""

import re
from math import log
from typing import Final

from spacy_appraisal.text.slurs import is_slur
from spacy_appraisal.text.vocabulary import Vocabulary

_PART: Final = re.compile(
    r"\d+(?:st|nd|rd|th|s)(?![a-z])|\d+|[A-Z]{2,}s(?![a-z])|[A-Z]+(?![^\W\dA-Z_])"
    r"|(?:Mc|\bi)?[A-Z]?(?:[^\dA-Z_]|'[A-Z])+"
)
_LONGEST_WORD: Final = 20
_LONGEST_HASHTAG: Final = 60
_SURE_WEIGHT: Final = 200
_COINED_COUNT: Final = 50
_WORD_COST: Final = 0.5
_UNKNOWN_COST: Final = 9.0
_UNKNOWN_LETTER_COST: Final = 2.4


def split_by_case(body: str) -> list[str]:
    """The parts that the writer marked: `NBAFinals_2016` gives NBA, Finals, 2016."""
    return _PART.findall(body)


def split_by_counts(letters: str, vocabulary: Vocabulary) -> list[str]:
    """The most probable words in a run of letters: `bestdayever` gives best, day, ever."""
    if len(letters) > _LONGEST_HASHTAG or not letters.isascii():
        return [letters]
    text = letters.lower()
    weights: dict[str, int] = vocabulary.weights
    if weights.get(text, 0) >= _SURE_WEIGHT and text not in vocabulary.pairs:
        return [letters]
    word_cost = log(vocabulary.total) + _WORD_COST
    costs, starts = [0.0], [0]
    # An unknown word's cost grows evenly with its length, so one start is best for all ends.
    unknown_cost, unknown_start = _UNKNOWN_COST, 0
    for end in range(1, len(text) + 1):
        unknown_cost += _UNKNOWN_LETTER_COST
        best, best_start = unknown_cost, unknown_start
        for start in range(max(0, end - _LONGEST_WORD), end):
            if weight := weights.get(text[start:end]):
                cost = costs[start] + word_cost - log(weight)
                if cost < best:
                    best, best_start = cost, start
        costs.append(best)
        starts.append(best_start)
        if best + _UNKNOWN_COST < unknown_cost:
            unknown_cost, unknown_start = best + _UNKNOWN_COST, end
    words = []
    end = len(text)
    while end:
        start = starts[end]
        if pair := vocabulary.pairs.get(text[start:end]):
            start += pair.index(" ")
            words.append(letters[start:end])
            end, start = start, starts[end]
        words.append(letters[start:end])
        end = start
    return words[::-1]


def _is_coined_name(word: str, vocabulary: Vocabulary) -> bool:
    """Whether it is written as one word outside hashtags too, inner capitals and all: `YouTube`."""
    common = vocabulary.counts.get(word, 0) >= _COINED_COUNT
    return common and word not in vocabulary.standard and word not in vocabulary.pairs


def split_hashtag(body: str, vocabulary: Vocabulary) -> list[str]:
    """The words of a hashtag without its `#`, in their own letter case."""
    if _is_coined_name(body.lower(), vocabulary):
        return [body]
    parts = split_by_case(body)
    marked = sum(part.isalpha() for part in parts) > 1
    words = []
    for part in parts:
        if not part.isalpha() or (marked and part.lower() in vocabulary.counts):
            words.append(part)
            continue
        found = split_by_counts(part, vocabulary)
        # A writer who marks words with capitals seldom skips one, so `SkylarchFail` has a name.
        plausible = not marked or all(word.lower() in vocabulary.standard for word in found)
        words += found if plausible and not any(map(is_slur, found)) else [part]
    return words
