"""The classifier's record: the scores of a post, and the readings of its sentences."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from spacy_appraisal.classifier.learner import Scores
from spacy_appraisal.core.examples import Gold
from spacy_appraisal.core.storage import stored
from spacy_appraisal.model import readings
from spacy_appraisal.model.batches import Floats
from spacy_appraisal.targets.post import AppraisedPost
from spacy_appraisal.targets.reading import Beliefs

COMPONENT = "emotion_classifier"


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
    return Verdict(*stored(doc, COMPONENT) or ({}, b""))


def scores_in(probabilities: Floats) -> list[Scores]:
    """The scores for each row of probabilities of `READINGS`."""
    results: list[Scores] = [{} for _ in probabilities]
    for task, shares in readings.scores(probabilities).items():
        labels = readings.LABELS[task]
        for result, row in zip(results, shares.tolist(), strict=True):
            result[task] = dict(zip(labels, row, strict=True))
    return results


def verdicts_of(posts: Sequence[AppraisedPost], beliefs: Beliefs) -> list[Verdict]:
    """Each post's part of a batch's beliefs."""
    rows = beliefs.sentences.astype("<f4", copy=False)
    verdicts = []
    end = 0
    for post, scores in zip(posts, scores_in(beliefs.posts), strict=True):
        start, end = end, end + len(post.tags.sentence_starts)
        verdicts.append(Verdict(scores, rows[start:end].tobytes()))
    return verdicts


def possible_readings(gold: Gold) -> list[bool]:
    """The readings that gold labels leave. If none has both, such as positive and sarcasm, the
    sentiment decides.
    """
    possible = readings.allowed({task: [label] for task, label in gold.items()})
    return possible if any(possible) else readings.allowed({"sentiment": [gold["sentiment"]]})
