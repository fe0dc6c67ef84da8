"""Sentences that praise one thing and fault another, joined from two that do one each.

Few real sentences with marked targets do both, and without them a network learns to give every
target its sentence's sentiment.
"""

import random
from collections import defaultdict

from scripts.corpora import Marked
from scripts.lessons.lesson import Lesson
from scripts.lessons.supervision import lessons

_CORPORA = ("laptops", "restaurants", "memd", "opener")
_JOINTS = (
    *(", but ", " but ", ", but ", " and ", ", and ", ", while ", ", although ", " though "),
    *(", ", ". ", ". ", "; ", " - ", ", however ", ". However, ", ", yet ", " even though "),
)
_MAX_WORDS = 14


def _joined(first: Lesson, joint: str, second: Lesson) -> Lesson:
    opening = first.text.rstrip(" .!") + joint
    rest = second.text
    if joint != ". " and rest[1:2].islower():
        rest = rest[0].lower() + rest[1:]
    moved = (Marked(a + len(opening), b + len(opening), label) for a, b, label in second.targets)
    targets = (*first.targets, *moved)
    return Lesson(opening + rest, "spliced", sarcasm=("plain",), targets=targets, all_marked=True)


def spliced(count: int, rng: random.Random) -> list[Lesson]:
    """Lessons whose two halves come from one corpus, and mostly differ in sentiment."""
    halves: dict[tuple[str, str], list[Lesson]] = defaultdict(list)
    for corpus in _CORPORA:
        for lesson in lessons(corpus):
            sentiments = {target.sentiment for target in lesson.targets}
            words = lesson.text.lower().split()
            if len(sentiments) == 1 and len(words) <= _MAX_WORDS and "but" not in words:
                halves[corpus, sentiments.pop()].append(lesson)
    found = []
    for corpus in rng.choices(_CORPORA, [2, 2, 5, 1], k=count):
        pair = [rng.choice(halves[corpus, sentiment]) for sentiment in ("positive", "negative")]
        joint = rng.choice(_JOINTS)
        # "But" alone must not turn a sentiment round.
        if rng.random() < 0.15:
            pair[rng.randrange(2)] = rng.choice(halves[corpus, "neutral"] or pair)
        first, second = rng.sample(pair, 2)
        found.append(_joined(first, joint, second))
    return found
