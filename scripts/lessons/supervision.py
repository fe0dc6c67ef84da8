"""What each corpus may teach: only the distinctions that it labels."""

import random
import re
from collections.abc import Callable, Iterable
from functools import cache

from scripts import corpora
from scripts.corpora import Marked, Row
from scripts.corpora.targets import find
from scripts.lessons.lesson import Lesson, as_typed

_PLAIN = ("plain",)
_ANGRY = ("anger", "hate")
_PLEASED = ("happiness", "love")
_CROWDFLOWER = {
    "happiness": ("happiness",),
    "love": ("love",),
    "sadness": ("sadness",),
    "anger": _ANGRY,
    "hate": _ANGRY,
    "neutral": ("neutral",),
}
_GOEMOTIONS = {
    "joy": ("happiness",),
    "excitement": ("happiness",),
    "relief": ("happiness",),
    "pride": ("happiness",),
    "gratitude": ("happiness",),
    "love": ("love",),
    "admiration": _PLEASED,
    "sadness": ("sadness",),
    "grief": ("sadness",),
    "disappointment": ("sadness", "anger"),
    "anger": ("anger",),
    "annoyance": ("anger",),
    "disgust": ("hate",),
    "neutral": ("neutral",),
}
_AFFECT = {
    ("joy",): ("happiness",),
    ("joy", "love"): ("love",),
    ("love",): ("love",),
    ("sadness",): ("sadness",),
    ("disgust", "sadness"): ("sadness", "hate"),
    ("anger",): ("anger",),
    ("disgust",): _ANGRY,
    ("anger", "disgust"): _ANGRY,
    ("anger", "disgust", "sadness"): (*_ANGRY, "sadness"),
}
_AFFECT_LABELS = {label for labels in _AFFECT for label in labels}
_TOKENISED = [
    "aste_v2",
    "dmaste",
    "memd",
    "opener",
    "oats",
    "dong",
    "tombert",
    "mitchell",
    "sst",
    "amazon_reviews",
]
_ADDRESSEE = re.compile(r"\.?(@\w+)")
_PRAISE = re.compile(r"\b(thank|thx|lov|great|best|awesome|amazing|fav|excited|happy)", re.I)


def _sentiment(row: Row, source: str) -> Lesson:
    # Sarcastic texts are labelled negative, so the others are sincere.
    sarcasm = () if row.label == "negative" else _PLAIN
    return Lesson(row.text, source, (row.label,), sarcasm=sarcasm)


@cache
def _topics() -> dict[str, list[Row]]:
    topics: dict[str, list[Row]] = {}
    for row in corpora.read("semeval2017_c", "train"):
        topics.setdefault(corpora.fingerprint(row.text), []).append(row)
    return topics


def _sentiment_and_topics(row: Row, source: str) -> Lesson:
    """Task C labels the topics of many of task A's tweets."""
    twins = _topics().get(corpora.fingerprint(row.text), [])
    found = ((find(row.text, twin.topic), twin.label) for twin in twins)
    targets = tuple(Marked(*extent, label) for extent, label in found if extent)
    return _sentiment(row, source)._replace(targets=targets)


def _emotion(row: Row, source: str, emotion: tuple[str, ...]) -> Lesson:
    sincere = bool(emotion) and emotion[0] in (*_PLEASED, "sadness", "neutral")
    return Lesson(row.text, source, emotion=emotion, sarcasm=_PLAIN if sincere else ())


def _crowdflower(row: Row, source: str) -> Lesson:
    return _emotion(row, source, _CROWDFLOWER.get(row.label, ()))


def _goemotions(row: Row, source: str) -> Lesson:
    return _emotion(row, source, _GOEMOTIONS.get(row.label, ()))


def affect_labels(row: Row) -> tuple[str, ...]:
    """Those of a tweet's emotions that have a counterpart among ours."""
    return tuple(sorted(_AFFECT_LABELS.intersection(row.label.split(","))))


def _affect(row: Row, source: str) -> Lesson:
    return _emotion(row, source, _AFFECT.get(affect_labels(row), ()) if row.label else ("neutral",))


def _xed(row: Row, source: str) -> Lesson:
    return _affect(row._replace(label="") if row.label == "neutral" else row, source)


def _sarcasm(row: Row, source: str) -> Lesson:
    return Lesson(row.text, source, sarcasm=(row.label,))


