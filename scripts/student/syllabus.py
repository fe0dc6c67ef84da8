"""Choose the texts that the student learns from, and which of them the teacher labels."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import emoji
import numpy as np
import srsly
import typer

from scripts import corpora
from scripts.corpora import Marked
from scripts.lessons.lesson import Lesson
from scripts.lessons.rare_words import from_lexicon
from scripts.lessons.splices import spliced
from scripts.lessons.supervision import CORPORA, capped, lessons, teaches
from scripts.lessons.templates import generated
from scripts.lessons.written import ASSETS, written

# The most texts of each label to learn from, where that is not all.
CAPS = {
    "crowdflower": 14_000,
    "xed": 1_000,
    "ghosh": 6_000,
    "play_reviews": 50_000,
    "amazon_reviews": 28_000,
}
# The share of a source's texts that the teacher labels, where that is not all.
TAUGHT = {"aste_v2": 0.0, "generated": 0.3, "spliced": 0.0, "lexicon": 0.0}
UNLABELLED = {"emoji_tweets": 80_000, "reddit_2024": 70_000, "news": 25_000}
GENERATED, SPLICED = 16_000, 16_000

# Every unlabelled tweet has an emoji and most real posts have none.
_SHARE_WITHOUT_EMOJI = 0.5
_MIN_WORDS, _MAX_WORDS = 4, 70
_WORD = re.compile(r"(?<![@#\w/.])[a-z][a-z']*")


class Assignment(NamedTuple):
    """A lesson, and whether the teacher labels its text."""

    lesson: Lesson
    taught: bool


def _tweets_like_ours(tweets: Sequence[str], count: int, rng: random.Random) -> list[str]:
    """Those worded like the labelled tweets, and not the greetings and giveaways."""
    worded = [_WORD.findall(tweet.lower()) for tweet in tweets]
    here = Counter(word for words in worded for word in words)
    labelled = (row for name in ("semeval2017_a", "complaints") for row in lessons(name))
    there = Counter(word for row in labelled for word in _WORD.findall(row.text.lower()))
    scale = here.total() / there.total()
    fit = {word: np.log((there[word] * scale + 2) / (seen + 2)) for word, seen in here.items()}
    ranks = [sum(map(fit.__getitem__, w)) / (len(w) + 3) + rng.gauss(0, 0.2) for w in worded]
    return [
        " ".join(emoji.replace_emoji(tweets[index], " ").split())
        if rng.random() < _SHARE_WITHOUT_EMOJI
        else tweets[index]
        for index in np.argsort(ranks)[-count:]
    ]


def _unlabelled(corpus: str, count: int, rng: random.Random) -> list[Lesson]:
    fitting = (t for t in corpora.unlabelled(corpus) if _MIN_WORDS <= t.count(" ") <= _MAX_WORDS)
    texts = list(dict.fromkeys(fitting))
    if corpus == "emoji_tweets":
        texts = _tweets_like_ours(rng.sample(texts, min(6 * count, len(texts))), count, rng)
    return [Lesson(text, corpus) for text in rng.sample(texts, min(count, len(texts)))]


def _unlike_the_checks(own: Iterable[Lesson]) -> list[Lesson]:
    """Our own short posts can match a check's by chance."""
    cases = (case for path in (ASSETS / "cases").glob("*.jsonl") for case in srsly.read_jsonl(path))
    checks = corpora.held_out() | {corpora.fingerprint(case["text"]) for case in cases}
    return [lesson for lesson in own if corpora.fingerprint(lesson.text) not in checks]


def _sources(scale: float) -> Iterator[list[Lesson]]:
    for corpus in CORPORA:
        rows = lessons(corpus)
        yield capped(rows, CAPS.get(corpus, len(rows)), random.Random(corpus))
    for corpus, count in UNLABELLED.items():
        yield _unlabelled(corpus, round(scale * count), random.Random(corpus))
    yield _unlike_the_checks(generated(GENERATED, random.Random(0)))
    yield spliced(SPLICED, random.Random(0))
    yield _unlike_the_checks(from_lexicon(random.Random(0)))
    yield _unlike_the_checks(written())


def choose(output: Path, scale: float = 1.0) -> None:
    """Write the lessons to OUTPUT in random order. SCALE multiplies the unlabelled texts."""
    entries = []
    for rows in _sources(scale):
        rng = random.Random(0)
        for lesson in rows:
            taught = rng.random() < TAUGHT.get(lesson.source, 1.0)
            if taught or teaches(lesson):
                entries.append(Assignment(lesson, taught))
    entries.sort(key=lambda entry: random.Random(entry.lesson.text).random())
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_msgpack(output, entries)


def read_syllabus(path: Path) -> list[Assignment]:
    """The result of `choose`."""
    rows: Any = srsly.read_msgpack(path, use_list=False)
    entries = (Assignment(Lesson(*fields), taught) for fields, taught in rows)
    return [
        Assignment(lesson._replace(targets=tuple(map(Marked._make, lesson.targets))), taught)
        for lesson, taught in entries
    ]


if __name__ == "__main__":
    typer.run(choose)
