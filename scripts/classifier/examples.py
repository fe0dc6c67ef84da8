"""The student's examples: texts as network input, with the readings that their labels leave."""

import random
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import srsly
from numpy.typing import NDArray
from spacy.language import Language
from spacy.util import minibatch

from scripts import corpora
from scripts.classifier.supervision import (
    CORPORA,
    SENTIMENTS,
    SINCERE_EMOTIONS,
    Lesson,
    lessons,
)
from scripts.classifier.templates import generated, written
from scripts.measures.behaviour import CASES
from spacy_appraisal.classifier.encoding import Batch, encode
from spacy_appraisal.classifier.readings import PACKAGED, Head

HEAD = Head(PACKAGED)
GENERATED = 30_000
RETWEET_SHARE = 0.05
_RETWEET = re.compile(r"^RT\b\s*(?:@\w+)?\s*:?\s*")


class Examples(NamedTuple):
    """Encoded texts and what is known of each.

    texts: The texts.
    batch: All the texts as one batch, its word features in half precision.
    firsts: The index of each text's first word.
    sources: The corpus of each text's labels, `written`, `generated` or `unlabelled`.
    allowed: The readings that its labels leave.
    """

    texts: list[str]
    batch: Batch
    firsts: NDArray[np.intp]
    sources: NDArray[np.str_]
    allowed: NDArray[np.bool_]

    def take(self, chosen: NDArray[np.intp]) -> Batch:
        """The batch of some of the texts."""
        rows, features, all_lengths, posts = self.batch
        lengths = all_lengths[chosen]
        shifts = self.firsts[chosen] - (lengths.cumsum() - lengths)
        words = np.repeat(shifts, lengths) + np.arange(lengths.sum())
        return Batch(rows[words], features[words].astype(np.float32), lengths, posts[chosen])


def allowed_readings(lesson: Lesson) -> list[bool]:
    """The readings that a lesson's labels leave."""
    by_sarcasm: dict[Sequence[str], Sequence[str]] = {
        ("sarcasm",): ("sarcasm",),
        ("plain",): SINCERE_EMOTIONS,
    }
    emotions = lesson.emotion or by_sarcasm.get(lesson.sarcasm, HEAD.labels["emotion"])
    return HEAD.allowed({"sentiment": lesson.sentiment or SENTIMENTS, "emotion": emotions})


def encoded(
    nlp: Language,
    vocabulary: Mapping[str, int],
    rows: Sequence[tuple[str, Lesson]],
    shown: Callable[[str], str] = str,
) -> Examples:
    """Run the earlier stages over (source, lesson) pairs, each text as `shown` writes it."""
    parts = []
    for texts in minibatch((shown(lesson.text) for _, lesson in rows), 2_000):
        with nlp.memory_zone():
            part = encode(list(nlp.pipe(texts)), vocabulary)
        parts.append(part._replace(words=part.words.astype(np.float16)))
    batch = Batch(*map(np.concatenate, zip(*parts, strict=True)))
    return Examples(
        [lesson.text for _, lesson in rows],
        batch,
        batch.firsts,
        np.array([source for source, _ in rows]),
        np.array([allowed_readings(lesson) for _, lesson in rows]),
    )


def training_set(
    nlp: Language, vocabulary: Mapping[str, int], taught: Iterable[str], rng: random.Random
) -> Examples:
    """The corpora's training rows, our own posts, and whatever else the teacher labelled."""
    rows = [(name, lesson) for name in CORPORA for lesson in lessons(name, "train")]
    labelled = {lesson.text for _, lesson in rows} | {lesson.text for lesson in written()}
    rows += [("unlabelled", Lesson(text)) for text in taught if text not in labelled]
    # Our own short posts can match a check's by chance.
    cases = (case for path in CASES.glob("*.jsonl") for case in srsly.read_jsonl(path))
    checks = corpora.held_out() | {corpora.fingerprint(case["text"]) for case in cases}
    for source, own in (("written", written()), ("generated", generated(GENERATED, rng))):
        rows += [(source, row) for row in own if corpora.fingerprint(row.text) not in checks]

    def shown(text: str) -> str:
        # Nearly all of the corpora's retweets are in the sarcasm corpus, which is no evidence.
        return "RT @user: " * (rng.random() < RETWEET_SHARE) + _RETWEET.sub("", text)

    return encoded(nlp, vocabulary, rows, shown)
