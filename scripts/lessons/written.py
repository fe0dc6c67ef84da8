"""Model-written, model-labelled posts, for what the corpora teach badly.

In the files under `assets/written/targets`, every target stands in brackets, followed by its
sentiment: `the [soup]+ was better than the [bread]- at [Lou's]=`.
"""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from scripts.corpora import Marked
from scripts.lessons.lesson import SENTIMENTS, SINCERE_EMOTIONS, Lesson

ASSETS = Path(__file__).resolve().parents[2] / "assets"

_TARGET = re.compile(r"\[([^\[\]]+)\]([-+=])")
_SIGNS = dict(zip("+-=", SENTIMENTS, strict=True))


def labelled(text: str, source: str, sentiment: str, emotion: str = "") -> Lesson:
    """A lesson from labels as the data files spell them, where `a|b` allows either.

    Sarcasm hides the sincere emotion, so that stays unknown. Every other text is plain.
    """
    sentiments = tuple(sentiment.split("|"))
    if (sentiment, emotion) == ("negative", "sarcasm"):
        return Lesson(text, source, sentiments, sarcasm=("sarcasm",))
    emotions = tuple(emotion.split("|")) if emotion else ()
    if not (set(sentiments) <= set(SENTIMENTS) and set(emotions) <= set(SINCERE_EMOTIONS)):
        raise ValueError(f"{text!r} cannot have sentiment {sentiment!r} and emotion {emotion!r}")
    return Lesson(text, source, sentiments, emotions, ("plain",))


def with_targets(lesson: Lesson) -> Lesson:
    """The lesson with its brackets read as targets."""
    text, *rest = _TARGET.split(lesson.text)
    targets = []
    while rest:
        name, sign, following, *rest = rest
        targets.append(Marked(len(text), len(text) + len(name), _SIGNS[sign]))
        text += name + following
    if "[" in text or "]" in text:
        raise ValueError(f"{lesson.text!r} has a bracket that is not followed by +, - or =")
    return lesson._replace(text=text, targets=tuple(targets), all_marked=True)


def _read(folder: Path, source: str) -> Iterator[Lesson]:
    for path in sorted(folder.glob("*.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            yield from (labelled(source=source, **row) for row in csv.DictReader(file))


def written() -> list[Lesson]:
    """The posts of `assets/written`, file by file."""
    marked = map(with_targets, _read(ASSETS / "written" / "targets", "written targets"))
    return [*_read(ASSETS / "written", "written"), *marked]
