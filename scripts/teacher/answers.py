"""The teacher's stored answers, and what they mean in the student's terms. It needs no torch."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import srsly
from numpy.typing import NDArray

from scripts.lessons.lesson import SENTIMENTS, SINCERE_EMOTIONS
from scripts.teacher.heads import EMOTION, SARCASM, SENTIMENT
from spacy_appraisal.model.batches import BEGINS, CONTINUES, OUTSIDE, Floats
from spacy_appraisal.model.readings import READINGS, allowed, softmax
from spacy_appraisal.targets.reading import word_probabilities


class Stretch(NamedTuple):
    """What the teacher made of a text, or of one of its sentences.

    extents: The characters of each piece, in the whole text.
    pieces: The logits of each piece's word heads.
    whole: The mean of all the logits.
    """

    start: int
    end: int
    extents: NDArray[np.int32]
    pieces: NDArray[np.float16]
    whole: Floats


Answer = list[Stretch]


def read_answers(folder: Path) -> dict[str, Answer]:
    """The answer for each text that `scripts.teacher.label` has done."""
    shards: Any = map(srsly.read_msgpack, sorted(folder.glob("*.msgpack")))
    return {
        text: list(map(Stretch._make, parts)) for shard in shards for text, parts in shard.items()
    }


def word_beliefs(answer: Answer, words: NDArray[np.int32]) -> tuple[Floats, NDArray[np.bool_]]:
    """The mean probabilities of the pieces of the words at these places, and which have any."""
    extents = np.concatenate([part.extents for part in answer])
    pieces = word_probabilities(np.concatenate([part.pieces for part in answer]).astype(np.float32))
    first = extents[:, 1].searchsorted(words[:, 0], "right")
    counts = extents[:, 0].searchsorted(words[:, 1]) - first
    known = counts > 0
    sums = np.concatenate([np.zeros((1, pieces.shape[1]), np.float32), pieces.cumsum(0)])
    means = (sums[first + counts] - sums[first]) / np.maximum(counts, 1)[:, None]
    # A word begins a target if its first piece does, and it is the first word of its token.
    opening = pieces[first[known]]
    begins = np.zeros(len(words), np.float32)
    begins[known] = opening[:, BEGINS] / (opening[:, BEGINS] + opening[:, CONTINUES] + 1e-9)
    begins[1:] *= words[1:, 0] != words[:-1, 0]
    inside = 1 - means[:, OUTSIDE]
    means[:, BEGINS], means[:, CONTINUES] = inside * begins, inside * (1 - begins)
    return means.astype(np.float32), known


def as_readings(logits: Floats) -> Floats:
    """The teacher's three answers for each text, as one distribution.

    Sarcasm takes its share first, the sentiment splits the rest, and the emotions that fit a
    sentiment split that sentiment's share.
    """
    sentiment, sarcasm = softmax(logits[:, SENTIMENT]), softmax(logits[:, SARCASM])
    readings = np.empty((len(logits), len(READINGS)), np.float32)
    readings[:, allowed({"emotion": ["sarcasm"]})] = sarcasm[:, :1]
    for column, label in enumerate(SENTIMENTS):
        group = np.flatnonzero(allowed({"sentiment": [label], "emotion": SINCERE_EMOTIONS}))
        fitting = [SINCERE_EMOTIONS.index(READINGS[i]["emotion"]) for i in group]
        share = sarcasm[:, 1:] * sentiment[:, [column]]
        readings[:, group] = share * softmax(logits[:, EMOTION][:, fitting])
    return readings
