"""The word lists that Bouazizi and Ohtsuki's features count."""

import csv
from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple

from spacy_appraisal.core.storage import DATA
from spacy_appraisal.core.word_lists import words_in_order


class WordLists(NamedTuple):
    """Lower-case words.

    emotions: For each emotion, its words.
    joking: The emoticons and emoji that mark a joke or irony.
    """

    emotions: Mapping[str, Collection[str]]
    joking: Collection[str]


@cache
def packaged_word_lists() -> WordLists:
    """The six lists grown through WordNet, and the joking emoticons."""
    emotions: dict[str, list[str]] = {}
    with (DATA / "emotion_words.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            emotions.setdefault(row["emotion"], []).append(row["word"])
    joking = words_in_order("text.joking_emoticon")
    return WordLists(emotions, joking)
