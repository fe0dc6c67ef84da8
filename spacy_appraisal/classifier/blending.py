"""A linear model of a packaged task, whose answers are blended with the fine-tuned network's.

The network sees every name as one word, and learns slowly which phrases are routine in a user's
posts. A model of the posts' own words learns both at once, and makes other mistakes.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc

from spacy_appraisal.classifier.own_labels import OwnLabels
from spacy_appraisal.core.subject_vectors import SubjectVectors
from spacy_appraisal.model.batches import Floats
from spacy_appraisal.model.readings import allowed

_FEWEST_POSTS = 100
# The model's share of the answer nears the largest one, and is half of that at so many posts.
_LARGEST_SHARE, _POSTS_FOR_HALF = 0.7, 200
_TINY = 1e-9


class Blend(NamedTuple):
    """share: How much the model counts, from 0 to 1."""

    task: str
    model: OwnLabels
    share: float

    @classmethod
    def fit(
        cls, vectors: SubjectVectors, task: str, docs: Sequence[Doc], labels: Sequence[str]
    ) -> "Blend | None":
        """Learn each Doc's label; None if there is too little to learn from."""
        if len(docs) < _FEWEST_POSTS or len(set(labels)) < 2:
            return None
        share = _LARGEST_SHARE * len(docs) / (len(docs) + _POSTS_FOR_HALF)
        return cls(task, OwnLabels.fit(vectors, docs, labels), share)

    def applied(self, docs: Sequence[Doc], readings: Floats) -> Floats:
        """The readings' probabilities, moved among the labels that the model has learnt."""
        members = np.array([allowed({self.task: [label]}) for label in self.model.labels], "f")
        before = readings @ members.T + _TINY
        after = before ** (1 - self.share) * self.model.probabilities(docs) ** self.share
        after *= before.sum(1, keepdims=True) / after.sum(1, keepdims=True)
        return readings * (1 + (after / before - 1) @ members)

    def get_state(self) -> Any:
        """The blend as msgpack values and arrays."""
        return self.task, self.model.get_state(), self.share

    @classmethod
    def from_state(cls, vectors: SubjectVectors, state: Any) -> "Blend":
        """The blend in a result of `get_state`."""
        task, model, share = state
        return cls(task, OwnLabels.from_state(vectors, model), share)