def _complaint(row: Row, source: str) -> Lesson:
    """A complaint is annoyed or matter-of-fact, and it faults the firm that it addresses.

    Any other post thanks or praises that firm, or asks it something.
    """
    if row.label == "complaint":
        lesson, stance = Lesson(row.text, source, ("negative",), ("anger", "neutral")), "negative"
    else:
        lesson = Lesson(row.text, source, ("positive", "neutral"), sarcasm=_PLAIN)
        stance = "positive" if "?" not in row.text and _PRAISE.search(row.text) else "neutral"
    addressee = _ADDRESSEE.match(row.text)
    return lesson._replace(targets=(Marked(*addressee.span(1), stance),) if addressee else ())


def _stars(row: Row, source: str) -> Lesson:
    """A reviewer is pleased or annoyed. Three stars can mean anything."""
    stars = float(row.label)
    if stars > 3:
        return Lesson(row.text, source, ("positive",), _PLEASED, _PLAIN)
    if stars < 3:
        return Lesson(row.text, source, ("negative",), _ANGRY, _PLAIN)
    return Lesson(row.text, source)


def _given_targets(row: Row, source: str) -> Lesson:
    return Lesson(row.text, source, targets=row.targets, opinion_words=row.opinion_words)


def _all_targets(row: Row, source: str) -> Lesson:
    return _given_targets(row, source)._replace(all_marked=True)


def _with_verdict(teach: Callable[[Row, str], Lesson]) -> Callable[[Row, str], Lesson]:
    """For a corpus that lists every opinion: a text whose opinions agree has their sentiment."""

    def lesson(row: Row, source: str) -> Lesson:
        if row.label not in ("positive", "negative"):
            return teach(row, source)
        sarcasm = _PLAIN if row.label == "positive" else ()
        return teach(row, source)._replace(sentiment=(row.label,), sarcasm=sarcasm)

    return lesson


def _headline(row: Row, source: str) -> Lesson:
    """A financial headline is as good or bad as its news for the firms that it names."""
    sentiment = () if "," in row.label or not row.label else (row.label,)
    return _given_targets(row, source)._replace(sentiment=sentiment, sarcasm=_PLAIN)


_TEACHINGS: dict[str, Callable[[Row, str], Lesson]] = {
    "semeval2017_a": _sentiment_and_topics,
    "crowdflower": _crowdflower,
    "goemotions": _goemotions,
    "ait_emotions": _affect,
    "xed": _xed,
    "complaints": _complaint,
    "sentfin": _headline,
    "oats": _with_verdict(_given_targets),
    **dict.fromkeys(("ait_valence", "dynasent_1", "dynasent_2", "sst"), _sentiment),
    **dict.fromkeys(("ghosh", "isarcasm"), _sarcasm),
    **dict.fromkeys(("yelp", "play_reviews", "amazon_reviews", "cebab"), _stars),
    **dict.fromkeys(("laptops", "restaurants", "mams"), _all_targets),
    **dict.fromkeys(("dmaste", "memd", "opener"), _with_verdict(_all_targets)),
    **dict.fromkeys(
        ["aste_v2", "aware", "dong", "tombert", "mitchell", "newsmtsc"], _given_targets
    ),
}
CORPORA = tuple(_TEACHINGS)


def teaches(lesson: Lesson) -> bool:
    """Whether anything is known of a lesson's text."""
    labels = lesson.sentiment, lesson.emotion, lesson.sarcasm, lesson.targets, lesson.all_marked
    return any(labels)


@cache
def lessons(corpus: str) -> list[Lesson]:
    """A corpus's training rows in our labels, as their writers would have typed them."""
    found = [_TEACHINGS[corpus](row, corpus) for row in corpora.read(corpus, "train")]
    return list(map(as_typed, found)) if corpus in _TOKENISED else found


def capped(rows: Iterable[Lesson], most: int, rng: random.Random) -> list[Lesson]:
    """At most `most` lessons of each combination of labels on the whole text."""
    groups: dict[tuple[tuple[str, ...], ...], list[Lesson]] = {}
    for row in rows:
        groups.setdefault((row.sentiment, row.emotion, row.sarcasm), []).append(row)
    return [row for group in groups.values() for row in rng.sample(group, min(most, len(group)))]
