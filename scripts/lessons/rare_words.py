"""Lessons from the lexicon's adjectives and idioms, many too rare for the teacher to know."""

import random

from scripts.lessons.lesson import Lesson
from scripts.lessons.templates import word_lists
from scripts.lessons.written import labelled, with_targets
from spacy_appraisal.appraisal.analysis import ATTITUDES
from spacy_appraisal.appraisal.entries import LABELS
from spacy_appraisal.appraisal.lexicon import packaged_lexicon
from spacy_appraisal.targets.post import sentiment_of

_CLEAR_VALUE, _STRONG_VALUE = 2, 3
_SUBJECTS = {
    "APPRECIATION": ("work", "product", "venue", "aspect"),
    "JUDGEMENT": ("venue",),
}
_PEOPLE = ["manager", "minister", "driver", "coach", "landlord", "teacher", "board", "mayor"]
# The first frames have one sentiment. In the others a second thing has the opposite one.
_FRAMES = (
    "The {thing} is {word}.",
    "the {thing} was rather {word}",
    "A {word} {thing}.",
    "I found the {thing} {word}.",
    "Frankly, this {thing} strikes me as {word}.",
)
_OPPOSED_FRAMES = (
    "The {thing} was {word}, the {other} {opposite}.",
    "{word} {thing}, but the {other} is {opposite}",
)
_REMARKS = ("{}", "{}.", "{}!", "Honestly, {}.", "Well, {}")


def from_lexicon(rng: random.Random) -> list[Lesson]:
    """The lessons of both kinds."""
    return _of_adjectives(rng) + _of_idioms(rng)


def _of_idioms(rng: random.Random) -> list[Lesson]:
    """A remark for each strong phrase that holds wherever it stands: "up in arms"."""
    return [
        labelled(rng.choice(_REMARKS).format(entry.term), "lexicon", sentiment_of(entry.value))
        for entry in packaged_lexicon().entries
        if " " in entry.term and "*" not in entry.term and not entry.when
        if LABELS[entry.category] in ATTITUDES and abs(entry.value) >= _STRONG_VALUE
    ]


def _of_adjectives(rng: random.Random) -> list[Lesson]:
    """A sentence for each adjective that has one clear sign wherever it stands."""
    entries = [entry for entry in packaged_lexicon().entries if entry.pos == "ADJ"]
    doubtful = {entry.term for entry in entries if entry.when or abs(entry.value) < _CLEAR_VALUE}
    clear = [e for e in entries if e.term not in doubtful and LABELS[e.category] in _SUBJECTS]
    by_sign = {sign: [e for e in clear if (e.value > 0) == (sign == "+")] for sign in "+-"}

    def thing(category: str, sign: str) -> str:
        nouns = word_lists()[rng.choice(_SUBJECTS[LABELS[category]])]
        is_person = LABELS[category] == "JUDGEMENT" and rng.random() < 0.8
        return f"[{rng.choice(_PEOPLE if is_person else nouns)}]{sign}"

    lessons = []
    for sign, other_sign, sentiment in (("+", "-", "positive"), ("-", "+", "negative")):
        for entry in by_sign[sign]:
            frame, opposite = rng.choice(_FRAMES + _OPPOSED_FRAMES), rng.choice(by_sign[other_sign])
            text = frame.format(
                thing=thing(entry.category, sign),
                word=entry.term,
                other=thing(opposite.category, other_sign),
                opposite=opposite.term,
            )
            allowed = sentiment if frame in _FRAMES else "positive|negative|neutral"
            lessons.append(with_targets(labelled(text, "lexicon", allowed)))
    return lessons
