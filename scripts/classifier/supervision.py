"""What each corpus may teach: only the distinctions that it labels."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from scripts import corpora

SENTIMENTS = ("positive", "negative", "neutral")
SINCERE_EMOTIONS = ("happiness", "love", "sadness", "anger", "hate", "neutral")
SARCASM = ("sarcasm", "plain")
TASKS = (SENTIMENTS, SINCERE_EMOTIONS, SARCASM)
CORPORA = ("semeval2017_a", "crowdflower", "goemotions", "ghosh", "isarcasm")

_CROWDFLOWER = {
    "happiness": ("happiness",),
    "love": ("love",),
    "sadness": ("sadness",),
    "anger": ("anger", "hate"),
    "hate": ("anger", "hate"),
    "neutral": ("neutral",),
}
_GOEMOTIONS = {
    "joy": ("happiness",),
    "excitement": ("happiness",),
    "relief": ("happiness",),
    "pride": ("happiness",),
    "love": ("love",),
    "admiration": ("happiness", "love"),
    "sadness": ("sadness",),
    "grief": ("sadness",),
    "disappointment": ("sadness",),
    "anger": ("anger",),
    "annoyance": ("anger",),
    "disgust": ("hate",),
    "neutral": ("neutral",),
}


class Lesson(NamedTuple):
    """A text and, for each task, the labels that it may have; none where that is unknown."""

    text: str
    sentiment: tuple[str, ...] = ()
    emotion: tuple[str, ...] = ()
    sarcasm: tuple[str, ...] = ()


def lessons(corpus: str, split: corpora.Split) -> Iterator[Lesson]:
    """A corpus's rows in our labels, without those that have no counterpart."""
    for text, label, _ in corpora.read(corpus, split):
        if corpus == "semeval2017_a":
            # Its sarcastic posts are labelled negative, so the others are sincere.
            yield Lesson(text, (label,), sarcasm=() if label == "negative" else ("plain",))
        elif corpus in ("ghosh", "isarcasm"):
            yield Lesson(text, sarcasm=(label,))
        elif emotion := (_CROWDFLOWER if corpus == "crowdflower" else _GOEMOTIONS).get(label):
            sincere = emotion[0] in ("happiness", "love", "sadness")
            yield Lesson(text, emotion=emotion, sarcasm=("plain",) if sincere else ())


def capped(rows: Iterator[Lesson], most: int, rng: random.Random) -> list[Lesson]:
    """At most `most` lessons of each combination of labels."""
    groups: dict[tuple[tuple[str, ...], ...], list[Lesson]] = {}
    for row in rows:
        groups.setdefault(row[1:], []).append(row)
    return [row for group in groups.values() for row in rng.sample(group, min(most, len(group)))]
