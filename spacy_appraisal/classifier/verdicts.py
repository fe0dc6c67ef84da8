"""The classifier's record: the scores of a post, and the readings of its sentences."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np
from spacy.tokens import Doc

from spacy_appraisal.classifier.learner import Scores
from spacy_appraisal.core.examples import Gold
from spacy_appraisal.core.storage import store, stored
from spacy_appraisal.model import readings
from spacy_appraisal.model.batches import Floats
from spacy_appraisal.targets.post import AppraisedPost
from spacy_appraisal.targets.reading import Beliefs
from spacy_appraisal.text.language import is_english

COMPONENT: Final = "emotion_classifier"

_ROW_BYTES: Final = 4 * len(readings.READINGS)


class Verdict(NamedTuple):
    """scores: For each task, the probability of each label.

    sentences: A row of probabilities of `READINGS` for each sentence, as little-endian float32;
        empty if the model reads whole posts only.
    """

    scores: Scores
    sentences: bytes

    @property
    def sentence_readings(self) -> Floats:
        """Those rows as an array."""
        return np.frombuffer(self.sentences, "<f4").reshape(-1, len(readings.READINGS))


def verdict_of(doc: Doc) -> Verdict:
    """A Doc's record; an empty one if the classifier has not run."""
    return tuple.__new__(Verdict, stored(doc, COMPONENT) or ({}, b""))


def verdicts_of(posts: Sequence[AppraisedPost], beliefs: Beliefs) -> list[Verdict]:
    """Each post's part of a batch's beliefs."""
    rows: bytes = beliefs.sentences.astype("<f4", copy=False).tobytes()
    verdicts = []
    end = 0
    for post, probabilities in zip(posts, beliefs.posts.tolist(), strict=True):
        start, end = end, end + _ROW_BYTES * len(post.tags.sentence_starts)
        verdicts.append(Verdict(readings.Outlook(probabilities).scores(), rows[start:end]))
    return verdicts


def write_verdict(doc: Doc, verdict: Verdict) -> None:
    """Keep a record on its Doc, and in `doc.cats`. A post in another language gets no scores."""
    scores = verdict.scores
    cats = {key: p for key, p in doc.cats.items() if key.partition(":")[0] not in scores}
    if is_english(doc):
        store(doc, COMPONENT, tuple(verdict))
        for task, labels in scores.items():
            for label, probability in labels.items():
                cats[f"{task}:{label}"] = probability
    else:
        store(doc, COMPONENT, ({}, b""))
    doc.cats = cats


def possible_readings(gold: Gold) -> list[bool]:
    """The readings that gold labels leave. If none has both, such as positive and sarcasm, the
    sentiment decides.
    """
    possible = readings.allowed({task: [label] for task, label in gold.items()})
    return possible if any(possible) else readings.allowed({"sentiment": [gold["sentiment"]]})
