"""Lessons from model-written sentence frames, for what the corpora teach badly.

The head of `assets/templates/frames.txt` explains the notation of frames.
"""

import random
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from scripts.lessons.lesson import Lesson
from scripts.lessons.written import ASSETS, labelled

_SLOT = re.compile(r"\{([^{}]+)\}")
_SIGNED_SLOT = re.compile(r"\{[+-]")
_A_BEFORE_VOWEL = re.compile(r"\ba(?= (?:[aeio]|u(?!s[eu]|ni[vo]|k)|honest))", re.IGNORECASE)


class Frame(NamedTuple):
    """A sentence with slots, and its labels: one labelling, or two for a minimal pair."""

    pattern: str
    labellings: tuple[str, ...]


def _headed_lines(name: str) -> Iterator[tuple[str, str]]:
    heading = ""
    for line in (ASSETS / "templates" / name).read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            heading = line.strip("[]")
        # A comment has a space after its mark, which tells it from a hashtag.
        elif line and line.split()[0] != "#":
            yield heading, line


@cache
def word_lists() -> dict[str, list[str]]:
    """The entries that may fill each slot."""
    lists: dict[str, list[str]] = {}
    for name, line in _headed_lines("words.txt"):
        lists.setdefault(name, []).extend(line.split(" | "))
    return lists


@cache
def frames() -> list[Frame]:
    """Every frame, with the labels of its heading."""
    lines = _headed_lines("frames.txt")
    return [Frame(line, tuple(heading.split(" / "))) for heading, line in lines]


def _twin(pattern: str) -> str:
    """The second pattern of a pair: `{~name}` is drawn again, or else `{+adj}` becomes `{-adj}`."""
    if "{~" in pattern:
        return pattern.replace("{~", "{~~")
    return _SIGNED_SLOT.sub(lambda sign: "{-" if sign[0] == "{+" else "{+", pattern)


def _filled(pattern: str, seed: float, used: set[str]) -> str:
    # Each slot has a seed of its own, so that one swapped slot leaves the others as they were.
    seeds = random.Random(seed)

    def entry(slot: re.Match[str]) -> str:
        name = slot[1]
        rng = random.Random(seeds.random() + name.count("~"))
        if "|" in name:
            return rng.choice(name.split("|"))
        entries = word_lists()[name.lstrip("~")]
        choice = rng.choice([word for word in entries if word not in used] or entries)
        used.add(choice)
        return _filled(choice, rng.random(), used)

    return _SLOT.sub(entry, pattern)


def _styled(text: str, seed: float) -> str:
    """Vary what must not matter: the final punctuation, the case and a leading mention."""
    rng = random.Random(seed)
    ending = rng.choices(["", ".", "!", "...", "!!"], [45, 35, 12, 5, 3])[0]
    case = rng.choices(["sentence", "lower", "upper"], [62, 35, 3])[0]
    mention = rng.choice(word_lists()["handle"]) + " " if rng.random() < 0.2 else ""
    if re.fullmatch(r"[\w'-]*\w", text.split()[-1]):
        text += ending
    if case == "sentence":
        text = re.sub(r"(?:^|(?<=\w[.!] ))[a-z]", lambda letter: letter[0].upper(), text)
    else:
        text = text.lower() if case == "lower" else text.upper()
    return mention + text


def sentences(frame: Frame, rng: random.Random) -> list[Lesson]:
    """One filling of a frame: a sentence, or the two of a minimal pair."""
    words_seed, style_seed = rng.random(), rng.random()
    lessons = []
    patterns = frame.pattern, _twin(frame.pattern)
    for pattern, labelling in zip(patterns, frame.labellings, strict=False):
        text = _filled(pattern, words_seed, used=set())
        text = _styled(_A_BEFORE_VOWEL.sub(r"\g<0>n", text), style_seed)
        lessons.append(labelled(text, "generated", *labelling.split()))
    return lessons


def generated(count: int, rng: random.Random) -> list[Lesson]:
    """`count` lessons with different texts, from frames drawn evenly."""
    lessons: dict[str, Lesson] = {}
    while len(lessons) < count:
        for lesson in sentences(rng.choice(frames()), rng):
            lessons.setdefault(lesson.text, lesson)
    return list(lessons.values())[:count]
