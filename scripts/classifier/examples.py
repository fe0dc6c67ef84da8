"""The student's examples: texts as network input, with what the teacher and the labels say."""

import random
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import srsly
from numpy.typing import NDArray
from scipy.special import softmax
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
from spacy_appraisal.classifier.encoding import Batch, encode
from spacy_appraisal.classifier.readings import PACKAGED, Floats, Head

HEAD = Head(PACKAGED)
CASES = Path(__file__).resolve().parents[2] / "tests" / "cases"
GENERATED = 40_000
# The teacher learnt from few negative posts. These shifts of its logits even out the classes.
SENTIMENT_SHIFT = {"positive": 0.0, "negative": 0.0, "neutral": 0.0}
# Its sarcasm comes mostly from hashtags, which people also put on mere jokes.
SARCASM_SHIFT = -1.0


class Examples(NamedTuple):
    """Encoded texts and what is known of each.

    batch: All the texts as one batch, its word features in half precision.
    firsts: The index of each text's first word.
    sources: The corpus of each text's labels, `written`, `generated` or `unlabelled`.
    allowed: The readings that its labels leave.
    logits: The teacher's logits, or NaN where it has not seen the text.
    """

    batch: Batch
    firsts: NDArray[np.intp]
    sources: NDArray[np.str_]
    allowed: NDArray[np.bool_]
    logits: Floats

    def take(self, chosen: NDArray[np.intp]) -> Batch:
        """The batch of some of the texts."""
        rows, features, all_lengths, posts = self.batch
        lengths = all_lengths[chosen]
        shifts = self.firsts[chosen] - (lengths.cumsum() - lengths)
        words = np.repeat(shifts, lengths) + np.arange(lengths.sum())
        return Batch(rows[words], features[words].astype(np.float32), lengths, posts[chosen])


def allowed_readings(lesson: Lesson) -> list[bool]:
    """The readings that a lesson's labels leave."""
    by_sarcasm = {("sarcasm",): ("sarcasm",), ("plain",): SINCERE_EMOTIONS}
    emotions = lesson.emotion or by_sarcasm.get(lesson.sarcasm, HEAD.labels["emotion"])
    return HEAD.allowed({"sentiment": lesson.sentiment or SENTIMENTS, "emotion": emotions})


def teacher_readings(logits: Floats) -> Floats:
    """The teacher's three answers as one distribution.

    Sarcasm takes its share first, the sentiment splits the rest, and the emotions that fit a
    sentiment split that sentiment's share.
    """
    sentiment, emotion, sarcasm = np.split(logits, [3, 9], axis=1)
    sentiment = softmax(sentiment + [SENTIMENT_SHIFT[label] for label in SENTIMENTS], axis=1)
    sarcasm = softmax(sarcasm + [SARCASM_SHIFT, 0], axis=1)
    readings = np.empty((len(logits), len(PACKAGED)), np.float32)
    readings[:, HEAD.allowed({"emotion": ["sarcasm"]})] = sarcasm[:, :1]
    for column, label in enumerate(SENTIMENTS):
        group = np.flatnonzero(HEAD.allowed({"sentiment": [label], "emotion": SINCERE_EMOTIONS}))
        fitting = [SINCERE_EMOTIONS.index(PACKAGED[i]["emotion"]) for i in group]
        share = sarcasm[:, 1:] * sentiment[:, [column]]
        readings[:, group] = share * softmax(emotion[:, fitting], axis=1)
    return readings


def _taught(paths: Iterable[Path]) -> dict[str, Floats]:
    shards = map(srsly.read_msgpack, sorted(paths))
    return {
        text: row
        for shard in shards
        for text, row in zip(shard["texts"], shard["logits"], strict=True)
    }


def encoded(
    nlp: Language,
    vocabulary: Mapping[str, int],
    rows: Sequence[tuple[str, Lesson]],
    taught: Mapping[str, Floats],
) -> Examples:
    """Run the earlier stages over (source, lesson) pairs."""
    parts = []
    for texts in minibatch((lesson.text for _, lesson in rows), 2_000):
        with nlp.memory_zone():
            part = encode(list(nlp.pipe(texts)), vocabulary)
        parts.append(part._replace(words=part.words.astype(np.float16)))
    batch = Batch(*map(np.concatenate, zip(*parts, strict=True)))
    unseen = np.full(11, np.nan, np.float32)
    return Examples(
        batch,
        batch.lengths.cumsum() - batch.lengths,
        np.array([source for source, _ in rows]),
        np.array([allowed_readings(lesson) for _, lesson in rows]),
        np.array([taught.get(lesson.text, unseen) for _, lesson in rows]),
    )


def training_set(
    nlp: Language, vocabulary: Mapping[str, int], shards: Path, rng: random.Random
) -> Examples:
    """The corpora's training rows, our own posts, and whatever else the teacher labelled."""
    taught = _taught(shards.glob("train-*.msgpack"))
    rows = [(name, lesson) for name in CORPORA for lesson in lessons(name, "train")]
    labelled = {lesson.text for _, lesson in rows}
    rows += [("unlabelled", Lesson(text)) for text in taught if text not in labelled]
    # Our own short posts can match a check's by chance.
    cases = (case for path in CASES.glob("*.jsonl") for case in srsly.read_jsonl(path))
    checks = corpora.held_out() | {corpora.fingerprint(case["text"]) for case in cases}
    for source, own in (("written", written()), ("generated", generated(GENERATED, rng))):
        rows += [(source, row) for row in own if corpora.fingerprint(row.text) not in checks]
    return encoded(nlp, vocabulary, rows, taught)
